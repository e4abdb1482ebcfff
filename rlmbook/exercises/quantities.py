"""Exercises that ask for numbers. web/exercises/numbers.js judges them in the same way."""

import math
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from . import typed
from .registry import TypesetVerdict, Verdict, define, is_blank, misnamed, one_line, scrambled

MOST_SETS = 24
MOST_COMBINATIONS = 100_000
ACCURACY = 0.00501  # three significant digits are off by at most half a per cent
MESSAGES = typed.MESSAGES | {
    "blank": "Hier fehlt noch deine Antwort.",
    "right": "Richtig.",
    "wrong": "Noch nicht richtig.",
    "rough": "Fast: Gib mindestens drei gültige Ziffern an, oder einen Bruch.",
    "fractional": "Gesucht ist eine ganze Zahl.",
    "thousands": "Tausender oder Nachkommastellen? Schreibe Tausender ohne Trennzeichen.",
}


class Number:
    """A quantity to work out. `mistakes` has a hint for each value that a known mistake gives."""

    def __init__(self, name: str, label: str, value: Any, mistakes: Mapping[str, Any] = {}) -> None:
        self.name, self.label, self.value = name, one_line(label), float(value)
        self.mistakes = {one_line(hint): float(wrong) for hint, wrong in mistakes.items()}

    @property
    def tolerance(self) -> float:
        """How far an accepted answer may lie from `value`."""
        return self.tolerance_at(self.value)

    def tolerance_at(self, value: float) -> float:
        return 0.0 if math.isinf(value) else max(ACCURACY * abs(value), 1e-12)

    def agree(self, answer: float, value: float) -> bool:
        return answer == value or abs(answer - value) <= self.tolerance_at(value)

    def judge(self, answer: Any) -> tuple[str, str]:
        """A key of MESSAGES, and the hint that the answer earns, if any."""
        if is_blank(answer):
            return "blank", ""
        text = str(answer)
        try:
            number = typed.read(text)
            grouped = typed.read(typed.as_thousands(text)) if isinstance(answer, str) else number
        except typed.Unreadable as error:
            return error.args[0], ""
        if self.agree(number, self.value):
            return "right", ""
        if grouped != number and (isinstance(self, Count) or self.agree(grouped, self.value)):
            return "thousands", ""
        if hints := [hint for hint, wrong in self.mistakes.items() if self.agree(number, wrong)]:
            return "wrong", " Oder: ".join(hints)
        if isinstance(self, Count):
            return "fractional" if math.isfinite(number) and number % 1 else "wrong", ""
        rounded = float(f"{number:.1e}") == number and abs(number - self.value) <= abs(number) / 20
        return "rough" if rounded and math.isfinite(number) else "wrong", ""


class Count(Number):
    """A whole number, which must be exact."""

    def tolerance_at(self, value: float) -> float:
        return 1e-9


class Choice:
    """One of a few plain texts. `options` has them in order, each with its hint for when wrong."""

    def __init__(self, name: str, label: str, value: str, options: Mapping[str, str]) -> None:
        if value not in options:
            raise ValueError(f"{name}: {value!r} is none of the options {list(options)}")
        self.name, self.label, self.value = name, one_line(label), value
        self.options = list(options)
        self.mistakes = {text: one_line(hint) for text, hint in options.items() if text != value}

    def judge(self, answer: Any) -> tuple[str, str]:
        if is_blank(answer):
            return "blank", ""
        for option in self.options:
            if option.casefold() == str(answer).strip().casefold():
                return "right" if option == self.value else "wrong", self.mistakes.get(option, "")
        return "wrong", f"Zur Wahl stehen: {', '.join(f'„{text}“' for text in self.options)}."


Quantity = Number | Choice
Solution = Callable[..., Generator[Quantity, None, None]]


@dataclass(frozen=True)
class NumberSet:
    """The task for one choice of numbers."""

    given: dict[str, Any]
    quantities: list[Quantity]
    names: dict[str, Any]  # the solution's variables, for the placeholders of the text


