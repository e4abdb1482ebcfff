"""What a reader stored in chapter 3 of c9a50f7, from the browser's storage and from their file."""

import json

from playwright.sync_api import expect

from tests import ROOT

from .reader import Reader
from .work import save_work, store

CHAPTER = "chapters/03_stabilitaet.html"
RELEASED = ROOT / "tests/released"
TYPED = {
    "3-1": ["4e-2", "0,08", "8000"],
    "3-2": ["0,75"],  # under other numbers than the printed ones
    "3-4": ["0,2; -1", "1", "3; 1"],
}


def assert_answers_are_back(page):
    for number, texts in TYPED.items():
        fields = page.locator(f"#aufgabe-{number}").get_by_role("textbox")
        for k, text in enumerate(texts):
            expect(fields.nth(k)).to_have_value(text)
    expect(page.locator("#aufgabe-3-6 .proof-built > li")).to_have_count(9)
    expect(page.locator("#aufgabe-3-6 .exercise-verdict", has_text="Richtig")).to_have_count(1)


def test_answers_of_format_1(visit):
    texts = json.loads((RELEASED / "browser-answers-format-1.json").read_bytes())
    entries = {name: json.loads(text) for name, text in texts.items()}
    page = visit(CHAPTER, "http", formulas=False)
    store(page, entries)
    page.reload()
    assert_answers_are_back(page)
    assert json.loads(save_work(Reader(page)))["entries"] == entries


def test_a_work_file_of_format_1(visit, load_work):
    text = (RELEASED / "work-file-format-1.json").read_text("utf-8")
    reader = Reader(visit(CHAPTER, "http", formulas=False))
    reader.press("Meine Arbeit")
    expect(load_work(reader, text)).not_to_be_empty()
    reader.page.reload()
    assert_answers_are_back(reader.page)
    expect(reader.page.locator("article")).to_contain_text("# für jede Zeile")
    assert json.loads(save_work(reader))["entries"] == json.loads(text)["entries"]
