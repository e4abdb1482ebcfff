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
KEPT_BACKGROUNDS = 200


class Frame(NamedTuple):
    pictures: list[list[str]]  # for each panel, pieces that join to an SVG file
    readout: str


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
        parts, readout, views = self._parts(parameters) if parameters else self._at_start
        pictures = [
            [
                SVG.format(72 * WIDTH, 72 * (LEGEND_TOP + max(height, least) + 0.08)),
                *inside,
                "</svg>",
            ]
            for (inside, height), (_, least) in zip(parts, self._at_start[0], strict=True)
        ]
        return Frame(pictures, readout), views

    def scene(self, **parameters: Any) -> Scene:
        with self._drawn(parameters) as (canvases, readout):
            views, marks = [each.view for each in canvases], [each.marks for each in canvases]
        return Scene(views, marks, readout)

    def curves(self, **parameters: Any) -> list[dict[str, Array]]:
        """The data behind each panel's lines, dots and bars, by label."""
        panels = self.scene(**parameters).marks
        return [{mark.label: mark.points for mark in marks} for marks in panels]

    @cached_property
    def _at_start(self) -> tuple[list[tuple[list[str], float]], str, list[View]]:
        return self._parts({})

    def _parts(
        self, parameters: dict[str, Any]
    ) -> tuple[list[tuple[list[str], float]], str, list[View]]:
        if len(self._backgrounds) > KEPT_BACKGROUNDS:
            self._backgrounds.clear()
        with self._drawn(parameters) as (canvases, readout):
            parts = [canvas.pieces(self._backgrounds) for canvas in canvases]
        return parts, readout, [canvas.view for canvas in canvases]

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
    x, y = (float(scale.share(value)) for scale, value in zip(view, place, strict=True))
    return (LEFT + x * AXES_WIDTH) / WIDTH, (TOP + (1 - y) * AXES_HEIGHT) / WIDTH


def in_data(view: View, spot: XY) -> XY:
    """The inverse of `in_picture`."""
    x, y = (spot[0] * WIDTH - LEFT) / AXES_WIDTH, 1 - (spot[1] * WIDTH - TOP) / AXES_HEIGHT
    return view.x.value(x), view.y.value(y)