@dataclass(frozen=True)
class Numbers:
    sets: list[NumberSet]  # the first is the printed one

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        variant = named.pop("variant", 0)
        if variant not in range(len(self.sets)):
            return Verdict(False, f"Wähle für variant eine Zahl von 0 bis {len(self.sets) - 1}.")
        chosen = self.sets[int(variant)]
        if (verdict := misnamed(answer, named, _names(chosen))) is not None:
            return verdict
        judged = [(each, *each.judge(named.get(each.name))) for each in chosen.quantities]
        states = {state for _, state, _ in judged}
        if states == {"right"}:
            return TypesetVerdict(True, "Richtig.")
        head = "Noch nicht gelöst." if states <= {"blank", "right"} else "Noch nicht richtig."
        if variant:
            given = ", ".join(f"`{name} = {_plain(value)}`" for name, value in chosen.given.items())
            head += f" Rechne mit {given}."
        lines = [
            f"- {each.label}: {MESSAGES[state]} {hint}".strip() for each, state, hint in judged
        ]
        return TypesetVerdict(False, "\n".join([head, "", *lines]))


def numbers(number: str, /, **choices: Sequence[Any]) -> Callable[[Solution], None]:
    """Define an exercise by a function that yields its quantities in the order asked.

    Each keyword lists the values of one argument, the printed one first. The function gets a float
    as an exact `Fraction`, and rejects a combination by returning before it has yielded them all.
    """
    if math.prod(map(len, choices.values())) > MOST_COMBINATIONS:
        raise ValueError(f"exercise {number} has more than {MOST_COMBINATIONS} combinations")

    def register(solution: Solution) -> None:
        first, *others = (dict(zip(choices, c, strict=True)) for c in product(*choices.values()))
        sets = [printed := _solve(solution, first)]
        if fault := _fault(printed, printed):
            raise ValueError(f"exercise {number}, with its printed numbers: {fault}")
        for given in sorted(others, key=scrambled):
            if len(sets) == MOST_SETS:
                break
            found = _solve(solution, given)
            if not _fault(found, printed) and _values(found) not in map(_values, sets):
                sets.append(found)
        define(number, Numbers(sets))

    return register


def as_fraction(value: Any, largest_denominator: int) -> Fraction | None:
    """The fraction that a computed value is, but for rounding."""
    if not math.isfinite(value):
        return None
    fraction = Fraction(float(value)).limit_denominator(largest_denominator)
    return fraction if math.isclose(fraction, value, rel_tol=1e-12, abs_tol=1e-15) else None


def _solve(solution: Solution, given: dict[str, Any]) -> NumberSet:
    steps = solution(**{name: _exact(value) for name, value in given.items()})
    quantities, names = [], {}
    for quantity in steps:
        quantities.append(quantity)
        frame = steps.gi_frame  # type: ignore[attr-defined]
        names = frame.f_globals | dict(frame.f_locals)
    return NumberSet(given, quantities, names)


def _exact(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return tuple(map(_exact, value))
    return (as_fraction(value, 10**6) or value) if isinstance(value, float) else value


def _fault(found: NumberSet, printed: NumberSet) -> str:
    """Why these numbers are unfit, or ""."""
    names = _names(found)
    if not names or names != _names(printed):
        return "the function does not yield its quantities"
    if len({*names, "variant", "answer", "exercise"}) != len(names) + 3:
        return "each quantity needs a name of its own, other than variant, answer and exercise"
    for each, model in zip(found.quantities, printed.quantities, strict=True):
        if isinstance(each, Number) and isinstance(model, Number):
            if math.isnan(each.value) or (isinstance(each, Count) and each.value % 1):
                return f"{each.name} is {each.value}"
            if _effort(each.value) > _effort(model.value):
                return f"{each.name} is harder to work out than the printed one"
            for hint, wrong in each.mistakes.items():
                apart = each.tolerance + each.tolerance_at(wrong)
                if wrong == each.value or abs(wrong - each.value) <= apart:
                    return f"the mistake {hint!r} gives the right {each.name}"
    return ""


def _effort(value: float) -> int:
    """0 for at most three digits, 1 for a small fraction, and 2 for what needs a calculator."""
    if math.isclose(float(f"{value:.2e}"), value, rel_tol=1e-12, abs_tol=1e-15):
        return 0
    return 1 if as_fraction(value, 400) is not None else 2


def _names(found: NumberSet) -> list[str]:
    return [each.name for each in found.quantities]


def _values(found: NumberSet) -> list[str]:
    return [q.value if isinstance(q, Choice) else f"{q.value:.6g}" for q in found.quantities]


def _plain(value: Any) -> str:
    return f"({', '.join(map(_plain, value))})" if isinstance(value, tuple | list) else str(value)
