"""A reader never loses what they typed. No test here starts Python."""

import json
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from booktools import ROOT, serve

from ..small_book import CELLS
from .reader import Reader, reading
from .work import BOOK, edit, edits, save_work, store, stored, work_file

STALE = re.compile("live-stale")
MARKUP = "<img src=x onerror=alert(1)>"


def test_edits_reach_the_other_tab_and_survive_until_they_are_reset(reader, address):
    other_tab = Reader(reader.page.context.new_page())
    other_tab.page.goto(address)
    reader.edit("slope", "slope = 'ä'")
    reader.edit("exercise", "antwort = 4")
    other_tab.editor("exercise").press("End")
    other_tab.page.keyboard.type("2")
    expect(reader.editor("exercise")).to_have_text("antwort = 42")
    other_tab.page.close()

    reader.page.reload()
    expect(reader.page.locator(".live-edited .cm-content")).to_have_text(
        ["slope = 'ä'", "antwort = 42"]
    )
    expect(reader.cell("figure")).to_have_class(STALE)
    saved = reader.download(top_bar=True)
    assert [saved[name] for name in ("slope", "count")] == ["slope = 'ä'", CELLS["count"][0]]

    reader.press("Zurücksetzen", reader.cell("slope"))
    expect(reader.cell("figure")).not_to_have_class(STALE)
    assert [each["source"] for each in stored(reader.page, "index")["edits"]] == ["antwort = 42"]
    with reader.page.expect_navigation():
        reader.press("Seite zurücksetzen")
    expect(reader.cell("exercise")).to_contain_text("antwort = ...")


def test_a_reset_is_undone_by_its_button_or_by_ctrl_z_and_no_other_cell_suffers(reader):
    reader.edit("slope", "meins = 1")
    reader.edit("count", "auch = ")
    reader.page.keyboard.type("2")
    keys = reader.page.keyboard
    for undo in (
        lambda: reader.press("Rückgängig"),
        lambda: (keys.press("ControlOrMeta+z"), keys.press("ControlOrMeta+z")),
        lambda: reader.editor("slope").press("ControlOrMeta+z"),
    ):
        reader.press("Zurücksetzen", reader.cell("slope"))
        expect(reader.editor("slope")).to_contain_text("slope = 2")
        undo()
        expect(reader.page.locator(".cm-content")).to_have_text(["meins = 1", "auch = 2"])
        sources = {each["source"] for each in stored(reader.page, "index")["edits"]}
        assert sources == {"meins = 1", "auch = 2"}


def test_a_reset_is_undone_on_a_later_visit_and_what_was_typed_since_is_kept(reader):
    reader.edit("slope", "meins = 1")
    reader.cell("slope").get_by_role("button", name="Zurücksetzen").dblclick()
    reader.page.reload()
    expect(reader.cell("slope")).to_contain_text("slope = 2")
    reader.press("Rückgängig")
    expect(reader.editor("slope")).to_have_text("meins = 1")

    reader.press("Zurücksetzen")
    reader.edit("slope", "neuer = 2")
    for source in "meins = 1", "neuer = 2":
        reader.press("Früherer Code")
        expect(reader.editor("slope")).to_have_text(source)


def test_an_edit_of_a_reworded_cell_is_offered_at_that_cell(reader):
    reworded = edit("count", f"a = 1\nmy_count = '{MARKUP}'", original="a = 1\nprint(a)")
    removed = edit("slope", "my_slope = 3", id="gone")
    adopted_by_the_book = edit("function", CELLS["function"][0], original="older")
    store(reader.page, {"index": edits(reworded, removed, adopted_by_the_book)})
    reader.page.reload()

    offers = reader.page.locator(".live-offer")
    expect(offers.locator("mark")).to_have_text([f"my_count = '{MARKUP}'", "my_slope = 3"])
    expect(reader.cell("count")).to_contain_text(CELLS["count"][0])
    reader.press("Stelle 1")
    expect(reader.cell("count").locator("+ .live-offer")).to_be_in_viewport()
    assert {reworded["source"], removed["source"]} < set(reader.download().values())
    reader.press("Ganz in die Zelle übernehmen")
    reader.page.reload()
    expect(reader.editor("count")).to_contain_text("my_count")

    with reader.page.expect_navigation():
        reader.press("Seite zurücksetzen")
    expect(offers.locator("pre")).to_have_text(["my_slope = 3"])
    reader.press("Verwerfen")
    expect(reader.page.locator(".live-offer, .live-offers")).to_have_count(0)
    assert removed not in stored(reader.page, "index")["edits"]


