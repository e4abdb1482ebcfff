"""How far to go along dW: Newton's method for the step length t, kept inside a bracket."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .multipliers import SmoothedObjective

MAX_TRIES = 60  # enough to find t among 1e-30 to 1e30
# The search accepts a derivative between these shares of its size at t = 0. Going past the
# minimum is allowed less, because behind a kink the objective rises steeply.
TOO_SHORT = -0.05
TOO_LONG = 1e-3
# The most that t changes while one end of the bracket is unknown:
GROWTH = 100
SHRINKAGE = 30
CLOSED = 1 - 1e-6  # a bracket with this ratio of its ends has found a jump in the derivative


class Trial(NamedTuple):
    """The smoothed objective at W + t·dW."""

    t: Array
    first: Array  # derivative in t
    second: Array
    slopes: Array  # of the losses


class Ray:
    """The smoothed objective along W + t·dW, with one t for each sample."""

    def __init__(self, smoothed: SmoothedObjective, dW: Array):
        self.smoothed = smoothed
        self.dW = dW
        self.dP = smoothed.problem.predict(dW)
        self.dP_squared = self.dP**2

    def at(self, t: Array) -> Trial:
        problem = self.smoothed.problem
        sigma = problem.R.sigma
        dW = self.dW
        move = t[:, None] * dW
        slopes, curvatures = self.smoothed.losses(t[:, None] * self.dP)
        walls = self.smoothed.walls(move)

        first_of_losses = np.vecdot(slopes, self.dP) / problem.m
        first_of_rest = np.vecdot(sigma * (self.smoothed.W + move) + walls.slope + problem.tilt, dW)
        second_of_losses = np.vecdot(curvatures, self.dP_squared) / problem.m
        second_of_rest = np.vecdot(sigma + walls.diagonal, dW**2) + np.vecdot(walls.normal, dW) ** 2
        return Trial(t, first_of_rest + first_of_losses, second_of_rest + second_of_losses, slopes)


def search(ray: Ray, descent: Array) -> Trial:
    """A point near the minimum of each ray, whose derivative at t = 0 is −descent."""
    low = np.zeros_like(descent)
    high = np.full_like(descent, np.inf)
    trial = ray.at(np.ones_like(descent))
    for _ in range(MAX_TRIES - 1):
        t = trial.t
        missed = (trial.first < TOO_SHORT * descent) | (trial.first > TOO_LONG * descent)
        searching = missed & (low < CLOSED * high)
        if not searching.any():
            break
        falls = trial.first < 0
        low = np.where(falls, t, low)
        high = np.where(falls, high, t)

        by_newton = t - trial.first / trial.second
        trusted = (low < by_newton) & (by_newton < np.minimum(high, GROWTH * t))
        geometric_mean = np.sqrt(low * np.minimum(high, GROWTH * low))
        by_bisection = np.where(low > 0, geometric_mean, high / SHRINKAGE)
        guess = np.where(trusted, by_newton, by_bisection)
        trial = ray.at(np.where(searching, guess, t))
    return trial
