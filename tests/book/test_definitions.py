"""A definition never reaches readers by a slip."""

import pytest
from nbformat import v4

from booktools.sources.published import dumps, published
from tests import ROOT, run_in

TASK = (
    ":::{admonition} Aufgabe E.9 (Rechnen, ★)\n:class: aufgabe\n:name: aufgabe-e-9\n\nRechne.\n:::"
)
IMPORTS = """from rlmbook import exercises as ex
from rlmbook.exercises import Number, numbers, numbers as ask"""
BODY = "\ndef _():\n    yield Number('x', 'x', 0.7319041)"


def publish(folder, source):
    cells = [v4.new_code_cell(IMPORTS), v4.new_markdown_cell(TASK), v4.new_code_cell(source)]
    (folder / "own.ipynb").write_text(dumps(v4.new_notebook(cells=cells)), "utf-8")
    return published(folder / "own.ipynb", withheld=["E.9"])


@pytest.mark.parametrize(
    "head",
    [
        '# Tag: exercise\n@ex.numbers("E.9")',
        '@ex.numbers(\n"E.9")',
        "@numbers('E.9')",
        '@ask("E.9")',
    ],
)
def test_a_definition_without_its_tag_is_withheld_or_refused(tmp_path, head):
    try:
        notebook = publish(tmp_path, head + BODY)
    except ValueError as error:
        assert "ask" in head and "must call one of" in str(error)
    else:
        assert len(notebook.cells) == 2 and "7319041" not in dumps(notebook)


@pytest.mark.parametrize(
    "source", ["# Tag: exercise\nanswer = 0.7319041", 'number = "E.9"\n@ex.numbers(number)' + BODY]
)
def test_what_only_looks_like_a_definition_stops_the_build(tmp_path, source):
    with pytest.raises(ValueError, match="must call one of"):
        publish(tmp_path, source)


def test_a_chapters_first_cell_loads_no_judge():
    code = "import sys; from rlmbook.exercises import check; print(*sys.modules)"
    loaded = run_in(ROOT, "python", "-c", code).stdout
    assert "rlmbook.exercises.registry" in loaded and "exercises.proving" not in loaded
