"""A reader switches the language, and keeps their place and their work."""

import json
import re

import pytest
from playwright.sync_api import expect

from booktools import SITE
from booktools.sources.published import loads
from booktools.wheel import WHEEL

from .figures import DISC, middle, on_top

CHAPTER = "chapters/03_stabilitaet.html"
TOP = "e => e.getBoundingClientRect().top"
CELLS = "JSON.parse(document.getElementById('live-cells').textContent).cells"


def switch(page):
    with page.expect_navigation():
        page.mouse.click(*middle(page.locator("a.edition")))  # a locator's click would scroll
    page.evaluate("Promise.all([MathJax.startup.promise, document.fonts.ready])")
    return page.locator("html").get_attribute("lang")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("width", [1280, 375])
def test_the_switch_keeps_the_place_the_open_folds_and_the_sliders(visit, width):
    page = visit(f"{CHAPTER}?bild={DISC[1:]}&alpha=0,5{DISC}", width=width)
    strength = page.locator(f"{DISC} input[name=alpha]")
    expect(strength).to_have_attribute("aria-valuetext", "0,5")
    fold = page.locator(".fold").last
    fold.locator("> summary").click()
    paragraph = fold.locator("> p").last
    paragraph.evaluate(
        "e => scrollBy({top: e.getBoundingClientRect().top - 200, behavior: 'instant'})"
    )

    for language, value in ("en", "0.5"), ("de", "0,5"):
        bar = page.locator(".bd-header-article").bounding_box()
        for part in page.locator("a.edition, .live-work-button, .code-switch").all():
            box = part.bounding_box()
            assert on_top(part) and 0 <= box["y"] <= bar["height"] - box["height"]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert switch(page) == language
        expect(paragraph).to_be_in_viewport()
        assert paragraph.evaluate(TOP) == pytest.approx(200, abs=2)
        expect(strength).to_have_attribute("aria-valuetext", value)
        assert "?" not in page.url


def test_an_edit_and_an_answer_are_there_in_both_languages(visit, bases):
    page = visit("chapters/01_annahmen.html", "http", formulas=False)
    german = {cell["id"]: cell["source"] for cell in page.evaluate(CELLS)}
    page.locator("#frage-1-1 .richtig > summary").click()
    switch(page)
    expect(page.locator("#frage-1-1 .badge-of-task")).to_contain_text("done")

    cells = page.evaluate(CELLS)
    k = next(
        k
        for k, each in enumerate(cells)
        if "original" in each and page.locator(f".live-cell-{k} > .cell_input").count()
    )
    name, english, cell = cells[k]["id"], cells[k]["source"], page.locator(f".live-cell-{k}")
    assert cells[k]["original"] == german[name] != english
    press(cell, "Edit")
    cell.get_by_role("textbox").press("ControlOrMeta+End")
    page.keyboard.insert_text("\nprint(6 * 7)")
    press(cell, "Run")
    expect(cell.locator(".live-text").last).to_contain_text("42")

    with page.expect_download() as download:
        press(page, "Download notebook")
    saved = {each.id: each.source for each in loads(download.value.path().read_text("utf-8")).cells}
    assert saved[name] == f"{english}\nprint(6 * 7)"
    assert f"@ {bases['http']}downloads/{WHEEL}" in saved["install"]

    switch(page)
    cell = page.locator(f".live-cell-{list(german).index(name)}")
    expect(cell.get_by_role("textbox")).to_contain_text("print(6 * 7)")
    expect(page.locator(".live-offer")).to_have_count(0)
    press(cell, "Zurücksetzen")
    expect(cell.get_by_role("textbox")).to_have_text(german[name].replace("\n", ""))

    switch(page)
    cell = page.locator(f".live-cell-{k}")
    press(cell, "Undo")
    expect(cell.get_by_role("textbox")).to_contain_text("print(6 * 7)")
    press(cell, "Reset")
    expect(cell.get_by_role("textbox")).to_have_text(english.replace("\n", ""))

    # The same edit, from a book in which that cell was another.
    edit = {"id": name, "original": "alt = 1", "given": "old = 1", "source": "old = 1\nmine = 2"}
    entry = json.dumps({"format": 1, "edits": [edit]})
    key = "regularisierung:/html/chapters/01_annahmen"
    page.evaluate("([key, entry]) => localStorage.setItem(key, entry)", [key, entry])
    page.reload()
    expect(page.locator(".live-offer mark")).to_have_text(["mine = 2"])


def test_the_bare_address_leads_to_the_first_language_until_another_is_chosen(visit, bases):
    page = visit("en/chapters/literatur.html", "http", formulas=False)
    mark = '<link rel="alternate" class="first-edition" href="en/index.html"></head>'
    front = (SITE / "index.html").read_text("utf-8").replace("</head>", mark)
    page.route(bases["http"], lambda route: route.fulfill(body=front, content_type="text/html"))
    page.goto(bases["http"], wait_until="commit")
    page.wait_for_url(f"{bases['http']}en/index.html")
    expect(page.locator(".standing a").first).to_have_js_property(
        "pathname", "/html/en/chapters/lernweg.html"
    )
    assert switch(page) == "de"
    page.goto(bases["http"])
    assert page.url == bases["http"]


def test_the_search_knows_english_endings_and_spellings(visit):
    page = visit("en/search.html")
    field = page.locator(".bd-search-container input[type=search]")
    hits = page.locator("#search-results li > a")

    def anchors(query):
        field.fill(query)
        expect(page.locator("#search-results [role=status]")).to_contain_text(f"for “{query}”")
        return hits.evaluate_all("links => links.map(link => link.hash)")

    for one, other in [
        ("regularisation", "regularization"),
        ("minimisers", "the minimizer"),
        ("stable", "stability"),
        ("strong convexity", "strongly convex"),
    ]:
        assert anchors(one) == anchors(other) != [], one
    assert "#satz-13-8" in anchors("Theorem 13.8")[:3]
    expect(hits.first).to_have_attribute("href", re.compile("^chapters/"))
    assert switch(page) == "de"
    expect(field).to_have_value("Theorem 13.8")
