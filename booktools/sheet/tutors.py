"""One table for those who mark on paper: each variant's answers, marks and known wrong values."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import Any

from rlmbook.exercises import notation
from rlmbook.exercises.number_sets import Numbers, NumberSet
from rlmbook.exercises.quantities import Choice, Formula, Quantity
from rlmbook.exercises.written_proofs import Written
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
    note = tr("Eine auf drei gültige Ziffern gerundete Zahl gilt, eine Anzahl muss genau stimmen.")
    body = "".join(html for each in sheet.exercises for html in _exercise(sheet, each, variants))
    title = tr("{title}: Korrekturtabelle", title=sheet.title)
    return document(course, title, f'<p>{note}</p><div class="answers">{body}</div>')


def _exercise(sheet: Sheet, each: Exercise, variants: Sequence[int]) -> Iterator[str]:
    """The marks are shared out as by `make marks`, unless the solution has a scheme of its own."""
    form = sheet.answering.get(each.task.number)
    exercise = form.exercise if form else None
    has_scheme = bool(marks.in_scheme(unparse(each.answer)))
    points = sheet.points_of(each)

    def worth(share: Fraction) -> str:
        if has_scheme:
            return "–"
        return str(share) if points is None else marks.worth(points * share).replace(" ", "&nbsp;")

    rule = tr("Bewerte anhand der Lösung.")
    if has_scheme:
        rule = tr("Bewerte nach dem Schema in der Lösung.")
    elif isinstance(exercise, Numbers | Written):
        rule = exercise.marking_rule()
    yield f"<h2>{inline_html(sheet.heading(each, solved=True))}</h2><p>{escape(rule)}</p>"
    if isinstance(exercise, Numbers):
        sets = exercise.sets
        chosen = {str(k): sets[k] for k in variants} if len(sets) > 1 else {tr("alle"): sets[0]}
        yield _answers(chosen, worth(Fraction(1, len(sets[0].quantities))))
    elif isinstance(exercise, Written) and not has_scheme:
        milestones = exercise.judge.milestones
        total = sum(each.points for each in milestones) or 1
        rows = (
            _row(worth(Fraction(each.points, total)), escape(each.filled.replace(" * ", " · ")))
            for each in milestones
        )
        yield _table([tr("Wertung"), tr("Hauptschritt")], "".join(f"<tr>{r}</tr>" for r in rows))


def _row(*cells: str) -> str:
    return "".join(f"<td>{cell}</td>" for cell in cells)


def _table(columns: Sequence[str], rows: str) -> str:
    head = "".join(f"<th>{text}</th>" for text in columns)
    return rows and f"<table><thead><tr>{head}</tr></thead>{rows}</table>"


def _answers(sets: Mapping[str, NumberSet], share: str) -> str:
    """The rows of each variant, and below them what the wrong values mean."""
    columns = tr("Variante"), tr("Gefragt"), tr("Wertung"), tr("Antwort"), tr("Bekannte Fehler")
    hints: list[str] = []
    rows = "".join(_rows(variant, numbers, share, hints) for variant, numbers in sets.items())
    meanings = (f"[{place}] {inline_html(hint)}" for place, hint in enumerate(hints, 1))
    return f'{_table(columns, rows)}<p class="hints">{"<br>".join(meanings)}</p>'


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
        rows.append(_row(inline_html(quantity.label), share, answer, " ".join(wrong)))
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
