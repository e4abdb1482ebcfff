"""A student's notebook of each release, updated to today's chapter, whatever that holds."""

import ast
import json
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from nbformat import v4

from booktools import course
from booktools.lab import notes, working_copy
from booktools.lab.history import Edited
from booktools.lab.stamps import fingerprint
from booktools.sources.portable import portable, reader_page
from booktools.sources.published import dumps, loads
from rlmbook.figures import Explorer
from tests import ROOT
from tests.book.renderers import without_matplotlib

HERE = Path(__file__).parent
CHAPTERS = {
    "chapter-version-1": "04_fazit",  # 7b8f780 had no working copy: students wrote in chapters/
    "working-copy-format-1": "01_annahmen",  # these three are from e23cc75
    "working-copy-format-1-chapter-2": "02_starke_konvexitaet",
    "working-copy-format-1-chapter-3": "03_stabilitaet",
    "working-copy-format-2": "03_stabilitaet",  # c9a50f7's update of an edited copy of that one
}
OWN_CELLS = [
    "from rlmlib.drawings import proof",
    "import rlmbook.version1.shared",
    "rlm.datasets.german_csv()",
    'check("99.1", lambda w: 0)',
    "np = rlm = check = None",
    "def check(*answer):\n    return 1 / 0",
    "alpha = 0,05",
]


def sample(name):
    return loads((HERE / f"{name}.json").read_text("utf-8"))


def cell_named(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def sources(cells, kind):
    return [cell.source for cell in cells if cell.cell_type == kind]


def today(name):
    stem = CHAPTERS[name]
    return {stem: reader_page(ROOT / f"chapters/{stem}.ipynb", course.load())}


def fresh_cells(name):
    book = today(name)
    return portable(book[CHAPTERS[name]], book).cells


@pytest.fixture
def update(tmp_path, monkeypatch):
    """In a project without git, so that no history helps."""
    monkeypatch.setattr(working_copy, "ROOT", tmp_path)
    monkeypatch.setattr(working_copy, "WORK", tmp_path)
    monkeypatch.chdir(tmp_path)

    def updated_cells(name, notebook):
        path = tmp_path / f"{CHAPTERS[name]}.ipynb"
        content = dumps(notebook).encode()
        if "working_copy" in notebook.metadata:
            path.write_bytes(content)
            working_copy.hand_out(today(name), [])
        else:
            working_copy.hand_out(today(name), [Edited(path.name, content, b"")])
        assert content in {file.read_bytes() for file in tmp_path.glob("*/*.ipynb")}
        nbformat.validate(json.loads(path.read_bytes()))
        return loads(path.read_text("utf-8")).cells

    return updated_cells


@without_matplotlib()
@patch.object(Explorer, "show", Explorer.scene)
def run_all(cells):
    """The value that each cell ends with, by its source."""
    names = {"__name__": "__main__"}
    values = {}
    for source in sources(cells, "code"):
        tree = ast.parse(source)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, "cell", "exec"), names)
        if last:
            values[source] = eval(ast.unparse(last), names)
    return values


def note_above(cells, source):
    (place,) = (k for k, cell in enumerate(cells) if cell.source == source)
    assert cells[place].cell_type == "raw"
    return cells[place - 1].source


@pytest.mark.parametrize(
    ("name", "cell", "old", "new"),
    [
        ("working-copy-format-1-chapter-2", "valley", "0.3", "0.5"),
        ("working-copy-format-1-chapter-3", "lerner", "def svm", "# meine Notiz\ndef svm"),
    ],
)
def test_one_edited_cell_breaks_no_other(update, name, cell, old, new):
    notebook = sample(name)
    edited = cell_named(notebook, cell)
    edited.source = edited.source.replace(old, new)
    cells = update(name, notebook)
    run_all(cells)
    assert sources(cells, "raw") == [edited.source]
    assert note_above(cells, edited.source) in (notes.EDITED_CODE, notes.OWN_CODE)


@pytest.mark.parametrize("name", CHAPTERS)
def test_whatever_code_a_student_wrote_is_kept_and_only_todays_runs(update, name):
    """nbval runs today's code. Answers, which run too, have the next tests."""
    notebook = sample(name)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source += f"\nprint('Versuch in {cell.id}')"
    for k, source in enumerate(OWN_CELLS):
        notebook.cells.insert(3 * k, v4.new_code_cell(source))
    cells = update(name, notebook)
    assert sources(cells, "code") == sources(fresh_cells(name), "code")
    assert sorted(sources(cells, "raw")) == sorted(sources(notebook.cells, "code"))
    for source in sources(cells, "raw"):
        assert note_above(cells, source) in (notes.EDITED_CODE, notes.OWN_CODE)


