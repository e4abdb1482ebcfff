"""The matrix that all swaps of a kinked loss share. `pivoting` explains β, r and the positions."""

import numpy as np

from ..arrays import Array, Mask

NEW = -1  # the points of a sample are the shared candidates, then z′
DEPENDENT = 1e-12  # a squared distance from the span of the basis below this counts as none


def append_new(of_candidates: Array, of_new: Array) -> Array:
    """One row for each sample: the values of the candidates, then the value of its own z′."""
    shape = len(of_new), of_candidates.shape[-1]
    return np.column_stack([np.broadcast_to(of_candidates, shape), of_new])


class Tableau:
    """Column j says how fast the other positions fall as β_j rises or, in the basis, as r_j falls.

    For basis rows B and other rows N, it is [[−(BBᵀ)⁻¹, (NB⁺)ᵀ], [NB⁺, N(I − B⁺B)Nᵀ]]. Its last
    row and column are left at 0 for z′, which differs from sample to sample.
    """

    def __init__(self, X: Array, on_kink: Mask):
        in_basis = _independent(X, on_kink)
        self.basis = np.append(in_basis, False)
        self.B = X[in_basis]
        self.B_plus = np.linalg.pinv(self.B)
        # For an x outside the basis, ⟨x, response_j⟩ is entry j of its column.
        self.response = self._outside_span(X)
        self.response[in_basis] = self.B_plus.T

        room_for_new = (0, 1), (0, 0)
        self.entries = np.pad(X, room_for_new) @ np.pad(self.response, room_for_new).T
        against_basis = np.where(in_basis[:, None], -self.response, X)
        self.entries[self.basis, :NEW] = self.B_plus.T @ against_basis.T

    def column(self, X: Array, X_new: Array) -> Array:
        """The column of a point x outside the basis, for each sample."""
        return append_new(X @ self.response.T, np.vecdot(X, self._outside_span(X_new)))

    def _outside_span(self, X: Array) -> Array:
        """What the span of the basis leaves of each x. The second round removes the rounding."""
        for _ in range(2):
            X = X - X @ self.B_plus @ self.B
        return X


def _independent(X: Array, allowed: Mask) -> Mask:
    """As many of the allowed rows as are linearly independent, by Gram-Schmidt with pivoting."""
    chosen = np.zeros(len(X), dtype=bool)
    j = np.flatnonzero(allowed)
    rest = X[j]  # what the span of the chosen rows leaves of each
    squares = np.vecdot(rest, rest)
    while squares.max(initial=0) > DEPENDENT:
        longest = squares.argmax()
        chosen[j[longest]] = True
        rest -= np.outer(rest @ rest[longest], rest[longest] / squares[longest])
        squares = np.vecdot(rest, rest)
    return chosen
