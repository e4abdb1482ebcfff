"""What is measured: the left side of Definition 13.1, and its relative, leave-one-out.

As in the lecture, S^i is the sample S with its example z_i replaced by z′. The weights w* minimise
f = R + L_S, and the weights w^i minimise f^i = R + L_{S^i}.

Theorem 13.8 promises ℓ(w^i, z_i) − ℓ(w*, z_i) ≤ 2ρ²/(mσ). `replace_one` computes the left side, and
`Learner.stability_bound` the right side.

A solver comes very close to a minimiser, and proves how close: the *gap* of a solution w is a bound
on f(w) − min f. Lemma 13.5 turns the gap into a distance from the exact minimiser, and the slope of
the loss turns that distance into the error bar of each result.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from . import accuracy, checks
from .arrays import Array, ReadOnly
from .error_bars import loss_error, loss_error_at
from .learner import Fit, Learner, make_fit
from .posing import feature_names, pose, pose_swaps
from .preconditions import check_preconditions
from .regularizers import ElasticNet
from .solvers.arithmetic import rowwise_dot
from .solvers.problem import Problem
from .solvers.strategy import Progress, solve, solve_left_out, solve_swaps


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

    Three examples at x = 1 give w* = 1/6. Flipping a label +1 gives w^i = −1/6, and flipping the
    label −1 gives w^i = 1/2. Each loss rises by 1/3, which is all that Theorem 13.8 allows:

    >>> svm = rlm.Learner(rlm.Hinge(), rlm.L2(1))
    >>> swaps = rlm.replace_one(svm, X=[1, 1, 1], y=[1, 1, -1], X_new=[1, 1, 1], y_new=[-1, -1, 1])
    >>> swaps.differences.round(3)
    array([0.333, 0.333, 0.333])
    >>> round(svm.stability_bound(m=3, x_norm=1), 3)
    0.333
    """
    check_preconditions(learner, X, progress)
    tol = checks.tolerance(tol)
    names = feature_names(learner, X)  # if X is a data frame, X_new needs the same columns

    # State the problems: minimise f, and minimise f^i for each of the m samples S^i.
    f = pose(learner, X, y)  # holds the loss, R, M and the checked data
    every_f_i = pose_swaps(f, X_new, y_new, names)

    # Solve them. Each w^i lies near w*, so the search for it starts there.
    solved_f = solve(f)  # as exactly as possible, since every difference rests on it
    w_star = solved_f.w  # one vector of weights
    gap_star = solved_f.gap  # f(w*) is at most this far above min f

    solved_f_i = solve_swaps(every_f_i, start=solved_f, tol=tol, progress=progress)
    W = solved_f_i.W  # a matrix: row i is w^i
    gaps = solved_f_i.gap  # entry i is the gap of w^i

    # Definition 13.1, for all i at once.
    loss_before = losses_on_S(f, w_star)  # ℓ(w*, z_i)
    loss_after = losses_on_S(f, W)  # ℓ(w^i, z_i)
    differences = loss_after - loss_before

    # The solver only comes very close to w* and w^i, so both losses can be slightly off.
    error = loss_error(f, w_star, gap_star) + loss_error(f, W, gaps)

    fit = make_fit(learner, solved_f, names)  # what learner.fit(X, y) returns
    swaps = Swaps(fit=fit, W=W, gaps=gaps, differences=differences, error=error)
    accuracy.warn_if_swaps_inaccurate(swaps, every_f_i, solved_f, tol)
    return swaps


@np.errstate(all="ignore")  # a loss that overflows gets an infinite error bar
def losses_on_S(f: Problem, W: Array) -> Array:
    """ℓ(w, z_i) for every example z_i of S. W is one w for all of them, or has a row for each."""
    predictions = rowwise_dot(f.X, W)  # x_i meets only its own weights: ⟨w^i, x_i⟩, or ⟨w, x_i⟩
    return f.loss.value(predictions, f.y)


