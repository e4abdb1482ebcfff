"""Einleitung."""

from dataclasses import replace

import numpy as np

from rlmbook.drawings import introduction
from rlmbook.figures import Slider
from rlmbook.version1.shared import powers, ridge, steps

_S = np.column_stack([np.linspace(-1, 1, 9), [-0.7, -0.6, -0.2, -0.2, 0.1, 0.2, 0.3, 0.7, 0.8]])
_figure = introduction.two_fits(
    lambda S, alpha: lambda x: ridge(alpha).fit(powers(S[:, 0], 8), S[:, 1]).predict(powers(x, 8)),
    _S,
    i=4,
    z_new=(0, 1.1),
    alpha=0.03,
    alphas=[0.00001, 0.0001, 0.001, 0.01, 0.03, 0.1, 1],
)

two_fits = replace(
    _figure,
    draw=lambda *axes, label, alpha: _figure.draw(*axes, z_new=(0, label), alpha=alpha),
    sliders={
        "label": Slider("neues Label y′", steps(-1.4, 1.6, 0.25), 1.1),
        "alpha": _figure.sliders["alpha"],
    },
)
