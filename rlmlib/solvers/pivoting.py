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

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Index
from .arithmetic import solve_definite
from .certificate import duality_gap
from .paths import Points, follow
from .problem import Problem
from .rows import Rows
from .screening import Screening
from .solution import Solution
from .tableau import NEW, Tableau, append_new

IGNORED_SHARE = 1e-13  # a move below this share of the force or of β is rounding
POLISHES = 2  # the second is for features of very different size


class UnitRows(NamedTuple):
    """Examples (x, y), both divided by the length of x."""

    X: Array
    y: Array
    length: Array

    @staticmethod
    def of(X: Array, y: Array) -> "UnitRows":
        length = np.linalg.norm(X, axis=1)
        length[length == 0] = 1
        return UnitRows(X / length[:, None], y / length, length)


class Candidates:
    """The points of S nearest to their kinks at w*. The certificate notices if others matter."""

    def __init__(self, whole: Problem, of_S: Rows, count: int):
        self.of_S = of_S
        self.screening = Screening(whole, of_S, count)
        near = self.screening.near
        self.rows = UnitRows.of(whole.X[near], whole.y[near])
        self.a = of_S.a[near]
        self.left, self.right = of_S.loss.slopes(whole.y[near])
        on_kink = (self.left < self.a) & (self.a < self.right)
        self.residual = (self.rows.X @ of_S.w - self.rows.y) * ~on_kink
        self.tableau = Tableau(self.rows.X, on_kink)


def solve(problem: Problem, candidates: Candidates, max_pivots: int) -> Solution:
    pivoted = Pivoted(problem, candidates, max_pivots)
    best = pivoted.certify(np.arange(len(problem)))
    for _ in range(POLISHES):
        b = np.flatnonzero(~best.is_final(0.0))
        if not b.size:
            break
        pivoted.polish(b)
        best.overwrite_if_better(b, pivoted.certify(b))
    return best


class Pivoted:
    """The weights, β and the basis of each sample, at the end of its path."""

    def __init__(self, problem: Problem, candidates: Candidates, max_pivots: int):
        of_S = candidates.of_S
        tableau = candidates.tableau
        sigma_m = problem.R.sigma * problem.m
        i = problem.rows
        self.problem = problem
        self.candidates = candidates
        self.new = UnitRows.of(problem.X_new, problem.y_new)

        # z′ starts with the slope that its loss has at w*. On its kink we take 0: no force.
        left_new, right_new = of_S.loss.slopes(problem.y_new)
        residual_new = self.new.X @ of_S.w - self.new.y
        off_kink = np.abs(residual_new) * self.new.length > of_S.tie_width
        residual_new *= off_kink
        a_new = np.where(residual_new < 0, left_new, right_new) * off_kink
        added = a_new[:, None] * problem.X_new
        removed = of_S.a[i, None] * problem.X_old
        force = (added - removed) / sigma_m

        length_of_all_copies = candidates.rows.length * of_S.counts(i, candidates.screening.near)
        self.beta_per_a = append_new(length_of_all_copies, self.new.length) / sigma_m
        self.left = append_new(candidates.left, left_new)
        self.right = append_new(candidates.right, right_new)
        first_beta = append_new(candidates.a, a_new) * self.beta_per_a
        force_norm = np.linalg.norm(force, axis=1)
        points = Points(
            beta=first_beta,
            low=self.left * self.beta_per_a,
            high=self.right * self.beta_per_a,
            residual=append_new(candidates.residual, residual_new),
            rate=-tableau.column(force, self.new.X),
            ignored_move=IGNORED_SHARE * (force_norm[:, None] + np.abs(first_beta)),
            column_new=tableau.column(self.new.X, self.new.X),
        )
        self.beta, self.basis = follow(tableau, points, max_pivots)

        change = self.beta - first_beta
        by_candidates = change[:, :NEW] @ candidates.rows.X
        by_new = change[:, NEW, None] * self.new.X
        self.W = of_S.w - force - by_candidates - by_new

    def certify(self, b: Index) -> Solution:
        batch = self.problem[b]
        ties = self.candidates.screening.ties
        W = ties.without_noise(self.W[b]) if ties else self.W[b]
        beta_per_a = self.beta_per_a[b]  # 0 for a point whose only copy was z_i
        A = np.where(beta_per_a > 0, self.beta[b] / beta_per_a, 0).clip(self.left[b], self.right[b])
        lines = self.candidates.screening.lines(batch, W, A[:, :NEW], A[:, NEW])
        return duality_gap(batch, W, lines)

    def polish(self, b: Index) -> None:
        """Put the basis back on its kinks, where rounding took it off."""
        shared = self.candidates.rows
        count = len(shared.X)
        # A basis has at most n points. Others fill j up to n, and are given rows of zeros.
        j = np.argsort(~self.basis[b], axis=1)[:, : self.problem.n]
        places = b[:, None], j
        in_basis = self.basis[places]
        is_new = j == count
        X = np.where(is_new[..., None], self.new.X[b, None], shared.X[j % count])
        X *= in_basis[..., None]
        y = append_new(shared.y, self.new.y)[places] * in_basis

        residual = np.vecdot(X, self.W[b, None]) - y
        ones_for_zero_rows = np.where(in_basis, 0.0, 1.0)
        step = solve_definite(X @ X.mT, ones_for_zero_rows, residual[..., None])
        self.W[b] -= (step * X).sum(axis=1)
        self.beta[places] += step[..., 0]
