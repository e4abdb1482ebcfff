"""The general method: semismooth Newton steps on the augmented Lagrangian.

    repeat:  w ← w − t·H⁻¹g until that gains little,  update the multipliers,  certify

g and H are the gradient and the Hessian of the smoothed objective, and t comes from a line search.
Each sample of a batch goes through its rounds at its own pace. Li, Sun and Toh (2018,
arXiv:1607.05428) use this pair of methods, as SSNAL, on the dual of the Lasso.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Index
from .arithmetic import EPS, solve_definite, solve_wide, typical
from .certificate import Solution, certify
from .multipliers import SmoothedObjective, widths
from .problem import CACHE_ENTRIES, Problem, blocks

MAX_ROUNDS = 40  # enough to shrink the width to its minimum, and to converge there
MAX_STEPS = 100  # Newton steps in one round; more means that the width is too small
WARM_WIDTH = 1e-2  # good multipliers need little smoothing; a cold start has width 1
MIN_WIDTH = 1e-8  # below it, rounding errors decide on which side of a kink a point lies
WIDTH_FACTOR = 8  # small enough that the last round's minimiser is a good start
FAST_RATE = 1e-3  # if `change` falls by this factor in a round, the width is small enough
ROUGHLY = 0.1  # a round ends once a step gains less than this share of the update's `change`
REACH = 100  # times the predictions: labels beyond it hardly tell how far the kinks are apart
# Shares of the objective's size:
NEGLIGIBLE = 1e-11  # a tenth of the tolerance that `Learner.fit` promises
NOISE = EPS**1.5  # gains and changes are squares, so they keep a meaning well below EPS


class Step(NamedTuple):
    dW: Array
    slopes: Array  # of the losses after the step: the updated A
    gain: Array  # the decrease that the gradient promised
    size: Array  # of the objective, to judge the gain by


def solve(
    problem: Problem, tol: float, start: tuple[Array, Array] | None = None
) -> tuple[Solution, Array]:
    """The best solution found and its multipliers A. A `start` is one W and A for all samples."""
    run = Run(problem, start)
    while (b := np.flatnonzero(run.busy)).size:
        smoothed = SmoothedObjective(
            problem[b], run.W[b], run.A[b], run.U[b], run.tau[b], run.gamma[b]
        )
        step = newton_step(smoothed, run.y_size)
        run.W[b] += step.dW
        walls = smoothed.walls(step.dW)
        change = smoothed.change(step.slopes, walls.slope)
        gains = step.gain > ROUGHLY * change + NEGLIGIBLE * step.size
        lost = gains & (run.W[b] == smoothed.W).all(axis=1)  # in rounding, as the next would be
        run.steps[b] = np.where(lost, MAX_STEPS, run.steps[b] + 1)
        if (ends := ~gains | (run.steps[b] == MAX_STEPS)).any():
            b = b[ends]
            run.A[b], run.U[b] = step.slopes[ends], walls.slope[ends]  # the multiplier update
            run.keep_best(b, certify(problem[b], walls.point[ends], run.A[b]), tol, step.size[ends])
            run.next_round(b, change[ends], step.size[ends])
    return run.best, run.best_A


class Run:
    """Where each sample stands: its weights, multipliers and widths, and its best solution."""

    def __init__(self, problem: Problem, start: tuple[Array, Array] | None):
        self.problem, count = problem, len(problem)
        W, A = start or (np.zeros((1, problem.n)), np.zeros((1, problem.m)))
        U = -problem.R.sigma * W - A @ problem.X / problem.m - problem.tilt  # so that g = 0
        self.W, self.A, self.U = (np.repeat(part, count, axis=0) for part in (W, A, U))
        self.y_size = min(1.0, typical(problem.y))  # at most 1, in case most labels are outliers
        self.width = np.full((count, 1), WARM_WIDTH if start else 1.0)
        reach = self.reach(W) if start else np.full((1, 1), np.inf)
        self.tau, self.gamma = widths(problem, self.width, reach)
        self.best, self.best_A = Solution.unknown(self.W), self.A.copy()
        self.rounds, self.steps = np.zeros((2, count))
        self.last_change, self.busy = np.full(count, np.inf), np.ones(count, dtype=bool)

    def reach(self, W: Array) -> Array:
        p_size = np.abs(W @ self.problem.X.T).mean(axis=1, keepdims=True)
        return np.asarray(np.maximum(self.y_size, REACH * p_size))

    def keep_best(self, b: Index, found: Solution, tol: float, size: Array) -> None:
        """Keep what is better, and stop where nothing but rounding is left to remove."""
        better = self.best.overwrite_if_better(b, found)
        self.best_A[b[better]] = self.A[b[better]]
        negligible = np.where(better, NEGLIGIBLE * np.maximum(1, size), np.inf)  # else give up
        self.busy[b] = ~self.best.take(b).is_final(tol, negligible)

    def next_round(self, b: Index, change: Array, size: Array) -> None:
        """Smooth more if Newton's method got stuck, and less if the multipliers improve slowly."""
        slow = change > np.maximum(FAST_RATE * self.last_change[b], NOISE * size)
        stuck = self.steps[b] == MAX_STEPS
        factor = np.where(stuck, WIDTH_FACTOR, np.where(slow, 1 / WIDTH_FACTOR, 1))
        self.width[b] = np.maximum(self.width[b] * factor[:, None], MIN_WIDTH)
        self.tau[b], self.gamma[b] = widths(self.problem, self.width[b], self.reach(self.W[b]))
        self.last_change[b], self.steps[b] = change, 0
        self.rounds[b] += 1
        self.busy[b] &= self.rounds[b] < MAX_ROUNDS


