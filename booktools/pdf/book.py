"""Print the built site: the whole book, and the lecture alone as a script without code.

A translation has only the lecture, and so only the script.
"""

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

from rlmbook import language
from rlmbook.language import tr, translatable

from .. import ROOT, SITE, built, chromium, collect_garbage_rarely
from ..course import LECTURE, Course, folder_of, load_or_exit
from ..site.course_site import byline
from ..site.scripts import WEB, joined
from ..sources.checklist import LERNWEG
from ..translation import catalogues

TEXT_WIDTH = 665  # A4 less the margins in _static/print.css, in CSS pixels
# Chromium reuses page breaks from the print before, so a second print could break elsewhere.
FORGET_LAYOUT = """() => {
    document.body.style.setProperty("display", "none", "important");
    document.body.offsetHeight;
    document.body.style.removeProperty("display");
}"""


@dataclass(frozen=True)
class Volume:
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


BOOK = Volume(
    "regularisierung.pdf",
    "Das Buch zur Vorlesung",
    "Tipps, Antworten und Lösungen stehen hinten. Ein Bild zeigt hier eine Stellung seiner Regler; "
    "auf der Webseite des Buchs ist es beweglich, und dort steht auch der vollständige Code. "
    "Im Code ist np die Bibliothek NumPy und rlm die Bibliothek rlmlib des Buchs.",
    whole=True,
)
SCRIPT = Volume(
    "skript.pdf",
    translatable("Skript zur Vorlesung"),
    translatable(
        "Tipps, Antworten und Lösungen stehen hinten. Die Aufgaben reichen von ★ bis ★★★. Nur im "
        "ganzen Buch stehen Code, Programmieraufgaben, Vertiefungen, der Anhang, die Kapitel ab 5 "
        "und alle Sätze, deren Nummer nicht mit 13 beginnt."
    ),
    whole=False,
)
CREDIT = translatable(
    "Inhalt, Notation und Nummerierung folgen dem Vorlesungsskript „Regularisierung“ von Thomas "
    "Kesselheim vom 12. Juni 2020. Wo der Text „das Skript“ nennt, ist jenes gemeint."
)
TRANSLATED = translatable("Dies ist eine maschinelle Übersetzung des deutschen Originals.")


def laid_out(browser: Browser, volume: Volume, site: Path = SITE) -> Page:
    """All pages in one, as they will be printed in the reader's language."""
    course = load_or_exit()
    edition = site / folder_of(language.current())
    page = browser.new_page(viewport={"width": TEXT_WIDTH, "height": 900}, color_scheme="light")
    page.emulate_media(media="print")
    page.set_default_timeout(0)  # a slow machine is no fault
    files = {edition / f"{name}.html": tr(part) for name, part in volume.pages(course).items()}
    sources = [
        {"address": file.as_uri(), "html": file.read_text(encoding="utf-8"), "part": part}
        for file, part in files.items()
    ]
    page.goto((edition / "index.html").as_uri())
    page.add_script_tag(content=joined(WEB / "paper" / "book.js"))
    page.evaluate(
        "volume => joinPages(volume)",
        {
            "titlePage": _title_page(course, volume),
            "title": tr(course.title),
            "code": volume.whole,
            "sources": sources,
        },
    )
    return page


def _title_page(course: Course, volume: Volume) -> str:
    notes = [volume.note, CREDIT]
    if language.current() != language.ORIGINAL:
        notes.append(TRANSLATED)
    return (
        f'<p class="title mathjax_ignore">{escape(tr(course.title))}</p>'
        f'<p class="subtitle">{tr(volume.subtitle)}</p>{byline(course, on_paper=True)}'
    ) + "".join(f'<p class="note">{tr(note)}</p>' for note in notes)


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
    book.add_metadata({"/Title": tr(course.title), "/Author": course.author})
    book.write(path)


def _print(page: Page, tagged: bool) -> PdfReader:
    page.evaluate(FORGET_LAYOUT)
    printed = page.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged)
    return PdfReader(BytesIO(printed))


def add_to_site(browser: Browser, volume: Volume) -> Path:
    """Returns a second copy beside the site, such as skript.pdf or skript-en.pdf."""
    spoken = language.current()
    name = Path(volume.file)
    copy = ROOT / "_build" / name
    if spoken != language.ORIGINAL:
        copy = copy.with_stem(f"{name.stem}-{spoken}")
    with laid_out(browser, volume) as page:
        write(page, copy)
    downloads = SITE / folder_of(spoken) / "downloads"
    downloads.mkdir(exist_ok=True)
    shutil.copy(copy, downloads / name)
    return copy


def main() -> None:
    collect_garbage_rarely()
    course = built.course_of()
    wanted = [(language.ORIGINAL, SCRIPT), (language.ORIGINAL, BOOK)]
    wanted += [(translation, SCRIPT) for translation in catalogues.languages()]
    with chromium.browser() as launched:
        for spoken, volume in wanted:
            with language.using(spoken):
                if volume.pages(course):
                    print(add_to_site(launched, volume))
    built.finish(course)
