"""Losses, each written as a function of the prediction p = ⟨w, x⟩ and the label y.

The lecture's three (Example 13.2) are `Hinge`, `Squared` and `ZeroOne`.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from . import checks, subclasses
from .arrays import Array


class Loss(ABC):
    """ℓ(h_w, z) ≥ 0. `loss(w, X, y)` returns its value on every example.

    w has shape (n,), X has shape (m, n) or, for one feature, (m,); y and the result are (m,).
    To add a loss, derive from `SmoothLoss` or `KinkedLoss`.

    >>> rlm.Hinge()([2.0], [1.0, 0.25, -1.0], [1, 1, 1])
    array([0. , 0.5, 3. ])
    """

    #: Whether the labels are −1 and +1.
    classification: ClassVar[bool] = False

    def __call__(self, w: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
        names = checks.entry_names(w)
        w = checks.vector(w, "w", smallest=0)
        X, y = checks.examples(X, y, self.classification, len(w), names)
        p = X @ w
        return self.value(p, y)

    def rho(
        self, x_norm: float, *, w_norm: float | None = None, y_max: float | None = None
    ) -> float:
        """The Lipschitz constant of w ↦ ℓ(h_w, z).

        :param x_norm: A bound on ‖x‖.
        :param w_norm: A bound on ‖w‖, or None for no bound.
        :param y_max: A bound on abs(y), or None for no bound.
        :returns: ρ, a float.

        >>> rlm.Squared().rho(1, w_norm=1, y_max=10)
        22.0
        """
        x_norm = checks.number(x_norm, "x_norm")
        w_norm = checks.bound(w_norm, "w_norm")
        y_max = checks.bound(y_max, "y_max")

        # By Cauchy-Schwarz, abs(p) ≤ ‖x‖·‖w‖, and p changes at most ‖x‖ times as fast as w.
        p_max = x_norm * w_norm if w_norm < math.inf else math.inf
        slope = self.max_slope(p_max, y_max)
        if not math.isfinite(slope):
            raise ValueError(f"{self} is Lipschitz only on bounded sets: give w_norm and y_max")
        subclasses.check_max_slope(self)
        return x_norm * slope

    @abstractmethod
    def value(self, p: Array, y: Array) -> Array:
        """The formula itself, entry by entry, on checked float arrays p and y of one shape.

        :returns: The losses, shaped like p.
        """

    @abstractmethod
    def max_slope(self, p_max: float, y_max: float) -> float:
        """How steep the loss gets for abs(p) ≤ p_max and abs(y) ≤ y_max. Both may be infinite.

        :returns: A bound on the size of the slope in p: a float, or `math.inf` if there is none.
        """


class SmoothLoss(Loss):
    """A convex loss whose slope in p is continuous."""

    #: An upper bound on `curvature`.
    max_curvature: ClassVar[float]

    @abstractmethod
    def slope(self, p: Array, y: Array) -> Array:
        """The first derivative in p, with arguments as for `value`.

        :returns: The slopes, shaped like p.
        """

    @abstractmethod
    def curvature(self, p: Array, y: Array) -> Array:
        """The second derivative in p; where it jumps, that of either side.

        :returns: The curvatures, shaped like p.
        """


class KinkedLoss(Loss):
    """A convex loss of two straight pieces that meet at p = y, where it is zero."""

    def __init_subclass__(cls) -> None:
        # A subclass with new slopes is a new loss, to which its parent's formula does not apply.
        super().__init_subclass__()
        if "slopes" in vars(cls) and "value" not in vars(cls):
            cls.value = KinkedLoss.value  # type: ignore[method-assign]

    @abstractmethod
    def slopes(self, y: Array) -> tuple[Array, Array]:
        """The two pieces, for each label.

        :returns: The slopes to the left (≤ 0) and to the right (≥ 0) of the kink, each shaped
            like y.
        """

    def value(self, p: Array, y: Array) -> Array:
        left, right = self.slopes(y)
        higher_line = np.maximum(left * (p - y), right * (p - y))
        return np.abs(higher_line)  # which only turns −0 into 0


@dataclass(frozen=True)
class Hinge(KinkedLoss):
    """max{0, 1 − y⟨w, x⟩}, the loss of the Soft-SVM. It is ‖x‖-Lipschitz."""

    classification = True

    def value(self, p: Array, y: Array) -> Array:
        return np.maximum(0, 1 - y * p)

    def slopes(self, y: Array) -> tuple[Array, Array]:
        # For y = +1 the loss is max{0, 1 − p}: slope −1 up to p = 1, then slope 0.
        # For y = −1 the loss is max{0, 1 + p}: slope 0 up to p = −1, then slope +1.
        left = np.minimum(-y, 0)
        right = np.maximum(-y, 0)
        return left, right

    def max_slope(self, p_max: float, y_max: float) -> float:
        return 1.0


@dataclass(frozen=True)
class Absolute(KinkedLoss):
    """abs(⟨w, x⟩ − y). It is ‖x‖-Lipschitz."""

    def value(self, p: Array, y: Array) -> Array:
        return np.abs(p - y)

    def slopes(self, y: Array) -> tuple[Array, Array]:
        left = np.full_like(y, -1)
        right = np.full_like(y, +1)
        return left, right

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
        # ln(1 + exp(t)) = max{t, 0} + ln(1 + exp(−abs(t))), in which exp cannot overflow.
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
    """1 if the predicted class (+1 for ⟨w, x⟩ ≥ 0) is wrong, else 0.

    It is not convex, so it serves for evaluation only.

    >>> rlm.ZeroOne()([1.0], [2.0, 0.0, -2.0], [1, 1, 1])
    array([0., 0., 1.])
    """

    classification = True

    def value(self, p: Array, y: Array) -> Array:
        predicted_class = np.where(p >= 0, 1, -1)
        return np.where(predicted_class == y, 0.0, 1.0)

    def max_slope(self, p_max: float, y_max: float) -> float:
        raise ValueError("ZeroOne() is neither convex nor Lipschitz")
