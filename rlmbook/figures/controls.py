"""What a reader can move: a slider through given values, or a point in the plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..language import tr
from .style import numeral, scientific

XY = tuple[float, float]


@dataclass(frozen=True)
class Slider:
    """A parameter: its label as plain text, the values it can take, and the one it starts at.

    A number to start at that is not among the values joins them. `panels` may name for each
    value the panel that it is about, which is the one shown beside a proof where only one fits.
    """

    label: str
    values: Sequence[Any]
    start: Any
    panels: Sequence[int] = ()

    def __post_init__(self) -> None:
        values = [v.item() if isinstance(v, np.generic) else v for v in self.values]
        start = self.start
        if all(isinstance(value, Real) for value in [start, *values]):
            start = next((value for value in values if math.isclose(value, start)), start)
            if start not in values:
                descending = values != sorted(values)
                values = sorted([start, *values], reverse=descending)
        elif start not in values:
            raise ValueError(f"the start of {self.label!r} must be one of {values}, got {start!r}")
        vars(self).update(values=values, start=start)

    @property
    def texts(self) -> list[str]:
        """Each value with as many digits as it takes to tell them apart."""
        for digits in range(3, 13):
            texts = [_text(value, digits) for value in self.values]
            if len(set(texts)) == len(texts):
                break
        return texts


def _text(value: Any, digits: int) -> str:
    if not isinstance(value, Real):
        return str(value)
    number = float(value)
    return scientific(number, digits) if 0 < abs(number) < 1e-4 else numeral(number, digits)


@dataclass(frozen=True)
class Point:
    """A point (x, y) that the reader drags within `xlim`, `ylim` and `radius` of the origin.

    It lies in the panel, or panels, with the given index, and the drawing draws it. Until Python
    runs on the page, it moves through its `stops`.
    """

    label: str
    start: XY
    xlim: XY
    ylim: XY
    stops: Sequence[XY] = ()
    panel: int | tuple[int, ...] = 0
    radius: float = math.inf

    def __post_init__(self) -> None:
        start = _plain(self.start)
        stops = [_plain(stop) for stop in self.stops]
        if start not in stops:
            stops.insert(_place_among(stops, start), start)
        # The data may have been edited, and the point must be able to return to where it began.
        x, y = start
        vars(self).update(
            start=start,
            stops=stops,
            xlim=_widened(self.xlim, x),
            ylim=_widened(self.ylim, y),
            radius=max(self.radius, math.hypot(x, y)),
        )

    @property
    def panels(self) -> tuple[int, ...]:
        return self.panel if isinstance(self.panel, tuple) else (self.panel,)

    @property
    def values(self) -> Sequence[XY]:
        return self.stops

    @property
    def texts(self) -> list[str]:
        return [self.text(stop) for stop in self.stops]

    @staticmethod
    def text(place: XY) -> str:
        x, y = place
        return tr("({x}; {y})", x=numeral(round(x, 2)), y=numeral(round(y, 2)))

    def nearest(self, place: XY) -> XY:
        """The place itself, pulled back to where the point may be."""
        x = float(np.clip(place[0], *self.xlim))
        y = float(np.clip(place[1], *self.ylim))
        shrink = max(1.0, math.hypot(x, y) / self.radius)
        return x / shrink, y / shrink


def _widened(limits: XY, value: float) -> XY:
    return float(min(*limits, value)), float(max(*limits, value))


def _place_among(stops: list[XY], start: XY) -> int:
    """Beside the nearest stop, on the side that keeps ascending stops in order."""
    if not stops:
        return 0
    nearest = min(stops, key=lambda stop: math.dist(stop, start))
    index = stops.index(nearest)
    return index + 1 if start > nearest else index


def _plain(place: XY) -> XY:
    """Python's floats, without rounding noise or a negative zero."""
    x, y = (round(float(value), 12) + 0.0 for value in place)
    return x, y


Control = Slider | Point
