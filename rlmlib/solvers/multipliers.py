"""The augmented Lagrangian method, or method of multipliers (Hestenes 1969, Powell 1969).

Newton's method cannot cross a kink of the loss, a kink of ‖w‖₁ or the wall of M. So each is
smoothed over a small width, around an estimate of its slope at the optimum: its multiplier. The
smoothed objective is the augmented Lagrangian, and the widths are its inverse penalty parameters.

    a_j for loss j, with width τ:      a_j ← clip(a_j + (p_j − y_j)/τ, left slope, right slope)
    u for ‖w‖₁ and M, with width γ:    u ← (z − prox(z))/γ,  z = w + γu

Here prox shrinks z by γ·l1 and projects it onto M. The right sides are the slopes of the smoothed
parts. A round minimises the smoothed objective and takes them as the new multipliers. With the
right multipliers the smoothed objective has the true minimiser, so the widths need not go to zero.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..domains import Ball
from ..losses import KinkedLoss, SmoothLoss
from .problem import Problem


def update_multipliers(a: Array, residual: Array, tau: Array, left: Array, right: Array) -> Array:
    """clip(a + (p − y)/τ, left, right): each a_j moves toward the slope on the side of p_j."""
    return np.asarray(np.minimum(np.maximum(a + residual / tau, left), right))


class Walls(NamedTuple):
    """The smoothed ‖w‖₁ and M at a point. Their curvature is diag(diagonal) + normal·normalᵀ."""

    point: Array  # prox(z), which lies in M
    slope: Array  # the updated u
    diagonal: Array
    normal: Array


class SmoothedObjective:
    """Slopes and curvatures of the smoothed objective, at a step dW away from W."""

    def __init__(self, problem: Problem, W: Array, A: Array, U: Array, tau: Array, gamma: Array):
        self.problem = problem
        self.W = W
        self.A = A
        self.U = U
        self.tau = tau
        self.gamma = gamma
        self.P = problem.predict(W)
        self.Y = problem.labels()
        if isinstance(problem.loss, KinkedLoss):
            self.residual = self.P - self.Y
            self.left, self.right = problem.loss.slopes(self.Y)

    def losses(self, dP: Array | float) -> tuple[Array, Array]:
        """The slope and the curvature of each loss, once the predictions have moved by dP."""
        loss = self.problem.loss
        if isinstance(loss, SmoothLoss):
            P = self.P + dP
            return loss.slope(P, self.Y), loss.curvature(P, self.Y)
        # Adding dP to the residual, not to P, keeps the digits that P would round away.
        slopes = update_multipliers(self.A, self.residual + dP, self.tau, self.left, self.right)
        on_kink = (self.left < slopes) & (slopes < self.right)
        return slopes, on_kink / self.tau

    def walls(self, dW: Array | float) -> Walls:
        if self.problem.plain:
            zeros = np.zeros(self.W.shape)
            return Walls(self.W + dW, slope=zeros, diagonal=zeros, normal=zeros)
        gamma = self.gamma
        z = self.W + dW + gamma * self.U
        threshold = gamma * self.problem.R.l1
        shrinkage = np.minimum(np.maximum(z, -threshold), threshold)
        projection = self.problem.M._project(z - shrinkage)
        survives_shrinking = np.abs(z) >= threshold
        return Walls(
            point=projection.point,
            slope=(shrinkage + projection.excess) / gamma,
            diagonal=(1 - projection.diagonal * survives_shrinking) / gamma,
            normal=projection.normal / np.sqrt(gamma),
        )

    def change(self, A: Array, U: Array) -> Array:
        """How far an update to A and U would move the multipliers, in units of the objective."""
        change = (self.gamma * (U - self.U) ** 2).sum(axis=1)
        if isinstance(self.problem.loss, KinkedLoss):
            change += (self.tau * (A - self.A) ** 2).mean(axis=1)
        return np.asarray(change)


def widths(problem: Problem, relative_width: Array, label_cap: Array) -> tuple[Array, Array]:
    """τ and γ in the units of the data, so that scaling is harmless.

    A label beyond `label_cap` is an outlier, and counts as no more than that.
    """
    loss = problem.loss
    if isinstance(loss, SmoothLoss):
        p_per_slope = np.full_like(relative_width, 1 / loss.max_curvature)
    else:
        mean_label = np.minimum(np.abs(problem.y), label_cap).mean(axis=1)[:, None]
        p_per_slope = np.where(mean_label > 0, mean_label, 1) / (problem.steepest or 1)
    # The projection onto a ball is simple only if all weights are treated alike.
    x_size = np.median(problem.column_rms) if isinstance(problem.M, Ball) else problem.column_rms
    curvature_in_w = problem.R.sigma + x_size**2 / p_per_slope
    tau = relative_width * p_per_slope
    gamma = relative_width / curvature_in_w
    return tau, gamma
