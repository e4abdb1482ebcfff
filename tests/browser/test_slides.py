"""Clicking through the deck, as in the lecture hall."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from booktools import SITE, course, notebooks, serve
from booktools.slides import command

from .figures import DISC, SHOWN, drag, middle, places

DECK = "folien/vorlesung.html"
SLIDES = command.taught(course.load())
# What is to be seen and reaches beyond the screen or its room, or is too small for the hall.
FAULTS = """() => {
    const slide = deck.getCurrentSlide(), scale = deck.getScale();
    const parts = [...slide.querySelectorAll('h2, p, li, td, summary, img, label, mjx-math')];
    return parts.filter(part => {
        if (!part.checkVisibility({ visibilityProperty: true })) return false;
        const box = part.getBoundingClientRect();
        const room = (part.closest('.words') ?? slide).getBoundingClientRect();
        const least = part.closest('figure') ? 18 : 28;
        // A panel is 288 pt wide, and its smallest lettering has 9.5 pt.
        const size = part.matches('img') ? box.width / scale * 9.5 / 288
            : parseFloat(getComputedStyle(part).fontSize);
        return size < least || box.top < room.top - 2 || box.left < room.left - 2
            || box.bottom > Math.min(room.bottom, innerHeight) + 2
            || box.right > Math.min(room.right, innerWidth) + 2;
    }).map(part => `slide ${deck.getIndices().h + 1}: ${part.outerHTML.slice(0, 150)}`);
}"""
PLACE = "[deck.getIndices().h, deck.getIndices().f ?? -1]"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A copy of the site with the slides in it."""
    copy = shutil.copytree(SITE, tmp_path_factory.mktemp("slides") / "html")
    command.write(course.load(), copy)
    return copy


@pytest.fixture(scope="module")
def bases(site):
    with serve.in_background(site) as address:
        yield {"file": f"{site.as_uri()}/", "http": address}


@pytest.fixture
def project(visit):
    def open_deck(name=DECK, via="file", width=1280, height=720, formulas=True):
        page = visit(name, via, width, height, formulas)
        page.wait_for_function(f"window.deck?.getScale() === {width / 1280}")
        return page

    return open_deck


def turn_to(slide_part):
    slide_part.evaluate("e => deck.slide(deck.getIndices(e.closest('section')).h, 0, -1)")
    expect(slide_part).to_be_visible()


def test_a_clicker_leads_through_all_and_all_is_legible(project):
    page = project(width=1024, height=768)
    # Another screen only scales the slides, so one walk with no room to spare stands for all.
    scaled = page.locator(".slides").bounding_box()
    assert scaled == pytest.approx({"x": 0, "y": 96, "width": 1024, "height": 576}, abs=1)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.wait_for_function("deck.getScale() === 1")
    assert page.locator("mjx-merror").count() == 0
    words = " ".join(page.locator(".words, h2").all_text_contents())
    assert not re.search(r"\$|:::|\*\*|\]\(|\\\(|@", words)
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    faults = page.evaluate(FAULTS)
    while not page.evaluate("deck.isLastSlide() && !deck.availableFragments().next"):
        place = page.evaluate(PLACE)
        page.evaluate("deck.getCurrentSlide().querySelector('input')?.focus()")
        page.keyboard.press("PageDown")
        assert page.evaluate(PLACE) > place
        faults += page.evaluate(FAULTS)
    assert faults == []
    assert page.evaluate(PLACE)[0] == len(SLIDES) - 1
    assert page.evaluate("Boolean(document.fullscreenElement)")


def test_every_slider_follows_the_mouse(project):
    page = project(width=1024, height=768)
    figures = page.locator("figure.explorer").all()
    assert len(figures) == sum(item.kind == "figure" for slide in SLIDES for item in slide.items)
    for figure in figures:
        turn_to(figure)
        figure = figure.element_handle()  # a locator searches the whole deck again for each step
        for slider in figure.query_selector_all("input"):
            box, grip, pictures = slider.bounding_box(), middle(slider), []
            page.mouse.move(*grip)
            page.mouse.down()
            for x, end in (box["x"] - 5, "min"), (box["x"] + box["width"] + 5, "max"):
                page.mouse.move(x, grip[1])
                assert slider.input_value() == slider.get_attribute(end)
                pictures.append(figure.evaluate(SHOWN))
            page.mouse.up()
            assert pictures[0] != pictures[1]


