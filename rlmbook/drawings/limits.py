"""Chapter 15: what stability can do, and what no learner can."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array

from ..figures import Explorer, Panel, Slider, explorer, style
from ..figures.style import BLACK, BLUE, BOUND, GREY, GUIDE, MEASURED, ON_S, RED, dots, numeral

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def unseen_coordinates(
    sample: Callable[[int], Array],
    unseen: Callable[[Array], Array],
    measured: Callable[[int], float],
    formula: Callable[[int], float],
    dimensions: Sequence[int],
    start: int,
) -> Explorer:
    """`sample(n)` has a mask in each row; `unseen` marks the columns that no mask shows."""
    slider = Slider("Dimension n", dimensions, start)
    shares = [measured(n) for n in slider.values]
    grid = np.unique(np.geomspace(min(slider.values), max(slider.values), 40).round().astype(int))

    @explorer(
        "Koordinaten, die kein Beispiel zeigt",
        "Jede Zeile im ersten Bild ist ein Beispiel, jede Marke eine Eins. Das zweite zeigt, wie "
        "oft mindestens eine Spalte leer bleibt.",
        Panel(
            xlabel="Koordinate $j$",
            ylabel="Beispiel",
            alt="Ein Raster der Beispiele, in dem Spalten leer bleiben können.",
        ),
        Panel(
            xlabel="$n$",
            ylabel="Wahrscheinlichkeit",
            ylim=(0, 1.04),
            log="x",
            alt="Mit wachsender Dimension bleibt fast sicher eine Spalte leer.",
        ),
        id="bild-koordinaten-die-kein-beispiel-zeigt",
        n=slider,
    )
    def figure(raster: Axes, chance: Axes, n: int) -> str:
        masks = sample(n)
        rows, columns = np.nonzero(masks)
        empty = np.flatnonzero(unseen(masks)) + 1
        top = len(masks) + 0.5
        look = dots(BLACK, "s", min(9, 170 / n))
        raster.plot(columns + 1, rows + 1, **look, label="sichtbar")
        stripes_x = np.repeat(empty, 3)
        stripes_y = np.tile([0.5, top, np.nan], len(empty))  # NaN parts one stripe from the next
        raster.plot(stripes_x, stripes_y, color=RED, linewidth=min(6, 170 / n), label="nie gesehen")
        raster.set(xlim=(0, n + 1), ylim=(0.4, top + 0.1))
        chance.plot(grid, [formula(each) for each in grid], color=GREY, label="Formel")
        chance.plot(slider.values, shares, **dots(BLACK, size=5), label="gemessen")
        chance.axvline(n, **GUIDE)
        return f"In dieser Trainingsmenge nie gesehen: {len(empty)} von {n} Koordinaten."

    return figure


def two_coins(
    counts: Callable[[float], Array],
    excess: Callable[[Array, float], float],
    learners: Mapping[str, Array],
    guarantee: float,
    leanings: Sequence[float],
    start: float,
) -> Explorer:
    """`counts(q)[k]` is the chance of k times +1, and a learner is its weight for each k."""
    slider = Slider("Schieflage q", leanings, start)
    grid = np.linspace(0, max(slider.values), 61)
    curves = {name: [excess(w, q) for q in grid] for name, w in learners.items()}

    @explorer(
        "Zwei Münzen, die kaum zu unterscheiden sind",
        "Wo sich die beiden Verteilungen überlappen, irrt jeder Lernalgorithmus bei einer der "
        "Münzen. Das Exzessrisiko im zweiten Bild ist exakt berechnet und über beide gemittelt.",
        Panel(
            xlabel="Anzahl der Beispiele mit $z = +1$",
            ylabel="Wahrscheinlichkeit",
            ylim=(0, None),
            alt="Zwei Binomialverteilungen und ihre Überlappung.",
        ),
        Panel(
            xlabel="$q$",
            ylabel="erwartetes Exzessrisiko",
            ylim=(0, None),
            alt="Das Exzessrisiko ist bei mittlerer Schieflage am größten.",
        ),
        id="bild-zwei-muenzen-die-kaum-zu-unterscheiden-sind",
        q=slider,
    )
    def figure(coins: Axes, cost: Axes, q: float) -> str:
        plus = counts(q)
        minus = counts(-q)
        k = np.flatnonzero(np.maximum(plus, minus) > 1e-6)
        overlap = np.minimum(plus, minus)
        coins.fill_between(k, overlap[k], color=GREY, alpha=0.35, linewidth=0, label="Überlappung")
        coins.plot(k, plus[k], color=BLUE, label="$D_+$")
        coins.plot(k, minus[k], color=RED, linestyle="--", label="$D_-$")
        cost.axhline(guarantee, **BOUND, label="Garantie")
        looks = cycle([{"color": BLACK}, ON_S, style.HELD_OUT])
        for name, curve in curves.items():
            cost.plot(grid, curve, **next(looks), label=name)
        cost.axvline(q, **GUIDE)
        each = ", ".join(
            f"{name} {numeral(round(excess(w, q), 4))}" for name, w in learners.items()
        )
        return f"Überlappung {numeral(round(overlap.sum(), 3))}. Exzessrisiko: {each}."

    return figure


def many_experts(
    measured: Callable[[int, int], float],
    entropy_bound: Callable[[int, int], float],
    euclidean_bound: Callable[[int, int], float],
    experts: Sequence[int],
    sizes: Sequence[int],
    unpenalised: Callable[[int, int], float],
) -> Explorer:
    """Each function takes the number of experts n and of examples m; `unpenalised` measures ERM."""

    @explorer(
        "Viele Experten",
        "Die Garantien für beide Strafen, jeweils beim dafür besten α, und das gemessene "
        "Exzessrisiko beim ungünstigsten Vorsprung.",
        Panel(
            xlabel="Experten $n$",
            ylabel="erwartetes Exzessrisiko",
            log="xy",
            alt="Die euklidische Garantie wächst mit n viel schneller als die der Entropie.",
        ),
        id="bild-viele-experten",
        m=Slider("Beispiele m", sizes, sizes[len(sizes) // 2]),
    )
    def figure(ax: Axes, m: int) -> str:
        euclidean = [euclidean_bound(n, m) for n in experts]
        entropy = [entropy_bound(n, m) for n in experts]
        found = [measured(n, m) for n in experts]
        plain = [unpenalised(n, m) for n in experts]
        ax.plot(experts, euclidean, color=GREY, linestyle="--", label="Garantie, euklidisch")
        ax.plot(experts, entropy, **BOUND, label="Garantie, Entropie")
        ax.plot(experts, found, **MEASURED, label="gemessen, Entropie")
        ax.plot(experts, plain, **ON_S, marker="s", markersize=3, label="gemessen, ohne Strafe")
        return (
            f"Garantien für n = {experts[-1]}: {numeral(entropy[-1])} statt "
            f"{numeral(euclidean[-1])}."
        )

    return figure


def noisy_weights(
    released: Callable[[float], tuple[Array, Array]],
    hit_rate: Callable[[float], float],
    best_hit_rate: Callable[[float], float],
    error: Callable[[float], float],
    epsilons: Sequence[float],
    start: float,
) -> Explorer:
    """`released(epsilon)` gives many draws of the published weights, for S and for S^i."""
    slider = Slider("ε", epsilons, start)
    released = cache(released)
    hits = [hit_rate(epsilon) for epsilon in slider.values]
    errors = [error(epsilon) for epsilon in slider.values]
    grid = np.geomspace(min(slider.values), max(slider.values), 60)

    @explorer(
        "Rauschen verbirgt den Austausch",
        "Die ersten beiden veröffentlichten Gewichte für viele Ziehungen des Rauschens. Das zweite "
        "Bild zeigt, wie oft ein Beobachter richtig rät und wie oft das Modell irrt.",
        Panel(
            xlabel="$w_1$",
            ylabel="$w_2$",
            equal=True,
            alt="Zwei Punktwolken, die sich erst bei großem ε trennen.",
        ),
        Panel(
            xlabel="ε",
            ylabel="Anteil",
            ylim=(0, 1.04),
            log="x",
            alt="Mit ε steigt die Trefferquote des Beobachters, und der Fehler des Modells fällt.",
        ),
        id="bild-rauschen-verbirgt-den-austausch",
        epsilon=slider,
    )
    def figure(plane: Axes, curves: Axes, epsilon: float) -> str:
        on_s, on_swapped = released(epsilon)
        plane.plot(*on_s[:100, :2].T, **dots(BLUE, size=3), label="aus $S$")
        plane.plot(*on_swapped[100:200, :2].T, **dots(RED, "x", 4), label="aus $S^i$")
        curves.plot(grid, [best_hit_rate(e) for e in grid], **BOUND, label="Schranke")
        curves.plot(slider.values, hits, **MEASURED, label="richtig geraten")
        curves.plot(slider.values, errors, **ON_S, label="0/1-Fehler auf $S$")
        curves.axvline(epsilon, **GUIDE)
        k = list(slider.values).index(epsilon)
        right = round(100 * hits[k])
        wrong = round(100 * errors[k])
        return f"Richtig geraten: {right} %. Falsch klassifiziert: {wrong} %."

    return figure
