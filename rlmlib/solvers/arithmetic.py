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
    if not sizes.size:
        return 1.0
    middle = (len(sizes) - 1) // 2
    return float(np.partition(sizes, middle)[middle])


def rowwise_dot(A: Array, B: Array) -> Array:
    """Entry i is ⟨row i of A, row i of B⟩. Unlike in A @ B.T, a row meets no other row.

    A single vector stands for every row. Long rows are summed pairwise.
    """
    if A.shape[-1] <= LONG_SUM:
        return np.asarray(np.vecdot(A, B))
    return np.asarray(np.multiply(A, B, order="C").sum(axis=-1))


def norms(A: Array) -> Array:
    """‖a‖ row by row."""
    return np.asarray(np.sqrt(np.einsum("...k,...k->...", A, A)))


def matmul(A: Array, B: Array) -> Array:
    """A @ B. A long sum of k terms is cut into √k sums, so that `rounding` is its worst case."""
    terms, columns = B.shape
    if terms <= LONG_SUM:
        return A @ B
    piece = math.isqrt(terms)
    end = terms - terms % piece  # of the last whole piece
    A_pieces = A[:, :end].reshape(len(A), -1, piece).swapaxes(0, 1)
    B_pieces = B[:end].reshape(-1, piece, columns)
    rest = A[:, end:] @ B[end:]
    return np.asarray((A_pieces @ B_pieces).sum(axis=0) + rest)


def solve_definite(H: Array, diagonal: Array | float, G: Array) -> Array:
    """(H + diag(diagonal))⁻¹G for each matrix of the stack H, which is overwritten.

    The system is scaled to a diagonal of just above 1, so that rounding cannot make it singular.
    """
    n = G.shape[1]
    k = np.arange(n)
    scale = (H[:, k, k] + diagonal)[..., None] ** -0.5
    H *= scale * scale.mT
    H[:, k, k] = 1 + rounding(n)
    return np.asarray(scale * np.linalg.solve(H, scale * G))


def solve_wide(B: Array, G: Array) -> Array:
    """(I + BᵀB)⁻¹G for a B with few rows, by a system of only that size."""
    if np.vecdot(B, B).max() < MAX_WOODBURY:
        return np.asarray(G - B.mT @ solve_definite(B @ B.mT, 1.0, B @ G))
    # Slower but stable: split G along an orthonormal basis Q of the rows, outside which I acts.
    Q, triangle = np.linalg.qr(B.mT)
    inside = Q.mT @ G
    outside = G - Q @ inside
    solved_inside = solve_definite(triangle @ triangle.mT, 1.0, inside)
    left_by_rounding = Q.mT @ outside
    return np.asarray(outside + Q @ (solved_inside - left_by_rounding))
