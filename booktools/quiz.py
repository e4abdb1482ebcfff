"""Write a course's questions and number exercises as Moodle XML; see docs/teaching.md."""

import math
import re
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from rlmbook.exercises.quantities import Choice, Quantity

from . import ROOT
from .course import Course, load_or_exit
from .sources.answering import Variant, answering
from .sources.boxes import Block, Box, parse, walk
from .sources.markup import block_html, inline_html
from .sources.published import published

FILE = ROOT / "_build" / "quiz" / "moodle.xml"
HOW = "<p>Gib Dezimalzahlen mit mindestens drei gültigen Ziffern an, keine Brüche.</p>"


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
        text, share = (
            inline_html(re.sub(r"^[A-Z]: ", "", option.title)),
            100 * (option.kind == "richtig"),
        )
        answer = _add(question, "answer", text, format="html", fraction=str(share))
        _add(answer, "feedback", _html(option.body), format="html")
    return question


def _within_gap(html: str) -> str:
    r"""Moodle ends a gap's parts at }, ~ and #, then decodes entities and turns \} into }."""
    html = html.replace(r"\}", r"\rbrace ").replace("&", "&amp;")
    return re.sub("[}~#]", lambda sign: f"&#{ord(sign[0])};", html)


def _gap(quantity: Quantity) -> str:
    """Moodle takes the first answer that fits, so the right one leads."""
    if isinstance(quantity, Choice):
        kind, answers = "MULTICHOICE", []
        for text in quantity.options:
            hint = _within_gap(inline_html(quantity.mistakes.get(text, "")))
            answers.append(f"%{100 * (text == quantity.value)}%{_within_gap(escape(text))}#{hint}")
    elif math.isinf(quantity.value):
        sign = "-" * (quantity.value < 0)
        kind, answers = "SHORTANSWER", [f"%100%{sign}∞", f"%100%{sign}unendlich"]
    else:
        hints: dict[float, list[str]] = {quantity.value: []}
        for hint, wrong in quantity.mistakes.items():
            hints.setdefault(wrong, []).append(inline_html(hint))
        kind = "NUMERICAL"
        answers = [
            f"%{100 * (value == quantity.value)}%{value:.12g}:{quantity.tolerance_at(value):.6g}"
            f"#{_within_gap(' Oder: '.join(texts))}"
            for value, texts in hints.items()
            if math.isfinite(value)
        ]
    return f"<p>{inline_html(quantity.label)}: {{1:{kind}:{'~'.join(answers)}}}</p>"


def cloze(name: str, variant: Variant) -> Element:
    numerical = not all(isinstance(each, Choice) for each in variant.quantities)
    text = _html(variant.task.body) + HOW * numerical + "".join(map(_gap, variant.quantities))
    question = _question("cloze", name, text)
    for tag, box in ("generalfeedback", variant.solution), ("hint", variant.hint):
        if box:
            _add(question, tag, _html(box.body), format="html")
    return question


def questions(course: Course) -> Iterator[Element]:
    """A category for each chapter, and below it one for the sets of each exercise."""
    for path in course.notebooks:
        texts = (cell.source for cell in published(path).cells if cell.cell_type == "markdown")
        if asked := [box for text in texts for box in walk(parse(text)) if box.kind == "frage"]:
            yield _category(course.title, path.stem)
            yield from map(multiple_choice, asked)
        for number, each in answering(path).items():
            if each.kind == "numbers":
                yield _category(course.title, path.stem, f"Aufgabe {number}")
                for k, variant in enumerate(each.variants):
                    yield cloze(f"Aufgabe {number}, Variante {k:02}", variant)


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
    print(write(load_or_exit()))
