"""Kapitel 1: Annahmen."""

import numpy as np

import rlmlib as rlm
from rlmbook.drawings import assumptions as drawings

_X = np.array([[1.5, 0.5], [1.0, -0.8], [-0.7, 1.5], [-1.0, 0.3], [0.9, -1.6], [-1.5, -1.0]])
_Y = np.repeat([1.0, -1.0], 3)

line_and_losses = drawings.line_and_losses(
    lambda loss, t: loss([t, 1], _X, _Y), rlm.Hinge(), _X, _Y, np.linspace(-2, 2.5, 19), -0.5
)
chord_and_cone = drawings.chord_and_cone(
    lambda loss, w, x: loss.value(w * x, np.ones_like(w)),
    lambda loss, x: x if loss == rlm.ZeroOne() else loss.rho(x, w_norm=2, y_max=1),
    [rlm.ZeroOne(), rlm.Hinge(), rlm.Squared()],
    rlm.Hinge(),
    B=2,
    xs=[0.5, 1, 1.5],
)
cone_without_label = drawings.cone_without_label(
    lambda w, y: (w - y) ** 2, lambda y: 2 * (1 + y), range(11), 10
)
