"""The general method: semismooth Newton steps on the augmented Lagrangian.

    repeat:  w ← w − t·H⁻¹g until that gains little,  update the multipliers,  certify

g and H are the gradient and the Hessian of the smoothed objective, and t comes from a line search.
Each sample of a batch goes through its rounds at its own pace. Li, Sun and Toh (2018,
arXiv:1607.05428) use this pair of methods, as SSNAL, on the dual of the Lasso.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Index
from . import line_search
from .arithmetic import EPS, solve_definite, solve_wide, typical
from .certificate import certify
from .multipliers import SmoothedObjective, Walls, widths
from .problem import CACHE_ENTRIES, Problem, blocks
from .solution import Solution

MAX_ROUNDS = 40  # enough to shrink the width to its minimum, and to converge there
MAX_STEPS = 100  # Newton steps in one round; more means that the width is too small
WARM_WIDTH = 1e-2  # good multipliers need little smoothing; a cold start has width 1
MIN_WIDTH = 1e-8  # below it, rounding errors decide on which side of a kink a point lies
WIDTH_FACTOR = 8  # small enough that the last round's minimiser is a good start
FAST_RATE = 1e-3  # if `change` falls by this factor in a round, the width is small enough
MIN_GAIN = 0.1  # a round ends once a step gains less than this share of the update's `change`
OUTLIER_FACTOR = 100  # a label this many times the predictions hardly tells how far the kinks are
# Shares of the objective's size:
NEGLIGIBLE = 1e-11  # a tenth of the tolerance that `Learner.fit` promises
NOISE = EPS**1.5  # gains and changes are squares, so they keep a meaning well below EPS


class Start(NamedTuple):
    """One row of weights and one of multipliers, for all samples of a batch."""

    W: Array
    A: Array


class Step(NamedTuple):
    dW: Array
    slopes: Array  # of the losses after the step: the updated A
    gain: Array  # the decrease that the gradient promised
    size: Array  # of the objective, to judge the gain by


def solve(problem: Problem, tol: float, start: Start | None = None) -> tuple[Solution, Array]:
    """The best solution found, and its multipliers A."""
    run = Run(problem, start)
    while run.busy.any():
        advance(run, tol)
    return run.best, run.best_A


def advance(run: "Run", tol: float) -> None:
    """One Newton step for each sample that is busy, and new multipliers where a round ends."""
    b = np.flatnonzero(run.busy)
    smoothed = run.smoothed_objective(b)
    step = newton_step(smoothed, run.y_size)
    run.W[b] += step.dW

    walls = smoothed.walls(step.dW)
    change = smoothed.change(step.slopes, walls.slope)
    gains_enough = step.gain > MIN_GAIN * change + NEGLIGIBLE * step.size
    # A step that is lost in rounding would be lost again.
    lost = gains_enough & (run.W[b] == smoothed.W).all(axis=1)
    run.steps[b] = np.where(lost, MAX_STEPS, run.steps[b] + 1)

    round_ends = ~gains_enough | (run.steps[b] == MAX_STEPS)
    if round_ends.any():
        ended = b[round_ends]
        run.A[ended] = step.slopes[round_ends]  # the multiplier update
        run.U[ended] = walls.slope[round_ends]
        solution = certify(run.problem[ended], walls.point[round_ends], run.A[ended])
        run.keep_best(ended, solution, tol, step.size[round_ends])
        goes_on = round_ends & run.busy[b]
        if goes_on.any():
            run.next_round(b[goes_on], change[goes_on], step.size[goes_on])


class Run:
    """Where each sample stands: its weights, multipliers and widths, and its best solution."""

    def __init__(self, problem: Problem, start: Start | None):
        samples = len(problem)
        self.problem = problem
        self.y_size = min(1.0, typical(problem.y))  # at most 1, in case most labels are outliers
        if start is None:
            start = Start(W=np.zeros((1, problem.n)), A=np.zeros((1, problem.m)))
            self.width = np.ones((samples, 1))
            label_cap = np.full((1, 1), np.inf)
        else:
            self.width = np.full((samples, 1), WARM_WIDTH)
            label_cap = self.label_cap(start.W)
        self.tau, self.gamma = widths(problem, self.width, label_cap)

        # This u makes the gradient g zero at the start.
        U = -problem.R.sigma * start.W - start.A @ problem.X / problem.m - problem.tilt
        self.W = np.repeat(start.W, samples, axis=0)
        self.A = np.repeat(start.A, samples, axis=0)
        self.U = np.repeat(U, samples, axis=0)

        self.best = Solution.unknown(self.W)
        self.best_A = self.A.copy()
        self.rounds = np.zeros(samples)
        self.steps = np.zeros(samples)  # in this round
        self.last_change = np.full(samples, np.inf)
        self.busy = np.ones(samples, dtype=bool)

    def smoothed_objective(self, b: Index) -> SmoothedObjective:
        return SmoothedObjective(
            self.problem[b], self.W[b], self.A[b], self.U[b], self.tau[b], self.gamma[b]
        )

    def label_cap(self, W: Array) -> Array:
        """The size from which a label counts as an outlier."""
        p_size = np.abs(W @ self.problem.X.T).mean(axis=1, keepdims=True)
        return np.asarray(np.maximum(self.y_size, OUTLIER_FACTOR * p_size))

    def keep_best(self, b: Index, solution: Solution, tol: float, size: Array) -> None:
        """Keep what is better, and stop where nothing but rounding is left to remove."""
        better = self.best.overwrite_if_better(b, solution)
        improved = b[better]
        self.best_A[improved] = self.A[improved]
        # A sample that no longer improves gives up on making its computed gap negligible.
        negligible = np.where(better, NEGLIGIBLE * np.maximum(1, size), np.inf)
        self.busy[b] = ~self.best.take(b).is_final(tol, negligible)

    def next_round(self, b: Index, change: Array, size: Array) -> None:
        """Smooth more if Newton's method got stuck, and less if the multipliers improve slowly."""
        slow = change > np.maximum(FAST_RATE * self.last_change[b], NOISE * size)
        stuck = self.steps[b] == MAX_STEPS
        factor = np.where(slow, 1 / WIDTH_FACTOR, 1)
        factor[stuck] = WIDTH_FACTOR
        self.width[b] = np.maximum(self.width[b] * factor[:, None], MIN_WIDTH)
        self.tau[b], self.gamma[b] = widths(self.problem, self.width[b], self.label_cap(self.W[b]))

        self.last_change[b] = change
        self.steps[b] = 0
        self.rounds[b] += 1
        self.busy[b] &= self.rounds[b] < MAX_ROUNDS


