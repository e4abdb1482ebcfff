"""Losses, each written as a function of the prediction p = ⟨w, x⟩ and the label y."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from . import checks, subclasses
from .arrays import Array


class Loss(ABC):
    """ℓ(h_w, z) ≥ 0. `loss(w, X, y)` gives its value on every example.

    w has shape (n,), X has shape (m, n) or, for one feature, (m,); y and the result are (m,).
    To add a loss, derive from `SmoothLoss` or `KinkedLoss`.

    >>> rlm.Hinge()([2.0], [1.0, 0.25, -1.0], [1, 1, 1])
    array([0. , 0.5, 3. ])
    """

    #: Whether the labels are −1 and +1.
    classification: ClassVar[bool] = False

    def __call__(self, w: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
        if hasattr(w, "reindex"):
            checks.same_columns(X, "X", tuple(map(str, w.index)))  # type: ignore[union-attr]
        w = checks.vector(w, "w", smallest=0)
        X, y = checks.examples(X, y, self.classification, len(w))
        return self.value(X @ w, y)

    def rho(
        self, x_norm: float, *, w_norm: float | None = None, y_max: float | None = None
    ) -> float:
        """The Lipschitz constant ρ of w ↦ ℓ(h_w, z) for ‖x‖ ≤ x_norm, ‖w‖ ≤ w_norm, abs(y) ≤ y_max.

        All three are floats; None means no bound.

        >>> rlm.Squared().rho(1, w_norm=1, y_max=10)
        22.0
        """
        r = checks.number(x_norm, "x_norm")
        p_max = math.inf if w_norm is None else r * checks.number(w_norm, "w_norm")
        slope = self.max_slope(p_max, math.inf if y_max is None else checks.number(y_max, "y_max"))
        if not math.isfinite(slope):
            raise ValueError(f"{self} is Lipschitz only on bounded sets: give w_norm and y_max")
        subclasses.check_max_slope(self)
        return r * slope

    @abstractmethod
    def value(self, p: Array, y: Array) -> Array:
        """The formula itself, entry by entry, on checked float arrays p and y of one shape."""

    @abstractmethod
    def max_slope(self, p_max: float, y_max: float) -> float:
        """A bound on the slope in p for abs(p) ≤ p_max, abs(y) ≤ y_max. Both may be infinite."""


class SmoothLoss(Loss):
    """A convex loss whose slope in p is continuous."""

    #: An upper bound on `curvature`.
    max_curvature: ClassVar[float]

    @abstractmethod
    def slope(self, p: Array, y: Array) -> Array:
        """The first derivative in p, with arguments and shape as for `value`."""

    @abstractmethod
    def curvature(self, p: Array, y: Array) -> Array:
        """The second derivative in p, likewise; where it jumps, that of either side."""


class KinkedLoss(Loss):
    """A convex loss of two straight pieces that meet at p = y, where it is zero."""

    @abstractmethod
    def slopes(self, y: Array) -> tuple[Array, Array]:
        """The slopes to the left (≤ 0) and to the right (≥ 0) of the kink, each shaped like y."""

    def value(self, p: Array, y: Array) -> Array:
        left, right = self.slopes(y)
        return np.abs(np.maximum(left * (p - y), right * (p - y)))  # abs turns −0 into 0

    def _steepness(self, y: Array) -> Array:
        left, right = self.slopes(y)
        return np.asarray(np.maximum(-left, right))


@dataclass(frozen=True)
class Hinge(KinkedLoss):
    """max{0, 1 − y⟨w, x⟩}, the loss of the Soft-SVM. It is ‖x‖-Lipschitz."""

    classification = True

    def slopes(self, y: Array) -> tuple[Array, Array]:
        return np.minimum(-y, 0), np.maximum(-y, 0)

    def max_slope(self, p_max: float, y_max: float) -> float:
        return 1.0


@dataclass(frozen=True)
class Absolute(KinkedLoss):
    """abs(⟨w, x⟩ − y). It is ‖x‖-Lipschitz."""

    def slopes(self, y: Array) -> tuple[Array, Array]:
        return np.full_like(y, -1), np.ones_like(y)

    def max_slope(self, p_max: float, y_max: float) -> float:
        return 1.0


@dataclass(frozen=True)
class Squared(SmoothLoss):
    """(⟨w, x⟩ − y)², the loss of Ridge Regression. It is Lipschitz only on a bounded set."""

    max_curvature = 2.0

    def value(self, p: Array, y: Array) -> Array:
        return (p - y) ** 2

    def slope(self, p: Array, y: Array) -> Array:
        return 2 * (p - y)

    def curvature(self, p: Array, y: Array) -> Array:
        return np.full_like(p, 2)

    def max_slope(self, p_max: float, y_max: float) -> float:
        return 2 * (p_max + y_max)


@dataclass(frozen=True)
class Logistic(SmoothLoss):
    """ln(1 + exp(−y⟨w, x⟩)). It is ‖x‖-Lipschitz.

    >>> rlm.Logistic()([1.0], [800.0], [-1])
    array([800.])
    """

    classification = True
    max_curvature = 0.25

    def value(self, p: Array, y: Array) -> Array:
        return np.asarray(np.maximum(-y * p, 0) + np.log1p(np.exp(-np.abs(p))))

    def slope(self, p: Array, y: Array) -> Array:
        with np.errstate(over="ignore"):  # y / ∞ = 0 is the right limit
            return np.asarray(y / (-1 - np.exp(y * p)))

    def curvature(self, p: Array, y: Array) -> Array:
        decay = np.exp(-np.abs(p))
        return np.asarray(decay / (1 + decay) ** 2)

    def max_slope(self, p_max: float, y_max: float) -> float:
        return 1.0


@dataclass(frozen=True)
class ZeroOne(Loss):
    """1 if the predicted class (+1 for ⟨w, x⟩ ≥ 0) is wrong, else 0. Not convex: it only evaluates.

    >>> rlm.ZeroOne()([1.0], [2.0, 0.0, -2.0], [1, 1, 1])
    array([0., 0., 1.])
    """

    classification = True

    def value(self, p: Array, y: Array) -> Array:
        return np.where((p >= 0) == (y > 0), 0.0, 1.0)

    def max_slope(self, p_max: float, y_max: float) -> float:
        raise ValueError("ZeroOne() is neither convex nor Lipschitz")
