"""What a reader can move: a slider through given values, or a point in the plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from .style import de, scientific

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
                values = sorted([start, *values], reverse=values != sorted(values))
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
    return scientific(number, digits) if 0 < abs(number) < 1e-4 else de(number, digits)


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
        x, y = start = _plain(self.start)
        # The data may have been edited, and the point must be able to return to where it began.
        xlim, ylim = (
            (float(min(*ends, v)), float(max(*ends, v)))
            for ends, v in ((self.xlim, x), (self.ylim, y))
        )
        stops = [_plain(stop) for stop in self.stops]
        if start not in stops:
            after = min(range(len(stops)), key=lambda k: math.dist(stops[k], start), default=0)
            stops.insert(after + (bool(stops) and start > stops[after]), start)
        radius = max(self.radius, math.hypot(x, y))
        vars(self).update(start=start, xlim=xlim, ylim=ylim, stops=stops, radius=radius)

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
        return "({}; {})".format(*(de(round(value, 2)) for value in place))

    def nearest(self, place: XY) -> XY:
        """The place itself, pulled back to where the point may be."""
        x, y = (
            float(np.clip(v, *ends)) for v, ends in zip(place, (self.xlim, self.ylim), strict=True)
        )
        shrink = max(1.0, math.hypot(x, y) / self.radius)
        return x / shrink, y / shrink


def _plain(place: XY) -> XY:
    x, y = (round(float(value), 12) + 0.0 for value in place)
    return x, y


Control = Slider | Point
