"""The learning algorithm of the lecture, and what it returns.

The solver does not know min f, but it finds a number that is provably below it. The distance from
f(w) down to that number is the *gap* (in optimisation, the duality gap): f(w) − min f ≤ gap.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import accuracy, bounds, checks
from .arrays import Array, ReadOnly
from .domains import EVERYWHERE, Domain
from .error_bars import objective_gap
from .losses import Loss
from .posing import check_loss, check_parts, feature_names, pose
from .regularizers import ElasticNet
from .solvers.solution import Solved
from .solvers.strategy import solve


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
        check_parts(self)

    def fit(self, X: ArrayLike, y: ArrayLike, *, tol: float | None = None) -> "Fit":
        """Learn from m examples. A result that is not accurate comes with a `ConvergenceWarning`.

        :param X: Shape (m, n), one example to a row, or (m,) for a single feature.
        :param y: Shape (m,): the labels, −1 or +1 for a classification loss. If X and y both come
            from pandas, they need the same index, in the same order.
        :param tol: How far f(w) may be above min f. The solver proves a bound on that, the *gap*.
            It stops at a gap of `tol`, and warns if it cannot get there. By default it goes on
            until only rounding is left. It then warns if the gap exceeds 1e-10 (relative to a
            larger objective), or if w is too uncertain: if `Fit.radius`, the proven distance to the
            exact minimiser, exceeds ‖w‖/4 and is large enough to matter for the predictions.
        :returns: A `Fit`, with the weights w, the value f(w) and the gap.
        """
        tol = checks.tolerance(tol)
        f = pose(self, X, y)
        solved = solve(f, tol)
        fit = make_fit(self, solved, feature_names(self, X))
        accuracy.warn_if_fit_inaccurate(fit, solved, tol)
        return fit

    def stability_bound(
        self, m: int, x_norm: float, y_max: float | None = None, *, n: int | None = None
    ) -> float:
        """The bound of Theorem 13.8 on what `replace_one` can measure.

        :param m: The number of examples.
        :param x_norm: A bound on ‖x‖ for every possible example.
        :param y_max: A bound on abs(y). The squared loss needs it, since it is not Lipschitz on all
            of ℝⁿ. But the proof of Theorem 13.8 compares losses only at w* and w^i. So ρ is taken
            on a ball around 0 that holds the minimiser of every sample, as in Theorem 8.1.
        :param n: The number of features. It is needed only for the squared loss with a box such as
            `Box(1, 2)`, which has the same bounds for every weight and does not contain w = 0.
            Its shortest w is (1, …, 1), of length √n, so the size of that ball depends on n.
        :returns: δ(m) = 2ρ²/(mσ), a float.

        >>> rlm.Learner(rlm.Hinge(), rlm.L2(0.1)).stability_bound(100, x_norm=1)
        0.1
        """
        m = checks.count(m, "m")
        M = self.domain or EVERYWHERE
        # ρ need not hold on all of M, only where minimisers can lie.
        rho = bounds.rho_at_minimisers(self.loss, self.regularizer, M, x_norm, y_max, n)
        sigma = self.regularizer.sigma
        return 2 * rho * rho / (m * sigma)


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
    #: A proven bound on how far `objective` is from min f, rounding included.
    gap: float
    _names: checks.Names = None

    @property
    def radius(self) -> float:
        """√(2·gap/σ): by Lemma 13.5, the exact minimiser is at most this far from w."""
        return math.sqrt(2 * self.gap / self.learner.regularizer.sigma)

    def predict(self, X: ArrayLike) -> Array:
        """h_w(x) for every row x of X.

        :param X: Shape (k, n), or (k,) for a single feature.
        :returns: Shape (k,): ⟨w, x⟩, or for a classification loss +1 where that is ≥ 0, else −1.
        """
        X = checks.features(X, n=len(self.w), names=self._names)
        p = X @ self.w
        if self.learner.loss.classification:
            return np.where(p >= 0, 1.0, -1.0)
        return p

    def loss(self, X: ArrayLike, y: ArrayLike, loss: Loss | None = None) -> float:
        """How well h_w does on k examples, which may be new ones.

        :param X: Shape (k, n), or (k,) for a single feature.
        :param y: Shape (k,): the labels.
        :param loss: By default the learner's own. `ZeroOne()` gives the share of errors.
        :returns: The mean loss, a float.
        """
        if loss is None:
            loss = self.learner.loss
        check_loss(loss)
        X, y = checks.examples(X, y, loss.classification, len(self.w), self._names)
        p = X @ self.w
        return float(loss.value(p, y).mean())

    def __repr__(self) -> str:
        w = np.array2string(self.w, precision=4, threshold=10, separator=", ")
        return f"Fit(w={w}, objective={self.objective:.6g}, gap={self.gap:.0e})"


def make_fit(learner: Learner, solved: Solved, names: checks.Names) -> Fit:
    """The solver's result, as the user gets it."""
    f = solved.problem
    w = solved.w
    training_loss = f.loss.value(solved.p, f.y).mean()  # L_S(h_w); p holds each ⟨w, x⟩
    objective = float(f.R.value(w) + training_loss)
    return Fit(learner, w, objective, objective_gap(solved, objective), names)
