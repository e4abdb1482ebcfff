"""Kapitel 11: your own data."""

from functools import cache

import numpy as np

import rlmlib as rlm
from rlmbook.drawings import own_data as drawings
from rlmbook.figures import Explorer
from rlmbook.version1.shared import svm
from rlmlib.checks import Array

_ALPHAS = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)
_X, _Y = rlm.datasets.penguin_species()

scaling = drawings.scaling(
    lambda stretch, alpha: svm(alpha).fit(_X / (by := np.array([stretch, stretch, 1])), _Y).w / by,
    _X,
    _Y,
    {"Schnabellänge in mm": (30, 60), "Schnabelhöhe in mm": (12, 24)},
    ("Adélie", "Zügelpinguin"),
    range(1, 7),
    _ALPHAS[:5],
)


def stability_of(loss: rlm.Loss, X: Array, y: Array) -> Explorer:
    """The differences after negating each label, for X and y as `from_table` gives them."""
    swaps = cache(lambda alpha: rlm.replace_one(rlm.Learner(loss, rlm.L2(alpha)), X, y, X, -y))
    return drawings.influence(
        lambda alpha: loss(swaps(alpha).fit.w, X, y),
        lambda alpha: loss(swaps(alpha).fit.w, X, y) + swaps(alpha).differences,
        lambda alpha: swaps(alpha).fit.learner.stability_bound(len(y), 1, 1),
        np.arange(1, len(y) + 1),
        _ALPHAS,
        0.003,
    )
