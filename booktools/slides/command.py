"""Write the deck, its plan and its handout into the site, and the speaker's copy beside it."""

import shutil
from pathlib import Path

from playwright.sync_api import Browser

from .. import ROOT, SITE, built, chromium, collect_garbage_rarely, node
from ..course import Course
from ..site.addresses import add_versions
from . import deck
from .links import FOLDER, link_chapters
from .source import Slide, SlideError, read

SPEAKERS_FOLDER = "vortrag"  # beside the site, so that no upload takes the notes along
NO_SLIDES = "The course has none of the chapters that have slides, so there are none."


def taught(course: Course) -> list[Slide]:
    """Those before the first chapter are for every course, unless they would be the only ones."""
    slides = read((ROOT / course.slides).read_text(encoding="utf-8-sig"))
    kept = [slide for slide in slides if slide.chapter in (None, *course.notebooks)]
    return kept if kept == slides or any(slide.chapter for slide in kept) else []


def write(course: Course, site: Path = SITE) -> deck.Decks | None:
    """A fault in the source leaves the site as it was."""
    try:
        slides = taught(course)
        if not slides:
            return None
        decks = deck.decks(course, slides)
    except (SlideError, UnicodeError) as error:
        raise SystemExit(f"{course.slides}: {error}") from None
    if not node.install():
        raise SystemExit(f"{node.MISSING}, and the slides need it for reveal.js.")
    runtime = (site / "_static/live/runtime.json").read_text(encoding="utf-8")
    node.bundle("slides/deck.js", site / "_static/slides.js", f"--define:RUNTIME={runtime}")

    pages = {deck.DECK: decks.public, "index.html": deck.plan(course, slides)}
    for chapter in filter(None, (slide.chapter for slide in slides)):
        pages[f"{chapter.stem}.html"] = deck.redirect(f"{deck.DECK}#/{deck.anchor(chapter)}")
    _write_pages(site / FOLDER, pages)
    link_chapters(site)
    return decks


def _write_pages(folder: Path, pages: dict[str, str]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(node.MODULES / "reveal.js" / "dist" / "reveal.css", folder)
    shutil.copy(Path(__file__).with_name("slides.css"), folder)
    for name, html in pages.items():
        (folder / name).write_text(html, encoding="utf-8")


def write_speakers_copy(site: Path, with_notes: str) -> Path:
    """With the book that the deck links to, so that the folder can be carried to the hall."""
    copy = site.with_name(SPEAKERS_FOLDER)
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(site, copy / "buch")
    address = f"buch/{FOLDER}/{deck.DECK}"
    (copy / address).write_text(with_notes, encoding="utf-8")
    add_versions(copy / "buch")
    (copy / "index.html").write_text(deck.redirect(address), encoding="utf-8")
    return copy / "index.html"


def print_handout(browser: Browser, folder: Path) -> list[int]:
    """Returns the numbers of the slides that hold more than fits."""
    with browser.new_page() as page:
        page.set_default_timeout(0)  # a slow machine is no fault
        page.goto(f"{(folder / deck.DECK).as_uri()}?handout")
        overfull: list[int] = page.evaluate("handout")
        page.pdf(path=folder / "folien.pdf", prefer_css_page_size=True, print_background=True)
    return overfull


def main() -> None:
    collect_garbage_rarely()
    course = built.course_of()
    decks = write(course)
    if not decks:
        print(NO_SLIDES)  # and no fault, or `make site` would fail for such a course
    else:
        with chromium.browser() as browser:
            for number in print_handout(browser, SITE / FOLDER):
                print(f"Slide {number} holds more than fits. Shorten it, or split it.")
        print(f"For the site, without notes: {SITE / FOLDER / 'index.html'}")
        print(f"For you, with notes: {write_speakers_copy(SITE, decks.with_notes)}")
    built.finish(course)
