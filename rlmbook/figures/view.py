"""Which part of the plane a panel shows: limits, ticks, and markers for what lies outside."""

import math
from typing import Any, NamedTuple

import numpy as np

from rlmlib.arrays import Array

from .panel import AXES_HEIGHT, AXES_WIDTH, Limits
from .style import numeral, scientific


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
            least = most = 1.0
        fixed_low, fixed_high = fixed
        low = least if fixed_low is None else fixed_low
        high = most if fixed_high is None else fixed_high
        if None not in fixed:
            return cls(float(low), float(high), log)

        if log:
            low = math.log10(low)
            high = math.log10(high)
        if high - low <= 1e-9 * max(abs(low), abs(high), 1e-3):  # one value, or beyond a limit
            middle = high if fixed_low is None else low
            half = max(abs(middle), 1) / 2
            low = middle - half
            high = middle + half
        low, high = _rounded_outwards(low, high)
        if log:
            low = 10**low
            high = 10**high
        return cls(
            float(low if fixed_low is None else fixed_low),
            float(high if fixed_high is None else fixed_high),
            log,
        )

    def share(self, values: Any) -> Array:
        """0 at the low end and 1 at the high end."""
        low = self._on_axis(self.low)
        high = self._on_axis(self.high)
        return np.asarray((self._on_axis(values) - low) / (high - low), dtype=float)

    def _on_axis(self, values: Any) -> Any:
        return np.log10(np.maximum(values, 1e-300)) if self.log else values

    def value(self, share: float) -> float:
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + (self.high - self.low) * share

    def ticks(self) -> dict[float, str]:
        low, high = sorted((self.low, self.high))
        if self.log and high >= 8 * low:
            places = _logarithmic_ticks(low, high)
        else:
            places = _even_ticks(low, high)
        places = [place for place in places if -1e-9 <= self.share(place) <= 1 + 1e-9]
        plain = all(place == 0 or 1e-3 <= abs(place) < 1e4 for place in places)
        if plain or (not self.log and 1e-3 <= max(-low, high) <= 1e5):
            return {place: numeral(place, 8) for place in places}
        return {place: scientific(place, 4) for place in places}


def _rounded_outwards(low: float, high: float) -> tuple[float, float]:
    """To multiples of a round step, and a margin beyond them."""
    step = _round_step((high - low) / 10)
    low = math.floor(low / step + 1e-6) * step
    high = math.ceil(high / step - 1e-6) * step
    margin = (high - low) / 25
    return low - margin, high + margin


def _logarithmic_ticks(low: float, high: float) -> list[float]:
    first = math.floor(math.log10(low))
    last = math.ceil(math.log10(high))
    stride = (last - first) // 8 + 1
    exponents = [k for k in range(first, last + 1) if k % stride == 0]
    factors = (1, 2, 5) if high < 150 * low else (1,)
    return [factor * 10.0**k for k in exponents for factor in factors]


def _even_ticks(low: float, high: float) -> list[float]:
    step = _round_step((high - low) / 7)
    return [k * step for k in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _round_step(least: float) -> float:
    """The next of …, 0.5, 1, 2, 5, 10, …."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-6))


class View(NamedTuple):
    x: Scale
    y: Scale

    def equal(self) -> "View":
        """Widened until a unit is as long on both axes."""
        units_per_inch = max(
            (self.x.high - self.x.low) / AXES_WIDTH, (self.y.high - self.y.low) / AXES_HEIGHT
        )
        x = _stretched(self.x, units_per_inch * AXES_WIDTH)
        y = _stretched(self.y, units_per_inch * AXES_HEIGHT)
        return View(x, y)

    def shares(self, points: Array, across: str = "") -> Array:
        """The points in the unit square of the axes."""
        x, y = points.T
        return np.column_stack(
            [x if across == "x" else self.x.share(x), y if across == "y" else self.y.share(y)]
        )

    def edge_markers(self, mark: Mark) -> list[tuple[float, float, str]]:
        """Where in the unit square a mark leaves the view, and a triangle that points after it."""
        places = self.shares(mark.points, mark.across).clip(-1e6, 1e6)
        from_middle = np.abs(places - 0.5).max(axis=1)
        inside = from_middle <= 0.5 + 1e-6
        outside = from_middle > 0.5 + 1e-6  # NaN is neither
        if not outside.any():
            return []
        lost = _where_a_line_leaves(places, inside, outside) if mark.joined else places[outside]
        markers = {(_on_edge(x), _on_edge(y), _triangle_towards(x, y)) for x, y in lost}
        return sorted(markers)


def _stretched(scale: Scale, length: float) -> Scale:
    middle = (scale.low + scale.high) / 2
    return Scale(middle - length / 2, middle + length / 2, False)


def _on_edge(share: float) -> float:
    return round(min(max(share, 0), 1), 2)


def _triangle_towards(x: float, y: float) -> str:
    if abs(x - 0.5) > abs(y - 0.5):
        return ">" if x > 0.5 else "<"
    return "^" if y > 0.5 else "v"


def _where_a_line_leaves(places: Array, inside: Any, outside: Any) -> Array:
    """Its crossings with the unit square's edge, or its middle if it stays outside."""
    start = places[:-1]
    end = places[1:]
    enter, leave = _crossing(start, end)
    seen = enter <= leave
    if not (seen.any() or inside.any()):
        return np.asarray(np.median(places[outside], axis=0, keepdims=True))
    entries = start + enter[:, None].clip(0, 1) * (end - start)
    exits = start + leave[:, None].clip(0, 1) * (end - start)
    return np.vstack([entries[seen & outside[:-1]], exits[seen & outside[1:]]])


@np.errstate(all="ignore")
def _crossing(start: Array, end: Array) -> tuple[Array, Array]:
    """The shares of each segment at which it enters and leaves the unit square, or reversed."""
    walls = np.array([-1e-9, 1 + 1e-9])[:, None, None]
    hits = (walls - start) / (end - start)  # by wall, segment and coordinate
    enter = hits.min(axis=0).max(axis=1)
    leave = hits.max(axis=0).min(axis=1)
    return np.maximum(enter, 0), np.minimum(leave, 1)
