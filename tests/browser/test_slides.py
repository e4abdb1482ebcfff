"""Clicking through the deck, as in the lecture hall."""

import re
import shutil
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from booktools import SITE, course, notebooks, serve
from booktools.slides import command, links

from ..site.pages import anchors, parsed
from .conftest import NO_MATHJAX
from .figures import DISC, SHOWN, drag, middle, places

DECK = "folien/vorlesung.html"
SLIDES = command.taught(course.load())
# What is to be seen and reaches beyond the screen or its room, or is too small for the hall.
FAULTS = """() => {
    const slide = deck.getCurrentSlide(), scale = deck.getScale();
    const parts = [...slide.querySelectorAll(
        'h2, p:not(.status), li, td, summary, img, label, mjx-math')];
    return parts.filter(part => {
        if (!part.checkVisibility({ visibilityProperty: true })) return false;
        const box = part.getBoundingClientRect();
        const room = (part.closest('.words') ?? slide).getBoundingClientRect();
        const least = part.closest('figure') ? 18 : 28;
        // A panel is 288 pt wide, and its smallest lettering has 9.5 pt.
        const size = part.matches('img') ? box.width / scale * 9.5 / 288
            : parseFloat(getComputedStyle(part).fontSize);
        const footer = slide.querySelector('footer').getBoundingClientRect();
        return size < least || box.top < room.top - 2 || box.left < room.left - 2
            || box.bottom > Math.min(room.bottom, footer.top) + 2
            || box.right > Math.min(room.right, innerWidth) + 2;
    }).map(part => `slide ${deck.getIndices().h + 1}: ${part.outerHTML.slice(0, 150)}`);
}"""
PLACE = "[deck.getIndices().h, deck.getIndices().f ?? -1]"
WIDTHS = "figure => figure.explorer.images.map(image => image.getBoundingClientRect().width)"
AT_END = "deck.isLastSlide() && !deck.availableFragments().next"
POINTS = (  # the figures that have one to drag
    "[data-figure=bild-ein-punkt-wird-ausgetauscht]",
    f"[data-figure={DISC[1:]}]",
    "[data-figure=bild-zu-wenig-zu-viel-gerade-richtig]",
)
# Keeps each message that was ever shown, and whether it lay outside the footer's free middle.
WATCH_MESSAGES = """() => {
    window.messages = {};
    new MutationObserver(() => {
        const [link, back] = [...deck.getCurrentSlide().querySelectorAll('footer > *')]
            .map(part => part.getBoundingClientRect());
        for (const each of document.querySelectorAll('.present .status, .live-status > div')) {
            if (!each.textContent || !each.checkVisibility()) continue;
            const box = each.getBoundingClientRect();
            messages[each.textContent] ||= box.top < back.top - 1 || box.bottom > back.bottom + 1
                || box.left < link.right || box.right > back.left;
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A copy of the site with the slides in it, and the speaker's copy beside it."""
    copy = shutil.copytree(SITE, tmp_path_factory.mktemp("slides") / "html")
    command.write_speakers_copy(copy, command.write(course.load(), copy).with_notes)
    return copy


@pytest.fixture(scope="module")
def bases(site):
    with serve.in_background(site) as address:
        yield {"file": f"{site.as_uri()}/", "http": address}


@pytest.fixture
def project(visit):
    def open_deck(name=DECK, via="file", width=1280, height=720, formulas=True):
        page = visit(name, via, width, height, formulas)
        page.wait_for_function("window.deck")
        return page

    return open_deck


def turn_to(slide_part):
    slide_part.evaluate("e => deck.slide(deck.getIndices(e.closest('section')).h, 0, -1)")
    expect(slide_part).to_be_visible()


def test_a_clicker_leads_through_all_and_all_is_legible(project):
    page = project(width=1024, height=768)
    filled = page.locator(".slides").bounding_box()
    assert filled == pytest.approx({"x": 0, "y": 0, "width": 1024, "height": 768}, abs=3)
    assert page.locator("mjx-merror").count() == 0
    words = " ".join(page.locator(".words, h2").all_text_contents())
    assert not re.search(r"\$|:::|\*\*|\]\(|\\\(|@", words)
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    faults = page.evaluate(FAULTS)
    while not page.evaluate(AT_END):
        place = page.evaluate(PLACE)
        page.evaluate("deck.getCurrentSlide().querySelector('input')?.focus()")
        page.keyboard.press("PageDown")
        assert page.evaluate(PLACE) > place
        faults += page.evaluate(FAULTS)
    assert faults == []
    assert page.evaluate(PLACE)[0] == len(SLIDES) - 1
    assert page.evaluate("Boolean(document.fullscreenElement)")


