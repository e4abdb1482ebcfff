"""Chapter 3: the six steps of the proof of Satz 13.8, for a single weight."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array

from ..figures import Explorer, Panel, Slider, explorer
from ..figures.style import (
    ALLOWED,
    BLACK,
    BLUE,
    BOUND,
    GREEN,
    ON_S,
    ON_SWAPPED,
    RED,
    Style,
    dots,
    numeral,
)
from ..language import tr

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def step_by_step(
    summands: Callable[[Array], Array], w_star: Array, w_i: Array, rho: float, sigma: float
) -> Explorer:
    """`summands(w)` lists R(w), then ℓ/m for the shared points, for z_i and for z′."""
    change = summands(w_i) - summands(w_star)
    m = len(change) - 2
    w = float(w_star[0]), float(w_i[0])
    d = abs(w[1] - w[0])
    radius = 2 * rho / (m * sigma)
    place = np.arange(m + 2)
    in_f = place != m + 1, place != m  # which summands belong to f and to f^i
    heights = change * in_f[0], -change * in_f[1]
    shared = [f"$z_{{{j}}}$" if m < 10 else "" for j in range(1, m)]

    def objective(k: int, grid: Array) -> Array:
        return np.array([summands(np.array([v])) @ in_f[k] for v in grid])

    def draw_objectives(ax: Axes, step: int) -> None:
        if step >= 5:  # the whole interval that the bound allows
            middle = w[0]
            half_width = 1.1 * max(radius, d)
        else:
            middle = sum(w) / 2
            half_width = d or radius
        grid = middle + half_width * np.linspace(-1, 1, 81)
        lows = [objective(k, np.array([w[k]]))[0] for k in (0, 1)]
        for k, (look, name) in enumerate([(ON_S, "$f$"), (ON_SWAPPED, "$f^i$")]):
            ax.plot(grid, objective(k, grid), **look, label=name)
        ax.plot(w[0], lows[0], **dots(BLUE), label="$w^*$")
        ax.plot(w[1], lows[1], **dots(RED, "D", 6), label="$w^i$")
        floor = min(lows) - sigma * half_width**2 / 6
        ax.plot(w, [floor, floor], color=BLACK, linewidth=1, marker="|")
        ax.text(max(w) + half_width / 25, floor, "$d$", va="center")
        if step >= 5:
            ax.axvspan(w[0] - radius, w[0] + radius, **ALLOWED, label=r"$w^* \pm 2\rho/(m\sigma)$")
            return
        for k in {1: [0], 2: [1]}.get(step, [0, 1]):
            there, low, color = w[1 - k], lows[k], (BLUE, RED)[k]
            ax.plot(w, [low, low], color=color, linestyle=":", linewidth=1)
            ax.plot([there] * 2, [low, low + heights[k].sum()], color=color, linewidth=8, alpha=0.3)
            name = r"$\sigma d^2/2$" if step == 2 or k == 0 else "_"
            ax.plot(
                [there] * 2, [low, low + sigma * d**2 / 2], color=GREEN, linewidth=2.5, label=name
            )

    def draw_summands(ax: Axes, step: int) -> None:
        names = "$f(w^i) - f(w^*)$", "$f^i(w^*) - f^i(w^i)$"
        for k, color in enumerate((BLUE, RED)[:step]):
            look: Style = {"color": color, "hatch": "//" * k}
            ax.bar(m + k, heights[k][m + k], 0.6, **look, label=names[k])
            ax.bar(place[:m], heights[k][:m], 0.6, **look, alpha=1 if step < 3 else 0.15)
        ax.axhline(0, color=BLACK, linewidth=0.8)
        if step >= 4:
            ax.plot([m - 0.5, m + 1.5], [rho * d / m] * 2, color=GREEN, label=r"$\rho d/m$")
        if step == 6:
            ax.plot([m - 0.5, m + 1.5], [rho * radius / m] * 2, **BOUND, label=r"$\delta/m$")

    def readout(step: int) -> str:
        first, second, half = heights[0].sum(), heights[1].sum(), sigma * d**2 / 2
        return [
            tr(
                "Der Höhenunterschied von f ist {a}, und σd²/2 = {b}.",
                a=numeral(first),
                b=numeral(half),
            ),
            tr(
                "Der Höhenunterschied von fⁱ ist {a}, und σd²/2 = {b}.",
                a=numeral(second),
                b=numeral(half),
            ),
            tr(
                "Ohne die blassen Paare bleibt {a}, und σd² = {b}.",
                a=numeral(first + second),
                b=numeral(2 * half),
            ),
            tr(
                "Die Balken sind {a} und {b} hoch, und ρd/m = {c}.",
                a=numeral(change[m]),
                b=numeral(-change[m + 1]),
                c=numeral(rho * d / m),
            ),
            tr("Der Abstand ist d = {a}, und 2ρ/(mσ) = {b}.", a=numeral(d), b=numeral(radius)),
            tr(
                "Die Differenz ist {a}, und δ = {b}. Im Bild ist beides durch m geteilt.",
                a=numeral(m * change[m]),
                b=numeral(rho * radius),
            ),
        ][step - 1]

    @explorer(
        tr("Der Beweis in Zahlen"),
        tr(
            "Jede Zielfunktion ist im Minimum der anderen höher als in ihrem eigenen. Die Balken "
            "zerlegen diesen Höhenunterschied in die Beiträge von R und den Punkten, blau für f "
            "und rot für fⁱ."
        ),
        Panel(
            "$w$",
            None,
            tr("Zielfunktion"),
            alt=tr("Beide Zielfunktionen, ihre Minima und deren Abstand."),
        ),
        Panel(
            xlabel=tr("Summand"),
            xlim=(-0.6, m + 1.6),
            ylabel=tr("Beitrag"),
            alt=tr(
                "Balken, die sich paarweise aufheben, bis auf die des alten und des neuen Punkts."
            ),
            categories=("$R$", *shared, "$z_i$", "$z'$"),
        ),
        id="bild-der-beweis-in-zahlen",
        step=Slider(tr("Schritt"), range(1, 7), 1, panels=[0, 0, 1, 1, 0, 1]),
    )
    def draw(curves: Axes, bars: Axes, step: int) -> str:
        draw_objectives(curves, step)
        draw_summands(bars, step)
        return readout(step)

    return draw
