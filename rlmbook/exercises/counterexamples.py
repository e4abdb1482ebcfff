"""Exercises in which a student's own data have to break a claim."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np

from rlmlib.accuracy import ConvergenceWarning
from rlmlib.arrays import Array

from ..language import has_decimal_comma, tr, translatable
from . import typed
from .kind import Asking, Data, Exercise, Html, Verdict, is_blank, literal, misnamed, one_line
from .marking import Code, Markdown, Marking, Part, Stored, mapping_in, text_in
from .registry import define
from .source import Source

MOST_ROWS = 1000
MOST_COLUMNS = 20
MOST_SHOWN = 20  # rows
LARGEST = 1e9
REPEATED = re.compile(r"\s*(\d{1,9})\s*(?:[×x]|mal|times)(?!\s*10\s*[\^⁻²³])(.*)")
ROUNDING = 1e-12  # relative, for the judge's own arithmetic


class Violated(Exception):
    """The data are not what the task allows."""


def assume(condition: Any, message: str) -> None:
    """Reject the data with this plain sentence unless they meet the task's assumption."""
    if not condition:
        raise Violated(one_line(message))


def _limit(rows: int = 0, columns: int = 0) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        most = {"rows": MOST_ROWS, "columns": MOST_COLUMNS}
        raise Violated(tr("Mehr als {rows} Zeilen oder {columns} Spalten prüfe ich nicht.", **most))


def at_most(value: Any, bound: Any, scale: float = 1.0) -> bool:
    """Whether value ≤ bound in every entry, but for rounding. √2·√2 is not quite 2.

    `scale` is the size of the numbers that both were computed from. It matters where both are
    near 0.
    """
    size = np.maximum(np.maximum(np.abs(value), np.abs(bound)), scale)
    return bool(np.all(value <= bound + ROUNDING * size))


@dataclass(frozen=True)
class Scalar:
    """A field for one number. `start` is typed into it at first, and is no counterexample."""

    label: str
    start: str = ""
    help: ClassVar[str] = ""
    has_rows: ClassVar[bool] = False  # in which a comma may separate numbers

    @property
    def plain_label(self) -> str:
        return re.sub(r"[$\\]", "", self.label)

    def read(self, answer: Any) -> Any:
        row = _row(answer) if not isinstance(answer, str) else [_number(answer)]
        assume(len(row) == 1, tr("Hier gehört eine einzelne Zahl hin."))
        return row[0]


class Vector(Scalar):
    """A field for several numbers; the judge gets an array."""

    help = translatable("Trenne die Zahlen mit Semikolon.")
    has_rows = True

    def read(self, answer: Any) -> Array:
        return np.array(_row(answer))


class Table(Scalar):
    """A field for rows of numbers; the judge gets a matrix."""

    help = translatable(
        "Trenne die Zahlen einer Zeile mit Semikolon. Soll eine Zeile dreimal vorkommen, "
        "schreibe „3 mal“ davor."
    )
    has_rows = True

    def read(self, answer: Any) -> Array:
        if isinstance(answer, str):
            lines = re.sub(r"(?<=[)\]])[ ,;]*(?=[(\[])", "\n", answer.strip()).splitlines()
            answer = []
            for line in filter(str.strip, lines):
                repeated = REPEATED.fullmatch(line)
                times, row = repeated.groups() if repeated else ("1", line)
                _limit(rows=len(answer) + int(times))
                answer += [row] * int(times)
        answer = list(answer) if np.iterable(answer) else []
        assume(answer, tr("Hier gehört mindestens eine Zeile hin."))
        _limit(rows=len(answer))
        rows = [_row(row) for row in answer]
        assume(len({*map(len, rows)}) == 1, tr("Alle Zeilen müssen gleich viele Zahlen haben."))
        return np.array(rows)


def _row(answer: Any) -> list[float]:
    if isinstance(answer, str):
        answer = typed.as_stored(answer, rows=True)
        text = answer.strip().rstrip(",;").strip("[] ")
        separator = _separator(answer.strip().rstrip(",;"))
        answer = re.split(separator, text)
        if text.startswith("(") and answer[0].count("(") > answer[0].count(")"):
            answer = re.split(separator, text[1:].removesuffix(")").strip())
    entries = list(answer) if np.iterable(answer) else [answer]
    assume(entries, tr("Hier fehlen die Zahlen."))
    _limit(columns=len(entries))
    return [_number(entry) for entry in entries]


