"""What a sheet holds. tests/browser/test_sheets.py prints some."""

import re
from dataclasses import replace

import pytest

from booktools import notebooks
from booktools.course import CourseError, exercises, load
from booktools.sheet import files, tutors
from booktools.sheet import page as sheet_page
from booktools.sheet.compose import compose, with_variant
from booktools.sheet.request import requested
from booktools.sources.answering import answering
from booktools.sources.boxes import Box, unparse
from rlmbook import language

from .own_exercise import in_english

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
    assert "&lt;b&gt;Blatt&lt;/b&gt; *1* $x$" in sheet_page.handout(load(), sheet)
    assert not re.search(r"<b>|\*|\$", sheet.notebook().cells[1].source)


@pytest.mark.parametrize(("names", "message"), [(["3.1", "3.99"], "'3.99'"), ([], "EXERCISES=")])
def test_a_fault_is_named(names, message):
    with pytest.raises(CourseError, match=message):
        compose(names)


def asked(course=None, **variables):
    return requested(course or load(), variables)


def words(html):
    """What a page says, with its formulas as TeX."""
    return " ".join(re.sub(r"(?s)<style>.*?</style>|<[^>]*>|&nbsp;", " ", html).split())


def test_a_variant_has_other_numbers_and_the_solution_to_them():
    request = asked(EXERCISES="3.1 3.3", VARIANT="7 2, 7", POINTS="4 1,5", DUE="<12.> Mai")
    assert (request.variants, request.name) == ([7, 2], "blatt-3.1-3.3")
    sheet = with_variant(request.sheet, 7)
    alpha, m, r, _ = answering(notebooks()[3])["3.1"].exercise.sets[7].given.values()
    task, solution = str(sheet.exercises[0].task), unparse(sheet.exercises[0].answer)
    assert f"m = {m}$" in task and rf"\le {r}$" in task and (alpha, m, r) != (0.05, 1000, 2)
    assert f"also ${r * r / (alpha * m):g}$".replace(".", "{,}") in solution
    page = words(sheet_page.handout(load(), sheet))
    for text in "★) – 4 Punkte", "– 1,5 Punkte", "Insgesamt: 5,5 Punkte", "&lt;12.&gt; Mai":
        assert text in page


def test_the_tutors_table_has_each_variants_answers_marks_and_wrong_values():
    request = asked(EXERCISES="3.1 3.2 3.6 K.2", VARIANT="0 1", POINTS="6 3 8 16")
    table = words(tutors.table(load(), request.sheet, request.variants))
    # δ = r²/(αm) for (r, α, m) = (2, 0.05, 1000) and (3, 0.25, 1000); σ = α doubles it.
    assert r"\(\delta(m)\) 2 Punkte \(0{,}08\) \(0{,}16\) [1]" in table
    assert r"\(\delta(m)\) 2 Punkte \(0{,}036\) \(0{,}072\) [1]" in table
    assert r"[1] Für \(R(" in table and r"1 Punkt \(5/7 \approx 0{,}714\)" in table
    proof, exam = table.partition("Aufgabe 3.6")[2].split("Aufgabe K.2")
    shares = re.findall(r"([\d,]+) Punkte?", proof.partition("Hauptschritt ")[2])
    assert sum(float(each.replace(",", ".")) for each in shares) == pytest.approx(8, abs=0.03)
    assert "Schema" in exam and "– 36/(m α)" in exam and "8 Punkte" not in exam


def test_an_exam_has_its_own_numbers_and_gives_nothing_away():
    course = replace(load(), repository="https://example.org/kurs")
    sheet = asked(EXERCISES="3.6 3.7 3.5 K.2", EXAM="1", POINTS="8 4 3 10").sheet
    html = sheet_page.handout(course, sheet)
    paper, key = words(html), words(sheet_page.key(course, sheet))
    assert "Aufgabe 4 – 10 Punkte" in paper and "die aus Aufgabe 1." in paper
    assert "Insgesamt 25 Punkte" in paper and "Name:" in paper and html.count('"room"') == 5
    assert not re.search(r"\b(3\.[567]|K\.2)|★|Nachschlagen|Tipp|Lösung|check|\(\d Punkte", paper)
    assert "<a " not in html and "example.org" not in html and sheet.notebook() is None
    assert "Aufgabe 4 (im Buch K.2)" in key and "ergibt 16 Punkte" in key
    assert "3.6 names what the exam does not print: Satz 13.8." in files.remarks(sheet, course)


