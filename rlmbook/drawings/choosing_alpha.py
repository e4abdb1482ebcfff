"""Chapter 7: choosing α."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..figures import Explorer, Panel, Slider, explorer
from ..figures.style import (
    BLACK,
    BOUND,
    GREEN,
    GREY,
    GUIDE,
    HELD_OUT,
    MEASURED,
    ON_S,
    Style,
    dots,
    numeral,
    ring,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Numbers = Sequence[float]

GUARANTEES: dict[str, Style] = {
    "Stabilität, im Mittel": BOUND,
    "Stabilität, mit Konfidenz": {"color": GREEN},
    "Hold-out": HELD_OUT,
}


def two_costs(
    costs: Callable[[float, int, float], Numbers],
    formula: Callable[[int, float], float],
    m: Slider,
    B: Slider,
) -> Explorer:
    """`costs(alpha, m, B)` gives penalty and instability; `formula(m, B)` their best α."""
    # One view for all positions, so that the minimum is seen to move.
    minima = {(size, norm): formula(size, norm) for size in m.values for norm in B.values}
    sums = [sum(costs(best, *position)) for position, best in minima.items()]
    alphas = np.geomspace(min(minima.values()) / 10, 10 * max(minima.values()), 41)

    @explorer(
        "Zwei Kostenarten, ein Minimum",
        "Die beiden Zusatzterme der Orakelungleichung für ‖u‖ = B.",
        Panel(
            xlabel=r"$\alpha$",
            ylabel="Zuschlag zum Risiko",
            ylim=(min(sums) / 10, 10 * max(sums)),
            alt="Eine steigende und eine fallende Gerade; ihre Summe ist am Schnittpunkt am "
            "kleinsten.",
            log="xy",
        ),
        id="bild-zwei-kostenarten-ein-minimum",
        m=m,
        B=B,
    )
    def draw(ax: Axes, m: int, B: float) -> str:
        best = formula(m, B)
        penalty, instability = np.transpose([costs(alpha, m, B) for alpha in alphas])
        lowest = sum(costs(best, m, B))
        ax.plot(alphas, penalty, color=GREY, linestyle="--", label="Strafe")
        ax.plot(alphas, instability, **BOUND, label="Instabilität")
        ax.plot(alphas, penalty + instability, color=BLACK, label="Summe")
        ax.plot(best, lowest, **dots(BLACK), label="α der Formel")
        return f"Bei α = {numeral(best)} beträgt die Summe {numeral(lowest)}."

    return draw


def three_guarantees(
    guarantees: Callable[[float], Numbers],
    surcharges: Callable[[float, int], Numbers],
    size: int,
    baseline: float,
    alpha: Slider,
) -> Explorer:
    """Both functions give a value for each of `GUARANTEES`; `baseline` is the error to beat."""
    alphas = alpha.values
    bounds = np.transpose([guarantees(each) for each in alphas])
    sizes = np.geomspace(min(size, 100), 1e8, 25).round()

    @explorer(
        "Welche Garantie sagt etwas?",
        "Drei Schranken für das Risiko im 0/1-Loss auf den vorhandenen Daten, und ihre Zuschläge, "
        "wenn es mehr Daten gäbe. Die senkrechten Linien markieren das gewählte α und die "
        "vorhandene Zahl der Beispiele.",
        Panel(
            xlabel=r"$\alpha$",
            ylabel="Schranke für die Fehlerquote",
            ylim=(0, 2),  # above 1 a bound says nothing, however high it climbs
            alt="Drei Schranken über α, verglichen mit der Fehlerquote der häufigeren Klasse.",
            log="x",
        ),
        Panel(
            xlabel="Zahl der Beispiele",
            ylabel="Zuschlag",
            alt="Drei fallende Geraden; die für den Erwartungswert fällt doppelt so steil.",
            log="xy",
        ),
        id="bild-welche-garantie-sagt-etwas",
        alpha=alpha,
    )
    def draw(here: Axes, with_more: Axes, alpha: float) -> str:
        falling = np.transpose([surcharges(alpha, int(each)) for each in sizes])
        for k, (name, style) in enumerate(GUARANTEES.items()):
            here.plot(alphas, bounds[k], **style, label=name)
            with_more.plot(sizes, falling[k], **style, label=name)
        here.axhline(baseline, color=BLACK, linewidth=0.8, label="häufigere Klasse")
        here.axvline(alpha, **GUIDE)
        with_more.axvline(size, **GUIDE)
        mean, confident, held_out = map(numeral, guarantees(alpha))
        return f"Stabilität: im Mittel {mean}, mit Konfidenz {confident}. Hold-out: {held_out}."

    return draw


def leaving_out(errors: Callable[[float, int], Numbers], alphas: Numbers, seed: Slider) -> Explorer:
    """`errors(alpha, seed)` gives the training error, the leave-one-out error and δ(m)."""

    @explorer(
        "Leave-one-out und Stabilität",
        "Trainingsfehler und Leave-one-out-Fehler, und ihr Abstand neben der Stabilitätsschranke.",
        Panel(
            xlabel=r"$\alpha$",
            ylabel="mittlerer Loss",
            ylim=(0, None),
            alt="Zwei Kurven über α, die für großes α zusammenfallen.",
            log="x",
        ),
        Panel(
            xlabel=r"$\alpha$",
            ylabel="Betrag des Abstands",
            alt="Der gemessene Abstand liegt unter einer fallenden Geraden.",
            log="xy",
        ),
        id="bild-leave-one-out-und-stabilitaet",
        seed=seed,
    )
    def draw(both: Axes, apart: Axes, seed: int) -> str:
        training, left_out, delta = np.transpose([errors(alpha, seed) for alpha in alphas])
        distance = np.abs(left_out - training)
        both.plot(alphas, training, **ON_S, label="Trainingsfehler")
        both.plot(alphas, left_out, **MEASURED, label="Leave-one-out")
        apart.plot(alphas, delta, **BOUND, label=r"Schranke $\delta(m)$")
        apart.plot(alphas, distance, **MEASURED, label="gemessen")
        return (
            f"Der Abstand erreicht höchstens {numeral(100 * max(distance / delta), 2)} % von δ(m)."
        )

    return draw


def against_cross_validation(
    validation_error: Callable[[float, int], float],
    test_error: Callable[[float, int], float],
    chosen: Callable[[int], float],
    formula: Callable[[float], float],
    alphas: Numbers,
    B: Slider,
    seed: Slider,
) -> Explorer:
    """Both errors take α and the split's seed; `chosen(seed)` and `formula(B)` each give an α."""

    @explorer(
        "Schranke gegen Kreuzvalidierung",
        "Der Testfehler ist an Beispielen gemessen, die weder beim Lernen noch bei der Wahl von α "
        "eine Rolle spielen.",
        Panel(
            xlabel=r"$\alpha$",
            ylabel="mittlerer Loss",
            ylim=(0, None),
            alt="Validierungs- und Testfehler über α, mit der Wahl der Formel und der Wahl der "
            "Kreuzvalidierung.",
            log="x",
        ),
        id="bild-schranke-gegen-kreuzvalidierung",
        seed=seed,
        B=B,
    )
    def draw(ax: Axes, seed: int, B: float) -> str:
        by_data = chosen(seed)
        by_bound = formula(B)
        validated = [validation_error(alpha, seed) for alpha in alphas]
        tested = sorted([*alphas, by_bound])
        ax.plot(alphas, validated, **MEASURED, label="Kreuzvalidierung")
        ax.plot(tested, [test_error(a, seed) for a in tested], **HELD_OUT, label="Testfehler")
        ax.plot(by_data, validation_error(by_data, seed), **ring(BLACK), label="α aus den Daten")
        ax.plot(by_bound, test_error(by_bound, seed), **dots(GREEN), label="α der Formel")
        ax.axvline(by_data, **GUIDE)
        ax.axvline(by_bound, **BOUND)
        return (
            f"Testfehler {numeral(test_error(by_bound, seed), 2)} mit α = {numeral(by_bound, 2)} "
            f"aus der Formel, {numeral(test_error(by_data, seed), 2)} mit α = "
            f"{numeral(by_data, 2)} aus der Kreuzvalidierung."
        )

    return draw
