"""Write the deck, its plan and its handout into the built site."""

import shutil
from pathlib import Path

from playwright.sync_api import Browser

from .. import ROOT, SITE, built, chromium, node
from ..course import Course
from . import deck
from .source import Slide, SlideError, read

NO_SLIDES = "The course has none of the chapters that have slides, so there are none."


def taught(course: Course) -> list[Slide]:
    """Those before the first chapter are for every course, unless they would be the only ones."""
    slides = read((ROOT / course.slides).read_text(encoding="utf-8-sig"))
    kept = [slide for slide in slides if slide.chapter in (None, *course.notebooks)]
    return kept if kept == slides or any(slide.chapter for slide in kept) else []


def write(course: Course, site: Path = SITE) -> Path | None:
    """Returns the plan. A fault in the source leaves the site as it was."""
    try:
        if not (slides := taught(course)):
            return None
        pages = {deck.DECK: deck.deck(course, slides), "index.html": deck.plan(course, slides)}
    except (SlideError, UnicodeError) as error:
        raise SystemExit(f"{course.slides}: {error}") from None
    if not node.install():
        raise SystemExit(f"{node.MISSING}, and the slides need it for reveal.js.")
    for chapter in filter(None, (slide.chapter for slide in slides)):
        pages[f"{chapter.stem}.html"] = deck.redirect(chapter)
    shutil.rmtree(folder := site / "folien", ignore_errors=True)
    folder.mkdir()
    runtime = (site / "_static/live/runtime.json").read_text(encoding="utf-8")
    node.bundle("slides.js", site / "_static/slides.js", f"--define:RUNTIME={runtime}")
    shutil.copy(node.MODULES / "reveal.js" / "dist" / "reveal.css", folder)
    shutil.copy(Path(__file__).with_name("slides.css"), folder)
    for name, html in pages.items():
        (folder / name).write_text(html, encoding="utf-8")
    return folder / "index.html"


def print_handout(browser: Browser, folder: Path) -> list[int]:
    """Returns the numbers of the slides that hold more than fits."""
    with browser.new_page() as page:
        page.set_default_timeout(0)  # a slow machine is no fault
        page.goto(f"{(folder / deck.DECK).as_uri()}?handout")
        overfull: list[int] = page.evaluate("handout")
        page.pdf(path=folder / "folien.pdf", prefer_css_page_size=True, print_background=True)
    return overfull


def main() -> None:
    course = built.course_of()
    # A course without slides is no fault, or `make site` would fail for it.
    print((plan := write(course)) or NO_SLIDES)
    if plan:
        with chromium.browser() as browser:
            for number in print_handout(browser, plan.parent):
                print(f"Slide {number} holds more than fits. Shorten it, or split it.")
    built.finish(course)
