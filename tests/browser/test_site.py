"""Every page in a browser, loaded once: formulas, sliders, cells, width and accessibility."""

import re

import pytest
from playwright.sync_api import expect

from booktools import ROOT, pages
from booktools.sources.published import published, tags

from . import short_path
from .accessibility import WITHOUT_REPEATS, violations
from .figures import assert_every_slider_changes_its_picture
from .layout import TOO_WIDE, UNSET

every_page = pytest.mark.parametrize("name", [f"{page}.html" for page in pages()])
CHAPTER = "chapters/03_stabilitaet.html"
UNFOLD = "document.querySelectorAll('.bd-article details').forEach(box => box.open = true)"
PROSE = "[...document.querySelectorAll('.bd-article p')].map(e => e.innerText).join(' ')"
OF_COLOUR_AND_WIDTH = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]


def assert_fits(page, scheme):
    expect(page.locator("html")).to_have_attribute("data-theme", scheme)
    assert page.evaluate(TOO_WIDE, "html, .bd-article-container, .bd-article") == []


def assert_formulas_are_set(page):
    assert page.evaluate(UNSET) == []
    assert not re.search(r"\$|:::|\*\*\w", page.evaluate(PROSE))
    assert page.evaluate(TOO_WIDE, "div.math") == []


def assert_cells_say_where_they_run(page, source):
    cells = published(source).cells if source.suffix == ".ipynb" else []
    shown = [
        cell
        for cell in cells
        if cell.cell_type == "code" and not {"remove-input", "remove-cell"} & {*tags(cell)}
    ]
    expect(page.locator(".cell_input .live-bar")).to_contain_text(
        ["JupyterLab" if "needs-install" in tags(cell) else "Ausführen" for cell in shown]
    )


@pytest.fixture(scope="module")
def screens():
    """The measures of the short path's pages, taken when they are loaded anyway."""
    return {}


def load(visit, name, screens):
    if name not in short_path.PAGES:
        return visit(name, "http", reduced_motion="reduce")
    page = visit(name, "http", **short_path.LAPTOP, reduced_motion="reduce")
    screens[name] = page.evaluate(short_path.SCREENS)
    page.set_viewport_size({"width": 1280, "height": 800})
    return page


@every_page
def test_a_page_wide_in_the_light_and_on_a_phone_in_the_dark(visit, name, screens):
    page = load(visit, name, screens)
    source = next(ROOT.glob(name.replace("html", "*")))
    page.evaluate(UNFOLD)
    assert_formulas_are_set(page)
    assert_fits(page, "light")
    page.set_viewport_size({"width": 375, "height": 800})
    assert_fits(page, "light")

    page.evaluate(WITHOUT_REPEATS)
    page.emulate_media(color_scheme="dark")
    assert_fits(page, "dark")
    assert violations(page, runOnly=OF_COLOUR_AND_WIDTH) == []
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1280, "height": 800})
    assert_fits(page, "light")
    assert violations(page) == []

    assert_cells_say_where_they_run(page, source)
    drawn = re.findall(r'\.show\(\)|^ *"plot\(', source.read_text("utf-8"), re.M)
    assert page.locator("figure.explorer").count() == len(drawn)
    assert_every_slider_changes_its_picture(page)


def test_the_proof_ends_within_24_screens_and_each_first_picture_begins_within_1_2(visit, screens):
    for name in {*short_path.PAGES} - {*screens}:
        load(visit, name, screens)
    assert all(0 < each["picture"] <= 1.2 for each in screens.values()), screens
    assert sum(each["end"] for name, each in screens.items() if "fazit" not in name) <= 24, screens


def test_one_faulty_element_among_many_of_its_kind_is_noticed(visit):
    page = visit("chapters/00_einleitung.html", formulas=False, reduced_motion="reduce")
    page.evaluate(UNFOLD)
    page.evaluate(WITHOUT_REPEATS)
    assert violations(page) == []  # from here on, the page's looks count as legible
    for selector, style, rule in [
        ("pre span.n", "color: #ddd", "color-contrast"),
        ("p strong", "opacity: 0.2", "color-contrast"),
        (".cell_input pre", "background: #333", "color-contrast"),
        ("p:not(:has(a, .math))", "overflow: auto; height: 5px", "scrollable-region-focusable"),
    ]:
        alike = page.locator(f"article {selector}", has_text=re.compile(r"\w\w"))
        assert alike.count() > 3  # so the second is neither first, middle nor last
        alike.nth(1).evaluate("(e, style) => e.style = `${style} !important`", style)
        assert [found for found, _ in violations(page, runOnly=OF_COLOUR_AND_WIDTH)] == [rule]
        alike.nth(1).evaluate("e => e.style = ''")
    page.locator(".explorer img").first.evaluate("e => e.removeAttribute('alt')")
    assert [rule for rule, _ in violations(page)] == ["image-alt"]


def test_stills_and_folded_boxes_need_no_script(visit):
    page = visit(CHAPTER, java_script_enabled=False)
    assert page.locator(".explorer img").first.bounding_box()["height"] > 200
    expect(page.get_by_role("slider").first).to_be_disabled()
    fold = page.locator(".fold:has(.explorer)").first
    expect(fold.locator("img").first).to_be_hidden()
    fold.locator("> summary").click()
    expect(fold.locator("img").first).to_be_visible()
    solution = page.locator("details.loesung:has(pre)").last
    expect(solution.locator("pre")).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("pre")).to_contain_text("def solution")


def test_an_answer_shows_its_verdict_only_once_chosen_and_a_phones_menus_work(visit):
    page = visit(CHAPTER, width=375, formulas=False, reduced_motion="reduce")
    right, wrong = page.locator(".richtig").first, page.locator(".falsch").first
    look = "e => getComputedStyle(e).borderLeftColor"
    assert right.evaluate(look) == wrong.evaluate(look)
    expect(wrong.get_by_text("Falsch.")).to_be_hidden()
    wrong.locator("summary").click()
    expect(wrong.get_by_text("Falsch.")).to_be_visible()

    bar = page.locator(".bd-header-article")
    assert not re.search("[\ue000-\uf8ff]", bar.aria_snapshot())  # an icon's glyph is no name
    assert bar.locator(".fa-bars").bounding_box()["width"] > 10
    page.locator("button.secondary-toggle:visible").click()
    link = page.locator(".bd-sidebar-secondary").get_by_role("link", name="Der Satz", exact=True)
    link.click()
    expect(link).not_to_be_in_viewport()

    page.locator("button.primary-toggle:visible").click()
    page.get_by_role("link", name="Glossar", exact=True).click()
    expect(page.locator("article h1")).to_contain_text("Glossar")
