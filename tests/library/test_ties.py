"""Swaps and leave-one-out when most rows lie on their kinks."""

from fractions import Fraction

import numpy as np
import pytest

import rlmlib as rlm
from rlmlib.posing import pose
from rlmlib.solvers import screening, strategy, ties

from .reference import minimiser, swapped, value

pytestmark = pytest.mark.filterwarnings("ignore:Solution may be inaccurate")
KINDS = ["rare class", "one category decides", "one is a toss-up", "one block is free"]
KINDS += ["repeated rows", "mostly zeros"]


def tied(kind, m, seed):
    """The loss, X and y. With categories the tied rows do not span ℝⁿ, and w can move."""
    rng = np.random.default_rng(seed)
    numbers, category = rng.uniform(-1, 1, (m, 2)), rng.integers(3, size=m)
    score = numbers[:, 0] + rng.normal(size=m)
    X, y = np.column_stack([numbers, np.ones(m)]), np.where(score > 1.5, 1.0, -1.0)
    if kind == "mostly zeros":
        return rlm.Absolute(), X, score * (y > 0)
    if kind == "repeated rows":
        X = (6 * X).round() / 6
    elif kind == "one block is free":
        free = category[:, None] == 0
        X, y = np.column_stack([X * ~free, X * free]), np.where(category == 0, np.sign(score), y)
    elif kind != "rare class":
        X = np.column_stack([X, np.eye(3)[category]])
        y = np.where(category == 0, 1.0, -1.0)
    if kind == "one is a toss-up":  # as many of each class, or one more
        y[::10] *= -1
        y[category == 1] = np.resize([1, -1], np.count_nonzero(category == 1))
    return rlm.Hinge(), X / 2, y


def both_measures(kind, m, alpha, seed):
    (loss, X, y), (_, X_new, y_new) = tied(kind, m, seed), tied(kind, m, seed + 1)
    learner, data = rlm.Learner(loss, rlm.L2(alpha)), (X, y, X_new, y_new)
    return learner, data, rlm.replace_one(learner, *data), rlm.leave_one_out(learner, X, y)


@pytest.mark.parametrize("alpha", [1e-3, 1e-6])
@pytest.mark.parametrize("kind", KINDS)
def test_the_minima_are_those_of_cvxpy(kind, alpha):
    learner, data, swaps, loo = both_measures(kind, 400, alpha, seed=0)
    X, y = data[:2]
    assert np.mean(abs(X @ swaps.fit.w - y) < 1e-9) > 0.5
    for result in swaps, loo:
        assert result.gaps.max() <= 1e-12
        i = np.linalg.norm(result.W - swaps.fit.w, axis=1).argmax()
        S_i = swapped(*data, i) if result is swaps else (np.delete(X, i, axis=0), np.delete(y, i))
        excess = value(learner, *S_i, result.W[i]) - value(learner, *S_i, minimiser(learner, *S_i))
        assert -1e-9 <= excess <= result.gaps[i] + 1e-16


@pytest.mark.parametrize("kind", KINDS)
def test_a_swap_looks_at_few_rows_and_needs_no_newton(kind, monkeypatch):
    m, looks, slacks = 3000, [], screening.slacks
    monkeypatch.setattr(screening, "slacks", lambda *at: looks.append(at[1].size) or slacks(*at))
    monkeypatch.setattr(strategy, "_general", lambda *_, **__: pytest.fail("left to Newton"))
    both_measures(kind, m, 1e-3, seed=0)
    # In a toss-up, a third of the swaps take w across a whole category.
    assert sum(looks) < 2 * m * m / (3 if kind == "one is a toss-up" else 20)


def test_wrong_labels_among_tied_rows_need_no_newton(monkeypatch):
    """At this α hardly a row has a slope, so only rows that enclose the new one can balance it."""
    loss, X, y = tied("one category decides", 3000, seed=0)
    learner = rlm.Learner(loss, rlm.L2(1e-6))
    monkeypatch.setattr(strategy, "_general", lambda *_, **__: pytest.fail("left to Newton"))
    swaps = rlm.replace_one(learner, X, y, X, -y)
    i = swaps.gaps.argmax()
    S_i = swapped(X, y, X, -y, i)
    excess = value(learner, *S_i, swaps.W[i]) - value(learner, *S_i, minimiser(learner, *S_i))
    assert -1e-9 <= excess <= swaps.gaps[i] <= 1e-11


@pytest.mark.filterwarnings("ignore::rlmlib.ConvergenceWarning")
@pytest.mark.parametrize(("scale", "alpha"), [(1e45, 1), (1e-45, 1), (1, 5e-324), (1, 1e300)])
def test_ties_at_the_ends_of_float64(scale, alpha):
    loss, X, y = tied("mostly zeros", 40, seed=0)
    loo = rlm.leave_one_out(rlm.Learner(loss, rlm.L2(alpha)), scale * X, 0 * y)
    assert (loo.losses <= loo.error).all()  # w = 0 is the minimiser


@pytest.mark.parametrize("kind", KINDS)
def test_the_bound_covers_the_exact_slack_of_the_tied_rows(kind):
    loss, X, y = tied(kind, 150, seed=0)
    whole = pose(rlm.Learner(loss, rlm.L2(1e-3)), X, y)
    solved = strategy.solve(whole)
    j = np.flatnonzero(abs(solved.p - y) <= ties.tie_width(whole))
    rows = ties.TiedRows(whole, loss, solved.w, j, np.ones(len(j), dtype=int), solved.a[j])

    exact = np.vectorize(Fraction, otypes=[object])
    left, right, a, X_tied, y_tied = map(exact, (*loss.slopes(y[j]), solved.a[j], X[j], y[j]))
    moves = np.vstack([size * rows.axes for size in (0, 1e-16, 1e-15, 1e-9, 1)])
    bounds = rows.slack(solved.w + moves)
    for w, bound in zip(solved.w + moves, bounds, strict=True):
        residual = X_tied @ exact(w) - y_tied
        slack = np.maximum((left - a) * residual, (right - a) * residual).sum()
        # Every gap has an allowance of over a unit in the last place of each prediction.
        assert slack <= bound + 2**-52 * (abs(X[j]) @ abs(w)).sum()
    # A move of length 1 is covered exactly if it keeps the rows tied.
    free_directions = X.shape[1] - np.linalg.matrix_rank(X[j])
    assert np.isfinite(bounds[-X.shape[1] :]).sum() == free_directions
