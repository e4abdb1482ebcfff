"""What comes out on paper: the book, the script, and a page printed from the browser."""

import re
from io import BytesIO
from typing import NamedTuple
from unicodedata import normalize

import pytest
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from booktools import pages, parts
from booktools.course import load
from booktools.pdf import book as pdf
from rlmbook import language

from .layout import TOO_WIDE, UNSET
from .paper import read, squeezed, text_of


class Printed(NamedTuple):
    file: bytes
    texts: list[str]  # of each page, squeezed
    filled: list[float]  # the share of each page above its last line
    headings: list[tuple[str, str]]  # tag and text, after the contents
    faults: list[str]
    steps: list[str]  # the pictures under the main proof


def printed(browser, volume, path):
    with pdf.laid_out(browser, volume) as page:
        faults = page.evaluate(TOO_WIDE, "html, div.math, article pre, article table, .explorer")
        faults += page.evaluate(UNSET)
        headings = page.eval_on_selector_all(
            ".chapter:not(.title-page, .book-contents) :is(h1, h2)",
            "all => all.map(h => [h.localName, h.textContent])",
        )
        steps = page.eval_on_selector_all(
            "[id='03_stabilitaet.html:beweis-13-8'] + .cell img",
            "all => all.map(image => image.naturalWidth && image.src)",
        )
        pdf.write(page, path)
    texts, filled = zip(*map(read, PdfDocument(path)), strict=True)
    return Printed(path.read_bytes(), texts, filled, headings, faults, steps)


@pytest.fixture(scope="module")
def book(browser, tmp_path_factory):
    return printed(browser, pdf.BOOK, tmp_path_factory.mktemp("pdf") / "book.pdf")


@pytest.fixture(scope="module")
def script(browser, tmp_path_factory):
    return printed(browser, pdf.SCRIPT, tmp_path_factory.mktemp("pdf") / "script.pdf")


@pytest.fixture(scope="module")
def english(browser, tmp_path_factory):
    with language.using("en"):
        return printed(browser, pdf.SCRIPT, tmp_path_factory.mktemp("pdf") / "english.pdf")


@pytest.fixture(params=["book", "script"])
def volume(request):
    return request.getfixturevalue(request.param)


def first_page(printed, title):
    marks = bookmarks(PdfReader(BytesIO(printed.file)))
    return next(index for _, text, index in marks if text == title)


def bookmarks(reader, entries=None, depth=0):
    for entry in reader.outline if entries is None else entries:
        if isinstance(entry, list):
            yield from bookmarks(reader, entry, depth + 1)
        else:
            yield depth, entry.title, reader.get_destination_page_number(entry)


def test_everything_fits_and_no_link_leaves_for_this_disk(volume):
    assert volume.faults == []
    assert b"file:" not in volume.file


def test_bookmarks_and_contents_give_each_heading_once_with_its_page(book):
    marks = list(bookmarks(PdfReader(BytesIO(book.file))))
    captions = [caption for caption in dict.fromkeys(parts().values()) if caption]
    captions.append("Zum Nachschlagen")
    assert marks[0][1] == load().title  # the front page, which is in no part
    marks = marks[next(k for k, mark in enumerate(marks) if mark[1] == captions[0]) :]
    headings = book.headings[book.headings.index(["h1", "Lernweg"]) :]
    assert [title for depth, title, _ in marks if depth == 0] == captions
    assert sum(depth == 1 for depth, _, _ in marks) == len(pages()) - 1 + 2  # hints, solutions
    assert [(f"h{depth}", title) for depth, title, _ in marks if depth] == [
        (tag, normalize("NFKC", text)) for tag, text in headings
    ]
    contents = "".join(book.texts[: marks[0][2]])
    for depth, title, index in marks:
        if depth and re.fullmatch(r"[ -~ÄÖÜäöüß]+", title):  # formulas are set in other glyphs
            assert squeezed(title) in book.texts[index], title
            assert f"{squeezed(title)}{index + 1}" in contents, title
    assert all(squeezed(caption) in contents for caption in captions)


def test_nothing_that_needs_a_screen_is_printed(volume):
    screen = (
        r"import(?:numpy|rlmlib)|rlmbook\.drawings|\.show\(\)|Nochnichtgelöst|Probiereesaus"
        r"|Ziehe(?:den|die)(?:roten)?Punkt|Bewege(?!n)|Importeanzeigen"
    )
    api = "RegularisierungDieBibliothekrlmlib"  # its running head; it documents these things
    assert re.findall(screen, "".join(text for text in volume.texts if api not in text)) == []


def test_a_title_page_comes_first_and_the_other_pages_name_their_chapter(volume):
    assert volume.texts[0].startswith("Regularisierung") and "Kesselheim" in volume.texts[0]
    pages = volume.texts[
        first_page(volume, "1 Annahmen") : first_page(volume, "2 Starke Konvexität")
    ]
    assert len(pages) > 2 and all("Regularisierung1Annahmen" in text for text in pages)


