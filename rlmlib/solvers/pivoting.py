"""Fast swaps for a kinked loss with α‖w‖² on ℝⁿ: a dual active-set method, started at w*.

With β = a/(σm), the weights are w = −Σ β_j x_j. At the optimum, each β_j is at the end of its
interval that the sign of the residual p_j − y_j names, except for a basis of points that sit on
their kinks. A swap disturbs two points. Each pivot takes the point j that is most in the wrong,
writes x_j = Σ u_k x_k + z with z orthogonal to the basis, and moves

    β_j by t,   each β_k of the basis by −t·u_k,   and so w by −t·z.

That holds the basis on its kinks. It stops when β_j or a β_k reaches an end, or j reaches its kink.
The move is that of Cauwenberghs and Poggio (2000), Incremental and Decremental Support Vector
Machine Learning. Unlike them, we let other points cross their kinks, and put them right later.
"""

from dataclasses import dataclass

import numpy as np

from ..checks import Array, Index, Mask
from ..losses import KinkedLoss
from .arithmetic import EPS
from .certificate import Method, Solution, gap
from .problem import Problem
from .screening import Screening

NEW, OLD = -2, -1  # the points of a sample are the shared candidates, then z′, then z_i
FAR_AWAY = 1e150  # with its kink out of all reach, z_i is the first to move and its β goes to 0
MAX_CONDITION = 1e8  # of a first basis whose inverse keeps half of its digits
DEPENDENT = 1e-9  # ‖z‖/‖x‖ below this is rounding: x lies in the span of the basis
RESTING = 1e-11  # a u_k below this is rounding: β_k does not move
PIVOTS_PER_SLOT = 20  # ordinary swaps take about one; the limit ends a cycle
MIN_BUSY = 0.75  # dropping the finished samples copies everything, so it waits for this share


@dataclass(kw_only=True)
class ActiveSets:
    """The state of the method, one row per sample."""

    W: Array
    own: Array  # the x of z′ and of z_i
    kinks: Array  # the y of each point
    beta: Array  # its β, which lies between `low` and `high`
    low: Array
    high: Array
    members: Index  # the point in each slot of the basis; z_i never joins, so it marks a free slot
    rows: Array  # their x, zero in a free slot
    inverse: Array  # inverse @ x is u

    @property
    def free(self) -> int:
        return int(self.beta.shape[1] + OLD)


def swap_method(whole: Problem, loss: KinkedLoss, w: Array, a: Array, candidates: int) -> Method:
    """Pivot among the points nearest to their kinks. The certificate notices if others matter."""
    screening = Screening(whole, loss, w, a, candidates)
    near, unit = screening.near, whole.R.sigma * whole.m
    X, (left, right) = whole.X[near], loss.slopes(whole.y[near])
    basis = np.flatnonzero((left < a[near]) & (a[near] < right))
    if basis.size and (basis.size > whole.n or np.linalg.cond(X[basis]) > MAX_CONDITION):
        basis = basis[:0]  # repeated rows, say: the pivots find a basis of their own
    # What a few roundings of a prediction add to a point's share of the gap.
    noise = 16 * EPS * (np.abs(X) @ np.abs(w)).max() * (right - left).max() / unit

    def method(problem: Problem) -> Solution:
        old, present = a[problem.rows], near != problem.rows[:, None]
        left_new, right_new = loss.slopes(problem.y_new)
        members, rows, inverse = _first_basis(X, basis, present[:, basis])
        sets = ActiveSets(
            W=np.tile(w, (len(problem), 1)),
            own=np.stack([problem.X_new, whole.X[problem.rows]], axis=1),
            kinks=np.column_stack([whole.y[near] * present, problem.y_new, FAR_AWAY * old]),
            beta=np.column_stack([a[near] * present, 0 * old, old]) / unit,
            low=np.column_stack([left * present, left_new, np.minimum(old, 0)]) / unit,
            high=np.column_stack([right * present, right_new, np.maximum(old, 0)]) / unit,
            members=members,
            rows=rows,
            inverse=inverse,
        )
        W, beta = _pivot_until_optimal(sets, X, noise)
        A = (beta[:, :NEW] * unit).clip(left, right) * present
        a_new = (beta[:, NEW] * unit).clip(left_new, right_new)
        return gap(problem, W, screening.lines(problem, W, A, a_new))

    return method


def _first_basis(X: Array, basis: Index, present: Array) -> tuple[Index, Array, Array]:
    """`members`, `rows` and `inverse` for the basis of w*, without z_i."""
    (size, k), free = present.shape, len(X) + 1
    members = np.full((size, min(X.shape[1], free + 1)), free, dtype=np.intp)
    rows, inverse = np.zeros((2, *members.shape, X.shape[1]))
    members[:, :k], rows[:, :k], inverse[:, :k] = basis, X[basis], np.linalg.pinv(X[basis]).T
    for b, slot in np.argwhere(present == 0):
        members[b, slot], rows[b, slot] = free, 0
        inverse[b] = np.linalg.pinv(rows[b]).T * (members[b] != free)[:, None]
    return members, rows, inverse


