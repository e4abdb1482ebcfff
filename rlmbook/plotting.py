"""One call with which readers plot their own results, alike on the page and in Jupyter."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rlmlib.arrays import Array


def plot(
    x: Any,
    y: Any = None,
    style: str = "",
    /,
    *,
    label: str = "",
    color: Any = None,
    marker: str | None = None,
    linestyle: str | None = None,
    xlabel: str = "",
    ylabel: str = "",
    title: str = "Dein Ergebnis",
    log: str = "",
    xlim: tuple[float | None, float | None] | None = None,
    ylim: tuple[float | None, float | None] | None = None,
) -> None:
    """Show `y` against `x`, or a single sequence against 0, 1, 2, ….

    For several curves, `y` is a dictionary from their names to their values, or has a column
    for each. `style` is a format as in Matplotlib, such as `"o"` for dots or `"r--"` for a dashed
    red line. `log` names the logarithmic axes: `"x"`, `"y"` or `"xy"`. For example::

        plot(alphas, {"gemessen": measured, "Schranke": bounds}, "o-", xlabel="α", log="xy")
    """
    from .figures import Panel, explorer  # needs Matplotlib outside the page, unlike the exercises
    from .figures.recorder import Recorder

    if isinstance(y, str) and not style:
        y, style = None, y
    if y is None:
        x, y = None, x
    if log not in ("", "x", "y", "xy", "yx"):
        raise ValueError(f"log must be 'x', 'y' or 'xy', got {log!r}")
    named = y if isinstance(y, Mapping) else {label: y}
    alt = f"Ein Diagramm, das {ylabel or 'y'} gegen {xlabel or 'x'} aufträgt."
    panel = Panel(xlabel, xlim, ylabel, ylim, alt, log=log)

    # Through the page's axes in Jupyter too, so that both take and refuse the same.
    curves = Recorder(panel)
    look = {"color": color, "marker": marker, "linestyle": linestyle}
    look = {name: value for name, value in look.items() if value is not None}
    for name, values in named.items():
        data = [_numbers(values, "y")] if x is None else [_numbers(x, "x"), _numbers(values, "y")]
        lone = len(data[0]) == 1  # a line through one point is invisible
        curves.plot(*data, style or "o" * lone, label=str(name), **look)

    def draw(ax: Any) -> str:
        lost = 0
        for curve in curves.shapes:
            points = curve.parts[0]
            drawable = np.isfinite(points) & ((points > 0) | [axis not in log for axis in "xy"])
            kept = drawable.all(axis=1, keepdims=True)
            ax.plot(*np.where(kept, points, np.nan).T, **curve.style)
            lost += int(np.sum(~kept))
        reason = "nicht endlich" + " oder auf einer logarithmischen Achse nicht positiv" * bool(log)
        return f"Es {'fehlt 1 Punkt' if lost == 1 else f'fehlen {lost} Punkte'}: {reason}." * bool(
            lost
        )

    explorer(title, "", panel)(draw).show()


def _numbers(values: Any, name: str) -> Array:
    try:
        numbers = np.atleast_1d(
            np.asarray([*values] if np.iterable(values) else values, dtype=float)
        )
    except (TypeError, ValueError):
        raise TypeError(f"{name} must hold numbers, got {values!r:.60}") from None
    if numbers.size == 0 or numbers.ndim > 2:
        raise ValueError(f"{name} must be a list or table of numbers, got shape {numbers.shape}")
    return numbers
