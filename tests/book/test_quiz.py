"""The Moodle file, read back by a parser that shares nothing with its writer."""

import html
import re
from collections import Counter
from dataclasses import replace
from xml.dom import minidom

import pytest

from booktools import quiz
from booktools.course import load
from rlmbook import language
from rlmbook.exercises import Choice, Number
from rlmbook.exercises.number_sets import Numbers
from rlmbook.exercises.quantities import Formula

from .exercises import ALL
from .own_exercise import in_english

# A gap ends at the first }, an answer at ~, and its feedback starts at the first bare #.
GAP = re.compile(r"\{1:([A-Z]+):(.*?)(?<!\\)\}", re.S)


def gaps(text):
    for kind, inside in GAP.findall(text):
        parts = [re.fullmatch(r"(?s)%(\d+)%(.*?)(?<!&)#(.*)", each) for each in inside.split("~")]
        unescaped = [[html.unescape(p[k]).replace(r"\}", "}") for k in (1, 2, 3)] for p in parts]
        yield kind, unescaped


def marked(kind, answers, entry):
    """The share and the feedback of the first answer that fits."""
    for share, answer, feedback in answers:
        value, _, tolerance = answer.partition(":")
        if (
            abs(entry - float(value)) <= float(tolerance)
            if kind == "NUMERICAL"
            else entry == answer
        ):
            return int(share), feedback
    return 0, ""


def text(element, tag):
    (node,) = [child for child in element.childNodes if child.nodeName == tag]
    return node.getElementsByTagName("text")[0].firstChild.data


def exported(course, folder):
    quiz.write(course, path := folder / "moodle.xml")
    found = minidom.parse(str(path)).getElementsByTagName("question")
    return {text(q, "name"): q for q in found if q.getAttribute("type") != "category"}


@pytest.fixture(scope="module")
def questions(tmp_path_factory):
    return exported(load(), tmp_path_factory.mktemp("quiz"))


@pytest.fixture(scope="module")
def clozes(questions):
    """The texts of each exported exercise's sets, by its number."""
    found = {}
    for name, question in questions.items():
        if question.getAttribute("type") == "cloze":
            found.setdefault(name.split()[1].strip(","), []).append(text(question, "questiontext"))
    return found


def test_each_question_has_one_right_option_and_feedback_for_all(questions):
    asked = [q for q in questions.values() if q.getAttribute("type") == "multichoice"]
    sources = "".join(path.read_text("utf-8") for path in load().notebooks)
    assert len(asked) == sources.count("{admonition} Frage ")
    for question in asked:
        options = question.getElementsByTagName("answer")
        verdicts = [(each.getAttribute("fraction"), text(each, "feedback")) for each in options]
        assert [share for share, _ in verdicts].count("100") == 1 and len(options) >= 2
        assert all(("Richtig." in words) == (share == "100") for share, words in verdicts)


def test_each_set_is_marked_as_the_page_marks_it(questions, clozes):
    for number in clozes:
        sets = ALL[number].exercise.sets
        names = quiz.markable(sets)
        for k, numbers in enumerate(sets):
            quantities = [each for each in numbers.quantities if each.name in names]
            question = questions[f"Aufgabe {number}, Variante {k:02}"]
            words = text(question, "questiontext")
            assert not re.search(r"[$«]|\]\(", words + text(question, "generalfeedback"))
            for quantity, gap in zip(quantities, gaps(words), strict=True):
                if isinstance(quantity, Choice):
                    assert marked(*gap, quiz.with_points(quantity.value))[0] == 100
                    wrong = list(map(quiz.with_points, quantity.mistakes))
                else:
                    assert marked(*gap, quantity.value)[0] == 100
                    wrong = [value for value in quantity.mistakes.values() if abs(value) < 1e300]
                    assert marked(*gap, quantity.value + 0.9 * quantity.tolerance)[0] == 100
                    assert marked(*gap, quantity.value + 1.1 * quantity.tolerance)[0] == 0
                for share, feedback in (marked(*gap, entry) for entry in wrong):
                    assert share == 0 and feedback and feedback.count("{") == feedback.count("}")


def test_a_question_asks_for_the_point_and_prints_no_decimal_comma(questions):
    """Under an English interface Moodle reads 0,08 as 8."""
    for question in (q for q in questions.values() if q.getAttribute("type") == "cloze"):
        words = text(question, "questiontext")
        assert ("Dezimalzahlen mit Punkt" in words) == ("NUMERICAL" in words or "SHORT" in words)
        assert not re.search(r"\{,(\}|&)|\b0,\d", words + text(question, "generalfeedback"))
    written = r"0,5 oder \(1{,}5 \in [1,2]\), <code>f(1,2)</code>, 3"
    assert quiz.with_points(written) == r"0.5 oder \(1.5 \in [1,2]\), <code>f(1,2)</code>, 3"


