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
from .certificate import certify
from .problem import Problem
from .solution import FAST_PATH_ALLOWANCES, Solved

ONE_IN = 8  # the guess and a large working set each take one row in this many
ROUGH_GAP = 1e-4  # for the guess from a few rows, whose sampling error is larger anyway
BETTER_GAP = 1e-6  # for the first working set, which only improves that guess


def pays(problem: Problem) -> bool:
    return problem.m > 10_000 + 200 * problem.n


def solve(problem: Problem, loss: KinkedLoss) -> Solved:
    X = problem.X
    y = problem.y
    m = problem.m

    W = rough_guess(problem).solution.W
    large = m // ONE_IN
    small = min(large, max(large // 4, 150 * problem.n))  # nearly always holds all that matters
    for k, tol in (large, BETTER_GAP), (small, 0.0), (large, 0.0):
        near = _nearest_to_kinks(problem, W[0], k)
        A = _slopes_at(problem, loss, W)
        start = newton.Start(W, A[:, near])
        A[:, near] = 0

        # The loss of the working set is a mean over k rows, not m, so the other terms grow by m/k.
        R = ElasticNet(problem.R.alpha * m / k, problem.R.l1 * m / k)
        tilt = problem.mean_of_rows(A)[0] * m / k
        on_near = replace(Problem.single(loss, R, problem.M, X[near], y[near]), tilt=tilt)

        solution_on_near, A_near = newton.solve(on_near, tol, start)
        W = solution_on_near.W
        A[:, near] = A_near
        solution = certify(problem, W, A)
        if solution.is_final(0.0, allowances=FAST_PATH_ALLOWANCES)[0]:
            break
    return Solved.of(problem, solution, A)


def rough_guess(problem: Problem) -> Solved:
    """The minimiser for a few rows, drawn at random."""
    j = np.random.default_rng(0).integers(problem.m, size=problem.m // ONE_IN)
    on_drawn = Problem.single(problem.loss, problem.R, problem.M, problem.X[j], problem.y[j])
    return Solved.of(on_drawn, *newton.solve(on_drawn, ROUGH_GAP))


def _slopes_at(problem: Problem, loss: KinkedLoss, W: Array) -> Array:
    """For each row, the slope of the piece of its loss on which the prediction lies."""
    left, right = loss.slopes(problem.y)
    return np.where(problem.y > W @ problem.X.T, left, right)


def _nearest_to_kinks(problem: Problem, w: Array, count: int) -> Index:
    """The rows of S for which w has the shortest way to p = y."""
    distance = np.abs(problem.X @ w - problem.y) / problem.geometry.norms
    return np.argpartition(distance, count - 1)[:count]