def test_edits_of_format_1_return_to_a_real_chapter_and_go_into_its_download(visit):
    page = visit("chapters/01_annahmen.html", "http", formulas=False)
    released = (ROOT / "tests/released/browser-edits-format-1.json").read_text("utf-8")
    experiment, answer = json.loads(released)["edits"]
    store(page, {"chapters/01_annahmen": json.loads(released)})
    page.reload()
    expect(page.locator(".cm-content", has_text="größer als null?")).to_be_visible()
    expect(page.locator("article")).to_contain_text("print('mein Versuch')")
    saved = Reader(page).download()
    assert saved[answer["id"]] == answer["source"] and experiment["source"] in saved.values()
    assert f"@ {page.url.partition('chapters/')[0]}downloads/rlmlib-" in saved["install"]
    assert json.loads(save_work(Reader(page)))["entries"] == {
        "chapters/01_annahmen": json.loads(released)
    }


def test_one_file_takes_all_work_to_another_address(reader, browser, book, load_work):
    elsewhere = {
        "answers/3.1": {"format": 1, "saved": 5, "fields": ["0,5", MARKUP]},
        "chapters/04_fazit": edits(edit("count", "ohne_datum = 1")),
    }
    store(reader.page, elsewhere | {"winter/index": edits(edit("count", "anderes_buch = 1"))})
    reader.edit("count", f"größe = '{MARKUP}'")
    file = save_work(reader)
    expect(reader.page.get_by_role("dialog")).to_contain_text("2 geänderte Zellen und 1 Antwort")
    assert set(json.loads(file)["entries"]) == {"index", *elsewhere}

    with serve.in_background(book / "html") as root, reading(browser, f"{root}search.html") as new:
        new.press("Meine Arbeit")
        expect(load_work(new, f"\ufeff{file}")).to_contain_text("Geladen: 2 geänderte Zellen")
        expect(load_work(new, file)).to_contain_text("schon hier")
        new.page.goto(root)
        expect(new.editor("count")).to_have_text(f"größe = '{MARKUP}'")
        assert {n: stored(new.page, n, "regularisierung:/") for n in elsewhere} == elsewhere


def test_loading_refuses_what_is_no_such_file_and_asks_before_it_replaces_anything(
    reader, load_work
):
    here = {
        "index": edits(edit("slope", "neu_hier", saved=9), edit("count", "alt_hier", saved=1)),
        "answers/3.1": {"format": 1, "saved": 1, "summary": ["δ = 1"]},
    }
    newer = edit("count", f"'{MARKUP}'", saved=5)
    there = {
        "index": edits(edit("slope", "alt_dort", saved=5), newer, edit("exercise", "nur_dort")),
        "answers/3.1": {"format": 1, "saved": 5, "summary": ["δ = 2"], "order": []},
    }
    store(reader.page, here)
    reader.press("Meine Arbeit")
    for text, cause in {
        work_file(there)[:-9]: "kein vollständiges JSON",
        '{"nbformat": 4, "cells": []}': "ein Notebook",
        "null": "keine Sicherung aus diesem Buch",
        work_file(there, format=2): "neueren Fassung",
        work_file([]): "Sicherung ist beschädigt",
        work_file(there | {"chapters/a": edits({"id": 1})}): "„chapters/a“ ist beschädigt",
        work_file({"winter/index": edits()}): "„winter/index“",
        " " * 20_000_001: "größer als 20 MB",
    }.items():
        expect(load_work(reader, text)).to_contain_text(cause)

    report = load_work(reader, work_file(there))
    expect(report.get_by_role("group")).to_have_count(3)
    expect(report).to_contain_text(MARKUP)
    assert {name: stored(reader.page, name) for name in here} == here
    assert Axe().run(reader.page, ".live-work").response["violations"] == []
    report.get_by_role("group", name="Antwort zu 3.1").get_by_label("Aus diesem Browser").click()
    reader.press("Mit dieser Auswahl laden")
    reader.press("Schließen", reader.page.get_by_role("dialog"))
    editors = reader.page.locator(".cm-content")
    expect(editors).to_have_text(["neu_hier", newer["source"], "nur_dort"])
    assert stored(reader.page, "answers/3.1") == here["answers/3.1"]


