"""A subclass is honoured or refused, never half ignored."""

import math
from collections.abc import Callable
from typing import Protocol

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


@np.errstate(all="ignore")
def check_slope(loss: Probed, slope: Callable[[Array, Array], Array], method: str) -> None:
    """A chord of a convex function is steeper than its left end, and less steep than its right."""
    for ends, y, chord, noise in _chords(loss):
        left, right = slope(ends, np.full_like(ends, y))
        _refuse(loss, method, ends[0], (chord < left - noise) | (chord > right + noise))


def check_max_slope(loss: Probed) -> None:
    for ends, _, chord, noise in _chords(loss):
        sizes = np.abs(ends).max(axis=0)  # beyond 100, an exponential loss might overflow
        bounds = [loss.max_slope(size, 1.0) if size < 100 else math.inf for size in sizes]
        _refuse(loss, "max_slope", ends[0], np.abs(chord) > bounds + noise)


@np.errstate(all="ignore")
def _chords(loss: Probed) -> list[tuple[Array, float, Array, Array]]:
    """Short chords of a user's loss, near to y and far from it: ends, y, slopes and their noise."""
    chords = []
    for y in () if type(loss).__module__ == "rlmlib.losses" else (-1.0, 1.0):
        offsets = np.geomspace(1e-4, 1e6, 51)
        ends = np.sort(y + np.outer([1, 1.01], [*-offsets, *offsets]), axis=0)
        values = loss.value(ends, np.full_like(ends, y))
        chord = (values[1] - values[0]) / (ends[1] - ends[0])
        usual = np.abs(chord[np.abs(ends[0]) < 3]).max()
        chords.append((ends, y, chord, 1e-6 * (np.abs(chord) + usual)))
    return chords


def _refuse(loss: Probed, method: str, p: Array, wrong: Mask) -> None:
    if wrong.any():
        raise ValueError(
            f"{type(loss).__name__}.{method} does not fit its value near p = {p[wrong][0]:.4g}; "
            "a loss must be convex, and a subclass must override all methods that it changes"
        )
