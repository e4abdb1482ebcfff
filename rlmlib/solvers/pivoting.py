"""Fast swaps for a kinked loss with α‖w‖² on ℝⁿ: a parametric active-set method, started at w*.

The c copies of a row are one point, scaled to length 1, with β = c·a·‖x‖/(σm). So w = −Σ β_j x_j.
At an optimum, β_j is at the end of its interval that the sign of the residual r_j = p_j − y_j
names, except for a basis of points with r_j = 0. So one number, the position β_j + r_j, holds both:
β_j is the position clipped to the interval, and r_j the rest.

A swap adds the force (a′x′ − a_i x_i)/(σm) to that sum. While the force grows from 0, all positions
move at constant rates, until a point j enters or leaves the basis. Then the rates change by a
multiple of column j of a symmetric tableau, and the tableau itself by rank one: a sweep. All
samples share the first tableau, and each keeps only the columns of its sweeps.

The path is that of Cauwenberghs and Poggio (2000), Incremental and Decremental Support Vector
Machine Learning. For sweeps see Goodnight (1979), A Tutorial on the SWEEP Operator.
"""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, Index, Mask
from ..losses import KinkedLoss
from .arithmetic import solve_definite
from .certificate import Method, Solution, gap
from .problem import Problem
from .screening import Screening

NEW = -1  # the points of a sample are the shared candidates, then z′
DEPENDENT = 1e-12  # a squared distance from the span of the basis below this counts as none
PLAY = 1e-13  # a move below this share of the force or of β is rounding, and causes no pivot
POLISHES = 2  # the second is for features of very different size


class Points(NamedTuple):
    """One row for each sample, without z_i and with z′. The residuals are those at w*."""

    beta: Array
    low: Array  # β lies between `low` and `high`
    high: Array
    residual: Array
    column_new: Array  # z′'s column of the tableau


def swap_method(
    whole: Problem, loss: KinkedLoss, w: Array, a: Array, candidates: int, pivots: int
) -> Method:
    """Pivot among the points nearest to their kinks. The certificate notices if others matter."""
    screening = Screening(whole, loss, w, a, candidates)
    near, a, unit = screening.near, screening.a, whole.R.sigma * whole.m
    X, y, length = _scaled(whole.X[near], whole.y[near])
    left, right = loss.slopes(whole.y[near])
    on_kink = (left < a[near]) & (a[near] < right)
    tableau = Tableau(X, _independent(X, np.flatnonzero(on_kink)))

    def method(problem: Problem) -> Solution:
        i, (X_new, y_new, length_new) = problem.rows, _scaled(problem.X_new, problem.y_new)
        ends_new, residual_new = loss.slopes(problem.y_new), X_new @ w - y_new
        a_new = np.where(residual_new < 0, *ends_new)
        force = (a_new[:, None] * problem.X_new - a[i, None] * whole.X[i]) / unit
        scale = _beside(length * screening.counts(i, near), length_new) / unit  # from a to β
        least, most = _beside(left, ends_new[0]), _beside(right, ends_new[1])
        points = Points(
            beta=_beside(a[near], a_new) * scale,
            low=least * scale,
            high=most * scale,
            residual=_beside((X @ w - y) * ~on_kink, residual_new),
            column_new=tableau.column(X_new, X_new),
        )
        play = PLAY * (np.linalg.norm(force, axis=1)[:, None] + np.abs(points.beta))
        beta, basis = _follow(tableau, points, -tableau.column(force, X_new), play, pivots)
        change = beta - points.beta
        W = w - force - change[:, :NEW] @ X - change[:, NEW, None] * X_new

        def certified(b: Index) -> Solution:
            A = np.where(scale[b] > 0, beta[b] / scale[b], 0).clip(least[b], most[b])
            batch, W_b = problem[b], W[b]
            return gap(batch, W_b, screening.lines(batch, W_b, A[:, :NEW], A[:, NEW]))

        found = certified(np.arange(len(W)))
        for _ in range(POLISHES):  # put the basis back on its kinks, where rounding took it off
            if (b := np.flatnonzero(~found.is_final(0.0))).size:
                j = np.argsort(~basis[b], axis=1)[:, : whole.n]
                at, is_new = (b[:, None], j), (j == len(X))[..., None]
                rows = np.where(is_new, X_new[b, None], X[j % len(X)]) * basis[at][..., None]
                residual = np.vecdot(rows, W[b, None]) - _beside(y, y_new)[at] * basis[at]
                step = solve_definite(
                    rows @ rows.mT, np.where(basis[at], 0.0, 1.0), residual[..., None]
                )
                W[b] -= (step * rows).sum(axis=1)
                beta[at] += step[..., 0]
                found.overwrite_if_better(b, certified(b))
        return found

    return method


def _scaled(X: Array, y: Array) -> tuple[Array, Array, Array]:
    length = np.linalg.norm(X, axis=1)
    length[length == 0] = 1
    return X / length[:, None], y / length, length