def _separator(row: str) -> str:
    """A comma between two digits is a decimal comma only if the row has another separator."""
    if re.search(r"[;|\t]", row):
        return r"[;|\t]"
    numbers = row.strip("()[] ")
    if "," in numbers and " " not in numbers:
        if "." in numbers or re.search(r"\D,|,\D", numbers):
            return ","
        assume(
            numbers == row and numbers.count(",") == 1,
            tr(
                "In „{row}“ kann ein Komma Zahlen trennen oder ein Dezimalkomma sein. "
                "Trenne Zahlen mit Semikolon, etwa (1; 0,5).",
                row=row[:30],
            ),
        )
    return r",\s+|\s+"


def _number(entry: Any) -> float:
    text = typed.as_stored(str(entry).strip())
    try:
        value = typed.read(text)
    except typed.Unreadable as error:
        raise Violated(
            f"{tr('„{text}“', text=text[:30])}: {tr(typed.MESSAGES[error.args[0]])}"
        ) from None
    grouped = isinstance(entry, str) and text.endswith("000") and typed.as_thousands(text) != text
    if grouped:
        raise Violated(
            tr("„{text}“ ist mehrdeutig. Schreibe Tausender ohne Trennzeichen.", text=text)
        )
    if abs(value) > LARGEST:
        raise Violated(tr("„{text}“ ist zu groß; bleibe unter einer Milliarde.", text=text[:30]))
    return value


@dataclass(frozen=True)
class Exceeds:
    """What a counterexample achieves: `value` > `bound`, by more than the certified `error`.

    The names are plain text, as in "die Differenz". `hint` is for data that fall short.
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
            found = tr("{left} ist größer als {right}.", left=left, right=right)
            certain = tr("Der Rechenfehler ist höchstens {error}.", error=de(error, 2))
            return "right", f"{found} {certain}" if self.error else found
        if lead < -error:
            found = tr("{left} ist nicht größer als {right}.", left=left, right=right)
            return "wrong", one_line(f"{found} {self.hint}")
        found = tr(
            "{left} und {right} unterscheiden sich höchstens um den möglichen Rechenfehler "
            "({error}). Das beweist nichts: Suche Daten mit einem klaren Vorsprung.",
            left=left,
            right=right,
            error=de(error, 2),
        )
        return "close", one_line(f"{found} {self.hint}")


def de(value: Any, digits: int = 4) -> str:
    """A number or a vector for a sentence, with the decimal sign of the reader's language."""
    decimal_sign, separator = (",", "; ") if has_decimal_comma() else (".", ", ")
    if np.size(value) > 1:
        return f"({separator.join(de(entry, digits) for entry in value)})"
    text = f"{np.asarray(value).item() + 0.0:.{digits}g}"
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    text = re.sub(r"e([-+]\d+)", lambda found: "·10" + str(int(found[1])).translate(raised), text)
    return text.replace(".", decimal_sign).replace("-", "−")


def _shown(data: Any) -> str:
    """A field's number, vector or first rows."""
    if np.ndim(data) < 2:
        return de(data, 10)
    rows = [de(row, 10) for row in data[:MOST_SHOWN]]
    return " ".join(rows) + (" …" if len(data) > MOST_SHOWN else "")


HEADS = {  # the worst first
    "wrong": translatable("Noch kein Gegenbeispiel."),
    "close": translatable("Zu knapp."),
    "right": translatable("Richtig: Das ist ein Gegenbeispiel."),
}
Judge = Callable[..., Iterator[Any]]


