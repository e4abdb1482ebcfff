"""Lines below a kinked loss for all swaps, without a pass over S for each: safe screening.

Only the few candidates nearest to their kinks change their slopes, so the other rows add the same
to every v. A row whose kink is further from w* than w is stays on its line, and has no slack.
Ogawa, Suzuki and Takeuchi (2013), Safe Screening of Non-Support Vectors, discard rows this way.
"""

import numpy as np

from ..arrays import Array, Index
from ..losses import KinkedLoss
from .arithmetic import dot, matmul, rounding
from .certificate import Lines, slacks
from .problem import CACHE_ENTRIES, Problem, blocks


class Screening:
    """The distinct rows of S in the order of their distance from w. Copies share their mean a."""

    def __init__(self, whole: Problem, loss: KinkedLoss, w: Array, a: Array, candidates: int):
        X, self.loss, self.w = whole.X, loss, w
        as_bytes = np.column_stack([X, whole.y]).view(f"V{8 * (whole.n + 1)}")[:, 0]
        _, distinct, kind = np.unique(as_bytes, return_index=True, return_inverse=True)
        self.first, self.copies = distinct[kind], np.bincount(kind)[kind]  # for each row of S
        left, right = loss.slopes(whole.y)
        excess = np.bincount(kind, a - a[self.first])[kind] / self.copies  # so equal a stay exact
        self.a = (a[self.first] + excess).clip(left, right)

        residual = matmul(w[None], X.T)[0] - whole.y
        margin = np.abs(residual) - rounding(whole.n) * (np.abs(X) @ np.abs(w))
        on_line = self.a == np.where(residual < 0, left, right)
        self.distance = np.where(on_line, margin / np.sqrt(dot(X, X)), 0)
        self.order = distinct[np.argsort(self.distance[distinct], kind="stable")]
        self.near = self.order[:candidates]
        self.a_far = np.where(np.isin(self.first, self.near), 0, self.a)
        self.sum_far, self.squares_far = matmul(self.a_far[None], X), self.a_far @ self.a_far

    def counts(self, i: Index, j: Index) -> Array:
        """How many copies of each distinct row j are left in S without z_i."""
        return np.asarray(self.copies[j] - 1.0 * (j == self.first[i, None]))

    def lines(self, problem: Problem, W: Array, A: Array, a_new: Array) -> Lines:
        """The candidates have the slopes A, and z′ has the slope a_new."""
        X, y, m, i = problem.X, problem.y, problem.m, problem.rows
        totals = A * self.counts(i, self.near)
        swapped = a_new[:, None] * problem.X_new - self.a_far[i, None] * X[i]
        V = -(self.sum_far + matmul(totals, X[self.near]) + swapped) / m
        slope_rms = np.sqrt((self.squares_far + np.vecdot(totals, A) + a_new**2) / m)

        slack = slacks(self.loss, dot(problem.X_new, W), a_new, problem.y_new)
        reach = np.linalg.norm(W - self.w, axis=1) * (1 + 2 * rounding(problem.n))
        start, b, j = 0, np.arange(len(W)), self.near
        while b.size and j.size:  # the candidates, then ever wider shells for all who reach them
            for cut in blocks(len(b), len(j), max(CACHE_ENTRIES, 8 * len(j))):
                P, slopes = matmul(W[b[cut]], X[j].T), self.a_far[j] if start else A[cut]
                slack[b[cut]] += dot(slacks(self.loss, P, slopes, y[j]), self.counts(i[b[cut]], j))
            start += len(j)
            j = self.order[start : 2 * start]
            if j.size:
                b = b[reach[b] >= self.distance[j[0]]]
        return Lines(V, slope_rms, slack / m)
