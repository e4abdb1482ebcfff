"""The Fenchel duality gap: a proof of how far any w in M can be from optimal, whoever found it.

Take slopes a_j of lines below the losses, and let v = −(1/m) Σ a_j x_j. With the lines in place of
the losses, the objective is smaller everywhere and its minimiser ŵ has a closed form. The gap is

    mean of (loss − line) at w   +   R(w) − R(ŵ) − ⟨v, w − ŵ⟩.

See Rockafellar (1970), Convex Analysis, §31. docs/solvers.md derives the allowance for rounding.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..losses import KinkedLoss, SmoothLoss
from .arithmetic import rounding, rowwise_dot
from .problem import Problem, steeper_slope
from .solution import Solution


class Lines(NamedTuple):
    """All that the gap needs to know of the lines below the losses, for each sample."""

    V: Array
    slope_rms: Array  # the root mean square of the a_j
    slack: Array  # the mean of (loss − line) at w


def certify(problem: Problem, W: Array, A: Array) -> Solution:
    """The gap of each row of W, by the multipliers A. A smooth loss has better lines of its own."""
    loss = problem.loss
    if isinstance(loss, SmoothLoss):
        return duality_gap(problem, W, tangents(problem, loss, W))
    slack = slacks(loss, problem.predict(W), A, problem.labels()).mean(axis=1)
    return duality_gap(problem, W, lines_with_slopes(problem, A, slack))


def tangents(problem: Problem, loss: SmoothLoss, W: Array) -> Lines:
    """The lines that touch the losses at W."""
    A = loss.slope(problem.predict(W), problem.labels())
    return lines_with_slopes(problem, A, slack=np.zeros(len(A)))


def slacks(loss: KinkedLoss, P: Array, A: Array, y: Array) -> Array:
    """Loss − line through the kink. As (slope on that side − a)·(p − y), it cancels nothing."""
    left, right = loss.slopes(y)
    residual = P - y
    return np.asarray(np.maximum((left - A) * residual, (right - A) * residual))


def lines_with_slopes(problem: Problem, A: Array, slack: Array) -> Lines:
    V = -problem.mean_of_rows(A)
    slope_rms = np.sqrt(np.vecdot(A, A) / problem.m)
    return Lines(V, slope_rms, slack)


def duality_gap(problem: Problem, W: Array, lines: Lines) -> Solution:
    """The formula above, with its allowance."""
    R = problem.R
    V = lines.V
    if problem.plain:  # ŵ = v/σ, and the second part is α‖w − ŵ‖²
        penalty = R.alpha * np.vecdot(W, W)
        difference = W - V / R.sigma
        second_part = R.alpha * rowwise_dot(difference, difference)
    else:
        penalty = R.value(W)
        thresholded = V - V.clip(-R.l1, R.l1)
        W_hat = problem.M._project(thresholded / R.sigma).point
        second_part = np.maximum(penalty - R.value(W_hat) - rowwise_dot(V, W - W_hat), 0)
    computed = lines.slack + second_part

    value_error = _loss_error(problem, W, lines.slope_rms) + rounding(problem.n) * penalty
    # ŵ is 1/σ-Lipschitz in v, so an error in v adds to the root of the gap.
    root_error = _v_error(problem, lines.slope_rms) / math.sqrt(2 * R.sigma)
    gap = (np.sqrt(computed * (1 + rounding(problem.m)) + value_error) + root_error) ** 2
    allowance = (np.sqrt(value_error) + root_error) ** 2

    overflowed = np.isnan(gap)
    gap[overflowed] = np.inf
    computed[overflowed] = np.inf
    return Solution(W, gap, computed, allowance)


def _loss_error(problem: Problem, W: Array, slope_rms: Array) -> Array:
    """What rounding the predictions can add to the gap. Each sample answers for its own new row."""
    loss = problem.loss
    weight_sizes = np.abs(W)
    p_size_on_S = weight_sizes @ problem.column_rms
    p_size_new = np.vecdot(weight_sizes, np.abs(problem.X_new))
    p_error = rounding(problem.n) * np.sqrt(p_size_on_S**2 + p_size_new**2 / problem.m)
    if isinstance(loss, SmoothLoss):
        slope = slope_rms + loss.max_curvature * p_error
    else:
        slope = np.maximum(problem.steepest, steeper_slope(loss, problem.y_new))
    # An error in p moves three things: the loss, the line and the reported objective.
    return np.asarray(3 * slope * p_error)


def _v_error(problem: Problem, slope_rms: Array) -> Array:
    """A bound on the rounding error of v, a sum of m terms a_j x_j."""
    square_on_S = problem.column_rms @ problem.column_rms
    square_new = np.vecdot(problem.X_new, problem.X_new)
    x_size = np.sqrt(square_on_S + square_new / problem.m)
    return np.asarray(rounding(problem.m) * slope_rms * x_size)
