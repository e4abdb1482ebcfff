"""Chapter 3: the disc, the challenge, and measurements against the bound."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from rlmlib.arrays import Array
from rlmlib.learner import Learner
from rlmlib.stability import Swaps

from ..figures import Explorer, Panel, Point, Slider, explorer, style
from ..figures.controls import XY
from ..figures.style import ALLOWED, BLUE, BOUND, GUIDE, ON_S, ON_SWAPPED, RED, dots, numeral, ring
from ..language import tr

if TYPE_CHECKING:
    from matplotlib.axes import Axes

UNIT = -1, 1


def _around(count: int) -> list[XY]:
    angles = 2 * np.pi * np.arange(count) / count
    return [(np.cos(angle), np.sin(angle)) for angle in angles]


def _plane(xlabel: str, ylabel: str, alt: str) -> Panel:
    return Panel(xlabel, (-1.45, 1.45), ylabel, (-1.1, 1.1), alt, equal=True)


def _swap(ax: Axes, x_old: Any, x_new: XY, w: Array, w_i: Array) -> None:
    ax.plot(*style.circle(1), **GUIDE)
    ax.plot(*x_old, **ring(BLUE), label="$z_i$")
    ax.plot(*x_new, **dots(RED, "D"), label="$z'$")
    style.boundary(ax, w, **ON_S, label="$h_S$")
    style.boundary(ax, w_i, **ON_SWAPPED, label="$h_{S^i}$")


def disc(
    solve: Callable[[XY, float, float], Array],
    radius: Callable[[float], float],
    X: Array,
    y: Array,
    i: int,
    label: float,
    alpha: float,
    alphas: Sequence[float] = (0.02, 0.5),
) -> Explorer:
    """`solve(x, label, alpha)` is the solution with that example in place of row i."""
    stops = _around(16)
    before = cache(lambda alpha: solve(X[i], y[i], alpha))
    orbit = cache(lambda alpha: np.array([solve(x, label, alpha) for x in stops]))

    @explorer(
        tr("Wie weit die Lösung wandert"),
        tr(
            "Der umkreiste Pinguin wird durch den roten Punkt z′ mit Label {label} ersetzt. "
            "Das zweite Bild zeigt, wie weit wⁱ von w* abrückt.",
            label=numeral(label),
        ),
        _plane(
            tr("Schnabellänge (skaliert)"),
            tr("Schnabelhöhe (skaliert)"),
            tr("Die Pinguine, der neue Punkt und die alte und neue Trenngerade."),
        ),
        Panel(
            xlabel="$w^i_1 - w^*_1$",
            ylabel="$w^i_2 - w^*_2$",
            alt=tr("Die neue Lösung und eine Kreisscheibe um die alte Lösung."),
            equal=True,
        ),
        id="bild-wie-weit-die-loesung-wandert",
        x_new=Point(tr("neuer Punkt z′"), stops[5], UNIT, UNIT, stops, radius=1),
        alpha=Slider(tr("Stärke α"), alphas, alpha),
    )
    def draw(data: Axes, weights: Axes, x_new: XY, alpha: float) -> str:
        w = before(alpha)
        w_i = solve(x_new, label, alpha)
        rim = style.circle(radius(alpha))
        style.two_classes(data, X, y, (tr("Adélie ($-1$)"), tr("Zügel ($+1$)")))
        _swap(data, X[i], x_new, w, w_i)
        weights.fill(*rim, **ALLOWED)
        weights.plot(*rim, **BOUND, label=tr(r"Radius $\rho/(\alpha m)$"))
        weights.plot(*(orbit(alpha) - w).T, **dots(style.GREY, size=2.5), label=tr("$z'$ am Rand"))
        weights.plot(0, 0, **dots(BLUE, size=6), label=r"$\mathbf{w}^*$")
        weights.plot(*(w_i - w), **dots(RED, "D", 5), label=r"$\mathbf{w}^i$")
        distance = float(np.linalg.norm(w_i - w))
        return tr(
            "Abstand ‖wⁱ − w*‖ = {distance}, Radius {radius}.",
            distance=numeral(distance),
            radius=numeral(radius(alpha)),
        )

    return draw


def challenge(
    play: Callable[[Array, XY], Swaps], goal: float, X: Sequence[XY], y: Sequence[float], x_new: XY
) -> Explorer:
    """`play(X, x_new)` replaces row 0, and `goal` is the bound on its difference."""
    points = {
        f"x_{k}": Point(tr("Punkt {k}", k=k), x, UNIT, UNIT, radius=1)
        for k, x in enumerate(X, start=1)
    }

    @explorer(
        tr("Gegen den Satz"),
        tr(
            "Die Punkte dürfen überall im Einheitskreis liegen. Der Balken zeigt, welchen Anteil "
            "der Schranke die Differenz am alten Punkt erreicht."
        ),
        _plane("$x_1$", "$x_2$", tr("Bewegliche Punkte im Einheitskreis und beide Trenngeraden.")),
        Panel(
            xlim=(-1, 1),
            ylabel=tr(r"Anteil an $\delta(m)$ in %"),
            alt=tr("Ein Balken für die Differenz unter der Linie der Schranke."),
            categories=(tr("Differenz"),),
        ),
        id="bild-gegen-den-satz",
        x_new=Point(tr("neuer Punkt z′"), x_new, UNIT, UNIT, _around(8), radius=1),
        **points,
    )
    def draw(data: Axes, meter: Axes, x_new: XY, **rows: XY) -> str:
        X = np.array([rows[name] for name in points])
        swaps = play(X, x_new)
        difference = swaps.differences[0]
        error = 10 ** np.ceil(np.log10(swaps.error[0] + 1e-16))  # the next power of ten
        share = 100 * difference / goal
        style.two_classes(data, X, np.array(y), (tr("Label $-1$"), tr("Label $+1$")), size=7)
        _swap(data, X[0], x_new, swaps.fit.w, swaps.W[0])
        meter.bar(0, share, 0.7, color=RED)
        meter.axhline(100, **BOUND, label=tr(r"Schranke $\delta(m)$"))
        meter.axhline(0, color=style.BLACK, linewidth=0.8)
        return tr(
            "{share} % erreicht: Differenz {difference}, Schranke {bound}, "
            "Rechenfehler unter {error}.",
            share=numeral(round(share, 1)),
            difference=numeral(round(difference, 5)),
            bound=numeral(goal),
            error=style.scientific(error),
        )

    return draw


def against_bound(
    name: str,
    measure: Callable[[float, int], dict[str, float]],
    learner: Callable[[float], Learner],
    bound: Callable[[Learner, int], float],
    alpha: float,
    m: int,
    alphas: Sequence[float] = (0.003, 0.01, 0.1, 1),
    sizes: Sequence[int] = (11, 31, 81, 219),
) -> Explorer:
    """`measure(alpha, m)` names the largest difference for each kind of replacement."""
    over_alpha, over_m = Slider(tr("Stärke α"), alphas, alpha), Slider(tr("Größe m"), sizes, m)
    measured = cache(measure)
    loss = learner(alpha).loss
    task = "klassifikation" if loss.classification else "regression"
    grey = {"color": style.GREY, "marker": "s", "markersize": 4, "linestyle": "--"}

    def panel(xlabel: str, word: str) -> Panel:
        alt = tr("Die gemessenen Differenzen und die Schranke in Abhängigkeit von {x}.", x=word)
        return Panel(xlabel, ylabel=tr("größte Differenz"), alt=alt, log="xy")

    @explorer(
        tr("{name}: Messung und Schranke", name=name),
        tr(
            "Loss: {loss}. Jeder Punkt wird einmal ausgetauscht; "
            "gezeigt ist die größte Differenz. Das erste Bild gilt für das eingestellte α, das "
            "zweite für das eingestellte m.",
            loss=type(loss).__name__,
        ),
        panel("$m$", "m"),
        panel(r"$\alpha$", "α"),
        id=f"bild-{task}-messung-und-schranke",
        alpha=over_alpha,
        m=over_m,
    )
    def draw(left: Axes, right: Axes, alpha: float, m: int) -> str:
        for ax, now, values, cases in (
            (left, m, over_m.values, [(alpha, size) for size in over_m.values]),
            (right, alpha, over_alpha.values, [(strength, m) for strength in over_alpha.values]),
        ):
            ax.axvline(now, **GUIDE)
            limits = [bound(learner(strength), size) for strength, size in cases]
            ax.plot(values, limits, **BOUND, label=tr(r"Schranke $\delta(m)$"))
            looks = cycle([style.MEASURED, grey, ring(style.GREEN, 8)])
            for kind in measured(alpha, m):
                ax.plot(
                    values, [measured(*case)[kind] for case in cases], **next(looks), label=kind
                )
        found = ", ".join(f"{kind} {numeral(value)}" for kind, value in measured(alpha, m).items())
        limit = numeral(bound(learner(alpha), m))
        return tr("Schranke {bound}. Gemessen: {found}.", bound=limit, found=found)

    return draw
