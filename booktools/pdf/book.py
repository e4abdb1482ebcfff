"""Print the built site: the whole book, and the lecture alone as a script without code."""

import shutil
from dataclasses import dataclass
from functools import partial
from html import escape
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import Browser, Page
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit

from .. import ROOT, SITE, built, chromium, collect_garbage_rarely
from ..course import LECTURE, Course, load_or_exit
from ..site.course_site import byline
from ..site.scripts import WEB, joined
from ..sources.checklist import LERNWEG

TEXT_WIDTH = 665  # A4 less the margins in _static/print.css, in CSS pixels
# Chromium reuses page breaks from the print before, so a second print could break elsewhere.
FORGET_LAYOUT = """() => {
    document.body.style.setProperty("display", "none", "important");
    document.body.offsetHeight;
    document.body.style.removeProperty("display");
}"""


@dataclass(frozen=True)
class Edition:
    file: str
    subtitle: str
    note: str
    whole: bool

    def pages(self, course: Course) -> dict[str, str]:
        """With the caption of each one's part. The Lernweg leads to pages that the script lacks."""
        if self.whole:
            return course.parts
        return {
            page: part for page, part in course.parts.items() if part == LECTURE and page != LERNWEG
        }


BOOK = Edition(
    "regularisierung.pdf",
    "Das Buch zur Vorlesung",
    "Tipps, Antworten und Lösungen stehen hinten. Ein Bild zeigt hier eine Stellung seiner Regler; "
    "auf der Webseite des Buchs ist es beweglich, und dort steht auch der vollständige Code. "
    "Im Code ist np die Bibliothek NumPy und rlm die Bibliothek rlmlib des Buchs.",
    whole=True,
)
SCRIPT = Edition(
    "skript.pdf",
    "Skript zur Vorlesung",
    "Tipps, Antworten und Lösungen stehen hinten. Die Aufgaben reichen von ★ bis ★★★. Nur im "
    "ganzen Buch stehen Code, Programmieraufgaben, Vertiefungen, der Anhang, die Kapitel ab 5 und "
    "alle Sätze, deren Nummer nicht mit 13 beginnt.",
    whole=False,
)
CREDIT = (
    "Inhalt, Notation und Nummerierung folgen dem Vorlesungsskript „Regularisierung“ von Thomas "
    "Kesselheim vom 12. Juni 2020. Wo der Text „das Skript“ nennt, ist jenes gemeint."
)


def laid_out(browser: Browser, edition: Edition, site: Path = SITE) -> Page:
    """All pages in one, as they will be printed."""
    course = load_or_exit()
    page = browser.new_page(viewport={"width": TEXT_WIDTH, "height": 900}, color_scheme="light")
    page.emulate_media(media="print")
    page.set_default_timeout(0)  # a slow machine is no fault
    files = {site / f"{name}.html": part for name, part in edition.pages(course).items()}
    sources = [
        {"address": file.as_uri(), "html": file.read_text(encoding="utf-8"), "part": part}
        for file, part in files.items()
    ]
    title_page = (
        f'<p class="title mathjax_ignore">{escape(course.title)}</p>'
        f'<p class="subtitle">{edition.subtitle}</p>{byline(course, on_paper=True)}'
        f'<p class="note">{edition.note}</p><p class="note">{CREDIT}</p>'
    )
    page.goto((site / "index.html").as_uri())
    page.add_script_tag(content=joined(WEB / "paper" / "book.js"))
    page.evaluate(
        "edition => joinPages(edition)",
        {"titlePage": title_page, "title": course.title, "code": edition.whole, "sources": sources},
    )
    return page


def write(page: Page, path: Path) -> None:
    """Prints twice, since only a print shows on which page a link's target stands."""
    draft = _print(page, tagged=False)
    places = {unquote(name[1:]): place for name, place in draft.named_destinations.items()}
    indices = {name: draft.get_destination_page_number(to) or 0 for name, to in places.items()}
    page.evaluate("pages => numberPages(pages)", {name: k + 1 for name, k in indices.items()})

    # Chromium's own bookmarks double some titles and lose the space where one wraps.
    book = PdfWriter(clone_from=_print(page, tagged=True))
    part_marks = {}
    chapter_mark = None
    for heading in page.evaluate("listedHeadings()"):
        name, title, part = heading["id"], heading["title"], heading["part"]
        top = Fit.xyz(0, places[name].top)
        mark = partial(book.add_outline_item, page_number=indices[name], fit=top)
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
    page.evaluate(FORGET_LAYOUT)
    printed = page.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged)
    return PdfReader(BytesIO(printed))


def main() -> None:
    collect_garbage_rarely()
    course = built.course_of()
    with chromium.browser() as launched:
        for edition in filter(lambda each: each.pages(course), (SCRIPT, BOOK)):
            destination = ROOT / "_build" / edition.file
            with laid_out(launched, edition) as page:
                write(page, destination)
            shutil.copy(destination, SITE / "downloads")
            print(destination)
    built.finish(course)
