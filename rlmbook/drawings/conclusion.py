"""Chapter 4: training error and held-out error along α."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array

from ..figures import Explorer, Panel, Point, Slider, explorer
from ..figures.controls import XY
from ..figures.style import BLACK, BOUND, GREEN, GUIDE, HELD_OUT, ON_S, PURPLE, RED, dots, numeral
from ..language import tr

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Hypothesis = Callable[[Array], Array]

SHOWN = 80  # of the held-out points


def three_regimes(
    learn: Callable[[Array, float], Hypothesis],
    error: Callable[[Hypothesis, Array], float],
    S: Array,
    T: Array,
    alphas: Sequence[float],
    alpha: float,
) -> Explorer:
    """S and the held-out T have a row (x, y) a point. The reader moves one point of S."""
    slider, i = Slider(tr("Stärke α"), alphas, alpha), 2 * len(S) // 3
    left, right = S[:, 0].min(), S[:, 0].max()
    grid, margin = np.linspace(left, right, 161), (right - left) / 30
    xlim, top = (left - margin, right + margin), 1.7 * np.abs(S[:, 1]).max()
    stops = [(S[i, 0], share * top) for share in (-0.8, -0.4, 0, 0.8)]

    @lru_cache(maxsize=len(stops) + 1)
    def path(point: XY) -> tuple[list[Hypothesis], Array]:
        moved = np.vstack([S[:i], point, S[i + 1 :]])
        learned = [learn(moved, each) for each in slider.values]
        return learned, np.array([(error(h, moved), error(h, T)) for h in learned])

    @explorer(
        tr("Zu wenig, zu viel, gerade richtig"),
        tr(
            "Das gelernte Polynom mit der Trainingsmenge und einigen zurückgehaltenen Punkten. Das "
            "zweite Bild zeigt beide Fehler für jedes α."
        ),
        Panel("$x$", xlim, "$y$", (-top, top), tr("Die Punkte und das gelernte Polynom.")),
        Panel(
            r"$\alpha$",
            ylabel=tr("mittlerer Loss"),
            ylim=(1e-3, None),  # an exact fit has no place on a logarithmic axis
            alt=tr("Der Trainingsfehler steigt mit α; der Testfehler fällt erst und steigt dann."),
            log="xy",
        ),
        id="bild-zu-wenig-zu-viel-gerade-richtig",
        alpha=slider,
        point=Point(tr("Trainingspunkt"), (S[i, 0], S[i, 1]), (left, right), (-top, top), stops),
    )
    def draw(curve: Axes, errors: Axes, alpha: float, point: XY) -> str:
        (learned, losses), k = path(point), list(slider.values).index(alpha)
        curve.plot(*T[:SHOWN].T, **dots(PURPLE, size=2.5), label=tr("zurückgehalten"))
        curve.plot(*np.delete(S, i, axis=0).T, **dots(BLACK, size=5), label=tr("Trainingsmenge"))
        curve.plot(grid, learned[k](grid), **ON_S, label="$h_S$")
        curve.plot(*point, **dots(RED, "D"), label=tr("beweglicher Punkt"))
        errors.plot(slider.values, losses[:, 0], **ON_S, label=tr("Trainingsfehler"))
        errors.plot(slider.values, losses[:, 1], **HELD_OUT, label=tr("Testfehler"))
        errors.axvline(alpha, **GUIDE)
        training, test = losses[k]
        return tr(
            "Trainingsfehler {training}, Testfehler {test}.",
            training=numeral(round(training, 4)),
            test=numeral(test),
        )

    return draw


def trade_off(
    averages: Callable[[int, float], Array],
    bound: Callable[[int, float], float],
    sizes: Sequence[int],
    m: int,
    alphas: Sequence[float],
    alpha: float,
) -> Explorer:
    """`averages(m, alpha)` is the mean training error and the mean estimated risk."""
    slider = Slider(tr("Stärke α"), alphas, alpha)
    grid = list(slider.values)
    table = cache(lambda m: np.array([(*averages(m, each), bound(m, each)) for each in grid]).T)

    @explorer(
        tr("Der Zielkonflikt"),
        tr(
            "Trainingsfehler und geschätztes Risiko, gemittelt über mehrere Trainingsmengen. Ihr "
            "senkrechter Abstand ist der Verallgemeinerungsfehler."
        ),
        Panel(
            r"$\alpha$",
            ylabel=tr("mittlerer Loss"),
            alt=tr("Über α: der steigende Trainingsfehler, das Risiko und darüber die Schranke."),
            log="x",
        ),
        id="bild-der-zielkonflikt",
        m=Slider(tr("Größe m"), sizes, m),
        alpha=slider,
    )
    def draw(ax: Axes, m: int, alpha: float) -> str:
        (training, risk, proved), k = table(m), grid.index(alpha)
        top = 1.35 * max(risk.max(), proved.min())  # the bound grows like 1/α
        ax.set(ylim=(-top / 40, top))
        ax.axvline(alpha, **GUIDE)
        ax.plot(grid, training, **ON_S, label=tr("Trainingsfehler $L_S$"))
        ax.plot(grid, risk, **HELD_OUT, label=tr("Risiko $L_D$"))
        ax.plot(grid, proved, **BOUND, label=tr("Schranke"))
        ax.plot([alpha] * 2, [training[k], risk[k]], color=BLACK, linewidth=3, label="$L_D - L_S$")
        ax.plot(grid[risk.argmin()], risk.min(), **dots(PURPLE), label=tr("kleinstes Risiko"))
        ax.plot(
            grid[proved.argmin()], proved.min(), **dots(GREEN, "s"), label=tr("kleinste Schranke")
        )
        return tr(
            "Trainingsfehler {training}, Risiko {risk}, Verallgemeinerungsfehler {gap}, "
            "Schranke {bound}.",
            training=numeral(round(training[k], 4)),
            risk=numeral(round(risk[k], 4)),
            gap=numeral(round(risk[k] - training[k], 4)),
            bound=numeral(round(proved[k], 4)),
        )

    return draw
