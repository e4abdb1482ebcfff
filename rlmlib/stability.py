"""What is measured: the left side of Definition 13.1, and its relative, leave-one-out."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from . import accuracy, checks, subclasses
from .arrays import Array, ReadOnly, frozen
from .learner import Fit, Learner, complaint_about, make_fit, objective_size, pose
from .losses import KinkedLoss, Logistic, Squared
from .regularizers import ElasticNet
from .solvers import strategy
from .solvers.arithmetic import dot, rounding
from .solvers.certificate import Solution
from .solvers.problem import Problem

MAX_WORK = 10**12  # operations to solve and certify all m samples, up to a small factor

Progress = Callable[[int, int], object]


@dataclass(frozen=True, eq=False)
class Swaps(ReadOnly):
    """The m solutions w^i, and by how much each one loses on the example that it has not seen."""

    #: The solution on S itself.
    fit: Fit
    #: Shape (m, n): row i is w^i.
    W: Array
    #: Shape (m,): the duality gap of each w^i.
    gaps: Array
    #: Shape (m,): ℓ(w^i, z_i) − ℓ(w*, z_i). Their maximum is a lower bound on δ(m).
    differences: Array
    #: Shape (m,): a certified bound on the numerical error of each difference.
    error: Array

    def __repr__(self) -> str:
        return (
            f"Swaps(m={len(self.W)}, largest difference={self.differences.max():.4g}, "
            f"mean={self.differences.mean():.4g}, error<={self.error.max():.0e})"
        )


def replace_one(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    X_new: ArrayLike,
    y_new: ArrayLike,
    *,
    tol: float | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Swaps:
    """ℓ(w^i, z_i) − ℓ(w*, z_i) for every i, where S^i has row i replaced by new row i.

    :param learner: What is fitted, to S and to each S^i.
    :param X: Shape (m, n), or (m,) for a single feature: the examples of S.
    :param y: Shape (m,): their labels.
    :param X_new: Shaped like X: row i takes the place of row i in S^i.
    :param y_new: Shape (m,): their labels.
    :param tol: The gap that each solution must reach, as in `Learner.fit`.
    :param progress: Called as `progress(done, m)` while the work goes on.

    >>> X, y = rlm.datasets.family_f(k=2)
    >>> svm = rlm.Learner(rlm.Hinge(), rlm.L2(1))
    >>> rlm.replace_one(svm, X, y, X, -y).differences.round(9)
    array([0.2, 0.2, 0.2, 0.2, 0.2])
    """
    problem, tol = _checked(learner, X, y, tol, progress)
    names, classification = checks.column_names(X), problem.loss.classification
    if (rows := checks.shape(X_new)[:1]) not in ((), (0,), (problem.m,)):
        checks.features(X_new, "X_new")  # any other fault is the likelier cause
        raise ValueError(f"lengths differ: X_new has {rows[0]} rows, X has {problem.m}")
    new = checks.examples(X_new, y_new, classification, problem.n, names, "_new")

    base = strategy.solve(problem, 0.0)
    fit = make_fit(learner, problem, base, names)
    found, complaint = _solve_all(problem.swapped(*new), base, tol, progress)
    (before, error), (after, error_after) = _losses(problem, base.found), _losses(problem, found)
    differences, error = after - before, error + error_after
    useless = accuracy.useless_error("differences", differences, error, problem.loss, problem.y)
    accuracy.report(
        complaint or complaint_about(fit, problem, base, tol) or (None if tol else useless)
    )
    return Swaps(fit, *map(frozen, (found.W, found.gap, differences, error)))


@dataclass(frozen=True, eq=False)
class LeaveOneOut(ReadOnly):
    """The m solutions that have each not seen one example, and their losses on it."""

    #: Shape (m, n): row i is learned from S without z_i.
    W: Array
    #: Shape (m,): the duality gap of each row of W.
    gaps: Array
    #: Shape (m,): the loss of row i of W on z_i. The mean estimates the true risk.
    losses: Array
    #: Shape (m,): a certified bound on the numerical error of each loss.
    error: Array

    def __repr__(self) -> str:
        return (
            f"LeaveOneOut(m={len(self.W)}, mean loss={self.losses.mean():.4g}, "
            f"error<={self.error.max():.0e})"
        )


def leave_one_out(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    *,
    tol: float | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> LeaveOneOut:
    """For every i, learn from the m − 1 examples other than z_i and take the loss on z_i.

    :param learner: What is fitted, m times.
    :param X: Shape (m, n), or (m,) for a single feature, with m ≥ 2.
    :param y: Shape (m,): the labels.
    :param tol: The gap that each solution must reach, as in `Learner.fit`.
    :param progress: Called as `progress(done, m)` while the work goes on.

    >>> ridge = rlm.Learner(rlm.Squared(), rlm.L2(1))
    >>> rlm.leave_one_out(ridge, [1, 1], [2, 4]).losses.round(9)
    array([0., 9.])
    """
    problem, tol = _checked(learner, X, y, tol, progress)
    # An example with x = 0 adds only a constant. So the objective without z_i, times this share,
    # is that of a swap for x = 0 with the regulariser share·R.
    share = (checks.count(problem.m, "the number of examples", minimum=2) - 1) / problem.m
    problem = replace(problem, R=ElasticNet(share * problem.R.alpha, share * problem.R.l1))
    swapped = problem.swapped(np.zeros_like(problem.X), problem.y)
    found, complaint = _solve_all(swapped, strategy.solve(problem, 0.0), tol, progress, share)
    losses, error = _losses(problem, found)
    useless = accuracy.useless_error("losses", losses, error, problem.loss, problem.y)
    accuracy.report(complaint or (None if tol else useless))
    return LeaveOneOut(*map(frozen, (found.W, found.gap / share, losses, error)))


def _checked(
    learner: Learner, X: ArrayLike, y: ArrayLike, tol: float | None, progress: Progress | None
) -> tuple[Problem, float | None]:
    if not isinstance(learner, Learner):
        raise TypeError(f"learner must be a Learner, got {learner!r:.60}")
    subclasses.not_overridden(learner, Learner, "fit")
    if not (progress is None or callable(progress)):
        raise TypeError(f"progress must be a function of (done, m), got {progress!r}")
    (m, n, *_), loss = (*checks.shape(X), 1, 1), learner.loss
    work, formula = m * m * n, "m*m*n"  # a pass over S for each sample
    needs_no_pass = isinstance(loss, KinkedLoss) or type(loss) in (Squared, Logistic)
    if needs_no_pass and learner.domain is None and learner.regularizer.l1 == 0:
        power = 2 if type(loss) is Squared else 3
        work, formula = min((work, formula), (m * n**power, f"m*n**{power}"))
    checks.limit(work, MAX_WORK, f"{formula} for X")
    return pose(learner, X, y), None if tol is None else checks.number(tol, "tol", positive=True)


def _solve_all(
    swapped: Problem,
    base: strategy.Minimum,
    tol: float | None,
    progress: Progress | None,
    share: float = 1.0,
) -> tuple[Solution, str | None]:
    """All solutions, and a complaint if a gap, divided by `share`, misses its own tolerance."""
    loss, R, size = swapped.loss, swapped.R, objective_size(swapped, base)
    found = strategy.solve_swaps(swapped, base, size, tol and share * tol, progress)
    sizes: Array | float = size
    if found.gap.max() > share * accuracy.TOLERANCE * max(1, size):  # a new example may add to it
        new = accuracy.movable_loss(loss, dot(found.W, swapped.X_new), swapped.y_new)
        sizes = size + R._value(found.W) + new / swapped.m
    return found, accuracy.missed_gap(found.gap / share, sizes, tol)


@np.errstate(all="ignore")
def _losses(problem: Problem, found: Solution) -> tuple[Array, Array]:
    """The loss of w on each row of S, and how far it can move while w stays within its radius."""
    loss, X, y, W = problem.loss, problem.X, problem.y, found.W
    radius = np.sqrt(found.gap) / math.sqrt(problem.R.alpha)  # √(2·gap/σ), without overflow
    reach = np.sqrt(np.vecdot(X, X)) * (radius + rounding(problem.n) * np.sqrt(np.vecdot(W, W)))
    value = loss.value(p := dot(X, W), y)
    # A convex function falls on one side by no more than it rises on the other.
    highest = np.maximum(loss.value(p - reach, y), loss.value(p + reach, y))
    error = np.abs(highest - value) + rounding(problem.n) * highest
    return value, np.where(np.isnan(error), np.inf, error)
