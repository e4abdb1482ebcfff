"""Chapter 9: feature spaces and kernels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rlmlib.arrays import Array

from ..figures import Explorer, Panel, Slider, explorer
from ..figures.style import BOUND, GUIDE, HELD_OUT, MEASURED, ON_S, numeral, two_classes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Scores = Callable[[Array], Array]  # ⟨w, ψ(x)⟩ for each row x

PLANE = Panel(
    xlabel="$x_1$",
    ylabel="$x_2$",
    alt="Punkte zweier Klassen und die gelernte Grenze zwischen ihnen.",
    equal=True,
)


def _corners(grid: NDArray[Any]) -> NDArray[Any]:
    """For each cell of a grid, the values at its four corners, in order around the cell."""
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)


def zero_line(scores: Scores, low: Array, high: Array, cells: int = 56) -> Array:
    """Where the scores change sign in a rectangle, as segments with a row of NaN after each.

    This is marching squares; the page's renderer has no `contour`.
    """
    x_1, x_2 = np.linspace(low, high, cells + 1).T
    grid = np.stack(np.meshgrid(x_1, x_2), axis=-1)
    positive = scores(grid.reshape(-1, 2)).reshape(cells + 1, cells + 1) >= 0

    # An edge runs from a corner to the next. The line crosses none, two or four edges of a cell.
    corners = _corners(grid)
    signs = _corners(positive)
    crossed = signs != np.roll(signs, -1, axis=2)
    start = corners[crossed]
    end = np.roll(corners, -1, axis=2)[crossed]

    for _ in range(6):  # bisection, since a narrow kernel is far from linear along an edge
        middle = (start + end) / 2
        as_at_start = (scores(middle) >= 0) == signs[crossed]
        start[as_at_start] = middle[as_at_start]
        end[~as_at_start] = middle[~as_at_start]

    crossings = (start + end) / 2
    segments = crossings.reshape(-1, 4)
    breaks = np.full((len(segments), 2), np.nan)
    return np.hstack([segments, breaks]).reshape(-1, 2)


def _classifier(ax: Axes, scores: Scores, X: Array, y: Array) -> str:
    margin = np.ptp(X, axis=0) / 20
    low = X.min(axis=0) - margin
    high = X.max(axis=0) + margin
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    two_classes(ax, X, y, ("Label −1", "Label +1"))
    line = zero_line(scores, low, high)
    predicted_positive = scores(X) >= 0
    if len(line):
        ax.plot(*line.T, **ON_S, label="Grenze von $h_S$")
    else:
        ax.set(title=f"keine Grenze: überall Label {'+1' if predicted_positive[0] else '−1'}")
    mistakes = np.sum(predicted_positive != (y > 0))
    return f"Falsch klassifiziert: {mistakes} von {len(y)}."


def dimensions(
    hypothesis: Callable[[float, int], Scores],
    largest_difference: Callable[[float, int], float],
    delta: Callable[[float], float],
    X: Array,
    y: Array,
    n: Slider,
    alpha: Slider,
) -> Explorer:
    """The first two functions take α and the number of features, the third takes α."""
    counts = n.values

    @explorer(
        "Mehr Dimensionen, dieselbe Schranke",
        "Die mit n Features gelernte Grenze und die größte gemessene Differenz.",
        PLANE,
        Panel(
            xlabel="Dimension $n$",
            ylabel="größte Differenz",
            ylim=(0, None),
            alt="Die gemessene Differenz bleibt für jede Dimension unter einer waagerechten "
            "Schranke.",
            log="x",
        ),
        id="bild-mehr-dimensionen-dieselbe-schranke",
        n=n,
        alpha=alpha,
    )
    def draw(plane: Axes, differences: Axes, n: int, alpha: float) -> str:
        mistakes = _classifier(plane, hypothesis(alpha, n), X, y)
        largest = [largest_difference(alpha, count) for count in counts]
        bound = [delta(alpha)] * len(counts)
        differences.plot(counts, bound, **BOUND, label=r"Schranke $\delta(m)$")
        differences.plot(counts, largest, **MEASURED, label="gemessen")
        differences.axvline(n, **GUIDE)
        return (
            f"{mistakes} Größte Differenz {numeral(largest_difference(alpha, n))}, "
            f"Schranke {numeral(delta(alpha))}."
        )

    return draw


def widths(
    hypothesis: Callable[[float, float], Scores],
    errors: Callable[[float, float], Sequence[float]],
    X: Array,
    y: Array,
    s: Slider,
    alpha: Slider,
) -> Explorer:
    """Both functions take α and the kernel's s; `errors` gives the training and the test error."""
    scales = s.values

    @explorer(
        "Lernen mit Kernel",
        "Die gelernte Grenze, und der mittlere Loss auf den Trainingsdaten und auf neuen Punkten.",
        PLANE,
        Panel(
            xlabel="$s$",
            ylabel="mittlerer Loss",
            ylim=(0, None),
            alt="Trainings- und Testfehler über dem Parameter s des Kernels.",
            log="x",
        ),
        id="bild-lernen-mit-kernel",
        s=s,
        alpha=alpha,
    )
    def draw(plane: Axes, losses: Axes, s: float, alpha: float) -> str:
        mistakes = _classifier(plane, hypothesis(alpha, s), X, y)
        training, test = np.transpose([errors(alpha, scale) for scale in scales])
        losses.plot(scales, training, **ON_S, label="Trainingsfehler")
        losses.plot(scales, test, **HELD_OUT, label="Testfehler")
        losses.axvline(s, **GUIDE)
        on_sample, on_new = (numeral(round(value, 2)) for value in errors(alpha, s))
        return f"{mistakes} Trainingsfehler {on_sample}, Testfehler {on_new}."

    return draw
