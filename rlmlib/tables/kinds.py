"""The two kinds of column, a range and a set of categories, and the numbers that each gives."""

import re
from collections.abc import Collection, Iterable, Sequence, Set
from typing import Any

import numpy as np

from .. import checks
from ..arrays import Array
from ..checks import is_missing
from .errors import TableError, TableTypeError
from .frames import Column
from .names import matcher, tidy

Range = tuple[float, float]
Kind = Range | Set[object]

_DIGITS_AND_MARKS = re.compile(r"[-+]?\d[\d.,' ]*([eE][-+]?\d+)?")
_GAPS_TO_PANDAS = {"none", "na", "n/a", "nan", "-nan", "null", "<na>", "#na", "#n/a"}


def as_range(limits: Any, name: str) -> Range:
    what = f"the range of {name!r} (categories go in a set)"
    try:
        ends = checks.vector(limits, what)
    except (TypeError, ValueError) as error:
        refusal = TableTypeError if isinstance(error, TypeError) else TableError
        raise refusal(str(error), "range", column=name) from None
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise TableError(
            f"{what} must be (low, high) with low < high, got {limits}", "range", column=name
        )
    return float(ends[0]), float(ends[1])


def as_categories(values: Collection[object], name: str) -> frozenset[object]:
    tidied = {tidy(value) for value in values}
    if not tidied or len(tidied) < len(values) or any(is_missing(value) for value in tidied):
        raise TableError(
            f"the values of {name!r} must be different and not blank, got {values!r}",
            "categories",
            column=name,
        )
    return frozenset(values)


def scaled(column: Column, name: str, limits: Range) -> Array:
    """The column's numbers, with the range mapped to [−1, 1]."""
    _refuse_text(column, name)
    _refuse_gaps(column, name)
    values = checks.vector(list(column.values()), f"column {name!r}", smallest=0)
    low, high = limits
    for row, value in zip(column, values, strict=True):
        if not low <= value <= high:
            raise TableError(
                f"column {name!r} has {value:.12g} in row {row}, outside its range {low:g} to "
                f"{high:g}; check the unit, decimal=… and thousands=…, and remove totals",
                "outside",
                column=name,
                row=row,
                cell=float(value),
                low=low,
                high=high,
            )
    return 2 * (values - low) / (high - low) - 1


def places(column: Column, name: str, categories: Sequence[object]) -> list[int]:
    """For each cell, the place of its category among the `categories`."""
    _refuse_gaps(column, name, categories)
    find = matcher(categories)
    found = []
    for row, cell in column.items():
        place = find(cell)
        if place is None:
            raise TableError(
                f"column {name!r} has {cell!r} in row {row}, not one of {categories!r:.200}; "
                "check the spelling and the encoding, list it there, remove such rows, "
                "or declare it a gap with missing=[…] (pandas: na_values=[…])",
                "unknown_category",
                column=name,
                row=row,
                cell=cell,
                categories=list(categories),
            )
        found.append(place)
    return found


def one_hot(column: Column, name: str, categories: Set[object]) -> Array:
    """A 0/1 entry for each row and each category, with the categories sorted as text."""
    checks.limit(len(column) * len(categories), checks.MAX_ENTRIES, f"the size of {name!r}")
    found = places(column, name, sorted(categories, key=str))
    entries = np.zeros((len(column), len(categories)))
    entries[range(len(column)), found] = 1
    return entries


def is_empty(column: Column) -> bool:
    return all(is_missing(cell) for cell in column.values())


def refuse_lost_values(column: Column, name: str, categories: Iterable[object]) -> None:
    """Refuses an empty column, and one whose NaNs may once have been a category such as 'None'."""
    cells = column.values()
    words = [word for word in categories if str(word).lower() in _GAPS_TO_PANDAS]
    for word in words:
        has_nan = any(is_missing(cell) and cell is not None for cell in cells)
        if has_nan and word not in cells:
            raise TableError(
                f"column {name!r} has missing values but no {word!r}, a word that pandas reads as "
                "missing; read the file with keep_default_na=False, na_values=['']",
                "lost_category",
                column=name,
                cell=word,
            )
    if is_empty(column):
        raise TableError(f"column {name!r} is empty", "empty_column", column=name)


def _refuse_gaps(column: Column, name: str, categories: Iterable[object] = ()) -> None:
    refuse_lost_values(column, name, categories)
    for row, cell in column.items():
        if is_missing(cell):
            raise TableError(
                f"column {name!r} has a missing value in row {row}; leave out all such rows with "
                "Encoding.complete(table), or with drop_missing=True in from_table",
                "gap",
                column=name,
                row=row,
            )


def _refuse_text(column: Column, name: str) -> None:
    """One odd cell makes pandas keep a whole column as text, so the message names the oddest."""
    texts = {row: cell for row, cell in column.items() if isinstance(cell, str)}
    if not texts:
        return
    words = [row for row, cell in texts.items() if not _DIGITS_AND_MARKS.fullmatch(cell)]
    with_marks = [row for row, cell in texts.items() if not cell.isdigit()]
    row = (words or with_marks or list(texts))[0]
    if words:
        hint = (
            f"remove units, notes and totals, read it as a gap with na_values=[{texts[row]!r}], "
            "or give a set of categories in place of the range"
        )
    else:
        hint = (
            "write a number in code without quotes and with a decimal point; "
            "read a file with its own decimal=… and thousands=…, best by Encoding.parse_csv; "
            "pandas also needs skipinitialspace=True if spaces follow the separators"
        )
    raise TableTypeError(
        f"column {name!r} holds the text {texts[row]!r} in row {row}; {hint}",
        "text",
        column=name,
        row=row,
        cell=texts[row],
    )
