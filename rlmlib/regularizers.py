"""Strongly convex regularisers R."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array


@dataclass(frozen=True)
class ElasticNet:
    """R(w) = α‖w‖² + l1·‖w‖₁, with floats α > 0, l1 ≥ 0. `R(w)` is a float, for w of shape (n,).

    >>> rlm.ElasticNet(alpha=0.5, l1=1)([3, -4])
    19.5
    """

    alpha: float
    l1: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "alpha", checks.number(self.alpha, "alpha", positive=True))
        object.__setattr__(self, "l1", checks.number(self.l1, "l1"))

    @property
    def sigma(self) -> float:
        """R is σ-strongly convex with σ = 2α."""
        return 2 * self.alpha

    def __call__(self, w: ArrayLike) -> float:
        return float(self._value(checks.vector(w, "w", smallest=0)))

    def _value(self, W: Array) -> Array:
        """R of each row. `sum` adds pairwise, so that a million terms keep their digits."""
        return np.asarray((W * (self.alpha * W + self.l1 * np.sign(W))).sum(axis=-1))


@dataclass(frozen=True)
class L2(ElasticNet):
    """R(w) = α‖w‖², with a float α > 0.

    >>> rlm.L2(0.1).sigma
    0.2
    """

    l1: float = field(default=0.0, init=False, repr=False)
