"""A student's work is never lost: not by an update, and not by the move out of chapters/."""

import json
from types import SimpleNamespace

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4

from booktools.lab import stamps
from booktools.lab import working_copy as lab
from booktools.lab.history import Edited
from booktools.lab.merging import Copy, Merge, keys
from booktools.lab.notes import BOTH, EDITED_CODE, OWN_CODE
from booktools.sources.portable import portable
from booktools.sources.published import dumps, loads
from rlmbook import language
from tests import ROOT, run_in


def chapter(prose=None, **cells):
    cells = [v4.new_code_cell(text, id=name) for name, text in cells.items()]
    if prose:
        cells.append(v4.new_markdown_cell(prose, id="prose"))
    return v4.new_notebook(cells=cells)


def read(path):
    nbformat.validate(json.loads(path.read_bytes()))
    return loads(path.read_text("utf-8"))


def write(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dumps(notebook), "utf-8")


def edit(path, change=None, **sources):
    notebook = read(path)
    for cell in notebook.cells:
        cell.source = sources.get(cell.id, cell.source)
    if change:
        change(notebook)
    write(path, notebook)
    return path.read_bytes()


def code(path):
    return [cell.source for cell in read(path).cells if cell.cell_type == "code"]


def aside(path):
    return [cell.source for cell in read(path).cells if cell.cell_type == "raw"]


def below_the_summary(path):
    return [cell.source for cell in read(path).cells[1:]]


def text(path):
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def names(folder):
    return sorted(path.stem for path in folder.glob("*.ipynb"))


def backups(work):
    return {path.read_bytes() for path in work.glob("sicherung/*")}


def open_and_run(notebook):
    notebook.metadata.language_info = {"name": "python", "version": "3.12.1"}
    notebook.cells.append(v4.new_code_cell(""))
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.execution_count, first.outputs = 7, [v4.new_output("stream", text="1\n")]


@pytest.fixture
def work(tmp_path, monkeypatch):
    """In a project without git."""
    monkeypatch.setattr(lab, "ROOT", tmp_path)
    monkeypatch.setattr(lab, "WORK", tmp_path / "arbeit")
    return tmp_path / "arbeit"


@pytest.fixture
def copy(work):
    lab.renew("a", chapter(x="x1", y="y1", z="z1"))
    return work / "a.ipynb"


def test_nothing_is_written_until_the_chapter_changes(copy, work):
    saved = edit(copy, open_and_run, y="meins")
    lab.renew("a", chapter(x="x1", y="y1", z="z1"))
    assert copy.read_bytes() == saved and not backups(work)


def test_while_only_the_prose_changes_a_students_code_runs_on(copy, work):
    edit(copy, lambda notebook: notebook.cells.insert(2, v4.new_code_cell("eigene")))
    saved = edit(copy, open_and_run, y="meins")
    lab.renew("a", chapter(x="x1", y="y1", z="z1", prose="neu"))
    assert below_the_summary(copy) == ["x1", "meins", "eigene", "z1", "neu"] and not aside(copy)
    assert read(copy).cells[1].outputs[0].text == "1\n"
    (backup,) = work.glob("sicherung/*")
    assert backup.read_bytes() == saved and f"(sicherung/{backup.name})" in text(copy)
    assert "erhalten: 2 Zellen" in text(copy)


def test_once_the_code_changes_a_students_code_is_set_aside_and_stays_so(copy, work):
    edit(copy, lambda notebook: notebook.cells.insert(2, v4.new_code_cell("eigene")), y="meins")
    for z in "z2", "z3":
        lab.renew("a", chapter(x="x1", y="y1", z=z))
        assert below_the_summary(copy) == ["x1", "y1", EDITED_CODE, "meins", OWN_CODE, "eigene", z]
        assert aside(copy) == ["meins", "eigene"] and "erhalten: 2 Zellen" in text(copy)
    assert text(copy).count("aktualisiert") == 1 and names(work) == ["a"]


def test_a_new_library_under_the_same_chapter_is_a_change_of_code(copy, monkeypatch):
    edit(copy, y="from rlmlib import gone")
    monkeypatch.setattr(stamps, "VERSION", "99")
    lab.renew("a", chapter(x="x1", y="y1", z="z1"))
    assert code(copy) == ["x1", "y1", "z1"] and aside(copy) == ["from rlmlib import gone"]


