"""Exercises in which a student's own data have to break a claim."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from rlmlib.accuracy import ConvergenceWarning
from rlmlib.arrays import Array

from . import typed
from .registry import Verdict, define, is_blank, misnamed, one_line

MOST_ROWS, MOST_COLUMNS, LARGEST = 1000, 20, 1e9
TOO_MANY = f"Mehr als {MOST_ROWS} Zeilen oder {MOST_COLUMNS} Spalten prüfe ich nicht."
ROUNDING = 1e-12  # relative, for the judge's own arithmetic


class Violated(Exception):
    """The data are not what the task allows."""


def assume(condition: Any, message: str) -> None:
    """Reject the data with this plain German sentence unless they meet the task's assumption."""
    if not condition:
        raise Violated(one_line(message))


@dataclass(frozen=True)
class Scalar:
    """A field for one number. `start` is typed into it at first, and is no counterexample."""

    label: str
    start: str = ""
    help: ClassVar[str] = ""

    def read(self, answer: Any) -> Any:
        row = _row(answer) if not isinstance(answer, str) else [_number(answer)]
        assume(len(row) == 1, "Hier gehört eine einzelne Zahl hin.")
        return row[0]


class Vector(Scalar):
    """A field for several numbers; the judge gets an array."""

    help = "Trenne die Zahlen mit Semikolon."

    def read(self, answer: Any) -> Array:
        return np.array(_row(answer))


class Table(Scalar):
    """A field for rows of numbers; the judge gets a matrix."""

    help = "Eine Zeile je Eintrag, die Zahlen mit Semikolon getrennt. „3 × 1; 2“ sind drei Zeilen."

    def read(self, answer: Any) -> Array:
        if isinstance(answer, str):
            lines = re.sub(r"(?<=[)\]])[ ,;]*(?=[(\[])", "\n", answer.strip()).splitlines()
            answer = []
            for line in filter(str.strip, lines):
                repeated = re.fullmatch(r"\s*(\d{1,9})\s*(?:[×x]|mal)(?!\s*10\s*[\^⁻²³])(.*)", line)
                times, row = repeated.groups() if repeated else ("1", line)
                assume(len(answer) + int(times) <= MOST_ROWS, TOO_MANY)
                answer += [row] * int(times)
        answer = list(answer) if np.iterable(answer) else []
        assume(answer, "Hier gehört mindestens eine Zeile hin.")
        assume(len(answer) <= MOST_ROWS, TOO_MANY)
        rows = [_row(row) for row in answer]
        assume(len({*map(len, rows)}) == 1, "Alle Zeilen müssen gleich viele Zahlen haben.")
        return np.array(rows)


def _row(answer: Any) -> list[float]:
    if isinstance(answer, str):
        text = answer.strip().rstrip(",;").strip("[] ")
        separator = r"[;|\t]" if re.search(r"[;|\t]", text) else r",\s+|\s+"
        answer = re.split(separator, text)
        if text.startswith("(") and answer[0].count("(") > answer[0].count(")"):
            answer = re.split(separator, text[1:].removesuffix(")").strip())
    entries = list(answer) if np.iterable(answer) else [answer]
    assume(entries, "Hier fehlen die Zahlen.")
    assume(len(entries) <= MOST_COLUMNS, TOO_MANY)
    return [_number(entry) for entry in entries]


def _number(entry: Any) -> float:
    text = str(entry).strip()
    try:
        value = typed.read(text)
    except typed.Unreadable as error:
        raise Violated(f"„{text:.30}“: {typed.MESSAGES[error.args[0]]}") from None
    grouped = isinstance(entry, str) and text.endswith("000") and typed.as_thousands(text) != text
    assume(not grouped, f"„{text}“ ist mehrdeutig. Schreibe Tausender ohne Trennzeichen.")
    assume(abs(value) <= LARGEST, f"„{text:.30}“ ist zu groß; bleibe unter einer Milliarde.")
    return value


