"""What is measured: the left side of Definition 13.1, and its relative, leave-one-out.

As in the lecture, S^i is the sample S with its example z_i replaced by z′. The weights w* minimise
f = R + L_S, and the weights w^i minimise f^i = R + L_{S^i}.

A solver comes very close to a minimiser, and proves how close: the *gap* of a solution w is a bound
on f(w) − min f. Lemma 13.5 turns it into a distance, and that gives each result its error bar.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from . import accuracy, checks
from .arrays import Array, ReadOnly
from .error_bars import loss_error
from .learner import Fit, Learner, make_fit
from .measurable import check_measurable
from .posing import feature_names, pose, pose_swaps
from .regularizers import ElasticNet
from .solvers.arithmetic import dot
from .solvers.problem import Problem
from .solvers.strategy import Progress, solve, solve_swaps


def replace_one(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    X_new: ArrayLike,
    y_new: ArrayLike,
    *,
    tol: float | None = None,
    progress: Progress | None = None,
) -> "Swaps":
    """ℓ(w^i, z_i) − ℓ(w*, z_i) for every i: how much worse z_i fares once it is replaced.

    :param learner: What is fitted, to S and to each S^i.
    :param X: Shape (m, n), or (m,) for a single feature: the examples of S.
    :param y: Shape (m,): their labels.
    :param X_new: Shaped like X: its i-th row is the z′ of S^i. These are other examples than those
        of X, so only their position counts, also in a data frame.
    :param y_new: Shape (m,): their labels.
    :param tol: The gap that each solution must reach, as in `Learner.fit`.
    :param progress: Called as `progress(done, m)` while the work goes on.
    :returns: A `Swaps`, with the m differences, their error bars, w* and every w^i.

    >>> X, y = rlm.datasets.family_f(k=2)
    >>> svm = rlm.Learner(rlm.Hinge(), rlm.L2(1))
    >>> rlm.replace_one(svm, X, y, X, -y).differences.round(9)
    array([0.2, 0.2, 0.2, 0.2, 0.2])
    """
    check_measurable(learner, X, progress)
    tol = checks.tolerance(tol)
    names = feature_names(learner, X)  # if X is a data frame, X_new needs the same columns

    # State the problems: minimise f, and minimise f^i for each of the m samples S^i.
    f = pose(learner, X, y)  # holds the loss, R, M and the checked data
    every_f_i = pose_swaps(f, X_new, y_new, names)

    # Solve them. Each w^i lies near w*, so the search for it starts there.
    minimum = solve(f)  # as exactly as possible, since every difference rests on it
    solutions = solve_swaps(every_f_i, start=minimum, tol=tol, progress=progress)
    w_star = minimum.w
    W = solutions.W  # row i is w^i

    # Definition 13.1, for all i at once.
    loss_before = losses_on_S(f, w_star)  # ℓ(w*, z_i)
    loss_after = losses_on_S(f, W)  # ℓ(w^i, z_i)
    differences = loss_after - loss_before

    # The solver only comes very close to w* and w^i, so both losses can be slightly off.
    error = loss_error(f, minimum.solution) + loss_error(f, solutions)

    fit = make_fit(learner, minimum, names)  # what learner.fit(X, y) returns
    swaps = Swaps(fit=fit, W=W, gaps=solutions.gap, differences=differences, error=error)
    accuracy.warn_if_swaps_inaccurate(swaps, every_f_i, minimum, tol)
    return swaps


@np.errstate(all="ignore")  # a loss that overflows gets an infinite error bar
def losses_on_S(f: Problem, W: Array) -> Array:
    """ℓ(w, z_i) for every example z_i of S. W is one w for all of them, or has a row for each."""
    predictions = dot(f.X, W)  # ⟨w, x_i⟩, row by row
    return f.loss.value(predictions, f.y)


@dataclass(frozen=True, eq=False)
class Swaps(ReadOnly):
    """The m solutions w^i, and by how much each one loses on the example that it has not seen."""

    #: The solution on S itself, whose `w` is w*.
    fit: Fit
    #: Shape (m, n): row i is w^i.
    W: Array
    #: Shape (m,): the duality gap of each w^i, a proven bound on f^i(w^i) − min f^i.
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


def leave_one_out(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    *,
    tol: float | None = None,
    progress: Progress | None = None,
) -> "LeaveOneOut":
    """For every i, learn from the m − 1 examples other than z_i and take the loss on z_i.

    :param learner: What is fitted, m times.
    :param X: Shape (m, n), or (m,) for a single feature, with m ≥ 2.
    :param y: Shape (m,): the labels.
    :param tol: The gap that each solution must reach, as in `Learner.fit`.
    :param progress: Called as `progress(done, m)` while the work goes on.
    :returns: A `LeaveOneOut`, with the m losses, their error bars and the m solutions.

    >>> ridge = rlm.Learner(rlm.Squared(), rlm.L2(1))
    >>> rlm.leave_one_out(ridge, [1, 1], [2, 4]).losses.round(9)
    array([0., 9.])
    """
    check_measurable(learner, X, progress)
    tol = checks.tolerance(tol)
    f = pose(learner, X, y)
    m = checks.count(f.m, "the number of examples", minimum=2)

    # Without z_i, the learner minimises  R + 1/(m − 1)·Σ_{j≠i} ℓ(w, z_j).
    # Times share = (m − 1)/m, that is    share·R + 1/m·Σ_{j≠i} ℓ(w, z_j),  with the same minimiser.
    # The loss of an example with x = 0 does not depend on w. So leaving z_i out is the same as
    # replacing it by such an example, in the objective g = share·R + L_S.
    share = (m - 1) / m
    g = replace(f, R=ElasticNet(share * f.R.alpha, share * f.R.l1))
    every_g_i = g.swapped(X_new=np.zeros_like(g.X), y_new=g.y)

    minimum = solve(g)
    solutions = solve_swaps(every_g_i, start=minimum, tol=share * tol, progress=progress)
    W = solutions.W  # row i is learned without z_i
    gaps = solutions.gap / share

    losses = losses_on_S(g, W)
    error = loss_error(g, solutions)

    result = LeaveOneOut(W, gaps, losses, error)
    accuracy.warn_if_leave_one_out_inaccurate(result, every_g_i, minimum, tol)
    return result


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
