"""Finds named columns in a data frame, a dict, a list of rows or the text of a CSV file."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

#: The cells by row number, as in one column of pandas' `to_dict()`.
Column = dict[Any, Any]
Table = dict[Any, Column]

_SEPARATORS = ";,\t|"
_TITLE_ROWS = 100  # the header is looked for this far down


def tidy(cell: Any) -> Any:
    """Outer spaces, and how an umlaut is composed, mean nothing. A blank text becomes None."""
    return unicodedata.normalize("NFC", cell).strip() or None if isinstance(cell, str) else cell


def matcher(names: Collection[Any]) -> Callable[[Any], int | None]:
    """Finds a cell's place among `names`. Case and spacing count only to tell names apart."""

    def fold(cell: Any) -> str:
        return " ".join(str(tidy(cell)).replace("\ufeff", "").casefold().split())

    exact, spellings = {tidy(name): k for k, name in enumerate(names)}, Counter(map(fold, names))
    folded = {fold(name): k for k, name in enumerate(names) if spellings[fold(name)] == 1}
    return lambda cell: exact.get(tidy(cell), folded.get(fold(cell)))


def _position(header: list[Any], name: Any, names: list[Any]) -> int:
    """Where `name`, one of all the `names` that are in use, stands in the header."""
    place, own = matcher(names), names.index(name)
    found = [k for k, key in enumerate(header) if place(key) == own]
    found = [k for k in found if tidy(header[k]) == tidy(name)] or found
    if len(found) > 1:
        raise ValueError(f"table has {len(found)} columns named {name!r}")
    if not found:
        keys = [str(key) for key in header]
        hint = "check the spelling and the encoding (pandas needs skiprows=… below a title)"
        for separator in _SEPARATORS:
            if any(own in map(place, key.split(separator)) for key in keys):
                hint = f"the separator is wrong: read the file with sep={separator!r}"
        raise ValueError(f"table has no column {name!r}, only {keys!r:.200}; {hint}")
    return found[0]


def select(table: Any, wanted: Iterable[Any], names: list[Any], optional: Any = None) -> Table:
    """The wanted columns. Rows keep the keys that a dict gives them, or else count from 1."""
    if isinstance(table, list) and all(isinstance(row, Mapping) for row in table):
        keys = dict.fromkeys(key for row in table for key in row)
        table = {key: [row.get(key) for row in table] for key in keys}
    elif hasattr(table, "get_columns"):  # polars
        table = table.to_dict()
    if not hasattr(table, "items"):
        raise TypeError(
            f"table must be a data frame, a dict of columns or a list of dicts, got {table!r:.60}"
        )
    items, header = list(table.items()), [key for key, _ in table.items()]
    wanted = [n for n in wanted if n != optional or names.index(n) in map(matcher(names), header)]
    found = {name: items[_position(header, name, names)][1] for name in wanted}
    columns = {name: _numbered(cells) for name, cells in found.items()}
    rows = [list(column) for column in columns.values()]
    if len(set(lengths := [*map(len, rows)])) > 1:
        raise ValueError(f"lengths differ: the columns {[*columns]} have {lengths} rows")
    indexes = [list(cells.keys()) for cells in found.values() if hasattr(cells, "keys")]
    shuffled = any(index != indexes[0] and set(index) == set(indexes[0]) for index in indexes)
    if shuffled or any(each != rows[0] for each in rows):
        raise ValueError(f"the columns {[*columns]} do not list the same rows in the same order")
    return columns


def _numbered(cells: Any) -> Column:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        cells = [cells]  # the table is a single row
    numbered = cells.items() if isinstance(cells, Mapping) else enumerate(cells, 1)
    return {row: tidy(cell) for row, cell in numbered}