def test_a_cell_that_was_turned_back_into_code_gets_no_second_note(copy):
    def turn_back(notebook):
        notebook.cells[4] = v4.new_code_cell("meins", id=notebook.cells[4].id)

    edit(copy, y="meins")
    lab.renew("a", chapter(x="x1", y="y2"))
    edit(copy, turn_back)
    lab.renew("a", chapter(x="x1", y="y3"))
    assert below_the_summary(copy) == ["x1", "y3", EDITED_CODE, "meins"]


def test_a_text_that_both_changed_is_there_twice_and_stays_so(work):
    lab.renew("a", chapter(prose="alt"))
    edit(work / "a.ipynb", prose="meins")
    for newer in "neu", "neuer":
        lab.renew("a", chapter(prose=newer))
        assert below_the_summary(work / "a.ipynb") == [newer, BOTH, "meins"]


def test_a_touched_cell_outlasts_its_original_and_its_id(copy):
    edit(copy, lambda notebook: notebook.cells[0].update(id="anders"), y="meins", z="x1")
    lab.renew("a", chapter(x="x1", z="z1"))
    assert code(copy) == ["x1", "z1"] and aside(copy) == ["meins", "x1"]


def test_deleted_code_returns_with_new_code_and_deleted_text_when_it_changes(work):
    copy = work / "a.ipynb"
    lab.renew("a", chapter(x="x1", y="y1", prose="alt"))
    edit(copy, lambda notebook: notebook.update(cells=notebook.cells[1:2]))
    lab.renew("a", chapter(x="x1", y="y2", prose="alt"))
    assert code(copy) == ["x1", "y2"] and not text(copy)
    edit(copy, lambda notebook: notebook.cells.pop(0))
    lab.renew("a", chapter(x="x1", y="y2", prose="neu"))
    assert code(copy) == ["y2"] and text(copy) == "neu"
    copy.unlink()
    lab.renew("a", chapter(x="x1", y="y2", prose="neu"))
    assert code(copy) == ["x1", "y2"]


STUB = 'def f(w):\n    return ...\n\n\ncheck("1.2", f)'
SOLVED = STUB.replace("...", "gone(w)")


def after_an_update(work, answer, *, outputs=(), stub=STUB, name="stub"):
    lab.renew("a", chapter(x="rho = 1", stub=STUB))
    edit(work / "a.ipynb", lambda notebook: notebook.cells[1].outputs.extend(outputs), stub=answer)
    lab.renew("a", chapter(x="rho = 2", **{name: stub}))
    return work / "a.ipynb"


@pytest.mark.parametrize(
    "answer",
    [
        SOLVED,
        f"import math\nimport numpy as np\n\ndef helper(w: float, k=2): ...\n{SOLVED}",
        "def f(w):\n    return w",
        'two = 2\ncheck("1.2", a=-two / 3**2, b="0,5", c=[(1, 2)])',
        'check("1.2", lambda w: rho * w)',
    ],
)
def test_a_plain_answer_runs_on(work, answer):
    assert code(after_an_update(work, answer)) == ["rho = 2", answer]


@pytest.mark.parametrize(
    "answer",
    [
        f"{SOLVED}\nprint(f(1))",
        f"from rlmlib import gone\n{SOLVED}",
        f"rho = 3\n{SOLVED}",
        f"@gone\n{SOLVED}",
        SOLVED.replace("f(w)", "f(w=gone)"),
        SOLVED.replace("f(w)", "f(w, w)"),
        SOLVED.replace("1.2", "1.3"),
        f'{SOLVED}\ncheck("1.3", f)',
        'check("1.2", g)',
        'check("1.2", a=0.1^2)',
        'check("1.2", a=0,5)',
        "%timeit f(1)",
    ],
)
def test_an_answer_that_could_fail_or_change_the_books_names_is_set_aside(work, answer):
    copy = after_an_update(work, answer)
    assert code(copy) == ["rho = 2", STUB] and aside(copy) == [answer]


def test_an_answer_that_failed_before_is_set_aside(work):
    error = v4.new_output("error", ename="ZeroDivisionError", evalue="", traceback=[])
    assert aside(after_an_update(work, 'check("1.2", a=1 / 0)', outputs=[error]))


