"""Fast paths for a smooth loss with α‖w‖² on ℝⁿ.

Ridge Regression solves (XᵀX + mα·I)·w = Xᵀy. For swaps, adding or removing an example changes the
Hessian H of S by c·xxᵀ, with c = ±curvature/m, and its inverse follows (Sherman and Morrison):

    (H + c·xxᵀ)⁻¹ = H⁻¹ − c·uuᵀ/(1 + c⟨x, u⟩),   u = H⁻¹x.

One Newton step from w* with that inverse is exact for the squared loss. Other losses repeat it
with the same inverse: the chord method (Kelley 1995, Iterative Methods for Linear and Nonlinear
Equations).
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, Index
from ..losses import Logistic, SmoothLoss, Squared
from .arithmetic import dot, matmul, solve_definite
from .certificate import Lines, Method, Solution, gap, joined, tangents
from .problem import CACHE_ENTRIES, Problem, blocks
from .taylor import Expansion, LogisticExpansion

MAX_CONDITION = 1e4  # the normal equations lose this factor in accuracy
MAX_STEPS = 30  # with one inverse for all steps; what needs more is left to the general method
TAYLOR_STEPS = 3  # after these, the remainder is nearly all that is left
MIN_ROWS = 200  # with fewer, passes over S are cheaper than an expansion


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


def swap_method(whole: Problem, loss: SmoothLoss, w: Array, tol: float) -> Method:
    """Newton steps from the minimiser w of S."""
    around, m = Expansion(whole, loss, w), whole.m
    shared = solve_definite(around.H[None].copy(), whole.R.sigma, np.eye(whole.n)[None])[0]
    # By exact type, since a subclass has other derivatives. T costs n³ a step, and a pass mn.
    expands = type(loss) is Logistic and m >= MIN_ROWS + whole.n**2
    second_order = LogisticExpansion(whole, around) if expands else None

    def by_pass(problem: Problem, W: Array) -> Lines:
        cuts = blocks(len(W), m, max(4 * CACHE_ENTRIES, 8 * m))  # small, yet sharing each pass
        return joined([tangents(problem[cut], loss, W[cut]) for cut in cuts])

    def method(problem: Problem) -> Solution:
        inverse = InverseHessians(shared)

        def step(W: Array, X: Array, y: Array, weight: float) -> tuple[Array, Array]:
            """Add one example to each sample with this weight. Returns w and its slope there."""
            p = dot(X, W)
            damping, U = inverse.add_example(X, weight * loss.curvature(p, y))
            slope = damping * loss.slope(p, y)
            return W - (weight * slope)[:, None] * U, slope

        W, _ = step(w, whole.X.take(problem.rows, axis=0), whole.y[problem.rows], -1 / m)
        a_new, b = np.zeros(len(W)), np.arange(len(W))
        if problem.X_new.any():  # x = 0, as in leave-one-out, adds only a constant
            W, a_new = step(W, problem.X_new, problem.y_new, 1 / m)
        if type(loss) is Squared:
            return _certify_ridge(problem, around, W, a_new)
        found = Solution.unknown(W)
        if second_order:
            found = _chord_method(problem, b, W, inverse, second_order.lines, 0.0, TAYLOR_STEPS)
            b = b[~found.is_final(tol / 4)]  # passes usually end that far below tol
        rest = _chord_method(problem, b, found.W, inverse, by_pass, tol, MAX_STEPS)
        found.overwrite_if_better(b, rest.take(b))
        return found

    return method


def _certify_ridge(problem: Problem, around: Expansion, W: Array, a_new: Array) -> Solution:
    """z′ gets the slope from its step: a huge x would magnify the rounding in its tangent."""
    slack = np.zeros(len(W))
    if problem.X_new.any():
        slack = (dot(problem.X_new, W) - problem.y_new - a_new / 2) ** 2 / problem.m
    below = around.lines(problem, W, a_new, slack)
    # The allowance needs a bound on the tangents' slopes too, and z′'s differs by 2√(m·slack).
    return gap(problem, W, below._replace(slope_rms=below.slope_rms + 2 * np.sqrt(slack)))


def _chord_method(
    problem: Problem,
    b: Index,
    W: Array,
    inverse: InverseHessians,
    lines_at: Callable[[Problem, Array], Lines],
    tol: float,
    steps: int,
) -> Solution:
    """w ← w − H⁻¹(σw − v) with H fixed, for the samples b, as long as the gap does not grow."""
    best, V = Solution.unknown(W), np.zeros_like(W)
    for _ in range(steps):
        if not b.size:
            break
        below = lines_at(problem[b], W[b])
        found, V[b] = gap(problem[b], W[b], below), below.V
        b = b[best.overwrite_if_better(b, found) & ~found.is_final(tol)]
        W = W - inverse.times(problem.R.sigma * W - V)
    return best
