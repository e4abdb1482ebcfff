"""Fast paths for a smooth loss with α‖w‖² on ℝⁿ.

Ridge Regression solves (XᵀX + mα·I)·w = Xᵀy. For swaps, adding or removing an example changes the
Hessian H of S by c·xxᵀ, with c = ±curvature/m, and its inverse follows (Sherman and Morrison):

    (H + c·xxᵀ)⁻¹ = H⁻¹ − c·uuᵀ/(1 + c⟨x, u⟩),   u = H⁻¹x.

One Newton step from w* with that inverse is exact for the squared loss. Other losses repeat it
with the same inverse: the chord method (Kelley 1995, Iterative Methods for Linear and Nonlinear
Equations).
"""

import numpy as np

from ..checks import Array
from ..losses import SmoothLoss, Squared
from .arithmetic import dot, matmul, solve_definite
from .certificate import Lines, Method, Solution, gap, joined, tangents
from .problem import Problem

MAX_CONDITION = 1e4  # the normal equations lose this factor in accuracy
MAX_STEPS = 30  # with one inverse for all steps; what needs more is left to the general method


def ridge(problem: Problem) -> Array:
    """The weights of Ridge Regression in closed form, as a batch of one."""
    X, y, n, shift = problem.X, problem.y, problem.n, problem.m * problem.R.alpha
    if problem.gram is None:  # n > m: w = Xᵀ(XXᵀ + mα·I)⁻¹y
        return solve_definite((X @ X.T)[None], shift, y[None, :, None])[..., 0] @ X
    unit = (problem.gram.diagonal() + shift) ** -0.5  # so that no feature drowns beside another
    values, vectors = np.linalg.eigh((problem.gram + shift * np.eye(n)) * np.outer(unit, unit))
    if values[-1] < MAX_CONDITION * values[0]:
        return np.asarray((matmul(y[None], X) * unit @ vectors / values) @ vectors.T * unit)
    stacked = np.vstack([X, np.sqrt(shift) * np.eye(n)]) * unit
    return np.asarray(unit * np.linalg.lstsq(stacked, np.append(y, np.zeros(n)))[0])[None]


class InverseHessians:
    """H⁻¹ for each sample of a batch: that of S, and a correction for each changed example."""

    def __init__(self, shared: Array):
        self.shared = shared
        self.corrections: list[tuple[Array, Array]] = []

    def times(self, G: Array) -> Array:
        product = G @ self.shared
        for U, factor in self.corrections:
            product -= (factor * np.vecdot(U, G))[:, None] * U
        return product

    def add_example(self, X: Array, curvature: Array) -> tuple[Array, Array]:
        """Add curvature·xxᵀ to each H. The new H⁻¹x is the product of the two results."""
        U = self.times(X)
        damping = 1 / (1 + curvature * np.vecdot(X, U))
        self.corrections.append((U, curvature * damping))
        return damping, U


class Expansion:
    """The slopes of the losses of S at its minimiser w, their v, and the Hessian of L_S."""

    def __init__(self, whole: Problem, loss: SmoothLoss, w: Array):
        X, y, m = whole.X, whole.y, whole.m
        self.w, p = w, matmul(w[None], X.T)[0]
        self.a = loss.slope(p, y)
        self.v = -matmul(self.a[None], X) / m
        total = (X.T * loss.curvature(p, y)) @ X if whole.gram is None else 2 * whole.gram
        self.hessian = total / m


def swap_method(whole: Problem, loss: SmoothLoss, w: Array, tol: float) -> Method:
    """Newton steps from the minimiser w of S."""
    around, m = Expansion(whole, loss, w), whole.m
    shared = solve_definite(around.hessian[None].copy(), whole.R.sigma, np.eye(whole.n)[None])[0]

    def method(problem: Problem) -> Solution:
        inverse = InverseHessians(shared)

        def step(W: Array, X: Array, y: Array, weight: float) -> tuple[Array, Array]:
            """Add one example to each sample with this weight. Returns w and its slope there."""
            p = dot(X, W)
            damping, U = inverse.add_example(X, weight * loss.curvature(p, y))
            slope = damping * loss.slope(p, y)
            return W - (weight * slope)[:, None] * U, slope

        X_old, a_new = whole.X.take(problem.rows, axis=0), None
        W, _ = step(w, X_old, whole.y[problem.rows], -1 / m)
        if problem.X_new.any():  # x = 0, as in leave-one-out, adds only a constant
            W, a_new = step(W, problem.X_new, problem.y_new, 1 / m)
        if type(loss) is Squared:
            return gap(problem, W, _ridge_lines(problem, around, W, X_old, a_new))
        return _chord_method(problem, loss, W, inverse, tol)

    return method


def _ridge_lines(
    problem: Problem, around: Expansion, W: Array, X_old: Array, a_new: Array | None
) -> Lines:
    """The slopes of the squared loss are linear in w, so v follows without a pass over S."""
    m, dW, slack = problem.m, W - around.w, np.zeros(len(W))
    a_old = 2 * (dot(X_old, W) - problem.y[problem.rows])
    V = around.v - matmul(dW, around.hessian) + (a_old / m)[:, None] * X_old
    squares = around.a @ around.a + a_old**2
    if a_new is not None:  # a huge new x would magnify the rounding in `tangent`, but not `a_new`
        tangent = 2 * (dot(problem.X_new, W) - problem.y_new)
        V -= (a_new / m)[:, None] * problem.X_new
        squares, slack = squares + a_new**2 + tangent**2, (tangent - a_new) ** 2 / (4 * m)
    slope_rms = np.sqrt(squares / m) + 2 * (np.abs(dW) @ problem.rms)  # an upper bound
    return Lines(V, slope_rms, slack)


def _chord_method(
    problem: Problem, loss: SmoothLoss, W: Array, inverse: InverseHessians, tol: float
) -> Solution:
    """w ← w − H⁻¹(σw − v) with H fixed, for as long as the gap does not grow."""
    best = Solution.unknown(W)
    V, b = np.zeros_like(W), np.arange(len(W))
    for _ in range(MAX_STEPS):
        part = problem[b]
        below = joined([tangents(part[cut], loss, W[b[cut]]) for cut in part.cache_blocks()])
        found, V[b] = gap(part, W[b], below), below.V
        b = b[best.overwrite_if_better(b, found) & ~found.is_final(tol)]
        if not b.size:
            break
        W = W - inverse.times(problem.R.sigma * W - V)
    return best
