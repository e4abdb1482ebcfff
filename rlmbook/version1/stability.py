"""Kapitel 3: Stabilität, on the penguins."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np

import rlmlib as rlm
from rlmbook.drawings import stability
from rlmbook.figures import Explorer, Slider
from rlmbook.version1.shared import ridge, shuffled, svm
from rlmlib.checks import Array

_SPECIES = shuffled(*rlm.datasets.penguin_species())
_X, _Y = _SPECIES[0][:30, :2] * np.sqrt(3 / 2), _SPECIES[1][:30]
_I = int(np.linalg.norm(_X, axis=1).argmax())
_OLD = np.arange(30) == _I

_disc = stability.disc(
    lambda x, y, alpha: svm(alpha).fit(np.where(_OLD[:, None], x, _X), np.where(_OLD, y, _Y)).w,
    lambda alpha: 1 / (30 * alpha),
    _X,
    _Y,
    _I,
    label=1,
    alpha=0.05,
    alphas=[0.07, 0.1, 0.2, 0.5],
)
disc = replace(
    _disc,
    draw=lambda *axes, angle, alpha: _disc.draw(
        *axes, (np.cos(np.radians(angle)), np.sin(np.radians(angle))), alpha
    ),
    sliders={
        "angle": Slider("Richtung von z′ in Grad", range(0, 360, 20), 100),
        "alpha": _disc.sliders["alpha"],
    },
)


def _measured(name: str, learner: Callable[[float], rlm.Learner], X: Array, y: Array) -> Explorer:
    def measure(alpha: float, m: int) -> dict[str, float]:
        def largest(*samples: Array) -> float:
            return float(rlm.replace_one(learner(alpha), *samples).differences.max())

        n, others = X.shape[1], np.random.default_rng(0).integers(m, len(y), size=m)
        found = {
            "ungünstigster Ersatz": max(
                largest(X[:m], y[:m], np.tile([*x, 1], (m, 1)) / np.sqrt(n), np.full(m, label))
                for *x, label in product([-1, 1], repeat=n)
            ),
            "anderer Pinguin": largest(X[:m], y[:m], X[others], y[others]),
        }
        X_F, y_F = rlm.datasets.family_f(m // 2)
        return found | ({"Familie F": largest(X_F, y_F, X_F, -y_F)} if learner is svm else {})

    alphas, sizes = (0.003, 0.01, 0.03, 0.1, 0.3, 1), (11, 21, 41, 81, 161)
    return stability.against_bound(
        name,
        measure,
        learner,
        lambda each, m: each.stability_bound(m, 1, 1),
        0.1,
        41,
        alphas,
        sizes,
    )


measured_svm = _measured("Soft-SVM", svm, *_SPECIES)
measured_ridge = _measured("Ridge Regression", ridge, *shuffled(*rlm.datasets.penguin_mass()))
