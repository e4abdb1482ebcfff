"""Chapter 10: how a solver knows that it is right."""

from __future__ import annotations

from collections.abc import Callable, Sequence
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
    GREY,
    GUIDE,
    MEASURED,
    ON_S,
    RED,
    dots,
    numeral,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROUNDING = 1e-12  # a logarithmic axis shows nothing smaller


def witness(
    objective: Callable[[float], float],
    parabola: Callable[[float, float], float],
    vertex: Callable[[float], float],
    radius: Callable[[float], float],
    w: Slider,
    theta: Slider,
) -> Explorer:
    """`parabola(w, theta)` lies below the objective, and its lowest value is `vertex(theta)`.

    `radius` turns a gap into a distance.
    """
    grid = np.linspace(min(w.values) - 0.5, max(w.values) + 0.5, 61)
    values = [objective(place) for place in grid]

    @explorer(
        "Eine Parabel unter der Zielfunktion",
        "Im hinterlegten Intervall muss nach Lemma 13.5 das Minimum von f liegen; der Radius ist "
        "seine halbe Breite. Es kann über das Bild hinausreichen.",
        Panel(
            xlabel="$w$",
            xlim=(grid[0], grid[-1]),
            ylabel="Funktionswert",
            alt="Die Zielfunktion mit Knick, eine Parabel darunter und die Lücke zwischen dem Wert "
            "des Kandidaten und dem Scheitel der Parabel.",
        ),
        id="bild-eine-parabel-unter-der-zielfunktion",
        w=w,
        theta=theta,
    )
    def draw(ax: Axes, w: float, theta: float) -> str:
        upper = objective(w)
        lower = vertex(theta)
        gap = round(upper - lower, 12)
        distance = radius(max(gap, 0))
        ax.axvspan(w - distance, w + distance, **ALLOWED)
        ax.plot([w - distance, w + distance], [upper] * 2, **GUIDE, label="Intervall")
        ax.plot(grid, values, **ON_S, label="$f$")
        ax.plot(grid, [parabola(place, theta) for place in grid], **BOUND, label="Parabel")
        ax.plot(grid[[0, -1]], [lower] * 2, color=GREEN, linewidth=0.8, label="Scheitelhöhe G(θ)")
        ax.plot([w, w], [lower, upper], color=RED, linewidth=3, label="Lücke")
        ax.plot(w, upper, **dots(BLUE))
        return (
            f"f(w) = {numeral(upper)}, G(θ) = {numeral(lower)}, Lücke {numeral(gap)}, Radius "
            f"{numeral(distance)}."
        )

    return draw


def closing_gap(
    brackets: Callable[[float], Array], minimum: Callable[[float], float], alpha: Slider
) -> Explorer:
    """`brackets(alpha)` has a row (lower bound, value of the candidate) for each sweep."""

    @explorer(
        "Die Lücke schließt sich",
        "Nach jedem Durchlauf liegt das Minimum zwischen zwei Zahlen, die der Löser selbst "
        "berechnet. Werte unter 10⁻¹² sind auf dieser Höhe gezeichnet.",
        Panel(
            xlabel="Durchlauf",
            ylabel="Funktionswert",
            alt="Zwei Kurven nähern sich von oben und von unten einer waagerechten Linie.",
        ),
        Panel(
            xlabel="Durchlauf",
            ylabel="Abstand",
            alt="Die Dualitätslücke liegt über dem wahren Abstand zum Minimum.",
            log="y",
        ),
        id="bild-die-luecke-schliesst-sich",
        alpha=alpha,
    )
    def draw(values: Axes, distances: Axes, alpha: float) -> str:
        lower, upper = brackets(alpha).T
        least = minimum(alpha)
        sweeps = np.arange(1, len(lower) + 1)
        values.plot(sweeps, upper, **ON_S, label="f(v)")
        values.plot(sweeps, lower, **BOUND, label="G(θ)")
        values.axhline(least, **GUIDE, label="Minimum")
        gap = np.maximum(upper - lower, ROUNDING)
        missed = np.maximum(upper - least, ROUNDING)
        distances.plot(sweeps, gap, color=RED, label="Lücke")
        distances.plot(sweeps, missed, **MEASURED, label="f(v) − Minimum")
        last = "unter" if gap[-1] == ROUNDING else "bei"
        return f"Nach {len(sweeps)} Durchläufen liegt die Lücke {last} {numeral(gap[-1], 2)}."

    return draw


def error_bars(measure: Callable[[float], Sequence[Array]], exact: Array, tol: Slider) -> Explorer:
    """`measure(tol)` gives the differences and their error bars."""
    tolerances = tol.values

    @explorer(
        "Fehlerbalken",
        "Jedes Label wird einmal umgedreht. Der Löser hält an, sobald seine Lücke unter der "
        "Toleranz liegt.",
        Panel(
            xlabel="ausgetauschter Punkt $i$",
            ylabel="Differenz",
            alt="Gemessene Differenzen mit Fehlerbalken, die stets den genauen Wert enthalten.",
        ),
        Panel(
            xlabel="Toleranz ε",
            ylabel="Fehler der Differenz",
            alt="Der größte Fehlerbalken liegt für jede Toleranz über dem größten Fehler.",
            log="xy",
        ),
        id="bild-fehlerbalken",
        tol=tol,
    )
    def draw(each: Axes, overall: Axes, tol: float) -> str:
        measured, error = measure(tol)
        i = np.arange(1, len(exact) + 1)
        breaks = np.full(len(i), np.nan)  # one line draws all bars
        ends = np.column_stack([measured - error, measured + error, breaks])
        each.plot(np.repeat(i, 3), ends.ravel(), color=GREY, linewidth=1.2, label="Fehlerbalken")
        each.plot(i, measured, **dots(BLACK, size=4), label="gemessen")
        each.plot(i, exact, **dots(RED, "D", 3), label="genauer Wert")
        runs = [measure(tolerance) for tolerance in tolerances]
        bar = [max(bars.max(), ROUNDING) for _, bars in runs]
        actual = [max(np.abs(found - exact).max(), ROUNDING) for found, _ in runs]
        overall.plot(tolerances, bar, **BOUND, label="größter Balken")
        overall.plot(tolerances, actual, **MEASURED, label="größter Fehler")
        overall.axvline(tol, **GUIDE)
        return (
            f"Größter Fehlerbalken ±{numeral(error.max(), 2)}, größter tatsächlicher Fehler "
            f"{numeral(round(np.abs(measured - exact).max(), 9), 2)}."
        )

    return draw
