"""Refuses a row that sums up other rows, and so is no example. Its name or its numbers tell.

A row with a gap needs no check, since it never becomes an example.
"""

from collections.abc import Collection, Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Array
from ..checks import is_missing
from .errors import TableError
from .frames import Table
from .kinds import is_empty
from .names import folded

_NAMES = {
    *("summe", "zwischensumme", "gesamtsumme", "gesamt", "insgesamt", "gesamtergebnis", "zusammen"),
    *("mittelwert", "durchschnitt", "standardabweichung", "median", "minimum", "maximum"),
    *("sum", "subtotal", "total", "totals", "grand total", "all", "mean", "average", "avg", "std"),
    *("σ", "∑", "ø", "⌀"),
}
_LAST_ROWS = 3  # a sum, a mean and one more may stand below a table
_FEWEST_SUMMANDS = 6  # with fewer, as in 1 + 2 = 3, a match is often chance


def refuse_by_name(row_names: Iterable[tuple[Any, Any]], table: Table) -> None:
    for row, name in row_names:
        if isinstance(name, str) and folded(name).rstrip(":.") in _NAMES and _is_full(row, table):
            raise TableError(
                f"row {row} is called {name!r}, so it seems to sum up other rows; "
                "remove it or, if it is an example, give it another name",
                "summary",
                row=row,
            )


def refuse_by_numbers(table: Table, ranges: Collection[Any]) -> None:
    """Looks at the first row and the last ones, in the columns that are named in `ranges`."""
    table = {name: column for name, column in table.items() if not is_empty(column)}
    columns = [column for name, column in table.items() if name in ranges]
    if len(columns) < 2:
        return
    rows = list(columns[0])
    numbers = np.array([[_number(cell) for cell in column.values()] for column in columns]).T
    candidates = [(i, numbers[:i]) for i in range(len(rows))[-_LAST_ROWS:]]
    candidates.append((0, numbers[1:]))
    for i, others in candidates:
        if _is_full(rows[i], table) and _sums_up(numbers[i], others):
            raise TableError(
                f"row {rows[i]} holds the sums or means of the other rows; "
                "remove it or, if it is an example, move it to the middle of the table",
                "summary",
                row=rows[i],
            )


def _is_full(row: Any, table: Table) -> bool:
    return not any(is_missing(column.get(row)) for column in table.values())


def _number(cell: Any) -> float:
    """NaN for a gap, and for what is refused later anyway."""
    if is_missing(cell) or not isinstance(cell, Real | Decimal):
        return np.nan
    return float(cell) if abs(cell) < 1e100 else np.nan  # type: ignore[operator]


def _sums_up(row: Array, others: Array) -> bool:
    columns = [column[~np.isnan(column)] for column in others.T]
    if np.isnan(row).any() or min(len(column) for column in columns) < 2:
        return False
    has_twin = (others == row).all(axis=1).any()  # then such numbers are ordinary
    pairs = list(zip(row, columns, strict=True))
    telling = [column for value, column in pairs if (column != value).any()]
    summands = sum(np.count_nonzero(column) for column in telling)
    if has_twin or len(telling) < 2 or summands < _FEWEST_SUMMANDS:
        return False
    return all(_is_sum_or_mean(value, column) for value, column in pairs)


def _is_sum_or_mean(value: float, column: Array) -> bool:
    """Up to the rounding of its last digit, as far as that is small against the column's spread."""
    decimals = np.format_float_positional(value).partition(".")[2]
    half_digit = 10.0 ** -len(decimals) / 2
    slack = 1e-9 * abs(value)
    ceiling = np.ptp(column) / 50
    is_mean = abs(value - column.mean()) <= min(half_digit, ceiling) + slack
    is_sum = abs(value - column.sum()) <= min(half_digit * len(column), ceiling) + slack
    return bool(is_mean or is_sum)
