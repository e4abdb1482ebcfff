"""Editing, running, stopping and keeping cells, as a reader does it."""

import gzip
import json
import re

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from booktools import ROOT, node, serve

from .small_book import CELLS, build

KEY = "regularisierung:/html/index"
STALE = re.compile("live-stale")


class Reader:
    def __init__(self, page):
        self.page = page
        self.status = page.locator(".live-status")

    def cell(self, name):
        return self.page.locator(f".live-cell-{list(CELLS).index(name)}")

    def output(self, name, kind=None):
        return self.cell(name).locator(f"[data-kind={kind}]" if kind else ".cell_output")

    def press(self, label, within=None):
        (within or self.page).get_by_role("button", name=label, exact=True).click()

    def edit(self, name, source):
        if self.cell(name).locator(".cell_input pre").count():
            self.cell(name).locator(".cell_input pre").click()
        editor = self.cell(name).get_by_role("textbox")
        editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        expect(editor).to_have_text(source.replace("\n", ""))

    def start(self, name, source=None):
        if source is None:
            return self.press("Ausführen", self.cell(name))
        self.edit(name, source)
        self.page.keyboard.press("Shift+Enter")

    def run(self, name, source=None):
        self.start(name, source)
        expect(self.page.locator("[data-state=running]")).to_have_count(0)
        return self.output(name)

    def download(self):
        with self.page.expect_download() as download:
            self.press("Notebook herunterladen")
        notebook = json.loads(download.value.path().read_bytes())
        nbformat.validate(notebook)
        return {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    assert node.install(), node.MISSING
    folder = tmp_path_factory.mktemp("book")
    build(folder)
    return folder


@pytest.fixture(scope="module")
def address(book):
    with serve.in_background(book) as root:
        yield f"{root}html/"


@pytest.fixture
def reader(browser, address):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        yield Reader(page)
        assert errors == []


def test_neither_python_nor_the_editor_is_loaded_unasked(reader):
    reader.cell("figure").get_by_role("slider").press("End")
    expect(reader.output("figure")).to_contain_text("Wert 6")
    loaded = reader.page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    assert re.findall(r"/live/([\w.]+)", " ".join(loaded)) == []
    assert reader.page.workers == []


def test_cells_run_in_order_and_the_figure_follows_an_edit(reader):
    expect(reader.run("count")).to_have_text("1 2")
    expect(reader.run("count")).to_have_text("1 2")  # the cells above ran once
    expect(reader.page.locator(".live-stale")).to_have_count(0)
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

    violations = Axe().run(reader.page, "article.bd-article").response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []


def test_outputs_are_text_and_tracebacks_short(reader):
    markup = "<img src=x onerror=alert(1)>"
    source = f"import warnings\nprint('{markup}')\nwarnings.warn('{markup}')\n'{markup}'"
    for _ in range(2):
        reader.run("count", source)
        texts = reader.output("count").locator("pre").all_text_contents()
        assert texts == [f"{markup}\n", f"UserWarning: {markup}\n", f"'{markup}'"]
    assert reader.output("count").locator("img").count() == 0

    for source, expected in {
        "1 + 1;": "",
        "x = 1\ntimes(None)": r"Zeile 2: times\(None\)\n"
        r"Zeile 2 einer anderen Zelle: return slope \* x\nTypeError: [^\n]*",
        "x = (1,": r"Zeile 1: x = \(1,\nSyntaxError: [^\n]*",
        "raise SystemExit(3)": r"Zeile 1: [^\n]*\nSystemExit: 3",
        "def f(): f()\nf()": r"(Zeile 1: [^\n]*\n){4}RecursionError: [^\n]*",
        "import pandas": r"Zeile 1: [^\n]*\nModuleNotFoundError: [^\n]*\n[^\n]*JupyterLab\.",
        "input()": r"Zeile 1: input\(\)\n\w+Error: [^\n]*",
    }.items():
        assert re.fullmatch(expected, reader.run("count", source).text_content().strip())

    reader.run(
        "count", "import sys\nfor k in range(9999): print(k, file=[None, sys.stderr][k % 2])"
    )
    assert reader.output("count").locator("pre").count() < 210
    reader.run("count", "1 / 0")

    expect(reader.run("exercise")).to_contain_text("Noch nicht gelöst")
    expect(reader.cell("exercise")).to_contain_text("weiter oben ist nicht durchgelaufen")
    answer = 'check("1.2", lambda w, X, y: (1 - y * (X @ w)){}.mean())'
    expect(reader.run("exercise", answer.format(""))).not_to_contain_text("Richtig")
    expect(reader.run("exercise", answer.format(".clip(0)"))).to_have_text("Richtig.")


def test_an_endless_loop_is_capped_and_stopped_and_the_figure_lives_on(reader):
    reader.start("count", "while True: print('x' * 99)")
    expect(reader.output("count", "note")).to_contain_text("zu lang")
    assert len(reader.output("count", "stdout").text_content()) == 20_000
    reader.start("exercise")
    reader.press("Stopp", reader.status)
    expect(reader.output("count")).to_contain_text("Gestoppt")
    expect(reader.page.locator("[data-state=running]")).to_have_count(0)

    reader.cell("figure").get_by_role("slider").press("End")
    expect(reader.output("figure")).to_contain_text("Wert 6")
    reader.run("exercise")  # passes over the loop
    expect(reader.cell("exercise")).to_have_attribute("data-state", "done")

    expect(reader.run("count", "import os; os._exit(1)")).to_contain_text("abgestürzt")


def test_the_keys_of_the_page_s_shortcuts_can_be_typed(reader):
    reader.edit("count", "6")
    reader.page.keyboard.type("/3")
    reader.page.keyboard.press("ArrowLeft")
    reader.page.keyboard.type("/")
    editor = reader.cell("count").get_by_role("textbox")
    expect(editor).to_have_text("6//3")
    reader.page.keyboard.press("Escape")
    reader.page.keyboard.press("Tab")
    expect(reader.cell("count").get_by_role("button", name="Ausführen")).to_be_focused()


def test_a_failed_download_says_so_and_can_be_retried(reader):
    context = reader.page.context
    context.route("**/editor.js*", lambda route: route.abort(), times=1)
    reader.press("Bearbeiten", reader.cell("count"))
    expect(reader.status).to_contain_text("Editor ließ sich nicht laden")
    reader.press("Erneut versuchen")
    expect(reader.cell("count").get_by_role("textbox")).to_be_visible()

    for k, file in enumerate(["worker.js*", "pyodide.asm.mjs", "*.wasm", "numpy.zip*"]):
        context.route(f"**/{file}", lambda route: route.fulfill(status=503), times=1)
        reader.press("Erneut versuchen") if k else reader.start("count")
        expect(reader.status).to_contain_text("Python ließ sich nicht laden")

    held = []
    context.route("**/rlmlib.zip*", lambda route: held.append(route))
    reader.press("Erneut versuchen")
    reader.page.wait_for_function("document.querySelector('progress')?.value > 0.9")
    held[0].continue_()
    expect(reader.output("count", "stdout")).to_have_text("1 2")
    expect(reader.status).to_have_text("")


def test_edits_survive_a_reload_until_they_are_reset(reader, address):
    other_tab = Reader(reader.page.context.new_page())
    other_tab.page.goto(address)
    reader.edit("slope", "slope = 'ä'")
    other_tab.edit("exercise", "antwort = 42")
    reader.page.reload()
    expect(reader.page.get_by_role("textbox").filter(has_text="=")).to_have_text(
        ["slope = 'ä'", "antwort = 42"]
    )
    expect(reader.cell("figure")).to_have_class(STALE)
    saved = reader.download()
    assert [saved[name] for name in ("slope", "count")] == ["slope = 'ä'", CELLS["count"][0]]

    reader.press("Zurücksetzen", reader.cell("slope"))
    expect(reader.cell("figure")).not_to_have_class(STALE)
    edit = {"id": "exercise", "original": CELLS["exercise"][0], "source": "antwort = 42"}
    stored = reader.page.evaluate("key => JSON.parse(localStorage[key])", KEY)
    assert stored == {"format": 1, "edits": [edit]}
    with reader.page.expect_navigation():
        reader.press("Seite zurücksetzen")
    expect(reader.cell("exercise")).to_contain_text(CELLS["exercise"][0])


def test_a_newer_book_offers_back_what_no_longer_fits(reader, book, tmp_path):
    for name in "slope", "count", "exercise":
        reader.edit(name, f"my_{name} = '<b>'")
    newer = {"new": ("pass",)} | CELLS | {"count": ("print('anders')",)}
    del newer["slope"]  # one cell comes and one goes, so the others keep their places
    build(tmp_path, newer, run=False)
    reader.page.route(
        "**/html/", lambda route: route.fulfill(path=tmp_path / "html" / "index.html")
    )
    reader.page.reload()

    editors, offers = reader.page.locator(".cm-content"), reader.page.locator(".live-offer")
    expect(editors).to_have_text(["my_exercise = '<b>'"])
    expect(offers.locator("> pre")).to_have_text(["my_slope = '<b>'", "my_count = '<b>'"])
    assert {"my_slope = '<b>'", "my_count = '<b>'"} < set(reader.download().values())
    reader.press("In die Zelle übernehmen")
    reader.page.reload()
    expect(reader.cell("count").get_by_role("textbox")).to_have_text("my_count = '<b>'")

    with reader.page.expect_navigation():
        reader.press("Seite zurücksetzen")
    expect(offers.locator("> pre")).to_have_text(["my_slope = '<b>'"])
    reader.press("Verwerfen")
    reader.page.reload()
    assert offers.count() == 0


def test_edits_of_format_1_return_to_a_real_chapter_and_go_into_its_download(visit):
    page = visit("chapters/01_annahmen.html", "http", formulas=False)
    stored = (ROOT / "tests/released/browser-edits-format-1.json").read_text("utf-8")
    experiment, answer = json.loads(stored)["edits"]
    key = "regularisierung:/html/chapters/01_annahmen"
    page.evaluate("([key, value]) => localStorage[key] = value", [key, stored])
    page.reload()
    expect(page.locator(".cm-content", has_text="größer als null?")).to_be_visible()
    expect(page.locator("article")).to_contain_text("print('mein Versuch')")
    saved = Reader(page).download()
    assert saved[answer["id"]] == answer["source"] and experiment["source"] in saved.values()
    assert f"@ {page.url.partition('chapters/')[0]}downloads/rlmlib-" in saved["install"]


FILL = """for (let size = 2 ** 23, k = 0; size >= 1; k++) {
    try { localStorage[k] = 'x'.repeat(size) } catch { size /= 2 } }"""
FORBID = """for (const name of ['getItem', 'setItem', 'removeItem']) {
    const allowed = Storage.prototype[name];
    Storage.prototype[name] = function (key, value) {
        if (key.startsWith('regularisierung')) throw new DOMException('', 'SecurityError');
        return allowed.call(this, key, value);
    } }"""


@pytest.mark.parametrize("script", [FILL, FORBID], ids=["full", "forbidden"])
def test_the_page_goes_on_without_storage(reader, script):
    reader.page.evaluate(f"() => {{ {script} }}")
    reader.edit("count", "eins = 1")
    expect(reader.status).to_contain_text("voll oder gesperrt")
    assert reader.download()["count"] == "eins = 1"


@pytest.mark.parametrize("stored", ['{"format": 2, "edits": []}', '{"format": 1}', "{kaputt"])
def test_what_cannot_be_read_is_not_overwritten(reader, stored):
    reader.page.evaluate("([key, value]) => localStorage[key] = value", [KEY, stored])
    reader.page.reload()
    reader.edit("count", "eins = 1")
    expect(reader.status).to_contain_text("nicht lesen kann")
    assert reader.page.evaluate("key => localStorage[key]", KEY) == stored


def test_what_cannot_run_says_so_and_where_it_can(reader, book):
    expect(reader.cell("table")).to_contain_text("make lab")
    assert reader.cell("table").get_by_role("button").count() == 0
    reader.page.goto((book / "html" / "index.html").as_uri())
    expect(reader.cell("count")).to_contain_text("make serve")
    assert reader.page.locator(".live-button").count() == 0
    reader.page.locator("figure").evaluate("figure => figure.explorer.wake()")
    expect(reader.page.locator("figure .status")).to_contain_text("make serve")


def test_without_node_the_figures_move_and_the_build_says_what_is_missing(browser, tmp_path):
    log = build(tmp_path, PATH=str(tmp_path))
    assert len([line for line in log.splitlines() if "Node" in line]) == 1
    with browser.new_page() as page:
        page.goto((tmp_path / "html" / "index.html").as_uri())
        page.get_by_role("slider").press("End")
        expect(page.locator(".readout")).to_have_text("Wert 6")
        assert page.locator(".live-bar").count() == 0


def test_the_server_listens_on_loopback_and_names_a_port_that_is_taken(tmp_path):
    with serve.server(tmp_path, 0) as first:
        host, port = first.server_address
        assert host == "127.0.0.1"
        with pytest.raises(SystemExit, match=f"port {port}.*make serve PORT="):
            serve.main(str(port))


def test_licences_ship_and_the_runtime_is_small(book):
    live = book / "html" / "_static" / "live"
    text = (live / "lizenzen.txt").read_text(encoding="utf-8")
    for part in "@codemirror/view", "Mozilla Public License", "PYTHON SOFTWARE", "NumPy Developers":
        assert part in text
    files = [path for path in live.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 1)) for path in files) <= 14e6


def test_the_lock_file_names_no_registry_and_has_every_hash():
    _, *packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"].values()
    assert all("resolved" not in package and "integrity" in package for package in packages)
