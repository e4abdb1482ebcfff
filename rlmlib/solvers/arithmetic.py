"""Sums and linear systems whose rounding errors are known."""

import math

import numpy as np

from ..arrays import Array

EPS = float(np.finfo(float).eps)
LONG_SUM = 256  # in a longer running sum of equal terms, the errors outgrow `rounding`
MAX_WOODBURY = 1e8  # Woodbury's identity loses a factor ‖B‖² in accuracy: at most half the digits


def rounding(terms: int) -> float:
    """The relative error allowed for a sum of this many terms and the few operations around it."""
    return (4 + math.sqrt(terms)) * EPS


def typical(values: Array) -> float:
    """A size that outliers do not move: the lower median of those that are not zero, else 1."""
    sizes = np.abs(values[values != 0])
    return float(np.partition(sizes, k := (len(sizes) - 1) // 2)[k]) if len(sizes) else 1.0


def dot(A: Array, B: Array) -> Array:
    """⟨a, b⟩ row by row. Long rows are summed pairwise."""
    if A.shape[-1] <= LONG_SUM:
        return np.asarray(np.vecdot(A, B))
    return np.asarray(np.multiply(A, B, order="C").sum(axis=-1))


def matmul(A: Array, B: Array) -> Array:
    """A @ B. A long sum of k terms is cut into √k sums, so that `rounding` is its worst case."""
    if len(B) <= LONG_SUM:
        return A @ B
    size = math.isqrt(len(B))
    end = len(B) - len(B) % size
    pieces = A[:, :end].reshape(len(A), -1, size).swapaxes(0, 1)
    parts = pieces @ B[:end].reshape(-1, size, len(B.T))
    return np.asarray(parts.sum(axis=0) + A[:, end:] @ B[end:])


def solve_definite(H: Array, diagonal: Array | float, G: Array) -> Array:
    """(H + diagonal)⁻¹G, at a unit diagonal and never singular after rounding. Overwrites H."""
    k = np.arange(G.shape[1])
    unit = (H[:, k, k] + diagonal)[..., None] ** -0.5
    H *= unit * unit.mT
    H[:, k, k] = 1 + rounding(len(k))
    return np.asarray(unit * np.linalg.solve(H, unit * G))


def solve_wide(B: Array, G: Array) -> Array:
    """(I + BᵀB)⁻¹G for a B with few rows, by a system of only that size."""
    if np.vecdot(B, B).max() < MAX_WOODBURY:
        return np.asarray(G - B.mT @ solve_definite(B @ B.mT, 1.0, B @ G))
    # Slower but stable: split G along an orthonormal basis Q of the rows, outside which I acts.
    Q, R = np.linalg.qr(B.mT)
    outside = G - Q @ (inside := Q.mT @ G)
    return np.asarray(outside + Q @ (solve_definite(R @ R.mT, 1.0, inside) - Q.mT @ outside))