def newton_step(smoothed: SmoothedObjective, y_size: float) -> Step:
    """−t·H⁻¹g, with g = σw + (1/m) Σ_j slope_j x_j + u."""
    problem = smoothed.problem
    sigma = problem.R.sigma
    W = smoothed.W
    slopes, curvatures = smoothed.losses(0.0)
    walls = smoothed.walls(0.0)

    G = sigma * W + problem.mean_of_rows(slopes) + walls.slope
    dW = -_solve_hessian(problem, curvatures, walls, G)
    overflowed = ~np.isfinite(dW).all(axis=1)
    dW[overflowed] = 0
    gain = -np.vecdot(G, dW)

    # A label far beyond its prediction adds only a constant, which must not count as size.
    residual_size = np.abs(smoothed.P) + np.minimum(np.abs(smoothed.Y), y_size)
    size = sigma * np.vecdot(W, W) + np.vecdot(np.abs(slopes), residual_size) / problem.m

    # Where the gain drowns in rounding, an infinite descent makes the search accept the full step.
    descent = np.where(gain > NOISE * size, gain, np.inf)
    trial = line_search.search(line_search.Ray(smoothed, dW), descent)
    return Step(trial.t[:, None] * dW, trial.slopes, gain, size)


def _solve_hessian(problem: Problem, curvatures: Array, walls: Walls, G: Array) -> Array:
    """H⁻¹g for H = σI + the walls' curvature + (1/m) Σ_j curvature_j x_j x_jᵀ."""
    diagonal = problem.R.sigma + walls.diagonal
    normal = walls.normal
    # The sum is BᵀB for the rows √(curvature_j/m)·x_j, which are formed block by block.
    roots = np.sqrt(curvatures / problem.m)
    curved = np.flatnonzero(roots.any(axis=0))
    cuts = blocks(len(curved), problem.n, 8 * CACHE_ENTRIES)
    parts = (problem.scaled_rows(roots, curved[cut]) for cut in cuts)
    if problem.n <= problem.m:
        H = normal[:, :, None] * normal[:, None] + sum(part.mT @ part for part in parts)
        return solve_definite(H, diagonal, G[..., None])[..., 0]
    scale = diagonal**-0.5  # which turns H into I + BᵀB
    B = np.concatenate([normal[:, None], *parts], axis=1) * scale[:, None]
    return scale * solve_wide(B, (scale * G)[..., None])[..., 0]
