"""Chapter 9."""

from functools import cache

import numpy as np

import rlmlib as rlm
from rlmbook.drawings import kernels as drawings
from rlmbook.figures import Slider
from rlmbook.version1.shared import svm
from rlmlib.checks import Array

_X = np.random.default_rng(0).uniform(-1, 1, size=(60, 2))
_y = np.where(np.linalg.norm(_X, axis=1) < 0.75, 1.0, -1.0)
_FREQUENCIES = 2.5 * np.random.default_rng(1).normal(size=(128, 2))


def _embed(points: Array, n: int) -> Array:
    phases = points @ _FREQUENCIES[: n // 2].T
    return np.asarray(np.hstack([np.cos(phases), np.sin(phases)]) / np.sqrt(n / 2))


@cache
def _swaps(alpha: float, n: int) -> rlm.Swaps:
    return rlm.replace_one(svm(alpha), _embed(_X, n), _y, _embed(_X, n), -_y)


dimensions = drawings.dimensions(
    lambda alpha, n: lambda points: _embed(points, n) @ _swaps(alpha, n).fit.w,
    lambda alpha, n: _swaps(alpha, n).differences.max(),
    lambda alpha: svm(alpha).stability_bound(60, 1),
    _X,
    _y,
    n=Slider("Dimension n", [2, 4, 8, 16, 32, 64, 128, 256], 64),
    alpha=Slider("Stärke α", [0.01, 0.03, 0.1], 0.03),
)