def test_a_sheet_with_its_own_numbers_tells_where_to_answer():
    sheet = asked(EXERCISES="3.1 3.3", NUMBERS="4a 4b").sheet
    assert "Aufgabe 4b (im Buch 3.3)" in words(sheet_page.handout(load(), sheet))


def test_the_mock_exam_is_printed_as_an_exam_under_its_rules():
    paper = words(sheet_page.handout(load(), asked(EXERCISES="probeklausur").sheet))
    assert "Aufgabe K.7 (" in paper and "Insgesamt 90 Punkte" in paper and "Name:" in paper
    assert not re.search("Nachschlagen|Auswertung|die Lösungen erst", paper)
    assert asked(EXERCISES="probeklausur", POINTS="1 1 1 1 1 1 1").sheet.rules == []


def test_an_english_sheet_is_english_throughout():
    with language.using("en"):
        request = asked(EXERCISES="3.1 3.5 K.3", VARIANT="1", POINTS="1,5 1 14")
        sheet = with_variant(request.sheet, 1)
        pages = [sheet_page.handout(load(), sheet), sheet_page.key(load(), sheet)]
        pages.append(tutors.table(load(), request.sheet, [1]))
        cells = sheet.notebook().cells
        with pytest.raises(CourseError, match=r"only the German edition has 5\.1.*EDITION=de"):
            asked(EXERCISES="3.1 5.1")
    assert request.name == "sheet-3.1-3.5-k.3-en"
    for page in pages:
        assert '<html lang="en">' in page and "– 1.5 marks" in page and "Page " in page
        assert not re.search(r"[äöüß]|\{,\}|\b(und|der|die|Aufgabe|Punkte?)\b", words(page))
    assert 'language.use("en")' in cells[2].source and "Exercise 3.5" in str(cells)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """For a lecturer's notebook, which would otherwise have to lie in chapters/."""
    monkeypatch.setattr("booktools.course._page", lambda path: f"chapters/{path.stem}")
    return tmp_path


@pytest.mark.parametrize(("edition", "unit"), [("de", "Punkte"), ("en", "marks")])
def test_an_english_exercise_of_the_lecturers_is_set_as_written(edition, unit, folder):
    course = in_english(folder)
    with language.using(edition):
        sheet = with_variant(asked(course, EXERCISES="E.1", POINTS="2").sheet, 1)
        key = words(sheet_page.key(course, sheet))
    assert f"Exercise E.1 (Calculate) – 2 {unit}" in key
    assert r"\alpha = 0.25\)" in key and r"\delta(m) = 0.004\)" in key


def test_a_faulty_placeholder_ends_the_command_with_a_message(folder, monkeypatch):
    course = in_english(folder, "«0.05|alpah»")
    monkeypatch.setattr("booktools.built.claim", lambda folder: course)
    monkeypatch.setenv("EXERCISES", "E.1")
    with pytest.raises(SystemExit, match=r"exercise E\.1.*«0\.05\|alpah».*not defined"):
        files.main()


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"EXERCISES": "3.1", "VARIANT": "24"}, "from 0 to 23"),
        ({"EXERCISES": "3.1", "VARIANT": "-1"}, "from 0 to 23"),
        ({"EXERCISES": "3.1 A.5", "VARIANT": "1 20"}, "from 0 to 19"),
        ({"EXERCISES": "3.1 3.3", "NUMBERS": "1 1"}, "a number of its own"),
        ({"EXERCISES": "3.1", "NUMBERS": "<b>"}, "a number of its own"),
        ({"EXERCISES": "3.1", "EXAM": "nein"}, "EXAM=1"),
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
    assert ">https://example.org/kurs</a>" in sheet_page.document(course, "", "")
