"""A student's work is never lost: not by an update, and not by the move out of chapters/."""

import json
import shutil
from types import SimpleNamespace

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4

from booktools import course
from booktools.lab import working_copy as lab
from booktools.lab.history import Edited
from booktools.lab.merging import BOTH, Copy, Merge, keys
from booktools.lab.stamps import fingerprint
from booktools.sources.portable import portable, reader_page
from booktools.sources.published import dumps, loads
from tests import ROOT, run_in

RELEASED = ROOT / "tests/released"


def chapter(**cells):
    return v4.new_notebook(cells=[v4.new_code_cell(text, id=name) for name, text in cells.items()])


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


def test_untouched_cells_are_renewed_and_touched_ones_kept(copy, work):
    edit(copy, lambda notebook: notebook.cells.insert(2, v4.new_code_cell("eigene")))
    saved = edit(copy, open_and_run, y="meins")
    lab.renew("a", chapter(x="x1", new="neu", y="y1", z="z2"))
    assert code(copy) == ["x1", "neu", "meins", "eigene", "z2"]
    assert read(copy).cells[1].outputs[0].text == "1\n"
    (backup,) = work.glob("sicherung/*")
    assert backup.read_bytes() == saved and f"(sicherung/{backup.name})" in text(copy)
    assert "erhalten: 2 Zellen" in text(copy)
    lab.renew("a", chapter(x="x1", y="y1"))
    assert code(copy) == ["x1", "meins", "eigene"] and text(copy).count("aktualisiert") == 1
    assert names(work) == ["a"]


def test_a_cell_that_both_changed_is_there_twice_and_stays_so(copy):
    edit(copy, y="meins")
    for newer in "y2", "y3":
        lab.renew("a", chapter(x="x1", y=newer, z="z1"))
        assert [cell.source for cell in read(copy).cells[1:]] == ["x1", newer, BOTH, "meins", "z1"]


def test_a_touched_cell_outlasts_its_original_and_its_id(copy):
    edit(copy, lambda notebook: notebook.cells[0].update(id="anders"), y="meins", z="x1")
    lab.renew("a", chapter(x="x1", z="z1"))
    assert code(copy) == ["x1", "meins", "x1"]


def test_a_deleted_cell_stays_away_until_it_changes_and_a_deleted_notebook_is_fresh(copy):
    edit(copy, lambda notebook: notebook.cells.pop(1))
    for y, z, expected in ("y1", "z2", ["x1", "z2"]), ("y2", "z2", ["x1", "y2", "z2"]):
        lab.renew("a", chapter(x="x1", y=y, z=z))
        assert code(copy) == expected
    edit(copy, x="meins")
    copy.unlink()
    lab.renew("a", chapter(x="x1", y="y2", z="z2"))
    assert code(copy) == ["x1", "y2", "z2"] and not text(copy)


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


@given(old=cells, new=cells, edits=cells)
def test_a_merge_has_every_touched_cell_and_all_that_is_new(old, new, edits):
    mine = {name: f"meins {name} {value}" for name, value in edits.items()}
    merge = Merge(chapter(**new).cells)
    merge.add(Copy(chapter(**old | mine).cells, keys(chapter(**old).cells)))
    merged = {cell.id: cell.source for cell in merge.cells}
    assert len(merged) == len(merge.cells)
    assert sorted(s for s in merged.values() if s.startswith("meins")) == sorted(mine.values())
    assert new.items() - old.items() <= merged.items()
    assert not (old.items() - new.items()) & merged.items()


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
    saved = edit(copy, lambda notebook: notebook.metadata.working_copy.update(format=3))
    lab.renew("a", chapter(x="x2"))
    assert copy.read_bytes() == saved


def test_a_carried_notebook_displaces_no_work_and_comes_only_once(copy, work):
    book = {"a": chapter(x="x1", y="y1", z="z1")}
    edit(copy, x="hier")
    old = dumps(chapter(x="dort", y="auch dort", z="z1")).encode()
    given = [Edited(name, old, b"") for name in ("a.ipynb", "b.ipynb")]
    lab.hand_out(book, given)
    assert code(copy) == ["hier", "dort", "auch dort", "z1"] and names(work) == ["a", "b"]
    edit(copy, y="weiter")
    (work / "b.ipynb").unlink()
    lab.hand_out(book, given)
    assert code(copy) == ["hier", "dort", "weiter", "z1"] and names(work) == ["a"]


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


# What the releases left behind, against today's chapters and with no git history at hand.


def today(stem):
    return {stem: reader_page(ROOT / f"chapters/{stem}.ipynb", course.load())}


def beyond(book, path):
    """The cells of a working copy, but for its notes, that today's chapter does not have."""
    fresh = {cell.source for cell in portable(book[path.stem], book).cells} | {BOTH}
    return [c for c in read(path).cells if c.source not in fresh and c.id != "aktualisiert"]


@pytest.mark.parametrize("called_untouched", [False, True])
def test_format_1_and_its_leftovers_become_one_notebook(work, called_untouched):
    """Format 1 also stamped a chapter as handed out that already held answers."""
    book, path = today("01_annahmen"), work / "01_annahmen.ipynb"
    notebook = read(RELEASED / "working-copy-format-1.json")
    if called_untouched:
        notebook.metadata.working_copy.handed_out = fingerprint(notebook)
    write(path, notebook)
    write(work / "01_annahmen.neu.ipynb", notebook)
    notebook.cells.append(v4.new_code_cell("im zweiten"))
    write(work / "01_annahmen.neu2.ipynb", notebook)
    saved = {file.read_bytes() for file in work.iterdir()}
    lab.hand_out(book, [])
    mine = "Meine Notiz im Text des Buchs.", "# größer als null?", "Meine Lösung", "im zweiten"
    kept = beyond(book, path)
    assert len(kept) == len(mine) and all(any(m in c.source for c in kept) for m in mine)
    assert names(work) == ["01_annahmen"] and backups(work) == saved


def solve(notebook):
    stub = next(cell for cell in notebook.cells if "return ..." in cell.source)
    stub.source = stub.source.replace("return ...", "return alphas[0]  # größer?")
    stub.outputs = [v4.new_output("stream", text="mein Ergebnis\n")]
    notebook.cells[0].source += "\n\nMeine Notiz im Text des Buchs."
    notebook.cells.append(v4.new_markdown_cell("Meine Lösung: $x^2$"))


def test_an_edited_chapter_of_version_1_is_taken_in(work, tmp_path):
    book, path = today("04_fazit"), work / "04_fazit.ipynb"
    saved = edit(shutil.copy(RELEASED / "chapter-version-1.json", tmp_path / path.name), solve)
    lab.hand_out(book, [Edited(path.name, saved, b"")])
    note, answer, own = beyond(book, path)
    assert note.source.endswith("Meine Notiz im Text des Buchs.") and "$x^2$" in own.source
    assert "# größer?" in answer.source and answer.outputs[0].text == "mein Ergebnis\n"
    assert ":::" not in text(path)
    assert [file.read_bytes() for file in work.glob("originale/*")] == [saved]


# Answers that were saved in chapters/.


@pytest.fixture
def source(work, tmp_path, monkeypatch):
    """The one chapter of a project."""
    write(path := tmp_path / "chapters/a.ipynb", chapter(x="x1", y="y1"))
    settings = SimpleNamespace(notebooks=[path], withheld=(), pages=[])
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
    assert code(work / "a.ipynb") == ["x1", "meins"]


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
    assert code(work / "a.ipynb") == ["x2", "y2", "meins"] and names(work) == ["Untitled", "a"]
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
