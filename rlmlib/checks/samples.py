"""Samples: a matrix X with one row per example, and one label for each row."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .containers import finite, place, shape, vector
from .pairing import Names, same_columns, same_rows


def features(X: ArrayLike, name: str = "X", n: int | None = None, names: Names = None) -> Array:
    """An m × n matrix, with `n` columns called `names` if those are known. A flat X is a column."""
    array = finite(X, name)
    if array.ndim == 0:
        raise ValueError(f"{name} must have one row per example, got a single number")
    array = array.reshape(len(array), -1)
    if n is not None and array.shape[1] != n:
        raise ValueError(f"{name} needs one row per example and {n} columns, got shape {shape(X)}")
    same_columns(X, name, names)
    return array


def labels(y: ArrayLike, name: str, m: int, classification: bool) -> Array:
    """One label for each of m examples; for classification −1 or +1."""
    array = vector(y, name)
    if len(array) != m:
        raise ValueError(f"lengths differ: {name} has {len(array)} labels for {m} examples")
    if classification and (np.abs(array) != 1).any():
        first = np.argmax(np.abs(array) != 1)
        raise ValueError(
            f"{name} must be -1 or +1 for a classification loss, found {array[first]}"
            f"{place([first])}; map labels such as 0/1 with np.where({name} == 1, 1, -1)"
        )
    return array


def examples(
    X: ArrayLike,
    y: ArrayLike,
    classification: bool,
    n: int | None = None,
    names: Names = None,
    suffix: str = "",
) -> tuple[Array, Array]:
    """Features and their labels. The messages call them X and y, followed by `suffix`."""
    X_name = f"X{suffix}"
    y_name = f"y{suffix}"
    rows = features(X, X_name, n, names)
    values = labels(y, y_name, len(rows), classification)
    same_rows(**{X_name: X, y_name: y})
    return rows, values
