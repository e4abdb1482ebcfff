"""Lists, arrays and data frames of numbers, turned into arrays of float64."""

import math
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array
from .scalars import limit

MAX_ENTRIES = 200_000_000  # 1.6 GB in float64
MAX_SCALE = 1e50  # the solvers form fourth powers of the data, and float64 ends at 1e308


def shape(values: Any) -> tuple[int, ...]:
    """The shape that `values` claims, found without converting it."""
    if isinstance(values, list | tuple | range):
        return (len(values), *shape(values[0])) if values else (0,)
    return tuple(getattr(values, "shape", ()))


def place(index: Iterable[Any]) -> str:
    """Where an entry is, for the end of a message."""
    axes = [f"{axis} {i}" for axis, i in zip(("row", "column"), index, strict=False)]
    return f" at {', '.join(axes)} (counted from 0)" if axes else ""


def is_missing(cell: Any) -> bool:
    # The markers of pandas are recognised by name, so that it need not be imported.
    is_marker = type(cell).__name__ in ("NoneType", "NAType", "NaTType", "MaskedConstant")
    return is_marker or (isinstance(cell, Real | Decimal) and cell != cell)


def not_masked(values: Any, name: str) -> None:
    """Refuse masked entries, before `values` goes to code that would read what the mask hides."""
    parts = values if isinstance(values, list | tuple) else [values]
    if any(isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part) for part in parts):
        first = np.argwhere(np.ma.getmaskarray(np.ma.asarray(values)))[0]
        raise ValueError(f"{name} has a missing value{place(first)}")


def reals(values: ArrayLike, name: str) -> Array:
    """At most two axes of float64, with NaN wherever the container marks a missing value."""
    limit(math.prod(shape(values)), MAX_ENTRIES, f"the number of entries in {name}")
    is_plain = type(values) is np.ndarray and values.dtype == float
    array = np.asarray(values) if is_plain else _unpacked(values, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if array.ndim > 2:
        raise ValueError(f"{name} has {array.ndim} dimensions, at most 2 are allowed")
    if is_plain:
        return np.asarray(array, order="C")
    if array.dtype.kind == "O":
        array = _numbers_or_nan(array, name)
    try:
        with np.errstate(over="raise"):
            return np.asarray(array, dtype=np.float64, order="C")
    except (OverflowError, FloatingPointError) as error:
        raise ValueError(f"{name} holds a number too large for float64; rescale it") from error


def _unpacked(values: Any, name: str) -> NDArray[Any]:
    """An array of numbers or of Python objects, with NaN for each masked entry."""
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is a sparse matrix; pass {name}.toarray()")
    if hasattr(values, "get_columns"):  # polars turns dates beside numbers into numbers
        for column in values.get_columns():
            if column.dtype.is_temporal():
                raise TypeError(f"{name} must hold real numbers, not the times in {column.name!r}")
    try:
        masked: Any = np.ma.asarray(values)
        if masked.dtype.kind in "US":  # one word turns a whole list into text: find that word
            masked = np.ma.asarray(values, dtype=object)
    except ValueError as error:
        raise ValueError(f"{name} is ragged: its rows differ in length") from error
    array = np.asarray(masked.data)
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return np.where(masked.mask, np.nan, array) if np.ma.is_masked(masked) else array


def _numbers_or_nan(cells: NDArray[Any], name: str) -> NDArray[Any]:
    cells = cells.copy()
    for index, cell in np.ndenumerate(cells):
        if is_missing(cell):
            cells[index] = np.nan
        elif not isinstance(cell, Real | Decimal | np.bool_):
            raise TypeError(f"{name} must hold real numbers, found {cell!r:.60}{place(index)}")
    return cells


def finite(values: ArrayLike, name: str, smallest: float = 1 / MAX_SCALE) -> Array:
    """Finite reals, of a size that can be squared without overflow or underflow."""
    array = reals(values, name)
    with np.errstate(all="ignore"):  # one fast pass clears ordinary data
        if array.size * smallest**2 <= np.vdot(array, array) <= MAX_SCALE**2:
            return array
    if not np.isfinite(array).all():
        first = tuple(np.argwhere(~np.isfinite(array))[0])
        kind = "a missing" if np.isnan(array[first]) else "an infinite"
        raise ValueError(f"{name} has {kind} value{place(first)}")
    largest = np.abs(array).max()
    if largest > MAX_SCALE or 0 < largest < smallest:
        raise ValueError(
            f"the largest entry of {name} has size {largest:.3g}; rescale it by a fixed constant "
            f"to between {1 / MAX_SCALE:g} and {MAX_SCALE:g}, best near 1"
        )
    return array


def vector(values: ArrayLike, name: str, smallest: float = 1 / MAX_SCALE) -> Array:
    """A flat array. A single column counts as flat."""
    array = finite(values, name, smallest)
    if array.ndim == 0 or array.size != len(array):
        raise ValueError(f"{name} must be flat or a single column, got shape {array.shape}")
    return array.ravel()
