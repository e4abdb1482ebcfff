"""Finds the header, the rows and the footer in the text of a CSV file."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from .errors import TableError
from .frames import Table
from .kinds import Kind
from .layout import Layout, Rows
from .names import SEPARATORS, folded, position, positions, tidy
from .numerals import Marks

_TITLE_ROWS = 100  # the header is looked for this far down
_RULE = re.compile(r"[-_=+`]{3,}|:-+:?|-+:")  # with Markdown's fences and alignment marks


def texts(text: str, kinds: Mapping[str, Kind], marks: Marks) -> Table:
    """The cells as text, with the rows numbered as a spreadsheet would number them."""
    # A line break after the opening quotes of a pasted table is no row of the spreadsheet.
    text = text.replace("\ufeff", "").removeprefix("\n")
    names = list(kinds)
    separator, header_row, header = _header(text, names)
    used = {position(header, name, names): name for name in positions(header, names)}
    layout = Layout(header, separator, {k: kinds[name] for k, name in used.items()}, marks)

    _, below = next(islice(_rows(text, separator), header_row, None), (0, []))
    if _is_rule(below):  # it underlines the header, as in Markdown
        header_row += 1
    footer = _footer(text, separator, header_row)
    layout.refuse_data_in(footer)
    last_row = min(footer) - 1 if footer else None
    rows = islice(_rows(text, separator, strict_after=header_row), header_row, last_row)
    body = {row: cells for row, cells in rows if any(tidy(cell) for cell in cells)}
    layout.refuse_slipped_cells_in(body)

    table: Table = {}
    for k, key in enumerate(header):
        column = {row: tidy(cells[k]) if k < len(cells) else None for row, cells in body.items()}
        if k in used:
            table[used[k]] = column
        elif key not in kinds:
            table.setdefault(key, column)
    return table


def _header(text: str, names: list[str]) -> tuple[str, int, list[str]]:
    """The separator, and the number and cells of the row in which it brings out the most names."""
    candidates = [
        (separator, row, cells)
        for separator in SEPARATORS
        for row, cells in islice(_rows(text, separator), _TITLE_ROWS)
    ]
    separator, row, cells = max(candidates, key=lambda each: len(positions(each[2], names)))
    found = len(positions(cells, names))
    if found < len(names):
        _refuse_spaces(text, names, found)
    if not found:
        beginning = [line for line in text.splitlines() if line.strip()][:3]
        raise TableError(
            f"text has no header with any of {names!r:.200}; check their spelling",
            "no_header",
            names=names,
            beginning=beginning,
        )
    return separator, row, cells


def _refuse_spaces(text: str, names: list[str], found: int) -> None:
    """Spaces cannot show where a cell is empty, or whether "New York" is one cell or two."""
    for row, line in enumerate(text.splitlines()[:_TITLE_ROWS], 1):
        between_spaces = sum(f" {folded(name)} " in f" {folded(line)} " for name in names)
        has_separator = any(separator in line for separator in SEPARATORS)
        if between_spaces > max(found, 1) and not has_separator:
            raise TableError(
                f"the columns in row {row} are separated by spaces, which a cell may hold too; "
                "separate them by ';', ',' or tabs",
                "spaces",
                row=row,
            )


def _footer(text: str, separator: str, header_row: int) -> Rows:
    """The first rule below the header, and all rows after it."""
    footer: Rows = {}
    for row, cells in islice(_rows(text, separator), header_row, None):
        if footer or _is_rule(cells):
            footer[row] = cells
    return footer


def _is_rule(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return bool(filled) and all(_RULE.fullmatch(cell) for cell in filled)


def _rows(
    text: str, separator: str, strict_after: int | None = None
) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows. Quotation marks must pair up only below the row `strict_after`."""
    file = io.StringIO(text, newline="")
    lenient = csv.reader(file, delimiter=separator, skipinitialspace=True)
    strict = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
    row = 1
    try:
        for reader in islice(lenient, strict_after), strict:
            for cells in reader:
                yield row, cells
                row += 1
    except csv.Error as error:
        raise TableError(
            f"the quotation marks in row {row} do not pair up: {error}", "quotes", row=row
        ) from error
