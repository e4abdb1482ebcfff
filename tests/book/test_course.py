"""What course.yml accepts, and what it says about the rest."""

import json
import re
import shutil

import pytest
from nbformat import v4

from booktools import ROOT, notebooks, pages
from booktools.course import ALWAYS, CourseError, exercises, exercises_named, load
from booktools.sources.data import named_files
from booktools.sources.guides import shortened
from booktools.sources.published import published


@pytest.fixture
def course(tmp_path):
    def written(text):
        (tmp_path / "course.yml").write_text(text, encoding="utf-8")
        return load(tmp_path / "course.yml")

    return written


def test_no_setting_means_the_whole_book(course):
    whole = course("")
    assert (whole.pages, list(whole.notebooks), whole.withheld) == (pages(), notebooks(), set())


@pytest.mark.parametrize(
    "names", ["[0, 3, 10]", "10, 03 0", "\n - 00_einleitung\n - chapters/03_stabilitaet\n - 10"]
)
def test_chapters_by_number_or_name(course, names):
    mine = course(f"chapters: {names}")
    chapters = [path.name[:2] for path in mine.notebooks if path.stem not in ALWAYS]
    assert chapters == ["00", "03", "10"]
    assert {"chapters/glossar", "chapters/grundlagen"} <= set(mine.pages)
    assert "chapters/01_annahmen" not in mine.pages


def test_only_links_into_dropped_chapters_become_text(course):
    kept = "[a](03_stabilitaet.ipynb#satz-13-8) [b](#c) [d](../index.md) [e](99_typo.ipynb#f) [0,1)"
    dropped = "[Satz 6.1](06_gegenbeispiele.ipynb#satz-6-1), [$[0, 1]$](chapters/09_kernel.ipynb)"
    assert course("chapters: 3").unlinked(f"{kept} {dropped}") == f"{kept} Satz 6.1, $[0, 1]$"


def test_withheld_exercises_and_chapters(course):
    assert course("withheld: [3.1, 1.2]").withheld == {"3.1", "1.2"}
    assert course("withheld: 1").withheld == {n for n in exercises() if n.startswith("1.")}
    assert course("withheld: all").withheld == set(exercises())


def test_what_yaml_would_convert_stays_text(course):
    mine = course("\ufefftitle: 2026\r\nauthor: No\r\ncontact: 0228 73\r\nrepository:\r\n")
    assert (mine.title, mine.author, mine.contact, mine.repository) == ("2026", "No", "0228 73", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chapters: [1, 13]", "unknown chapter '13'"),
        ("chapters: []", "no chapter is named"),
        ("withheld: [3.10]", "unknown exercise '3.10'; choose from 3.1, 3.2"),
        ("witheld: [3.1]", "unknown setting 'witheld'"),
        ("withheld: [3.1]\nwithheld: [3.2]", "'withheld' is set more than once"),
        ("title: [Entwurf]", "'title' must be plain text"),
        ("title: Lernen: Teil 2", "line 1"),
        ("title:", "the title is empty"),
        ("repository: github.com/a/b", "'github.com/a/b' is no https"),
        ("slides: meine.md", "no file 'meine.md' for the slides"),
        ("exercises: [meine.ipynb]", "no notebook 'meine.ipynb' in chapters/"),
        ("exercises: [../index.ipynb]", "no notebook '../index.ipynb' in chapters/"),
        ("exercises: [04_fazit]", "needs a name of its own"),
        ("format: 2", "format '2'"),
        ("Lernen", "expected lines"),
    ],
)
def test_a_fault_is_named(course, text, message):
    with pytest.raises(CourseError, match=f"(?s)^course.yml: .*{message}"):
        course(text)


@pytest.mark.parametrize("typed", ["[3,1]", "3,1 3,5", "[3,1, 3,5]", "[3,1,3,5]", '"3,1"', "[K,2]"])
def test_a_decimal_comma_is_not_read_as_chapters(course, typed):
    with pytest.raises(CourseError, match=r"ambiguous; write [3K]\.[12]"):
        course(f"withheld: {typed}")


