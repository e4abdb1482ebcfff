"""What follows from X alone. Each part is formed on first use, once for all samples and all α."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .arithmetic import norms


class PrincipalAxes(NamedTuple):
    """XᵀX = Q·diag(eigenvalues)·Qᵀ."""

    eigenvalues: Array
    Q: Array
    Z: Array  # XQ: the rows in these axes
    Z_squared: Array  # entry by entry


class Geometry:
    def __init__(self, X: Array):
        self.X = X

    @cached_property
    def norms(self) -> Array:
        """‖x_j‖ for each row."""
        return norms(self.X)

    @cached_property
    def gram(self) -> Array:
        return self.X.T @ self.X

    @cached_property
    def principal_axes(self) -> PrincipalAxes:
        eigenvalues, Q = np.linalg.eigh(self.gram)
        Z = self.X @ Q
        return PrincipalAxes(eigenvalues.clip(0), Q, Z, Z**2)  # rounding can take a 0 below 0
