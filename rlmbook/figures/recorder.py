"""The part of Matplotlib's `Axes` that the book's drawings use, as a list of shapes."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from rlmlib.arrays import Array

from . import shorthand
from .panel import Panel
from .style import BLACK, Style

SHORT = {"lw": "linewidth", "ls": "linestyle", "ms": "markersize", "c": "color"}
SHORT |= {"mfc": "markerfacecolor", "mec": "markeredgecolor", "mew": "markeredgewidth"}
COLORS = "color", "facecolor", "edgecolor", "markerfacecolor", "markeredgecolor"
# Each keyword with what checks its value and spells it out.
KNOWN: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(COLORS, shorthand.color),
    **dict.fromkeys(("linewidth", "markersize", "markeredgewidth", "alpha", "zorder"), float),
    **dict.fromkeys(("fontsize", "rotation"), float),
    **dict.fromkeys(("label", "text", "ha", "va", "hatch"), str),
    **{"linestyle": shorthand.linestyle, "marker": shorthand.marker, "clip_on": bool},
}


class Shape(NamedTuple):
    kind: str  # "line", "area", "bars" or "text"
    parts: list[Array]  # each with a row (x, y) a point
    style: Style
    across: str = ""  # as in `Mark`


def _points(x: Any, y: Any) -> Array:
    return np.column_stack(np.broadcast_arrays(np.atleast_1d(x), y)).astype(float)


def _box(left: float, right: float, bottom: float, top: float) -> Array:
    return _points([left, right, right, left], [bottom, bottom, top, top])


class Recorder:
    def __init__(self, panel: Panel) -> None:
        self.shapes: list[Shape] = []
        self.settings: dict[str, Any] = {}
        self.set(xlabel=panel.xlabel, ylabel=panel.ylabel, title=panel.title)
        self.set(xlim=panel.xlim or (None, None), ylim=panel.ylim or (None, None))
        # Lines and areas each go through the colours by themselves.
        self._line_colors = count()
        self._area_colors = count()

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"ax.{name} needs Matplotlib, which the page lacks; use Jupyter")

    def _add(self, kind: str, parts: list[Array], style: Style, across: str = "") -> None:
        style = {SHORT.get(name, name): value for name, value in style.items() if value is not None}
        unknown = style.keys() - KNOWN.keys()
        if unknown:
            raise TypeError(f"{min(unknown)} needs Matplotlib, which the page lacks; use Jupyter")
        if "color" not in style:
            style["color"] = self._default_color(kind, across)
        style = {name: KNOWN[name](value) for name, value in style.items()}
        self.shapes.append(Shape(kind, parts, style, across))

    def _default_color(self, kind: str, across: str) -> str:
        if kind == "text":
            return BLACK
        if across:
            return "C0"
        colors = self._line_colors if kind == "line" else self._area_colors
        return f"C{next(colors)}"

    def set(self, **settings: Any) -> None:
        for name in settings.keys() - {"xlim", "ylim", "xlabel", "ylabel", "title"}:
            getattr(self, f"set_{name}")  # raises, with the name of what is missing
        self.settings |= settings

    def get_xlim(self) -> Any:
        return self.settings["xlim"]

    def get_ylim(self) -> Any:
        return self.settings["ylim"]

    def plot(self, *arguments: Any, **style: Any) -> None:
        """Any number of curves, each as `[x,] y[, format]`."""
        rest = list(arguments)
        while rest:
            first = rest.pop(0)
            if rest and not isinstance(rest[0], str):
                x = first
                y = rest.pop(0)
            else:
                x = np.arange(len(np.atleast_1d(first)))
                y = first
            has_format = rest and isinstance(rest[0], str)
            short = shorthand.from_format(rest.pop(0)) if has_format else {}
            xs = np.atleast_2d(np.transpose(x))  # a row a curve
            ys = np.atleast_2d(np.transpose(y))
            if xs.shape[1] != ys.shape[1]:
                raise ValueError(f"x has {xs.shape[1]} values, but y has {ys.shape[1]}")
            for curve in zip(*np.broadcast_arrays(xs, ys), strict=True):
                self._add("line", [_points(*curve)], short | style)

    def axhline(self, y: float = 0, **style: Any) -> None:
        self._add("line", [_points([0, 1], y)], style, "x")

    def axvline(self, x: float = 0, **style: Any) -> None:
        self._add("line", [_points(x, [0, 1])], style, "y")

    def axhspan(self, bottom: float, top: float, **style: Any) -> None:
        self._add("area", [_box(0, 1, bottom, top)], style, "x")

    def axvspan(self, left: float, right: float, **style: Any) -> None:
        self._add("area", [_box(left, right, 0, 1)], style, "y")

    def fill(self, x: Any, y: Any, **style: Any) -> None:
        self._add("area", [_points(x, y)], style)

    def fill_between(self, x: Any, y1: Any, y2: Any = 0, **style: Any) -> None:
        self._add("area", [np.vstack([_points(x, y1), _points(x, y2)[::-1]])], style)

    def bar(self, x: Any, height: Any, width: Any = 0.8, bottom: Any = 0, **style: Any) -> None:
        bars = np.broadcast(np.atleast_1d(x), height, width, bottom)
        self._add("bars", [_box(x - w / 2, x + w / 2, b, b + h) for x, h, w, b in bars], style)

    def text(self, x: float, y: float, text: str, **style: Any) -> None:
        self._add("text", [_points(x, y)], style | {"text": text})
