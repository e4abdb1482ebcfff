"""Which method runs when: a fast path first, then the general one on all that is not certified.

A `tol` is the gap at which to stop. With 0, a method goes on until little but rounding is left.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..losses import KinkedLoss, SmoothLoss, Squared
from . import leverage, newton, pivoting, ridge, smooth, working_set
from .arithmetic import norms, rowwise_dot
from .problem import Problem, blocks
from .rows import Rows
from .solution import FAST_PATH_ALLOWANCES, LeftOut, Solution, Solved

BATCH_ENTRIES = 2**21  # keeps each array of a batch near 16 MB, unless one sample needs more
MAX_SYSTEM = 5_000  # rows of a matrix that may be factorised; min(m, n) always suffices
SWAP_GAP = 1e-13  # errors go with the root of the gap, so swaps aim well below the tolerance

Progress = Callable[[int, int], object]


class Method(NamedTuple):
    solve: Callable[[Problem], Solution]
    entries: int  # of an array, that it needs for each sample


@np.errstate(all="ignore")  # a step that overflows is caught by its certificate
def solve(problem: Problem, tol: float = 0.0) -> Solved:
    """The minimiser for a single sample."""
    loss = problem.loss
    if problem.plain and type(loss) is Squared:
        fast = ridge.solve(problem, loss)
    elif isinstance(loss, KinkedLoss) and working_set.pays(problem):
        fast = working_set.solve(problem, loss)
    elif isinstance(loss, SmoothLoss) and working_set.pays(problem) and problem.plain:
        fast = smooth.solve(problem, loss, working_set.rough_guess(problem), tol)
    else:
        return Solved.of(problem, *newton.solve(problem, tol))
    if fast.solution.is_final(tol, allowances=FAST_PATH_ALLOWANCES)[0]:
        return fast
    polished, A = newton.solve(problem, tol, _start_at(fast))
    if polished.computed[0] < fast.solution.computed[0]:
        return Solved.of(problem, polished, A)
    return fast


@np.errstate(all="ignore")
def solve_swaps(problem: Problem, start: Solved, tol: float, progress: Progress | None) -> Solution:
    """The minimiser of every S^i, starting from that of S."""
    m = problem.m
    tol = tol or SWAP_GAP * min(1.0, start.size)
    rounding_on_S = FAST_PATH_ALLOWANCES * start.solution.allowance[0]
    negligible = max(newton.NEGLIGIBLE * max(1.0, start.size), rounding_on_S)

    best = Solution.unknown(np.zeros_like(problem.X))
    final = np.zeros(m, dtype=bool)
    for method in _swap_methods(problem, start, tol):
        unsolved = np.flatnonzero(~final)
        for cut in blocks(len(unsolved), method.entries, BATCH_ENTRIES):
            b = unsolved[cut]
            best.overwrite_if_better(b, method.solve(problem[b]))
            final[b] = best.take(b).is_final(tol, negligible, FAST_PATH_ALLOWANCES)
            if progress is not None:
                progress(int(np.count_nonzero(final)), m)
        if final.all():
            return best
    if progress is not None:
        progress(m, m)
    return best


@np.errstate(all="ignore")
def solve_left_out(
    problem: Problem, start: Solved, tol: float, progress: Progress | None
) -> LeftOut:
    """As `solve_swaps`, for new examples with x = 0."""
    if problem.plain and problem.gram is not None:  # ridge, with n ≤ m
        fast = leverage.solve(start)
        if fast.gap.max() <= max(tol, FAST_PATH_ALLOWANCES * start.solution.allowance[0]):
            if progress is not None:
                progress(problem.m, problem.m)
            return fast
    solution = solve_swaps(problem, start, tol, progress)
    W = solution.W
    return LeftOut(rowwise_dot(problem.X, W), norms(W), solution.gap, partial(np.asarray, W))


def _swap_methods(problem: Problem, start: Solved, tol: float) -> Iterator[Method]:
    """The fastest first. Each is set up only if the ones before it have left something to do."""
    loss = problem.loss
    m, n = problem.X.shape
    if problem.plain and isinstance(loss, KinkedLoss):
        # A few candidates for each slot of the basis settle most swaps, and many nearly all others.
        few = max(32, 4 * n)
        rows = Rows(problem, loss, start.w, start.a, max_tied=few)
        for effort in 1, 2, 4:
            count = min(m, MAX_SYSTEM + n, effort**2 * few)
            max_pivots = effort * (2 * min(m, n) + 16)  # most swaps take less than half
            candidates = pivoting.Candidates(problem, rows, count)
            by_pivots = partial(pivoting.solve, candidates=candidates, max_pivots=max_pivots)
            yield Method(by_pivots, entries=count * max_pivots // 2 + min(m, n) * n)
    elif problem.plain and isinstance(loss, SmoothLoss) and n <= min(4 * m, MAX_SYSTEM):
        # This needs only 16n entries, but is fastest on parts that stay in the cache.
        by_chords = smooth.SmoothSwaps(problem, loss, start.w, tol).solve
        yield Method(by_chords, entries=16 * n + 2048)
    for warm_or_cold in _start_at(start), None:
        yield Method(partial(_general, tol=tol, start=warm_or_cold), entries=2 * m * (n + 4))


def _start_at(solved: Solved) -> newton.Start:
    return newton.Start(solved.solution.W, solved.a[None])


def _general(problem: Problem, tol: float, start: newton.Start | None) -> Solution:
    solution, _ = newton.solve(problem, tol, start)
    return solution