def parse_csv(text: str, names: list[Any]) -> Table:
    """The cells as text, below the row in which some separator brings out the most `names`."""
    # A line break after the opening quotes of a pasted table is no row of the spreadsheet.
    text, place = text.replace("\ufeff", "").removeprefix("\n"), matcher(names)
    tops = [(sep, *row) for sep in _SEPARATORS for row in islice(_rows(text, sep), _TITLE_ROWS)]
    sep, start, header = max(tops, key=lambda top: len(set(map(place, top[2])) - {None}))
    used = {_position(header, names[k], names): k for k in {*map(place, header)} if k is not None}
    if not used:
        raise ValueError(f"text has no header with any of {names!r:.200}; check their spelling")
    end = len(text)
    for row, cells in reversed([*_rows(text, sep)][start:]):  # a footer has a rule, but no data
        if re.fullmatch(r"\s*[-_=]{3,}\s*", "".join(cells)):
            end = row - 1
        elif all(k < len(cells) and tidy(cells[k]) for k in used):
            break
    rows = islice(_rows(text, sep, strict_after=start), start, end)
    body = {row: cells for row, cells in rows if any(map(tidy, cells))}
    _check_widths(body, len(header), sep)
    keys = [names[used[k]] if k in used else key for k, key in enumerate(header)]
    body = {row: cells + [""] * (len(keys) - len(cells)) for row, cells in body.items()}
    return {key: {row: tidy(body[row][k]) for row in body} for k, key in enumerate(keys)}


def _rows(text: str, sep: str, strict_after: int | None = None) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows. Quotation marks must pair up only below the row `strict_after`."""
    file, row = io.StringIO(text, newline=""), 0
    try:
        for strict, count in (False, strict_after), (True, None):
            reader = csv.reader(file, delimiter=sep, skipinitialspace=True, strict=strict)
            for cells in islice(reader, count):
                yield (row := row + 1), cells
    except csv.Error as error:
        raise ValueError(f"the quotation marks in row {row + 1} do not pair up: {error}") from error


def _check_widths(body: dict[int, list[str]], width: int, sep: str) -> None:
    """Refuses rows whose cells may have slipped. Empty cells at the end may be left out."""
    widths = {*map(len, body.values())}
    # An extra empty cell may come from a decimal comma, unless row after row has it.
    padded = len(widths) == 1 and (len(body) > 1 or sep != ",")
    between_dittos = re.compile(rf"(?s) *[{sep}].*[\r\n].*| *[\r\n].*[{sep}] *").fullmatch
    for row, cells in body.items():
        if any(map(between_dittos, cells)) or (sep in cells and len(cells) < max(width, *widths)):
            raise ValueError(f'row {row} has a lone " that joins cells; write out what it repeats')
        if any(tidy(cell) or not padded for cell in cells[width:]) or len(cells) == 1 < width - 1:
            raise ValueError(
                f"row {row} has {len(cells)} cells, but the header has {width}: "
                f"{sep.join(cells)!r:.80}; remove notes, quote cells with {sep!r}"
            )


def quantity(cell: Any, decimal: str = ".", thousands: str = "") -> tuple[Any, str | None]:
    """A numeral's value and unit, else the cell and None. Thousands have three digits: 3.5 ≠ 35."""
    mark, point = r"\s" if thousands.isspace() else re.escape(thousands), re.escape(decimal)
    digits = rf"(?:[1-9]\d{{0,2}}(?:{mark}\d{{3}})+|\d+)(?:{point}\d*)?|{point}\d+"
    signs, unit = r"([-+−]?)([€$£¥]?)\s*([-+−]?)", r"\s*((?:[^\W\d_]|[€$£¥%‰°])\D*|)"
    found = re.fullmatch(rf"{signs}((?:{digits})(?:[eE][-+]?\d+)?){unit}", str(cell))
    if not (found and isinstance(cell, str)) or (found[1] and found[3]):
        return cell, None
    size = float(re.sub(mark, "", found[4]).replace(decimal, "."))
    return -size if found[1] + found[3] in ("-", "−") else size, found[2] + found[5]
