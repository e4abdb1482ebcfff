"""Exercises that ask for a function, which is tried on cases."""

import copy
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

import numpy as np

from ..language import tr
from .kind import Exercise, Verdict, one_line
from .marking import Code, Marking, Part, Stored, text_in
from .registry import define, scrambled
from .source import Source

Case = tuple[Any, ...]
Results = Sequence[float] | str  # one for each case, or only the fingerprint of them all


@dataclass(frozen=True)
class Program(Exercise):
    kind = "program"
    cases: Sequence[Case]
    arguments: Sequence[str]  # their names
    values: Results
    mistakes: Mapping[str, Results]  # a hint, and the results that earn it

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        if named or not callable(answer):
            return Verdict(False, tr("Übergib die Funktion selbst, ohne Klammern dahinter."))
        results = []
        for case in self.cases:
            result = self._try(answer, case)
            if isinstance(result, Verdict):
                return result
            results.append(result)
        if _agreeing(results, self.values).all():
            return Verdict(True, tr("Richtig."))
        earned = (hint for hint, wrong in self.mistakes.items() if _agreeing(results, wrong).all())
        hint = next((f" {hint}" for hint in earned), "")
        if isinstance(self.values, str):
            return Verdict(False, tr("Noch nicht richtig.") + hint)
        k = _agreeing(results, self.values).argmin()
        got, wanted = f"{results[k]:.7g}", f"{self.values[k]:.7g}"
        reason = tr("Noch nicht richtig: {got} statt {wanted}.", got=got, wanted=wanted)
        return self._rejected(reason + hint, self.cases[k])

    def mark(self, stored: Stored) -> Marking | None:
        """`edited` is the cell's present code, and `source` what last ran. Neither runs here."""
        source = text_in(stored.get("edited")) or text_in(stored.get("source"))
        if not source.strip():
            return None
        return Marking(None, tr("Das Programm wurde nicht ausgeführt."), [Part("", Code(source))])

    def marking_rule(self) -> str:
        return tr("Programme werden von Hand bewertet.")

    def withheld(self, source: Source) -> str:
        """The cases and the hints stay. Of the results, only their fingerprints do."""
        mistakes = {hint: fingerprint(results) for hint, results in self.mistakes.items()}
        known = f"{self.arguments!r}, {fingerprint(self.values)!r}, {mistakes!r}"
        return source.replaced_by(
            "from rlmbook.exercises import programs as _programs\n"
            f"_programs.define({source.number!r}, "
            f"_programs.Program({source.keyword('cases')}, {known}))"
        )

    @staticmethod
    def solution(source: Source) -> str:
        return f"```python\n{source.function(1)}\n```"

    def _try(self, answer: Callable[..., Any], case: Case) -> float | Verdict:
        arguments = copy.deepcopy(case)
        try:
            result = answer(*arguments)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            return self._rejected(tr("Deine Funktion bricht ab ({cause}).", cause=cause), case)
        if result is None or result is ...:
            text = tr("Noch nicht gelöst: Deine Funktion gibt kein Ergebnis zurück.")
            return Verdict(False, text)
        number = _number(result)
        if number is None:
            got = shorten(_shown(result), 70, placeholder=" …")
            reason = tr("Erwartet wird eine einzelne Zahl, nicht {got}.", got=got)
            return self._rejected(reason, case)
        for name, old, new in zip(self.arguments, case, arguments, strict=True):
            if _shown(old) != _shown(new):
                text = tr("Deine Funktion verändert {name}. Arbeite auf Kopien.", name=name)
                return Verdict(False, text)
        return number

    def _rejected(self, reason: str, case: Case) -> Verdict:
        pairs = zip(self.arguments, case, strict=True)
        lines = "".join(f"\n  {name} = {_shown(value)}" for name, value in pairs)
        return Verdict(False, f"{reason} {tr('Aufgerufen mit')}{lines}")


def program(
    number: str,
    solution: Callable[..., Any],
    /,
    *,
    cases: Sequence[Case],
    mistakes: Mapping[str, Callable[..., Any]] = {},
) -> None:
    """Define an exercise by its solution. `mistakes` has a hint for each known wrong function."""

    def results(function: Callable[..., Any]) -> list[float]:
        return [float(function(*copy.deepcopy(case))) for case in cases]

    values = results(solution)
    wrong = {one_line(hint): results(function) for hint, function in mistakes.items()}
    for hint in wrong:
        if _agreeing(wrong[hint], values).all():
            raise ValueError(f"exercise {number}: no case exposes the mistake {hint!r}")
    define(number, Program(cases, list(inspect.signature(solution).parameters), values, wrong))


def fingerprint(results: Results) -> str:
    """Of all results together, to five digits. The factor keeps round numbers off a tie."""
    if isinstance(results, str):
        return results
    return scrambled([f"{round(value, 8) * 1.0000123 + 0.0:.4e}" for value in results]).hex()[:16]


def _agreeing(results: Sequence[float], expected: Results) -> Any:
    if isinstance(expected, str):
        return np.array([fingerprint(results) == expected])
    return np.isclose(results, expected, rtol=1e-6, atol=1e-9)


def _number(result: Any) -> float | None:
    """The one real number in `result`, which may be wrapped in an array or a list."""
    try:
        item = np.asarray(result).item()
        return None if isinstance(item, bool | str | bytes) else float(item)
    except (ValueError, TypeError, OverflowError):
        return None


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_shown, value))})"
    return f"np.array({value.tolist()})" if isinstance(value, np.ndarray) else repr(value)
