"""Ridge Regression in closed form: (XᵀX + mα·I)·w = Xᵀy."""

import numpy as np

from ..arrays import Array
from ..losses import Squared
from .arithmetic import matmul, solve_definite
from .certificate import duality_gap, lines_with_slopes
from .problem import Problem
from .solution import Solved

MAX_CONDITION = 1e4  # the normal equations lose this factor in accuracy


def solve(problem: Problem, loss: Squared) -> Solved:
    W = _weights(problem)
    P = problem.predict(W)
    A = loss.slope(P, problem.y)
    tangents = lines_with_slopes(problem, A, slack=np.zeros(1))
    return Solved(problem, duality_gap(problem, W, tangents), a=A[0], p=P[0])


def _weights(problem: Problem) -> Array:
    """w, as a batch of one."""
    X = problem.X
    y = problem.y
    n = problem.n
    m_alpha = problem.m * problem.R.alpha
    if problem.gram is None:  # n > m: w = Xᵀ(XXᵀ + mα·I)⁻¹y
        coefficients = solve_definite((X @ X.T)[None], m_alpha, y[None, :, None])[..., 0]
        return coefficients @ X

    scale = (problem.gram.diagonal() + m_alpha) ** -0.5  # so that no feature drowns beside another
    matrix = (problem.gram + m_alpha * np.eye(n)) * np.outer(scale, scale)
    eigenvalues, eigenvectors = np.linalg.eigh(matrix)
    if eigenvalues[-1] < MAX_CONDITION * eigenvalues[0]:
        right_side = matmul(y[None], X) * scale
        coordinates = right_side @ eigenvectors / eigenvalues
        return np.asarray(coordinates @ eigenvectors.T * scale)

    # Least squares on n further rows √(mα)·I with the labels 0 has the same solution.
    X_stacked = np.vstack([X, np.sqrt(m_alpha) * np.eye(n)]) * scale
    y_stacked = np.append(y, np.zeros(n))
    w = scale * np.linalg.lstsq(X_stacked, y_stacked)[0]
    return np.asarray(w[None])
