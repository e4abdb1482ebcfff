"""The closed convex sets M from which w is chosen."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array


class Projection(NamedTuple):
    """The nearest points in M, row by row. Their derivative is diag(keep) − normal·normalᵀ."""

    point: Array
    excess: Array  # what was cut off
    keep: Array
    normal: Array


@dataclass(frozen=True)
class Ball:
    """M = {w : ‖w‖ ≤ radius}, with a float radius > 0.

    >>> rlm.Learner(rlm.Squared(), rlm.L2(1), rlm.Ball(0.5)).fit([1, 2], [1, 2]).w
    array([0.5])
    """

    radius: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "radius", checks.number(self.radius, "radius", positive=True))

    def _project(self, W: Array) -> Projection:
        # Aiming inside by the rounding error of a norm keeps ‖w‖ ≤ radius true when it is checked.
        radius = self.radius * (1 - (4 + math.sqrt(W.shape[1])) * np.finfo(float).eps)
        norm = np.maximum(np.linalg.norm(W, axis=1, keepdims=True), radius)
        keep = radius / norm
        return Projection(W * keep, W * (1 - keep), keep, (keep < 1) * np.sqrt(keep) * W / norm)

    def _norm_range(self, n: int | None) -> tuple[float, float]:
        return 0.0, self.radius


@dataclass(frozen=True, init=False)
class Box:
    """M = {w : low ≤ w ≤ high}. Each bound is a float or has shape (n,), and may be infinite.

    >>> rlm.Learner(rlm.Squared(), rlm.L2(1), rlm.Box(1, 2)).fit([1, 2], [1, 2]).w
    array([1.])
    """

    low: float | tuple[float, ...]
    high: float | tuple[float, ...]

    def __init__(self, low: ArrayLike, high: ArrayLike) -> None:
        low, high = checks.reals(low, "low"), checks.reals(high, "high")
        for name, bound in ("low", low), ("high", high):
            if bound.ndim > 1 or np.isnan(bound).any():
                raise ValueError(f"{name} must be a number or a flat list with no missing value")
            object.__setattr__(self, name, tuple(bound.tolist()) if bound.ndim else float(bound))
        if low.ndim and high.ndim and len(low) != len(high):
            raise ValueError(f"lengths differ: low has {len(low)} entries, high has {len(high)}")
        if np.any((low > high) | (low == np.inf) | (high == -np.inf)):
            raise ValueError(f"the box is empty: no number lies between low={low} and high={high}")
        checks.finite(np.clip(0, low, high), "the box's point nearest to 0", smallest=0)

    def _bounds(self, n: int) -> tuple[Array, Array]:
        low, high = np.asarray(self.low), np.asarray(self.high)
        if {low.shape, high.shape} - {(), (n,)}:
            raise ValueError(f"the box has {max(low.size, high.size)} bounds for {n} features")
        return low, high

    def _project(self, W: Array) -> Projection:
        point = W.clip(*self._bounds(W.shape[1]))
        return Projection(point, W - point, 1.0 * (point == W), np.zeros_like(W))

    def _norm_range(self, n: int | None) -> tuple[float, float]:
        """Bounds on the least and greatest ‖w‖ in M; infinite if they depend on an unknown n."""
        low, high = self._bounds(n) if n else (np.asarray(self.low), np.asarray(self.high))
        nearest, farthest = np.clip(0, low, high), np.maximum(-low, high)
        repeats = 1 if nearest.ndim else math.sqrt(n or math.inf)
        least, greatest = (math.hypot(*corner.flat) for corner in (nearest, farthest))
        return least and least * repeats, greatest and greatest * repeats


Domain = Ball | Box
EVERYWHERE = Box(-np.inf, np.inf)
