"""The page's own Python, started once: on every chapter, and on what readers type."""

import json
import re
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

# A source, and a pattern for all that it shows.
TYPED = {
    "def times(x):\n    return 2 * x\ntimes(10)": "20",
    "1 + 1;": "",
    "x = 1\ntimes(None)": r"Zeile 2: times\(None\)\n"
    r"Zeile 2 einer anderen Zelle: return 2 \* x\nTypeError: .*",
    "x = (1,": r"Zeile 1: x = \(1,\nSyntaxError: .*",
    "raise SystemExit(3)": r"Zeile 1: .*\nSystemExit: 3",
    "def f(): f()\nf()": r"(Zeile 1: .*\n){4}RecursionError: .*",
    "import warnings; warnings.warn('a')": r"UserWarning: a\n",
    "warnings.warn('a')  # again": r"UserWarning: a\n",
    "import sys\nfor k in range(9999): print(k, file=[None, sys.stderr][k % 2])": r"(\d+\n){99,210}"
    r"Die Ausgabe ist zu lang.*",
    "if 1:  # it's\n\xa0 \xa0 print(ascii('#\xa0'),\u202f1\u200b0)": r"'#\\xa0' 10\n",
    "    x = 3\n    x": "3",
    "10^2": r"8Das Zeichen \^ ist in Python keine Potenz.*\n",
    "import kernel\nx = 1\nkernel.run_apart('\"x = 2\"', print)\nx": "1",
    "help(times)": r"(?s).*times\(x\).*",
}
# A source that fails, and what the last line advises.
ADVISED = {
    "import pandas": "öffne es in JupyterLab",
    "import matplotlib.pyplot as plt": "from rlmbook import plot",
    "plt.plot([1])": "from rlmbook import plot",
    "x = 1\n%matplotlib inline": "Lösche diese Zeile",
    "!pip install scipy": "Lösche diese Zeile",
    "%timeit 1": "nur in Jupyter",
    "np.sum?": "help(np.sum)",
    "??times  # was tut das": "help(times)",
    "display(1)": "print",
    "input('m?')": "Schreibe den Wert in den Code",
    ">>> 1": "Lösche „>>>“",
    "print(„a“)": 'Zeichen „ nicht. Tippe stattdessen "',
    "print('a’)": "Zeichen ’ nicht. Tippe stattdessen '",
    "print('„', 2 − 1)": "Zeichen − nicht. Tippe stattdessen -",
    "x·x": "Tippe stattdessen *",
    "alpha = 0,05": "mit Punkt: 0.05",
    "x²": "Tippe stattdessen **2",
}


@pytest.fixture(scope="module")
def results():
    sources = {stem: [cell.source for cell in cells] for stem, cells in CELLS.items()}
    sources["typed"] = [*TYPED, *ADVISED]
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


@pytest.fixture(scope="module")
def texts(results):
    joined = ("".join(output["text"] for output in each["outputs"]) for each in results["typed"])
    return dict(zip([*TYPED, *ADVISED], joined, strict=True))


@pytest.mark.parametrize("source", TYPED)
def test_typed_code_shows_its_result_or_a_short_traceback(texts, source):
    assert re.fullmatch(TYPED[source], texts[source])


@pytest.mark.parametrize("source", ADVISED)
def test_code_from_elsewhere_is_told_what_to_do(texts, source):
    assert ADVISED[source] in texts[source].splitlines()[-1]
