"""Checks for the programming exercises. Their feedback is part of the book, and so in German.

An exercise is a list of cases and the right value for each, so this file holds no solution.
"""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any, NamedTuple

import numpy as np

import rlmlib as rlm

Answer = Callable[..., Any]


@dataclass(frozen=True)
class Verdict:
    """True if the answer is right. In a notebook it shows as its explanation."""

    right: bool
    text: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.text


class _Exercise(NamedTuple):
    arguments: str  # their names, as in the notebook
    cases: Sequence[tuple[Any, ...]]
    values: Sequence[float]
    mistakes: Mapping[str, Sequence[float]]  # a hint, and the values of the answer that earns it


def check(exercise: str, answer: Answer) -> Verdict:
    """Try your function for an exercise such as "1.2" on several inputs, and say what is wrong.

    A wrong or unfinished answer raises nothing, so the rest of the notebook still runs.

    >>> from rlmbook.exercises import check
    >>> check("11.1", lambda C, m, r: 0)
    Noch nicht richtig: 0 statt 8. Aufgerufen mit
      C = 1.0
      m = 100
      r = 2.0
    """
    if exercise not in _EXERCISES:
        raise ValueError(f"exercise must be one of {list(_EXERCISES)}, got {exercise!r}")
    if not callable(answer):
        return Verdict(False, "Übergib die Funktion selbst, ohne Klammern dahinter.")
    names, cases, values, mistakes = _EXERCISES[exercise]

    def rejected(reason: str, case: tuple[Any, ...]) -> Verdict:
        pairs = zip(names.split(", "), case, strict=True)
        lines = "".join(f"\n  {name} = {_shown(value)}" for name, value in pairs)
        return Verdict(False, f"{reason} Aufgerufen mit{lines}")

    results = []
    for case in cases:
        arguments = copy.deepcopy(case)
        try:
            result = answer(*arguments)
        except Exception as error:
            return rejected(f"Deine Funktion bricht ab ({type(error).__name__}: {error}).", case)
        if result is None or result is ...:
            return Verdict(False, "Noch nicht gelöst: Deine Funktion gibt kein Ergebnis zurück.")
        if (number := _number(result)) is None:
            got = shorten(_shown(result), 70, placeholder=" …")
            return rejected(f"Erwartet wird eine einzelne Zahl, nicht {got}.", case)
        for name, old, new in zip(names.split(", "), case, arguments, strict=True):
            if _shown(old) != _shown(new):
                return Verdict(False, f"Deine Funktion verändert {name}. Arbeite auf Kopien.")
        results.append(number)

    def agreeing(expected: Sequence[float]) -> Any:
        return np.isclose(results, expected, rtol=1e-6, atol=1e-9)

    if agreeing(values).all():
        return Verdict(True, "Richtig.")
    k = agreeing(values).argmin()
    hint = next((f" {hint}" for hint, wrong in mistakes.items() if agreeing(wrong).all()), "")
    return rejected(f"Noch nicht richtig: {results[k]:.7g} statt {values[k]:.7g}.{hint}", cases[k])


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


_X, _Y = np.array([[1.0, 2], [-1, 0.5], [0.5, -1]]), np.array([1.0, -1, 1])
_U, _V = np.array([1.0, 2]), np.array([-2.0, 0.5])
_ALPHAS = [0.1, 0.001, 10, 0.03, 1, 0.3, 0.01, 3]
_SVM, _RIDGE = rlm.Learner(rlm.Hinge(), rlm.L2(1)), rlm.Learner(rlm.Squared(), rlm.L2(0.5))

