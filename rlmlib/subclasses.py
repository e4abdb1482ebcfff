"""A subclass is honoured or refused, never half ignored."""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from .arrays import Array, Mask


class Probed(Protocol):
    """What is needed of a loss to probe it."""

    def value(self, p: Array, y: Array) -> Array: ...
    def max_slope(self, p_max: float, y_max: float) -> float: ...


def not_overridden(part: object, base: type, *methods: str) -> None:
    """Refuse a subclass that changes what the solvers do not call but take for granted."""
    for method in methods:
        if getattr(type(part), method, None) is not getattr(base, method, None):
            raise TypeError(
                f"{type(part).__name__} overrides {base.__name__}.{method}, which the solvers "
                "would ignore; only a new loss can change what is minimised"
            )


class Chords(NamedTuple):
    """Short chords of a loss, for one label y."""

    y: float
    ends: Array  # two rows: the left and the right values of p
    slopes: Array
    noise: Array  # what rounding may have done to the slopes


@np.errstate(all="ignore")
def check_slope(loss: Probed, slope: Callable[[Array, Array], Array], method: str) -> None:
    """A chord of a convex function is steeper than its left end, and less steep than its right."""
    for chords in _chords(loss):
        at_left, at_right = slope(chords.ends, np.full_like(chords.ends, chords.y))
        too_flat = chords.slopes < at_left - chords.noise
        too_steep = chords.slopes > at_right + chords.noise
        _refuse(loss, method, chords.ends[0], too_flat | too_steep)


def check_max_slope(loss: Probed) -> None:
    for chords in _chords(loss):
        p_sizes = np.abs(chords.ends).max(axis=0)  # beyond 100, an exponential loss might overflow
        bounds = [loss.max_slope(size, 1.0) if size < 100 else math.inf for size in p_sizes]
        too_steep = np.abs(chords.slopes) > bounds + chords.noise
        _refuse(loss, "max_slope", chords.ends[0], too_steep)


def _chords(loss: Probed) -> list[Chords]:
    """For both classes, or none at all for one of the library's own losses."""
    if type(loss).__module__ == "rlmlib.losses":
        return []
    return [_chords_for(loss, y) for y in (-1.0, 1.0)]


@np.errstate(all="ignore")
def _chords_for(loss: Probed, y: float) -> Chords:
    """Near to p = y and far from it, on both sides."""
    distances = np.geomspace(1e-4, 1e6, 51)
    offsets = np.concatenate([-distances, distances])
    ends = np.sort([y + offsets, y + 1.01 * offsets], axis=0)
    values = loss.value(ends, np.full_like(ends, y))
    slopes = (values[1] - values[0]) / (ends[1] - ends[0])
    usual_slope = np.abs(slopes[np.abs(ends[0]) < 3]).max()
    return Chords(y, ends, slopes, noise=1e-6 * (np.abs(slopes) + usual_slope))


def _refuse(loss: Probed, method: str, p: Array, wrong: Mask) -> None:
    if wrong.any():
        raise ValueError(
            f"{type(loss).__name__}.{method} does not fit its value near p = {p[wrong][0]:.4g}; "
            "a loss must be convex, and a subclass must override all methods that it changes"
        )
