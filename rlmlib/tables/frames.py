"""Finds named columns in a data frame, a dict of columns or a list of rows."""

from collections.abc import Iterable, Mapping
from typing import Any

from .errors import TableError, TableTypeError
from .names import position, positions, tidy

#: The cells by row number, as in one column of pandas' `to_dict()`.
Column = dict[Any, Any]
Table = dict[Any, Column]


class Frame:
    """Any kind of table, seen through the `names` of the columns that are in use."""

    def __init__(self, table: Any, names: list[Any]) -> None:
        items = _items(table)
        self._names = names
        self._header = [key for key, _ in items]
        self._cells = [cells for _, cells in items]

    def has(self, name: Any) -> bool:
        return name in positions(self._header, self._names)

    def select(self, wanted: Iterable[Any]) -> Table:
        """The wanted columns. Rows keep the keys that a dict gives them, or else count from 1."""
        found = {name: self._cells[position(self._header, name, self._names)] for name in wanted}
        columns = {name: _numbered(cells) for name, cells in found.items()}
        lengths = [len(column) for column in columns.values()]
        if len(set(lengths)) > 1:
            raise TableError(
                f"lengths differ: the columns {list(columns)} have {lengths} rows", "unpaired"
            )
        _same_rows({name: cells for name, cells in found.items() if hasattr(cells, "keys")})
        _same_rows(columns)
        return columns

    def row_names(self) -> list[tuple[Any, Any]]:
        """Pairs of a row and its name: its label, and its cell in an unused first column."""
        first = self._cells[0]
        column = _numbered(first)
        pairs: list[tuple[Any, Any]] = []
        if hasattr(first, "keys"):
            pairs += zip(column, first.keys(), strict=True)
        if not any(0 in found for found in positions(self._header, self._names).values()):
            pairs += column.items()
        return pairs


def _items(table: Any) -> list[tuple[Any, Any]]:
    """Pairs of a column's name and its cells."""
    if isinstance(table, list) and all(isinstance(row, Mapping) for row in table):
        keys = dict.fromkeys(key for row in table for key in row)
        return [(key, [row.get(key) for row in table]) for key in keys]
    if hasattr(table, "get_columns"):  # polars
        return list(table.to_dict().items())
    if hasattr(table, "items"):
        return list(table.items())
    raise TableTypeError(
        f"table must be a data frame, a dict of columns or a list of dicts, got {table!r:.60}",
        "no_table",
    )


def _numbered(cells: Any) -> Column:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        cells = [cells]  # the table is a single row
    numbered = cells.items() if isinstance(cells, Mapping) else enumerate(cells, 1)
    return {row: tidy(cell) for row, cell in numbered}


def _same_rows(columns: dict[Any, Any]) -> None:
    """Refuses dicts or series that would pair cells with different row labels."""
    labels = {name: list(cells.keys()) for name, cells in columns.items()}
    first = next(iter(labels), None)
    for name in labels:
        for expected, label in zip(labels[first], labels[name], strict=True):
            if str(label) != str(expected) and label != expected:  # as text, NaN equals NaN
                raise TableError(
                    f"the columns do not list the same rows in the same order: {first!r} has "
                    f"the row {expected!r} where {name!r} has {label!r}",
                    "unpaired",
                )
