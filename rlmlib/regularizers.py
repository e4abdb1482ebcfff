"""Strongly convex regularisers R."""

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
        """σ = 2α: R is σ-strongly convex, by Beispiel 13.4 and Beobachtung 13.6."""
        return 2 * self.alpha

    def __call__(self, w: ArrayLike) -> float:
        w = checks.vector(w, "w", smallest=0)
        return float(self._value(w))

    def _value(self, W: Array) -> Array:
        """R of one w, or of each row of W."""
        terms = W * (self.alpha * W + self.l1 * np.sign(W))  # α·w_k² + l1·abs(w_k), for each k
        return np.asarray(terms.sum(axis=-1))  # pairwise, so a million terms keep their digits


@dataclass(frozen=True)
class L2(ElasticNet):
    """R(w) = α‖w‖², with a float α > 0.

    >>> rlm.L2(0.1).sigma
    0.2
    """

    l1: float = field(default=0.0, init=False, repr=False)