def test_a_mouse_leads_through_all_and_back(project):
    page = project(width=1920, height=1080)
    on, back = middle(page.locator(".present .on")), middle(page.locator(".present .back"))
    title = 900, 40
    faults, way = [], [page.evaluate(PLACE)]
    while not page.evaluate(AT_END):
        page.mouse.click(*(on if len(way) % 2 else title))
        way.append(page.evaluate(PLACE))
        assert way[-1] > way[-2]
        faults += page.evaluate(FAULTS)
    assert faults == []
    clicks = sum(item.kind == "click" for slide in SLIDES for item in slide.items)
    assert len(way) == len(SLIDES) + clicks + page.locator(".frage").count()
    for place in way[-2:-6:-1]:
        page.mouse.click(*back)
        assert page.evaluate(PLACE) == place


def test_every_slider_follows_the_mouse_and_stays_where_it_is(project):
    page = project(width=1024, height=768)
    figures = page.locator("figure.explorer").all()
    assert len(figures) == sum(item.kind == "figure" for slide in SLIDES for item in slide.items)
    for figure in figures:
        turn_to(figure)
        figure = figure.element_handle()  # a locator searches the whole deck again for each step
        place = page.evaluate(PLACE)
        # Two panels side by side can have no more, and their legends then have 17 px.
        assert max(figure.evaluate(WIDTHS)) == pytest.approx(512, abs=2)
        for slider in figure.query_selector_all("input"):
            box, grip, pictures = slider.bounding_box(), middle(slider), []
            page.mouse.move(*grip)
            page.mouse.down()
            for x, end in (box["x"] - 5, "min"), (box["x"] + box["width"] + 5, "max"):
                page.mouse.move(x, grip[1])
                assert slider.input_value() == slider.get_attribute(end)
                pictures.append(figure.evaluate(SHOWN))
                assert slider.bounding_box() == pytest.approx(box, abs=0.5)
            page.mouse.up()
            assert pictures[0] != pictures[1]
        assert page.evaluate(PLACE) == place


def test_the_proofs_slider_shows_the_panel_that_its_numbers_describe(project):
    page = project(formulas=False)
    figures = page.locator("[data-figure=bild-der-beweis-in-zahlen]").all()
    assert len(figures) == 4
    for figure in figures:
        turn_to(figure)
        box = (slider := figure.locator("input")).bounding_box()
        for step, bars in enumerate([False, False, True, True, False, True]):
            slider.press("ArrowRight" if step else "Home")
            expect(figure.get_by_alt_text("Balken")).to_be_visible(visible=bars)
            expect(figure.get_by_alt_text("Zielfunktionen")).to_be_visible(visible=not bars)
            expect(figure.locator(".readout")).to_be_visible()
            assert slider.bounding_box() == pytest.approx(box, abs=0.5)
    turn_to(half := page.locator(f"{POINTS[0]}[data-panel='2']"))
    expect(half.locator(".readout")).to_be_hidden()  # it compares both panels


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


def test_a_point_is_dragged_and_pythons_messages_cover_nothing(project):
    page = project(via="http", width=1024, height=768, formulas=False)
    disc = f"{POINTS[1]} figure"
    turn_to(page.locator(disc))
    page.evaluate(WATCH_MESSAGES)
    before = middle(handle := page.locator(f"{disc} .handle"))
    drag(page, handle, (-50, -100))
    assert "x_new" in places(page, disc)
    assert middle(handle) == pytest.approx(before + (-50, -100), abs=2)
    messages = page.evaluate("messages")
    assert len(messages) >= 2 and not any(messages.values()), messages


def test_from_disk_a_point_snaps_without_a_message(project):
    page = project(formulas=False)
    page.evaluate(WATCH_MESSAGES)
    figures = page.locator(", ".join(POINTS)).locator("figure").all()
    assert len(figures) == 5
    for figure in figures:
        turn_to(figure)
        before = figure.evaluate(SHOWN)
        drag(page, figure.locator(".handle:visible").first, (-100, 100))
        assert figure.evaluate(SHOWN) != before
    assert page.evaluate("messages") == {}


