"""Sheets and exams as they are printed. tests/book/test_sheet.py tests what they hold."""

import re

from pypdfium2 import PdfDocument

from booktools.course import load
from booktools.sheet import files
from booktools.sheet import page as sheet_page
from booktools.sheet.compose import compose
from booktools.sheet.request import requested

from .conftest import PATIENCE
from .layout import TOO_WIDE
from .paper import read, text_of


def printed(browser, folder, course, **variables):
    written = files.write(requested(course, variables), course, browser, folder)
    return {path.name: path for path in written if path.exists()}


def test_a_sheet_is_printed_without_and_with_solutions(browser, tmp_path):
    (tmp_path / "course.yml").write_text("title: Lernen\nauthor: <b>Lehrstuhl\nwithheld: 3.3")
    course = load(tmp_path / "course.yml")
    written = printed(browser, tmp_path, course, EXERCISES="3.3 3.5", TITLE="Blatt 4")
    assert [path.suffix for path in written.values()] == [".pdf", ".pdf", ".ipynb", ".whl"]
    plain, solved = text_of(written["blatt-4.pdf"]), text_of(written["blatt-4-loesungen.pdf"])
    for text in "Lernen<b>LehrstuhlBlatt4", "Aufgabe3.3", "defdifference", "Satz13.8(Regul":
        assert text in plain and text in solved
    for text in "Tipp", "Dreiecksungleichung", "defsolution":
        assert text not in plain and text in solved


def test_each_page_of_an_exam_and_of_its_key_names_the_variant(browser, tmp_path):
    written = printed(browser, tmp_path, load(), EXERCISES="3.1 K.2", EXAM="1", VARIANT="5 6")
    assert "Korrekturtabelle" in text_of(written.pop("klausur-korrektur.pdf"))
    assert len(written) == 4
    for name, path in written.items():
        variant = re.search(r"variante-(\d)", name)[1]
        pages = [read(page)[0] for page in PdfDocument(path)]
        assert len(pages) > 1 and all(f"Variante{variant}" in text for text in pages)
        if "loesungen" not in name:  # the cover, a page for 3.1, and two for the parts of K.2
            assert len(pages) == 4 and all("Name:" in text for text in pages)
            assert "Seite4von4" in pages[-1]


def test_every_exercise_and_statement_is_set_on_a_sheet_without_markup(browser, tmp_path):
    (tmp_path / "all.html").write_text(sheet_page.key(load(), compose(["all"])), encoding="utf-8")
    with browser.new_page(viewport={"width": 627, "height": 900}) as page:  # A4 less the margins
        page.goto((tmp_path / "all.html").as_uri(), timeout=PATIENCE)
        page.evaluate("MathJax.startup.promise")
        assert page.locator("mjx-merror, mjx-mtext[style*=red], img").count() == 0
        assert page.evaluate(TOO_WIDE, "section") == []
        prose = " ".join(page.locator(":is(p, h3, td):not(:has(code))").all_inner_texts())
        assert re.findall(r"(?:\$|\\\w|:::|\*\*\w|\]\(\S*#|\)=$).{0,30}", prose) == []
