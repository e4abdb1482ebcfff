"""Build a course whose solutions and pins carry marks, and search every file for them."""

import io
import re
from zipfile import ZipFile, is_zipfile

import pytest
from nbformat import v4
from pypdf import PdfReader

from booktools.sources.boxes import Box, unparse
from booktools.sources.published import dumps, loads
from tests import ROOT, copy_of_project, run_in

# No stemmer shortens these words, and no highlighter splits them.
MARK = re.compile(rb"zq(?:shown|secret|pin)(?:text|code|output)x")


def exercise(number, mark):
    boxes = [
        Box(f"Aufgabe {number}", ("aufgabe",), f"aufgabe-{number}".replace(".", "-"), ("Rechne.",)),
        Box("Tipp", ("tipp", "dropdown"), "", ("Denke nach.",)),
        Box("Lösung", ("loesung", "dropdown"), "", (f"zq{mark}textx",)),
    ]
    return [v4.new_markdown_cell(unparse(boxes)), code(mark, "solution"), code("pin", "pin")]


def code(mark, tag):
    source = f"zq{mark}codex = 'zq{mark}'\nprint(zq{mark}codex + 'outputx')"
    stored = v4.new_output("stream", text=f"zq{mark}outputx\n")
    return v4.new_code_cell(source, metadata={"tags": [tag]}, outputs=[stored])


def marks(data):
    if data.startswith(b"%PDF"):
        data = "".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).encode()
    elif data.startswith(b"PK") and is_zipfile(io.BytesIO(data)):
        with ZipFile(io.BytesIO(data)) as archive:
            return {mark for name in archive.namelist() for mark in marks(archive.read(name))}
    return {mark.decode() for mark in MARK.findall(data)}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    """The marks in each built file."""
    project = copy_of_project(tmp_path_factory.mktemp("withheld") / "project")
    (project / "node_modules").symlink_to(ROOT / "node_modules")
    (project / "course.yml").write_text("chapters: [0]\nwithheld: [0.92]")
    path = project / "chapters/00_einleitung.ipynb"
    notebook = loads(path.read_text("utf-8"))
    notebook.cells += [*exercise("0.91", "shown"), *exercise("0.92", "secret")]
    path.write_text(dumps(notebook), "utf-8")
    run_in(
        project,
        "python",
        "-c",
        "from jupyter_book.cli.main import main; main()",
        "build",
        ".",
        "-W",
    )
    for module in "booktools.slides", "booktools.pdf":
        run_in(project, "python", "-m", module)
    build = project / "_build"
    files = [path for path in build.rglob("*") if path.is_file()]
    return {path.relative_to(build).as_posix(): marks(path.read_bytes()) for path in files}


def test_no_file_holds_a_withheld_solution_or_a_pin(found):
    leaks = {name: [mark for mark in each if "shown" not in mark] for name, each in found.items()}
    assert {name: each for name, each in leaks.items() if each} == {}


@pytest.mark.parametrize(
    "name",
    [
        "html/chapters/00_einleitung.html",
        "html/_sources/chapters/00_einleitung.ipynb",
        "html/downloads/notebooks.zip",
        "regularisierung.pdf",
    ],
)
def test_the_same_search_finds_the_other_solution(found, name):
    assert found[name] == {"zqshowntextx", "zqshowncodex", "zqshownoutputx"}
