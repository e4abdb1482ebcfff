"""Lines below a kinked loss for all swaps, without a pass over S for each: safe screening.

Only the few candidates nearest to their kinks change their slopes, so the other rows add the same
to every v. A row whose kink is further from w* than w is stays on its line, and has no slack.
Ogawa, Suzuki and Takeuchi (2013), Safe Screening of Non-Support Vectors, discard rows this way.
"""

import numpy as np

from ..arrays import Array, Index
from ..losses import KinkedLoss
from .arithmetic import matmul, rounding, rowwise_dot
from .certificate import Lines, slacks
from .problem import CACHE_ENTRIES, Problem, blocks


class Screening:
    """The distinct rows of S in the order of their distance from w. Copies share their mean a."""

    def __init__(self, whole: Problem, loss: KinkedLoss, w: Array, a: Array, candidates: int):
        X = whole.X
        self.loss = loss
        self.w = w
        left, right = loss.slopes(whole.y)

        distinct, group = _equal_rows(np.column_stack([X, whole.y]))
        self.first_copy = distinct[group]  # for each row of S
        self.copies = np.bincount(group)[group]
        # The mean is taken of the differences from the first copy, so that equal a stay exact.
        a_first = a[self.first_copy]
        mean_difference = np.bincount(group, a - a_first)[group] / self.copies
        self.a = (a_first + mean_difference).clip(left, right)

        residual = matmul(w[None], X.T)[0] - whole.y
        residual_error = rounding(whole.n) * (np.abs(X) @ np.abs(w))
        to_kink = (np.abs(residual) - residual_error) / np.sqrt(rowwise_dot(X, X))
        on_line = self.a == np.where(residual < 0, left, right)
        self.distance = np.where(on_line, to_kink, 0)
        self.order = distinct[np.argsort(self.distance[distinct], kind="stable")]

        self.near = self.order[:candidates]
        self.a_far = np.where(np.isin(self.first_copy, self.near), 0, self.a)
        self.sum_far = matmul(self.a_far[None], X)
        self.squares_far = self.a_far @ self.a_far

    def counts(self, i: Index, j: Index) -> Array:
        """How many copies of each distinct row j are left in S without z_i."""
        is_replaced = j == self.first_copy[i, None]
        return np.asarray(self.copies[j] - is_replaced.astype(float))

    def lines(self, problem: Problem, W: Array, A: Array, a_new: Array) -> Lines:
        """The candidates have the slopes A, and z′ has the slope a_new."""
        m = problem.m
        i = problem.rows
        A_of_all_copies = A * self.counts(i, self.near)
        sum_near = matmul(A_of_all_copies, problem.X[self.near])
        new_less_old = a_new[:, None] * problem.X_new - self.a_far[i, None] * problem.X_old
        V = -(self.sum_far + sum_near + new_less_old) / m
        slope_rms = np.sqrt((self.squares_far + np.vecdot(A_of_all_copies, A) + a_new**2) / m)

        slack = slacks(self.loss, rowwise_dot(problem.X_new, W), a_new, problem.y_new)
        slack += self._slack_of_rows(problem, i, W, self.near, A)
        # Then ever wider shells of rows, for the samples b whose w has moved as far as the shell.
        moved = np.linalg.norm(W - self.w, axis=1) * (1 + 2 * rounding(problem.n))
        b = np.arange(len(W))
        done = len(self.near)
        while done < len(self.order):
            shell = self.order[done : 2 * done]
            b = b[moved[b] >= self.distance[shell[0]]]
            if not b.size:
                break
            A_shell = np.broadcast_to(self.a_far[shell], (len(b), len(shell)))
            slack[b] += self._slack_of_rows(problem, i[b], W[b], shell, A_shell)
            done += len(shell)
        return Lines(V, slope_rms, slack / m)

    def _slack_of_rows(self, problem: Problem, i: Index, W: Array, j: Index, A: Array) -> Array:
        """The sum of loss − line over the distinct rows j and their copies, in S without z_i."""
        X = problem.X[j]
        y = problem.y[j]
        total = np.empty(len(W))
        for cut in blocks(len(W), len(j), max(CACHE_ENTRIES, 8 * len(j))):
            P = matmul(W[cut], X.T)
            total[cut] = rowwise_dot(slacks(self.loss, P, A[cut], y), self.counts(i[cut], j))
        return total


def _equal_rows(rows: Array) -> tuple[Index, Index]:
    """The first row of each group of equal ones, and the group of each row."""
    # As one string of bytes, a row sorts much faster than under np.unique(axis=0).
    as_bytes = rows.view(f"V{rows.itemsize * rows.shape[1]}")[:, 0]
    _, first, group = np.unique(as_bytes, return_index=True, return_inverse=True)
    return first, group
