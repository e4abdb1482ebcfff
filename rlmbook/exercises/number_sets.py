"""Exercises that ask for numbers, formulas or choices, each with several sets of numbers."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from ..language import tr
from . import typed
from .kind import Asking, Data, Exercise, Html, TypesetVerdict, Verdict, folded, misnamed, one_line
from .marking import Code, Markdown, Marking, Part, Stored, mapping_in, text_in
from .quantities import MESSAGES, Choice, Count, Number, Quantity
from .registry import define, scrambled

MOST_SETS = 24
MOST_COMBINATIONS = 100_000
DECIDED = "right", "wrong", "blank", "relation", "fractional"  # any other may be a slip of form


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

    @property
    def key(self) -> str:
        """Under which the page stores what is typed for this set."""
        return repr(list(self.given.values()))

    @property
    def withheld_key(self) -> str:
        """An author may make the task from its answer, and then the key would tell it."""
        return f"#{scrambled(self.key).hex()[:12]}"

    def translating(self, original: Callable[[], "NumberSet"]) -> "NumberSet":
        def translated(quantity: Quantity) -> Quantity:
            return quantity.translating(lambda: _by_name(original())[quantity.name])

        return replace(
            self,
            quantities=[*map(translated, self.quantities)],
            on_the_way=[*map(translated, self.on_the_way)],
        )


@dataclass(frozen=True)
class Numbers(Exercise):
    kind = "numbers"
    sets: list[NumberSet]  # the first is the printed one

    @property
    def shared_data(self) -> Data:
        return {"messages": MESSAGES, **typed.grammar()}

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        variant = named.pop("variant", 0)
        if variant not in range(len(self.sets)):
            last = len(self.sets) - 1
            return Verdict(False, tr("Wähle für variant eine Zahl von 0 bis {last}.", last=last))
        chosen = self.sets[int(variant)]
        verdict = misnamed(answer, named, _names(chosen))
        if verdict is not None:
            return verdict
        states = {each.judge(named.get(each.name))[0] for each in chosen.quantities}
        if states == {"right"}:
            return TypesetVerdict(True, tr("Richtig."))
        is_unfinished = states <= {"blank", "right"}
        head = tr("Noch nicht gelöst.") if is_unfinished else tr("Noch nicht richtig.")
        if variant:
            given = ", ".join(f"`{name} = {_plain(value)}`" for name, value in chosen.given.items())
            head += " " + tr("Rechne mit {given}.", given=given)
        lines = [head, ""]
        tried = [each for each in chosen.on_the_way if each.name in named]
        for each in *tried, *chosen.quantities:
            state, hint = each.judge(named.get(each.name))
            lines.append(f"- {each.label}: {tr(MESSAGES[state])} {hint}".strip())
        if chosen.on_the_way and "wrong" in states and not tried:
            keywords = ", ".join(f"`{each.name}=…`" for each in chosen.on_the_way)
            how = tr("Um den Fehler zu finden, gib Zwischenergebnisse an:")
            lines += ["", f"{how} {keywords}"]
        if chosen.advice and "wrong" in states:
            lines += ["", chosen.advice]
        return TypesetVerdict(False, "\n".join(lines))

    def page_data(self, html: Html) -> Data:
        sets = [
            {
                "keys": self._keys(each),
                "quantities": [quantity.page_data(html) for quantity in each.quantities],
                "onTheWay": [quantity.page_data(html) for quantity in each.on_the_way],
                "advice": html(each.advice),
            }
            for each in self.sets
        ]
        return {"sets": sets}

    def blank_data(self, html: Html) -> Data:
        """Without the intermediate quantities, whose labels show the way."""
        sets = [
            {
                "keys": [each.withheld_key],
                "quantities": [quantity.blank_data(html) for quantity in each.quantities],
                "onTheWay": [],
            }
            for each in self.sets
        ]
        return {"sets": sets}

    def _keys(self, chosen: NumberSet) -> list[str]:
        """All that name a set, also if the definition has got further keywords at its end."""
        values, printed = (list(each.given.values()) for each in (chosen, self.sets[0]))
        shorter = [repr(values[:k]) for k in range(len(values)) if values[k:] == printed[k:]]
        return [chosen.key, chosen.withheld_key, *shorter]

    def mark(self, stored: Stored) -> Marking | None:
        last = _last_entries(stored)
        if last is None:
            return None
        key, entries = last
        variant = next((k for k, each in enumerate(self.sets) if key in self._keys(each)), None)
        if variant is None:
            parts = [Part(name, Code(text)) for name, text in entries.items()]
            unknown = tr("Die Aufgabe hat die Zahlen {numbers} nicht mehr.", numbers=key[:60])
            return Marking(None, unknown, parts)

        parts, states, mistakes = [], [], []
        for each in self.sets[variant].quantities:
            entry = each.entry(entries.get(each.name, ""))
            state, hint = each.judge(entry)
            if state == "thousands" and each.judge(typed.as_thousands(entry))[0] == "wrong":
                state = "wrong"  # in both readings, so a tutor need not look
            messages = {"wrong": tr("Nicht richtig."), "blank": tr("Keine Antwort.")}
            remark = Markdown(f"{messages.get(state) or tr(MESSAGES[state])} {hint}")
            parts.append(Part(Markdown(each.label), Code(entry), state == "right", [remark]))
            states.append(state)
            if state == "wrong" and hint:
                mistakes.append(Markdown(hint))
        right, asked = states.count("right"), len(states)
        verdict = tr("Richtige Antworten: {right} von {asked}.", right=right, asked=asked)
        doubt = self._doubt(states, entries)
        return Marking(Fraction(right, asked), verdict, parts, mistakes, None, doubt, variant)

    def _doubt(self, states: list[str], entries: dict[str, str]) -> str:
        if not set(states) <= set(DECIDED):
            return tr("Eine Antwort scheitert vielleicht nur an ihrer Schreibweise oder Rundung.")
        if "wrong" not in states or all(isinstance(q, Choice) for q in self.sets[0].quantities):
            return ""
        for variant, other in enumerate(self.sets):
            judged = (q.judge(q.entry(entries.get(q.name, ""))) for q in other.quantities)
            if all(state == "right" for state, _ in judged):
                return tr("Für Variante {variant} wäre alles richtig.", variant=variant)
        return ""

    def marking_rule(self) -> str:
        return tr("Jedes Feld zählt gleich viel. Zwischenergebnisse zählen nicht.")

    def translating(self, original: Callable[[], "Numbers"]) -> "Numbers":
        def original_set(place: int) -> NumberSet:
            return original().sets[place]

        sets = enumerate(self.sets)
        return Numbers([each.translating(partial(original_set, place)) for place, each in sets])

    def asking(self) -> Asking:
        printed = self.sets[0]
        legend = "\n".join(each.legend() for each in printed.quantities)
        legend += "\n\n" + tr("Schreibe etwa `0.25` oder `1 / 4`. Drei gültige Ziffern genügen.")
        arguments = [f"{each.name}=..." for each in printed.quantities]
        if len(self.sets) > 1:
            last = len(self.sets) - 1
            legend += " " + tr("Mit `variant` von 0 bis {last} wählst du die Zahlen.", last=last)
            arguments.append("variant=0")
        if printed.on_the_way:
            steps = "\n".join(each.legend() for each in printed.on_the_way)
            how = tr("Auch diese Größen kannst du `check` übergeben, um einen Fehler zu finden.")
            legend += "\n\n" + folded(tr("Zwischenergebnisse"), how, steps)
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


def _last_entries(stored: Stored) -> tuple[str, dict[str, str]] | None:
    """Of the set that was shown last or, if nothing was typed for it, of the last one begun."""
    begun = {}
    for key, typed_in in mapping_in(stored.get("sets")).items():
        entries = mapping_in(mapping_in(typed_in).get("entries"))
        if filled := {name: text for name, text in entries.items() if text_in(text).strip()}:
            begun[key] = filled
    if not begun:
        return None
    shown = text_in(stored.get("given"))
    key = shown if shown in begun else list(begun)[-1]
    return key, begun[key]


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


def _by_name(found: NumberSet) -> dict[str, Quantity]:
    return {each.name: each for each in (*found.quantities, *found.on_the_way)}


def _values(found: NumberSet) -> list[str]:
    return [f"{q.value:.6g}" if isinstance(q, Number) else q.value for q in found.quantities]


def _plain(value: Any) -> str:
    return f"({', '.join(map(_plain, value))})" if isinstance(value, tuple | list) else str(value)
