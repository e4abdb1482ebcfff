"""The front page and chapter 0: one point is replaced, with and without regularisation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array

from ..figures import Explorer, Panel, Point, Slider, explorer
from ..figures.controls import XY
from ..figures.style import BLACK, BLUE, GUIDE, ON_S, ON_SWAPPED, RED, dots, numeral, ring
from ..language import tr

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def two_fits(
    learn: Callable[[Array, float], Callable[[Array], Array]],
    S: Array,
    i: int,
    z_new: XY,
    alpha: float,
    alphas: Sequence[float] = (1e-5, 1e-3, 0.03, 1),
) -> Explorer:
    """S has a row (x, y) a point, and `learn(S, alpha)` is a hypothesis; α = 0 is on the left."""
    S = S.astype(float)  # powers of integers overflow, on the page at 32 bits
    x, y = S.T
    spread = np.ptp(y) or 1
    middle = (y.min() + y.max()) / 2
    grid = np.linspace(x.min(), x.max(), 141)
    # Fixed, so that the point stays under the finger and both sides have one scale.
    xlim = x.min() - np.ptp(x) / 20, x.max() + np.ptp(x) / 20
    reach = max(2.1 * spread, 1.1 * abs(z_new[1] - middle))
    ylim = middle - reach, middle + reach
    stops = [(z_new[0], y[i] + k * (z_new[1] - y[i]) / 4) for k in range(-5, 6)]
    stops = sorted({stop for stop in stops if ylim[0] <= stop[1] <= ylim[1]})
    before = cache(lambda strength: learn(S, strength)(grid))

    @explorer(
        tr("Ein Punkt wird ausgetauscht"),
        tr(
            "Die beiden Trainingsmengen unterscheiden sich nur im roten Punkt. "
            "Ein Dreieck am Rand zeigt, wo eine Kurve das Bild verlässt."
        ),
        Panel(
            "$x$",
            xlim,
            "$y$",
            ylim,
            tr("Die Kurven vor und nach dem Austausch, ohne Regularisierung."),
            tr("ohne Regularisierung"),
        ),
        Panel(
            "$x$",
            xlim,
            "$y$",
            ylim,
            tr("Die Kurven vor und nach dem Austausch, durch Regularisierung geglättet."),
            tr("mit Regularisierung"),
        ),
        id="bild-ein-punkt-wird-ausgetauscht",
        z_new=Point(tr("neuer Punkt"), z_new, (x.min(), x.max()), ylim, stops, panel=(0, 1)),
        alpha=Slider(tr("Stärke α"), alphas, alpha),
    )
    def draw(left: Axes, right: Axes, z_new: XY, alpha: float) -> str:
        S_i = S.copy()
        S_i[i] = z_new
        changes = []
        for ax, strength in (left, 0), (right, alpha):
            h = before(strength)
            h_i = learn(S_i, strength)(grid)
            changes.append(np.abs(h_i - h).max())
            ax.plot(grid, h, **ON_S, label=tr("vorher: $h_S$"))
            ax.plot(grid, h_i, **ON_SWAPPED, label=tr("nachher: $h_{S^i}$"))
            ax.plot(x, y, **dots(BLACK, size=4))
            ax.plot(*np.transpose([S[i], z_new]), **GUIDE)
            ax.plot(*S[i], **ring(BLUE), label=tr("alter Punkt $z_i$"))
            ax.plot(*z_new, **dots(RED, "D"), label=tr("neuer Punkt $z'$"))
        without, with_ = (numeral(round(change, 2)) for change in changes)
        return tr(
            "Größte Änderung der Kurve: {without} ohne und {with_} mit Regularisierung.",
            without=without,
            with_=with_,
        )

    return draw
