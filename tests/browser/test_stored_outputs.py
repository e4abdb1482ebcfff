"""Every chapter, run by the page's own Python, says what its notebook has stored."""

import json

import pytest
from playwright.sync_api import expect

from booktools import ROOT, course
from booktools.sources.published import published, tags

COURSE = course.load()
SHOWN = """cell => [...cell.querySelectorAll('[data-kind]')].map(
    output => [output.dataset.kind, output.dataset.text ?? output.textContent])"""


def stored(cell):
    """A figure's text has a checksum of the data that Matplotlib drew."""
    kinds = {"execute_result": "result", "display_data": "figure"}
    return [
        [each.name, each.text]
        if each.output_type == "stream"
        else [kinds[each.output_type], each.data["text/plain"]]
        for each in cell.outputs
    ]


def code_cells(path):
    return [cell for cell in published(path, COURSE.withheld).cells if cell.cell_type == "code"]


def open_chapter(visit, path):
    page = visit(path.relative_to(ROOT).with_suffix(".html").as_posix(), "http", formulas=False)
    return page, {page.locator(f".live-cell-{k}"): cell for k, cell in enumerate(code_cells(path))}


@pytest.mark.parametrize(
    "path", [*filter(code_cells, COURSE.notebooks)], ids=lambda path: path.stem
)
def test_every_runnable_cell_gives_its_stored_output(visit, path):
    page, cells = open_chapter(visit, path)
    page.evaluate("document.querySelectorAll('article details').forEach(box => box.open = true)")
    runnable = {view: cell for view, cell in cells.items() if "needs-install" not in tags(cell)}
    for view, cell in cells.items():
        if "remove-input" not in tags(cell):
            expect(view.locator(".live-bar")).to_contain_text(
                "Ausführen" if view in runnable else "JupyterLab"
            )

    last = list(runnable)[-1]
    if "remove-input" in tags(runnable[last]):
        last.locator("figure").first.evaluate("figure => { rlmFigures.wake(figure) }")
    else:
        last.get_by_role("button", name="Ausführen").click()
    expect(last).not_to_have_attribute("data-state", "running", timeout=600_000)

    shown = {cell.id: view.evaluate(SHOWN) for view, cell in runnable.items()}
    assert shown == {cell.id: stored(cell) for cell in runnable.values()}
    assert {view.get_attribute("data-state") for view in runnable} == {"done"}
    for view in runnable:
        for image in view.locator(".explorer img").all():
            assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    assert "".join(page.locator(".explorer .status").all_inner_texts()) == ""


def test_the_download_of_a_chapter_holds_the_answer_in_its_cell(visit):
    page, cells = open_chapter(visit, ROOT / "chapters" / "01_annahmen.ipynb")
    view, cell = next(pair for pair in cells.items() if 'check("1.2"' in pair[1].source)
    view.get_by_role("button", name="Bearbeiten").click()
    view.get_by_role("textbox").fill("meine_antwort = 1")
    with page.expect_download() as download:
        page.get_by_role("button", name="Notebook herunterladen").click()
    assert download.value.suggested_filename == "01_annahmen.ipynb"
    saved = json.loads(download.value.path().read_bytes())["cells"]
    assert [each["id"] for each in saved if each["source"] == "meine_antwort = 1"] == [cell.id]
    assert f"@ {page.url.partition('chapters/')[0]}downloads/rlmlib-" in saved[0]["source"][0]