def _pivot_until_optimal(sets: ActiveSets, X: Array, noise: float) -> tuple[Array, Array]:
    """Pivot until no point's share of the gap exceeds the noise. Returns w and β."""
    W, beta, index = sets.W.copy(), sets.beta.copy(), np.arange(len(sets.W))
    j, padded = np.full(len(W), len(X) + 1), np.vstack([X, np.zeros((2, X.shape[1]))]).T
    for _ in range(PIVOTS_PER_SLOT * (sets.members.shape[1] + 3)):
        j, residual = _choose_point(sets, padded, j, noise)
        busy = residual != 0
        if busy.mean() < MIN_BUSY:
            W[index], beta[index] = sets.W, sets.beta
            sets = ActiveSets(**{name: part[busy] for name, part in vars(sets).items()})
            index, j, residual = index[busy], j[busy], residual[busy]
            if not index.size:
                break
        own = sets.own[np.arange(len(j)), (j > len(X)) * 1]
        _pivot(sets, j, np.where((j < len(X))[:, None], X[j % len(X)], own), residual)
    W[index], beta[index] = sets.W, sets.beta
    return W, beta


def _choose_point(
    sets: ActiveSets, padded: Array, last: Index, noise: float
) -> tuple[Index, Array]:
    """The last point until it is right, then the most wrong; its residual, 0 if none is wrong."""
    b, residual = np.arange(len(last)), sets.W @ padded
    residual[:, NEW] = np.vecdot(sets.own[:, NEW], sets.W)
    residual -= sets.kinks
    # Each point's share of the gap.
    wrong = np.maximum((sets.high - sets.beta) * residual, (sets.low - sets.beta) * residual)
    wrong[b[:, None], sets.members] = 0
    wrong[:, OLD] = -sets.beta[:, OLD] * residual[:, OLD]
    j = np.where(wrong[b, last] > noise, last, wrong.argmax(axis=1))
    return j, np.where(wrong[b, j] > noise, residual[b, j], 0)


def _pivot(sets: ActiveSets, j: Index, x: Array, residual: Array) -> None:
    """Move β_j of the point x as far as it can go. Samples with residual 0 stay as they are."""
    b, sign = np.arange(len(j)), np.sign(residual)
    u = (sets.inverse @ x[..., None])[..., 0]
    z = x - (u[:, None] @ sets.rows)[:, 0]
    open_slot, length = sets.members.argmax(axis=1), np.vecdot(z, z)
    has_room = sets.members[b, open_slot] == sets.free
    independent = has_room & (length > DEPENDENT**2 * np.vecdot(x, x))

    # How far it is until β_j reaches its end, j its kink, and a member of the basis its end.
    end = np.where(sign > 0, sets.high[b, j], sets.low[b, j])
    to_kink = np.where(independent, np.abs(residual) / length, np.inf)
    at = b[:, None] * sets.beta.shape[1] + sets.members  # flat indices are faster
    held, rate = sets.beta.take(at), -sign[:, None] * u
    room = np.where(rate > 0, sets.high.take(at), sets.low.take(at)) - held
    until = np.where(np.abs(rate) > RESTING, room / rate, np.inf)
    leaving = until.argmin(axis=1)
    distances = np.array([sign * (end - sets.beta[b, j]), to_kink, until[b, leaving].clip(0)])
    t = distances.min(axis=0)
    ends, enters, leaves = (distances.argmin(axis=0) == np.arange(3)[:, None]) & (sign != 0)

    sets.W -= (sign * t * independent)[:, None] * z
    sets.beta.put(at, held + t[:, None] * rate)
    sets.beta[b, j] = np.where(ends, end, sets.beta[b, j] + sign * t)
    q = _update_inverse(sets, u, z, enters, leaves, leaving)
    new, gone = (b[enters], open_slot[enters]), (b[leaves], leaving[leaves])
    sets.members[new], sets.rows[new], sets.inverse[new] = j[enters], x[enters], q[enters]
    sets.members[gone], sets.rows[gone], sets.inverse[gone] = sets.free, 0, 0


def _update_inverse(
    sets: ActiveSets, u: Array, z: Array, enters: Mask, leaves: Mask, leaving: Index
) -> Array:
    """Change the inverse by rank one along a direction q, and return q/‖q‖².

    If x enters the basis, q is z. If a member leaves, q is that member's row of the inverse.
    """
    q = np.where(leaves[:, None], sets.inverse[np.arange(len(z)), leaving], z)
    factor = np.where(leaves[:, None], (sets.inverse @ q[..., None])[..., 0], u)
    q *= np.where(enters | leaves, 1 / np.vecdot(q, q), 0)[:, None]
    sets.inverse -= np.einsum("bk,bn->bkn", factor, q)
    return q
