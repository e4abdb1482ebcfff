"""Folds, formulas that break, previews of links, and reading without code."""

import re

import pytest
from playwright.sync_api import expect

from .accessibility import violations

CHAPTER = "chapters/02_starke_konvexitaet.html"


def test_a_link_opens_the_fold_that_it_leads_into(visit):
    page = visit(f"{CHAPTER}#satz-2-2", formulas=False)
    fold = page.locator(".fold:has(#satz-2-2)")
    heading, inside = fold.locator("> summary h2"), page.locator("#satz-2-1")
    expect(page.locator("#satz-2-2 > .admonition-title")).to_be_in_viewport()
    assert page.locator(".fold[open]").count() == 1 < page.locator(".fold").count()
    for _ in range(2):  # the second time, the address does not change
        heading.click(position={"x": 5, "y": 5})
        expect(inside).to_be_hidden()
        page.locator(".bd-sidebar-secondary").get_by_role("link", name="Kriterien").click()
        expect(inside).to_be_visible()
        expect(heading).to_be_in_viewport()
    heading.click(position={"x": 5, "y": 5})
    page.evaluate("location.hash = 'kriterien'")  # a second anchor of the same heading
    expect(inside).to_be_visible()


def test_reading_without_code_is_remembered_and_spares_exercises_and_edits(visit):
    page = visit(CHAPTER, "http", formulas=False)
    switch, cells = page.get_by_role("switch", name="Ohne Code lesen"), page.locator(".cell_input")
    cells.filter(visible=True).first.get_by_role("button", name="Bearbeiten").click()
    expect(page.locator(".cm-content")).to_be_focused()
    page.keyboard.type("  # meine Notiz")
    text = page.locator("#lemma-13-5")
    text.evaluate("e => e.scrollIntoView({behavior: 'instant'})")
    place, shown = text.bounding_box()["y"], cells.filter(visible=True).count()
    page.mouse.click(*(switch.bounding_box()[side] + 5 for side in "xy"))
    assert text.bounding_box()["y"] == pytest.approx(place, abs=2)

    page.reload()
    expect(switch).to_be_checked()
    expect(cells.filter(visible=True)).to_have_count(2)
    expect(cells.filter(visible=True)).to_contain_text(["# meine Notiz", "def largest_sigma"])
    expect(page.locator(".hide > summary").filter(visible=True)).to_have_count(0)
    expect(page.locator(".explorer img").first).to_be_visible()
    switch.press("Space")
    expect(cells.filter(visible=True)).to_have_count(shown)


def test_formulas_and_previews_with_pointer_keyboard_and_finger(visit):
    page = visit(CHAPTER, has_touch=True, reduced_motion="reduce")
    pieces, preview = page.locator("#definition-13-3 .pieces > *"), page.get_by_role("tooltip")

    def on_one_line():
        first, last = pieces.first.bounding_box(), pieces.last.bounding_box()
        return last["x"] >= first["x"] + first["width"] and last["y"] < first["y"] + first["height"]

    assert pieces.count() > 1 and on_one_line()
    link = page.locator("article a[href$='#definition-13-3']").filter(visible=True).first
    link.hover()
    expect(preview).to_contain_text("Definition 13.3")
    expect(preview.locator(".pieces mjx-container").first).to_be_visible()
    expect(preview).to_be_in_viewport(ratio=1)
    preview.hover()
    page.wait_for_timeout(400)  # twice the time after which it would close
    assert violations(page, "#preview") == []
    page.mouse.move(0, 0)
    expect(preview).to_have_count(0)

    term = page.locator("article a[href*='#g-']").filter(visible=True).first
    term.press("Tab")
    page.keyboard.press("Shift+Tab")
    expect(term).to_have_accessible_description(re.compile(r"^\w.* \(.+\) .+"))  # Loss (loss) …
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)

    page.set_viewport_size({"width": 375, "height": 667})
    assert not on_one_line()
    link.tap()
    expect(preview).to_be_in_viewport(ratio=1)
    assert "#" not in page.url
    preview.get_by_role("link", name="Zur Stelle im Buch").tap()
    expect(page.locator("#definition-13-3:target")).to_be_in_viewport()
    expect(preview).to_have_count(0)
