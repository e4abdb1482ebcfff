"""What a sheet holds. tests/browser/test_pdf.py prints one."""

import re
from dataclasses import replace

import pytest

from booktools import notebooks
from booktools.course import CourseError, exercises, load
from booktools.sheet import page as sheet_page
from booktools.sheet.compose import compose, requested
from booktools.sources.answering import answering
from booktools.sources.boxes import Box, unparse

WHOLE = compose(["all"])


def titles(blocks):
    return [block.title.split(" (")[0] for block in blocks if isinstance(block, Box)]


def test_every_exercise_is_found_with_its_solution():
    assert [each.task.number for each in WHOLE.exercises] == list(exercises())
    assert all(titles(each.answer)[-1].startswith("Lösung") for each in WHOLE.exercises)


def test_exercises_keep_the_order_given_and_bring_their_statements():
    sheet = compose(["3.3", "1.1", "3.3"])
    plain, solved = titles(sheet.blocks(solved=False)), titles(sheet.blocks(solved=True))
    assert plain[:2] == ["Aufgabe 3.3", "Aufgabe 1.1"]
    assert plain.count("Satz 13.8") == plain.count("Beispiel 13.2") == 1
    assert solved[:4] == ["Aufgabe 3.3", "Tipp", "Lösung", "Aufgabe 1.1"]
    assert "Definition 13.1" in solved


@pytest.mark.parametrize("solved", [False, True])
def test_every_numbered_statement_that_an_exercise_names_is_on_its_sheet(solved):
    for each in WHOLE.exercises:
        sheet = type(WHOLE)("", [], [each], WHOLE.known)
        text = unparse([each.task, *(each.answer if solved else [])])
        named = re.findall(r"\b(?:Satz|Lemma|Definition|Beispiel|Beobachtung) \w+\.\d+", text)
        assert set(named) <= set(titles(sheet.blocks(solved))), each.task.title


def test_no_solution_is_on_the_first_sheet_or_in_the_notebook():
    handed_out = unparse(WHOLE.blocks(solved=False))
    handed_out += "".join(cell.source for cell in WHOLE.notebook().cells)
    for each in WHOLE.exercises:
        parts = [box.body if isinstance(box, Box) else [box] for box in each.answer]
        assert not [part for part in parts if unparse(part) in handed_out], each.task.title
    assert "def solution" not in handed_out


@pytest.mark.parametrize(
    "exercise", [each for each in WHOLE.exercises if each.starter], ids=lambda e: e.task.number
)
def test_a_programming_exercise_can_be_solved_in_its_notebook(exercise, monkeypatch):
    monkeypatch.setattr("rlmbook.figures.Explorer.show", lambda figure: None)
    install, *cells = compose([exercise.task.number]).notebook().cells
    assert install.source.startswith("%pip install")
    names = {}
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    (solution,) = re.findall(r"(?s)```python\n(.*?)```", unparse(exercise.answer))
    exec(solution, names)
    assert names["check"](exercise.task.number, names["solution"])


def test_the_exam_has_its_name_and_rules_unless_it_is_cut():
    exam = compose(["probeklausur"])
    assert exam.title == "Probeklausur" and "90 Minuten" in exam.blocks(solved=False)[0]
    assert compose(["K.1", "k.2"]).rules == []


def test_no_programming_exercise_means_no_notebook():
    assert compose(["3.1"]).notebook() is None


def test_the_title_stays_text():
    sheet = compose(["3.5"], "<b>Blatt</b> *1* $x$")
    assert "&lt;b&gt;Blatt&lt;/b&gt; *1* $x$" in sheet_page.html(load(), sheet.title, [])
    assert not re.search(r"<b>|\*|\$", sheet.notebook().cells[1].source)


@pytest.mark.parametrize(("names", "message"), [(["3.1", "3.99"], "'3.99'"), ([], "EXERCISES=")])
def test_a_fault_is_named(names, message):
    with pytest.raises(CourseError, match=message):
        compose(names)


def test_a_variant_has_other_numbers_and_the_solution_to_them():
    variables = {"EXERCISES": "3.1 3.3", "VARIANT": "7", "POINTS": "4 1,5", "DUE": "<12.> Mai"}
    sheet, name = requested(load(), variables)
    alpha, m, r, _ = answering(notebooks()[3])["3.1"].exercise.sets[7].given.values()
    task, solution = str(sheet.exercises[0].task), unparse(sheet.exercises[0].answer)
    assert f"m = {m}$" in task and rf"\le {r}$" in task and (alpha, m, r) != (0.05, 1000, 2)
    assert f"also ${r * r / (alpha * m):g}$".replace(".", "{,}") in solution
    assert "– 4 Punkte" in task and sheet.exercises[1].task.title.endswith("– 1,5 Punkte")
    assert sheet.details == {"Abgabe bis": "<12.> Mai", "Insgesamt": "5,5 Punkte"}
    assert "&lt;12.&gt; Mai" in sheet_page.html(load(), "", [], sheet.details)
    assert name == "blatt-3.1-3.3-variante-7"


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"EXERCISES": "3.1", "VARIANT": "24"}, "from 0 to 23"),
        ({"EXERCISES": "3.1", "VARIANT": "-1"}, "from 0 to 23"),
        ({"EXERCISES": "3.3", "VARIANT": "1"}, "none of these"),
        ({"EXERCISES": "3.1 3.3", "POINTS": "4,6"}, "one number for each of 3.1 3.3"),
        ({"EXERCISES": "3.1", "POINTS": "vier"}, "one number for each"),
    ],
)
def test_a_faulty_variant_or_mark_is_named(variables, message):
    with pytest.raises(CourseError, match=message):
        requested(load(), variables)


def test_on_paper_the_repository_is_its_address():
    course = replace(load(), repository="https://example.org/kurs")
    assert ">https://example.org/kurs</a>" in sheet_page.html(course, "", [])
