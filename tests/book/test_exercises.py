"""The checks' values, derived again from the notebooks' solutions and from wrong answers.

For a new check, enter its cases with any values: a failure here prints the ones to enter.
"""

import ast
import re
from fractions import Fraction

import numpy as np
import pytest

import rlmlib as rlm
from booktools import course, notebooks
from booktools.sources.published import published, tags
from rlmbook.exercises import _EXERCISES, check


def sag(f, u, v, lam):
    return (lam * f(u) + (1 - lam) * f(v) - f(lam * u + (1 - lam) * v)) / (lam * (1 - lam))


def swap(report, copy=np.array):
    def answer(learner, X, y, i, x_new, y_new):
        before, old, S = learner.fit(X, y), (X[[i]], y[[i]]), (X, y)
        X, y = copy(X), copy(y)
        X[i], y[i] = x_new, y_new
        places = {"old": old, "new": (X[[i]], y[[i]]), "S": S}
        after = learner.fit(X, y)
        growth = {name: after.loss(*z) - before.loss(*z) for name, z in places.items()}
        return report(growth | {"objective": after.objective - before.objective})

    return answer


def refitted(change):
    def answer(learner, X, y, i, x_new, y_new):
        after = learner.fit(change(X, i, x_new), change(y, i, y_new))
        return after.loss(X[[i]], y[[i]]) - learner.fit(X, y).loss(X[[i]], y[[i]])

    return answer


def choice(score, best=min):
    def answer(alphas, S, T):
        return best(alphas, key=lambda a: score(rlm.Learner(rlm.Squared(), rlm.L2(a)), S, T))

    return answer


def validation_errors(alphas, S, T):
    return [rlm.Learner(rlm.Squared(), rlm.L2(a)).fit(*S).loss(*T) for a in alphas]


# Each hint, by a part of its text, and the wrong answer that earns it.
MISTAKES = {
    "1.2": {
        "summierst": lambda w, X, y: np.maximum(0, 1 - y * (X @ w)).sum(),
        "Zeilen": lambda w, X, y: np.maximum(0, 1 - y * (X @ w)).sum() / len(w),
        "Vorzeichen": lambda w, X, y: np.maximum(0, 1 + y * (X @ w)).mean(),
        "Label": lambda w, X, y: np.maximum(0, 1 - X @ w).mean(),
        "jeden Loss": lambda w, X, y: (1 - y * (X @ w)).mean(),
        "mittle dann": lambda w, X, y: max(0, (1 - y * (X @ w)).mean()),
        "Knick": lambda w, X, y: np.maximum(0, -y * (X @ w)).mean(),
        "0/1": lambda w, X, y: np.mean(y * (X @ w) <= 0),
    },
    "2.4": {
        "σ/2": lambda f, u, v, t: sag(f, u, v, t) / sum((u - v) ** 2),
        "quadriert": lambda f, u, v, t: 2 * sag(f, u, v, t) / np.hypot(*u - v),
        "umgekehrt": lambda f, u, v, t: -2 * sag(f, u, v, t) / sum((u - v) ** 2),
        "Gewicht": lambda f, u, v, t: 2 * sag(f, v, u, t) / sum((u - v) ** 2),
        "1/2": lambda f, u, v, t: 2 * sag(f, u, v, 0.5) / sum((u - v) ** 2),
    },
    "3.5": {
        "Vorzeichen": swap(lambda growth: -growth["old"]),
        "Betrag": swap(lambda growth: abs(growth["old"])),
        "am alten": swap(lambda growth: growth["new"]),
        "Zeile i": swap(lambda growth: growth["S"]),
        "Zielfunktion": swap(lambda growth: growth["objective"]),
        "fehlt": refitted(lambda rows, i, new: np.delete(rows, i, axis=0)),
        "weichen": refitted(lambda rows, i, new: np.append(rows, [new], axis=0)),
    },
    "4.4": {
        "auf training": choice(lambda ridge, S, T: ridge.fit(*S).loss(*S)),
        "kleinste": choice(lambda ridge, S, T: ridge.fit(*S).loss(*T), max),
        "Position": lambda *data: np.argmin(validation_errors(*data)),
        "den Fehler": lambda *data: min(validation_errors(*data)),
    },
    "11.1": {
        "fehlt": lambda C, m, r: C * r**2,
        "zu viel": lambda C, m, r: 4 * C * r**2,
        "von m ab": lambda C, m, r: 2 * C * r**2 / m,
        "quadratisch": lambda C, m, r: 2 * C * r,
    },
}


def code(exercise):
    cells = published(course.exercises()[exercise]).cells
    return [cell for cell in cells if cell.cell_type == "code"]


def solution(exercise):
    """The function that the solution cell checks. Only imports and definitions are run."""
    names = {}
    for cell in code(exercise):
        kinds = ast.Import, ast.ImportFrom, ast.FunctionDef
        for node in (node for node in ast.parse(cell.source).body if isinstance(node, kinds)):
            exec(ast.unparse(node), names)
        if "solution" in tags(cell) and (
            call := re.search(rf'check\("{exercise}", (\w+)', cell.source)
        ):
            return names[call[1]]
    pytest.fail(f"no solution cell checks {exercise}")


