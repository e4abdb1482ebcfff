"""The Fenchel duality gap: a proof of how far any w in M can be from optimal, whoever found it.

Take slopes a_j of lines below the losses, and let v = −(1/m) Σ a_j x_j. With the lines in place of
the losses, the objective is smaller everywhere and its minimiser ŵ has a closed form. The gap is

    mean of (loss − line) at w   +   R(w) − R(ŵ) − ⟨v, w − ŵ⟩.

See Rockafellar (1970), Convex Analysis, §31. docs/solvers.md derives the allowance for rounding.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Index, Mask
from ..losses import KinkedLoss, SmoothLoss
from .arithmetic import dot, rounding
from .problem import Problem


class Solution(NamedTuple):
    """Weights and their certificates, one for each sample of a batch."""

    W: Array
    gap: Array  # the bound that is reported
    computed: Array  # the formula above, without the allowance
    allowance: Array  # what rounding alone would make of a computed gap of 0

    @staticmethod
    def unknown(W: Array) -> "Solution":
        return Solution(W.copy(), *np.full((3, len(W)), np.inf))

    def take(self, b: Index) -> "Solution":
        return Solution(*(part[b] for part in self))

    def is_final(self, tol: float, negligible: Array | float = np.inf, times: int = 2) -> Mask:
        """Whether the gap is within tol, or within `times` allowances and so beyond improvement.

        At two allowances, the computed part is down to the size of its own rounding error. An
        outlier can inflate the allowance, so that part must be `negligible` as well.
        """
        only_rounding = (self.gap <= times * self.allowance) & (self.computed <= negligible)
        return np.asarray((self.gap <= tol) | only_rounding)

    def overwrite_if_better(self, b: Index, other: "Solution") -> Mask:
        """Overwrite the samples b in place wherever the other is no worse, and tell where."""
        better = other.computed <= self.computed[b]
        for kept, offered in zip(self, other, strict=True):
            kept[b[better]] = offered[better]
        return better


class Lines(NamedTuple):
    """All that the gap needs to know of the lines below the losses, for each sample."""

    V: Array
    slope_rms: Array  # the root mean square of the a_j
    slack: Array  # the mean of (loss − line) at w


Method = Callable[[Problem], Solution]


def joined(parts: list[Lines]) -> Lines:
    """The lines for consecutive parts of a batch, as one."""
    return Lines(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]


def certify(problem: Problem, W: Array, A: Array) -> Solution:
    """The gap of each row of W, by the multipliers A. A smooth loss has better lines of its own."""
    loss = problem.loss
    if isinstance(loss, SmoothLoss):
        return gap(problem, W, tangents(problem, loss, W))
    slack = slacks(loss, problem.predict(W), A, problem.labels()).mean(axis=1)
    return gap(problem, W, lines(problem, A, slack))


def tangents(problem: Problem, loss: SmoothLoss, W: Array) -> Lines:
    """The lines that touch the losses at W."""
    return lines(problem, loss.slope(problem.predict(W), problem.labels()))


def slacks(loss: KinkedLoss, P: Array, A: Array, y: Array) -> Array:
    """Loss − line through the kink. As (slope on that side − a)·(p − y), it cancels nothing."""
    (left, right), residual = loss.slopes(y), P - y
    return np.asarray(np.maximum((left - A) * residual, (right - A) * residual))


def lines(problem: Problem, A: Array, slack: Array | float = 0.0) -> Lines:
    slope_rms = np.sqrt(np.vecdot(A, A) / problem.m)
    return Lines(-problem.mean_of_rows(A), slope_rms, np.zeros(len(A)) + slack)


def gap(problem: Problem, W: Array, below: Lines) -> Solution:
    """The formula above, with its allowance."""
    R, (V, slope_rms, slack) = problem.R, below
    if problem.plain:  # ŵ = v/σ, and the second part is α‖w − ŵ‖²
        penalty, apart = R.alpha * np.vecdot(W, W), W - V / R.sigma
        computed = slack + R.alpha * dot(apart, apart)
    else:
        penalty, best = R._value(W), problem.M._project((V - V.clip(-R.l1, R.l1)) / R.sigma).point
        computed = slack + np.maximum(penalty - R._value(best) - dot(V, W - best), 0)
    in_values, in_v = _rounding_errors(problem, W, slope_rms)
    in_values += rounding(problem.n) * penalty
    in_root = in_v / math.sqrt(2 * R.sigma)  # ŵ is 1/σ-Lipschitz in v
    total = (np.sqrt(computed * (1 + rounding(problem.m)) + in_values) + in_root) ** 2
    total, computed = np.where(np.isnan(total), np.inf, (total, computed))
    return Solution(W, total, computed, (np.sqrt(in_values) + in_root) ** 2)


def _rounding_errors(problem: Problem, W: Array, slope_rms: Array) -> tuple[Array, Array]:
    """Bounds on the errors in the losses and in v. Each sample answers for its own new row."""
    loss, m, rms, X_new, sizes = problem.loss, problem.m, problem.rms, problem.X_new, np.abs(W)
    p_size = np.sqrt((sizes @ rms) ** 2 + np.vecdot(sizes, np.abs(X_new)) ** 2 / m)
    x_size = np.sqrt(rms @ rms + np.vecdot(X_new, X_new) / m)
    p_error = rounding(problem.n) * p_size
    if isinstance(loss, SmoothLoss):
        steepness = slope_rms + loss.max_curvature * p_error
    else:
        steepness = np.maximum(problem.steepness, loss._steepness(problem.y_new))
    # An error in p moves the loss, the line and the reported objective.
    return 3 * steepness * p_error, rounding(m) * slope_rms * x_size
