"""Clicking through the decks, as in the lecture hall."""

import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from booktools import SITE, course, notebooks, serve
from booktools.slides import decks as slides

from .test_figures import DISC, drag, middle, places, press_to

DECKS = [f"folien/{path.stem}.html" for path in notebooks()[:5]]
# Whatever is to be seen and reaches beyond the slide, or beyond the room for its text.
OVERFLOWING = """() => [...deck.getCurrentSlide().querySelectorAll(
        'h2, p, li, img, label, figcaption, mjx-math')]
    .filter(element => {
        const box = element.getBoundingClientRect();
        const room = (element.closest('.parts') ?? document.body).getBoundingClientRect();
        return box.width && (box.top < room.top - 2 || box.bottom > Math.min(room.bottom + 2, 720)
            || box.left < room.left - 2 || box.right > Math.min(room.right + 2, 1280));
    }).map(element => element.outerHTML.slice(0, 200))"""
PLACE = "[deck.getIndices().h, deck.getIndices().f ?? -1]"


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    """A copy of the site with the slides in it."""
    site = shutil.copytree(SITE, tmp_path_factory.mktemp("slides") / "html")
    slides.write(course.load(), site)
    with serve.in_background(site) as address:
        yield {"file": f"{site.as_uri()}/", "http": address}


@pytest.fixture
def project(visit):
    def open_deck(name, via="file"):
        page = visit(name, via)
        page.set_viewport_size({"width": 1280, "height": 720})
        page.wait_for_function("window.deck?.getScale() === 1")
        return page

    return open_deck


def turn_to(page, selector):
    page.locator(selector).first.evaluate(
        "e => deck.slide(deck.getIndices(e.closest('section')).h)"
    )


@pytest.mark.parametrize(
    ("name", "after"), [*zip(DECKS, [*DECKS[1:], "folien/index.html"], strict=True)]
)
def test_page_down_leads_through_all_and_nothing_overflows(project, name, after):
    page = project(name)
    assert page.locator("mjx-merror").count() == 0
    assert not re.search(
        r"\$|:::|\*\*|\]\(|\\\(", " ".join(page.locator(".parts, h2").all_text_contents())
    )
    while not page.evaluate("deck.isLastSlide() && !deck.availableFragments().next"):
        place = page.evaluate(PLACE)
        assert page.evaluate(OVERFLOWING) == []
        page.evaluate("deck.getCurrentSlide().querySelector('input')?.focus()")
        page.keyboard.press("PageDown")
        assert page.evaluate(PLACE) > place
    assert page.evaluate(OVERFLOWING) == []
    page.keyboard.press("PageDown")
    page.wait_for_url(f"**/{after}*")


def test_an_answer_comes_after_its_question(project):
    page = project(DECKS[3])
    turn_to(page, ".frage .option")
    expect(page.locator(".present .option > p").last).to_be_visible()
    for verdict in page.locator(".present .option .fragment").all():
        expect(verdict).to_be_hidden()
        page.keyboard.press("PageDown")
        expect(verdict).to_be_visible()


def test_the_proof_and_its_picture_advance_together(project):
    page = project(DECKS[3])
    turn_to(page, "input[name=step]")
    slider, shown = page.locator("input[name=step]"), page.locator(".present .part:visible")
    for step in range(1, 7):
        page.keyboard.press("PageDown")
        expect(shown).to_contain_text(f"Schritt {step}")
        expect(slider).to_have_attribute("aria-valuetext", str(step))
    press_to(slider, 1)
    expect(shown).to_contain_text("Schritt 2")


def test_a_point_is_dragged_on_a_slide(project):
    page = project(DECKS[3], "http")
    turn_to(page, DISC)
    expect(page.locator(f"{DISC} img").first).to_be_hidden()  # until the hall has guessed
    page.keyboard.press("PageDown")
    before = middle(handle := page.locator(f"{DISC} .handle"))
    drag(page, handle, (60, 120))
    assert "x_new" in places(page, DISC)
    assert middle(handle) == pytest.approx(before + (60, 120), abs=2)


def test_the_plan_fills_ninety_minutes_with_the_chapters_taught(visit, tmp_path):
    page = visit("folien/index.html")
    spans = [text.split("–") for text in page.locator("td:first-child").all_inner_texts()]
    assert [end for _, end in spans] == [*(start for start, _ in spans[1:]), "90"]
    planned = " ".join(page.locator("td:nth-child(3)").all_inner_texts())
    assert all(f" 13.{k}" in planned for k in range(1, 9)) and len(spans) == 5
    with pytest.raises(SystemExit, match="none of the lecture's chapters"):
        slides.write(replace(course.load(), notebooks=tuple(notebooks()[5:7])), tmp_path)
