"""Print the built site as one PDF: stills, opened boxes, working links, contents and bookmarks."""

import shutil
from functools import partial
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import Browser, Page
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Destination, Fit

from .. import ROOT, SITE, built, chromium, parts
from ..course import load_or_exit

TEXT_WIDTH = 665  # A4 less the margins in _static/print.css, in CSS pixels


def whole_book(browser: Browser, site: Path = SITE) -> Page:
    """All pages in one, laid out as they will be printed."""
    page = browser.new_page(viewport={"width": TEXT_WIDTH, "height": 900}, color_scheme="light")
    page.emulate_media(media="print")
    page.set_default_timeout(0)  # a slow machine is no fault
    files = {site / f"{name}.html": parts()[name] for name in load_or_exit().pages}
    sources = [
        {"address": file.as_uri(), "html": file.read_text(encoding="utf-8"), "part": part}
        for file, part in files.items()
    ]
    page.goto(sources[0]["address"])
    page.evaluate(f"() => {{ {(ROOT / 'web' / 'pdf.js').read_text(encoding='utf-8')} }}")
    page.evaluate("sources => joinPages(sources)", sources)
    return page


def write(page: Page, path: Path) -> None:
    """Prints twice, since only a print shows on which page a heading stands."""
    headings = page.evaluate("listedHeadings()")
    draft = _print(page, tagged=False)
    targets = {unquote(name[1:]): place for name, place in draft.named_destinations.items()}
    places: list[Destination] = [targets[unquote(heading["id"])] for heading in headings]
    indices = [draft.get_destination_page_number(place) or 0 for place in places]
    page.evaluate("numbers => numberContents(numbers)", [index + 1 for index in indices])

    # Chromium's own bookmarks double some titles and lose the space where one wraps.
    book = PdfWriter(clone_from=_print(page, tagged=True))
    part_marks, chapter_mark = {}, None
    for heading, place, index in zip(headings, places, indices, strict=True):
        mark = partial(book.add_outline_item, page_number=index, fit=Fit.xyz(0, place.top))
        title, part = heading["title"], heading["part"]
        if part and part not in part_marks:
            part_marks[part] = mark(title=part)
        if heading["level"] == 1:
            chapter_mark = mark(title=title, parent=part_marks.get(part), is_open=False)
        else:
            mark(title=title, parent=chapter_mark)
    course = load_or_exit()
    book.add_metadata({"/Title": course.title, "/Author": course.author})
    book.write(path)


def _print(page: Page, tagged: bool) -> PdfReader:
    printed = page.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged)
    return PdfReader(BytesIO(printed))


def main() -> None:
    course = built.course_of()
    destination = ROOT / "_build" / "regularisierung.pdf"
    with chromium.browser() as launched:
        write(whole_book(launched), destination)
    shutil.copy(destination, SITE / "downloads")
    print(destination)
    built.finish(course)
