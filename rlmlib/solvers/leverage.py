"""Leave-one-out for Ridge Regression from the leverages, without forming the weights.

Let A = XᵀX + mα·I. Taking x_i x_iᵀ out of A (Sherman and Morrison) gives

    w^i = w* + t_i·A⁻¹x_i,   t_i = (⟨w*, x_i⟩ − y_i)/(1 − h_i),   h_i = ⟨x_i, A⁻¹x_i⟩, the leverage.

So ⟨w^i, x_i⟩ = ⟨w*, x_i⟩ + t_i·h_i. With XᵀX = Q·diag(λ)·Qᵀ, the inverse is Q·diag(d)·Qᵀ for
d = 1/(λ + mα), so every α has the same Q.

Only rounding keeps the gradient at w^i from being that at w*, and a gap is at most
‖gradient‖²/(4α). docs/solvers.md derives the bound on that rounding.
"""

import math
from functools import partial

import numpy as np

from ..arrays import Array
from .arithmetic import rounding
from .solution import LeftOut, Solved


def solve(solved: Solved) -> LeftOut:
    f = solved.problem
    alpha = f.R.alpha
    eigenvalues, Q, Z, Z_squared = f.geometry.principal_axes
    d = 1 / (eigenvalues + f.m * alpha)
    Q_times_d = Q * d

    h = Z_squared @ d
    t = (solved.p - f.y) / (1 - h)
    p = solved.p + t * h

    # The trace of a positive definite matrix bounds its norm.
    A = f.geometry.gram + f.m * alpha * np.eye(f.n)
    A_size = np.trace(A)
    inverse_size = d.sum()
    inverse_error = np.linalg.norm(A @ Q_times_d @ Q.T - np.eye(f.n))
    inverse_error += (rounding(f.m) + 3 * rounding(f.n)) * A_size * inverse_size
    w_norm = np.linalg.norm(solved.w)
    force = np.abs(t) * f.geometry.norms
    error_of_sum = 3 * rounding(f.n) * A_size * w_norm + 4 * inverse_error * force
    gap = (math.sqrt(solved.gap) + error_of_sum / (f.m * math.sqrt(alpha))) ** 2

    w_size = w_norm + 2 * inverse_size * force
    return LeftOut(p, w_size, gap, form_W=partial(_weights, solved.w, t, Q_times_d, Z))


def _weights(w: Array, t: Array, Q_times_d: Array, Z: Array) -> Array:
    return np.asarray(w + t[:, None] * (Z @ Q_times_d.T))
