"""Write a course's questions and number exercises as Moodle XML; see docs/teaching.md."""

import math
import re
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from rlmbook.exercises.number_sets import Numbers, NumberSet
from rlmbook.exercises.quantities import Choice, Number

from . import ROOT, built
from .course import Course
from .sources.answering import Variant, answering
from .sources.boxes import Block, Box, parse, walk
from .sources.markup import block_html, inline_html
from .sources.published import published

FILE = ROOT / "_build" / "quiz" / "moodle.xml"
# Moodle reads a point in every language. Under an English interface it takes 0,25 for 25.
HOW = (
    "<p><strong>Schreibe Dezimalzahlen mit Punkt</strong>, also etwa 3.14, und mit mindestens drei "
    "gültigen Ziffern. Ein Komma oder einen Bruch kann Moodle falsch lesen.</p>"
)
_FORMULA_OR_CODE = re.compile(r"(\\\(.*?\\\)|\\\[.*?\\\]|<code.*?</code>)", re.S)


def _html(blocks: Iterable[Block]) -> str:
    return "".join(map(block_html, blocks))


def _add(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    child = SubElement(parent, tag, attributes)
    SubElement(child, "text").text = text
    return child


def _category(*names: str) -> Element:
    question = Element("question", type="category")
    _add(question, "category", "/".join(["$course$", *(n.replace("/", "//") for n in names)]))
    return question


def _question(kind: str, name: str, text: str) -> Element:
    question = Element("question", type=kind)
    _add(question, "name", name)
    _add(question, "questiontext", text, format="html")
    return question


def multiple_choice(box: Box) -> Element:
    options = [block for block in box.body if isinstance(block, Box)]
    question = _question("multichoice", box.title, _html(b for b in box.body if b not in options))
    for setting in "single", "shuffleanswers":
        SubElement(question, setting).text = "true"
    for option in options:
        text = inline_html(re.sub(r"^[A-Z]: ", "", option.title))
        share = _share(option.kind == "richtig")
        answer = _add(question, "answer", text, format="html", fraction=share)
        _add(answer, "feedback", _html(option.body), format="html")
    return question


def _share(right: bool) -> str:
    return "100" if right else "0"


def _within_gap(html: str) -> str:
    r"""Moodle ends a gap's parts at }, ~ and #, then decodes entities and turns \} into }."""
    html = html.replace(r"\}", r"\rbrace ").replace("&", "&amp;")
    return re.sub("[}~#]", lambda sign: f"&#{ord(sign[0])};", html)


def with_points(html: str) -> str:
    """Decimal commas become points, so that a question shows numbers as it wants them typed.

    In a formula such a comma is written {,}. A bare one there, as in [0,1], separates.
    """
    parts = _FORMULA_OR_CODE.split(html)
    parts[::2] = [re.sub(r"(?<=\d),(?=\d)", ".", prose) for prose in parts[::2]]
    return "".join(parts).replace("{,}", ".")


def _answer(right: bool, entry: str, hint: str = "") -> str:
    return f"%{_share(right)}%{entry}#{_within_gap(with_points(inline_html(hint)))}"


def _options(choice: Choice) -> Iterator[str]:
    for text in choice.options:
        shown = _within_gap(with_points(escape(text)))
        yield _answer(text == choice.value, shown, choice.mistakes.get(text, ""))


def _values(number: Number) -> Iterator[str]:
    """Moodle takes the first answer that fits, so the right one leads."""
    hints: dict[float, list[str]] = {number.value: []}
    for hint, wrong in number.mistakes.items():
        hints.setdefault(wrong, []).append(hint)
    for value in filter(math.isfinite, hints):
        entry = f"{value:.12g}:{number.tolerance_at(value):.6g}"
        yield _answer(value == number.value, entry, " Oder: ".join(hints[value]))


def _gap(quantity: Number | Choice) -> str:
    if isinstance(quantity, Choice):
        kind = "MULTICHOICE"
        answers = list(_options(quantity))
    elif math.isinf(quantity.value):
        kind = "SHORTANSWER"
        sign = "-" if quantity.value < 0 else ""
        answers = [f"%100%{sign}∞", f"%100%{sign}unendlich"]
    else:
        kind = "NUMERICAL"
        answers = list(_values(quantity))
    label = with_points(inline_html(quantity.label))
    return f"<p>{label}: {{1:{kind}:{'~'.join(answers)}}}</p>"


def markable(numbers: NumberSet) -> list[Number | Choice]:
    """Moodle cannot mark any other kind, such as a formula. A Count is a Number."""
    return [each for each in numbers.quantities if isinstance(each, Number | Choice)]


def cloze(name: str, variant: Variant, numbers: NumberSet) -> Element:
    quantities = markable(numbers)
    text = with_points(_html(variant.task.body))
    if any(isinstance(each, Number) for each in quantities):
        text += HOW
    question = _question("cloze", name, text + "".join(map(_gap, quantities)))
    for tag, box in ("generalfeedback", variant.solution), ("hint", variant.hint):
        if box:
            _add(question, tag, with_points(_html(box.body)), format="html")
    return question


def questions(course: Course) -> Iterator[Element]:
    """A category for each chapter, and below it one for the sets of each exercise."""
    for path in course.notebooks:
        texts = (cell.source for cell in published(path).cells if cell.cell_type == "markdown")
        asked = [box for text in texts for box in walk(parse(text)) if box.kind == "frage"]
        if asked:
            yield _category(course.title, path.stem)
            yield from map(multiple_choice, asked)
        for number, each in answering(path).items():
            exercise = each.exercise
            if isinstance(exercise, Numbers) and markable(exercise.sets[0]):
                yield _category(course.title, path.stem, f"Aufgabe {number}")
                for k, (variant, numbers) in enumerate(
                    zip(each.variants, exercise.sets, strict=True)
                ):
                    yield cloze(f"Aufgabe {number}, Variante {k:02}", variant, numbers)


def write(course: Course, path: Path = FILE) -> str:
    """Returns a line on what the file holds."""
    quiz = Element("quiz")
    quiz.extend(list(questions(course)))
    indent(quiz)
    path.parent.mkdir(parents=True, exist_ok=True)
    ElementTree(quiz).write(path, encoding="utf-8", xml_declaration=True)
    kinds = [question.get("type") for question in quiz]
    return (
        f"{path} holds {kinds.count('multichoice')} questions and {kinds.count('cloze')} sets "
        "of numbers, with all their solutions."
    )


if __name__ == "__main__":
    print(write(built.claim(FILE.parent)))
