"""Chapter 14: stopping early."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array

from ..figures import Explorer, Panel, Slider, explorer, style
from ..figures.style import (
    BLACK,
    BLUE,
    BOUND,
    GREY,
    GUIDE,
    ON_S,
    ON_SWAPPED,
    PURPLE,
    RED,
    dots,
    numeral,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _distance_panel(alt: str) -> Panel:
    return Panel(xlabel="Schritt $t$", ylabel="Abstand der Läufe", alt=alt)


def _draw_distance(ax: Axes, path: Array, path_i: Array, bound: Array) -> Array:
    distance = np.linalg.norm(path_i - path, axis=1)
    ax.plot(np.arange(len(bound)), bound, **BOUND, label="Schranke")
    ax.plot(np.arange(len(bound)), distance, color=BLACK, label="gemessen")
    return np.asarray(distance)


def two_runs(path: Array, path_i: Array, bound: Array) -> Explorer:
    """Row t of a path is the weight vector after t steps; `bound[t]` limits their distance."""
    last = len(path) - 1
    stops = sorted({round(t) for t in np.geomspace(1, last, 12)})
    # The view holds both whole paths and stays put, so that the disc is seen to outgrow them.
    both = np.vstack([path, path_i])[:, :2]
    margin = np.ptp(both, axis=0).max() / 8
    low = both.min(axis=0) - margin
    high = both.max(axis=0) + margin

    @explorer(
        "Zwei Läufe",
        "Das Gradientenverfahren auf S und auf Sⁱ, in den ersten beiden Gewichten. Die Scheibe "
        "um den Lauf auf S hat die Schranke als Radius.",
        Panel(
            xlabel="$w_1$",
            xlim=(low[0], high[0]),
            ylabel="$w_2$",
            ylim=(low[1], high[1]),
            equal=True,
            alt="Zwei Bahnen beginnen im Ursprung und laufen langsam auseinander.",
        ),
        _distance_panel("Der Abstand der Läufe bleibt unter einer Geraden."),
        id="bild-zwei-laeufe",
        t=Slider("Schritte t", stops, stops[len(stops) // 4]),
    )
    def figure(plane: Axes, curve: Axes, t: int) -> str:
        plane.fill(*style.circle(bound[t], path[t, :2]), **style.ALLOWED, label="Schranke")
        for run, look, label in (path, ON_S, "auf $S$"), (path_i, ON_SWAPPED, "auf $S^i$"):
            plane.plot(*run[:, :2].T, **GUIDE)
            plane.plot(*run[: t + 1, :2].T, **look, marker="o", markersize=3, label=label)
            plane.plot(*run[t, :2], **dots(look["color"]))
        distance = _draw_distance(curve, path, path_i, bound)
        curve.axvline(t, **GUIDE)
        return f"Nach Schritt {t}: Abstand {numeral(distance[t])}, Schranke {numeral(bound[t])}."

    return figure


def steps_beside_penalty(
    stopped: Callable[[int], Array],
    penalised: Callable[[int], Array],
    errors: Callable[[Array], tuple[float, float]],
    alpha: Callable[[int], float],
    steps: Sequence[int],
) -> Explorer:
    """The weights after T steps and those for the penalty `alpha(T)`; training and test error."""
    w_stopped = np.array([stopped(T) for T in steps])
    w_penalised = np.array([penalised(T) for T in steps])
    training_stopped, test_stopped = np.transpose([errors(w) for w in w_stopped])
    training_penalised, test_penalised = np.transpose([errors(w) for w in w_penalised])

    @explorer(
        "Schritte statt Strafe",
        "Linien gehören zum Gradientenverfahren ohne Strafe, Ringe zum exakten Minimum mit der "
        "Strafe α, die nach Satz 14.3 zu T passt. Das zweite Bild vergleicht ihre Gewichte.",
        Panel(
            xlabel="Schritte $T$",
            ylabel="Loss",
            ylim=(0, None),
            log="x",
            alt="Beide Verfahren haben ähnliche Fehlerkurven.",
        ),
        Panel(
            xlabel="Gewicht mit Strafe",
            ylabel="Gewicht nach $T$ Schritten",
            alt="Die Punkte liegen nahe einer Geraden, die etwas steiler als die Diagonale ist.",
        ),
        id="bild-schritte-statt-strafe",
        T=Slider("Schritte T", steps, steps[int(test_stopped.argmin())]),
    )
    def figure(curves: Axes, pairs: Axes, T: int) -> str:
        k = list(steps).index(T)
        curves.plot(steps, training_stopped, **ON_S, label="Training, gestoppt")
        curves.plot(steps, test_stopped, **style.HELD_OUT, label="Test, gestoppt")
        curves.plot(steps, training_penalised, **style.ring(BLUE, 5), label="Training, Strafe")
        curves.plot(steps, test_penalised, **style.ring(PURPLE, 5), label="Test, Strafe")
        curves.axvline(T, **GUIDE)
        both = np.concatenate([w_stopped[k], w_penalised[k]])
        ends = [both.min(), both.max()]
        pairs.plot(ends, ends, **GUIDE, label="gleich groß")
        pairs.plot(w_penalised[k], w_stopped[k], **dots(BLACK, size=4), label="ein Gewicht")
        return (
            f"Testfehler {numeral(test_stopped[k])} nach Schritt {T}, "
            f"{numeral(test_penalised[k])} mit α = {numeral(alpha(T), 2)}."
        )

    return figure


def random_runs(distances: Array, hits: Array, bound: Array) -> Explorer:
    """A row for each pair of runs: its distances, and at which steps it drew position i."""
    steps = np.arange(len(bound))

    @explorer(
        "Zufällige Läufe",
        "Jede graue Treppe ist der Abstand zweier Läufe von SGD, die dieselben Positionen ziehen. "
        "Die Schranke gilt für den Erwartungswert, nicht für jede Treppe.",
        _distance_panel("Treppen mit seltenen Sprüngen; ihr Mittelwert steigt langsam."),
        id="bild-zufaellige-laeufe",
        pair=Slider("Paar von Läufen", range(1, min(8, len(distances)) + 1), 1),
    )
    def figure(ax: Axes, pair: int) -> str:
        for row in distances[:15]:
            ax.plot(steps, row, color=GREY, linewidth=0.5)
        drawn = np.flatnonzero(hits[pair - 1]) + 1
        own = distances[pair - 1]
        ax.plot(steps, bound, **BOUND, label="Schranke")
        ax.plot(steps, distances.mean(axis=0), color=BLACK, label="Mittelwert")
        ax.plot(steps, own, color=RED, label="dieses Paar")
        ax.plot(drawn, own[drawn], **dots(RED, size=5), label="Position $i$ gezogen")
        return (
            f"Position i wurde {len(drawn)}-mal gezogen; der Abstand am Ende ist "
            f"{numeral(own[-1])}."
        )

    return figure


def broken_assumptions(cases: Mapping[str, tuple[Array, Array, Array]]) -> Explorer:
    """For each named case: the two paths of a single weight, and the bound on their distance."""

    @explorer(
        "Wenn eine Voraussetzung fehlt",
        "Das Gewicht im Lauf auf S und im Lauf auf Sⁱ, und ihr Abstand neben der Schranke.",
        Panel(
            xlabel="Schritt $t$",
            ylabel="$w_t$",
            alt="Das Gewicht beider Läufe, Schritt für Schritt.",
        ),
        _distance_panel("Fehlt eine Voraussetzung, übersteigt der Abstand die Schranke."),
        id="bild-wenn-eine-voraussetzung-fehlt",
        case=Slider("Fall", list(cases), next(iter(cases))),
    )
    def figure(weights: Axes, curve: Axes, case: str) -> str:
        path, path_i, bound = cases[case]
        weights.plot(np.arange(len(path)), path[:, 0], **ON_S, label="auf $S$")
        weights.plot(np.arange(len(path)), path_i[:, 0], **ON_SWAPPED, label="auf $S^i$")
        distance = _draw_distance(curve, path, path_i, bound)
        return f"Am Ende: Abstand {numeral(distance[-1])}, Schranke {numeral(bound[-1])}."

    return figure