@dataclass(frozen=True)
class Counterexample(Exercise):
    kind = "counterexample"
    judged_in_python = True
    fields: dict[str, Scalar]
    findings: Judge | None  # None if the exercise is withheld
    example: Mapping[str, Any] | None  # the author's

    def judge(self, answers: Mapping[str, Any]) -> tuple[str, str, list[Any]]:
        """A key of HEADS, "blank", "unreadable", "read" or "violated"; a verdict; the findings."""
        data = {}
        for name, field in self.fields.items():
            label = field.plain_label
            if is_blank(answers.get(name)):
                return "blank", tr("Noch nicht gelöst. Es fehlt: {label}.", label=label), []
            try:
                data[name] = field.read(answers[name])
            except Violated as error:
                return "unreadable", f"{label}: {error}", []
        if self.findings is None:
            head = tr("Bewertet wird erst nach der Abgabe. So lese ich deine Daten:")
            readings = [f"{self.fields[n].plain_label}: {_shown(data[n])}" for n in data]
            return "read", "\n".join([head, *readings, *self._comma_notes(answers, data)]), []
        try:
            with warnings.catch_warnings(), np.errstate(all="ignore"):
                warnings.simplefilter("ignore", ConvergenceWarning)  # the error bar says it
                findings = list(self.findings(**data))
        except Violated as error:
            sentences = [tr("Deine Daten verletzen eine Voraussetzung."), str(error)]
            return "violated", "\n".join([*sentences, *self._comma_notes(answers, data)]), []
        except (ValueError, ArithmeticError) as error:
            head = tr("Mit diesen Daten kann der Löser nicht rechnen.")
            return "violated", f"{head}\n{error}", []
        judged = [each.judge() for each in findings if isinstance(each, Exceeds)]
        state = min((state for state, _ in judged), key=list(HEADS).index)
        remarks = [one_line(each) for each in findings if isinstance(each, str)]
        text = "\n".join([tr(HEADS[state]), *(sentence for _, sentence in judged), *remarks])
        return state, text, findings

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        verdict = misnamed(answer, named, self.fields)
        if verdict is not None:
            return verdict
        reply = self.reply(named)
        return Verdict(reply["state"] == "right", reply["text"])

    def reply(self, entries: Mapping[str, Any]) -> Data:
        """Shows the figures, too."""
        state, text, findings = self.judge(entries)
        for figure in (each for each in findings if hasattr(each, "show")):
            figure.show()
        return {"state": state, "text": text}

    def mark(self, stored: Stored) -> Marking | None:
        typed_in = mapping_in(stored.get("entries"))
        entries = {
            name: typed.as_shown(text_in(typed_in.get(name)), field.has_rows)
            for name, field in self.fields.items()
        }
        if not "".join(entries.values()).strip():
            return None
        state, text, findings = self.judge(entries)
        parts = [Part(Markdown(self.fields[name].label), Code(entries[name])) for name in entries]
        missed = [
            each for each in findings if isinstance(each, Exceeds) and each.judge()[0] != "right"
        ]
        mistakes = [one_line(each.hint) for each in missed if each.hint]
        if state == "violated":
            mistakes = text.splitlines()[1:2]  # the assumption
        doubt = tr("Die Daten sind nicht lesbar.") if state == "unreadable" else ""
        return Marking(Fraction(state == "right"), text, parts, mistakes, doubt=doubt)

    def marking_rule(self) -> str:
        return tr("Jedes echte Gegenbeispiel bekommt alle Punkte, alles andere keine.")

    def page_data(self, html: Html) -> Data:
        fields = [
            {
                "name": name,
                "label": html(field.label),
                "start": field.start,
                "help": tr(field.help),
                "kind": type(field).__name__,
            }
            for name, field in self.fields.items()
        ]
        return {"fields": fields}

    def asking(self) -> Asking:
        fields = self.fields.items()
        legend = [f"- `{name}`: {field.label}. {tr(field.help)}".strip() for name, field in fields]
        how = tr("Ändere die Daten. Statt der Texte gehen auch Zahlen, Listen und Arrays.")
        arguments = [f"{name}={literal(field.start)}" for name, field in fields]
        return Asking("\n".join([*legend, "", how]), arguments)

    def withheld(self, source: Source) -> str:
        """Only the fields stay, since the judge's verdicts and hints lead to the answer."""
        return source.replaced_by(f"{source.call_without('example')}(None)")

    @staticmethod
    def _comma_notes(answers: Mapping[str, Any], data: dict[str, Any]) -> Iterator[str]:
        """A row such as `1,0` is one number, though its author may have meant two."""
        for name, value in data.items() if has_decimal_comma() else ():
            typed_in = answers[name]
            one_column = np.shape(value)[-1:] == (1,)
            if one_column and isinstance(typed_in, str) and "," in typed_in:
                yield tr(
                    "Das Komma habe ich als Dezimalkomma gelesen. Trenne Zahlen mit Semikolon."
                )
                return


def counterexample(
    number: str, /, *, example: Mapping[str, Any] | None = None, **fields: Scalar
) -> Callable[[Judge], None]:
    """Define an exercise by a function that takes the fields' data and yields its findings.

    These are one `Exceeds` or more, which must all hold, plain sentences, and figures.
    """
    return lambda findings: define(number, Counterexample(fields, findings, example))
