"""The Moodle file, read back by a parser that shares nothing with its writer."""

import html
import re
from dataclasses import replace
from xml.dom import minidom

import pytest

from booktools import quiz
from booktools.course import load
from rlmbook.exercises import Choice, Number
from rlmbook.exercises.number_sets import Numbers
from rlmbook.exercises.quantities import Formula

from .exercises import ALL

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


@pytest.fixture(scope="module")
def questions(tmp_path_factory):
    quiz.write(load(), path := tmp_path_factory.mktemp("quiz") / "moodle.xml")
    found = minidom.parse(str(path)).getElementsByTagName("question")
    return {text(q, "name"): q for q in found if q.getAttribute("type") != "category"}


def test_each_question_has_one_right_option_and_feedback_for_all(questions):
    asked = [q for q in questions.values() if q.getAttribute("type") == "multichoice"]
    sources = "".join(path.read_text("utf-8") for path in load().notebooks)
    assert len(asked) == sources.count("{admonition} Frage ")
    for question in asked:
        options = question.getElementsByTagName("answer")
        verdicts = [(each.getAttribute("fraction"), text(each, "feedback")) for each in options]
        assert [share for share, _ in verdicts].count("100") == 1 and len(options) >= 2
        assert all(("Richtig." in words) == (share == "100") for share, words in verdicts)


def test_each_set_is_marked_as_the_page_marks_it(questions):
    for number, each in ALL.items():
        sets = each.exercise.sets if isinstance(each.exercise, Numbers) else []
        for k, numbers in enumerate(filter(quiz.markable, sets)):
            question = questions[f"Aufgabe {number}, Variante {k:02}"]
            words = text(question, "questiontext")
            assert not re.search(r"[$«]|\]\(", words + text(question, "generalfeedback"))
            for quantity, gap in zip(quiz.markable(numbers), gaps(words), strict=True):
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


def test_a_formula_gets_no_gap():
    quantities = [Formula("a", "a", "10/m", "m"), Number("b", "b", 2)]
    numbers = replace(ALL["3.1"].exercise.sets[0], quantities=quantities)
    question = quiz.cloze("", ALL["3.1"].variants[0], numbers)
    ((kind, answers),) = gaps(question.find("questiontext/text").text)
    assert marked(kind, answers, 2)[0] == 100


def test_no_sign_in_a_hint_ends_its_gap():
    hint = r"$\{a\} < \frac{1}{2}$ ~ #1 & so"
    ((kind, answers),) = gaps(quiz._gap(Number("x", "x", 1, {hint: 2})))
    assert marked(kind, answers, 2)[1] == (
        r'<span class="math inline">\(\{a\rbrace  &lt; \frac{1}{2}\)</span> ~ #1 &amp; so'
    )
