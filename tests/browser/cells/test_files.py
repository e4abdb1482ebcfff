"""A reader's own file, from their disk into the page's Python."""

import pytest
from playwright.sync_api import expect

from booktools import serve

from ..small_book import build
from .reader import reading

CELLS = {
    "path": ("from pathlib import Path\nfrom rlmbook.files import read_text\npath = None",),
    "text": ("text = read_text(Path(path))",),
    "shown": ("print(text)",),
    "endless": ("while True: pass",),
}


@pytest.fixture
def address(tmp_path):
    build(tmp_path, CELLS, run=False)
    with serve.in_background(tmp_path) as root:
        yield f"{root}html/"


def test_a_file_is_read_by_its_name_until_it_is_removed(browser, address, tmp_path):
    file = tmp_path / "Größen.csv"
    with reading(browser, address) as reader:
        page = reader.page
        first, text, shown, endless = (page.locator(f".live-cell-{k}") for k in range(4))
        told = page.locator(".live-files [role=status]")

        def choose(content):
            file.write_bytes(content)
            with page.expect_file_chooser() as chooser:
                reader.press("Datei wählen")
            chooser.value.set_files(file)

        def run():
            reader.press("Ausführen", shown)
            reader.wait()
            return shown.locator(".cell_output")

        choose(bytes(5_000_001))
        expect(told).to_contain_text("größer als 5 MB")
        choose("Maß;€".encode("cp1252"))
        expect(first.get_by_role("textbox")).to_contain_text('path = "Größen.csv"')
        expect(run()).to_have_text("Maß;€")

        # The same name with other content, dropped on the editor.
        file.write_bytes("Öl;µ".encode("utf-8-sig"))
        box = first.get_by_role("textbox").bounding_box()
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        drag = {"x": box["x"] + 50, "y": box["y"] + 20, "data": data}
        session = page.context.new_cdp_session(page)
        for kind in "dragEnter", "dragOver", "drop":
            session.send("Input.dispatchDragEvent", {"type": kind, **drag})
        expect(shown).to_contain_text("veraltet")
        expect(first.get_by_role("textbox")).not_to_contain_text("Öl")
        expect(run()).to_have_text("Öl;µ")

        reader.press("Ausführen", endless)
        reader.press("Stopp", endless)
        expect(run()).to_have_text("Öl;µ")
        page.reload()
        expect(run()).to_have_text("Öl;µ")

        reader.press("Größen.csv entfernen")
        expect(first.get_by_role("textbox")).to_contain_text("path = None")
        first.get_by_role("textbox").press("ControlOrMeta+End")
        page.keyboard.insert_text(' or "Größen.csv"\nglobals().pop("text")')
        expect(run()).to_have_text("Behebe zuerst den Fehler weiter oben: Hier fehlt „text“.")
        expect(text.locator("[data-kind=error]")).to_contain_text("„Größen.csv“ ist nicht da")
        page.reload()
        stored = "indexedDB.databases().then(([{ version }]) => version)"
        assert page.evaluate(stored) == 1
        expect(page.locator(".live-files li")).to_have_count(0)
