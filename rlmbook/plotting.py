"""One call with which readers plot their own results, alike on the page and in Jupyter."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rlmlib.arrays import Array

from .language import tr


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
    title: str | None = None,
    log: str = "",
    xlim: tuple[float | None, float | None] | None = None,
    ylim: tuple[float | None, float | None] | None = None,
) -> None:
    """Show `y` against `x`, or a single sequence against 0, 1, 2, ….

    For several curves, `y` is a dictionary from their names to their values, or has a column
    for each. `style` is a format as in Matplotlib, such as `"o"` for dots or `"r--"` for a dashed
    red line. `log` names the logarithmic axes: `"x"`, `"y"` or `"xy"`.

    It shows the picture and returns None. For example::

        plot(alphas, {"measured": measured, "bound": bounds}, "o-", xlabel="α", log="xy")
    """
    from .figures import Panel, explorer  # needs Matplotlib outside the page, unlike the exercises
    from .figures.recorder import Recorder

    if isinstance(y, str) and not style:  # plot(values, "o")
        style = y
        y = None
    if y is None:  # plot(values)
        y = x
        x = None
    if log not in ("", "x", "y", "xy", "yx"):
        raise ValueError(f"log must be 'x', 'y' or 'xy', got {log!r}")
    alt = tr("Ein Diagramm, das {y} gegen {x} aufträgt.", x=xlabel or "x", y=ylabel or "y")
    panel = Panel(xlabel=xlabel, xlim=xlim, ylabel=ylabel, ylim=ylim, alt=alt, log=log)

    # Through the page's axes in Jupyter too, so that both take and refuse the same.
    recorder = Recorder(panel)
    given = {"color": color, "marker": marker, "linestyle": linestyle}
    look = {name: value for name, value in given.items() if value is not None}
    curves = y if isinstance(y, Mapping) else {label: y}
    for name, values in curves.items():
        columns = [] if x is None else [_numbers(x, "x")]
        columns.append(_numbers(values, "y"))
        default_style = "o" if len(columns[0]) == 1 else ""  # a line needs two points
        recorder.plot(*columns, style or default_style, label=str(name), **look)

    def draw(ax: Any) -> str:
        left_out = 0
        for curve in recorder.shapes:
            points = curve.parts[0].copy()
            drawable = _drawable(points, log)
            points[~drawable] = np.nan  # which interrupts the line
            ax.plot(*points.T, **curve.style)
            left_out += int(np.sum(~drawable))
        return _what_is_missing(left_out, log)

    if title is None:
        explorer(tr("Dein Ergebnis"), "", panel, id="bild-dein-ergebnis")(draw).show()
    else:
        explorer(title, "", panel)(draw).show()


def _drawable(points: Array, log: str) -> Any:
    """For each row (x, y), whether it is finite, and positive on the logarithmic axes."""
    drawable = np.isfinite(points).all(axis=1)
    for axis in log:
        drawable &= points[:, "xy".index(axis)] > 0
    return drawable


def _what_is_missing(left_out: int, log: str) -> str:
    if left_out == 0:
        return ""
    if log:
        reason = tr("nicht endlich oder auf einer logarithmischen Achse nicht positiv")
    else:
        reason = tr("nicht endlich")
    if left_out == 1:
        return tr("Es fehlt 1 Punkt: {reason}.", reason=reason)
    return tr("Es fehlen {count} Punkte: {reason}.", count=left_out, reason=reason)


def _numbers(values: Any, name: str) -> Array:
    try:
        listed = list(values) if np.iterable(values) else [values]
        numbers = np.asarray(listed, dtype=float)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must hold numbers, got {values!r:.60}") from None
    if numbers.size == 0 or numbers.ndim > 2:
        raise ValueError(f"{name} must be a list or table of numbers, got shape {numbers.shape}")
    return numbers
