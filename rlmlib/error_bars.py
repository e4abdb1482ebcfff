"""From the solver's gaps to bounds on the errors of what is reported, rounding included."""

import math

import numpy as np

from .arrays import Array
from .solvers.arithmetic import norms, rounding, rowwise_dot
from .solvers.problem import Problem
from .solvers.solution import Solved


@np.errstate(all="ignore")
def loss_error(f: Problem, W: Array, gap: Array | float) -> Array:
    """How far each ℓ(w, z_i) can be from the loss of the exact minimiser, for the examples of S.

    W is one w with its gap, or has a row and a gap for each example. Lemma 13.5 turns the gap into
    a distance between weights, and the slope of the loss turns that distance into a change of loss.
    """
    return loss_error_at(f, rowwise_dot(f.X, W), norms(W), gap)


@np.errstate(all="ignore")
def loss_error_at(f: Problem, p: Array, w_norm: Array, gap: Array | float) -> Array:
    """The same, from the predictions p and the length of each w."""
    # Lemma 13.5: the exact minimiser is within √(2·gap/σ) = √gap/√α of w. Two roots avoid overflow.
    radius = np.sqrt(gap) / math.sqrt(f.R.alpha)
    # Cauchy-Schwarz: so its prediction is within ‖x‖·radius of ⟨w, x⟩, up to rounding.
    p_error = f.geometry.norms * (radius + rounding(f.n) * w_norm)
    # The loss then moves by at most its slope times p_error, which we read off at p ± p_error.
    # The rise is enough: a convex function falls on one side by no more than it rises on the other.
    highest = np.maximum(f.loss.value(p - p_error, f.y), f.loss.value(p + p_error, f.y))
    error = np.abs(highest - f.loss.value(p, f.y)) + rounding(f.n) * highest
    return np.where(np.isnan(error), np.inf, error)


def objective_gap(solved: Solved, objective: float) -> float:
    """The solver's gap, and the rounding error of summing the objective's m terms pairwise."""
    depth = solved.problem.m.bit_length()  # log₂ m
    return solved.gap + rounding(depth) * objective
