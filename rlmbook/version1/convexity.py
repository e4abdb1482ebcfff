"""Kapitel 2: Starke Konvexität."""

import numpy as np

from rlmbook.drawings import convexity as drawings
from rlmbook.version1.shared import svm


def _f(w: float) -> float:
    return w**2 + max(0, 1 - 2 * w)


two_valleys = drawings.two_valleys(
    lambda w, k, alpha: alpha * w**2 + (k * max(0, 1 - w) + (21 - k) * max(0, 1 + w)) / 21,
    lambda k, alpha: svm(alpha).fit(np.ones(21), np.repeat([1, -1], [k, 21 - k])).w[0],
    range(8, 14),
    11,
    [0.01, 0.03, 0.1, 0.3, 1],
    0.3,
)
chord_and_parabola = drawings.chord_and_parabola(
    _f,
    lambda u, v, sigma, t: t * _f(u) + (1 - t) * (_f(v) - sigma / 2 * t * (u - v) ** 2),
    [-1.5, -1, -0.5, 0, 0.5],
    [0.25, 1, 1.5, 2],
    range(7),
    2,
)
growth = drawings.growth(_f, lambda b: min(b, 0.5), -2, [-1, -0.5, 0, 0.5, 1, 1.5, 2], range(7), 2)
