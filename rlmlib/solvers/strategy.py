"""Which method runs when: a fast path first, then the general one on all that is not certified."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..losses import KinkedLoss, SmoothLoss, Squared
from ..regularizers import ElasticNet
from . import newton, pivoting, smooth
from .certificate import Method, Solution, certify, gap, lines
from .problem import Problem, blocks

BATCH_ENTRIES = 2**21  # keeps each array of a batch near 16 MB, unless one sample needs more
MAX_SYSTEM = 5_000  # rows of a matrix that may be factorised; min(m, n) always suffices
ALLOWANCES = 4  # a fast path whose gap is within this many allowances is not worth improving
SCREENED_SHARE = 8  # screening keeps one row in this many
SCREENINGS = 3  # the first nearly always finds all rows that matter
ROUGH_GAP = 1e-4  # for the guess from a few rows, whose sampling error is larger anyway
AIM = 1e-13  # for swaps: errors go with the root of the gap, so aim well below the tolerance


class Minimum(NamedTuple):
    """The solution for a single sample, with its multipliers and predictions."""

    found: Solution
    a: Array
    p: Array

    @property
    def w(self) -> Array:
        return np.asarray(self.found.W[0])


@np.errstate(all="ignore")  # a step that overflows is caught by its certificate
def solve(problem: Problem, tol: float) -> Minimum:
    """The minimiser for a single sample."""
    loss, P = problem.loss, None
    if problem.plain and type(loss) is Squared:
        P = problem.predict(W := smooth.ridge(problem))
        A = loss.slope(P, problem.y)
        found = gap(problem, W, lines(problem, A))
    elif isinstance(loss, KinkedLoss) and problem.m > 10_000 + 200 * problem.n:  # where it pays
        found, A = _screened(problem, loss)
    else:
        found, A = newton.solve(problem, tol)
        return Minimum(found, A[0], problem.predict(found.W)[0])
    if not found.is_final(tol, times=ALLOWANCES)[0]:
        polished = newton.solve(problem, tol, (found.W, A))
        (found, A), P = min((found, A), polished, key=lambda each: each[0].computed[0]), None
    return Minimum(found, A[0], (problem.predict(found.W) if P is None else P)[0])


def _screened(problem: Problem, loss: KinkedLoss) -> tuple[Solution, Array]:
    """A working-set method. Rows that a rough w leaves far from their kinks add a linear term."""
    X, y, m, k = problem.X, problem.y, problem.m, problem.m // SCREENED_SHARE
    few = np.random.default_rng(0).integers(m, size=k)
    W = newton.solve(Problem.single(loss, problem.R, problem.M, X[few], y[few]), ROUGH_GAP)[0].W
    R = ElasticNet(problem.R.alpha * m / k, problem.R.l1 * m / k)
    for _ in range(SCREENINGS):
        near = problem.nearest_kinks(W[0], k)
        A = np.where(y > W @ X.T, *loss.slopes(y))
        start, A[:, near] = A[:, near], 0
        kept = Problem.single(loss, R, problem.M, X[near], y[near])
        tilt = problem.mean_of_rows(A)[0] * m / k
        (W, *_), A[:, near] = newton.solve(replace(kept, tilt=tilt), 0.0, (W, start))
        found = certify(problem, W, A)
        if found.is_final(0.0, times=ALLOWANCES)[0]:
            break
    return found, A


@np.errstate(all="ignore")
def solve_swaps(
    problem: Problem,
    base: Minimum,
    size: float,
    tol: float | None,
    progress: Callable[[int, int], object] | None,
) -> Solution:
    """The minimiser of every sample of the batch, given that of S and the size of its objective."""
    tol = tol or AIM * min(1.0, size)
    negligible = max(newton.NEGLIGIBLE * max(1.0, size), ALLOWANCES * base.found.allowance[0])
    report = progress or (lambda done, m: None)
    found, final = Solution.unknown(np.zeros_like(problem.X)), np.zeros(problem.m, dtype=bool)
    for method, entries in _swap_methods(problem, base.w, base.a, tol):
        missed = np.flatnonzero(~final)
        for cut in blocks(len(missed), entries, BATCH_ENTRIES):
            found.overwrite_if_better(b := missed[cut], method(problem[b]))
            final[b] = found.take(b).is_final(tol, negligible, ALLOWANCES)
            report(int(np.count_nonzero(final)), problem.m)
        if final.all():
            return found
    report(problem.m, problem.m)
    return found


def _swap_methods(problem: Problem, w: Array, a: Array, tol: float) -> Iterator[tuple[Method, int]]:
    """The fastest first, each with the number of array entries that it needs per sample."""
    loss, m, n = problem.loss, problem.m, problem.n
    if problem.plain and isinstance(loss, KinkedLoss):
        # A few candidates for each slot of the basis settle most swaps, and many nearly all others.
        for effort in 1, 2, 4:
            candidates = min(m, MAX_SYSTEM + n, effort**2 * max(32, 4 * n))
            pivots = effort * (2 * min(m, n) + 16)  # most swaps take less than half
            method = pivoting.swap_method(problem, loss, w, a, candidates, pivots)
            yield method, candidates * pivots // 2 + min(m, n) * n
    elif problem.plain and isinstance(loss, SmoothLoss) and n <= min(4 * m, MAX_SYSTEM):
        # This needs only 16n, but is fastest on parts that stay in the cache.
        yield smooth.swap_method(problem, loss, w, tol), 16 * n + 2048
    for start in (w[None], a[None]), None:
        yield partial(_general, tol=tol, start=start), 2 * m * (n + 4)


def _general(problem: Problem, tol: float, start: tuple[Array, Array] | None) -> Solution:
    return newton.solve(problem, tol, start)[0]
