"""Editing, running and stopping cells. tests/site checks what the kernel makes of a source."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .reader import reading

STALE = re.compile("live-stale")


@pytest.fixture(scope="module")
def one_page(browser, address):
    with reading(browser, address) as each:
        yield each


@pytest.fixture
def running(one_page):
    """The book's code, freshly run, in a Python that the tests share."""
    resets = one_page.page.get_by_role("button", name="Zurücksetzen", exact=True)
    while resets.count():
        resets.first.click()
        one_page.wait()
    one_page.press("Alles ausführen")
    one_page.wait()
    return one_page


def test_neither_python_nor_the_editor_is_loaded_unasked(reader):
    reader.cell("figure").get_by_role("slider").press("End")
    expect(reader.output("figure")).to_contain_text("Wert 6")
    loaded = reader.page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    assert re.findall(r"/live/([\w.]+)", " ".join(loaded)) == []
    assert reader.page.workers == []


def test_cells_run_in_order_and_the_figure_follows_an_edit(running):
    reader = running
    expect(reader.run("count")).to_have_text("1 2")
    expect(reader.run("count")).to_have_text("1 2")  # the cells above ran once
    expect(reader.page.locator(".live-stale")).to_have_count(1)
    expect(reader.cell("exercise")).to_have_class(STALE)  # the only one below
    assert reader.cell("table").get_attribute("data-state") == ""

    reader.run("function")
    expect(reader.cell("count")).to_have_class(STALE)
    reader.press("Neu berechnen", reader.cell("count"))
    expect(reader.output("count")).to_have_text("2 2")

    slider = reader.cell("figure").get_by_role("slider")
    slider.press("End")
    reader.run("slope", "slope, runs = 5, []")
    expect(reader.output("function")).to_have_text("50")
    expect(reader.output("figure")).to_contain_text("Wert 15")
    expect(reader.cell("figure")).not_to_have_class(STALE)
    expect(reader.cell("count")).to_contain_text("veraltet")
    slider.press("ArrowLeft")
    expect(reader.output("figure")).to_contain_text("Wert 10")

    reader.edit("slope", "slope, runs = 7, []")  # not run: the slider has to do that
    slider.press("Home")
    expect(reader.output("figure")).to_contain_text("Wert 7")
    reader.press("Zurücksetzen", reader.cell("slope"))
    expect(reader.output("figure")).to_contain_text("Wert 2")

    line_numbers = reader.cell("slope").locator(".cm-gutters")  # scrolled code passes behind them
    expect(line_numbers).to_have_css("background-color", re.compile(r"^rgb\("))
    violations = Axe().run(reader.page, "article.bd-article").response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []


def test_running_all_renews_every_output_and_leads_to_the_first_error(running):
    running.edit("slope", "slope, runs = 4, [0]")
    running.press("Alles ausführen", running.cell("slope"))
    expect(running.status).to_have_text("Alle Zellen sind durchgelaufen.")
    expect(running.output("count")).to_have_text("2 4")
    expect(running.page.locator(".live-stale")).to_have_count(0)

    running.edit("count", "1 / 0")
    running.press("Alles ausführen", running.page.locator(".live-page"))
    running.press("Zum ersten Fehler")
    expect(running.output("count", "error")).to_be_in_viewport()
    expect(running.cell("exercise")).to_contain_text("weiter oben ist nicht durchgelaufen")


def test_a_reset_takes_back_the_errors_that_the_edit_caused(running):
    running.run("slope", "runs = []; del slope")
    running.run("count")
    expect(running.page.locator("[data-kind=error]")).to_have_count(3)
    running.press("Zurücksetzen", running.cell("slope"))
    expect(running.output("figure")).to_contain_text("Wert")
    expect(running.output("count")).to_have_text("1 2")

    running.run("function", "def times(x): return x / (3 - x)")
    running.cell("figure").get_by_role("slider").press("End")
    expect(running.output("figure")).to_contain_text("Zeile 1 einer anderen Zelle")
    running.press("Zurücksetzen", running.cell("function"))
    expect(running.output("figure")).not_to_contain_text("Zeile")


def test_outputs_are_text_and_a_wrapped_integer_is_pointed_out(running):
    markup = "<img src=x onerror=alert(1)>"
    source = f"import warnings\nprint('{markup}')\nwarnings.warn('{markup}')\n'{markup}'"
    texts = running.run("count", source).locator("pre").all_text_contents()
    assert texts == [f"{markup}\n", f"UserWarning: {markup}\n", f"'{markup}'"]
    assert running.output("count").locator("img").count() == 0

    total = "import numpy as np; print(np.arange(100000{}).sum(), 10**7, 1 / 3)"
    expect(running.run("count", total.format(""))).to_contain_text("nur 32 Bit")
    running.edit("count", total.format(".0"))
    running.page.keyboard.press("Control+Enter")
    expect(running.output("count")).to_have_text(f"4999950000.0 10000000 {1 / 3}")


def test_stopping_an_endless_loop_above_is_told_at_both_cells_and_the_figure_lives_on(running):
    running.edit("figure", "while True: print('x' * 99)")
    running.start("count")
    expect(running.output("figure", "note")).to_contain_text("zu lang")
    assert len(running.output("figure", "stdout").text_content()) == 20_000
    running.start("exercise")
    running.press("Stopp", running.status)
    running.wait()
    expect(running.cell("figure")).to_contain_text("Gestoppt")
    for waited in "count", "exercise":
        expect(running.cell(waited)).to_contain_text("kam nicht an die Reihe")
    expect(running.output("count")).to_have_text("1 2")
    expect(running.cell("figure").locator("figure")).to_be_visible()

    running.run("count")  # passes over the loop
    expect(running.cell("count")).to_have_attribute("data-state", "done")
    expect(running.cell("exercise")).not_to_contain_text("kam nicht an die Reihe")
    running.press("Zurücksetzen", running.cell("figure"))
    running.wait()

    running.start("count", "while True: pass")
    expect(running.status).to_contain_text("Python rechnet")
    running.cell("count").get_by_role("button", name="Stopp").dblclick(delay=100)
    assert running.page.locator("[data-state=running]").count() == 0
    expect(running.cell("count")).to_contain_text("Gestoppt")

    running.run("count", "import os; os._exit(1)")
    expect(running.cell("count")).to_contain_text("abgestürzt")
    slider = running.cell("figure").get_by_role("slider")
    slider.press("End")
    expect(running.output("figure")).to_contain_text("Wert 6")
    slider.press("Home")
    expect(running.output("figure")).to_contain_text("Wert 2")


def test_the_keys_of_the_page_s_shortcuts_can_be_typed(reader):
    reader.edit("count", "6")
    reader.page.keyboard.type("/3")
    reader.page.keyboard.press("ArrowLeft")
    reader.page.keyboard.type("/")
    editor = reader.cell("count").get_by_role("textbox")
    expect(editor).to_have_text("6//3")
    # Windows types a German backslash for Ctrl+Alt+ß, unless the page has taken the key.
    reader.page.evaluate("addEventListener('keydown', event => window.pressed = event, true)")
    reader.page.keyboard.press("Control+Alt+\\")
    assert reader.page.evaluate("[pressed.key, pressed.defaultPrevented]") == ["\\", False]
    reader.page.keyboard.press("Escape")
    reader.page.keyboard.press("Tab")
    expect(reader.cell("count").get_by_role("button", name="Ausführen", exact=True)).to_be_focused()
