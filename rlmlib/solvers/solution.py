"""Weights with their certificates, and when they are good enough."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Index, Mask
from ..losses import Loss
from .problem import Problem

FAST_PATH_ALLOWANCES = 4  # a fast path whose gap is within this many is not worth improving


class Solution(NamedTuple):
    """Weights and their certificates, one for each sample of a batch."""

    W: Array
    gap: Array  # the bound that is reported
    computed: Array  # the duality gap as it was computed, without the allowance
    allowance: Array  # what rounding alone would make of a computed gap of 0

    @staticmethod
    def unknown(W: Array) -> "Solution":
        """Weights without a certificate, which any solution beats."""
        gap = np.full(len(W), np.inf)
        return Solution(W.copy(), gap, computed=gap.copy(), allowance=gap.copy())

    def take(self, b: Index) -> "Solution":
        return Solution(self.W[b], self.gap[b], self.computed[b], self.allowance[b])

    def is_final(self, tol: float, negligible: Array | float = np.inf, allowances: int = 2) -> Mask:
        """Whether the gap is within tol, or within so few allowances that it cannot be improved.

        At two allowances, the computed part is down to the size of its own rounding error. An
        outlier can inflate the allowance, so that part must be `negligible` as well.
        """
        only_rounding = (self.gap <= allowances * self.allowance) & (self.computed <= negligible)
        return np.asarray((self.gap <= tol) | only_rounding)

    def overwrite_if_better(self, b: Index, other: "Solution") -> Mask:
        """Overwrite the samples b in place wherever the other is no worse, and tell where."""
        better = other.computed <= self.computed[b]
        for kept, offered in zip(self, other, strict=True):
            kept[b[better]] = offered[better]
        return better


class LeftOut(NamedTuple):
    """What leave-one-out needs of each w^i. The weights themselves are formed only on demand."""

    p: Array  # ⟨w^i, x_i⟩
    w_size: Array  # ‖w^i‖, or more: p is as exact as a product of x_i with a vector this long
    gap: Array
    form_W: Callable[[], Array]


@dataclass(frozen=True)
class Solved:
    """A solved problem for a single sample: w, its gap, and all that is needed to start from w."""

    problem: Problem
    solution: Solution  # a batch of one, which `w` and `gap` unpack
    a: Array  # the multipliers
    p: Array  # the predictions

    @staticmethod
    def of(problem: Problem, solution: Solution, A: Array) -> "Solved":
        return Solved(problem, solution, a=A[0], p=problem.predict(solution.W)[0])

    @property
    def w(self) -> Array:
        return np.asarray(self.solution.W[0])

    @property
    def gap(self) -> float:
        return float(self.solution.gap[0])

    @cached_property
    def size(self) -> float:
        """The part of the objective that depends on w: what a gap is measured against."""
        losses = movable_loss(self.problem.loss, self.p, self.problem.y)
        return float(self.problem.R.value(self.w) + losses.mean())


def movable_loss(loss: Loss, p: Array, y: Array) -> Array:
    """Each loss, but no more than it differs from that of w = 0: a far label adds a constant."""
    value = loss.value(p, y)
    value_at_zero = loss.value(np.zeros_like(p), y)
    return np.asarray(np.minimum(value, np.abs(value - value_at_zero)))