@dataclass(frozen=True)
class Exceeds:
    """What a counterexample achieves: `value` > `bound`, by more than the certified `error`.

    The names are plain German, as in "die Differenz". `hint` is for data that fall short.
    """

    name: str
    value: float
    bound_name: str
    bound: float
    error: float = 0.0
    hint: str = ""

    def judge(self) -> tuple[str, str]:
        """A key of HEADS, and the sentence that says so."""
        lead = self.value - self.bound
        error = self.error + ROUNDING * max(abs(self.value), abs(self.bound))
        digits = next((k for k in range(4, 13) if de(self.value, k) != de(self.bound, k)), 4)
        left = f"{self.name[:1].upper()}{self.name[1:]} ({de(self.value, digits)})"
        right = f"{self.bound_name} ({de(self.bound, digits)})"
        if lead > error:
            certain = f" Der Rechenfehler ist höchstens {de(error, 2)}." if self.error else ""
            return "right", f"{left} ist größer als {right}.{certain}"
        if lead < -error:
            return "wrong", f"{left} ist nicht größer als {right}. {one_line(self.hint)}".strip()
        return "close", (
            f"{left} und {right} unterscheiden sich höchstens um den möglichen Rechenfehler "
            f"({de(error, 2)}). Das beweist nichts: Suche Daten mit einem klaren Vorsprung. "
            f"{one_line(self.hint)}"
        ).strip()


def de(value: Any, digits: int = 4) -> str:
    """A number or a vector for a German sentence."""
    if np.size(value) > 1:
        return f"({'; '.join(de(entry, digits) for entry in value)})"
    text = f"{np.asarray(value).item() + 0.0:.{digits}g}"
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    text = re.sub(r"e([-+]\d+)", lambda found: "·10" + str(int(found[1])).translate(raised), text)
    return text.replace(".", ",").replace("-", "−")


HEADS = {  # the worst first
    "wrong": "Noch kein Gegenbeispiel.",
    "close": "Zu knapp.",
    "right": "Richtig: Das ist ein Gegenbeispiel.",
}
Judge = Callable[..., Iterator[Any]]


@dataclass(frozen=True)
class Counterexample:
    fields: dict[str, Scalar]
    findings: Judge
    example: Mapping[str, Any] | None  # the author's; None if the exercise is withheld

    def judge(self, answers: Mapping[str, Any]) -> tuple[str, str, list[Any]]:
        """A key of HEADS, "blank", "unreadable" or "violated"; the verdict; and its figures."""
        data = {}
        for name, field in self.fields.items():
            label = re.sub(r"[$\\]", "", field.label)
            if is_blank(answers.get(name)):
                return "blank", f"Noch nicht gelöst. Es fehlt: {label}.", []
            try:
                data[name] = field.read(answers[name])
            except Violated as error:
                return "unreadable", f"{label}: {error}", []
        try:
            with warnings.catch_warnings(), np.errstate(all="ignore"):
                warnings.simplefilter("ignore", ConvergenceWarning)  # the error bar says it
                findings = list(self.findings(**data))
        except Violated as error:
            return "violated", f"Deine Daten verletzen eine Voraussetzung.\n{error}", []
        except (ValueError, ArithmeticError) as error:
            return "violated", f"Mit diesen Daten kann der Löser nicht rechnen.\n{error}", []
        judged = [each.judge() for each in findings if isinstance(each, Exceeds)]
        state = min((state for state, _ in judged), key=list(HEADS).index)
        remarks = [one_line(each) for each in findings if isinstance(each, str)]
        text = "\n".join([HEADS[state], *(sentence for _, sentence in judged), *remarks])
        return state, text, [each for each in findings if hasattr(each, "show")]

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        if (verdict := misnamed(answer, named, self.fields)) is not None:
            return verdict
        state, text, figures = self.judge(named)
        for figure in figures:
            figure.show()
        return Verdict(state == "right", text)


def counterexample(
    number: str, /, *, example: Mapping[str, Any] | None = None, **fields: Scalar
) -> Callable[[Judge], None]:
    """Define an exercise by a function that takes the fields' data and yields its findings.

    These are one `Exceeds` or more, which must all hold, plain sentences, and figures.
    """
    return lambda findings: define(number, Counterexample(fields, findings, example))
