"""Small problems that several chapters draw."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

import rlmlib as rlm
from rlmbook.figures.style import BLUE, ON_S, ON_SWAPPED, RED, dots
from rlmlib.checks import Array

# Stands in for α = 0. A piecewise linear loss then has exactly the minimiser that it has without R.
NEGLIGIBLE = 1e-12


def svm(alpha: float) -> rlm.Learner:
    return rlm.Learner(rlm.Hinge(), rlm.L2(alpha or NEGLIGIBLE))


def ridge(alpha: float) -> rlm.Learner:
    return rlm.Learner(rlm.Squared(), rlm.L2(alpha or NEGLIGIBLE))


def steps(first: float, last: float, step: float) -> list[float]:
    return [round(first + k * step, 9) + 0.0 for k in range(round((last - first) / step) + 1)]


def powers(x: Array, degree: int) -> Array:
    return np.asarray(np.vander(x, degree + 1, increasing=True), dtype=float)


def shuffled(X: Array, y: Array) -> tuple[Array, Array]:
    order = np.random.default_rng(0).permutation(len(y))
    return X[order], y[order]


def objective(learner: rlm.Learner, X: Array, y: Array, W: Array) -> Array:
    """f at every row of W; a flat W holds values of a single weight."""
    X, W = X.reshape(len(X), -1), W.reshape(len(W), -1)
    return np.asarray(learner.regularizer._value(W) + learner.loss.value(W @ X.T, y).mean(axis=1))


def two_objectives(ax: Axes, grid: Array, curves: list[Array], minima: list[Array]) -> None:
    """f and f^i, each with its lowest point (w, f(w))."""
    ax.plot(grid, curves[0], **ON_S, label="$f$")
    ax.plot(grid, curves[1], **ON_SWAPPED, label="$f^i$")
    ax.plot(*minima[0], **dots(BLUE), label="$w^*$")
    ax.plot(*minima[1], **dots(RED, "D", 6), label="$w^i$")


class CoinSamples(NamedTuple):
    """All samples of m points at x = 1 with one of two equally likely labels, by label count."""

    probability: Array
    training: Array
    risk: Array
    swap: Array  # ℓ(h_{S^i}, z_i) − ℓ(h_S, z_i), averaged over i and z′


def coin_samples(learner: rlm.Learner, m: int, labels: tuple[float, float]) -> CoinSamples:
    k = np.arange(m + 1)
    W = [learner.fit(np.ones(m), np.repeat(labels, [m - j, j])).w for j in k]
    first, second = learner.loss.value(np.array(W), np.array(labels)).T
    swap = np.zeros(m + 1)
    swap[:-1] += (1 - k[:-1] / m) * np.diff(first) / 2
    swap[1:] -= k[1:] / m * np.diff(second) / 2
    probability = np.array([math.comb(m, j) / 2**m for j in range(m + 1)])
    return CoinSamples(probability, first + k / m * (second - first), (first + second) / 2, swap)
