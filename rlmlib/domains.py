"""The closed convex sets M from which w is chosen."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array


class Projection(NamedTuple):
    """The nearest points in M, row by row.

    The derivative of the projection is diag(diagonal) − normal·normalᵀ.
    """

    point: Array
    excess: Array  # what was cut off
    diagonal: Array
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
        norm_error = (4 + math.sqrt(W.shape[1])) * np.finfo(float).eps
        radius = self.radius * (1 - norm_error)
        norm = np.maximum(np.linalg.norm(W, axis=1, keepdims=True), radius)
        factor = radius / norm  # 1 inside the ball
        normal = (factor < 1) * np.sqrt(factor) * W / norm
        return Projection(W * factor, excess=W * (1 - factor), diagonal=factor, normal=normal)

    def _norm_range(self, n: int | None) -> tuple[float, float]:
        return 0.0, self.radius


@dataclass(frozen=True, init=False)
class Box:
    """M = {w : low ≤ w ≤ high}. Each bound is a float or has shape (n,), and may be infinite.

    A bound that is a pandas series must have the columns of a data frame X as its index.

    >>> rlm.Learner(rlm.Squared(), rlm.L2(1), rlm.Box(1, 2)).fit([1, 2], [1, 2]).w
    array([1.])
    """

    low: float | tuple[float, ...]
    high: float | tuple[float, ...]
    _names: checks.Names = field(default=None, repr=False, compare=False)

    def __init__(self, low: ArrayLike, high: ArrayLike) -> None:
        checks.same_rows(low=low, high=high)
        object.__setattr__(self, "_names", checks.entry_names(low) or checks.entry_names(high))
        low = checks.reals(low, "low")
        high = checks.reals(high, "high")
        for name, bound in ("low", low), ("high", high):
            if bound.ndim > 1 or np.isnan(bound).any():
                raise ValueError(f"{name} must be a number or a flat list with no missing value")
            object.__setattr__(self, name, tuple(bound.tolist()) if bound.ndim else float(bound))
        if low.ndim and high.ndim and len(low) != len(high):
            raise ValueError(f"lengths differ: low has {len(low)} entries, high has {len(high)}")
        if np.any((low > high) | (low == np.inf) | (high == -np.inf)):
            raise ValueError(f"the box is empty: no number lies between low={low} and high={high}")
        checks.finite(np.clip(0, low, high), "the box's point nearest to 0", smallest=0)

    def _bounds(self, n: int | None) -> tuple[Array, Array]:
        """Both as arrays, which must fit n features if n is known."""
        low = np.asarray(self.low)
        high = np.asarray(self.high)
        for bound in low, high:
            if n is not None and bound.shape not in ((), (n,)):
                raise ValueError(f"the box has {bound.size} bounds for {n} features")
        return low, high

    def _project(self, W: Array) -> Projection:
        low, high = self._bounds(W.shape[1])
        point = W.clip(low, high)
        unmoved = (point == W).astype(float)
        return Projection(point, excess=W - point, diagonal=unmoved, normal=np.zeros_like(W))

    def _norm_range(self, n: int | None) -> tuple[float, float]:
        """Bounds on the least and greatest ‖w‖ in M; infinite if they depend on an unknown n."""
        low, high = self._bounds(n)
        nearest = np.clip(0, low, high)
        farthest = np.maximum(-low, high)
        return _norm(nearest, n), _norm(farthest, n)


def _norm(point: Array, n: int | None) -> float:
    """‖point‖, where a single number stands for n equal entries."""
    norm = math.hypot(*point.flat)
    if point.ndim or norm == 0:
        return norm
    return math.inf if n is None else norm * math.sqrt(n)


Domain = Ball | Box
EVERYWHERE = Box(-np.inf, np.inf)
