"""Lines below a kinked loss for all swaps, without a pass over S for each: safe screening.

Only the few candidates nearest to their kinks change their slopes, so the other rows add the same
to every v. A row whose kink is further from w* than w is stays on its line, and has no slack.
Ogawa, Suzuki and Takeuchi (2013), Safe Screening of Non-Support Vectors, discard rows this way.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Index
from .arithmetic import matmul, rounding, rowwise_dot
from .certificate import Lines, slacks
from .problem import CACHE_ENTRIES, Problem, blocks
from .rows import Rows
from .ties import TiedRows

TIED_SHARE = 0.75  # of the candidates, if there are ties; a w that moves needs the others too


class Screening:
    """So many candidates, which are `near`, and the sums over all other rows, which are `far`."""

    def __init__(self, whole: Problem, rows: Rows, candidates: int):
        self.rows = rows
        room_for_tied = max(int(TIED_SHARE * candidates), candidates - len(rows.others))
        near_tied, self.far_tied = np.split(rows.tied, [room_for_tied])
        near_others, self.far_others = np.split(rows.others, [candidates - len(near_tied)])
        self.near = np.concatenate([near_tied, near_others])

        self.a_far = np.where(np.isin(rows.first_copy, self.near), 0, rows.a)
        self.sum_far = matmul(self.a_far[None], whole.X)
        self.squares_far = self.a_far @ self.a_far
        j = self.far_tied
        self.ties = None
        if j.size:
            self.ties = TiedRows(whole, rows.loss, rows.w, j, rows.copies[j], rows.a[j])

    def lines(self, problem: Problem, W: Array, A: Array, a_new: Array) -> Lines:
        """The candidates have the slopes A, and z′ has the slope a_new."""
        m = problem.m
        i = problem.rows
        loss = self.rows.loss
        X_near = problem.X[self.near]
        counts = self.rows.counts(i, self.near)
        A_of_all_copies = A * counts
        sum_near = matmul(A_of_all_copies, X_near)
        new_less_old = a_new[:, None] * problem.X_new - self.a_far[i, None] * problem.X_old
        V = -(self.sum_far + sum_near + new_less_old) / m
        slope_rms = np.sqrt((self.squares_far + np.vecdot(A_of_all_copies, A) + a_new**2) / m)

        slack = slacks(loss, rowwise_dot(problem.X_new, W), a_new, problem.y_new)
        slack += rowwise_dot(slacks(loss, matmul(W, X_near.T), A, problem.y[self.near]), counts)
        slack += self._slack_of_others(problem, W)
        if self.ties:
            slack += self._slack_of_tied(problem, W, self.ties)
        return Lines(V, slope_rms, slack / m)

    def _slack_of_others(self, problem: Problem, W: Array) -> Array:
        """Shell by shell, for the samples b whose w has moved as far as the shell."""
        moved = np.linalg.norm(W - self.rows.w, axis=1) * (1 + 2 * rounding(problem.n))
        slack = np.zeros(len(W))
        b = np.arange(len(W))
        for shell in self._shells(self.far_others):
            b = b[moved[b] >= self.rows.distance[shell[0]]]
            if not b.size:
                break
            slack[b] += self._slack_by_pass(problem[b], W[b], shell)
        return slack

    def _slack_of_tied(self, problem: Problem, W: Array, ties: TiedRows) -> Array:
        """By their bound, or shell by shell for the samples b whose w has left the tied kinks."""
        slack = ties.slack(W)
        b = np.flatnonzero(np.isinf(slack))
        slack[b] = 0
        for shell in self._shells(self.far_tied):
            if not b.size:
                break
            slack[b] += self._slack_by_pass(problem[b], W[b], shell)
            # If a row has crossed its kink, the candidates were too few. By how much is no matter.
            crossed = slack[b] > problem.m * problem.steepest * self.rows.tie_width
            slack[b[crossed]] = np.inf
            b = b[~crossed]
        return slack

    def _shells(self, far: Index) -> Iterator[Index]:
        """The far rows in parts, each as large as all before it, the candidates included."""
        done = 0
        while done < len(far):
            end = 2 * done + len(self.near)
            yield far[done:end]
            done = end

    def _slack_by_pass(self, problem: Problem, W: Array, j: Index) -> Array:
        """The sum of loss − line over the far rows j and their copies, in S without z_i."""
        X = problem.X[j]
        y = problem.y[j]
        a = self.a_far[j]
        total = np.empty(len(W))
        for cut in blocks(len(W), len(j), max(CACHE_ENTRIES, 8 * len(j))):
            of_one_copy = slacks(self.rows.loss, matmul(W[cut], X.T), a, y)
            total[cut] = rowwise_dot(of_one_copy, self.rows.counts(problem.rows[cut], j))
        return total
