"""Which part of the plane a panel shows: limits, ticks, and markers for what lies outside."""

import math
from typing import Any, NamedTuple

import numpy as np

from rlmlib.arrays import Array

from .panel import AXES_HEIGHT, AXES_WIDTH, Limits
from .style import de, scientific


class Mark(NamedTuple):
    """The points behind one line, one set of dots or one set of bars."""

    label: str
    points: Array
    joined: bool
    color: Any
    across: str = ""  # "x" or "y" if that coordinate is a share of the axis, as in `axhline`


class Scale(NamedTuple):
    """One axis."""

    low: float
    high: float
    log: bool

    @classmethod
    def around(cls, least: float, most: float, fixed: Limits, log: bool) -> "Scale":
        """Round limits, so that they hold still while the data moves a little."""
        if not least <= most:  # nothing was drawn
            least, most = 1.0, 1.0
        least = least if fixed[0] is None else fixed[0]
        most = most if fixed[1] is None else fixed[1]
        if None in fixed:
            low, high = (math.log10(least), math.log10(most)) if log else (least, most)
            if high - low <= 1e-9 * max(abs(low), abs(high), 1e-3):
                middle = high if fixed[0] is None else low
                low, high = middle - max(abs(middle), 1) / 2, middle + max(abs(middle), 1) / 2
            step = _round_step((high - low) / 10)
            low, high = math.floor(low / step + 1e-6) * step, math.ceil(high / step - 1e-6) * step
            low, high = low - (high - low) / 25, high + (high - low) / 25
            least = least if fixed[0] is not None else 10**low if log else low
            most = most if fixed[1] is not None else 10**high if log else high
        return cls(float(least), float(most), log)

    def share(self, values: Any) -> Array:
        """0 at the low end and 1 at the high end."""
        low, high, at = (
            np.log10(np.maximum(each, 1e-300)) if self.log else each
            for each in (self.low, self.high, values)
        )
        return np.asarray((at - low) / (high - low), dtype=float)

    def value(self, share: float) -> float:
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + (self.high - self.low) * share

    def ticks(self) -> dict[float, str]:
        low, high = sorted((self.low, self.high))
        if self.log and high >= 8 * low:
            first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
            factors = (1, 2, 5) if high < 150 * low else (1,)
            powers = [k for k in range(first, last + 1) if k % ((last - first) // 8 + 1) == 0]
            places = [factor * 10.0**k for k in powers for factor in factors]
        else:
            step = _round_step((high - low) / 7)
            places = [k * step for k in range(math.floor(low / step), math.ceil(high / step) + 1)]
        places = [place for place in places if -1e-9 <= self.share(place) <= 1 + 1e-9]
        plain = all(place == 0 or 1e-3 <= abs(place) < 1e4 for place in places)
        if plain or (not self.log and 1e-3 <= max(-low, high) <= 1e5):
            return {place: de(place, 8) for place in places}
        return {place: scientific(place, 4) for place in places}


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-6))


class View(NamedTuple):
    x: Scale
    y: Scale

    def equal(self) -> "View":
        """Widened until a unit is as long on both axes."""
        sides = (self.x, AXES_WIDTH), (self.y, AXES_HEIGHT)
        unit = max((scale.high - scale.low) / inches for scale, inches in sides)
        ends = (((scale.low + scale.high) / 2, unit * inches / 2) for scale, inches in sides)
        return View(*(Scale(middle - half, middle + half, False) for middle, half in ends))

    def shares(self, points: Array, across: str = "") -> Array:
        """The points in the unit square of the axes."""
        x, y = points.T
        return np.column_stack(
            [x if across == "x" else self.x.share(x), y if across == "y" else self.y.share(y)]
        )

    def edge_markers(self, mark: Mark) -> list[tuple[float, float, str]]:
        """Where in the unit square a mark leaves the view, and a triangle that points after it."""
        places = self.shares(mark.points, mark.across).clip(-1e6, 1e6)
        beyond = np.abs(places - 0.5).max(axis=1)
        inside, outside = beyond <= 0.5 + 1e-6, beyond > 0.5 + 1e-6  # NaN is neither
        if not outside.any():
            return []
        lost = places[outside]
        if mark.joined:
            start, end = places[:-1], places[1:]
            enter, leave = crossing(start, end)
            seen = enter <= leave
            lost = np.vstack(
                [
                    (start + share[:, None].clip(0, 1) * (end - start))[seen & gone]
                    for share, gone in ((enter, outside[:-1]), (leave, outside[1:]))
                ]
            )
            if not (seen.any() or inside.any()):
                lost = np.median(places[outside], axis=0, keepdims=True)
        markers = set()
        for x, y in lost:
            sideways = abs(x - 0.5) > abs(y - 0.5)
            shape = "<>"[int(x > 0.5)] if sideways else "v^"[int(y > 0.5)]
            markers.add((round(min(max(x, 0), 1), 2), round(min(max(y, 0), 1), 2), shape))
        return sorted(markers)


@np.errstate(all="ignore")
def crossing(start: Array, end: Array) -> tuple[Array, Array]:
    """The shares of each segment at which it enters and leaves the unit square, or reversed."""
    walls = np.array([-1e-9, 1 + 1e-9])[:, None, None]
    hits = (walls - start) / (end - start)
    return np.maximum(hits.min(axis=0).max(axis=1), 0), np.minimum(hits.max(axis=0).min(axis=1), 1)