@dataclass(frozen=True, eq=False)
class Swaps(ReadOnly):
    """The m solutions w^i, and the increase in loss on the example that each has not seen."""

    #: The solution on S itself, whose `w` is w*.
    fit: Fit
    #: Shape (m, n): row i is w^i.
    W: Array
    #: Shape (m,): the gap of each w^i, a proven bound on f^i(w^i) − min f^i.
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

    From (1, 4) alone, ridge learns w = 2, which fits (1, 2) exactly. From (1, 2) alone it learns
    w = 1, which has the loss (1 − 4)² at (1, 4):

    >>> ridge = rlm.Learner(rlm.Squared(), rlm.L2(1))
    >>> rlm.leave_one_out(ridge, X=[1, 1], y=[2, 4]).losses.round(9)
    array([0., 9.])
    """
    check_preconditions(learner, X, progress)
    tol = checks.tolerance(tol)
    return _leave_one_out(pose(learner, X, y), tol, progress)


def leave_one_out_path(
    learner: Learner, X: ArrayLike, y: ArrayLike, alphas: ArrayLike, *, tol: float | None = None
) -> list["LeaveOneOut"]:
    """`leave_one_out` for several α. For ridge they share the work that depends on X alone.

    :param learner: As for `leave_one_out`, like X, y and tol. Its own α is not used.
    :param alphas: The values that take the place of that α.
    :returns: A list, with a `LeaveOneOut` for each α.

    With α = 3, ridge learns w = 1 from (1, 4) alone and w = 1/2 from (1, 2) alone:

    >>> ridge = rlm.Learner(rlm.Squared(), rlm.L2(1))
    >>> path = rlm.leave_one_out_path(ridge, X=[1, 1], y=[2, 4], alphas=[1, 3])
    >>> [left_out.losses.round(9).tolist() for left_out in path]
    [[0.0, 9.0], [1.0, 12.25]]
    """
    check_preconditions(learner, X, progress=None)
    tol = checks.tolerance(tol)
    f = pose(learner, X, y)
    every_R = [ElasticNet(alpha, f.R.l1) for alpha in checks.vector(alphas, "alphas", smallest=0)]
    return [_leave_one_out(f.with_regularizer(R), tol, progress=None) for R in every_R]


def _leave_one_out(f: Problem, tol: float, progress: Progress | None) -> "LeaveOneOut":
    m = checks.count(f.m, "the number of examples", minimum=2)

    # Wanted, for each i, is the minimiser of   R + 1/(m − 1)·Σ_{j≠i} ℓ(w, z_j).
    # The fast solver can only replace an example, not remove one. Two steps get us there.

    # Step 1: get the factor 1/m of a full sample. Multiplying by (m − 1)/m moves no minimiser,
    # and gives   factor·R + 1/m·Σ_{j≠i} ℓ(w, z_j).   That is g = factor·R + L_S without one term.
    factor = (m - 1) / m
    weaker_R = ElasticNet(factor * f.R.alpha, factor * f.R.l1)
    g = f.with_regularizer(weaker_R)

    # Step 2: get rid of that term, by replacing z_i with an example whose x is 0. Every w predicts
    # ⟨w, 0⟩ = 0 for it, so its loss is a constant, and adding a constant moves no minimiser either.
    every_g_i = g.swapped(X_new=np.broadcast_to(0.0, g.X.shape), y_new=g.y)

    solved_g = solve(g)
    solved_g_i = solve_left_out(every_g_i, start=solved_g, tol=factor * tol, progress=progress)
    p = solved_g_i.p  # entry i is the prediction for x_i, learned without z_i
    gaps_of_g = solved_g_i.gap

    with np.errstate(all="ignore"):  # a loss that overflows gets an infinite error bar
        losses = g.loss.value(p, g.y)
    error = loss_error_at(g, p, solved_g_i.w_size, gaps_of_g)

    gaps = gaps_of_g / factor  # step 1 has multiplied the gaps too
    result = LeaveOneOut(gaps, losses, error, solved_g_i.form_W)
    accuracy.warn_if_leave_one_out_inaccurate(result, every_g_i, solved_g, tol)
    return result


@dataclass(frozen=True, eq=False)
class LeaveOneOut(ReadOnly):
    """The m solutions, each trained without one example, and their losses on that example."""

    #: Shape (m,): the gap of each row of W, a proven bound on how far its objective is above the
    #: minimum.
    gaps: Array
    #: Shape (m,): the loss of row i of W on z_i. The mean estimates the true risk.
    losses: Array
    #: Shape (m,): a certified bound on the numerical error of each loss.
    error: Array
    _form_W: Callable[[], Array]

    @cached_property
    def W(self) -> Array:
        """Shape (m, n): row i is learned from S without z_i. Ridge forms it on first use."""
        W = self._form_W()
        W.flags.writeable = False
        return W

    def __repr__(self) -> str:
        return (
            f"LeaveOneOut(m={len(self.losses)}, mean loss={self.losses.mean():.4g}, "
            f"error<={self.error.max():.0e})"
        )