def test_an_answer_finds_its_exercise_under_another_id_and_with_another_stub(work):
    stub = STUB.replace("...", "...  # eine Zahl")
    copy = after_an_update(work, SOLVED, stub=stub, name="moved")
    assert below_the_summary(copy) == ["rho = 2", stub, BOTH, SOLVED] and not aside(copy)


def test_a_helper_runs_on_unless_the_book_now_uses_its_name(copy):
    helpers = ["def mine(w):\n    return w", "def sample(m):\n    return m"]
    edit(copy, lambda notebook: notebook.cells.extend(map(v4.new_code_cell, helpers)))
    lab.renew("a", chapter(x="sample()"))
    assert code(copy) == ["sample()", helpers[0]] and aside(copy) == helpers[1:]


def test_an_answer_stays_under_its_exercise_when_the_text_before_it_grows(work):
    def exercises(*numbers):
        box = ":::{{admonition}} Aufgabe 1.{0}\n:class: aufgabe\n:name: a-{0}\n\n{1}\n:::\n\n"
        hint = ":::{{admonition}} Tipp\n:class: tipp dropdown\n\nZu {0}.\n:::\n\n"
        source = "".join((box + hint).format(k, numbers) for k in numbers)
        return portable(v4.new_notebook(cells=[v4.new_markdown_cell(source, id="text")]))

    lab.renew("a", exercises(1, 3))
    edit(work / "a.ipynb", lambda nb: nb.cells.insert(3, v4.new_markdown_cell("Antwort")))
    lab.renew("a", exercises(1, 2, 3))
    *_, task, answer, hint = (cell.source for cell in read(work / "a.ipynb").cells)
    assert "Aufgabe 1.3" in task and answer == "Antwort" and "Zu 3." in hint


cells = st.dictionaries(st.sampled_from(["a", "b", "c", "a-part1", "a-2"]), st.sampled_from("123"))


@given(old=cells, new=cells, edits=cells, same_code=st.booleans())
def test_a_merge_has_every_touched_cell_and_all_that_is_new(old, new, edits, same_code):
    mine = {name: f"meins {name} {value}" for name, value in edits.items()}
    merge = Merge(chapter(**new).cells)
    merge.add(Copy(chapter(**old | mine).cells, keys(chapter(**old).cells), same_code))
    merged = {cell.id: cell.source for cell in merge.cells}
    assert len(merged) == len(merge.cells)
    assert sorted(s for s in merged.values() if s.startswith("meins")) == sorted(mine.values())
    assert new.items() - old.items() <= merged.items()
    assert not (old.items() - new.items()) & merged.items()
    running = [cell.source for cell in merge.cells if cell.cell_type == "code"]
    assert same_code or running == list(new.values())


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[]",
        b"\xff",
        b'{"cells": [\n<<<<<<< HEAD',
        b'{"cells": [{}], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}',
    ],
    ids=range(5),
)
def test_a_damaged_file_is_put_aside(copy, work, content):
    copy.write_bytes(content)
    lab.renew("a", chapter(x="x2"))
    assert backups(work) == {content} and code(copy) == ["x2"] and "beschädigt" in text(copy)


def test_a_copy_of_a_later_format_is_left_alone(copy):
    saved = edit(copy, lambda notebook: notebook.metadata.working_copy.update(format=4))
    lab.renew("a", chapter(x="x2"))
    assert copy.read_bytes() == saved


def test_a_carried_notebook_displaces_no_work_and_comes_only_once(copy, work):
    book = {"a": chapter(x="x1", y="y1", z="z1")}
    edit(copy, x="hier")
    old = dumps(chapter(x="dort", y="auch dort", z="z1")).encode()
    given = [Edited(name, old, b"") for name in ("a.ipynb", "b.ipynb")]
    lab.hand_out(book, given)
    assert code(copy) == ["hier", "y1", "z1"] and aside(copy) == ["dort", "auch dort"]
    assert names(work) == ["a", "b"]
    saved = edit(copy, y="weiter")
    (work / "b.ipynb").unlink()
    lab.hand_out(book, given)
    assert copy.read_bytes() == saved and names(work) == ["a"]


