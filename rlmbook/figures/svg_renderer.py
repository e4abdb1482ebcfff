"""A panel drawn as SVG without Matplotlib, for the page's Python. It imitates its twin."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from rlmlib.arrays import Array

from . import lettering
from .panel import AXES_HEIGHT, AXES_WIDTH, LEFT, LEGEND_TOP, TOP, WIDTH, Panel
from .recorder import Recorder, Shape
from .shorthand import MARKERS
from .style import EDGE_MARKER_SIZE, RC, Style
from .view import Mark, Scale, View

# In points, with y downwards.
X0 = 72 * LEFT  # the lower left corner of the axes
Y0 = 72 * (TOP + AXES_HEIGHT)
ACROSS = 72 * AXES_WIDTH
UP = 72 * AXES_HEIGHT
ROW = 1.4 * RC["legend.fontsize"]  # of the legend

LAYERS = {"area": 1, "bars": 1, "line": 2, "text": 3}
DASHES = {"--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65)}  # in line widths
OPENING = (
    "<g font-family='DejaVu Sans,Verdana,sans-serif' xml:space='preserve'>"
    f"<clipPath id='axes'><path d='M{X0} {Y0}h{ACROSS}v{-UP}h{-ACROSS}z'/></clipPath>"
    "<pattern id='hatch' width='4' height='4' patternUnits='userSpaceOnUse' "
    "patternTransform='rotate(45)'><path d='M2 0V4' stroke='black'/></pattern>"
)


@contextmanager
def opened(panels: Sequence[Panel]) -> Iterator[list["Canvas"]]:
    yield [Canvas(panel) for panel in panels]


class Canvas:
    view: View
    marks: list[Mark]

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.ax = Recorder(panel)

    def finish(self) -> None:
        self.view = View(self._scale("x"), self._scale("y"))
        if self.panel.equal:
            self.view = self.view.equal()
        self.marks = [
            _mark(shape)
            for kind in ("line", "bars")
            for shape in self.ax.shapes
            if shape.kind == kind and shape.parts
        ]

    def _scale(self, name: str) -> Scale:
        shapes = [each for each in self.ax.shapes if each.kind != "text" and each.across != name]
        points = np.vstack([np.empty((0, 2)), *(part for each in shapes for part in each.parts)])
        finite = points[np.isfinite(points).all(axis=1)]
        values = finite[:, "xy".index(name)]
        log = name in self.panel.log
        drawable = values[values > 0] if log else values
        least = drawable.min(initial=np.inf)
        most = values.max(initial=-np.inf)
        return Scale.around(least, most, self.ax.settings[f"{name}lim"], log)

    def pieces(self, backgrounds: object) -> tuple[list[str], float]:
        """The inside of an SVG, and the height of the legend in inches."""
        drawn = []
        for shape in sorted(self.ax.shapes, key=lambda s: s.style.get("zorder", LAYERS[s.kind])):
            parts = [_on_paper(self.view.shares(part, shape.across)) for part in shape.parts]
            clipped = shape.style.get("clip_on", shape.kind != "text")
            clip = " clip-path='url(#axes)'" if clipped else ""
            drawn.append(f"<g{clip}>{_shape(shape.kind, parts, shape.style)}</g>")
        for mark in self.marks:
            for x, y, marker in self.view.edge_markers(mark):
                look = {"marker": marker, "color": mark.color, "markersize": EDGE_MARKER_SIZE}
                drawn.append(_shape("line", [_on_paper(np.array([[x, y]]))], look))
        legend, rows = self._legend()
        return [OPENING, *self._axes(), *drawn, *legend, "</g>"], rows * ROW / 72

    def _axes(self) -> Iterator[str]:
        x_ticks = dict(enumerate(self.panel.categories)) or self.view.x.ticks()
        y_ticks = self.view.y.ticks()
        lines = f"M{X0} {Y0 - UP}V{Y0}h{ACROSS}"
        for place, text in x_ticks.items():
            x = X0 + ACROSS * float(self.view.x.share(place))
            lines += f"M{x:.1f} {Y0}v3.5"
            yield _text(x, Y0 + 15, text, ha="center")
        for place, text in y_ticks.items():
            y = Y0 - UP * float(self.view.y.share(place))
            lines += f"M{X0} {y:.1f}h-3.5"
            yield _text(X0 - 5.5, y, text, ha="right", va="center")
        yield f"<path d='{lines}' fill='none' stroke='black' stroke-width='.8'/>"

        texts = self.ax.settings
        widest_tick = max((lettering.width(text, 11) for text in y_ticks.values()), default=0)
        left_of_ticks = max(X0 - 12 - widest_tick, 9)
        yield _text(X0 + ACROSS / 2, Y0 + 29, texts["xlabel"], ha="center")
        yield _text(left_of_ticks, Y0 - UP / 2, texts["ylabel"], ha="center", rotation=90)
        yield _text(X0 + ACROSS / 2, Y0 - UP - 6, texts["title"], ha="center", fontsize=10.5)

    def _legend(self) -> tuple[list[str], int]:
        """Its pieces and its number of rows: in two columns if they fit, else in one."""
        named = [shape for shape in self.ax.shapes if _is_in_legend(shape)]
        named.sort(key=lambda shape: shape.kind == "bars")  # Matplotlib lists them last
        size = RC["legend.fontsize"]
        widths = [38 + lettering.width(shape.style["label"], size) for shape in named]
        for rows in (len(named) + 1) // 2, len(named):
            first_column = max(widths[:rows], default=0)
            width = first_column + max(widths[rows:], default=0)
            if width < 72 * WIDTH:
                break
        left = (72 * WIDTH - width + 11) / 2
        pieces = []
        for k, shape in enumerate(named):
            x = left if k < rows else left + first_column
            y = 72 * LEGEND_TOP + ROW * (k % rows + 0.4)
            pieces += _legend_sample(shape, x, y)
            pieces.append(_text(x + 27, y, shape.style["label"], va="center", fontsize=size))
        return pieces, rows


def _is_in_legend(shape: Shape) -> bool:
    label = shape.style.get("label", "")
    return bool(label) and not label.startswith("_")


def _legend_sample(shape: Shape, x: float, y: float) -> list[str]:
    """A short line with one marker, or a small box, to the right of (x, y)."""
    if shape.kind == "line":
        ends = np.array([[x, y], [x + 19, y]])
        middle = np.array([[x + 9.5, y]])
        line = _shape("line", [ends], shape.style | {"marker": ""})
        return [line, _shape("line", [middle], shape.style)]
    corners = np.array([[0, -3.3], [19, -3.3], [19, 3.3], [0, 3.3]])
    return [_shape(shape.kind, [corners + (x, y)], shape.style)]


def _mark(shape: Shape) -> Mark:
    label = shape.style.get("label", "_")
    color = shape.style["color"]
    if shape.kind == "bars":
        tips = np.array([box[2:].mean(axis=0) for box in shape.parts])
        return Mark(label, tips, False, color)
    return Mark(label, shape.parts[0], _joined(shape.style), color, shape.across)


def _joined(style: Style) -> bool:
    return style.get("linestyle") != "none"


def _on_paper(shares: Array) -> Array:
    return np.asarray(shares.clip(-1e3, 1e3) * (ACROSS, -UP) + (X0, Y0))


def _path(points: Array, end: str = "") -> str:
    """A point that is NaN lifts the pen."""
    known = ~np.isnan(points).any(axis=1)
    runs = np.split(points[known], np.cumsum(known)[~known].tolist())
    path = ""
    for run in runs:
        if len(run):
            template = "M" + "%.1f %.1f " * len(run)  # one formatting for all points is fastest
            path += template % tuple(run.ravel().tolist()) + end
    return path


def _stroke(color: Any, width: float, style: Style) -> str:
    pattern = style.get("linestyle", "-")
    dashes = pattern[1] if isinstance(pattern, tuple) else DASHES.get(pattern, ())
    array = " ".join(f"{width * dash:.1f}" for dash in dashes) or "none"
    return f"stroke='{color}' stroke-width='{width:.3f}' stroke-dasharray='{array}'"


def _shape(kind: str, parts: list[Array], style: Style) -> str:
    if kind == "text":
        x, y = parts[0][0]
        svg = _text(x, y, **style)
    elif kind == "line":
        svg = _line(parts[0], style)
    else:
        svg = _area(parts, style, default_edge="none" if kind == "bars" else style["color"])
    return f"<g opacity='{style['alpha']:.2f}'>{svg}</g>" if "alpha" in style else svg


def _line(points: Array, style: Style) -> str:
    svg = ""
    if _joined(style):
        stroke = _stroke(style["color"], style.get("linewidth", RC["lines.linewidth"]), style)
        svg += f"<path d='{_path(points)}' fill='none' {stroke}/>"
    if style.get("marker"):
        svg += _markers(points, style)
    return svg


def _area(parts: list[Array], style: Style, default_edge: str) -> str:
    outline = "".join(_path(part, "z") for part in parts)
    fill = style.get("facecolor", style["color"])
    stroke = _stroke(style.get("edgecolor", default_edge), style.get("linewidth", 1), style)
    svg = f"<path d='{outline}' fill='{fill}' {stroke}/>"
    if style.get("hatch"):
        svg += f"<path d='{outline}' fill='url(#hatch)'/>"
    return svg


def _markers(points: Array, style: Style) -> str:
    color = style["color"]
    scale = style.get("markersize", 6) / 2 or 1e-9
    edge_width = style.get("markeredgewidth", 1) / scale
    edge = _stroke(style.get("markeredgecolor", color), edge_width, {})
    one = f"<path d='{MARKERS[style['marker']]}' transform='translate(%.1f %.1f)scale({scale:g})'/>"
    finite = points[np.isfinite(points).all(axis=1)]
    paths = (one * len(finite)) % tuple(finite.ravel().tolist())
    return f"<g fill='{style.get('markerfacecolor', color)}' {edge}>{paths}</g>"


def _text(x: float, y: float, text: str, **style: Any) -> str:
    size = style.get("fontsize", RC["font.size"])
    anchor = {"center": "middle", "right": "end"}.get(style.get("ha", ""), "start")
    down = size * {"center": 0.35, "top": 0.8, "bottom": -0.2}.get(style.get("va", ""), 0)
    return (
        f"<text transform='translate({x:.1f} {y:.1f})rotate({-style.get('rotation', 0):g})' "
        f"y='{down:.1f}' font-size='{size:g}' text-anchor='{anchor}' "
        f"fill='{style.get('color', 'black')}'>{lettering.spans(text, size)}</text>"
    )
