"""Every chapter, run by the page's own Python, says what its notebook has stored."""

import json
import subprocess
from itertools import groupby
from pathlib import Path

import pytest

from booktools import SITE, course
from booktools.sources.published import published, tags

CELLS = {
    path.stem: [
        cell
        for cell in published(path).cells
        if cell.cell_type == "code" and "needs-install" not in tags(cell)
    ]
    for path in course.load().notebooks
}


@pytest.fixture(scope="module")
def results():
    sources = {stem: [cell.source for cell in cells] for stem, cells in CELLS.items()}
    command = "node", Path(__file__).with_name("in_pyodide.mjs"), SITE / "_static" / "live"
    return json.loads(subprocess.check_output(command, input=json.dumps(sources).encode()))


def stored(cell):
    """A figure's text has a checksum of the data that Matplotlib drew."""
    kinds = {"execute_result": "result", "display_data": "figure"}
    return [
        (each.name, each.text)
        if each.output_type == "stream"
        else (kinds[each.output_type], each.data["text/plain"])
        for each in cell.outputs
    ]


def shown(outputs):
    for kind, run in groupby(outputs, lambda output: output["kind"]):
        texts = [output["text"] for output in run]
        yield from ((kind, text) for text in (texts if kind == "figure" else ["".join(texts)]))


@pytest.mark.parametrize("stem", [stem for stem, cells in CELLS.items() if cells])
def test_every_runnable_cell_gives_its_stored_output(results, stem):
    ran = dict(zip((cell.id for cell in CELLS[stem]), results[stem], strict=True))
    expected = {cell.id: stored(cell) for cell in CELLS[stem]}
    assert {name: [*shown(result["outputs"])] for name, result in ran.items()} == expected
    assert all(result["done"] for result in ran.values())
