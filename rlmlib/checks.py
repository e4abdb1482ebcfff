"""The one gate that all input passes: it becomes float64, or an error that names the cause."""

import inspect
import math
import warnings
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Index = NDArray[np.intp]
Mask = NDArray[np.bool_]
Names = tuple[str, ...] | str | None  # of the columns of a data frame, or of a series

MAX_ENTRIES = 200_000_000  # 1.6 GB in float64
MAX_SCALE = 1e50  # the solvers form fourth powers of the data, and float64 ends at 1e308


def number(value: Any, name: str, *, positive: bool = False) -> float:
    """A finite number that is not negative or, if asked, positive."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"{name} must be a real number, got {value!r}")
    result = float(value if isinstance(value, float) else reals(value, name))  # type: ignore[arg-type]
    if not 0 <= result <= 1e300 or (positive and result == 0):
        lowest = "> 0" if positive else ">= 0"
        raise ValueError(f"{name} must be {lowest} and at most 1e300, got {value}")
    return result


def count(value: Any, name: str, minimum: int = 1) -> int:
    """A whole number of at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, got {value!r}")
    if int(value) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, got {value}")
    return int(value)


def shape(values: Any) -> tuple[int, ...]:
    """The shape that `values` claims, found without converting it."""
    if isinstance(values, list | tuple | range):
        return (len(values), *(shape(values[0]) if values else ()))
    return tuple(getattr(values, "shape", ()))


def limit(size: int, maximum: int, what: str) -> None:
    if size > maximum:
        raise ValueError(f"{what} is {size:,}, above the size limit of {maximum:,}")


def is_missing(cell: Any) -> bool:
    # The markers of pandas are recognised by name, so that it need not be imported.
    marker = type(cell).__name__ in ("NoneType", "NAType", "NaTType", "MaskedConstant")
    return marker or (isinstance(cell, Real | Decimal) and cell != cell)


def _place(index: Any) -> str:
    axes = [f"{axis} {i}" for axis, i in zip(("row", "column"), index, strict=False)]
    return f" at {', '.join(axes)} (counted from 0)" if axes else ""


def reals(values: ArrayLike, name: str) -> Array:
    """At most two axes of float64, with NaN wherever the container marks a missing value."""
    limit(math.prod(shape(values)), MAX_ENTRIES, f"the number of entries in {name}")
    if type(values) is np.ndarray and values.dtype == float and values.ndim <= 2 and values.size:
        return np.asarray(values, order="C")
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is a sparse matrix; pass {name}.toarray()")
    for column in getattr(values, "get_columns", list)():  # polars casts dates beside numbers
        if column.dtype.is_temporal():
            raise TypeError(f"{name} must hold real numbers, not the times in {column.name!r}")
    try:
        masked: Any = np.ma.asarray(values)
        if masked.dtype.kind in "US":  # one word turns a whole list into text: find that word
            masked = np.ma.asarray(values, dtype=object)
    except ValueError as error:
        raise ValueError(f"{name} is ragged: its rows differ in length") from error
    array = np.asarray(masked.data)
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if array.ndim > 2:
        raise ValueError(f"{name} has {array.ndim} dimensions, at most 2 are allowed")
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if np.ma.is_masked(masked):
        array = np.where(masked.mask, np.nan, array)
    if array.dtype.kind == "O":
        array = array.copy()
        for index, cell in np.ndenumerate(array):
            if is_missing(cell):
                array[index] = np.nan
            elif not isinstance(cell, Real | Decimal | np.bool_):
                raise TypeError(f"{name} must hold real numbers, found {cell!r:.60}{_place(index)}")
    try:
        with np.errstate(over="raise"):
            return np.asarray(array, dtype=np.float64, order="C")
    except (OverflowError, FloatingPointError) as error:
        raise ValueError(f"{name} holds a number too large for float64; rescale it") from error


