"""One table for those who mark on paper: each variant's answers, marks and known wrong values."""

import math
import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from rlmbook.exercises import notation
from rlmbook.exercises.number_sets import Numbers, NumberSet
from rlmbook.exercises.quantities import Choice, Formula, Quantity
from rlmbook.language import has_decimal_comma, tr

from ..course import Course
from ..sources.boxes import unparse
from ..sources.excerpts import Exercise
from ..sources.markup import inline_html
from ..sources.placeholders import tex
from . import marks
from .compose import Sheet
from .page import document


def table(course: Course, sheet: Sheet, variants: Sequence[int]) -> str:
    columns = tr("Variante"), tr("Gefragt"), tr("Wertung"), tr("Antwort"), tr("Bekannte Fehler")
    head = "".join(f"<th>{text}</th>" for text in columns)
    rows = "".join(group for each in sheet.exercises for group in _groups(sheet, each, variants))
    note = tr("Eine auf drei gültige Ziffern gerundete Zahl gilt, eine Anzahl muss genau stimmen.")
    body = f'<p>{note}</p><table class="answers"><thead><tr>{head}</tr></thead>{rows}</table>'
    return document(course, tr("{title}: Korrekturtabelle", title=sheet.title), body)


def _groups(sheet: Sheet, each: Exercise, variants: Sequence[int]) -> Iterator[str]:
    """An exercise's heading, its rows for each variant, and what its wrong values mean."""
    form = sheet.answering.get(each.task.number)
    has_scheme = bool(marks.in_scheme(unparse(each.answer)))
    rule = tr("Werte anhand der Lösung.")
    if has_scheme:
        rule = tr("Werte nach dem Schema in der Lösung.")
    elif form and isinstance(form.exercise, Numbers):
        rule = form.exercise.marking_rule()
    heading = inline_html(sheet.heading(each, solved=True))
    yield _across("exercise", f"<b>{heading}</b><br>{escape(rule)}")
    if not (form and isinstance(form.exercise, Numbers)):
        return

    sets = form.exercise.sets
    chosen = {str(k): sets[k] for k in variants} if len(sets) > 1 else {tr("alle"): sets[0]}
    count, points = len(sets[0].quantities), sheet.points_of(each)
    share = f"1/{count}" if points is None else marks.worth(points / count)
    hints: list[str] = []
    for variant, numbers in chosen.items():
        yield _rows(variant, numbers, "–" if has_scheme else share, hints)
    if hints:
        meanings = (f"[{place}] {inline_html(hint)}" for place, hint in enumerate(hints, 1))
        yield _across("hints", "<br>".join(meanings))


def _across(name: str, html: str) -> str:
    return f'<tbody class="{name}"><tr><td colspan="5">{html}</td></tr></tbody>'


def _rows(variant: str, numbers: NumberSet, share: str, hints: list[str]) -> str:
    """A wrong value has the number of its hint, which is added to `hints` if it is new."""
    rows = []
    for quantity in numbers.quantities:
        mistakes = [] if isinstance(quantity, Choice) else list(quantity.mistakes.items())
        hints += [hint for hint, _ in mistakes if hint not in hints]
        wrong = (
            f"<span>{_written(quantity, value)} [{hints.index(hint) + 1}]</span>"
            for hint, value in mistakes
            if isinstance(value, str) or not math.isnan(value)
        )
        answer = _written(quantity, quantity.value)
        cells = inline_html(quantity.label), share, answer, " ".join(wrong)
        rows.append("".join(f"<td>{cell}</td>" for cell in cells))
    first = f'<th rowspan="{len(rows)}">{variant}</th>'
    return f"<tbody><tr>{first}{'</tr><tr>'.join(rows)}</tr></tbody>"


def _written(quantity: Quantity, value: Any) -> str:
    if isinstance(quantity, Choice):
        return escape(value)
    if isinstance(quantity, Formula):
        formula = re.sub(r"\.0\b", "", notation.plain(value))
        return escape(formula.replace(".", ",") if has_decimal_comma() else formula)
    sign = "{,}" if has_decimal_comma() else "."
    exact, rounded = tex(value, "", sign), tex(value, f"0{sign}123", sign)
    return inline_html(f"${exact}$" if exact == rounded else rf"${exact} \approx {rounded}$")