def test_what_cannot_be_read_is_not_overwritten(reader, load_work):
    for text in '{"format": 2, "edits": []}', '{"format": 1}', "{kaputt":
        reader.page.evaluate("([key, text]) => localStorage[key] = text", [f"{BOOK}index", text])
        reader.page.reload()
        reader.edit("count", "eins = 1")
        expect(reader.status).to_contain_text("nicht lesen kann")
        assert reader.page.evaluate("key => localStorage[key]", f"{BOOK}index") == text
    reader.press("Meine Arbeit")
    file = work_file({"index": edits(edit("slope", "zwei = 2"))})
    expect(load_work(reader, file)).to_contain_text("nicht lesbar")
    assert reader.page.evaluate("key => localStorage[key]", f"{BOOK}index") == text


def test_a_conflict_is_told_in_words_and_a_solved_answer_is_suggested(reader, load_work):
    later = {"format": 1, "saved": 9, "solved": False}
    solved = {"format": 1, "saved": 1, "solved": True}
    sets = {
        "[0.1, 50]": {"entries": {"delta": "0,08", "m": ""}},
        "[0.5, 9]": {"entries": {"m": "7"}},
    }
    versions = {
        "1.2": ({"source": "return ...", "verdict": ""}, {"source": "return 1", "verdict": "Ja."}),
        "3.1": ({"given": "[0.1, 50]"}, {"given": "[0.1, 50]", "sets": sets}),
        "3.4": ({"entries": {"S": "1; +1"}}, {"entries": {"S": "2; -1"}, "verdict": "Richtig."}),
        "3.6": ({"order": ["lemma"]}, {"order": ["convex", "lemma"], "checked": True}),
        "frage": ({"title": "Frage 1", "summary": [MARKUP]}, {"sets": {"": None}, "order": 5}),
    }
    store(reader.page, {f"answers/{name}": later | both[0] for name, both in versions.items()})
    file = {f"answers/{name}": solved | both[1] for name, both in versions.items()}
    reader.press("Meine Arbeit")
    report = load_work(reader, work_file(file))
    expect(report.locator("legend").last).to_have_text("Frage 1")
    assert report.locator("pre").all_text_contents() == [
        "return ...",
        "return 1\nJa.",
        "Nichts eingetragen",
        "Mit den Zahlen 0,1; 50:\ndelta = 0,08\nMit den Zahlen 0,5; 9:\nm = 7",
        "S = 1; +1",
        "S = 2; -1\nRichtig.",
        "Bausteine in dieser Reihenfolge: lemma",
        "Bausteine in dieser Reihenfolge: convex, lemma",
        MARKUP,
        "Nichts eingetragen",
    ]
    reader.press("Mit dieser Auswahl laden")
    assert {name: stored(reader.page, name) for name in file} == file
    reader.page.keyboard.press("Escape")
    expect(report).to_have_count(0)
