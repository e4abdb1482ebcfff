"""The rows of S as the swaps of a kinked loss see them: copies as one, the nearest kinks first."""

import numpy as np

from ..arrays import Array, Index
from ..losses import KinkedLoss
from .arithmetic import matmul, rounding, rowwise_dot
from .problem import Problem
from .ties import break_ties, tie_width


class Rows:
    """The slope a of each row and the distance of its kink from w. Copies share their mean a.

    `tied` and `others` list the distinct rows, the nearest first. Up to `max_tied` rows on their
    kinks need no special care, and count among the others.
    """

    def __init__(self, whole: Problem, loss: KinkedLoss, w: Array, a: Array, max_tied: int):
        X = whole.X
        y = whole.y
        self.loss = loss
        self.tie_width = tie_width(whole)
        left, right = loss.slopes(y)

        distinct, group = _equal_rows(np.column_stack([X, y]))
        self.first_copy = distinct[group]  # for each row of S
        self.copies = np.bincount(group)[group]
        # The mean is taken of the differences from the first copy, so that equal a stay exact.
        a_first = a[self.first_copy]
        mean_difference = np.bincount(group, a - a_first)[group] / self.copies
        a = (a_first + mean_difference).clip(left, right)

        is_tied = np.abs(X @ w - y)[distinct] <= self.tie_width
        is_tied &= np.count_nonzero(is_tied) > max_tied
        j = distinct[is_tied]
        self.tied = j
        if j.size:
            a[j], self.tied = break_ties(whole, loss, j, self.copies[j], a[j])
            # The old slopes forgave a residual on one side. The new ones may not, so leave none.
            w = w - np.linalg.lstsq(X[j], X[j] @ w - y[j])[0]
        self.w = w
        self.a = a[self.first_copy]

        residual = matmul(w[None], X.T)[0] - y
        residual_error = rounding(whole.n) * (np.abs(X) @ np.abs(w))
        to_kink = (np.abs(residual) - residual_error) / np.sqrt(rowwise_dot(X, X))
        on_line = self.a == np.where(residual < 0, left, right)
        self.distance = np.where(on_line, to_kink, 0)
        others = distinct[~is_tied]
        self.others = others[np.argsort(self.distance[others], kind="stable")]

    def counts(self, i: Index, j: Index) -> Array:
        """How many copies of each distinct row j are left in S without z_i."""
        is_replaced = j == self.first_copy[i, None]
        return np.asarray(self.copies[j] - is_replaced.astype(float))


def _equal_rows(rows: Array) -> tuple[Index, Index]:
    """The first row of each group of equal ones, and the group of each row."""
    # As one string of bytes, a row sorts much faster than under np.unique(axis=0).
    as_bytes = rows.view(f"V{rows.itemsize * rows.shape[1]}")[:, 0]
    _, first, group = np.unique(as_bytes, return_index=True, return_inverse=True)
    return first, group
