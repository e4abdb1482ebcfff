"""From the solver's gaps to bounds on the errors of what is reported, rounding included."""

import math

import numpy as np

from .arrays import Array
from .solvers.arithmetic import dot, norms, rounding
from .solvers.problem import Problem
from .solvers.solution import Minimum, Solution


@np.errstate(all="ignore")
def loss_error(f: Problem, solution: Solution) -> Array:
    """How far each ℓ(w, z_i) can be from the loss of the exact minimiser, for the examples of S."""
    W = solution.W
    # Lemma 13.5: the exact minimiser is within √(2·gap/σ) of w. Two roots cannot overflow.
    radius = np.sqrt(solution.gap) / math.sqrt(f.R.alpha)
    # Cauchy-Schwarz: so its prediction is within ‖x‖·radius of ⟨w, x⟩, up to rounding.
    p = dot(f.X, W)
    p_error = norms(f.X) * (radius + rounding(f.n) * norms(W))
    # A convex function falls on one side by no more than it rises on the other.
    highest = np.maximum(f.loss.value(p - p_error, f.y), f.loss.value(p + p_error, f.y))
    error = np.abs(highest - f.loss.value(p, f.y)) + rounding(f.n) * highest
    return np.where(np.isnan(error), np.inf, error)


def objective_gap(minimum: Minimum, objective: float) -> float:
    """The solver's gap, and the rounding error of summing the objective's m terms pairwise."""
    depth = minimum.problem.m.bit_length()  # log₂ m
    return float(minimum.solution.gap[0]) + rounding(depth) * objective