def finite(values: ArrayLike, name: str, smallest: float = 1 / MAX_SCALE) -> Array:
    """Finite reals, of a size that can be squared without overflow or underflow."""
    array = reals(values, name)
    with np.errstate(all="ignore"):  # one fast pass clears ordinary data
        if array.size * smallest**2 <= np.vdot(array, array) <= MAX_SCALE**2:
            return array
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0])
        kind = "a missing" if np.isnan(array[index]) else "an infinite"
        raise ValueError(f"{name} has {kind} value{_place(index)}")
    largest = np.abs(array).max()
    if largest > MAX_SCALE or 0 < largest < smallest:
        raise ValueError(
            f"the largest entry of {name} has size {largest:.3g}; rescale it by a fixed constant "
            f"to between {1 / MAX_SCALE:g} and {MAX_SCALE:g}, best near 1"
        )
    return array


def column_names(X: Any) -> Names:
    if hasattr(X, "columns"):
        return tuple(map(str, X.columns))
    return None if getattr(X, "name", None) in (None, "") else str(X.name)


def features(X: ArrayLike, name: str = "X", n: int | None = None, names: Names = None) -> Array:
    """An m × n matrix, with `n` columns called `names` if those are known. A flat X is a column."""
    array = finite(X, name)
    if array.ndim == 0:
        raise ValueError(f"{name} must have one row per example, got a single number")
    array = array.reshape(len(array), -1)
    if n is not None and array.shape[1] != n:
        raise ValueError(f"{name} needs one row per example and {n} columns, got shape {shape(X)}")
    if names and (found := column_names(X)) not in (None, names):
        message = f"{name} has the columns {found!r}, expected {names!r}"
        if isinstance(names, tuple) and isinstance(found, tuple):
            raise ValueError(message)
        if found != (names,) and names != (found,):  # a series' name may be a leftover: only warn
            warn(message)
    return array


def vector(values: ArrayLike, name: str, smallest: float = 1 / MAX_SCALE) -> Array:
    """A flat array. A single column counts as flat."""
    array = finite(values, name, smallest)
    if array.ndim == 0 or array.size != len(array):
        raise ValueError(f"{name} must be flat or a single column, got shape {array.shape}")
    return array.ravel()


def labels(y: ArrayLike, m: int, classification: bool, name: str = "y") -> Array:
    """One label for each of m examples; for classification −1 or +1."""
    array = vector(y, name)
    if len(array) != m:
        raise ValueError(f"lengths differ: {name} has {len(array)} labels for {m} examples")
    if classification and (wrong := np.flatnonzero(np.abs(array) != 1)).size:
        raise ValueError(
            f"{name} must be -1 or +1 for a classification loss, found {array[wrong[0]]}"
            f"{_place(wrong[:1])}; map labels such as 0/1 with np.where({name} == 1, 1, -1)"
        )
    return array


def same_order(first: Any, second: Any, what: str) -> None:
    """Warn if two pandas indexes hold the same labels in different orders."""
    if not (hasattr(first, "equals") and hasattr(second, "equals")) or first.equals(second):
        return
    if set(first) == set(second):
        warn(
            f"{what} have the same index in different orders, but are matched by position; "
            "align them with .loc, or pass .to_numpy() if the positions are right"
        )


def examples(
    X: ArrayLike,
    y: ArrayLike,
    classification: bool,
    n: int | None = None,
    names: Names = None,
    suffix: str = "",
) -> tuple[Array, Array]:
    """Features and their labels. The messages call them X and y, followed by `suffix`."""
    rows = features(X, f"X{suffix}", n, names)
    values = labels(y, len(rows), classification, f"y{suffix}")
    same_order(getattr(X, "index", None), getattr(y, "index", None), f"X{suffix} and y{suffix}")
    return rows, values


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the caller's line, since Python shows a warning once for each place."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("rlmlib."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)


def frozen(array: Array) -> Array:
    """Makes one of the library's own results read-only."""
    array.flags.writeable = False
    return array


class ReadOnly:
    """A result whose arrays stay read-only through pickle and deepcopy."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            vars(self)[name] = frozen(value) if isinstance(value, np.ndarray) else value
