"""Kapitel 6: the bound is sharp, and every assumption is needed."""

import numpy as np

import rlmlib as rlm
from rlmbook.drawings import counterexamples as drawings
from rlmbook.version1.shared import svm
from rlmlib.checks import Array

_SIZES, _W = (3, 5, 11, 21, 51, 101), np.arange(-30_000, 30_001) / 20_000


def _vote(m: int, R: Array, old: Array, new: Array) -> drawings.Curves:
    middle, tilt = R + (old + new) / 2, (old - new) / (2 * m)
    return middle + tilt, middle - tilt, old


def _hinge(p: Array) -> Array:
    return np.maximum(0, 1 - p)


def _flip(m: int, alpha: float) -> rlm.Swaps:
    X, y = rlm.datasets.family_f(m // 2)
    return rlm.replace_one(svm(alpha), X, y, X, -y)


def _cases(m: int, broken: bool) -> dict[str, drawings.Curves]:
    R, t = _W**2 * (not broken), np.sqrt(m + 1) / 2 if broken else 1
    sides = [(p < 0).astype(np.float64) if broken else _hinge(p) for p in (_W - 0.1, -_W - 0.1)]
    old, new = (_W - t) ** 2, (_W + t) ** 2
    return {
        "A: ohne R": _vote(m, R, _hinge(_W), _hinge(-_W)),
        "B: freier Offset": _vote(m, R / 2, _hinge(_W), _hinge(-_W)),
        "C: R nur konvex": _vote(m, R + abs(_W) / 2, _hinge(_W), _hinge(0 * _W)),
        "D: 0/1-Loss": _vote(m, _W**2, *sides),
        "E: großes Label": (_W**2 + old / m, _W**2 + new / m, old),
    }


sharpness = drawings.sharpness(
    _W,
    lambda m, alpha: _vote(m, alpha * _W**2, _hinge(_W), _hinge(-_W)),
    _flip,
    lambda m, alpha: 1 / (alpha * m),
    _SIZES,
    5,
    (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2),
    0.2,
)
gallery = drawings.gallery(
    _W, _cases, lambda f, f_i, old: old[f_i.argmin()] - old[f.argmin()], _SIZES, 51
)
