"""The Lernweg as the build reads it from the marks, for the book and for other courses."""

import ast
import re
from dataclasses import replace

import pytest
from nbformat import v4

from booktools import ROOT, course, notebooks
from booktools.course import CourseError
from booktools.sources.checklist import checklist
from booktools.sources.portable import reader_page
from booktools.sources.published import dumps, loads
from booktools.sources.route import POINTS, SKILLS, joined, page_route, route
from booktools.sources.signposts import signposted

COURSE = course.load()
BOOK = route(COURSE)
EXAM = ROOT / "chapters/probeklausur.ipynb"
TASK = ":::{admonition} Aufgabe E.1 (Rechnen)\n:class: aufgabe\n\nRechne.\n:::"


def course_of(folder, settings):
    (folder / "course.yml").write_text(settings, encoding="utf-8")
    return course.load(folder / "course.yml")


def page_for(settings):
    return checklist((ROOT / "chapters/lernweg.md").read_text("utf-8"), route(settings), settings)


def text_of(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells)


def notebook_of(*sources):
    """A cell that begins with ### is folded."""
    tags = [{"tags": ["fold"] if text.startswith("###") else []} for text in sources]
    cells = [v4.new_markdown_cell(text, metadata=t) for text, t in zip(sources, tags, strict=True)]
    return v4.new_notebook(cells=cells)


def test_the_evening_is_a_dozen_tasks_in_three_hours_and_ends_with_the_own_proof():
    entry, *steps = BOOK.steps
    assert entry.page == "chapters/grundlagen"
    assert sum(len(step.tasks) for step in steps) <= 12
    assert sum(step.minutes for step in BOOK.steps) <= 180
    assert (steps[-1].tasks[0].title, steps[-1].rung) == ("Aufgabe 3.6", 3)
    assert [heading.title for heading in steps[-1].headings] == ["Zusammenfassung"]
    assert {step.page.split("/")[1][:2] for step in steps} == {"00", "01", "02", "03", "04"}


def test_each_statement_is_read_stated_used_and_if_it_has_a_proof_proved():
    read = {name for step in BOOK.steps for name in step.boxes}
    assert [each.box.number for each in BOOK.statements] == [f"13.{k}" for k in range(1, 9)]
    for statement in BOOK.statements:
        has_proof = statement.box.number in ("13.2", "13.4", "13.5", "13.6", "13.8")
        assert statement.box.name in read
        assert [bool(BOOK.showing(skill, statement)) for skill in SKILLS] == [True, True, has_proof]


def test_every_exercise_has_a_judge_or_a_marking_scheme():
    assert [task.title for task in BOOK.tasks if not task.kind and not task.points] == []


def test_the_exams_schemes_add_up_to_the_points_in_its_titles_and_its_table():
    text = text_of(loads(EXAM.read_text("utf-8")))
    solutions = re.findall(r"(?s)Aufgabe (K\.\d) \([^)]*?(\d+) Punkte.*?\} Lösung(.*?)\n:::", text)
    rows = re.findall(r"^\| \[(K\.\d)\]\S+ (?:\((\w)\) )?\| (\d+) ", text, re.M)
    assert len(solutions) == 7 and [task.box.number[-1] for task in BOOK.final] == [*"1234"]
    for number, points, solution in solutions:
        assert sum(int(row[2]) for row in rows if row[0] == number) == int(points)
        for _, part, listed in (row for row in rows if row[0] == number):
            within = (
                solution.partition(f"**({part})")[2].partition("\n**(")[0] if part else solution
            )
            assert sum(map(int, POINTS.findall(within))) == int(listed), (number, part)


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_no_f_string_takes_the_argument_of_a_tex_command_for_a_field(path):
    cells = [cell for cell in loads(path.read_text("utf-8")).cells if cell.cell_type == "code"]
    nodes = [node for cell in cells for node in ast.walk(ast.parse(cell.source))]
    for text in (node for node in nodes if isinstance(node, ast.JoinedStr)):
        before_fields = [part.value for part in text.values[:-1] if isinstance(part, ast.Constant)]
        command = r"\\(math\w+|bold\w+|text\w*|[td]?frac|sqrt|bar|hat|tilde)$"
        assert not any(re.search(command, part) for part in before_fields), ast.unparse(text)


