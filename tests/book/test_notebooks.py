"""What nbval would let through."""

import ast
import builtins
import re
from importlib import import_module
from inspect import getmembers, isfunction, signature
from itertools import pairwise
from symtable import symtable

import nbformat
import pytest

from booktools import ROOT, notebooks, pages

every_notebook = pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
CHAPTERS = [path for path in notebooks() if path.stem[0].isdigit()]
every_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
SOURCES = [next(ROOT.glob(f"{page}.*")) for page in pages()]
HIDDEN = {"hide-input", "pin", "exercise"}  # tags of cells whose code a reader does not see
INLINE = "comp", "genexpr"  # scopes that have run by the end of their cell
ITEM = r"(?:Definition|Beispiel|Lemma|Beobachtung|Satz|Aufgabe) \w+\.\d+|Anmerkung E\d"


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def test_every_chapter_file_is_in_the_book():
    files = {path for path in (ROOT / "chapters").iterdir() if path.suffix in (".md", ".ipynb")}
    assert files == set(SOURCES[1:])


@every_notebook
def test_was_run_from_top_to_bottom_and_stores_text_only(path):
    code = cells(path, "code")
    counts = [cell.execution_count for cell in code]
    assert counts == list(range(1, len(code) + 1)), "run `make refresh`"
    for output in (output for cell in code for output in cell.outputs):
        assert output.get("name") == "stdout" or set(output.get("data", ())) == {"text/plain"}


@every_chapter
def test_has_a_figure_and_an_assert_and_hides_nothing_from_nbval(path):
    code = cells(path, "code")
    assert any(cell.source.endswith(".show()") for cell in code)
    assert any(re.search(r"^\s*assert ", cell.source, re.M) for cell in code)
    assert not re.search("nbval|raises-exception|skip-execution", path.read_text("utf-8"), re.I)


def readers_code(path):
    code = [(cell, cell.metadata.get("tags", [])) for cell in cells(path, "code")]
    return [ast.parse(cell.source) for cell, tags in code if not {"pin", "solution"} & {*tags}]


@every_notebook
def test_every_claim_that_a_reader_sees_has_a_message(path):
    nodes = [node for tree in readers_code(path) for node in ast.walk(tree)]
    assert [ast.unparse(n) for n in nodes if isinstance(n, ast.Assert) and not n.msg] == []


def global_names(scopes):
    """The notebook's names that these scopes, or any within them, read."""
    names = set()
    for scope in scopes:
        symbols = scope.get_symbols()
        names |= {name.get_name() for name in symbols if name.is_global() and name.is_referenced()}
        names |= global_names(scope.get_children())
    return names


@every_notebook
def test_no_cell_rebinds_a_name_that_an_earlier_function_reads(path):
    """A figure calls such functions again whenever a slider moves."""
    read = set()
    for cell in cells(path, "code"):
        top = symtable(cell.source, path.name, "exec")
        assert read & {name.get_name() for name in top.get_symbols() if name.is_assigned()} == set()
        read |= global_names(s for s in top.get_children() if not s.get_name().endswith(INLINE))


@every_notebook
def test_a_visible_cell_reads_only_imports_and_what_visible_cells_define(path):
    in_sight = set(dir(builtins))
    out_of_sight = {}
    for cell in cells(path, "code"):
        top = symtable(cell.source, path.name, "exec")
        assigned = {name.get_name() for name in top.get_symbols() if name.is_assigned()}
        in_sight |= {name.get_name() for name in top.get_symbols() if name.is_imported()}
        if HIDDEN & set(cell.metadata.get("tags", [])):
            in_sight -= assigned
            continue
        in_sight |= assigned
        if missing := global_names([top]) - in_sight:
            out_of_sight[cell.id] = sorted(missing)
    assert out_of_sight == {}


@every_notebook
def test_a_drawing_gets_every_argument_by_name(path):
    """A bare variable may go by position where the parameter has the same name."""
    nodes = [node for tree in readers_code(path) for node in ast.walk(tree)]
    drawings = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == "rlmbook.drawings":
            for alias in node.names:
                module = import_module(f"rlmbook.drawings.{alias.name}")
                for name, function in getmembers(module, isfunction):
                    drawings[f"{alias.asname or alias.name}.{name}"] = function

    unnamed = []
    for call in nodes:
        if isinstance(call, ast.Call) and (name := ast.unparse(call.func)) in drawings:
            parameters = signature(drawings[name]).parameters
            for parameter, argument in zip(parameters, map(ast.unparse, call.args), strict=False):
                if argument != parameter:
                    unnamed.append(f"{name}: {parameter}={argument}")
    assert unnamed == []


@every_chapter
def test_invites_an_edit_and_links_to_the_notation(path):
    assert ":class: probiere" in prose(path) and "](notation.md" in prose(path)


@every_chapter
def test_every_invitation_is_followed_by_its_answer(path):
    boxes = re.findall(r"^:class: (\w+)", prose(path), re.M)
    after = [following for box, following in pairwise([*boxes, None]) if box == "probiere"]
    assert set(after) == {"aufloesung"}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)
def test_every_mention_is_a_link_that_also_works_in_jupyter(path):
    text = re.sub(r"^:+(\{admonition\}|alt:).*", "", prose(path), flags=re.M)
    assert re.findall(rf"(?<!\[)(?:{ITEM})", text) == []
    for item, label in re.findall(rf"\[({ITEM})\]\([^#]*#(.*?)\)", text):
        assert label == re.sub(r"\W", "-", item.lower())
    for file, label in re.findall(r"\]\(([\w/.]*)#(.*?)\)", text):
        target = rf"^(:name: {label}|\({label}\)=)$|\]\{{#{label}\}}"
        assert re.search(target, prose(path.parent / file if file else path), re.M), label


def test_the_lecture_is_complete():
    titles = re.findall(r"\{admonition\} (.*)", "\n".join(map(prose, notebooks()[:5])))
    kinds = [
        "Definition",
        "Beispiel",
        "Definition",
        "Beispiel",
        "Lemma",
        "Beobachtung",
        "Beispiel",
        "Satz",
    ]
    items = [f"{kind} 13.{k}" for k, kind in enumerate(kinds, 1)]
    proofs = [f"Beweis von {items[k - 1]}" for k in (2, 4, 5, 6, 8)]
    notes = [f"Anmerkung E{k}" for k in range(1, 6)]
    assert {*items, *proofs, *notes} <= {title.partition(" (")[0] for title in titles}


@every_chapter
def test_exercises_have_hint_and_solution_and_questions_one_right_answer(path):
    text = prose(path)
    boxes = re.findall(r"\{admonition\} (Aufgabe|Tipp|Lösung)\b", text)
    questions = text.split("{admonition} Frage")[1:]
    in_lecture = path in notebooks()[1:5]
    assert boxes == ["Aufgabe", "Tipp", "Lösung"] * max(len(boxes) // 3, 4 if in_lecture else 3)
    assert len(questions) >= (3 if in_lecture else 2)
    for question in questions:
        marks = re.findall(r":class: (richtig|falsch) dropdown\n\n\*\*(\w+)\.\*\* \S", question)
        assert sorted(marks) == [("falsch", "Falsch")] * 2 + [("richtig", "Richtig")]
