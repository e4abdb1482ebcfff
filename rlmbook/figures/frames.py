"""One drawing function with named parameters: the source of the widget, the page and the still."""

import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from rlmlib.arrays import Array

from .controls import XY, Control, Point
from .panel import AXES_HEIGHT, AXES_WIDTH, LEFT, LEGEND_TOP, TOP, WIDTH, Panel
from .view import Mark, View

if sys.platform == "emscripten":  # Matplotlib's build for the browser is on neither PyPI nor npm
    from . import svg_renderer as renderer
else:
    from . import matplotlib_renderer as renderer

Draw = Callable[..., str]
Position = tuple[int, ...]  # for each control, the index of its value

SVG = (
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
    "width='{0:.0f}pt' height='{1:.0f}pt' viewBox='0 0 {0:.0f} {1:.0f}' stroke-linejoin='round'>"
)
BOTTOM_MARGIN = 0.08  # inches
KEPT_BACKGROUNDS = 200


class Frame(NamedTuple):
    pictures: list[list[str]]  # for each panel, pieces that join to an SVG file
    readout: str


class _Painted(NamedTuple):
    """One panel at one position."""

    pieces: list[str]
    legend_height: float  # in inches
    view: View


class Scene(NamedTuple):
    """What one position shows, as numbers."""

    views: list[View]
    marks: list[list[Mark]]
    readout: str


@dataclass(frozen=True, eq=False)
class Drawing:
    """`draw(*axes, **parameters)` draws and returns a line of text.

    In all methods, a parameter that is left out is at its start.
    """

    draw: Draw
    title: str
    caption: str
    panels: Sequence[Panel]
    sliders: dict[str, Control]
    id: str = ""
    _backgrounds: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def start(self) -> Position:
        return tuple(list(slider.values).index(slider.start) for slider in self.sliders.values())

    def positions(self) -> Iterator[Position]:
        return product(*(range(len(slider.values)) for slider in self.sliders.values()))

    def parameters(self, position: Position) -> dict[str, Any]:
        named = zip(self.sliders.items(), position, strict=True)
        return {name: slider.values[k] for (name, slider), k in named}

    @property
    def points(self) -> dict[str, Point]:
        return {name: each for name, each in self.sliders.items() if isinstance(each, Point)}

    def frame(self, position: Position) -> Frame:
        return self.render(self.parameters(position))[0]

    def render(self, parameters: dict[str, Any]) -> tuple[Frame, list[View]]:
        """The pictures, never lower than at the start, so that the sliders beneath stay put."""
        panels, readout = self._paint(parameters) if parameters else self._at_start
        panels_at_start, _ = self._at_start
        pictures = []
        for panel, at_start in zip(panels, panels_at_start, strict=True):
            legend_height = max(panel.legend_height, at_start.legend_height)
            height = LEGEND_TOP + legend_height + BOTTOM_MARGIN
            pictures.append([SVG.format(72 * WIDTH, 72 * height), *panel.pieces, "</svg>"])
        return Frame(pictures, readout), [panel.view for panel in panels]

    def scene(self, **parameters: Any) -> Scene:
        with self._drawn(parameters) as (canvases, readout):
            views = [canvas.view for canvas in canvases]
            marks = [canvas.marks for canvas in canvases]
        return Scene(views, marks, readout)

    def curves(self, **parameters: Any) -> list[dict[str, Array]]:
        """The data behind each panel's lines, dots and bars, by label."""
        panels = self.scene(**parameters).marks
        return [{mark.label: mark.points for mark in marks} for marks in panels]

    @cached_property
    def _at_start(self) -> tuple[list[_Painted], str]:
        return self._paint({})

    def _paint(self, parameters: dict[str, Any]) -> tuple[list[_Painted], str]:
        if len(self._backgrounds) > KEPT_BACKGROUNDS:
            self._backgrounds.clear()
        panels = []
        with self._drawn(parameters) as (canvases, readout):
            for canvas in canvases:
                pieces, legend_height = canvas.pieces(self._backgrounds)
                panels.append(_Painted(pieces, legend_height, canvas.view))
        return panels, readout

    @contextmanager
    def _drawn(self, parameters: dict[str, Any], **layout: bool) -> Iterator[tuple[list[Any], str]]:
        with renderer.opened(self.panels, **layout) as canvases:
            values = self.parameters(self.start) | parameters
            readout = self.draw(*(canvas.ax for canvas in canvases), **values)
            for canvas in canvases:
                canvas.finish()
            yield canvases, readout or ""


def in_picture(view: View, place: XY) -> XY:
    """How far right and down a place lies in its picture, in widths of the picture."""
    x, y = place
    right = LEFT + float(view.x.share(x)) * AXES_WIDTH
    down = TOP + (1 - float(view.y.share(y))) * AXES_HEIGHT
    return right / WIDTH, down / WIDTH


def in_data(view: View, spot: XY) -> XY:
    """The inverse of `in_picture`."""
    right, down = spot
    x_share = (right * WIDTH - LEFT) / AXES_WIDTH
    y_share = 1 - (down * WIDTH - TOP) / AXES_HEIGHT
    return view.x.value(x_share), view.y.value(y_share)
