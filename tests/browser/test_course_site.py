"""One short course, built as `make site` builds it, over what an earlier course left behind.

Its names are full of markup, and its solutions, pins and stray files carry marks.
"""

import base64
import io
import json
import re
from functools import cache, partial
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from nbformat import v4
from playwright.sync_api import expect

from booktools import built
from booktools.course import OWN
from booktools.site.addresses import digest
from booktools.site.course_site import name_site
from booktools.sources.published import dumps, loads, published
from booktools.wheel import WHEEL
from tests import ROOT, copy_of_project, documented_exercises, run_in

from . import withheld
from .forms import submit

WITHHELD = ["0.92", *withheld.DEFINITIONS, *withheld.OF_THE_BOOK, "E.2"]
TITLE = r'Lernen <i id="leak"> & "mehr" -- $a$ \(b\) *c* {{ 1 }} </title>'
SETTINGS = {
    "title": TITLE,
    "author": r'Lehrstuhl <i id="leak"> \(b\)',
    "contact": "lehre@example.org",
    "repository": 'https://example.org/"id="leak',
    "chapters": [0],
    "withheld": WITHHELD,
    "exercises": ["meine.ipynb"],
    "slides": "slides/meine.md",
}
STRAY = (
    *("chapters/noten.csv", "chapters/00_einleitung.ipynb.bak", "chapters/loesungen.py"),
    *("_build/html/chapters/06_gegenbeispiele.html", "_build/html/folien/alt.html"),
    *("_build/html/_sources/chapters/06_gegenbeispiele.ipynb.js", "_build/html/downloads/alt.pdf"),
)
REFERENCES = "[Satz 6.1](06_gegenbeispiele.ipynb#satz-6-1) und [diese Aufgabe](#aufgabe-0-91)"
BUILD = "-c", "from jupyter_book.cli.main import main; main()", "build", ".", "-W", "-n"
SLIDES = "# Kapitel 0\n## Aufgabe (1 min)\n@box aufgabe-0-92\n@notes\nzqsecretnote"
# What the lecturer gets and keeps, in _build.
PRIVATE = "vortrag/buch/folien/vorlesung.html", "sheets/blatt-loesungen.pdf"


def exercise(number, mark):
    return [withheld.boxes(number, f"zq{mark}textx"), code(mark, "solution"), code("pin", "pin")]


def code(mark, tag):
    source = f"zq{mark}codex = 'zq{mark}'\nprint(zq{mark}codex + 'outputx')"
    stored = v4.new_output("stream", text=f"zq{mark}outputx\n")
    return v4.new_code_cell(source, metadata={"tags": [tag]}, outputs=[stored])


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = copy_of_project(tmp_path_factory.mktemp("course") / "project")
    (project / "node_modules").symlink_to(ROOT / "node_modules")
    (project / "course.yml").write_text(json.dumps(SETTINGS), encoding="utf-8")
    toc = (project / "_toc.yml").read_text("utf-8")  # the longest appendices only cost time
    (project / "_toc.yml").write_text(re.sub(r".*/(api|glossar|grundlagen)\n", "", toc), "utf-8")
    for name in STRAY:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("zqsecrettextx")
    (project / "slides/meine.md").write_text(SLIDES, "utf-8")
    (project / "chapters/messung.csv").write_text("1;2")
    (project / "chapters/meine.ipynb").write_text(documented_exercises(), "utf-8")
    path = project / "chapters/00_einleitung.ipynb"
    notebook = loads(path.read_text("utf-8"))
    notebook.cells += [v4.new_markdown_cell(REFERENCES), v4.new_code_cell('name = "messung.csv"')]
    notebook.cells += [*exercise("0.91", "shown"), *exercise("0.92", "secret")]
    notebook.cells += withheld.defining_cells()
    for copy in path, path.with_stem("00_einleitung_alt"):
        copy.write_text(dumps(notebook), "utf-8")
    return project