def newton_step(smoothed: SmoothedObjective, y_size: float) -> Step:
    """−t·H⁻¹g, with g = σw + (1/m) Σ_j slope_j x_j + u."""
    problem, W = smoothed.problem, smoothed.W
    m, sigma = problem.m, problem.R.sigma
    (slopes, curvatures), walls = smoothed.losses(0.0), smoothed.walls(0.0)
    G = sigma * W + problem.mean_of_rows(slopes) + walls.slope
    dW = -_solve_hessian(problem, np.sqrt(curvatures / m), sigma + walls.diagonal, walls.normal, G)
    dW[~np.isfinite(dW).all(axis=1)] = 0
    dP, gain = problem.predict(dW), -np.vecdot(G, dW)
    # A label far beyond its prediction adds only a constant, which must not count as size.
    extent = np.abs(smoothed.P) + np.minimum(np.abs(smoothed.Y), y_size)
    size = sigma * np.vecdot(W, W) + np.vecdot(np.abs(slopes), extent) / m
    dP_squared = dP**2

    def derivatives(t: Array) -> tuple[Array, Array]:
        """The first and second derivative in t, at W + t·dW."""
        nonlocal slopes
        (slopes, curvatures), walls = smoothed.losses(t * dP), smoothed.walls(t * dW)
        first = np.vecdot(sigma * (W + t * dW) + walls.slope + problem.tilt, dW)
        second = np.vecdot(sigma + walls.diagonal, dW**2) + np.vecdot(walls.normal, dW) ** 2
        return first + np.vecdot(slopes, dP) / m, second + np.vecdot(curvatures, dP_squared) / m

    # Where the gain drowns in rounding, the full step is the best guess.
    t = _line_search(derivatives, np.where(gain > NOISE * size, gain, np.inf))
    return Step(t * dW, slopes, gain, size)


def _solve_hessian(
    problem: Problem, root: Array, diagonal: Array, normal: Array, G: Array
) -> Array:
    """H⁻¹g for H = diag(diagonal) + normal·normalᵀ + Σ_j root_j² x_j x_jᵀ."""
    curved = np.flatnonzero(root.any(axis=0))
    cuts = blocks(len(curved), problem.n, 8 * CACHE_ENTRIES)
    parts = (problem.scaled_rows(root, curved[cut]) for cut in cuts)
    if problem.n <= problem.m:
        H = normal[:, :, None] * normal[:, None] + sum(rows.mT @ rows for rows in parts)
        return solve_definite(H, diagonal, G[..., None])[..., 0]
    unit = diagonal**-0.5
    B = np.concatenate([normal[:, None], *parts], axis=1) * unit[:, None]
    return unit * solve_wide(B, (unit * G)[..., None])[..., 0]


MAX_TRIES = 60  # enough to find t among 1e-30 to 1e30
# The search accepts a derivative between these shares of its size at t = 0. Going past the
# minimum is allowed less, because behind a kink the objective rises steeply.
TOO_SHORT, TOO_LONG = -0.05, 1e-3
GROWTH, SHRINKAGE = 100, 30  # the most that t changes while one end of the bracket is unknown
CLOSED = 1 - 1e-6  # a bracket with this ratio of its ends has found a jump in the derivative


def _line_search(derivatives: Callable[[Array], tuple[Array, Array]], gain: Array) -> Array:
    """A step length near the minimum along each line: Newton's method, kept inside a bracket."""
    t, low, high = np.ones_like(gain), np.zeros_like(gain), np.full_like(gain, np.inf)
    for tries_left in reversed(range(MAX_TRIES)):
        first, second = derivatives(t[:, None])
        searching = ((first < TOO_SHORT * gain) | (first > TOO_LONG * gain)) & (low < CLOSED * high)
        if not (searching.any() and tries_left):
            break
        low, high = np.where(first < 0, t, low), np.where(first < 0, high, t)
        guess = t - first / second
        trusted = (low < guess) & (guess < np.minimum(high, GROWTH * t))
        middle = np.where(low > 0, np.sqrt(low * np.minimum(high, GROWTH * low)), high / SHRINKAGE)
        t = np.where(searching, np.where(trusted, guess, middle), t)
    return t[:, None]
