"""Chapter 10."""

from functools import cache

import numpy as np

import rlmlib as rlm
from rlmbook.drawings import certificates as drawings
from rlmbook.figures import Slider
from rlmbook.figures.style import steps
from rlmbook.version1.shared import shuffled, svm
from rlmlib.checks import Array

_X, _y = (part[:20] for part in shuffled(*rlm.datasets.penguin_species()))


@cache
def _measure(tol: float) -> tuple[Array, Array]:
    fit, *refits = (svm(0.01).fit(_X, _y * s, tol=tol) for s in [1, *(1 - 2 * np.eye(20))])
    after = [rlm.Hinge()(refit.w, _X, _y)[i] for i, refit in enumerate(refits)]
    return after - rlm.Hinge()(fit.w, _X, _y), np.array([r.radius + fit.radius for r in refits])


witness = drawings.witness(
    lambda w: w**2 / 4 + max(0, 1 - w),
    lambda w, theta: w**2 / 4 + theta * (1 - w),
    lambda theta: theta - theta**2,
    lambda gap: 2 * gap**0.5,
    w=Slider("Kandidat w", steps(0, 2, 0.2), 0.8),
    theta=Slider("Faktor θ", steps(0, 1, 0.1), 0.3),
)
error_bars = drawings.error_bars(
    _measure,
    _measure(1e-10)[0],
    Slider("Toleranz", [0.1, 0.01, 0.001, 0.0001, 1e-6, 1e-10], 0.01),
)
