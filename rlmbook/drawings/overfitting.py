"""Chapter 5: the distribution of the generalisation gap, and bounds that hold with confidence."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array
from rlmlib.losses import Hinge, ZeroOne

from ..figures import Explorer, Panel, Slider, explorer
from ..figures.style import (
    BLACK,
    BOUND,
    GREEN,
    GREY,
    GUIDE,
    HELD_OUT,
    ON_S,
    PURPLE,
    RED,
    dots,
    numeral,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

VISIBLE = 0.002  # a less probable bar has no height, and must not stretch the axis
DECADES = [10**k for k in range(1, 8)]


def all_samples(
    coin: Callable[[int, float], tuple[Array, Array, float]],
    delta: Callable[[int, float], float],
    sizes: Sequence[int],
    m: int,
    alphas: Sequence[float],
    alpha: float,
) -> Explorer:
    """`coin(m, alpha)` has probabilities, their gaps, and the expected difference of a swap."""
    solved = cache(coin)

    @explorer(
        "Alle Trainingsmengen auf einmal",
        "Jeder Balken ist ein möglicher Verallgemeinerungsfehler mit seiner exakten "
        "Wahrscheinlichkeit. Ein Dreieck am Rand steht für größere, sehr seltene Werte.",
        Panel(
            "Verallgemeinerungsfehler $L_D - L_S$",
            ylabel="Wahrscheinlichkeit",
            ylim=(0, None),
            alt="Die Verteilung des Verallgemeinerungsfehlers. Ihr Mittelwert fällt mit der "
            "mittleren Differenz beim Austausch zusammen.",
        ),
        id="bild-alle-trainingsmengen-auf-einmal",
        m=Slider("Größe m", sizes, m),
        alpha=Slider("Stärke α", alphas, alpha),
    )
    def draw(ax: Axes, m: int, alpha: float) -> str:
        probability, gap, swap = solved(m, alpha)
        bound = delta(m, alpha)
        mean = float(probability @ gap)
        places, bar_of_sample = np.unique(gap.round(6), return_inverse=True)
        heights = np.bincount(bar_of_sample, weights=probability)
        right = max(bound, places[heights >= VISIBLE].max())
        ax.set(xlim=(min(0, places.min()) - right / 25, 1.05 * right))
        ax.bar(places, heights, width=right / 60, color=GREY, label="Trainingsmengen")
        ax.axvline(mean, color=PURPLE, label="Erwartungswert")
        ax.plot(swap, 1.15 * heights.max(), **dots(RED, "D"), label="erwartete Differenz")
        ax.axvline(bound, **BOUND, label=r"Schranke $\delta(m)$")
        chance_above = probability[gap > bound + 1e-9].sum()
        return (
            f"Erwarteter Verallgemeinerungsfehler {numeral(mean, 4)}, erwartete Differenz "
            f"beim Austausch {numeral(swap, 4)}, δ(m) = {numeral(bound)}. Die Wahrscheinlichkeit, "
            f"über δ(m) zu liegen, ist {numeral(100 * chance_above, 2)} %."
        )

    return draw


def confidence(
    delta: Callable[[int, float], float],
    surcharge: Callable[[int, float, float], float],
    useless: float,
    m: int,
    alphas: Sequence[float],
    alpha: float,
    etas: Sequence[float],
    eta: float,
) -> Explorer:
    """`surcharge(m, alpha, eta)` is the bound of Satz 5.2, and `useless` the risk of w = 0."""
    sizes = sorted({m, *DECADES})

    @explorer(
        "Der Preis der Sicherheit",
        "Schranken für den Verallgemeinerungsfehler. Im grauen Bereich sind sie größer als das "
        "Risiko von w = 0 und helfen nicht.",
        Panel(
            "$m$",
            ylabel="Schranke für $L_D - L_S$",
            alt="Mit hoher Wahrscheinlichkeit fällt die Schranke langsamer als im Erwartungswert.",
            log="xy",
        ),
        id="bild-der-preis-der-sicherheit",
        alpha=Slider("Stärke α", alphas, alpha),
        eta=Slider("Irrtum η", etas, eta),
    )
    def draw(ax: Axes, alpha: float, eta: float) -> str:
        sure = [surcharge(size, alpha, eta) for size in sizes]
        top = 3 * max(useless, *sure)
        ax.set(ylim=(delta(sizes[-1], alpha) / 3, top))
        ax.axhspan(useless, top, color=GREY, alpha=0.15, linewidth=0, label="ohne Aussage")
        ax.plot(sizes, [delta(size, alpha) for size in sizes], **BOUND, label="im Erwartungswert")
        ax.plot(sizes, sure, color=GREEN, label=r"mit Wahrscheinlichkeit $1 - \eta$")
        ax.axvline(m, **GUIDE)
        ax.plot(m, surcharge(m, alpha, eta), **dots(BLACK, size=5))
        return (
            f"Bei m = {m}: {numeral(delta(m, alpha))} im Erwartungswert, "
            f"{numeral(surcharge(m, alpha, eta), 2)} mit Wahrscheinlichkeit 1 − η."
        )

    return draw


def rates(
    bounds: Callable[[int, float], tuple[float, float, float]], etas: Sequence[float], eta: float
) -> Explorer:
    """`bounds(m, eta)`: in expectation, by Satz 5.2, and by Markov's inequality."""
    looks = {
        "im Erwartungswert": BOUND,
        "Satz 5.2": {"color": GREEN},
        "Satz 5.3": {"color": BLACK, "linestyle": "--"},
    }

    @explorer(
        "Wenn α mit m fällt",
        "Satz 5.2 beschränkt den Abstand des Risikos zum Trainingsfehler, die beiden anderen "
        "Kurven den Abstand zum kleinsten Risiko in der Kugel.",
        Panel(
            "$m$",
            ylabel="Schranke",
            alt="Zwei Schranken fallen parallel, die aus Satz 5.2 wird waagerecht.",
            log="xy",
        ),
        id="bild-wenn-mit-m-faellt",
        eta=Slider("Irrtum η", etas, eta),
    )
    def draw(ax: Axes, eta: float) -> str:
        curves = np.array([bounds(size, eta) for size in DECADES]).T
        for (label, look), curve in zip(looks.items(), curves, strict=True):
            ax.plot(DECADES, curve, **look, label=label)
        in_expectation, by_mcdiarmid, by_markov = curves[:, -1]
        return (
            f"Bei m = 10⁷: {numeral(in_expectation)} im Erwartungswert, "
            f"{numeral(by_mcdiarmid)} nach Satz 5.2 und {numeral(by_markov)} nach Satz 5.3."
        )

    return draw