def test_commas_that_cannot_be_decimal_ones_separate(course):
    with pytest.raises(CourseError, match="'3,1' is ambiguous"):
        exercises_named(["3,1", "3,5"])  # as `make sheet` asks
    assert course("withheld: [3.1,3.5]").withheld == {"3.1", "3.5"}
    for typed, chapters in ("[3, 1]", "13"), ("[1,2,3]", "123"):
        assert {n[0] for n in course(f"withheld: {typed}").withheld} == set(chapters)
    assert [path.stem[:2] for path in course("chapters: [3,1]").notebooks] == [
        "01",
        "03",
        "ab",
        "gr",
        "in",
    ]


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_backslash_stays_as_typed(course, quote):
    title = r"Von $\alpha$, $\beta$, \nu, \rho, \tau, \xi, \sigma, \ell\,\{ und \upsilon"
    assert course(f"title: {quote}{title}{quote}").title == title
    assert course(json.dumps({"title": f'ä "{title}"'})).title == f'ä "{title}"'


@pytest.fixture
def chapters(tmp_path, monkeypatch):
    """A copy of the pages, for stray files to lie between."""
    for folder in "chapters", "slides":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in "index.ipynb", "_toc.yml":
        shutil.copy(ROOT / name, tmp_path)
    for module in "booktools", "booktools.course", "booktools.sources.data":
        monkeypatch.setattr(f"{module}.ROOT", tmp_path)
    return tmp_path / "chapters"


def test_an_old_copy_of_a_chapter_changes_nothing(course, chapters):
    whole = course("withheld: [2]").withheld
    for name in "02_starke_konvexitaet_alt", "Kopie von 02", "zz":
        shutil.copy(chapters / "02_starke_konvexitaet.ipynb", chapters / f"{name}.ipynb")
    assert course("withheld: [2]").withheld == whole >= {"2.1", "2.6"}


def test_only_named_files_go_with_the_notebooks(course, chapters):
    for name in "a.csv", "b c.csv", "noten.csv", "daten.csv", "ta.csv", "a.csv.bak":
        (chapters / name).touch()
    source = """print("#", open('./a.csv'))  # deine Datei: "daten.csv"\nbeta = "beta.csv" """
    notebook = v4.new_notebook(
        cells=[v4.new_code_cell(source), v4.new_markdown_cell('"noten.csv"')]
    )
    named = named_files([notebook], course("files: [b c.csv]").files)
    assert [name.name for name in named] == ["a.csv", "b c.csv"]
    for name in "fehlt.csv", "../index.ipynb", "04_fazit.ipynb":
        with pytest.raises(CourseError, match=name):
            course(f"files: [{name}]")


@pytest.mark.parametrize("taught", ["all", "[0, 1, 2, 3, 4]", "[2]", "[0, 12, probeklausur]"])
def test_the_front_page_and_the_overview_lead_to_no_dropped_chapter(course, taught):
    mine = course(f"chapters: {taught}")
    sources = [cell.source for cell in published(ROOT / "index.ipynb").cells]
    overview = (ROOT / "chapters/ueberblick.md").read_text("utf-8")
    front = "\n".join(shortened(text, mine.pages) for text in sources)
    rows = shortened(overview, mine.pages)
    assert mine.unlinked(front) == front and "## Wie du das Buch benutzt" in front
    assert (front == "\n".join(sources) and rows == overview) == (taught == "all")
    stems = {path.stem for path in mine.notebooks}
    first_links = re.compile(r"^\| \[.*?\]\((\w+)", re.M).findall
    assert first_links(rows) == [stem for stem in first_links(overview) if stem in stems]
    beyond = taught in ("all", "[0, 12, probeklausur]")
    assert ("Über die Vorlesung hinaus" in rows) == beyond and rows.count("<div") == 1 + beyond
