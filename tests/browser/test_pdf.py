"""What comes out on paper: the book, a page printed from the browser, and the sheets."""

import re
from io import BytesIO
from typing import NamedTuple
from unicodedata import normalize

import pytest
from pypdf import PdfReader

from booktools import pages, parts
from booktools.course import load
from booktools.pdf import book as pdf
from booktools.sheet import compose as sheet
from booktools.sheet import page as sheet_page

from .conftest import PATIENCE
from .test_site import TOO_WIDE

MARGIN = 48  # 17 mm, in points


class Printed(NamedTuple):
    file: bytes
    texts: list[str]  # of each page, squeezed
    filled: list[float]  # the share of each page above its last line
    headings: list[tuple[str, str]]  # tag and text, after the contents
    faults: list[str]


def squeezed(text):
    """A PDF has ligatures, and no reliable spaces."""
    return "".join(normalize("NFKC", text).split())


def read(page):
    heights = []

    def note(text, cm, tm, *_):
        if text.strip():
            heights.append(tm[4] * cm[1] + tm[5] * cm[3] + cm[5])

    text, top = page.extract_text(visitor_text=note), float(page.mediabox.height) - MARGIN
    return squeezed(text), (top - min([top, *(y for y in heights if y > MARGIN)])) / (top - MARGIN)


def text_of(path):
    return "".join(read(page)[0] for page in PdfReader(path).pages)


@pytest.fixture(scope="module")
def book(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("pdf") / "book.pdf"
    with pdf.whole_book(browser) as page:
        faults = page.evaluate(TOO_WIDE, "html, div.math, article pre, article table, .explorer")
        faults += page.locator(".math:not(:has(> mjx-container))").all_text_contents()
        headings = page.eval_on_selector_all(
            ".book-contents ~ .chapter :is(h1, h2)",
            "all => all.map(h => [h.localName, h.textContent])",
        )
        pdf.write(page, path)
    texts, filled = zip(*map(read, PdfReader(path).pages), strict=True)
    return Printed(path.read_bytes(), texts, filled, headings, faults)


def bookmarks(reader, entries=None, depth=0):
    for entry in reader.outline if entries is None else entries:
        if isinstance(entry, list):
            yield from bookmarks(reader, entry, depth + 1)
        else:
            yield depth, entry.title, reader.get_destination_page_number(entry)


def test_everything_fits_and_no_link_leaves_for_this_disk(book):
    assert book.faults == []
    assert b"file:" not in book.file


def test_bookmarks_and_contents_give_each_heading_once_with_its_page(book):
    marks = list(bookmarks(PdfReader(BytesIO(book.file))))
    captions = [caption for caption in dict.fromkeys(parts().values()) if caption]
    assert [title for depth, title, _ in marks if depth == 0] == captions
    assert sum(depth == 1 for depth, _, _ in marks) == len(pages()) - 1
    assert [(f"h{depth}", title) for depth, title, _ in marks if depth] == [
        (tag, normalize("NFKC", text)) for tag, text in book.headings
    ]
    contents = "".join(book.texts[: marks[0][2]])
    for depth, title, index in marks:
        if depth and re.fullmatch(r"[ -~ÄÖÜäöüß]+", title):  # formulas are set in other glyphs
            assert squeezed(title) in book.texts[index], title
            assert f"{squeezed(title)}{index + 1}" in contents, title
    assert all(squeezed(caption) in contents for caption in captions)


def test_code_has_its_imports_and_solutions_are_open(book):
    assert sum("importrlmlibasrlm" in text for text in book.texts) >= 10
    assert any("defsolution" in text for text in book.texts)
    assert not any("Importeanzeigen" in text or "Importeverbergen" in text for text in book.texts)


def test_no_page_is_nearly_empty(book):
    assert [k for k, share in enumerate(book.filled, 1) if share < 0.25] == []


def test_the_summary_is_on_one_page(book):
    (summary,) = [text for text in book.texts if "BeweisineinerZeile" in text]
    assert "DasBuchaufeinerSeite" in summary and "DifferentialPrivacy" in summary


def test_dark_mode_prints_as_light_mode_does(visit):
    def printed(mode):
        page = visit("chapters/00_einleitung.html")
        page.evaluate("mode => Object.assign(document.documentElement.dataset, mode)", mode)
        drawn = PdfReader(BytesIO(page.pdf(page_ranges="1-2"))).pages
        assert page.locator("html").get_attribute("data-theme") == mode["theme"]
        assert page.locator("article details[open]").count() == 0
        return [each.get_contents().get_data() for each in drawn]

    assert printed({"mode": "dark", "theme": "dark"}) == printed(
        {"mode": "light", "theme": "light"}
    )


def test_a_sheet_is_printed_without_and_with_solutions(browser, tmp_path):
    (tmp_path / "course.yml").write_text("title: Lernen\nauthor: <b>Lehrstuhl\nwithheld: 3.3")
    chosen = sheet.compose(["3.3", "3.5"], "Blatt 4")
    written = sheet.write(chosen, load(tmp_path / "course.yml"), browser, tmp_path / "4")
    assert [path.suffix for path in written if path.exists()] == [".pdf", ".pdf", ".ipynb", ".whl"]
    plain, solved = map(text_of, written[:2])
    for text in "Lernen<b>LehrstuhlBlatt4", "Aufgabe3.3", "defdifference", "Satz13.8(Regul":
        assert text in plain and text in solved
    for text in "Tipp", "Dreiecksungleichung", "defsolution":
        assert text not in plain and text in solved


def test_every_exercise_and_statement_is_set_on_a_sheet_without_markup(browser, tmp_path):
    blocks = sheet.compose(["all"]).blocks(solved=True)
    (tmp_path / "all.html").write_text(sheet_page.html(load(), "Alle", blocks), encoding="utf-8")
    with browser.new_page(viewport={"width": 627, "height": 900}) as page:  # A4 less the margins
        page.goto((tmp_path / "all.html").as_uri(), timeout=PATIENCE)
        page.evaluate("MathJax.startup.promise")
        assert page.locator("mjx-merror, mjx-mtext[style*=red], img").count() == 0
        assert page.evaluate(TOO_WIDE, "section") == []
        prose = " ".join(page.locator(":is(p, h3, td):not(:has(code))").all_inner_texts())
        assert re.findall(r"(?:\$|\\\w|:::|\*\*\w|\]\(\S*#|\)=$).{0,30}", prose) == []
