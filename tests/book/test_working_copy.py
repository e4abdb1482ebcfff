"""A student's work is never lost: not by an update, and not by the move out of chapters/."""

import json
import shutil

import pytest
from nbformat import v4

from booktools.lab import working_copy as lab
from booktools.sources.published import dumps, loads
from tests import ROOT, copy_of_project, run_in

RELEASED = ROOT / "tests/released/chapter-version-1.json"  # the chapter as release 0.1.0 had it
UPDATE = "python", "-c", "from booktools.lab.working_copy import update; update()"


def chapter(text):
    return v4.new_notebook(cells=[v4.new_code_cell(text)])


def edit(path, change):
    notebook = loads(path.read_text("utf-8"))
    change(notebook)
    path.write_text(dumps(notebook), "utf-8")


def answer(notebook):
    notebook.cells[0].source += " # meins"


def open_and_run(notebook):
    notebook.metadata.language_info = {"name": "python", "version": "3.12.1"}
    notebook.cells.append(v4.new_code_cell(""))
    code = next(cell for cell in notebook.cells if cell.cell_type == "code")
    code.execution_count, code.outputs = 7, [v4.new_output("stream", text="1\n")]


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.setattr(lab, "ROOT", tmp_path.parent)
    monkeypatch.setattr(lab, "WORK", tmp_path)
    lab.renew("a", chapter("1"))
    return tmp_path


def first_cells(folder):
    return {p.stem: loads(p.read_text("utf-8")).cells[0].source for p in folder.glob("*.ipynb")}


def test_a_copy_that_was_only_run_keeps_its_outputs_until_the_chapter_changes(work):
    edit(work / "a.ipynb", open_and_run)
    saved = (work / "a.ipynb").read_bytes()
    lab.renew("a", chapter("1"))
    assert (work / "a.ipynb").read_bytes() == saved
    lab.renew("a", chapter("2"))
    assert first_cells(work) == {"a": "2"}


def test_a_touched_copy_stays_and_the_newer_chapter_appears_beside_it(work, capsys):
    edit(work / "a.ipynb", answer)
    lab.renew("a", chapter("1"))
    assert first_cells(work) == {"a": "1 # meins"}
    for text in "2", "3", "3":
        lab.renew("a", chapter(text))
    assert first_cells(work) == {"a": "1 # meins", "a.neu": "3"}
    assert capsys.readouterr().out.count("a.neu.ipynb") == 2
    edit(work / "a.neu.ipynb", answer)
    for text in "3", "4":
        lab.renew("a", chapter(text))
    assert first_cells(work) == {"a": "1 # meins", "a.neu": "3 # meins", "a.neu2": "4"}
    (work / "a.ipynb").unlink()
    lab.renew("a", chapter("4"))
    assert first_cells(work)["a"] == "4"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[]",
        b"\xff",
        b'{"cells": [\n<<<<<<< HEAD',
        b'{"cells": [{}], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}',
        dumps(chapter("1")).encode(),
    ],
    ids=range(6),
)
def test_a_damaged_or_unknown_file_is_left_alone(work, content):
    (work / "a.ipynb").write_bytes(content)
    lab.renew("a", chapter("2"))
    assert (work / "a.ipynb").read_bytes() == content and (work / "a.neu.ipynb").exists()


def test_a_carried_notebook_displaces_no_work_and_comes_only_once(work):
    edit(work / "a.ipynb", answer)
    old = dumps(chapter("0")).encode()
    lab.carry_over("a.ipynb", old, beside=())
    lab.renew("a", chapter("2"))
    assert first_cells(work) == {"a": "1 # meins", "a.alt": "0", "a.neu": "2"}
    (work / "a.alt.ipynb").unlink()
    lab.carry_over("a.ipynb", old, beside=())
    assert "a.alt" not in first_cells(work)


def solve(notebook):
    stub = next(cell for cell in notebook.cells if "return ..." in cell.source)
    stub.source = stub.source.replace("return ...", "return alphas[0]  # größer?")
    stub.outputs = [v4.new_output("stream", text="mein Ergebnis\n")]
    notebook.cells[-1].source += "\n\nMeine Notiz im Text des Buchs."
    notebook.cells.append(v4.new_markdown_cell("Meine Lösung: $x^2$"))


@pytest.fixture
def student(tmp_path):
    """A clone of the old release with saved answers, whose origin has moved on to this tree."""
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    (origin / "chapters").mkdir(parents=True)
    for name in "04_fazit", "01_annahmen":
        shutil.copy(RELEASED, origin / f"chapters/{name}.ipynb")
    for step in ("init",), ("add", "."), ("commit", "-m", "old"), ("clone", ".", str(clone)):
        run_in(origin, "git", *step)
    shutil.copytree(copy_of_project(tmp_path / "new"), origin, dirs_exist_ok=True)
    for step in ("add", "."), ("commit", "-m", "new"):
        run_in(origin, "git", *step)
    edit(clone / "chapters/04_fazit.ipynb", solve)
    edit(clone / "chapters/01_annahmen.ipynb", open_and_run)
    assert run_in(clone, "git", "pull", check=False).returncode
    return clone


def assert_answers_are_whole(student, saved):
    carried = loads((student / "arbeit/04_fazit.ipynb").read_text("utf-8")).cells
    code = [cell for cell in loads(saved.decode()).cells if cell.cell_type == "code"]
    assert [cell for cell in carried if cell.cell_type == "code"] == code
    text = "\n".join(cell.source for cell in carried)
    assert "Meine Notiz im Text des Buchs." in text and text.endswith("Meine Lösung: $x^2$")
    assert ":::" not in text
    assert [p.read_bytes() for p in student.glob("arbeit/originale/04_*")] == [saved]


def test_the_upgrade_step_of_the_readme(student):
    assert "git stash && git pull && make lab" in (ROOT / "README.md").read_text("utf-8")
    saved = (student / "chapters/04_fazit.ipynb").read_bytes()
    (student / "chapters/daten.csv").write_text("1;2")
    (student / "chapters/Untitled.ipynb").write_text(dumps(chapter("eigenes")))
    for command in ("git", "stash"), ("git", "pull"), UPDATE, UPDATE:
        run_in(student, *command)
    assert_answers_are_whole(student, saved)
    assert {p.name for p in student.glob("arbeit/*.*.ipynb")} == {"04_fazit.neu.ipynb"}
    assert (
        "working_copy"
        in json.loads((student / "arbeit/01_annahmen.ipynb").read_bytes())["metadata"]
    )
    assert first_cells(student / "arbeit")["Untitled"] == "eigenes"
    assert (student / "arbeit/daten.csv").read_text() == "1;2"
    assert "arbeit" not in run_in(student, "git", "status", "--porcelain").stdout


def test_after_a_stash_pop_with_conflicts_the_advice_recovers_the_answers(student):
    saved = (student / "chapters/04_fazit.ipynb").read_bytes()
    edit(student / "chapters/01_annahmen.ipynb", lambda notebook: notebook.cells.clear())
    for step in "stash", "pull":
        run_in(student, "git", step)
    assert run_in(student, "git", "stash", "pop", check=False).returncode
    advice = "git checkout HEAD -- chapters"
    assert advice in run_in(student, *UPDATE, check=False).stderr
    for command in advice.split(), UPDATE:
        run_in(student, *command)
    assert_answers_are_whole(student, saved)
