"""One look for the same thing everywhere. Okabe and Ito's colours, each with its own line style."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rlmlib.arrays import Array

from ..language import has_decimal_comma

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Style = dict[str, Any]

BLUE = "#0072B2"
RED = "#D55E00"
GREEN = "#008A65"
PURPLE = "#B85C96"
GREY = "#777777"
BLACK = "k"

ON_S: Style = {"color": BLUE}
ON_SWAPPED: Style = {"color": RED, "linestyle": "--"}
BOUND: Style = {"color": GREEN, "linestyle": "-."}
HELD_OUT: Style = {"color": PURPLE, "linestyle": (0, (5, 1))}
MEASURED: Style = {"color": BLACK, "marker": "o", "markersize": 4, "linewidth": 1.2}
GUIDE: Style = {"color": GREY, "linestyle": ":", "linewidth": 1.3}
ALLOWED: Style = {"color": GREEN, "alpha": 0.15, "linewidth": 0}

EDGE_MARKER_SIZE = 7

RC: Any = {
    "figure.facecolor": "none",
    "axes.facecolor": "none",
    "font.size": 10,
    "axes.labelpad": 3,
    "ytick.major.pad": 2,
    "axes.titlesize": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.fontsize": 9.5,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.labelspacing": 0.3,
    "lines.linewidth": 1.8,
    "svg.fonttype": "path",
    "svg.hashsalt": "rlmlib",  # equal drawings get equal text, so a page stores them once
}


def numeral(value: float, digits: int = 3) -> str:
    """A number with the reader's decimal mark, to so many significant digits."""
    if 0 < abs(round(value, 12)) < 1e-4:
        return scientific(value, digits)
    text = np.format_float_positional(round(value, 12) + 0.0, digits, fractional=False, trim="-")
    if abs(value) >= 10 ** (digits - 1):
        text = f"{value:.0f}"
    text = text.replace("-", "−")
    return text.replace(".", ",") if has_decimal_comma() else text


def scientific(value: float, digits: int = 2) -> str:
    """As a power of ten: 10⁻⁹, or 2,5·10⁻⁹."""
    if value == 0 or not np.isfinite(value):
        return numeral(value)
    factor, exponent = f"{value:.{digits - 1}e}".split("e")
    power = "10" + str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return power if float(factor) == 1 else f"{numeral(float(factor), digits)}·{power}"


def steps(first: float, last: float, step: float) -> list[float]:
    """Evenly spaced values for a slider, with both ends."""
    return [round(first + k * step, 9) + 0.0 for k in range(round((last - first) / step) + 1)]


def dots(color: str, marker: str = "o", size: float = 7) -> Style:
    return {"color": color, "marker": marker, "markersize": size, "linestyle": "none", "zorder": 3}


def ring(color: str, size: float = 12) -> Style:
    return dots(color, size=size) | {"markerfacecolor": "none", "markeredgewidth": 1.8}


def two_classes(ax: Axes, X: Array, y: Array, names: tuple[str, str], size: float = 5) -> None:
    ax.plot(*X[y < 0, :2].T, **dots(GREY, "o", size), markerfacecolor="none", label=names[0])
    ax.plot(*X[y > 0, :2].T, **dots(BLACK, "+", size + 2), label=names[1])


def circle(radius: float, centre: Any = (0, 0)) -> Array:
    """The x and the y of a circle, for `ax.plot(*circle(1))` or `ax.fill(*circle(1))`."""
    angles = np.linspace(0, 2 * np.pi, 73)
    return np.asarray(radius * np.array([np.cos(angles), np.sin(angles)]) + np.c_[[*centre]])


def arrow(ax: Axes, start: Any, end: Any, **style: Any) -> None:
    """An arrow in a panel with equal scales."""
    start = np.asarray(start, dtype=float)
    end = np.asarray(end, dtype=float)
    back = (start - end) / 6
    side = np.array([-back[1], back[0]]) / 2
    ax.plot(*np.array([start, end, end + back + side, end, end + back - side]).T, **style)


def boundary(ax: Axes, w: Array, offset: float = 0.0, **style: Any) -> None:
    """The line ⟨w, x⟩ + offset = 0 across fixed limits. If it misses them, its nearest point."""
    ends = np.array([ax.get_xlim(), ax.get_ylim()])
    middle = ends.mean(axis=1)
    half = np.ptp(ends, axis=1) / 2
    # With x = middle + half * u, the limits are the square of all u from −1 to 1.
    points = _within_square(normal=w * half, offset=w @ middle + offset)
    ax.plot(*(middle + half * points).T, **style)


def _within_square(normal: Array, offset: float) -> Array:
    """Where ⟨normal, u⟩ + offset = 0 enters and leaves [−1, 1]², or twice its point nearest 0."""
    if not normal @ normal > 0:
        return np.empty((0, 2))
    nearest = -offset * normal / (normal @ normal)
    along = np.array([-normal[1], normal[0]])
    with np.errstate(all="ignore"):  # the line may be parallel to a wall
        to_walls = (np.array([[-1], [1]]) - nearest) / along
    entries, exits = np.sort(to_walls, axis=0)
    first = np.nanmax(entries)
    last = np.nanmin(exits)
    distances = [first, last] if first < last else [0, 0]
    return np.asarray(nearest + np.outer(distances, along))
