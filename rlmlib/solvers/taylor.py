"""Lines below a smooth loss for all swaps, without a pass over S for each.

With d = w − w*, the tangents at w have v = v* − Hd − ½T[d, d], up to a remainder that
docs/solvers.md bounds. H and T are the second and third derivatives of L_S at w*, formed once.
"""

import numpy as np

from ..arrays import Array
from ..losses import SmoothLoss
from .arithmetic import dot, matmul, rounding
from .certificate import Lines
from .problem import Problem

MAX_FIFTH = 0.13  # of the logistic loss: its fifth derivative in p stays within ±0.1277
LONGEST = 16  # rows that are not expanded: a single outlier would swamp the remainder of every swap


class Expansion:
    """The slopes of the losses of S, and their v, to first order around w: exact for ridge."""

    def __init__(self, whole: Problem, loss: SmoothLoss, w: Array):
        X, y, m = whole.X, whole.y, whole.m
        self.loss, self.w, self.p = loss, w, matmul(w[None], X.T)[0]
        self.a, self.curvature = loss.slope(self.p, y), loss.curvature(self.p, y)
        self.v, self.squares = -matmul(self.a[None], X) / m, self.a @ self.a
        self.H = ((X.T * self.curvature) @ X if whole.gram is None else 2 * whole.gram) / m

    def lines(self, problem: Problem, W: Array, a_new: Array, slack: Array) -> Lines:
        """With z_i taken out as it was put in, by its expansion, and z′ added with this slope."""
        m, i, D, X_old = problem.m, problem.rows, W - self.w, problem.X.take(problem.rows, axis=0)
        a_old = self.a[i] + self.curvature[i] * dot(X_old, D)
        V = self.v - matmul(D, self.H) + (a_old / m)[:, None] * X_old
        if a_new.any():
            V -= (a_new / m)[:, None] * problem.X_new
        moved = self.loss.max_curvature * (np.abs(D) @ problem.rms)  # bounds the slopes' change
        return Lines(V, np.sqrt((self.squares + a_new**2) / m) + moved, slack)


class LogisticExpansion:
    """The second order, for the logistic loss. Its derivatives in p all follow from ℓ″."""

    def __init__(self, whole: Problem, first_order: Expansion):
        X, m, n, second = whole.X, whole.m, whole.n, first_order.curvature.copy()
        self.first_order, norms = first_order, np.sqrt(dot(X, X))
        self.longest = np.argpartition(-norms, LONGEST)[:LONGEST]
        second[self.longest] = norms[self.longest] = 0  # so they add nothing to T, G4 and G5
        error = rounding(m) + 2 * rounding(n)  # of a sum over S, then twice over the features
        self.third = -second * np.tanh(first_order.p / 2) / m
        self.T = np.hstack([(X.T * (self.third * column)) @ X for column in X.T])  # n × n²
        self.T_error = error * (np.abs(self.third) @ norms**3)
        fourth = np.abs(second * (1 - 6 * second)) + error * second
        self.G4, self.G5 = (
            ((X.T * weights) @ X + error * (weights @ norms**2) * np.eye(n)) / m
            for weights in (fourth * norms**2 / 6, MAX_FIFTH * norms**3 / 24)
        )

    def lines(self, problem: Problem, W: Array) -> Lines:
        first, j = self.first_order, self.longest
        a_new = first.loss.slope(dot(problem.X_new, W), problem.y_new)
        V, slope_rms, _ = first.lines(problem, W, a_new, np.zeros(len(W)))
        D, X_old, X_long = W - first.w, problem.X[problem.rows], problem.X[j]
        expanded = first.a[j] + first.curvature[j] * (D @ X_long.T)
        missing = first.loss.slope(matmul(W, X_long.T), problem.y[j]) - expanded
        V -= (missing * (j != problem.rows[:, None])) @ X_long / problem.m
        of_all = ((D @ self.T).reshape(*D.shape, -1) @ D[..., None])[..., 0]
        of_old = (self.third[problem.rows] * dot(X_old, D) ** 2)[:, None] * X_old
        V -= (of_all - of_old) / 2
        length = np.sqrt(dot(D, D))
        remainder = length * dot(D @ self.G4, D) + length**2 * (dot(D @ self.G5, D) + self.T_error)
        # The gap is ‖σw − v‖²/(2σ). What an error in v can add to that counts as slack.
        gradient = np.linalg.norm(problem.R.sigma * W - V, axis=1)
        return Lines(V, slope_rms, remainder * (gradient + remainder / 2) / problem.R.sigma)