def ramp_guarantee(
    ramp: Callable[[Array], Array],
    guarantee: Callable[[int, float], tuple[float, float, float]],
    sizes: Sequence[int],
    alphas: Sequence[float],
    alpha: float,
) -> Explorer:
    """`guarantee(m, alpha)`: the ramp loss on S, the bound, and the 0/1 loss on held-out data."""
    margins = np.linspace(-1, 2, 301)

    @cache
    def table(alpha: float) -> Array:
        return np.array([guarantee(m, alpha) for m in sizes]).T

    @explorer(
        "Eine Garantie für die Fehlerquote",
        "Der Rampen-Loss liegt zwischen dem 0/1-Loss und dem Hinge Loss. Das zweite Bild zeigt die "
        "Schranke aus Satz 5.4; im grauen Bereich verspricht sie weniger als ein Münzwurf.",
        Panel(
            r"$y\langle\mathbf{w}, \mathbf{x}\rangle$",
            ylabel="Loss",
            alt="Der Rampen-Loss ist erst eins, fällt dann linear und bleibt schließlich null.",
        ),
        Panel(
            "$m$",
            ylabel="mittlerer Loss",
            alt="Die Schranke fällt mit m auf den Rampen-Loss zu; die Fehlerquote liegt darunter.",
            log="xy",
        ),
        id="bild-eine-garantie-fuer-die-fehlerquote",
        alpha=Slider("Stärke α", alphas, alpha),
    )
    def draw(shapes: Axes, errors: Axes, alpha: float) -> str:
        positive = np.ones_like(margins)
        shapes.plot(margins, ramp(margins), **ON_S, linewidth=3.5, label="Rampe")
        shapes.plot(margins, Hinge().value(margins, positive), color=BLACK, label="Hinge")
        shapes.plot(margins, ZeroOne().value(margins, positive), **HELD_OUT, label="0/1")
        training, bound, test = table(alpha)
        errors.axhspan(0.5, max(1, bound.max()), color=GREY, alpha=0.15, linewidth=0)
        errors.plot(sizes, bound, **BOUND, label="Schranke")
        errors.plot(sizes, training, **ON_S, label="Rampe auf $S$")
        errors.plot(sizes, test, **HELD_OUT, label="Fehlerquote im Test")
        return (
            f"Bei m = {sizes[-1]}: Schranke {numeral(bound[-1], 2)}, Fehlerquote "
            f"{numeral(test[-1], 2)}."
        )

    return draw