def test_every_option_answers_a_click_and_the_clicker_shows_the_right_one(project):
    page = project()
    assert len(questions := page.locator(".frage").all()) >= 4
    for question in questions:
        turn_to(question)
        expect(question.locator("details[open]")).to_have_count(0)
        for option in question.locator("details").all()[::-1]:
            option.locator("summary").click()
            expect(question.locator("details[open]")).to_have_count(1)
            expect(option.locator("p")).to_contain_text(re.compile("Richtig|Falsch"))
            expect(option.locator("p")).to_be_visible()
            assert page.evaluate(FAULTS) == []
        page.keyboard.press("PageDown")
        expect(question.locator("details[open]")).to_have_class("richtig")


def test_a_guess_is_answered_on_its_picture_and_can_be_taken_back(project):
    page = project(formulas=False)
    turn_to(figure := page.locator("[data-figure=bild-zu-wenig-zu-viel-gerade-richtig] figure"))
    asked, answer = figure.evaluate(SHOWN), page.locator(".present .fragment")
    for key, answered in ("Shift", False), ("PageDown", True), ("PageUp", False):
        page.keyboard.press(key)
        expect(figure.locator("img").first).to_be_visible()
        expect(figure.locator("img").last).to_be_visible(visible=answered)
        expect(answer).to_be_visible(visible=answered)
        assert (figure.evaluate(SHOWN) != asked) == answered


def test_a_point_is_dragged_on_a_slide(project):
    page = project(via="http", width=1024, height=768, formulas=False)
    disc = f"[data-figure={DISC[1:]}] figure"
    turn_to(page.locator(disc))
    before = middle(handle := page.locator(f"{disc} .handle"))
    drag(page, handle, (-50, -100))
    assert "x_new" in places(page, disc)
    assert middle(handle) == pytest.approx(before + (-50, -100), abs=2)


def test_the_speaker_alone_sees_the_notes(browser, site):
    assert 'class="notes"' not in (site / DECK).read_text("utf-8")
    with browser.new_page() as page:
        page.goto((site.with_name(command.SPEAKERS_FOLDER) / "index.html").as_uri())
        page.wait_for_function("window.deck?.isReady()")
        with page.expect_popup() as opened:
            page.keyboard.press("s")
        notes = opened.value.locator(".speaker-controls-notes")
        expect(notes).to_contain_text(SLIDES[0].notes[:20])


@pytest.mark.parametrize("chapter", [notebooks()[0], notebooks()[3]], ids=lambda path: path.stem)
def test_a_chapters_address_leads_to_its_first_slide(visit, chapter):
    page = visit("folien/index.html", formulas=False)
    page.goto(page.url.replace("index", chapter.stem), wait_until="commit")
    first = next(slide for slide in SLIDES if slide.chapter == chapter)
    expect(page.locator(".present h2")).to_have_text(first.title)


def test_the_plan_adds_up_the_slides_minutes(visit):
    page = visit("folien/index.html")
    spans = [text.split("–") for text in page.locator("td:first-child").all_inner_texts()]
    assert [int(end) - int(start) for start, end in spans] == [each.minutes for each in SLIDES]
    assert [end for _, end in spans] == [*(start for start, _ in spans[1:]), "90"]


def test_the_handout_has_a_page_a_slide_with_its_answer(browser, site):
    assert command.print_handout(browser, site / "folien") == []
    pages = PdfReader(site / "folien/folien.pdf").pages
    assert len(pages) == len(SLIDES)
    text = "".join(pages[1].extract_text().split())
    assert "NahedenRändern" in text and "(0;0,95)" in text
    # The figure is drawn in lines, and the title slide has none.
    lines = [len(re.findall(rb" l\n", page.get_contents().get_data())) for page in pages[:2]]
    assert lines[1] > 100 + lines[0]