def test_only_exercises_of_formulas_or_of_reasons_are_left_out(clozes):
    of_numbers = {number for number, each in ALL.items() if isinstance(each.exercise, Numbers)}
    assert of_numbers - set(clozes) == {"K.1", "K.5", "K.7", *(f"W.{k}" for k in range(2, 9))}


def test_no_constant_answer_passes(clozes):
    for number, texts in clozes.items():
        sets = [list(gaps(each)) for each in texts]
        count = len(sets[0])
        rights = [[next(a for a in answers if a[0] == "100")[1] for _, answers in s] for s in sets]
        if len(sets) > 1:  # whatever is entered without reading the numbers
            columns = zip(*rights, strict=True)
            best = [max(Counter(column).values()) / len(sets) for column in columns]
            assert max(best) <= 2 / 3 and sum(best) / count < 0.5, number
        for entry in 0, 1:  # typed into every gap
            numerical = [gap for each in sets for gap in each if gap[0] == "NUMERICAL"]
            earned = sum(marked(*gap, entry)[0] for gap in numerical) / 100
            assert earned / (count * len(sets)) < 0.5, number
        options = Counter(entry for entry in rights[0] if ":" not in entry)
        assert len(sets) > 1 or max(options.values(), default=0) / count < 0.5, number


def test_a_question_asks_only_what_it_marks(questions, clozes):
    for number, texts in clozes.items():
        for words in texts:
            prose = re.sub(r"(?s)\\\(.*?\\\)|\\\[.*?\\\]", "", GAP.sub("GAP", words))
            labels = re.findall(r"<p>([^\n]*?): GAP</p>", prose.rpartition("\n")[2])
            task = prose.rpartition("\n")[0]
            parts = [set(re.findall(r"\([a-z]\)", each)) for each in (task, " ".join(labels))]
            assert labels and parts[0] == parts[1], number
            assert not re.search(r"Zeige|Begründe|Warum|Finde|Formel in|\d Punkte?\)", task), number
    assert "Differenz" not in clozes["0.2"][0] and "anderen" not in clozes["1.1"][0]
    feedback = text(questions["Aufgabe K.2, Variante 00"], "generalfeedback")
    assert "(c)" in feedback and not re.search(r"\([abd]\)|Punkt", feedback)


def test_an_exercise_is_left_out_while_its_text_asks_for_a_field_without_a_gap():
    quantities = [Formula("a", "a", "10/m", "m"), Number("b", "b", 2)]
    sets = [replace(ALL["3.1"].exercise.sets[0], quantities=quantities)]
    task = replace(ALL["3.1"].variants[0].task, body=("Find a. Find b.",))
    assert quiz.markable(sets) == ["b"] and not quiz.is_fair(task, sets)
    assert quiz.is_fair(replace(task, body=('<span class="by-hand">Find a.</span> Find b.',)), sets)


def test_the_english_quiz_has_the_lecture_and_the_lecturers_own_exercise(clozes, tmp_path):
    course = in_english(tmp_path)
    with language.using("en"):
        english = exported(course, tmp_path)
        assert quiz.with_points(r"8,000 \(8{,}000 + 0{,}125\)") == r"8,000 \(8{,}000 + 0.125\)"
    numbers = {name.split()[1].strip(",") for name in english if name.startswith("Exercise")}
    assert numbers == {"E.1", *(each for each in clozes if re.match(r"[0-4AKW]\.", each))}
    for name, question in english.items():
        assert not re.search(r"[äöüß]|\b(und|der|die|Oder)\b|\d marks?\b", question.toxml()), name
        assert text(question, "questiontext").startswith('<div lang="en">')
    own = text(english["Exercise E.1, Variant 01"], "questiontext")
    assert "0.25" in own and marked(*next(gaps(own)), 1 / (0.25 * 1000))[0] == 100


def test_no_sign_in_a_hint_ends_its_gap():
    hint = r"$\{a\} < \frac{1}{2}$ ~ #1 & so"
    ((kind, answers),) = gaps(quiz._gap(Number("x", "x", 1, {hint: 2})))
    assert marked(kind, answers, 2)[1] == (
        r'<span class="math inline">\(\{a\rbrace  &lt; \frac{1}{2}\)</span> ~ #1 &amp; so'
    )
