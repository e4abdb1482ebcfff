"""Chapter 7."""

from functools import cache

import numpy as np

import rlmlib as rlm
from rlmbook.drawings import choosing_alpha as drawings
from rlmbook.figures import Slider
from rlmbook.version1.shared import shuffled, svm

_X, _y = shuffled(*rlm.datasets.penguin_species())
_ALPHAS = np.logspace(0, -6, 13).tolist()


def _formula(m: int, B: float) -> float:
    return float(1 / (B * m**0.5))


@cache
def _error(alpha: float, m: int, held_out: tuple[int, ...] = (*range(120, 219),)) -> float:
    S, T = np.setdiff1d(range(m), held_out), list(held_out)
    return svm(alpha).fit(_X[S], _y[S]).loss(_X[T], _y[T])


def _validation(alpha: float, m: int) -> float:
    return sum(_error(alpha, m, tuple(part)) for part in np.split(np.arange(m), 5)) / 5


two_costs = drawings.two_costs(
    lambda alpha, m, B: (alpha * B**2, svm(alpha).stability_bound(m, 1)),
    _formula,
    m=Slider("Größe m", [25, 100, 400, 1600, 6400, 25600], 400),
    B=Slider("Norm B", [0.5, 1, 2, 5, 10], 2),
)
against_cross_validation = drawings.against_cross_validation(
    _validation,
    _error,
    lambda m: min(_ALPHAS, key=lambda alpha: round(_validation(alpha, m), 9)),
    _formula,
    _ALPHAS,
    B=Slider("Norm B", [1, 2, 5, 10, 20, 50, 100], 10),
    m=Slider("Größe m", [30, 60, 120], 120),
)
