"""Write a course's questions and number exercises as Moodle XML; see docs/teaching.md."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from rlmbook import language
from rlmbook.exercises.number_sets import Numbers, NumberSet
from rlmbook.exercises.quantities import Choice, Number
from rlmbook.language import in_every_language, tr, translatable

from . import ROOT, built
from .course import Course, choose_edition
from .sheet.marks import without_scheme
from .sources.answering import Answering, Variant, answering
from .sources.boxes import Block, Box, parse, unparse, walk
from .sources.excerpts import PART, is_in_edition
from .sources.markup import block_html, inline_html
from .sources.published import published

FOLDER = ROOT / "_build" / "quiz"
BY_HAND = "by-hand"  # the class of a span in a task, or of its box, that no gap can mark
_BY_HAND_SPAN = re.compile(rf"""<span class=["']{BY_HAND}["']>.*?</span>""", re.S)
MOST_ALIKE = 2 / 3  # the share of an exercise's sets that one answer to a gap may fit
# Moodle reads a point in every language. Under an English interface it takes 0,25 for 25.
HOW = translatable(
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
    _add(question, "questiontext", f'<div lang="{language.current()}">{text}</div>', format="html")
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

    In a formula such a comma is written {,}. A bare one there, as in [0,1], separates. In an
    edition with decimal points, a comma is left alone if it may group thousands.
    """
    if not language.has_decimal_comma():
        return re.sub(r"(?<=\b0)\{,\}|\{,\}(?!\d{3}\b)", ".", html)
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
        yield _answer(value == number.value, entry, f" {tr('Oder:')} ".join(hints[value]))


def _gap(quantity: Number | Choice) -> str:
    if isinstance(quantity, Choice):
        kind = "MULTICHOICE"
        answers = list(_options(quantity))
    elif math.isinf(quantity.value):
        kind = "SHORTANSWER"
        sign = "-" if quantity.value < 0 else ""
        answers = [f"%100%{sign}{word}" for word in ("∞", *in_every_language("unendlich"))]
    else:
        kind = "NUMERICAL"
        answers = list(_values(quantity))
    label = with_points(inline_html(quantity.label))
    return f"<p>{label}: {{1:{kind}:{'~'.join(answers)}}}</p>"


def markable(sets: Sequence[NumberSet]) -> list[str]:
    """The fields that get a gap: no formula, and none with the same answer in most sets."""
    answers: dict[str, list[str]] = {}
    for each in (quantity for numbers in sets for quantity in numbers.quantities):
        if isinstance(each, Number | Choice):
            answer = each.value if isinstance(each, Choice) else f"{each.value + 0:.3g}"
            answers.setdefault(each.name, []).append(answer)
    most = max(1, MOST_ALIKE * len(sets))
    return [name for name in answers if max(Counter(answers[name]).values()) <= most]


def marked_text(box: Box, quantities: Sequence[Number | Choice]) -> str:
    """Without the spans for marking by hand, and the parts such as **(b)** that have no gap."""
    opening, *parts = PART.split(_BY_HAND_SPAN.sub("", unparse(box.body)))
    named = [each.label[:3] for each in quantities]
    bodies = dict(zip(parts[::2], parts[1::2], strict=True))
    if not all(name in bodies for name in named):  # then the labels do not tell the parts apart
        named = list(bodies)
    return opening + "".join(f"**{part}**{bodies[part]}" for part in bodies if part in named)


def _with_gaps(numbers: NumberSet, names: Sequence[str]) -> list[Number | Choice]:
    found = [each for each in numbers.quantities if each.name in names]
    return [each for each in found if isinstance(each, Number | Choice)]


def is_fair(task: Box, sets: Sequence[NumberSet]) -> bool:
    """Whether its question would ask only what it marks, as far as a program can tell."""
    gaps = _with_gaps(sets[0], markable(sets))
    is_shortened = marked_text(task, gaps) != unparse(task.body)
    is_covered = len(gaps) == len(sets[0].quantities) or is_shortened
    return bool(gaps) and is_covered and BY_HAND not in task.classes


def cloze(name: str, variant: Variant, quantities: Sequence[Number | Choice]) -> Element:
    def html(box: Box) -> str:
        text = marked_text(box, quantities)
        return with_points(_html(parse(without_scheme(text) if box is variant.solution else text)))

    text = html(variant.task)
    if any(isinstance(each, Number) for each in quantities):
        text += tr(HOW)
    question = _question("cloze", name, text + "".join(map(_gap, quantities)))
    for tag, box in ("generalfeedback", variant.solution), ("hint", variant.hint):
        if box:
            _add(question, tag, html(box), format="html")
    return question


def _number_exercises(path: Path) -> Iterator[tuple[str, Answering, list[NumberSet]]]:
    for number, each in answering(path).items():
        if isinstance(each.exercise, Numbers):
            yield number, each, each.exercise.sets


def questions(course: Course, left_out: list[str]) -> Iterator[Element]:
    """A category for each chapter, and below it one for the sets of each exercise."""
    for path in (path for path in course.notebooks if is_in_edition(path, course.own)):
        chapter = tr(course.title), path.stem
        texts = (cell.source for cell in published(path).cells if cell.cell_type == "markdown")
        asked = [box for text in texts for box in walk(parse(text)) if box.kind == "frage"]
        if asked:
            yield _category(*chapter)
            yield from map(multiple_choice, asked)
        for number, each, sets in _number_exercises(path):
            if not is_fair(each.variants[0].task, sets):
                left_out.append(number)
                continue
            title, names = tr("Aufgabe {number}", number=number), markable(sets)
            yield _category(*chapter, title)
            for k, (variant, numbers) in enumerate(zip(each.variants, sets, strict=True)):
                name = f"{title}, {tr('Variante {number}', number=f'{k:02}')}"
                yield cloze(name, variant, _with_gaps(numbers, names))


def write(course: Course, path: Path) -> str:
    """Returns a few lines on what the file holds."""
    quiz = Element("quiz")
    left_out: list[str] = []
    quiz.extend(list(questions(course, left_out)))
    indent(quiz)
    ElementTree(quiz).write(path, encoding="utf-8", xml_declaration=True)
    kinds = [question.get("type") for question in quiz]
    lines = [
        f"{path} holds {kinds.count('multichoice')} questions and {kinds.count('cloze')} sets "
        "of numbers, with all their solutions."
    ]
    if left_out:
        lines.append(
            f"Left out, since they ask what Moodle cannot mark: {', '.join(left_out)}. "
            "See docs/teaching.md#moodle."
        )
    if not all(is_in_edition(notebook, course.own) for notebook in course.notebooks):
        lines.append(f"For the chapters that are only in German, add EDITION={language.ORIGINAL}.")
    return "\n".join(lines)


def main() -> None:
    course = built.claim(FOLDER)
    choose_edition(course)
    edition = "" if language.current() == course.language else f"-{language.current()}"
    try:
        print(write(course, FOLDER / f"moodle{edition}.xml"))
    except ValueError as error:  # in an exercise of the lecturer's
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
