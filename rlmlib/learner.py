"""The learning algorithm of the lecture, and what it returns."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import accuracy, bounds, checks, subclasses
from .arrays import Array, ReadOnly, frozen
from .domains import EVERYWHERE, Ball, Box, Domain
from .losses import KinkedLoss, Loss, SmoothLoss
from .regularizers import ElasticNet
from .solvers import strategy
from .solvers.arithmetic import rounding
from .solvers.problem import Problem
from .solvers.strategy import Minimum


@dataclass(frozen=True)
class Learner:
    """Minimises f(w) = R(w) + L_S(h_w) over M, with no intercept and no scaling of its own.

    :param loss: ℓ, such as `Hinge()`.
    :param regularizer: R, an `L2` or an `ElasticNet`.
    :param domain: M, a `Ball`, a `Box`, or None for all of ℝⁿ.

    >>> ridge = rlm.Learner(rlm.Squared(), rlm.L2(1))
    >>> ridge.fit([1, 2], [1, 2]).w * 7
    array([5.])
    """

    loss: Loss
    regularizer: ElasticNet
    domain: Domain | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.loss, Loss):
            raise TypeError(f"loss must be a loss such as Hinge(), got {self.loss!r}")
        if not isinstance(self.regularizer, ElasticNet):
            raise TypeError(f"regularizer must be L2(…) or ElasticNet(…), got {self.regularizer!r}")
        if not isinstance(self.domain, Domain | None):
            raise TypeError(f"domain must be None, Ball(…) or Box(…), got {self.domain!r}")
        subclasses.not_overridden(self.loss, Loss, "__call__")
        subclasses.not_overridden(self.regularizer, ElasticNet, "__call__", "_value", "sigma")
        if self.domain is not None:
            kind = Ball if isinstance(self.domain, Ball) else Box
            subclasses.not_overridden(self.domain, kind, "_project", "_norm_range", "_bounds")

    def fit(self, X: ArrayLike, y: ArrayLike, *, tol: float | None = None) -> "Fit":
        """Learn from m examples. A result that is not accurate comes with a `ConvergenceWarning`.

        :param X: Shape (m, n), one example to a row, or (m,) for a single feature.
        :param y: Shape (m,): the labels, −1 or +1 for a classification loss.
        :param tol: The gap at which to stop, and above which to warn. By default the solver goes on
            until only rounding is left, and warns if the gap then exceeds 1e-10 (relative to a
            larger objective) or if the radius is useless.
        """
        tol = None if tol is None else checks.number(tol, "tol", positive=True)
        problem = pose(self, X, y)
        best = strategy.solve(problem, tol or 0.0)
        fit = make_fit(self, problem, best, checks.column_names(X))
        accuracy.report(complaint_about(fit, problem, best, tol))
        return fit

    def stability_bound(
        self, m: int, x_norm: float, y_max: float | None = None, *, n: int | None = None
    ) -> float:
        """δ(m) = 2ρ²/(mσ) of Satz 13.8.

        :param m: The number of examples.
        :param x_norm: A bound on ‖x‖ for every possible example.
        :param y_max: A bound on abs(y). The squared loss needs it; its ρ is then taken on a ball
            that holds every minimiser.
        :param n: The number of features. The squared loss needs it with a `Box` whose two numbers
            exclude 0.

        >>> rlm.Learner(rlm.Hinge(), rlm.L2(0.1)).stability_bound(100, x_norm=1)
        0.1
        """
        M = self.domain or EVERYWHERE
        return bounds.stability_bound(self.loss, self.regularizer, M, m, x_norm, y_max, n)


@dataclass(frozen=True, eq=False)
class Fit(ReadOnly):
    """The hypothesis h_S, with a proof of how close it is to the exact minimiser.

    >>> fit = rlm.Learner(rlm.Hinge(), rlm.L2(0.1)).fit([-1, 2], [-1, 1])
    >>> fit.predict([-3, 0.5]), round(fit.loss([0.5], [1]), 9), fit.gap < 1e-10
    (array([-1.,  1.]), 0.5, True)
    """

    #: What was fitted.
    learner: Learner
    #: Shape (n,): the weights, a point of M.
    w: Array
    #: f(w) = R(w) + L_S(h_w).
    objective: float
    #: A duality gap: the minimum of f lies within it of `objective`, rounding included.
    gap: float
    _names: checks.Names = None

    @property
    def radius(self) -> float:
        """√(2·gap/σ): by Lemma 13.5, the exact minimiser is at most this far from w."""
        return math.sqrt(2 * self.gap / self.learner.regularizer.sigma)

    def predict(self, X: ArrayLike) -> Array:
        """⟨w, x⟩ for every row; for a classification loss +1 where that is ≥ 0, else −1.

        X has shape (k, n), or (k,) for one feature. The result has shape (k,).
        """
        p = checks.features(X, n=len(self.w), names=self._names) @ self.w
        return np.where(p >= 0, 1.0, -1.0) if self.learner.loss.classification else p

    def loss(self, X: ArrayLike, y: ArrayLike, loss: Loss | None = None) -> float:
        """The mean loss on X as for `predict`, with labels y of shape (k,).

        The loss is the learner's own, unless another such as `ZeroOne()` is given.
        """
        if not isinstance(loss, Loss | None):
            raise TypeError(f"loss must be a loss such as ZeroOne(), got {loss!r}")
        loss = loss or self.learner.loss
        subclasses.not_overridden(loss, Loss, "__call__")
        X, y = checks.examples(X, y, loss.classification, len(self.w), self._names)
        return float(loss.value(X @ self.w, y).mean())

    def __repr__(self) -> str:
        w = np.array2string(self.w, precision=4, threshold=10, separator=", ")
        return f"Fit(w={w}, objective={self.objective:.6g}, gap={self.gap:.0e})"


def pose(learner: Learner, X: ArrayLike, y: ArrayLike) -> Problem:
    """Check the input, and state what the solvers are to minimise."""
    loss = learner.loss
    if not isinstance(loss, SmoothLoss | KinkedLoss):
        raise ValueError(
            f"loss {loss} is not convex, or is neither a SmoothLoss nor a KinkedLoss; "
            "fit with a convex loss such as Hinge(), then evaluate with fit.loss(X, y, loss)"
        )
    if isinstance(loss, SmoothLoss):  # the certificate trusts the slopes
        subclasses.check_slope(loss, loss.slope, "slope")
    else:
        subclasses.check_slope(loss, lambda p, y: np.where(p < y, *loss.slopes(y)), "slopes")
    if len(claimed := checks.shape(X)) == 2:
        checks.limit(min(claimed), strategy.MAX_SYSTEM, "the smaller of X's two dimensions")
    X, y = checks.examples(X, y, loss.classification)
    return Problem.single(loss, learner.regularizer, learner.domain or EVERYWHERE, X, y)


def make_fit(learner: Learner, problem: Problem, best: Minimum, names: checks.Names) -> Fit:
    """The solver's result with its objective, whose pairwise sum adds a little to the gap."""
    objective = float(problem.R._value(best.w) + problem.loss.value(best.p, problem.y).mean())
    gap = float(best.found.gap[0]) + rounding(problem.m.bit_length()) * objective
    return Fit(learner, frozen(best.w), objective, gap, names)


@np.errstate(all="ignore")
def complaint_about(fit: Fit, problem: Problem, best: Minimum, tol: float | None) -> str | None:
    """What is wrong with a fit, if anything. Who sets `tol` has chosen the error bars."""
    if tol:
        return accuracy.missed_gap(np.array([fit.gap]), 1.0, tol)
    size = 1.0 if fit.gap <= accuracy.TOLERANCE else objective_size(problem, best)
    return accuracy.missed_gap(best.found.gap, size, None) or accuracy.useless_radius(
        fit.w, fit.radius, float(np.linalg.norm(problem.rms)), problem.y
    )


def objective_size(problem: Problem, best: Minimum) -> float:
    """The part of the objective that depends on w: what a gap is measured against."""
    movable = accuracy.movable_loss(problem.loss, best.p, problem.y)
    return float(problem.R._value(best.w) + movable.mean())
