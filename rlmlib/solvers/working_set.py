"""A kinked loss on a large sample, from the rows nearest to their kinks.

A row that a rough w leaves far from its kink stays on one straight piece of its loss, so all such
rows add one linear term. The general method solves for the others, and the certificate checks all.
"""

from dataclasses import replace

import numpy as np

from ..arrays import Array, Index
from ..losses import KinkedLoss
from ..regularizers import ElasticNet
from . import newton
from .arithmetic import norms
from .certificate import certify
from .problem import Problem
from .solution import FAST_PATH_ALLOWANCES, Solved

ONE_IN = 8  # the working set holds one row in this many
MAX_SETS = 3  # the first nearly always holds all rows that matter
ROUGH_GAP = 1e-4  # for the guess from a few rows, whose sampling error is larger anyway


def pays(problem: Problem) -> bool:
    return problem.m > 10_000 + 200 * problem.n


def solve(problem: Problem, loss: KinkedLoss) -> Solved:
    X = problem.X
    y = problem.y
    m = problem.m
    k = m // ONE_IN

    W = _rough_guess(problem, loss, k)

    # The loss of the working set is a mean over k rows, not m, so the other terms grow by m/k.
    R = ElasticNet(problem.R.alpha * m / k, problem.R.l1 * m / k)
    for _ in range(MAX_SETS):
        near = _nearest_to_kinks(problem, W[0], k)
        A = _slopes_at(problem, loss, W)
        start = newton.Start(W, A[:, near])
        A[:, near] = 0
        tilt = problem.mean_of_rows(A)[0] * m / k
        on_near = replace(Problem.single(loss, R, problem.M, X[near], y[near]), tilt=tilt)

        solution_on_near, A_near = newton.solve(on_near, 0.0, start)
        W = solution_on_near.W
        A[:, near] = A_near
        solution = certify(problem, W, A)
        if solution.is_final(0.0, allowances=FAST_PATH_ALLOWANCES)[0]:
            break
    return Solved.of(problem, solution, A)


def _rough_guess(problem: Problem, loss: KinkedLoss, count: int) -> Array:
    """The minimiser for so many rows, drawn at random."""
    drawn = np.random.default_rng(0).integers(problem.m, size=count)
    on_drawn = Problem.single(loss, problem.R, problem.M, problem.X[drawn], problem.y[drawn])
    rough, _ = newton.solve(on_drawn, ROUGH_GAP)
    return rough.W


def _slopes_at(problem: Problem, loss: KinkedLoss, W: Array) -> Array:
    """For each row, the slope of the piece of its loss on which the prediction lies."""
    left, right = loss.slopes(problem.y)
    return np.where(problem.y > W @ problem.X.T, left, right)


def _nearest_to_kinks(problem: Problem, w: Array, count: int) -> Index:
    """The rows of S for which w has the shortest way to p = y."""
    distance = np.abs(problem.X @ w - problem.y) / norms(problem.X)
    return np.argpartition(distance, count - 1)[:count]
