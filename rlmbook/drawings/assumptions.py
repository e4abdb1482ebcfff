"""Chapter 1: losses as functions of the weight, with their chords and Lipschitz cones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from rlmlib.arrays import Array
from rlmlib.losses import Loss, ZeroOne

from ..figures import Explorer, Panel, Slider, explorer
from ..figures.style import (
    ALLOWED,
    BLACK,
    BLUE,
    BOUND,
    GREY,
    GUIDE,
    ON_S,
    RED,
    arrow,
    boundary,
    dots,
    numeral,
    ring,
    two_classes,
)
from ..language import tr

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _name(loss: Loss) -> str:
    names = {
        "ZeroOne": tr("0/1"),
        "Hinge": tr("Hinge"),
        "Squared": tr("quadratisch"),
        "Logistic": tr("logistisch"),
        "Absolute": tr("absolut"),
    }
    return names.get(type(loss).__name__, type(loss).__name__)


def _yes(holds: Any) -> str:
    return tr("ja") if np.all(holds) else tr("nein")


def _cone(ax: Axes, w: Array, tip: tuple[float, float], rho: float, **style: Any) -> None:
    """The two edges of a Lipschitz cone, from the first to the last w."""
    ends, rise = w[[0, -1]], rho * (w[[0, -1]] - tip[0])
    ax.plot([*ends, np.nan, *ends], [*(tip[1] + rise), np.nan, *(tip[1] - rise)], **style)


def _shade(ax: Axes, w: Array, tip: tuple[float, float], rho: float) -> None:
    corners = w[[0, 0, -1, -1]]
    ax.fill(corners, tip[1] + rho * (corners - tip[0]) * [1, -1, -1, 1], **ALLOWED)


def _in_cone(w: Array, graph: Array, tip: tuple[float, float], rho: float) -> str:
    return _yes(np.abs(graph - tip[1]) <= rho * np.abs(w - tip[0]) + 1e-9)


def line_and_losses(
    losses: Callable[[Loss, float], Array], loss: Loss, X: Array, y: Array, ts: Array, t: float
) -> Explorer:
    """`losses(loss, t)` has the loss of w = (t, 1) on every row of X."""
    slider = Slider(tr("Gewicht t"), list(ts), t)
    grid = np.linspace(min(slider.values), max(slider.values), 361)
    reach = 1.15 * np.maximum(np.abs(X).max(axis=0), [np.abs(grid).max(), 1.9])
    along_grid = cache(lambda each: [losses(each, weight).mean() for weight in grid])

    @explorer(
        tr("Eine Gerade, zwei Arten zu zählen"),
        tr(
            "Der Gewichtsvektor w = (t, 1) legt die Trenngerade fest und zeigt auf die Seite, auf "
            "der er das Label +1 vorhersagt. Das zweite Bild zeigt den Trainingsfehler für jedes t."
        ),
        Panel(
            "$x_1$",
            (-reach[0], reach[0]),
            "$x_2$",
            (-reach[1], reach[1]),
            tr("Punkte zweier Klassen, eine Trenngerade und ihr Gewichtsvektor."),
            equal=True,
        ),
        Panel(
            "$t$",
            ylabel=tr("Trainingsfehler"),
            ylim=(0, None),
            alt=tr("Der Trainingsfehler über t: eine Treppe für den 0/1-Loss, darüber ein Tal."),
        ),
        id="bild-eine-gerade-zwei-arten-zu-zaehlen",
        t=slider,
    )
    def draw(plane: Axes, curve: Axes, t: float) -> str:
        w = np.array([t, 1.0])
        two_classes(plane, X, y, (tr("Label $-1$"), tr("Label $+1$")), size=7)
        boundary(plane, w, **ON_S, label=tr("Trenngerade"))
        arrow(plane, (0, 0), w, color=BLUE, linewidth=1.2)
        plane.text(t, 1.15, r"$\mathbf{w}$", color=BLUE, ha="center")
        plane.plot(*X[losses(ZeroOne(), t) > 0].T, **ring(RED), label=tr("falsch"))
        now = [losses(each, t).mean() for each in (ZeroOne(), loss)]
        for each, color in (ZeroOne(), GREY), (loss, BLACK):
            curve.plot(grid, along_grid(each), color=color, label=_name(each))
        curve.axvline(t, **GUIDE)
        curve.plot([t, t], now, **dots(BLUE))
        return tr(
            "Trainingsfehler: {zero_one} (0/1) und {other} ({loss}).",
            zero_one=numeral(now[0]),
            other=numeral(now[1]),
            loss=_name(loss),
        )

    return draw


def chord_and_cone(
    graph: Callable[[Loss, Array, float], Array],
    rho: Callable[[Loss, float], float],
    losses: Sequence[Loss],
    loss: Loss,
    B: float,
    xs: Sequence[float],
) -> Explorer:
    """`graph(loss, w, x)` is the loss of (x, +1) along w, and `rho(loss, x)` the cone's slope."""
    named, w = {_name(each): each for each in losses}, np.linspace(-B, B, 401)

    @explorer(
        tr("Sehne und Kegel"),
        tr(
            "Der Loss eines Beispiels (x, +1) als Funktion von w auf M = [−B, B]. Konvex: Der "
            "Graph bleibt unter der Sehne. Lipschitz: Er bleibt im Kegel."
        ),
        Panel(
            "$w$",
            (-1.04 * B, 1.04 * B),
            r"$\ell(h_w, z)$",
            alt=tr(
                "Ein Loss über w mit Sehne und Doppelkegel, dessen Spitze auf dem Graphen liegt."
            ),
        ),
        id="bild-sehne-und-kegel",
        loss=Slider(tr("Loss"), list(named), _name(loss)),
        u=Slider(tr("Stelle u"), [B * k for k in (-0.75, -0.25, -0.05, 0.05, 0.25, 0.75)], -B / 4),
        x=Slider(tr("Datenpunkt x"), xs, xs[len(xs) // 2]),
    )
    def draw(ax: Axes, loss: str, u: float, x: float) -> str:
        ends, slope = np.array([u, B]), rho(named[loss], x)
        curve, at_ends = graph(named[loss], w, x), graph(named[loss], ends, x)
        tip = u, at_ends[0]
        # One scale for all x, so that a steeper loss looks steeper; the cone may leave it.
        top = max(1.5, *(graph(named[loss], w, each).max() for each in (x, *xs)))
        ax.set(ylim=(-0.25 * top, 1.1 * top))
        _shade(ax, w, tip, slope)
        _cone(ax, w, tip, slope, **BOUND, linewidth=1, label=tr("Kegel mit Spitze bei $u$"))
        ax.plot(w, curve, color=BLACK, label=tr("Loss"))
        ax.plot(
            ends, at_ends, color=RED, marker="o", linestyle="--", label=tr("Sehne von $u$ bis $B$")
        )
        below = _yes((curve <= np.interp(w, ends, at_ends) + 1e-9)[w >= u])
        return tr(
            "Steigung des Kegels: {slope}. Unter der Sehne: {below}. Im Kegel: {inside}.",
            slope=numeral(slope),
            below=below,
            inside=_in_cone(w, curve, tip, slope),
        )

    return draw


def cone_without_label(
    graph: Callable[[Array, float], Array],
    rho: Callable[[float], float],
    labels: Sequence[float],
    y: float,
) -> Explorer:
    """`graph(w, y)` is the loss along w in [−1, 1], and `rho(y)` its Lipschitz constant."""
    w = np.linspace(-1, 1, 81)

    @explorer(
        tr("Das Label gehört in die Konstante"),
        tr(
            "Der Loss eines Beispiels mit dem Label y auf M = [−1, 1]. Beide Kegel haben ihre "
            "Spitze dort, wo der Graph am steilsten ist."
        ),
        Panel(
            "$w$",
            ylabel=r"$\ell(h_w, z)$",
            alt=tr("Der Loss verlässt den schmalen Kegel ohne Label und bleibt im breiten Kegel."),
        ),
        id="bild-das-label-gehoert-in-die-konstante",
        y=Slider(tr("Label y"), labels, y),
    )
    def draw(ax: Axes, y: float) -> str:
        curve = graph(w, y)
        tip = w[curve.argmax()], curve.max()
        _shade(ax, w, tip, rho(y))
        _cone(ax, w, tip, rho(y), **BOUND, label=tr(r"Kegel für $\rho$ mit Label"))
        _cone(
            ax, w, tip, rho(0), color=RED, linestyle="--", label=tr(r"Kegel für $\rho$ ohne Label")
        )
        ax.plot(w, curve, color=BLACK, label=tr("Loss"))
        return tr(
            "Im Kegel ohne Label (ρ = {narrow}): {in_narrow}. "
            "Im Kegel mit Label (ρ = {wide}): {in_wide}.",
            narrow=numeral(rho(0)),
            in_narrow=_in_cone(w, curve, tip, rho(0)),
            wide=numeral(rho(y)),
            in_wide=_in_cone(w, curve, tip, rho(y)),
        )

    return draw