@pytest.mark.parametrize("path", notebooks()[:5], ids=lambda path: path.stem)
def test_a_lecture_chapter_leads_to_its_tasks_onward_and_to_the_exam(path):
    text = text_of(reader_page(path, COURSE))
    assert "probeklausur.ipynb#aufgabe-k-1" in text and "<!-- lernweg" not in text
    for number, step in enumerate(BOOK.steps, 1):
        if step.page.endswith(path.stem):
            assert re.search(rf"Schritt {number} von .*\(#{step.tasks[0].name}\)", text)
            last = number == len(BOOK.steps)
            assert (
                "was zur Klausur noch fehlt" if last else f"#{BOOK.steps[number].start})"
            ) in text


def test_a_shorter_course_has_its_own_route_and_is_asked_only_what_it_teaches(tmp_path):
    short = course_of(tmp_path, "chapters: [0, 1]")
    page, asked = page_for(short), text_of(reader_page(ROOT / "chapters/abfrage.ipynb", short))
    assert re.findall(r"Bearbeite dann \[\w+ (\d\.\d)", page) == ["0.2", "1.1", "1.1"]
    assert re.findall(r"^\| \[\w+ (13\.\d)", page, re.M) == ["13.1", "13.2"]
    assert short.unlinked(page) == page and "Probeklausur" not in page and "<!--" not in page
    assert set(re.findall(r"Aufgabe (W\.\d)", asked)) == {"W.1", "W.2"}


def test_a_withheld_solution_takes_its_marking_scheme_along(tmp_path):
    strict = course_of(tmp_path, "withheld: [1.4]")
    [task] = [each for each in route(strict).tasks if each.title == "Aufgabe 1.4"]
    chapter = ROOT / f"{task.page}.ipynb"
    assert (task.points, task.withheld) == (0, True)
    assert "deine erste Funktion" in text_of(reader_page(chapter, COURSE))
    assert "deine erste Funktion" not in text_of(reader_page(chapter, strict))


def test_a_lecturers_mark_adds_a_step_whose_minutes_leave_folds_out():
    notebook = notebook_of(
        "# Blatt 1\n\n" + "Wort " * 300 + "\n\n$$\nx\n$$\n\n```python\n# kein Titel\n```",
        "### Vertiefung\n\n" + "Wort " * 900,
        "## Zweiter Teil\n\n<!-- lernweg: {tasks: [aufgabe-e-1], minutes: 6} -->\n\n## Aufgaben",
        TASK,
    )
    own = joined([BOOK, page_route("chapters/blatt", dumps(notebook))])
    step = own.steps[-2]  # the own proof stays last
    assert [heading.title for heading in step.headings] == ["Blatt 1", "Zweiter Teil"]
    assert step.minutes == 3 + 1 + 6
    text = text_of(signposted(notebook, "chapters/blatt", own))
    assert "(lernweg-blatt-1-0)=\n# Blatt 1" in text and ":name: aufgabe-e-1" in text
    assert text.index("(#aufgabe-e-1)") < text.index("Rechne.") < text.index(own.steps[-1].start)
    settings = replace(COURSE, own=(ROOT / "chapters/blatt.ipynb",))
    page = checklist((ROOT / "chapters/lernweg.md").read_text("utf-8"), own, settings)
    assert "Aufgabe E.1" in page.partition("## Aufgaben zum Kurs")[2].partition("##")[0]


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        ("aufgabe-e-1", "write it as"),
        ("{tasks: [aufgabe-e-2]}", "choose from aufgabe-e-1"),
        ("{tasks: [aufgabe-e-1], minuten: 3}", "unknown setting 'minuten'"),
        ("{tasks: [aufgabe-e-1], minutes: drei}", "'minutes' must be of type int"),
        ("{tasks: [aufgabe-e-1], minutes: -3}", "at least 1"),
        ("{tasks: [aufgabe-e-1], rung: 4}", "1, 2 or 3"),
        ("{tasks: [aufgabe-e-1}", "expected"),
    ],
)
def test_a_faulty_mark_is_named(mark, message):
    notebook = notebook_of(f"# Blatt\n\n<!-- lernweg: {mark} -->", TASK)
    with pytest.raises(CourseError, match=f"(?s)blatt.ipynb, a mark of the Lernweg.*{message}"):
        page_route("chapters/blatt", dumps(notebook))


def test_a_scheme_is_found_in_any_language_but_not_in_formulas_or_code():
    text = "(*1 Punkt*), (*2 marks*), **4 Punkte**, *5 kleine Fälle*, $w^*6 x*$, `a*7 if*b`"
    assert POINTS.findall(text) == ["1", "2"]
