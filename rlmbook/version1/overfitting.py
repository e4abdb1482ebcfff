"""Kapitel 5: why stability prevents overfitting."""

import math

import numpy as np

from rlmbook.drawings import overfitting as drawings
from rlmlib.checks import Array


def _delta(m: int, alpha: float) -> float:
    return 1 / (alpha * m)


def _surcharge(m: int, alpha: float, eta: float) -> float:
    spread = 2 / alpha + 1 + 1 / math.sqrt(2 * alpha)
    return _delta(m, alpha) + spread * math.sqrt(-math.log(eta) / (2 * m))


def _coin(m: int, alpha: float) -> tuple[Array, Array, float]:
    """With the mean label ȳ, w is ȳ/(2α) cut off at ±1, and the gap is ȳ·w."""
    mean = np.linspace(-1, 1, m + 1)
    w = (mean / (2 * alpha)).clip(-1, 1)
    chances, others = (np.array([math.comb(n, k) / 2**n for k in range(n + 1)]) for n in (m, m - 1))
    return chances, mean * w, others @ np.diff(w) / 2


all_samples = drawings.all_samples(_coin, _delta, [3, 5, 11, 21, 41], 11, [0.1, 0.2, 0.5, 1], 0.5)
_ALPHAS, _ETAS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1], [0.0001, 0.001, 0.01, 0.05, 0.2]
confidence = drawings.confidence(_delta, _surcharge, 1, 1000, _ALPHAS, 0.1, _ETAS, 0.05)
