"""Answers are kept as edits are, on the book's own pages."""

import json

import pytest
from playwright.sync_api import expect

from ..forms import type_into
from .reader import Reader
from .work import BLOCK, FILL, save_work, store, stored, work_file

CHAPTER = "chapters/03_stabilitaet.html"


def first_field(page):
    return page.locator("#aufgabe-3-1").get_by_role("textbox").first


def edit_last_cell(page, source):
    cell = page.locator(".exercise-code:has(.live-run:visible)").last
    cell.locator(".cell_input pre").click()
    type_into(cell.get_by_role("textbox"), source)
    return cell


def test_an_answer_outlives_the_back_button_and_a_reset_of_the_page(visit):
    page = visit(CHAPTER, "http", formulas=False)
    field = first_field(page)
    type_into(field, "0,04")
    answer = stored(page, "answers/3.1")
    type_into(field, "alt")
    # As a page behind the Back button does, this one hears nothing of the change.
    store(page, {"answers/3.1": answer | {"solved": True}})
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(field).to_have_value("0,04")
    field.press("End")
    field.press("1")
    assert stored(page, "answers/3.1")["solved"]

    cell = edit_last_cell(page, "meins = 1")
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        Reader(page).press("Seite zurücksetzen")
    expect(field).to_have_value("")
    expect(cell).not_to_contain_text("meins")
    Reader(page).press("Zurücksetzen rückgängig machen")
    expect(field).to_have_value("0,041")
    expect(cell.get_by_role("textbox")).to_have_text("meins = 1")
    assert stored(page, "answers/3.1")["solved"]


@pytest.mark.parametrize("script", [FILL, BLOCK], ids=["full", "blocked"])
def test_without_storage_the_theme_works_and_all_work_goes_into_the_file(visit, script, load_work):
    page = visit("chapters/literatur.html", "http", width=375, formulas=False)
    reader = Reader(page)
    page.evaluate("localStorage.clear()")  # as on a first visit
    page.add_init_script(script)
    page.goto(page.url.replace("chapters/literatur.html", CHAPTER))

    modes = set()
    for _ in range(3):
        page.locator(".theme-switch-button:visible").click()
        modes.add(page.locator("html").get_attribute("data-mode"))
    assert modes == {"auto", "light", "dark"}
    page.locator("button.search-button__button:visible").click()
    expect(page.locator("input[type=search]:visible")).to_be_focused()
    page.keyboard.press("Escape")
    page.locator(".primary-toggle:visible").click()
    expect(page.locator(".bd-links:visible")).to_be_in_viewport()
    page.keyboard.press("Escape")

    type_into(first_field(page), "0,0417")
    expect(reader.status).to_contain_text("voll oder gesperrt")
    reader.press("Schließen", reader.status)
    edit_last_cell(page, "meins = 1")
    with page.expect_event("dialog") as leaving:
        page.evaluate("void setTimeout(() => location.reload())")
    leaving.value.dismiss()

    entries = json.loads(save_work(reader))["entries"]
    assert "0,0417" in json.dumps(entries["answers/3.1"])
    assert entries["chapters/03_stabilitaet"]["edits"][0]["source"] == "meins = 1"
    expect(load_work(reader, work_file({"answers/1": {"format": 1}}))).to_contain_text("gesperrt")


def test_running_an_untouched_exercise_is_no_answer(visit):
    page = visit("chapters/01_annahmen.html", "http", formulas=False)
    cell = page.locator(".code-aufgabe-1-2")
    Reader(page).press("Ausführen", cell)
    expect(cell).to_have_attribute("data-state", "done")
    assert stored(page, "answers/1.2") is None

    cell.locator(".cell_input pre").click()
    cell.get_by_role("textbox").press("ControlOrMeta+End")
    page.keyboard.type("  # meins")
    answers = []
    for _ in range(2):
        Reader(page).press("Ausführen", cell)
        Reader(page).wait()
        answers.append(stored(page, "answers/1.2"))
    assert answers[0]["source"].endswith("# meins")
    assert answers[1] == answers[0]  # with its date
