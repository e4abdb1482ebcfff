"""A batch of samples S^i that share all rows but one, without a copy of S for each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Index
from ..domains import EVERYWHERE, Domain
from ..losses import KinkedLoss, SmoothLoss, Squared
from ..regularizers import ElasticNet
from .arithmetic import matmul, rowwise_dot
from .geometry import Geometry

CACHE_ENTRIES = 2**14  # 128 kB: such arrays stay in the cache, and their memory is reused


@dataclass(frozen=True)
class Problem:
    """Minimise R + L_S over M for each sample of a batch.

    Sample b is (X, y) with row `rows[b]` replaced by (X_new[b], y_new[b]).
    """

    loss: SmoothLoss | KinkedLoss
    R: ElasticNet
    M: Domain
    X: Array
    y: Array
    rows: Index
    X_new: Array
    y_new: Array
    column_rms: Array  # the root mean square of each column of X
    geometry: Geometry  # of X
    steepest: float  # the steepest slope of a kinked loss on S
    tilt: Array | float = 0.0  # adds ⟨tilt, w⟩ to f, for the rows outside a working set

    @staticmethod
    def single(
        loss: SmoothLoss | KinkedLoss, R: ElasticNet, M: Domain, X: Array, y: Array
    ) -> "Problem":
        """S itself, as a batch of one in which row 0 replaces itself."""
        geometry = Geometry(X)
        if _needs_gram(loss, X):
            column_squares = geometry.gram.diagonal()
        else:
            column_squares = np.einsum("ij,ij->j", X, X)
        column_rms = np.sqrt(column_squares / len(X))
        steepest = steeper_slope(loss, y).max() if isinstance(loss, KinkedLoss) else np.inf
        rows = np.zeros(1, dtype=np.intp)
        return Problem(loss, R, M, X, y, rows, X[:1], y[:1], column_rms, geometry, steepest)

    def swapped(self, X_new: Array, y_new: Array) -> "Problem":
        """All m samples S^i."""
        return replace(self, rows=np.arange(self.m), X_new=X_new, y_new=y_new)

    def with_regularizer(self, R: ElasticNet) -> "Problem":
        """The same samples, loss and M, with another R."""
        return replace(self, R=R)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, b: Index | slice) -> "Problem":
        return replace(self, rows=self.rows[b], X_new=self.X_new[b], y_new=self.y_new[b])

    @property
    def m(self) -> int:
        return len(self.X)

    @property
    def n(self) -> int:
        return len(self.column_rms)

    @property
    def plain(self) -> bool:
        """Whether this is α‖w‖² on all of ℝⁿ, the case that has fast paths."""
        return self.R.l1 == 0 and self.M == EVERYWHERE

    @property
    def gram(self) -> Array | None:
        """XᵀX, for the squared loss with n ≤ m."""
        return self.geometry.gram if _needs_gram(self.loss, self.X) else None

    @property
    def X_old(self) -> Array:
        """The row that each sample has lost."""
        return self.X.take(self.rows, axis=0)

    @property
    def new_places(self) -> tuple[Index, Index]:
        """Where the new examples stand in an array of shape batch × m."""
        return np.arange(len(self)), self.rows

    def predict(self, W: Array) -> Array:
        P = matmul(W, self.X.T)
        P[self.new_places] = rowwise_dot(W, self.X_new)
        return P

    def labels(self) -> Array:
        Y = np.repeat(self.y[None], len(self), axis=0)
        Y[self.new_places] = self.y_new
        return Y

    def mean_of_rows(self, A: Array) -> Array:
        """(1/m) Σ_j a_j x_j + tilt for every sample: the gradient of the loss, if A are slopes."""
        a_new = A[self.new_places]
        A_kept = A.copy()
        A_kept[self.new_places] = 0  # more exact than subtracting the old rows afterwards
        total = matmul(A_kept, self.X) + a_new[:, None] * self.X_new
        return np.asarray(total / self.m + self.tilt)

    def scaled_rows(self, scale: Array, j: Index) -> Array:
        """The rows j (ascending) of every sample, times `scale`: shape batch × len(j) × n."""
        scaled = scale[:, j, None] * self.X.take(j, axis=0)
        place = np.searchsorted(j, self.rows).clip(max=len(j) - 1)
        b = np.flatnonzero(j[place] == self.rows)  # the samples whose new row is among j
        scaled[b, place[b]] = scale[b, self.rows[b], None] * self.X_new[b]
        return scaled


def _needs_gram(loss: SmoothLoss | KinkedLoss, X: Array) -> bool:
    m, n = X.shape
    return type(loss) is Squared and n <= m


def steeper_slope(loss: KinkedLoss, y: Array) -> Array:
    """The size of the steeper of the two slopes, for each label."""
    left, right = loss.slopes(y)
    return np.asarray(np.maximum(-left, right))


def blocks(length: int, entries_each: int, budget: int) -> Iterator[slice]:
    """Cut range(length) into slices of about `budget` entries."""
    size = max(1, budget // entries_each)
    return (slice(start, start + size) for start in range(0, length, size))
