"""Chapter 8: Ridge Regression and smooth losses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..figures import Explorer, Panel, Slider, explorer
from ..figures.style import BLUE, BOUND, GREEN, GREY, MEASURED, ON_S, dots, numeral

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Numbers = Sequence[float]


def length_of_solution(
    length: Callable[[float, float], float],
    radii: Callable[[float], Numbers],
    alphas: Numbers,
    x: Slider,
) -> Explorer:
    """`length(alpha, x)` is ‖w*‖, and `radii(alpha)` gives the two bounds on it."""
    first, second = np.transpose([radii(alpha) for alpha in alphas])

    @explorer(
        "Die Länge der Lösung",
        "Gelernt wird aus einem einzigen Beispiel. Der Punkt markiert, wo die Lösung der ersten "
        "Schranke am nächsten kommt.",
        Panel(
            xlabel=r"$\alpha$",
            ylabel="$|w^*|$",
            alt="Die Länge der Lösung über α berührt die Schranke, überschreitet sie aber nie.",
            log="xy",
        ),
        id="bild-die-laenge-der-loesung",
        x=x,
    )
    def draw(ax: Axes, x: float) -> str:
        lengths = np.array([length(alpha, x) for alpha in alphas])
        closest = int(np.argmax(lengths / first))
        ax.plot(alphas, lengths, **ON_S, label="Lösung")
        ax.plot(alphas[closest], lengths[closest], **dots(BLUE), label="nächster Punkt")
        ax.plot(alphas, first, **BOUND, label="erste Schranke")
        ax.plot(alphas, second, color=GREEN, linestyle=":", label="zweite Schranke")
        return (
            f"Bei α = {numeral(alphas[closest], 2)} ist |w*| = {numeral(lengths[closest])}; "
            f"die erste Schranke ist dort {numeral(first[closest])}."
        )

    return draw


def smooth_bounds(
    gap_and_bounds: Callable[[float, int, float], Numbers],
    sizes: Sequence[int],
    noise: Slider,
    alpha: Slider,
) -> Explorer:
    """`gap_and_bounds(alpha, m, noise)`: the expected gap, then Satz 8.3, the textbook and δ(m).

    A bound whose assumption fails is NaN.
    """
    # One view for all positions, so that a bound that ignores the noise is seen to stand still.
    table = np.array(
        [gap_and_bounds(a, m, p) for a in alpha.values for m in sizes for p in noise.values]
    )
    shown = table[table > 1e-12]

    @explorer(
        "Kleiner Trainingsfehler, kleine Schranke",
        "Der erwartete Verallgemeinerungsfehler, exakt über alle Trainingsmengen gemittelt. Wo "
        "eine Schranke fehlt, ist ihre Voraussetzung verletzt.",
        Panel(
            xlabel="$m$",
            ylabel=r"$\mathrm{E}[L_D - L_S]$",
            ylim=(shown.min() / 2, 2 * shown.max()),
            alt="Drei Schranken über dem exakten Verallgemeinerungsfehler.",
            log="xy",
        ),
        id="bild-kleiner-trainingsfehler-kleine-schranke",
        noise=noise,
        alpha=alpha,
    )
    def draw(ax: Axes, noise: float, alpha: float) -> str:
        gap, smooth, textbook, delta = np.transpose(
            [gap_and_bounds(alpha, m, noise) for m in sizes]
        )
        ax.plot(sizes, delta, **BOUND, label=r"$\delta(m)$")
        ax.plot(sizes, textbook, color=GREY, linestyle="--", label="Lehrbuch")
        ax.plot(sizes, smooth, color=GREEN, label="Satz 8.3")
        ax.plot(sizes, gap, **MEASURED, label="exakt")
        theorem = "nichts" if np.isnan(smooth[-1]) else numeral(smooth[-1], 2)
        return (
            f"Bei m = {sizes[-1]} ist der exakte Wert {numeral(gap[-1], 2)}; "
            f"Satz 8.3 liefert {theorem}, und δ(m) ist {numeral(delta[-1], 2)}."
        )

    return draw


def two_rates(
    risk_and_bounds: Callable[[int, float], Numbers], sizes: Sequence[int], p: Slider
) -> Explorer:
    """`risk_and_bounds(m, p)` gives the expected risk, then the bounds of Satz 8.4 and Satz 7.2."""
    all_risks = [[risk_and_bounds(m, each)[0] for m in sizes] for each in p.values]

    @explorer(
        "Die schnelle und die langsame Rate",
        "Das erwartete Risiko, exakt berechnet; in Grau für die anderen Werte von p. Satz 7.2 gilt "
        "für sein eigenes α und die Kugel mit Radius ‖u‖.",
        Panel(
            xlabel="$m$",
            ylabel="erwartetes Risiko",
            alt="Zwei Schranken, von denen eine doppelt so steil fällt, über dem exakten Risiko.",
            log="xy",
        ),
        id="bild-die-schnelle-und-die-langsame-rate",
        p=p,
    )
    def draw(ax: Axes, p: float) -> str:
        for risks in all_risks:
            ax.plot(sizes, risks, color=GREY, linewidth=0.6)
        risk, fast, slow = np.transpose([risk_and_bounds(m, p) for m in sizes])
        ax.plot(sizes, slow, **BOUND, label="Satz 7.2")
        ax.plot(sizes, fast, color=GREEN, label="Satz 8.4")
        ax.plot(sizes, risk, **MEASURED, label="exakt")
        closest = int(np.argmin(fast / risk))
        return (
            f"Am nächsten kommt Satz 8.4 dem Risiko bei m = {sizes[closest]}: "
            f"{numeral(fast[closest], 2)} gegen {numeral(risk[closest], 2)}."
        )

    return draw