_EXERCISES = {
    "1.2": _Exercise(
        "w, X, y",
        [(_U, _X, _Y), (_V, _X, _Y), (_U / 4, _X[:2], -_Y[:2])],
        [1.16666667, 2.58333333, 1.625],
        {
            "Du summierst; gesucht ist der Mittelwert.": [3.5, 7.75, 3.25],
            "Teile durch die Zahl der Zeilen.": [1.75, 3.875, 1.625],
            "Prüfe das Vorzeichen vor y.": [2.33333333, 0, 0.5],
            "Das Label fehlt.": [1.16666667, 1.5, 0.5],
            "Schneide jeden Loss bei null ab.": [-0.166666667, 2.58333333, 1.625],
            "Schneide erst ab, und mittle dann.": [0, 2.58333333, 1.625],
            "Der Knick liegt nicht bei null.": [0.5, 1.58333333, 0.625],
            "Das ist der 0/1-Loss.": [0.666666667, 1, 1],
        },
    ),
    "2.4": _Exercise(
        "f, u, v, lam",
        [
            (rlm.L2(3), _U, _V, 0.5),
            (rlm.ElasticNet(1, 2), _U, _V, 0.2),
            (rlm.ElasticNet(2, 0.5), _V, -_U, 0.9),
        ],
        [6, 2.88888889, 4.61302682],
        {
            "In der Definition steht σ/2.": [3, 1.44444444, 2.30651341],
            "Der Abstand muss quadriert werden.": [20.1246118, 9.6896279, 12.4209548],
            "Ziehe die Funktion von der Sehne ab, nicht umgekehrt.": [-6, -2.88888889, -4.61302682],
            "Das Gewicht lam gehört zu u.": [6, 3.77777778, 4.1532567],
            "lam ist nicht immer 1/2.": [6, 3.42222222, 4.27586207],
        },
    ),
    "3.5": _Exercise(
        "learner, X, y, i, x_new, y_new",
        [
            (_SVM, _X, _Y, 2, _V, 1.0),
            (_RIDGE, _X, _Y, 1, _U, -2.5),
            (_RIDGE, _X, _Y, 2, _X[2], 1.5),  # here the loss falls
        ],
        [0.458333333, 0.33590234, -0.151279399],
        {
            "Prüfe das Vorzeichen.": [-0.458333333, -0.33590234, 0.151279399],
            "Lass den Betrag weg.": [0.458333333, 0.33590234, 0.151279399],
            "Werte am alten Punkt aus, nicht am neuen.": [-0.958333333, -6.57521962, -0.283670145],
            "Werte nur an Zeile i aus.": [0.305555556, 1.0009676, -0.0486487886],
            "Gefragt ist der Loss, nicht die Zielfunktion.": [0.0694444444, 1.78471029, 0.27377892],
            "Der neue Punkt fehlt.": [0.175, 0.012750672, 0.242472532],
            "Der alte Punkt muss dem neuen weichen.": [0.21875, 0.146053145, -0.191559976],
        },
    ),
    "4.4": _Exercise(
        "alphas, training, validation",
        [
            (_ALPHAS, (_X, _Y), (_X, 0.9 * _Y)),
            (_ALPHAS, (_X, _Y), (_X, 0.5 * _Y)),
            (_ALPHAS[:5], (_X, _Y), (_X[:2], np.array([1.0, 0.3]))),
            (_ALPHAS[3:], (_X, _Y), (2 * _X, np.array([2.0, -2, -1]))),
        ],
        [0.1, 1, 1, 0.3],
        {
            "Lerne auf training und vergleiche auf validation.": [0.001, 0.001, 0.001, 0.01],
            "Gesucht ist der kleinste Fehler, nicht der größte.": [10, 0.001, 0.001, 3],
            "Gib α zurück, nicht seine Position.": [0, 4, 4, 2],
            "Gib α zurück, nicht den Fehler.": [
                0.0401943233,
                0.0237694975,
                0.434056987,
                1.36579028,
            ],
        },
    ),
    "11.1": _Exercise(
        "C, m, r",
        [(1.0, 100, 2.0), (0.05, 30, 3.0), (4.0, 10, 0.5)],
        [8, 0.9, 2],
        {
            "Ein Faktor 2 fehlt: Es ist C = 1/(2αm).": [4, 0.45, 1],
            "Ein Faktor 2 ist zu viel: Es ist σ = 2α.": [16, 1.8, 4],
            "Bei festem C hängt α selbst von m ab.": [0.08, 0.03, 0.2],
            "ρ geht quadratisch ein.": [4, 0.3, 4],
        },
    ),
}