@pytest.fixture(scope="module")
def windows(browser, site):
    """The hall after the click on slide 9, the speaker's window, and the deck's frame in it."""
    with browser.new_context() as context:
        context.route("**/mathjax/**", lambda route: route.fulfill(**NO_MATHJAX))
        hall = context.new_page()
        hall.goto((site.with_name(command.SPEAKERS_FOLDER) / "index.html").as_uri())
        hall.wait_for_function("window.deck")
        hall.evaluate("deck.slide(8, 0, 0)")
        hall.evaluate("window.turns = 0; deck.on('slidechanged', () => turns++)")
        hall.evaluate("deck.on('fragmenthidden', () => turns++)")
        with hall.expect_popup() as opened:
            hall.keyboard.press("s")
        speaker = opened.value
        speaker.set_viewport_size({"width": 1600, "height": 900})
        present = speaker.wait_for_selector("#current-slide iframe").content_frame()
        present.wait_for_function("window.deck")
        yield hall, speaker, present


def reach(window, place):
    window.wait_for_function(f"window.deck && String({PLACE}) === String({place})")


def test_the_speaker_alone_sees_the_notes_and_opening_them_turns_no_slide(site, windows):
    hall, speaker, present = windows
    assert 'class="notes"' not in (site / DECK).read_text("utf-8")
    expect(speaker.locator(".speaker-controls-notes")).to_contain_text(SLIDES[8].notes[:20])
    reach(present, [8, 0])
    reach(speaker.wait_for_selector("#upcoming-slide iframe").content_frame(), [9, -1])
    assert hall.evaluate("turns") == 0
    speaker.keyboard.press("PageDown")
    reach(hall, [9, -1])
    present.locator(".present .on").click()
    reach(hall, [10, -1])
    for _ in range(5):  # faster than the windows can answer each other
        speaker.keyboard.press("PageDown")
    reach(hall, [13, -1])
    hall.evaluate("location.hash = '#/20'")
    reach(present, [19, -1])


def test_each_window_follows_the_others_sliders_points_and_answers(windows):
    hall, speaker, present = windows

    def turn(part):
        turn_to(hall.locator(part).first)
        expect(present.locator(part).first).to_be_visible()

    def pictures(window):
        return window.locator(".present figure").evaluate(SHOWN)

    for acting, hand, following in (present, speaker, hall), (hall, hall, present):
        turn(POINTS[0])
        slider, point = acting.locator(".present input").last, acting.locator(".present .handle")
        for grip, by in (slider, (120, 0)), (point.first, (0, 60)):
            before = pictures(acting)
            drag(hand, grip, by)
            assert pictures(acting) != before
            for image, source in zip(
                following.locator(".present img").all(), pictures(acting), strict=True
            ):
                expect(image).to_have_attribute("src", source)
        turn(".frage")
        acting.locator(".present .falsch summary").first.click()
        expect(following.locator(".present .falsch").first).to_have_attribute("open", "")
        hand.keyboard.press("PageDown")
        expect(following.locator(".present details[open]")).to_have_class("richtig")


def test_every_slide_links_to_its_place_in_the_book_that_is_carried_along(site):
    deck = site.with_name(command.SPEAKERS_FOLDER) / "buch" / DECK
    addresses = [urldefrag(link["href"]) for link in parsed(deck).select("footer a")]
    assert addresses[0].url == "../index.html"
    for slide, (file, place) in zip(SLIDES[1:], addresses[1:], strict=True):
        assert file == f"../chapters/{slide.chapter.stem}.html"
        assert place in anchors((deck.parent / file).resolve()), slide.title


def test_the_chapters_that_have_slides_link_to_them_while_they_are_there(site, tmp_path):
    def linked(root):
        pages = {page: page.read_text("utf-8") for page in root.rglob("chapters/*.html")}
        link = r'<p class="to-slides.*?href="(.*?)".*?>(.*?)</a>'
        return sorted(
            ((page.parent / address).resolve().name, (page.parent / address).exists(), text)
            for page, html in pages.items()
            for address, text in re.findall(link, html)
        )

    links.link_chapters(site)  # a second time
    texts = "Folien zu diesem Kapitel", "Slides for this chapter (in German)"
    names = [f"{path.stem}.html" for path in notebooks()[:5]]
    assert linked(site) == [(name, True, text) for name in names for text in texts]
    (tmp_path / "chapters").mkdir()
    shutil.copy(site / "chapters" / names[0], tmp_path / "chapters")
    links.link_chapters(tmp_path)
    assert linked(tmp_path) == []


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
