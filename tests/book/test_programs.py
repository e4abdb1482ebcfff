"""What `check` says to a function."""

import ast
import copy
import re
from fractions import Fraction

import numpy as np
import pytest

import rlmlib as rlm
from booktools import course
from booktools.sources.published import published

from .exercises import ALL

PROGRAMS = [number for number, each in ALL.items() if each.kind == "program"]


def check(number, answer):
    return ALL[number].exercise.check(answer, {})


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


@pytest.mark.parametrize("number", PROGRAMS)
def test_feedback_names_the_arguments_as_the_notebook_does(number):
    cells = published(course.exercises()[number]).cells
    stub = next(cell.source for cell in cells if f'check("{number}"' in cell.source)
    names = re.search(r"def \w+\((.*)\):", stub)[1].split(", ")
    for answer in lambda *_: 123.0, lambda: 0, lambda *_: "1":
        assert re.findall(r"\n  (\w+) = ", check(number, answer).text) == names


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
        ("3.5", swap(lambda growth: growth["new"]), "am alten Punkt"),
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
    assert check("11.1", lambda C, m, r: held(2 * C * r**2))


def test_a_loss_that_ignores_the_margin_is_wrong():
    assert not check("1.2", lambda w, X, y: np.where(y * (X @ w) <= 0, 1 - y * (X @ w), 0).mean())


OTHER_OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult}
OTHER_OPERATORS |= {ast.Pow: ast.Mult}
OTHER_WORDS = {"mean": "sum", "sum": "mean", "maximum": "minimum", "min": "max", "argmin": "argmax"}


def changes(node, arguments):
    """Each is a field of the node, and another value for it."""
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from (("value", node.value + step) for step in (1, -1, 0.25))
    if isinstance(node, ast.BinOp) and type(node.op) in OTHER_OPERATORS:
        yield "op", OTHER_OPERATORS[type(node.op)]()
    if isinstance(node, ast.Attribute) and node.attr in OTHER_WORDS:
        yield "attr", OTHER_WORDS[node.attr]
    if isinstance(node, ast.Name) and node.id in OTHER_WORDS:
        yield "id", OTHER_WORDS[node.id]
    if isinstance(node, ast.Name) and node.id in arguments and isinstance(node.ctx, ast.Load):
        yield from (("id", other) for other in arguments if other != node.id)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("number", PROGRAMS)
def test_no_mutant_of_a_solution_is_right(number):
    tree = ast.parse(ALL[number].definition.function(1))
    arguments = ALL[number].exercise.arguments

    def verdict(tree):
        names = {"np": np, "rlm": rlm}
        exec(ast.unparse(tree), names)
        return check(number, names[tree.body[0].name])

    assert verdict(tree)
    verdicts = {}
    for place, node in enumerate(ast.walk(tree)):
        for field, value in changes(node, arguments):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[place], field, value)
            verdicts[ast.unparse(mutant)] = verdict(mutant)
    assert [code for code, right in verdicts.items() if right] == []
    assert sum(" statt " in each.text for each in verdicts.values()) >= 3, "they only crash"