def _beside(shared: Array, new: Array) -> Array:
    return np.column_stack([np.broadcast_to(shared, (len(new), shared.shape[-1])), new])


def _independent(X: Array, j: Index) -> Mask:
    """As many of the rows j as are linearly independent, by Gram-Schmidt with pivoting."""
    chosen, rest = np.zeros(len(X), dtype=bool), X[j]
    while (squares := np.vecdot(rest, rest)).max(initial=0) > DEPENDENT:
        chosen[j[k := squares.argmax()]] = True
        rest -= np.outer(rest @ rest[k], rest[k] / squares[k])
    return chosen


class Tableau:
    """Column j says how fast the other positions fall as β_j rises or, in the basis, as r_j falls.

    For basis rows B and other rows N, it is [[−(BBᵀ)⁻¹, (NB⁺)ᵀ], [NB⁺, N(I − B⁺B)Nᵀ]].
    """

    def __init__(self, X: Array, basis: Mask):
        self.rows, self.basis = X[basis], np.append(basis, False)
        self.inverse = np.linalg.pinv(self.rows)
        self.response = self.outside(X)
        self.response[basis] = self.inverse.T
        room = (0, 1), (0, 0)  # for z′
        self.entries = np.pad(X, room) @ np.pad(self.response, room).T
        signed = np.where(basis[:, None], -self.response, X)
        self.entries[self.basis, :NEW] = self.inverse.T @ signed.T

    def outside(self, X: Array) -> Array:
        """What the span of the basis leaves of each x. The second round removes the rounding."""
        for _ in range(2):
            X = X - X @ self.inverse @ self.rows
        return X

    def column(self, X: Array, X_new: Array) -> Array:
        """The column of a point x outside the basis, for each sample."""
        return _beside(X @ self.response.T, np.vecdot(X, self.outside(X_new)))


def _follow(
    tableau: Tableau, points: Points, rate: Array, play: Array, pivots: int
) -> tuple[Array, Mask]:
    """β and the basis of each sample under the full force; the first β if its pivots run out."""
    beta, low, high, residual, column_new = points
    end, basis = beta + residual, np.tile(tableau.basis, (len(beta), 1))
    # Between floor and ceiling, a point stays in the basis, or outside. One outside whose β is at
    # neither end lies in the span of the basis, and enters as soon as it moves.
    floor = np.where(basis, low, np.where(beta <= low, -np.inf, beta)) - play
    ceiling = np.where(basis, high, np.where(beta >= high, np.inf, beta)) + play
    sample = np.flatnonzero(rate.any(axis=1))
    pos, rate, floor, ceiling = end[sample], rate[sample], floor[sample], ceiling[sample]
    columns, diagonal = np.empty((len(pos), pivots, len(pos.T))), np.empty((len(pos), pivots))
    remaining, b = np.ones(len(pos)), np.arange(len(pos))
    for t in range(pivots):
        # Go on until the first point j reaches its floor or ceiling, or the force is full.
        until = np.maximum((floor - pos) / rate, (ceiling - pos) / rate)
        j = until.argmin(axis=1)
        busy = until[b, j] < remaining
        without_play = until[b, j] - play[sample, j] / np.abs(rate[b, j])
        step = np.where(busy, without_play.clip(0), remaining)
        pos += step[:, None] * rate
        remaining -= step

        # The last rows take the places of the finished samples, so that few are copied.
        end[sample[~busy]], count = pos[~busy], np.count_nonzero(busy)
        if not count:
            break
        state: list[Any] = [sample, j, pos, rate, floor, ceiling, remaining, diagonal]
        finished, last = np.flatnonzero(~busy[:count]), count + np.flatnonzero(busy[count:])
        for part in *state, columns[:, :t]:
            part[finished] = part[last]
        sample, j, pos, rate, floor, ceiling, remaining, diagonal = (part[:count] for part in state)
        b, columns, at = b[:count], columns[:count], (sample, j)

        leaves, rises = basis[at], rate[b, j] > 0
        floor[b, j] = np.where(leaves, np.where(rises, high[at], -np.inf), low[at]) - play[at]
        ceiling[b, j] = np.where(leaves, np.where(rises, np.inf, low[at]), high[at]) + play[at]
        basis[at] = ~leaves

        # Column j is that of the first tableau, less what each earlier sweep took from it.
        column, new = tableau.entries[j], j == len(pos.T) + NEW
        column[:, NEW], column[new] = column_new[at], column_new[sample[new]]
        column -= ((columns[b, :t, j] / diagonal[:, :t])[:, None] @ columns[:, :t])[:, 0]
        # The ±1 is j's own move. It leaves the entry (j, j) off by 2 until j has moved back.
        diagonal[:, t] = column[b, j] - 2 * (1.0 * leaves - tableau.basis[j])
        column[b, j] = diagonal[:, t] + np.where(leaves, 1, -1)
        columns[:, t] = column
        rate -= (rate[b, j] / diagonal[:, t])[:, None] * column
    return end.clip(low, high), basis
