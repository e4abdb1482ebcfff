"""Fast swaps and large fits for a smooth loss with α‖w‖² on ℝⁿ.

Adding or removing an example changes the Hessian H of S by c·xxᵀ, with c = ±curvature/m, and its
inverse follows (Sherman and Morrison):

    (H + c·xxᵀ)⁻¹ = H⁻¹ − c·uuᵀ/(1 + c⟨x, u⟩),   u = H⁻¹x.

One Newton step from w* with that inverse is exact for the squared loss. Other losses repeat it
with the same inverse: the chord method (Kelley 1995, Iterative Methods for Linear and Nonlinear
Equations). One fit on a large sample does so too, with the w and the H of a few of its rows.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, Index
from ..losses import Logistic, SmoothLoss, Squared
from .arithmetic import rowwise_dot, solve_definite
from .certificate import Lines, duality_gap, tangents
from .problem import CACHE_ENTRIES, Problem, blocks
from .solution import Solution, Solved
from .taylor import Expansion, LogisticExpansion

MAX_STEPS = 30  # with one inverse for all steps; what needs more is left to the general method
TAYLOR_STEPS = 3  # after these, the remainder is nearly all that is left
FIT_STEPS = 12  # a fit that needs more has a poor H, and is faster by Newton's method
FIT_GAP = 1e-19  # as computed: a fit goes on far below the allowance, as Newton's last step does
MIN_ROWS = 200  # with fewer, passes over S are cheaper than an expansion


class InverseHessians:
    """H⁻¹ for each sample of a batch: that of S, and a correction for each changed example."""

    def __init__(self, of_S: Array):
        self.of_S = of_S
        self.corrections: list[tuple[Array, Array]] = []

    def times(self, G: Array) -> Array:
        product = G @ self.of_S
        for U, factor in self.corrections:
            product -= (factor * np.vecdot(U, G))[:, None] * U
        return product

    def add_example(self, X: Array, c: Array) -> tuple[Array, Array]:
        """Add c·xxᵀ to each H. The new H⁻¹x is the product of the two results."""
        U = self.times(X)
        damping = 1 / (1 + c * np.vecdot(X, U))
        self.corrections.append((U, c * damping))
        return damping, U


def solve(problem: Problem, loss: SmoothLoss, rough: Solved, tol: float) -> Solved:
    """One fit, from the solution for a few of its rows."""

    def lines_at(batch: Problem, W: Array) -> Lines:
        return tangents(batch, loss, W)

    at_rough = Expansion(rough.problem, loss, rough.w)
    inverse = InverseHessians(_inverse_hessian(problem, at_rough))
    b = np.arange(1)
    W = rough.solution.W
    solution = _chord_method(problem, b, W, inverse, lines_at, tol, FIT_STEPS, FIT_GAP)
    p = problem.predict(solution.W)[0]
    return Solved(problem, solution, a=loss.slope(p, problem.y), p=p)


class SmoothSwaps:
    """Newton steps from the minimiser w of S."""

    def __init__(self, whole: Problem, loss: SmoothLoss, w: Array, tol: float):
        m, n = whole.X.shape
        self.loss = loss
        self.w = w
        self.tol = tol
        self.first_order = Expansion(whole, loss, w)
        self.inverse_of_S = _inverse_hessian(whole, self.first_order)
        # By exact type, since a subclass has other derivatives. T costs n³ a step, and a pass mn.
        expands = type(loss) is Logistic and m >= MIN_ROWS + n**2
        self.second_order = LogisticExpansion(whole, self.first_order) if expands else None

    def solve(self, problem: Problem) -> Solution:
        m = problem.m
        inverse = InverseHessians(self.inverse_of_S)
        W, _ = self._add_example(inverse, self.w, problem.X_old, problem.y[problem.rows], -1 / m)
        a_new = np.zeros(len(W))
        if problem.X_new.any():  # x = 0, as in leave-one-out, adds only a constant
            W, a_new = self._add_example(inverse, W, problem.X_new, problem.y_new, 1 / m)
        if type(self.loss) is Squared:
            return self._certify_ridge(problem, W, a_new)

        b = np.arange(len(W))
        best = Solution.unknown(W)
        if self.second_order:
            best = _chord_method(problem, b, W, inverse, self.second_order.lines, 0.0, TAYLOR_STEPS)
            b = b[~best.is_final(self.tol)]
        by_passes = _chord_method(problem, b, best.W, inverse, self._tangents, self.tol, MAX_STEPS)
        best.overwrite_if_better(b, by_passes.take(b))
        return best

    def _add_example(
        self, inverse: InverseHessians, W: Array, X: Array, y: Array, weight: float
    ) -> tuple[Array, Array]:
        """One Newton step after each sample has gained an example, or lost it if weight < 0.

        Returns the new weights, and the slope of that example's loss there.
        """
        p = rowwise_dot(X, W)
        damping, U = inverse.add_example(X, weight * self.loss.curvature(p, y))
        slope = damping * self.loss.slope(p, y)
        return W - (weight * slope)[:, None] * U, slope

    def _tangents(self, problem: Problem, W: Array) -> Lines:
        """By a pass over S, in blocks that are small and yet share each pass."""
        sharing_a_pass = max(8, problem.n // 4)  # the longer the rows, the dearer to fetch
        cuts = blocks(len(W), problem.m, max(4 * CACHE_ENTRIES, sharing_a_pass * problem.m))
        parts = [tangents(problem[cut], self.loss, W[cut]) for cut in cuts]
        return Lines(
            V=np.concatenate([part.V for part in parts]),
            slope_rms=np.concatenate([part.slope_rms for part in parts]),
            slack=np.zeros(len(W)),
        )

    def _certify_ridge(self, problem: Problem, W: Array, a_new: Array) -> Solution:
        """z′ gets the slope from its step: a huge x would magnify the rounding in its tangent."""
        slack = np.zeros(len(W))
        if problem.X_new.any():
            residual_new = rowwise_dot(problem.X_new, W) - problem.y_new
            slack = (residual_new - a_new / 2) ** 2 / problem.m
        V, slope_rms = self.first_order.v_and_slope_rms(problem, W, a_new)
        # The allowance needs a bound on the tangents' slopes too, and z′'s differs by 2√(m·slack).
        return duality_gap(problem, W, Lines(V, slope_rms + 2 * np.sqrt(slack), slack))


def _inverse_hessian(problem: Problem, expansion: Expansion) -> Array:
    H = expansion.H[None].copy()
    return np.asarray(solve_definite(H, problem.R.sigma, np.eye(problem.n)[None])[0])


def _chord_method(
    problem: Problem,
    b: Index,
    W: Array,
    inverse: InverseHessians,
    lines_at: Callable[[Problem, Array], Lines],
    tol: float,
    max_steps: int,
    negligible: float = np.inf,
) -> Solution:
    """w ← w − H⁻¹(σw − v) with H fixed, for the samples b, as long as the gap does not grow."""
    best = Solution.unknown(W)
    V = np.zeros_like(W)
    for _ in range(max_steps):
        if not b.size:
            break
        batch = problem[b]
        lines = lines_at(batch, W[b])
        V[b] = lines.V
        solution = duality_gap(batch, W[b], lines)
        improved = best.overwrite_if_better(b, solution)
        b = b[improved & ~solution.is_final(tol, negligible)]
        W = W - inverse.times(problem.R.sigma * W - V)
    return best
