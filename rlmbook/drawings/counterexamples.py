"""Chapter 6: the bound is attained, and it fails without each of its assumptions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array
from rlmlib.losses import Loss
from rlmlib.stability import Swaps

from ..figures import Explorer, Panel, Point, Slider, explorer
from ..figures.controls import XY
from ..figures.style import (
    ALLOWED,
    BLACK,
    BLUE,
    BOUND,
    GUIDE,
    MEASURED,
    ON_S,
    ON_SWAPPED,
    RED,
    dots,
    numeral,
    ring,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Curves = tuple[Array, Array, Array]  # f, f^i and the loss at z_i, along a grid of weights

DRAWN = 600  # segments of a curve, however fine its grid


def _objectives(label: str) -> Panel:
    """Fixed to the bottom of the valleys, so that the floors of all positions compare."""
    alt = "Die beiden Zielfunktionen, die sich in einem Punkt unterscheiden, mit ihren Minima."
    return Panel(xlabel=label, ylabel="Höhe über dem Minimum", ylim=(-0.04, 0.8), alt=alt)


def _valleys(ax: Axes, grid: Array, curves: Curves, w_star: float, w_i: float) -> None:
    f, f_i, _ = curves
    stride = max(1, len(grid) // DRAWN)
    some = slice(None, None, stride)
    ax.plot(grid[some], f[some] - f.min(), **ON_S, label="$f$")
    ax.plot(grid[some], f_i[some] - f_i.min(), **ON_SWAPPED, label="$f^i$")
    ax.plot(w_star, 0, **dots(BLUE, size=9), label="$w^*$")
    ax.plot(w_i, 0, **dots(RED, "D", 5), label="$w^i$")


def sharpness(
    grid: Array,
    family: Callable[[int, float], Curves],
    flip: Callable[[int, float], Swaps],
    delta: Callable[[int, float], float],
    sizes: Sequence[int],
    m: int,
    alphas: Sequence[float],
    alpha: float,
) -> Explorer:
    """`family(m, alpha)` gives the curves along the grid, and `flip(m, alpha)` solves them."""
    slider = Slider("Stärke α", alphas, alpha)
    solved = cache(flip)

    @explorer(
        "Familie F erreicht die Schranke",
        "Alle m Punkte liegen an derselben Stelle, und ein Label entscheidet über die Mehrheit.",
        _objectives("$w$"),
        Panel(
            r"$\alpha$",
            ylabel="Differenz",
            alt="Die gemessene Differenz und ihre Schranke über α.",
            log="xy",
        ),
        id="bild-familie-f-erreicht-die-schranke",
        alpha=slider,
        m=Slider("Größe m", sizes, m),
    )
    def draw(curves: Axes, differences: Axes, alpha: float, m: int) -> str:
        swaps = solved(m, alpha)
        along = slider.values
        _valleys(curves, grid, family(m, alpha), w_star=swaps.fit.w[0], w_i=swaps.W[0, 0])
        differences.plot(along, [delta(m, a) for a in along], **BOUND, label=r"Schranke $\delta$")
        measured = [solved(m, a).differences[0] for a in along]
        differences.plot(along, measured, **MEASURED, linestyle="none", label="gemessen")
        differences.axvline(alpha, **GUIDE)
        return f"Differenz {numeral(swaps.differences[0])}, Schranke {numeral(delta(m, alpha))}."

    return draw


def gallery(
    grid: Array,
    cases: Callable[[int, bool], Mapping[str, Curves]],
    difference: Callable[[Array, Array, Array], float],
    sizes: Sequence[int],
    m: int,
) -> Explorer:
    """`cases(m, broken)` names the curves of each case, with its assumption broken or kept."""
    slider = Slider("Größe m", sizes, m)
    names = list(cases(m, True))

    @cache
    def measured(m: int, broken: bool) -> dict[str, float]:
        return {name: difference(*curves) for name, curves in cases(m, broken).items()}

    @explorer(
        "Die Galerie",
        "Jeder Fall verletzt eine Annahme; zum Vergleich lässt sie sich erfüllen. Waagerecht steht "
        "im ersten Bild das freie Gewicht, in Fall B die Summe w + b.",
        _objectives("Gewicht"),
        Panel(
            "$m$",
            ylabel="Differenz",
            alt="Ohne die Annahme bleibt die Differenz über m konstant, mit ihr fällt sie wie 1/m.",
            log="xy",
        ),
        id="bild-die-galerie",
        case=Slider("Fall", names, names[0]),
        assumption=Slider("Annahme", ["verletzt", "erfüllt"], "verletzt"),
        m=slider,
    )
    def draw(curves: Axes, differences: Axes, case: str, assumption: str, m: int) -> str:
        broken = assumption == "verletzt"
        shown = cases(m, broken)[case]
        f, f_i, _ = shown
        _valleys(curves, grid, shown, w_star=grid[f.argmin()], w_i=grid[f_i.argmin()])
        for switch, label in (True, "verletzt"), (False, "erfüllt"):
            opacity = 1 if switch == broken else 0.25
            heights = [measured(size, switch)[case] for size in slider.values]
            differences.plot(slider.values, heights, **MEASURED, alpha=opacity, label=label)
        differences.axvline(m, **GUIDE)
        now = numeral(measured(m, broken)[case], 2)
        return f"Fall {case}, Annahme {assumption}: Die Differenz ist {now}."

    return draw


def outlier(
    slope: Callable[[Loss, XY], float],
    losses: Mapping[str, Loss],
    S: Array,
    radius: float,
    z_new: XY,
) -> Explorer:
    """S has a row (x, y) a point. `slope(loss, z)` is the w learned with z in its last row."""
    z_old = (S[-1, 0], S[-1, 1])
    widest = np.abs(S[:, 0]).max()
    ends = np.array([-1.1, 1.1]) * widest
    x_new, y_new = z_new
    high = max(2 * np.abs(S[:, 1]).max(), y_new + 0.5)
    low = min(-2.5 * high, y_new - 0.5)
    spacing = np.ceil((high - low) / 9)
    stops = [(x_new, y) for y in np.arange(np.ceil(low), high, spacing)]
    before = {name: slope(loss, z_old) for name, loss in losses.items()}

    @explorer(
        "Ein Ausreißer zieht an der Geraden",
        "Eine Gerade durch den Ursprung vor und nach dem Austausch des letzten Punkts. Mit einem "
        "konvexen Loss und ρ = 1 bleibt sie im grünen Bereich.",
        Panel(
            xlabel="$x$",
            xlim=(ends[0], ends[1]),
            ylabel="$y$",
            ylim=(low, high),
            alt="Zwei Geraden und ein Ausreißer.",
        ),
        id="bild-ein-ausreisser-zieht-an-der-geraden",
        z_new=Point("neuer Punkt z′", z_new, xlim=(-widest, widest), ylim=(low, high), stops=stops),
        loss=Slider("Loss", list(losses), next(iter(losses))),
    )
    def draw(ax: Axes, z_new: XY, loss: str) -> str:
        w_star = before[loss]
        w_i = slope(losses[loss], z_new)
        lowest_line = (w_star - radius) * ends
        highest_line = (w_star + radius) * ends
        ax.fill_between(ends, lowest_line, highest_line, **ALLOWED, label=r"erlaubt bei $\rho = 1$")
        ax.plot(ends, w_star * ends, **ON_S, label="$h_S$")
        ax.plot(ends, w_i * ends, **ON_SWAPPED, label="$h_{S^i}$")
        ax.plot(*S.T, **dots(BLACK, size=4))
        ax.plot(*z_old, **ring(BLUE), label="alter Punkt $z_i$")
        ax.plot(*z_new, **dots(RED, "D"), label="neuer Punkt $z'$")
        moved = numeral(round(abs(w_i - w_star), 6))
        return (
            f"Die Steigung ändert sich um {moved}; bei ρ = 1 sind höchstens {numeral(radius)} "
            "möglich."
        )

    return draw
