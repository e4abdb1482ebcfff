"""Lines below a kinked loss for all swaps, without a pass over S for each: safe screening.

Only the few candidates nearest to their kinks change their slopes, so the other rows add the same
to every v. A row whose kink is further from w* than w is stays on its line, and has no slack.
Ogawa, Suzuki and Takeuchi (2013), Safe Screening of Non-Support Vectors, discard rows this way.
"""

import numpy as np

from ..checks import Array
from ..losses import KinkedLoss
from .arithmetic import dot, matmul, rounding
from .certificate import Lines, slacks
from .problem import CACHE_ENTRIES, Problem, blocks


class Screening:
    """The rows of S in the order of their distance from w, whose multipliers are a."""

    def __init__(self, whole: Problem, loss: KinkedLoss, w: Array, a: Array, candidates: int):
        X, self.loss, self.w = whole.X, loss, w
        residual = matmul(w[None], X.T)[0] - whole.y
        margin = np.abs(residual) - rounding(whole.n) * (np.abs(X) @ np.abs(w))
        on_line = a == np.where(residual < 0, *loss.slopes(whole.y))
        distance = np.where(on_line, margin / np.sqrt(dot(X, X)), 0)
        self.order = np.argsort(distance, kind="stable")
        self.distance, self.near = distance[self.order], self.order[:candidates]
        self.a_far = a.copy()
        self.a_far[self.near] = 0
        self.sum_far, self.squares_far = matmul(self.a_far[None], X), self.a_far @ self.a_far

    def lines(self, problem: Problem, W: Array, A: Array, a_new: Array) -> Lines:
        """The candidates have the slopes A, with 0 for z_i, and z′ has the slope a_new."""
        X, y, m, i = problem.X, problem.y, problem.m, problem.rows
        swapped = a_new[:, None] * problem.X_new - self.a_far[i, None] * X[i]
        V = -(self.sum_far + matmul(A, X[self.near]) + swapped) / m
        slope_rms = np.sqrt((self.squares_far + np.vecdot(A, A) + a_new**2) / m)

        slack = slacks(self.loss, dot(problem.X_new, W), a_new, problem.y_new)
        reach = np.linalg.norm(W - self.w, axis=1) * (1 + 2 * rounding(problem.n))
        start, b, j = 0, np.arange(len(W)), self.near
        while b.size and j.size:  # the candidates, then ever wider shells for all who reach them
            for cut in blocks(len(b), len(j), max(CACHE_ENTRIES, 8 * len(j))):
                P, slopes = matmul(W[b[cut]], X[j].T), self.a_far[j] if start else A[cut]
                each = slacks(self.loss, P, slopes, y[j])
                slack[b[cut]] += np.where(j == i[b[cut], None], 0, each).sum(axis=1)
            start += len(j)
            j = self.order[start : 2 * start]
            b = b[reach[b] >= self.distance[min(start, m - 1)]]
        return Lines(V, slope_rms, slack / m)
