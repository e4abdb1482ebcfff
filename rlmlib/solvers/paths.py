"""The way of each swap from w* to w^i, pivot by pivot. `pivoting` explains the method."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Mask
from .tableau import NEW, Tableau


class Points(NamedTuple):
    """One row for each sample, without z_i and with z′, at w*."""

    beta: Array
    low: Array  # β lies between `low` and `high`
    high: Array
    residual: Array
    rate: Array  # how fast each position moves as the force grows
    ignored_move: Array  # a position that overshoots by less than this causes no pivot
    column_new: Array  # z′'s column of the tableau


def follow(tableau: Tableau, points: Points, max_pivots: int) -> tuple[Array, Mask]:
    """β and the basis of each sample under the full force; the first β if its pivots run out."""
    paths = Paths(tableau, points, max_pivots)
    for _ in range(max_pivots):
        blocked = paths.advance()
        paths.finish_all_but(blocked)
        if not blocked.any():
            break
        paths.pivot()
    return paths.final_position.clip(points.low, points.high), paths.basis


class Paths:
    """The paths that are still under way. Row k of their arrays belongs to sample b[k]."""

    def __init__(self, tableau: Tableau, points: Points, max_pivots: int):
        samples, width = points.beta.shape
        self.tableau = tableau
        self.points = points
        # These two keep a row for every sample.
        self.final_position = points.beta + points.residual
        self.basis = np.tile(tableau.basis, (samples, 1))

        # Between floor and ceiling, a point stays in the basis, or outside. One outside whose β is
        # at neither end lies in the span of the basis, and enters as soon as it moves.
        floor_outside = np.where(points.beta <= points.low, -np.inf, points.beta)
        ceiling_outside = np.where(points.beta >= points.high, np.inf, points.beta)
        floor = np.where(self.basis, points.low, floor_outside) - points.ignored_move
        ceiling = np.where(self.basis, points.high, ceiling_outside) + points.ignored_move

        self.b = np.flatnonzero(points.rate.any(axis=1))
        count = len(self.b)
        self.position = self.final_position[self.b]
        self.rate = points.rate[self.b]
        self.floor = floor[self.b]
        self.ceiling = ceiling[self.b]
        self.force_left = np.ones(count)  # as a share of the full force
        self.j = np.zeros(count, dtype=np.intp)  # the point that blocks the way
        # Each sweep so far: the column of its point j, and that column's entry (j, j).
        self.sweeps = 0
        self.columns = np.empty((count, max_pivots, width))
        self.diagonals = np.empty((count, max_pivots))

    def advance(self) -> Mask:
        """Go on until the force is full, or a point j reaches its floor or ceiling and blocks."""
        k = np.arange(len(self.b))
        to_floor = (self.floor - self.position) / self.rate
        to_ceiling = (self.ceiling - self.position) / self.rate
        to_bound = np.maximum(to_floor, to_ceiling, out=to_floor)
        j = to_bound.argmin(axis=1)
        self.j = j

        to_first_bound = to_bound[k, j]
        blocked = to_first_bound < self.force_left
        overshoot = self.points.ignored_move[self.b, j] / np.abs(self.rate[k, j])
        step = np.where(blocked, (to_first_bound - overshoot).clip(0), self.force_left)
        self.position += step[:, None] * self.rate
        self.force_left -= step
        return np.asarray(blocked)

    def finish_all_but(self, blocked: Mask) -> None:
        """The last rows take the places of the finished ones, so that few are copied."""
        self.final_position[self.b[~blocked]] = self.position[~blocked]
        count = np.count_nonzero(blocked)
        holes = np.flatnonzero(~blocked[:count])
        last = count + np.flatnonzero(blocked[count:])

        def compacted(array: NDArray[Any]) -> NDArray[Any]:
            array[holes] = array[last]
            return array[:count]

        self.b = compacted(self.b)
        self.j = compacted(self.j)
        self.position = compacted(self.position)
        self.rate = compacted(self.rate)
        self.floor = compacted(self.floor)
        self.ceiling = compacted(self.ceiling)
        self.force_left = compacted(self.force_left)
        self.diagonals = compacted(self.diagonals)
        self.columns[holes, : self.sweeps] = self.columns[last, : self.sweeps]
        self.columns = self.columns[:count]

    def pivot(self) -> None:
        """Each point j leaves the basis or enters it, which changes its bounds and all rates."""
        k = np.arange(len(self.b))
        b = self.b
        j = self.j
        leaves = self.basis[b, j]
        rises = self.rate[k, j] > 0
        self.basis[b, j] = ~leaves

        # In the basis, j moves between low and high. Outside, it moves beyond the end it left by.
        low = self.points.low[b, j]
        high = self.points.high[b, j]
        ignored_move = self.points.ignored_move[b, j]
        floor_outside = np.where(rises, high, -np.inf)
        ceiling_outside = np.where(rises, np.inf, low)
        self.floor[k, j] = np.where(leaves, floor_outside, low) - ignored_move
        self.ceiling[k, j] = np.where(leaves, ceiling_outside, high) + ignored_move

        # The ±1 is j's own move. It leaves the entry (j, j) off by 2 until j has moved back.
        column = self._column_of_j()
        off_by = 2 * (leaves.astype(float) - self.tableau.basis[j])
        diagonal = column[k, j] - off_by
        column[k, j] = diagonal + np.where(leaves, 1, -1)
        self.rate -= (self.rate[k, j] / diagonal)[:, None] * column

        self.columns[:, self.sweeps] = column
        self.diagonals[:, self.sweeps] = diagonal
        self.sweeps += 1

    def _column_of_j(self) -> Array:
        """That of the first tableau, less what each earlier sweep took from it."""
        k = np.arange(len(self.b))
        column_new = self.points.column_new
        column = self.tableau.entries[self.j]
        column[:, NEW] = column_new[self.b, self.j]
        j_is_new = self.j == column.shape[1] - 1
        column[j_is_new] = column_new[self.b[j_is_new]]

        factors = self.columns[k, : self.sweeps, self.j] / self.diagonals[:, : self.sweeps]
        column -= (factors[:, None] @ self.columns[:, : self.sweeps])[:, 0]
        return np.asarray(column)
