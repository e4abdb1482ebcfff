"""Ties: far more rows on their kinks than w has entries, as when an SVM ignores a rare class.

No distance tells which tied rows should be candidates, and every swap is within reach of all.

Their order. Any slopes of the tied rows are optimal that keep the sum t = Σ a_j x_j. Now move each
kink by a tiny random ε_j. With ℓ_j as a function of the residual, the minimiser becomes w* + u:

    u minimises   mα‖u‖² + Σ_j ℓ_j(⟨u, x_j⟩ − ε_j) − ⟨t, u⟩.

This problem has no ties. Its slopes keep t as ε → 0, and its distances order the rows. The idea is
that of Charnes (1952), Optimality and Degeneracy in Linear Programming. If nearly all slopes are 0,
only rows that enclose a new row can balance it. Then the outermost rows come first instead.

Their slack. Let s_j = right slope − left slope, and w − w* = Σ_k c_k q_k. The slack grows by

    at most   Σ_j s_j·|⟨w − w*, x_j⟩|  ≤  Σ_k |c_k|·cost_k,   cost_k = Σ_j s_j·|⟨q_k, x_j⟩|.

The q_k are the principal axes of the tied rows, so a move that keeps them tied costs nothing.
"""

from dataclasses import replace

import numpy as np

from ..arrays import Array, Index
from ..losses import Absolute, KinkedLoss
from . import newton
from .arithmetic import matmul, norms, rounding, typical
from .certificate import slacks
from .problem import Problem

TIED = 1e-10  # of a typical label: a smaller residual is what rounding has left of 0
SHIFT = 1e-8  # of a typical label: the largest ε_j
PERTURBED_GAP = 1e-8  # of that ε_j; an order needs no more
FLAT = 1e-8  # of the tied rows' longest axis: along a shorter one they differ only by rounding


def tie_width(whole: Problem) -> float:
    return TIED * typical(whole.y)


def break_ties(
    whole: Problem, loss: KinkedLoss, j: Index, copies: Index, a: Array
) -> tuple[Array, Index]:
    """New slopes in the place of a for the distinct tied rows j, and these rows in their order."""
    X = whole.X[j]
    left, right = loss.slopes(whole.y[j])
    shift = SHIFT * typical(whole.y)
    epsilon = np.random.default_rng(0).uniform(-shift, shift, len(j))

    # ℓ_j is a line plus a multiple of the absolute loss, whose slope runs from −1 to 1.
    multiple = copies * (right - left) / 2
    absolute_slopes = np.nan_to_num((2 * a - left - right) / (right - left))
    weights = multiple * len(j) / whole.m  # since the mean is now over fewer rows
    X_weighted = weights[:, None] * X
    perturbed = Problem.single(Absolute(), whole.R, whole.M, X_weighted, weights * epsilon)
    tilt = -perturbed.mean_of_rows(absolute_slopes[None])[0]
    solution, A = newton.solve(replace(perturbed, tilt=tilt), PERTURBED_GAP * shift)

    # The slopes miss t by 2mα·u. Those that are not at an end make up for it.
    missed = (absolute_slopes - A[0]) @ X_weighted
    inside = np.abs(A[0]) < 1
    A[0, inside] += np.linalg.lstsq(X_weighted[inside].T, missed)[0]

    share_of_right = (A[0].clip(-1, 1) + 1) / 2
    new_a = (1 - share_of_right) * left + share_of_right * right
    if np.count_nonzero(new_a) <= 2 * whole.n:  # hardly more than a basis
        leverage = np.vecdot(X, np.linalg.pinv(X, rtol=FLAT).T)
        return new_a, j[np.lexsort([-leverage, new_a == 0])]
    distance = np.abs(X @ solution.W[0] - epsilon) / norms(X)
    return new_a, j[np.argsort(distance)]


class TiedRows:
    """The distinct rows j, which lie on their kinks at w and keep their slopes a."""

    def __init__(
        self, whole: Problem, loss: KinkedLoss, w: Array, j: Index, copies: Index, a: Array
    ):
        X = whole.X[j]
        y = whole.y[j]
        left, right = loss.slopes(y)
        self.whole = whole
        self.w = w
        self.noise = tie_width(whole) / np.linalg.norm(whole.column_rms)
        self.slack_at_w = copies @ slacks(loss, matmul(w[None], X.T)[0], a, y)

        X_times_s = (copies * (right - left))[:, None] * X
        self.axes = np.linalg.svd(np.linalg.qr(X_times_s, mode="r")).Vh
        self.feature_costs = np.abs(X_times_s).sum(axis=0)
        # Rounding enters three times: into the costs, into Σ c_k q_k, and into the slack at w*.
        cost_errors = 3 * rounding(whole.n) * (np.abs(self.axes) @ self.feature_costs)
        self.costs = np.abs(X_times_s @ self.axes.T).sum(axis=0) + cost_errors

    def without_noise(self, W: Array) -> Array:
        """W without those moves along an axis that are only rounding. Every row would feel them."""
        C = (W - self.w) @ self.axes.T
        C[np.abs(C) <= self.noise] = 0
        return np.asarray(self.w + C @ self.axes)

    def slack(self, W: Array) -> Array:
        """A bound on the sum of loss − line, or infinity where a pass might give a better one."""
        whole = self.whole
        D = W - self.w
        C = D @ self.axes.T
        left_by_rounding = D - C @ self.axes
        growth = np.abs(C) @ self.costs + np.abs(left_by_rounding) @ self.feature_costs
        p_size = (np.abs(W) + np.abs(self.w)) @ whole.column_rms
        error_of_a_pass = 3 * rounding(whole.n) * p_size * whole.steepest * whole.m
        return np.where(growth <= error_of_a_pass, self.slack_at_w + growth, np.inf)