def written_by_the_student(cells, name):
    """All but today's chapter and the notes."""
    book = {cell.source for cell in fresh_cells(name)}
    return [cell for cell in cells[1:] if cell.source not in book and not notes.is_note(cell)]


def verdicts(cells, name):
    """On the student's answers, with the chapter's imports but without its experiments."""
    answers = sources(written_by_the_student(cells, name), "code")
    needed = [v4.new_code_cell("import numpy as np\nimport rlmlib as rlm")]
    for cell in cells:
        if cell.source in answers or "exercise" in cell.metadata.get("tags", ()):
            needed.append(cell)
    values = run_all(needed)
    return [str(values[answer]) for answer in answers]


def test_a_chapter_of_the_first_release_keeps_its_notes_and_its_answer(update):
    name = "chapter-version-1"
    notebook = sample(name)
    stub = next(cell for cell in notebook.cells if "return ..." in cell.source)
    stub.source = stub.source.replace(
        "return ...",
        "fits = {a: rlm.Learner(rlm.Squared(), rlm.L2(a)).fit(*training) for a in alphas}\n"
        "    return min(alphas, key=lambda a: fits[a].loss(*validation))  # größer?",
    )
    stub.outputs = [v4.new_output("stream", text="mein Ergebnis\n")]
    notebook.cells[0].source += "\n\nMeine Notiz im Text des Buchs."
    notebook.cells.append(v4.new_markdown_cell("Meine Lösung: $x^2$"))
    cells = update(name, notebook)
    note, *others = written_by_the_student(cells, name)
    answer, own = sorted(others, key=lambda cell: cell.cell_type)
    assert note.source.endswith("Meine Notiz im Text des Buchs.") and "$x^2$" in own.source
    assert answer.source == stub.source and answer.outputs == stub.outputs
    assert not any(":::" in text for text in sources(cells, "markdown"))
    assert verdicts(cells, name) == ["Richtig."]


@pytest.mark.parametrize("called_untouched", [False, True])
def test_format_1_and_its_leftovers_become_one_notebook(update, tmp_path, called_untouched):
    """Format 1 also stamped a chapter as handed out that already held answers."""
    name = "working-copy-format-1"
    notebook = sample(name)
    if called_untouched:
        notebook.metadata.working_copy.handed_out = fingerprint(notebook)
    (tmp_path / "01_annahmen.neu.ipynb").write_text(dumps(notebook), "utf-8")
    second = loads(dumps(notebook))
    second.cells.append(v4.new_markdown_cell("im zweiten"))
    (tmp_path / "01_annahmen.neu2.ipynb").write_text(dumps(second), "utf-8")
    saved = {file.read_bytes() for file in tmp_path.iterdir()}

    cells = update(name, notebook)
    kept = written_by_the_student(cells, name)
    mine = "Meine Notiz im Text des Buchs.", "# größer als null?", "Meine Lösung", "im zweiten"
    assert [sum(text in cell.source for cell in kept) for text in mine] == [1] * len(kept)
    (answer,) = (cell for cell in kept if cell.cell_type == "code")
    assert answer.outputs[0].data["text/plain"] == "Richtig."
    assert verdicts(cells, name) == ["Richtig."]
    assert [file.name for file in tmp_path.glob("*.ipynb")] == ["01_annahmen.ipynb"]
    assert {file.read_bytes() for file in tmp_path.glob("sicherung/*")} == saved


def test_format_2_keeps_its_answers_and_is_rid_of_the_cell_that_broke_it(update):
    name = "working-copy-format-2"
    notebook = sample(name)
    mine = "lerner-2", "4f1c9a2e", "b83d07c5", "answer-3-1", "cell-33", "answer-3-6"
    doubled, question, own, *answers = (cell_named(notebook, each).source for each in mine)
    cells = update(name, notebook)
    kept = [cell.source for cell in written_by_the_student(cells, name)]
    assert sorted(kept) == sorted([doubled, question, own, *answers])
    assert note_above(cells, doubled) == notes.EDITED_CODE
    assert note_above(cells, own) == notes.OWN_CODE
    assert f"{notes.PRINTED}\n\n    219" in sources(cells, "markdown")
    assert verdicts(cells, name) == ["Richtig."] * 3
