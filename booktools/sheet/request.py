"""The variables of `make sheet`; see docs/teaching.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rlmbook import language
from rlmbook.language import tr

from ..course import Course, CourseError, split
from .compose import Sheet, compose
from .marks import read_points, stated


@dataclass(frozen=True)
class Request:
    sheet: Sheet  # with the printed numbers
    variants: list[int]
    name: str  # with which the names of its files begin


def requested(course: Course, variables: Mapping[str, str]) -> Request:
    def given(name: str) -> str:
        return variables.get(name, "").strip()

    names = given("EXERCISES").split()
    sheet = compose(names, given("TITLE"), course.own)
    own_exam = _is_exam(given("EXAM"))
    if own_exam and not given("TITLE"):
        sheet = replace(sheet, title=tr("Klausur"))

    texts = {tr("Abgabe bis"): given("DUE"), tr("Abgabe"): given("HANDIN")}
    points = read_points(given("POINTS"), sheet.numbers) if given("POINTS") else []
    labels = _labels(given("NUMBERS"), sheet.numbers)
    if own_exam and not labels:
        labels = [str(place) for place, _ in enumerate(sheet.numbers, 1)]
    sheet = replace(
        sheet,
        details={label: text for label, text in texts.items() if text},
        points=dict(zip(sheet.numbers, points, strict=False)),
        labels=dict(zip(sheet.numbers, labels, strict=False)),
        exam=own_exam or bool(sheet.rules),
    )
    if any(
        stated(each.task.title) not in (None, sheet.points_of(each)) for each in sheet.exercises
    ):
        sheet = replace(sheet, rules=[])  # which count the marks as the book does

    name = _file_name(sheet.title if own_exam else given("TITLE"), names)
    if language.current() != course.language:
        name += f"-{language.current()}"
    return Request(sheet, _variants(given("VARIANT"), sheet), name)


def _is_exam(text: str) -> bool:
    if text not in ("", "0", "1"):
        raise CourseError(f"write EXAM=1 for an exam, not EXAM={text}")
    return text == "1"


def _labels(text: str, numbers: list[str]) -> list[str]:
    labels = text.split()
    readable = all(re.fullmatch(r"[A-Za-z\d][A-Za-z\d.-]{0,9}", label) for label in labels)
    if labels and not (readable and len(set(labels)) == len(labels) == len(numbers)):
        raise CourseError(
            f"NUMBERS needs a number of its own, such as 2 or 4.1a, for each of "
            f"{' '.join(numbers)}, with spaces between"
        )
    return labels


def _variants(text: str, sheet: Sheet) -> list[int]:
    words = split(text)
    sizes = [len(each.variants) for each in sheet.answering.values() if len(each.variants) > 1]
    if words and not sizes:
        raise CourseError("none of these exercises has other numbers, so leave VARIANT out")
    if not all(re.fullmatch(r"\d{1,9}", word) and int(word) < min(sizes) for word in words):
        raise CourseError(f'VARIANT takes whole numbers from 0 to {min(sizes) - 1}, as in "0 1"')
    return list(dict.fromkeys(map(int, words)))


def _file_name(title: str, names: list[str]) -> str:
    words = re.findall(r"\w+(?:\.\d+)?", title)
    if not words:
        words = [tr("Blatt"), *(Path(name).name for name in split(" ".join(names)))]
    return "-".join(words).lower()[:100]
