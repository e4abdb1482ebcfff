"""Leave-one-out for Ridge Regression from the leverages, without forming the weights.

Let A = XᵀX + mα·I, and CᵀC = A⁻¹. Taking x_i x_iᵀ out of A (Sherman and Morrison) gives

    w^i = w* + t_i·A⁻¹x_i,   t_i = (⟨w*, x_i⟩ − y_i)/(1 − h_i),   h_i = ‖Cx_i‖², the leverage.

So ⟨w^i, x_i⟩ = ⟨w*, x_i⟩ + t_i·h_i. Only rounding keeps the gradient at w^i from being that at w*,
and a gap is at most ‖gradient‖²/(4α). docs/solvers.md derives the bound on that rounding.
"""

import math
from functools import partial

import numpy as np

from ..arrays import Array
from .arithmetic import rounding
from .ridge import NormalMatrix
from .solution import LeftOut, Solved


def solve(solved: Solved, gram: Array) -> LeftOut:
    f = solved.problem
    alpha = f.R.alpha
    normal = NormalMatrix(gram, f.m * alpha)
    C = normal.root_of_inverse()

    Z = C @ f.X.T  # column i is Cx_i
    h = np.einsum("ki,ki->i", Z, Z)
    t = (solved.p - f.y) / (1 - h)
    p = solved.p + t * h

    # The trace of a positive definite matrix bounds its norm.
    A_size = np.trace(normal.A)
    inverse_size = np.vdot(C, C)
    inverse_error = np.linalg.norm(normal.A @ C.T @ C - np.eye(f.n))
    inverse_error += (rounding(f.m) + 3 * rounding(f.n)) * A_size * inverse_size
    w_norm = np.linalg.norm(solved.w)
    force = np.abs(t) * f.x_norms
    error_of_sum = 3 * rounding(f.n) * A_size * w_norm + 4 * inverse_error * force
    gap = (math.sqrt(solved.gap) + error_of_sum / (f.m * math.sqrt(alpha))) ** 2

    w_size = w_norm + 2 * inverse_size * force
    return LeftOut(p, w_size, gap, form_W=partial(_weights, solved.w, t, C, Z))


def _weights(w: Array, t: Array, C: Array, Z: Array) -> Array:
    return np.asarray(w + t[:, None] * (Z.T @ C))