def assert_values(stored, answer, cases):
    values = [float(f"{answer(*case):.9g}") for case in cases]
    assert stored == pytest.approx(values, rel=1e-8, abs=1e-12), f"enter {values}"


@pytest.mark.parametrize("exercise", _EXERCISES)
def test_the_values_are_those_of_the_solution(exercise):
    answer = solution(exercise)
    assert_values(_EXERCISES[exercise].values, answer, _EXERCISES[exercise].cases)
    assert check(exercise, answer)


@pytest.mark.parametrize("exercise", _EXERCISES)
def test_each_mistake_earns_its_own_hint(exercise):
    _, cases, _, hints = _EXERCISES[exercise]
    assert len(hints) == len(MISTAKES[exercise])
    for words, answer in MISTAKES[exercise].items():
        (hint,) = (hint for hint in hints if words in hint)
        assert_values(hints[hint], answer, cases)
        assert not (verdict := check(exercise, answer)) and hint in verdict.text


@pytest.mark.parametrize("exercise", _EXERCISES)
def test_feedback_names_the_arguments_as_the_notebook_does(exercise):
    stub = next(cell.source for cell in code(exercise) if f'check("{exercise}"' in cell.source)
    names = re.search(r"def \w+\((.*)\):", stub)[1].split(", ")
    for answer in lambda *_: 123.0, lambda: 0, lambda *_: "1":
        assert re.findall(r"\n  (\w+) = ", check(exercise, answer).text) == names


def test_every_check_in_the_book_exists():
    text = "".join(cell.source for path in notebooks() for cell in published(path).cells)
    assert set(re.findall(r'check\("(.+?)"', text)) == set(_EXERCISES)


@pytest.mark.parametrize(
    ("exercise", "answer", "feedback"),
    [
        ("1.2", lambda w, X, y: ..., "Noch nicht gelöst"),
        ("1.2", 0.5, "Funktion selbst"),
        ("1.2", lambda w, X, y: max(0, 1 - y * (X @ w)), "ValueError"),
        ("1.2", lambda w, X, y: np.nan, "nan statt"),
        ("1.2", lambda w, X, y: np.abs(1 - y * (X @ w)).mean(), "statt"),
        ("1.2", lambda w, X, y: np.mean(np.maximum(0, 1 - y * (X @ w)) ** 2), "statt"),
        ("1.2", lambda w, X, y: np.maximum(0, 1 - y * (X @ w)).sum() / 3, "statt"),
        ("2.4", lambda f, u, v, t: 8 * t * (1 - t) * sag(f, u, v, t) / sum((u - v) ** 2), "statt"),
        ("2.4", lambda f, u, v, t: 2 * sag(f, u, v, t) / sum(abs(u - v)) ** 2, "statt"),
        ("3.5", swap(lambda growth: max(0, growth["old"])), "0 statt -"),
        ("3.5", swap(lambda growth: growth["old"], np.asarray), "verändert X"),
        ("3.5", refitted(lambda rows, i, new: np.append([new], rows[1:], axis=0)), "statt"),
        ("4.4", choice(lambda ridge, S, T: ridge.fit(*T).loss(*T)), "auf training"),
        ("4.4", choice(lambda ridge, S, T: ridge.fit(*T).loss(*S)), "statt"),
        ("4.4", choice(lambda r, S, T: abs(r.fit(*S).predict(T[0]) - T[1]).mean()), "statt"),
        ("4.4", choice(lambda r, S, T: (h := r.fit(*S)).loss(*T) + r.regularizer(h.w)), "statt"),
        ("4.4", lambda A, S, T: sorted(A)[np.argmin(validation_errors(A, S, T))], "statt"),
        ("4.4", lambda A, S, T: A.sort() or A[0], "verändert alphas"),
        ("4.4", lambda A, S, T: T[1].fill(0) or A[0], "verändert validation"),
        ("11.1", lambda C, m, r: r**2 / (C * m), "statt"),
    ],
)
def test_other_wrong_answers_are_rejected_with_their_reason(exercise, answer, feedback):
    verdict = check(exercise, answer)
    assert not verdict and feedback in repr(verdict)


@pytest.mark.parametrize(
    "result",
    [(np.ones(3), np.ones((3, 2))), [1, [2]], np.ones(3), [], "8", {8}, True, 8j, 10**400, print],
    ids=lambda result: type(result).__name__,
)
def test_what_is_not_a_number_is_named_and_raises_nothing(result):
    assert "einzelne Zahl" in check("1.2", lambda w, X, y: result).text


@pytest.mark.parametrize("held", [np.float32, Fraction, np.atleast_2d, lambda value: [value]])
def test_a_right_number_counts_however_it_is_held(held):
    right = solution("11.1")
    assert check("11.1", lambda *case: held(right(*case)))