def test_hints_and_answers_stand_at_the_back_where_their_references_point(volume):
    back = first_page(volume, "Tipps")
    assert "Richtig." not in "".join(volume.texts[:back])
    entries = [
        (page, *found)
        for page, text in enumerate(volume.texts, 1)
        for found in re.findall(
            r"(Tipp|Lösung|Antwort)zu((?:Aufgabe|Frage)\w+\.\d+)Seite(\d+)", text
        )
    ]
    assert len(entries) > 50
    for page, kind, task, _ in entries:
        assert page > back
        assert any(f"{kind}:Seite{page}" in text for text in volume.texts[:back]), task
    for _, _, task, asked in entries:
        # A space is missing between the page and a number that begins the text.
        pages = [int(asked[:k]) for k in range(1, len(asked) + 1)]
        assert any(task in volume.texts[page - 1] for page in pages if page <= back), task


def test_the_main_proof_has_a_picture_for_each_step(volume):
    assert len(set(volume.steps)) == 6 and all(volume.steps)


def test_the_script_is_short_and_has_the_lecture_but_no_code(script, book):
    assert first_page(script, "Tipps") <= 24
    text = "".join(script.texts)
    assert all(re.search(rf"13\.{k}\(", text) for k in range(1, 9))
    assert not re.search(r"rlm\.|np\.|\(Programmieren", text)
    assert all(code in "".join(book.texts) for code in ("rlm.Learner(", "defsolution"))


def test_the_english_script_has_the_same_parts_and_no_german(english, script):
    assert english.faults == [] and b"file:" not in english.file
    assert len(english.headings) == len(script.headings) and len(set(english.steps)) == 6
    assert min(english.filled) >= 0.25
    reader = PdfReader(BytesIO(english.file))
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("Regularisation", "en")
    captions = [title for depth, title, _ in bookmarks(reader) if depth == 0]
    assert captions == ["The lecture", "For reference"]
    assert english.texts[0].startswith("Regularisation") and "translation" in english.texts[0]

    text = "".join(english.texts)
    assert re.findall(r".{9}(?:[äöüß„]|Seite|Aufgabe|Tipp|Antwort|Kapitel|Schritt).{9}", text) == []
    tasks = set(re.findall(r"Exercise(\d\.\d+)\(", text))
    assert tasks == set(re.findall(r"Aufgabe(\d\.\d+)\(", "".join(script.texts)))
    assert "3.1" in tasks and "3.5" not in tasks  # that one is a program
    front = "".join(english.texts[: first_page(english, "Hints")])
    for task in tasks:
        (page,) = (k for k, each in enumerate(english.texts, 1) if f"{task}:Solutionpage" in each)
        assert re.search(rf"Exercise{task}\(.{{0,300}}?Solution:page{page}", front), task


def test_no_page_is_nearly_empty(volume):
    assert [k for k, share in enumerate(volume.filled, 1) if share < 0.25] == []


def test_the_exam_prints_its_problems_only_and_a_chapter_what_is_open(visit):
    def printed(name):
        page = visit(f"chapters/{name}.html")
        page.locator("details.loesung > summary").first.click()
        return text_of(page.pdf())

    exam = printed("probeklausur")
    assert all(f"AufgabeK.{k}" in exam for k in range(1, 8)) and "90Minuten" in exam
    assert not re.search(r"Wahr\.|Falsch\.|1Punkt\)|Auswertung|dieLösungenerst|hakst", exam)
    assert "ProbeklausurName:Matrikelnummer:" in exam
    chapter = printed("01_annahmen")
    assert "Richtig." not in chapter and "defsolution" not in chapter


def test_the_summary_is_on_one_page(book):
    (summary,) = [text for text in book.texts if "BeweisineinerZeile" in text]
    assert "DasBuchaufeinerSeite" in summary and "DifferentialPrivacy" in summary


def test_dark_mode_prints_as_light_mode_does(visit):
    page = visit("chapters/00_einleitung.html")

    def printed(mode):
        choose = "mode => Object.assign(document.documentElement.dataset, {mode, theme: mode})"
        page.evaluate(choose, mode)
        drawn = PdfReader(BytesIO(page.pdf(page_ranges="1-2"))).pages
        assert page.locator("html").get_attribute("data-theme") == mode
        assert page.locator("article details[open]").count() == 0
        return [each.get_contents().get_data() for each in drawn]

    assert printed("dark") == printed("light")


def test_an_edited_cell_prints_with_all_of_its_code_and_its_output(visit):
    page = visit("chapters/00_einleitung.html", "http", formulas=False)
    page.get_by_role("button", name="Bearbeiten").filter(visible=True).first.click()
    page.locator(".cm-content").press("ControlOrMeta+a")
    wide = " ".join(f"wort{k}x" for k in range(60))
    page.keyboard.insert_text(
        f"for k in range(90): print(f'zeile{{k}}x')  # {wide}\nprint(400 * 'Q')"
    )
    page.keyboard.press("Shift+Enter")
    page.locator("pre.live-text", has_text="QQ").wait_for()
    text = text_of(page.pdf())
    wanted = [*wide.split(), *(f"zeile{k}x" for k in range(90))]
    assert [word for word in wanted if word not in text] == []
    assert text.count("Q") >= 400
