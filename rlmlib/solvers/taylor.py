"""Lines below a smooth loss for all swaps, without a pass over S for each.

With d = w − w*, the tangents at w have v = v* − Hd − ½T[d, d], up to a remainder that
docs/solvers.md bounds. H and T are the second and third derivatives of L_S at w*, formed once.
"""

import numpy as np

from ..arrays import Array
from ..losses import SmoothLoss
from .arithmetic import matmul, rounding, rowwise_dot
from .certificate import Lines
from .problem import Problem

MAX_FIFTH = 0.13  # of the logistic loss: its fifth derivative in p stays within ±0.1277
LONGEST = 16  # rows that are not expanded: a single outlier would swamp the remainder of every swap


class Expansion:
    """The slopes of the losses of S, and their v, to first order around w: exact for ridge."""

    def __init__(self, whole: Problem, loss: SmoothLoss, w: Array):
        X = whole.X
        self.loss = loss
        self.w = w
        self.p = matmul(w[None], X.T)[0]
        self.a = loss.slope(self.p, whole.y)
        self.curvature = loss.curvature(self.p, whole.y)
        self.a_squares = self.a @ self.a
        self.v = -matmul(self.a[None], X) / whole.m
        if whole.gram is None:
            self.H = (X.T * self.curvature) @ X / whole.m
        else:  # the squared loss has the curvature 2
            self.H = 2 * whole.gram / whole.m

    def v_and_slope_rms(self, problem: Problem, W: Array, a_new: Array) -> tuple[Array, Array]:
        """With z_i taken out as it was put in, by its expansion, and z′ added with this slope."""
        m = problem.m
        i = problem.rows
        X_old = problem.X_old
        D = W - self.w
        a_old = self.a[i] + self.curvature[i] * rowwise_dot(X_old, D)
        V = self.v - matmul(D, self.H) + (a_old / m)[:, None] * X_old
        if a_new.any():
            V -= (a_new / m)[:, None] * problem.X_new
        largest_change = self.loss.max_curvature * (np.abs(D) @ problem.column_rms)
        slope_rms = np.sqrt((self.a_squares + a_new**2) / m) + largest_change
        return V, slope_rms


class LogisticExpansion:
    """The second order, for the logistic loss. Its derivatives in p all follow from the second."""

    def __init__(self, whole: Problem, first_order: Expansion):
        X = whole.X
        m, n = X.shape
        self.first_order = first_order
        x_norms = np.sqrt(rowwise_dot(X, X))
        second = first_order.curvature.copy()
        self.longest = np.argpartition(-x_norms, LONGEST)[:LONGEST]
        x_norms[self.longest] = 0  # so these rows add nothing to T, G4 and G5
        second[self.longest] = 0
        relative_error = rounding(m) + 2 * rounding(n)  # of a sum over S, then two over features

        def upper_bound(weights: Array) -> Array:
            """(1/m) Σ_j weight_j x_j x_jᵀ, enlarged by its rounding error."""
            error = relative_error * (weights @ x_norms**2)
            return np.asarray(((X.T * weights) @ X + error * np.eye(n)) / m)

        self.third_over_m = -second * np.tanh(first_order.p / 2) / m
        self.T = np.hstack([(X.T * (self.third_over_m * column)) @ X for column in X.T])  # n × n²
        self.T_error = relative_error * (np.abs(self.third_over_m) @ x_norms**3)
        fourth = np.abs(second * (1 - 6 * second)) + relative_error * second
        self.G4 = upper_bound(fourth * x_norms**2 / 6)
        self.G5 = upper_bound(MAX_FIFTH * x_norms**3 / 24)

    def lines(self, problem: Problem, W: Array) -> Lines:
        first_order = self.first_order
        sigma = problem.R.sigma
        D = W - first_order.w
        a_new = first_order.loss.slope(rowwise_dot(problem.X_new, W), problem.y_new)
        V, slope_rms = first_order.v_and_slope_rms(problem, W, a_new)
        V -= self._missing_for_longest(problem, W, D)
        V -= self._T_of(problem, D) / 2

        # The gap is ‖σw − v‖²/(2σ). What an error in v can add to that counts as slack.
        remainder = self._remainder(D)
        gradient_norm = np.linalg.norm(sigma * W - V, axis=1)
        slack = remainder * (gradient_norm + remainder / 2) / sigma
        return Lines(V, slope_rms, slack)

    def _missing_for_longest(self, problem: Problem, W: Array, D: Array) -> Array:
        """(1/m) Σ (exact slope − slope to first order)·x_j over the longest rows."""
        first_order = self.first_order
        j = self.longest
        X_long = problem.X[j]
        expanded = first_order.a[j] + first_order.curvature[j] * (D @ X_long.T)
        exact = first_order.loss.slope(matmul(W, X_long.T), problem.y[j])
        in_sample = j != problem.rows[:, None]
        return np.asarray(((exact - expanded) * in_sample) @ X_long / problem.m)

    def _T_of(self, problem: Problem, D: Array) -> Array:
        """T[d, d] for S without z_i."""
        samples, n = D.shape
        X_old = problem.X_old
        T_d = (D @ self.T).reshape(samples, n, n)
        of_S = (T_d @ D[..., None])[..., 0]
        of_old = (self.third_over_m[problem.rows] * rowwise_dot(X_old, D) ** 2)[:, None] * X_old
        return np.asarray(of_S - of_old)

    def _remainder(self, D: Array) -> Array:
        """A bound on the error of v: ‖d‖·dᵀG₄d + ‖d‖²·dᵀG₅d, and the rounding in T."""
        d_norm = np.sqrt(rowwise_dot(D, D))
        by_G4 = rowwise_dot(D @ self.G4, D)
        by_G5 = rowwise_dot(D @ self.G5, D)
        return np.asarray(d_norm * by_G4 + d_norm**2 * (by_G5 + self.T_error))