def test_a_corrected_data_file_reaches_an_untouched_copy(work, tmp_path):
    files = {tmp_path.joinpath(n).relative_to(tmp_path): tmp_path / n for n in ("a.csv", "b.csv")}
    for version in "1", "2", "3":
        for source in files.values():
            source.write_text(version)
        lab.renew_data(files)
        assert (work / "a.csv").read_text() == version
        if version == "1":
            (work / "b.csv").write_text("meins")
    assert (work / "b.csv").read_text() == "meins" and backups(work) == {b"1", b"2"}


# Answers that were saved in chapters/.


@pytest.fixture
def source(work, tmp_path, monkeypatch):
    """The one chapter of a project."""
    write(path := tmp_path / "chapters/a.ipynb", chapter(x="x1", y="y1"))
    settings = SimpleNamespace(notebooks=[path], withheld=(), pages=[], taught={})
    monkeypatch.setattr(lab, "notebooks", lambda: [path])
    monkeypatch.setattr(lab.course, "load", lambda: settings)
    monkeypatch.setattr(lab, "reader_pages", lambda _: {"a": read(path)})
    monkeypatch.setattr("booktools.sources.data.ROOT", tmp_path)
    return path


@pytest.fixture
def git(source, tmp_path):
    def run(command, **options):
        return run_in(tmp_path, "git", *command.split(), **options)

    for step in "init", "add chapters", "commit -m old":
        run(step)
    return run


def test_an_answer_in_chapters_outlasts_git_restore(source, git, work):
    edit(source, y="meins")
    lab.update()
    git("restore chapters")
    lab.update()
    assert code(work / "a.ipynb") == ["x1", "y1"] and aside(work / "a.ipynb") == ["meins"]


def test_without_git_such_an_answer_is_in_the_backup(source, work):
    for y in "meins", "y1":
        edit(source, y=y)
        lab.update()
    assert [code(file) for file in work.glob("sicherung/*")] == [["x1", "meins"]]


def test_the_upgrade_step_of_the_readme_and_the_advice_after_a_pop(source, git, work):
    assert "git stash && git pull && make lab" in (ROOT / "README.md").read_text("utf-8")
    saved = edit(source, y="meins")
    git("stash")
    edit(source, x="x2", y="y2")
    git("commit -am new")
    assert git("stash pop", check=False).returncode
    with pytest.raises(SystemExit, match="git checkout HEAD -- chapters"):
        lab.update()
    git("checkout HEAD -- chapters")
    source.with_name("daten.csv").write_text("1;2")
    write(source.with_name("Untitled.ipynb"), chapter(x="eigenes"))
    for _ in range(2):
        lab.update()
    assert code(work / "a.ipynb") == ["x2", "y2"] and aside(work / "a.ipynb") == ["meins"]
    assert names(work) == ["Untitled", "a"]
    assert [file.read_bytes() for file in work.glob("originale/a.*")] == [saved]
    assert (work / "daten.csv").read_text() == "1;2"


def test_a_chapter_that_was_only_run_is_not_carried(source, git, work):
    edit(source, open_and_run)
    lab.update()
    assert not (work / "originale").exists() and not text(work / "a.ipynb")


def test_git_tells_that_a_data_file_of_format_1_is_untouched(source, git, work):
    for version in "1", "2":
        source.with_name("daten.csv").write_text(version)
        git("add chapters")
        git("commit -m data")
    work.mkdir()
    (work / "daten.csv").write_text("1")
    lab.update()
    assert (work / "daten.csv").read_text() == "2"


def test_the_english_working_copy_stands_apart_and_keeps_its_notes_in_english(work):
    with language.using("en"):
        first = lab.update()
        assert first == work / "en" / "00_einleitung.ipynb"
        assert [path.name for path in work.iterdir()] == ["en"]
        assert not (work / "en" / "09_kernel.ipynb").exists()
        assert 'rlmbook.language.use("en")' in code(first)[0]

        lab.renew("a", chapter(x="x1"))
        edit(work / "en" / "a.ipynb", x="mine")
        for version in "x2", "x3":
            lab.renew("a", chapter(x=version))
    summary, book, note, mine = (cell.source for cell in read(work / "en" / "a.ipynb").cells)
    assert summary.startswith("**This notebook was updated") and (book, mine) == ("x3", "mine")
    assert note.startswith("**Your version.**")
