"""Strongly convex regularisers R.

The lecture's R(w) = α‖w‖² is `L2`. It is the case l1 = 0 of `ElasticNet`, which holds the code.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array


@dataclass(frozen=True)
class ElasticNet:
    """R(w) = α‖w‖² + l1·‖w‖₁, with floats α > 0, l1 ≥ 0.

    `R(w)` returns that value as a float, for w of shape (n,).

    >>> rlm.ElasticNet(alpha=0.5, l1=1)([3, -4])
    19.5
    """

    alpha: float
    l1: float

    def __post_init__(self) -> None:
        # The dataclass is frozen, so this is how the checked floats take their places.
        object.__setattr__(self, "alpha", checks.number(self.alpha, "alpha", positive=True))
        object.__setattr__(self, "l1", checks.number(self.l1, "l1"))

    @property
    def sigma(self) -> float:
        """σ = 2α: R is σ-strongly convex, by Example 13.4 and Observation 13.6."""
        return 2 * self.alpha

    def __call__(self, w: ArrayLike) -> float:
        w = checks.vector(w, "w", smallest=0)
        return float(self.value(w))

    def value(self, W: Array) -> Array:
        """The formula itself, on a checked float array: one w, or one w in each row.

        :returns: R(w), one number for each w.
        """
        # Each weight adds α·w_k² + l1·abs(w_k), here with abs(w_k) factored out.
        # For `L2`, l1 is 0, so the terms are α·w_k² and add up to α‖w‖².
        size = np.abs(W)
        terms = size * (self.alpha * size + self.l1)
        return np.asarray(terms.sum(axis=-1))  # pairwise, so a million terms keep their digits


@dataclass(frozen=True)
class L2(ElasticNet):
    """R(w) = α‖w‖², with a float α > 0: the regulariser of the lecture.

    It is an `ElasticNet` with l1 = 0, and inherits `R(w)` and σ = 2α from there.

    >>> R = rlm.L2(alpha=0.5)
    >>> R([3, -4]), R.sigma
    (12.5, 1.0)
    """

    # Fixed at 0, so L2(alpha) neither asks for l1 nor prints it.
    l1: float = field(default=0.0, init=False, repr=False)
