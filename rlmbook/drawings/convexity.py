"""Chapter 2: what curvature does to a minimum, and the two parabolas that measure it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array

from ..figures import Explorer, Panel, Slider, explorer
from ..figures.style import BLACK, BLUE, BOUND, GREY, ON_S, ON_SWAPPED, RED, dots, numeral
from ..language import tr

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def two_valleys(
    valley: Callable[[float, int, float], float],
    lowest: Callable[[int, float], float],
    positives: Sequence[int],
    positive: int,
    alphas: Sequence[float],
    alpha: float,
) -> Explorer:
    """`valley(w, positive, alpha)` is smallest at w = `lowest(positive, alpha)`."""

    @cache
    def shape(count: int, strength: float) -> tuple[Array, list[float], tuple[float, float]]:
        w = lowest(count, strength)
        grid = np.linspace(-2, 2, 81) * max(1, abs(w) / 1.5)
        return grid, [valley(v, count, strength) for v in grid], (w, valley(w, count, strength))

    def panel(title: str, alt: str) -> Panel:
        return Panel("$w$", ylabel=tr("Funktionswert"), ylim=(0, None), alt=alt, title=title)

    @explorer(
        tr("Ein flaches und ein gekrümmtes Tal"),
        tr(
            "Alle Punkte liegen bei x = 1. Das erste Bild zeigt ihren mittleren Loss vor und nach "
            "dem Umdrehen eines positiven Labels, das zweite dieselben Funktionen plus αw²."
        ),
        panel(tr("Trainingsfehler"), tr("Zwei fast gleiche Täler ohne Strafe, mit ihren Minima.")),
        panel(tr(r"Trainingsfehler $+\ \alpha w^2$"), tr("Zwei gekrümmte Täler mit ihren Minima.")),
        id="bild-ein-flaches-und-ein-gekruemmtes-tal",
        positive=Slider(tr("Labels +1 vorher"), positives, positive),
        alpha=Slider(tr("Stärke α"), alphas, alpha),
    )
    def draw(left: Axes, right: Axes, positive: int, alpha: float) -> str:
        moves = []
        for ax, strength in (left, 0), (right, alpha):
            before, after = shape(positive, strength), shape(positive - 1, strength)
            ax.plot(*before[:2], **ON_S, label=tr("vorher"))
            ax.plot(*after[:2], **ON_SWAPPED, label=tr("nachher"))
            ax.plot(*before[2], **dots(BLUE, size=9), label=tr("Minimum vorher"))
            ax.plot(*after[2], **dots(RED, "D", 5), label=tr("Minimum nachher"))
            moves.append(numeral(round(abs(after[2][0] - before[2][0]), 4)))
        without, with_ = moves
        return tr(
            "Das Minimum wandert ohne Strafe um {without}, mit Strafe um {with_}.",
            without=without,
            with_=with_,
        )

    return draw


def chord_and_parabola(
    f: Callable[[float], float],
    parabola: Callable[[float, float, float, Array], Array],
    us: Sequence[float],
    vs: Sequence[float],
    sigmas: Sequence[float],
    sigma: float,
) -> Explorer:
    """`parabola(u, v, sigma, lam)` is the right side of Definition 13.3; for σ = 0, the chord."""
    lam = np.linspace(0, 1, 61)
    grid = np.linspace(min(*us, *vs) - 0.2, max(*us, *vs) + 0.2, 79)
    along = np.vectorize(cache(f), otypes=[float])

    @explorer(
        tr("Abbildung 1"),
        tr(
            "Die Funktion f (schwarz), ihre Sehne zwischen u und v (rot) und die Parabel (blau), "
            "die bei σ-starker Konvexität zwischen beide passen muss. Im zweiten Bild ist von "
            "allen drei Kurven die Sehne abgezogen."
        ),
        Panel(
            "$w$", ylabel="$f(w)$", alt=tr("Eine konvexe Funktion, ihre Sehne und eine Parabel.")
        ),
        Panel(
            "$w$", ylabel=tr("Höhe über der Sehne"), alt=tr("Dieselben Kurven, von der Sehne aus.")
        ),
        id="bild-abbildung-1",
        u=Slider(tr("Stelle u"), us, us[0]),
        v=Slider(tr("Stelle v"), vs, vs[-1]),
        sigma=Slider("σ", sigmas, sigma),
    )
    def draw(whole: Axes, sag: Axes, u: float, v: float, sigma: float) -> str:
        ends, between = np.array([u, v]), lam * u + (1 - lam) * v
        chord, bent = parabola(u, v, 0, lam), parabola(u, v, sigma, lam)
        whole.plot(grid, along(grid), color=BLACK, label=tr("Funktion"))
        whole.plot(ends, along(ends), color=RED, marker="o", label=tr("Sehne"))
        whole.plot(between, bent, color=BLUE, linestyle="--", label=tr("Parabel"))
        for name, end in ("$u$", u), ("$v$", v):
            whole.text(end, f(end) + np.ptp(along(grid)) / 20, name, color=RED, ha="center")
        sag.plot(between, along(between) - chord, color=BLACK, label=tr("Funktion"))
        sag.plot(ends, [0, 0], color=RED, marker="o", label=tr("Sehne"))
        sag.plot(between, bent - chord, color=BLUE, linestyle="--", label=tr("Parabel"))
        excess = np.max(along(between) - bent)
        if excess <= 1e-9:
            return tr("Für dieses Paar u, v gilt die Ungleichung: f bleibt unter der Parabel.")
        return tr(
            "Die Ungleichung ist verletzt: Die Parabel liegt bis zu {excess} unter f.",
            excess=numeral(excess, 2),
        )

    return draw


def growth(
    f: Callable[[float], float],
    minimum: Callable[[float], float],
    a: float,
    bs: Sequence[float],
    sigmas: Sequence[float],
    sigma: float,
) -> Explorer:
    """`minimum(b)` minimises f on [a, b]."""
    u = np.union1d(np.linspace(a, max(bs) + 0.5, 91), bs)
    along, solved = np.vectorize(cache(f), otypes=[float]), cache(minimum)

    @explorer(
        tr("Die Parabel unter der Funktion"),
        tr(
            "Dieselbe Funktion f auf M = [a, b]. Im Minimum auf M setzt die Parabel aus Lemma "
            "13.5 an."
        ),
        Panel(
            "$u$",
            ylabel=tr("Funktionswert"),
            alt=tr("Die Funktion f und eine Parabel, die im Minimum von f ihren Scheitel hat."),
        ),
        id="bild-die-parabel-unter-der-funktion",
        b=Slider(tr("rechter Rand b"), bs, bs[-1]),
        sigma=Slider("σ", sigmas, sigma),
    )
    def draw(ax: Axes, b: float, sigma: float) -> str:
        w, graph = solved(b), along(u)
        parabola = f(w) + sigma / 2 * (u - w) ** 2
        # A steep parabola would flatten f.
        ax.set(ylim=(graph.min() - np.ptp(graph) / 10, graph.max() + np.ptp(graph) / 10))
        ax.axvspan(a, b, color=GREY, alpha=0.15, linewidth=0, label="$M$")
        ax.plot(u, graph, color=BLACK, label="$f(u)$")
        ax.plot(u, parabola, **BOUND, label=tr("Parabel"))
        ax.plot(w, f(w), **dots(BLUE), label=tr("Minimum $w$"))
        holds = np.all((parabola <= graph + 1e-6)[u <= b])
        place = tr("Das Minimum auf M liegt bei w = {w}.", w=numeral(round(w, 6)))
        if holds:
            return place + " " + tr("Die Parabel bleibt auf M unter f.")
        return place + " " + tr("Die Parabel steigt auf M über f.")

    return draw
