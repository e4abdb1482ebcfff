"""Single numbers: parameters, counts and sizes."""

import math
from decimal import Decimal
from numbers import Integral, Real
from typing import Any


def number(value: Any, name: str, *, positive: bool = False) -> float:
    """A finite number that is not negative or, if asked, positive."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"{name} must be a real number, got {value!r}")
    try:
        result = float(value)
    except OverflowError as error:
        raise ValueError(f"{name} is too large for float64; rescale it") from error
    too_small = result <= 0 if positive else result < 0
    if too_small or result > 1e300 or math.isnan(result):
        lowest = "> 0" if positive else ">= 0"
        raise ValueError(f"{name} must be {lowest} and at most 1e300, got {value}")
    return result


def bound(value: Any, name: str) -> float:
    """An upper bound, where None stands for ∞."""
    return math.inf if value is None else number(value, name)


def tolerance(tol: Any) -> float:
    """A positive gap at which to stop. None becomes 0, which asks for the default."""
    return 0.0 if tol is None else number(tol, "tol", positive=True)


def count(value: Any, name: str, minimum: int = 1) -> int:
    """A whole number of at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, got {value!r}")
    if int(value) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, got {value}")
    return int(value)


def limit(size: int, maximum: int, what: str) -> None:
    if size > maximum:
        raise ValueError(f"{what} is {size:,}, above the size limit of {maximum:,}")
