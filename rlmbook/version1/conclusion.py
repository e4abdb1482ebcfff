"""Kapitel 4: Fazit."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

import rlmlib as rlm
from rlmbook.drawings import conclusion as drawings
from rlmbook.version1.shared import powers, ridge, svm
from rlmlib.checks import Array

_rng = np.random.default_rng(0)
_x = np.append(np.linspace(-1, 1, 12), _rng.uniform(-1, 1, 2000))
_WAVE = np.c_[_x, np.sin(3 * _x) + 0.3 * _rng.normal(size=len(_x))]


def _polynomial(S: Array, alpha: float) -> drawings.Hypothesis:
    fit = ridge(alpha).fit(powers(S[:, 0], 11), S[:, 1])
    return lambda x: fit.predict(powers(x, 11))


_regimes = drawings.three_regimes(
    _polynomial,
    lambda h, S: float(np.mean((h(S[:, 0]) - S[:, 1]) ** 2)),
    _WAVE[:12],
    _WAVE[12:],
    [10.0**k for k in range(-9, 2)],
    1e-3,
)
three_regimes = replace(
    _regimes,
    draw=partial(_regimes.draw, point=_regimes.points["point"].start),
    sliders={"alpha": _regimes.sliders["alpha"]},
)

_pool = cache(lambda m: rlm.datasets.noisy_halfspace(8 * m, 40, margin=0.3, seed=0))


def _averages(m: int, alpha: float) -> Array:
    X, y = _pool(m)
    groups = [np.arange(8 * m) % 8 == k for k in range(8)]
    fits = [(svm(alpha).fit(X[S], y[S]), S) for S in groups]
    return np.array(np.mean([[fit.loss(X[T], y[T]) for T in (S, ~S)] for fit, S in fits], axis=0))


def _bound(m: int, alpha: float) -> float:
    X, y = _pool(m)
    return svm(alpha).fit(X[:, 0], y).objective + 1 / (alpha * m)


_ALPHAS = [0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
trade_off = drawings.trade_off(_averages, _bound, [25, 50, 100, 200, 400, 800], 100, _ALPHAS, 0.01)
