"""Exercises that ask for numbers, formulas or choices, each with several sets of numbers."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from . import typed
from .kind import Asking, Data, Exercise, Html, TypesetVerdict, Verdict, folded, misnamed, one_line
from .quantities import MESSAGES, Count, Number, Quantity
from .registry import define, scrambled
from .spellings import SPELLINGS, WORDS

MOST_SETS = 24
MOST_COMBINATIONS = 100_000


@dataclass(frozen=True)
class OnTheWay:
    """An intermediate quantity. A student may check it to find a slip, and need not."""

    quantity: Quantity


Solution = Callable[..., Generator[Quantity | OnTheWay | str, None, None]]


@dataclass(frozen=True)
class NumberSet:
    """The task for one choice of numbers."""

    given: dict[str, Any]
    quantities: list[Quantity]
    on_the_way: list[Quantity]
    names: dict[str, Any]  # the solution's variables, for the placeholders of the text
    advice: str = ""  # Markdown that follows every wrong verdict


@dataclass(frozen=True)
class Numbers(Exercise):
    kind = "numbers"
    shared_data = {
        "messages": MESSAGES,
        "phrases": typed.PHRASES,
        "spellings": SPELLINGS,
        "words": WORDS,
    }
    sets: list[NumberSet]  # the first is the printed one

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        variant = named.pop("variant", 0)
        if variant not in range(len(self.sets)):
            return Verdict(False, f"Wähle für variant eine Zahl von 0 bis {len(self.sets) - 1}.")
        chosen = self.sets[int(variant)]
        verdict = misnamed(answer, named, _names(chosen))
        if verdict is not None:
            return verdict
        states = {each.judge(named.get(each.name))[0] for each in chosen.quantities}
        if states == {"right"}:
            return TypesetVerdict(True, "Richtig.")
        head = "Noch nicht gelöst." if states <= {"blank", "right"} else "Noch nicht richtig."
        if variant:
            given = ", ".join(f"`{name} = {_plain(value)}`" for name, value in chosen.given.items())
            head += f" Rechne mit {given}."
        lines = [head, ""]
        tried = [each for each in chosen.on_the_way if each.name in named]
        for each in *tried, *chosen.quantities:
            state, hint = each.judge(named.get(each.name))
            lines.append(f"- {each.label}: {MESSAGES[state]} {hint}".strip())
        if chosen.on_the_way and "wrong" in states and not tried:
            keywords = ", ".join(f"`{each.name}=…`" for each in chosen.on_the_way)
            lines += ["", f"Um den Fehler zu finden, gib Zwischenergebnisse an: {keywords}"]
        if chosen.advice and "wrong" in states:
            lines += ["", chosen.advice]
        return TypesetVerdict(False, "\n".join(lines))

    def page_data(self, html: Html) -> Data:
        sets = [
            {
                "given": repr(list(each.given.values())),
                "quantities": [quantity.page_data(html) for quantity in each.quantities],
                "onTheWay": [quantity.page_data(html) for quantity in each.on_the_way],
                "advice": html(each.advice),
            }
            for each in self.sets
        ]
        return {"sets": sets}

    def asking(self) -> Asking:
        printed = self.sets[0]
        legend = "\n".join(each.legend() for each in printed.quantities)
        legend += '\n\nSchreibe `0.25`, `1 / 4` oder `"0,25"`. Drei gültige Ziffern genügen.'
        arguments = [f"{each.name}=..." for each in printed.quantities]
        if len(self.sets) > 1:
            legend += f" Mit `variant` von 0 bis {len(self.sets) - 1} wählst du die Zahlen."
            arguments.append("variant=0")
        if printed.on_the_way:
            steps = "\n".join(each.legend() for each in printed.on_the_way)
            how = "Auch diese Größen kannst du `check` übergeben, um einen Fehler zu finden."
            legend += "\n\n" + folded("Zwischenergebnisse", how, steps)
        return Asking(legend, arguments)

    def variables(self) -> list[dict[str, Any]]:
        return [each.names for each in self.sets]


def numbers(number: str, /, **choices: Sequence[Any]) -> Callable[[Solution], None]:
    """Define an exercise by a function that yields its quantities in the order asked.

    Each keyword lists the values of one argument, the printed one first. The function gets a float
    as an exact `Fraction`, and rejects a combination by returning before it has yielded them all.
    """
    if math.prod(map(len, choices.values())) > MOST_COMBINATIONS:
        raise ValueError(f"exercise {number} has more than {MOST_COMBINATIONS} combinations")

    def register(solution: Solution) -> None:
        first, *others = (dict(zip(choices, c, strict=True)) for c in product(*choices.values()))
        printed = _solve(solution, first)
        sets = [printed]
        fault = _fault(printed, printed)
        if fault:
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
    quantities: list[Quantity] = []
    on_the_way: list[Quantity] = []
    advice = ""
    names = {}
    for step in steps:
        if isinstance(step, OnTheWay):
            on_the_way.append(step.quantity)
        elif isinstance(step, str):
            advice = one_line(step)
        else:
            quantities.append(step)
        frame = steps.gi_frame  # type: ignore[attr-defined]
        names = frame.f_globals | dict(frame.f_locals)
    return NumberSet(given, quantities, on_the_way, names, advice)


def _exact(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return tuple(map(_exact, value))
    return (as_fraction(value, 10**6) or value) if isinstance(value, float) else value


def _fault(found: NumberSet, printed: NumberSet) -> str:
    """Why these numbers are unfit, or ""."""
    names = _names(found)
    if not found.quantities or names != _names(printed):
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
    return [each.name for each in (*found.quantities, *found.on_the_way)]


def _values(found: NumberSet) -> list[str]:
    return [f"{q.value:.6g}" if isinstance(q, Number) else q.value for q in found.quantities]


def _plain(value: Any) -> str:
    return f"({', '.join(map(_plain, value))})" if isinstance(value, tuple | list) else str(value)