@pytest.fixture(scope="module")
def printed(project):
    commands = BUILD, ("-m", "booktools.slides"), ("-m", "booktools.pdf")
    return [run_in(project, "python", *command).stdout for command in commands]


@pytest.fixture(scope="module")
def site(project, printed):
    return project / "_build" / "html"


@pytest.fixture(scope="module")
def found(project, site):
    """The marks and the secret numbers in each built file, a sheet's included."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EXERCISES", " ".join(WITHHELD))
        patch.setenv("TITLE", "Blatt")
        run_in(project, "python", "-m", "booktools.sheet")
    numbers = withheld.secret_numbers()
    assert len(numbers) > 1
    search = cache(partial(withheld.secrets_in, numbers=numbers))  # many files are there twice
    files = [path for path in site.parent.rglob("*") if path.is_file()]
    return {path.relative_to(site.parent).as_posix(): search(path.read_bytes()) for path in files}


@pytest.fixture
def bases(site):
    return {"file": f"{site.as_uri()}/"}


@pytest.mark.parametrize("name", ["index.html", "search.html", "chapters/00_einleitung.html"])
def test_the_names_take_effect_and_stay_text(visit, name):
    page = visit(name)
    assert page.title().endswith(TITLE) and page.locator("#leak").count() == 0
    expect(page.locator(".logo__title")).to_have_text(TITLE)
    byline = page.locator("footer .byline")
    expect(byline).to_have_text(f"{SETTINGS['author']} · lehre@example.org · Quelltext")
    links = [link.get_attribute("href") for link in byline.locator("a").all()]
    assert links == ["mailto:lehre@example.org", SETTINGS["repository"]]
    if name == "index.html":
        expect(page.locator("article h1")).to_contain_text(TITLE)


def test_a_reference_into_a_dropped_chapter_is_plain_text(visit):
    page = visit("chapters/00_einleitung.html", formulas=False)
    expect(page.locator("article")).to_contain_text("Satz 6.1 und diese Aufgabe")
    assert page.get_by_role("link", name="Satz 6.1").count() == 0
    assert page.get_by_role("link", name="diese Aufgabe").count() == 1
    parts = page.locator(".caption-text").all_text_contents()
    assert parts == ["Die Vorlesung", OWN, "Zur Prüfung", "Anhang"]


def test_the_documented_exercises_answer_back_unless_withheld(visit, site, monkeypatch):
    page = visit("chapters/meine.html", formulas=False)
    numbers = page.locator("#aufgabe-e-1")
    expect(submit(numbers, "0,04")).to_contain_text("Es ist")
    expect(submit(numbers, "1/50")).to_have_text("Richtig.")
    expect(page.locator("#aufgabe-e-2 .proof-pool > li")).to_have_count(4)
    assert page.locator("#aufgabe-e-2 .exercise-check").count() == 0
    assert "wird quadriert" not in page.content()
    with ZipFile(site / "downloads/notebooks.zip") as archive:
        cells, names = loads(archive.read("notebooks/meine.ipynb").decode()).cells, {}
    monkeypatch.setattr("rlmbook.figures.Explorer.show", lambda figure: None)
    for cell in (cell for cell in cells if "unseal(" in cell.source):
        exec(cell.source, names)
    assert not [cell for cell in cells if "2k" in cell.source or 'unseal("E.2"' in cell.source]
    assert names["check"]("E.1", delta="0,02") and not names["check"]("E.1", delta=0.04)
    assert names["check"]("E.3", S=[[0.9, -1]], z_new=[0.9, 1])
    assert names["check"]("E.4", lambda alpha, m: 2 / (2 * alpha * m))


def test_nothing_leads_to_a_dropped_chapter(site):
    assert [path.name for path in site.glob("chapters/[0-9]*")] == ["00_einleitung.html"]
    files = [*site.rglob("*.html"), *site.rglob("*.ipynb"), site / "searchindex.js"]
    assert [file.name for file in files if b"06_gegenbeispiele" in file.read_bytes()] == []
    for name in "index.html", "_sources/index.ipynb", "chapters/ueberblick.html":
        assert not re.search("Probeklausur|Kapitel 6", (site / name).read_text("utf-8"))


def test_nothing_that_is_published_holds_a_withheld_value_a_note_a_pin_or_a_stray_file(found):
    opened = {"html/_static/live/rlmlib.zip", f"sheets/{WHEEL}", "sheets/blatt.ipynb"}
    assert opened | {"html/folien/vorlesung.html", "html/searchindex.js"} <= found.keys()
    leaks = {
        name: secrets
        for name, marks in found.items()
        if (secrets := {mark for mark in marks if not mark.startswith("zqshown")})
    }
    assert leaks.keys() == set(PRIVATE), leaks


def test_the_same_search_finds_each_secret_where_it_is_not_withheld(project):
    notebook = dumps(published(project / "chapters/00_einleitung.ipynb")).encode()
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("notebook", notebook)
    hidden = b'"' + base64.b64encode(packed.getvalue()) + b'"'
    marks = re.findall("zqsecret[a-z]*", "".join(withheld.DEFINITIONS.values()))
    digits = withheld.SECRET_DIGITS
    assert withheld.secrets_in(hidden, [digits]) >= {*marks, digits}


@pytest.mark.parametrize(
    "name",
    [
        "html/chapters/00_einleitung.html",
        "html/_sources/chapters/00_einleitung.ipynb",
        "html/downloads/notebooks.zip",
        "html/downloads/regularisierung.pdf",
        "regularisierung.pdf",
    ],
)
def test_the_same_search_finds_the_other_solution(found, name):
    assert {mark[:11] for mark in found[name]} >= {"zqshowntext", "zqshowncode", "zqshownoutp"}


def test_the_downloads_have_the_named_file(site):
    with ZipFile(site / "downloads/notebooks.zip") as archive:
        assert archive.read("notebooks/messung.csv") == b"1;2"


def test_every_file_is_named_with_the_version_of_its_content(site):
    checked = set()
    for page in [*site.glob("*.html"), *site.glob("[cf]*/*.html")]:
        for address in re.findall(r' (?:src|href)="([^":#]+)"', page.read_text("utf-8")):
            path, _, query = address.partition("?")
            if not (
                path.endswith((".html", ".whl")) or query.startswith("digest=")
            ):  # the theme's own
                assert query == f"v={digest((page.parent / path).read_bytes())}", address
                checked.add(path.rpartition("/")[2])
    assert checked >= {"slides.js", "searchindex.js", "00_einleitung.ipynb", "folien.pdf"}


def test_the_front_page_links_slides_and_pdfs(site):
    page = (site / "index.html").read_text("utf-8")
    linked = {name for name in built.OFFERS if f'href="{name}' in page}
    assert linked == {name for name in built.OFFERS if (site / name).exists()}
    assert linked >= {"folien/index.html", "downloads/regularisierung.pdf"}


def test_each_command_ends_with_the_course_and_what_it_withheld(project, printed):
    unneeded = run_in(project, "python", "-m", "booktools.built", "false").stdout
    for output in *printed, unneeded:
        line = output.splitlines()[-1]
        named = ", ".join(WITHHELD)
        assert line.endswith(f'the site of course.yml ("{TITLE}"). Withheld solutions: {named}.')


def test_an_unknown_chapter_ends_the_build_with_its_name(tmp_path, monkeypatch):
    (tmp_path / "course.yml").write_text("chapters: [3, 13]")
    monkeypatch.setenv("COURSE", str(tmp_path / "course.yml"))
    with pytest.raises(SystemExit, match="unknown chapter '13'"):  # which prints no traceback
        name_site(app=None, config=None)
