"""Turns the texts in a file's columns into gaps, categories and numbers."""

import math
import re
from collections.abc import Collection, Mapping, Set
from typing import Any

from .errors import TableError, TableTypeError
from .frames import Column, Table
from .kinds import Kind, Range
from .names import tidy
from .numerals import ENGLISH, GERMAN, Marks, is_plain, is_scientific, quantity, usual_readings


def values(texts: Table, kinds: Mapping[str, Kind], choices: list[Marks], missing: Any) -> Table:
    """The table with None for its gaps, floats in a range, and each category spelled one way."""
    by_column = missing if isinstance(missing, Mapping) else dict.fromkeys(texts, missing)
    unknown = by_column.keys() - {*texts, *kinds}
    if unknown:
        raise TableError(
            f"missing names {unknown}, but the columns are {list(texts)!r:.200}",
            "missing_column",
            names=list(unknown),
        )
    table = {}
    for name, column in texts.items():
        kind = kinds.get(name, set())
        cells = _first_rows(column)
        declared = by_column.get(name, ())
        words = _gaps(declared, Marks())
        marks = _fitting(choices, [cell for cell in cells if cell not in words])
        gaps = _gaps(declared, marks)
        if isinstance(kind, Set):
            meaning = _categories(cells, name, kind, gaps, marks)
        else:
            meaning = _numbers(cells, name, kind, gaps, marks)
            if not choices[0].thousands:
                # A range may confirm the mark that was given, but must not choose one.
                limits = kind if len(choices) == 1 else (-math.inf, math.inf)
                _refuse_possible_thousands(meaning, cells, name, limits, marks.decimal)
        table[name] = {row: meaning.get(cell) for row, cell in column.items()}
    return table


def _fitting(choices: list[Marks], cells: list[str]) -> Marks:
    """The first marks that read every cell, or else those that get furthest down the column."""
    if len(choices) == 1:
        return choices[0]
    first_misfit = {}
    for marks in choices:
        misfits = (k for k, cell in enumerate(cells) if not quantity(cell, marks))
        first_misfit[marks] = next(misfits, len(cells))
        if first_misfit[marks] == len(cells):
            break
    return max(first_misfit, key=first_misfit.__getitem__)


def _first_rows(column: Column) -> dict[str, int]:
    """Each different text, with the first row that holds it."""
    rows: dict[str, int] = {}
    for row, cell in column.items():
        if cell is not None:
            rows.setdefault(cell, row)
    return rows


def _gaps(missing: Any, marks: Marks) -> set[str | float]:
    """The texts that stand for a gap, and the values of the numbers among them."""
    if isinstance(missing, str) or not isinstance(missing, Collection):
        raise TableTypeError(
            f"missing must be a list of texts, such as [{missing!r}]", "missing_list"
        )
    gaps: set[str | float] = set()
    for gap in missing:
        text = tidy(str(gap)) or ""
        gaps.add(text)
        # A number may be written with the file's marks, or else with Python's.
        found = quantity(text, marks) if isinstance(gap, str) else None
        found = found or quantity(text, Marks())
        if found and not found.unit:
            gaps.add(found.value)
    return gaps


def _categories(
    cells: dict[str, int], name: str, categories: Set[object], gaps: set[str | float], marks: Marks
) -> dict[str, Any]:
    """The category for each text that is no gap. One that is given as a number matches by value."""
    spelled = {tidy(category): str(category) for category in categories}
    meaning = {}
    for cell in cells:
        found = quantity(cell, marks)
        value = found.value if found and not found.unit else cell  # the category 3a is not 3
        if cell not in gaps and value not in gaps:
            meaning[cell] = spelled.get(value, cell)
        elif cell in spelled or value in spelled:
            raise TableError(
                f"missing would remove the value {cell!r} of column {name!r}; "
                f"declare gaps by column, as in missing={{'another column': [{cell!r}]}}",
                "missing_value",
                column=name,
                cell=cell,
            )
    return meaning


def _numbers(
    cells: dict[str, int], name: str, limits: Range, gaps: set[str | float], marks: Marks
) -> dict[str, Any]:
    """The number for each text that is no gap."""
    meaning = {}
    units: dict[str, str] = {}  # each with its first cell
    for cell, row in cells.items():
        found = quantity(cell, marks)
        if cell in gaps or (found and found.value in gaps):
            continue
        if not found:
            readings = usual_readings(cell)
            raise TableError(
                f"column {name!r} holds {cell!r:.60} in row {row}, which is no number with "
                f"decimal={marks.decimal!r} and thousands={marks.thousands!r}; give the file's own "
                "marks, remove notes and totals, "
                "or list a word that stands for a gap in missing=[…]",
                "other_marks" if readings else "no_number",
                column=name,
                row=row,
                cell=cell,
                readings=readings,
            )
        meaning[cell] = found.value
        units.setdefault(found.unit, cell)
    if len(units) > 1:
        examples = {cells[cell]: cell for cell in list(units.values())[:3]}
        listed = ", ".join(f"{cell!r:.60} in row {row}" for row, cell in examples.items())
        raise TableError(
            f"column {name!r} mixes units: {listed}", "mixed_units", column=name, cells=examples
        )
    for unit, cell in units.items():
        if not _is_unit_of_range(unit, name, limits):
            row = cells[cell]
            raise TableError(
                f"column {name!r} holds {cell!r:.60} in row {row}, and {unit!r:.20} may change "
                "what the number means; write plain numbers or, if the range is given in that "
                f"unit, call the column {f'{name} in {unit}'!r:.80} in the file "
                "and in the encoding",
                "unit",
                column=name,
                row=row,
                cell=cell,
                unit=unit,
            )
    return meaning


def _is_unit_of_range(unit: str, name: str, limits: Range) -> bool:
    is_named = re.search(rf"(?<![^\W_]){re.escape(unit)}(?![^\W_])", str(name))
    is_percentage = unit == "%" and limits[1] == 100
    return is_plain(unit) or bool(is_named) or is_percentage


def _refuse_possible_thousands(
    numbers: dict[str, float], rows: dict[str, int], name: str, limits: Range, decimal: str
) -> None:
    """Refuses 3.750 if 3750 fits the range too, unless a number such as 3.75 settles the mark."""
    meant, opposite = (ENGLISH, GERMAN) if decimal == "." else (GERMAN, ENGLISH)
    other_reading = {}
    for cell in numbers:
        found = quantity(cell, opposite)
        if found is None or (is_scientific(cell) and decimal in cell):
            return
        other_reading[cell] = found.value
    low, high = limits
    for cell, other in other_reading.items():
        if other != numbers[cell] and low <= other <= high:
            raise TableError(
                f"column {name!r} holds {cell!r:.60} in row {rows[cell]}, which can mean "
                f"{numbers[cell]:.12g} or {other:.12g}; give both marks: "
                f"decimal={meant.decimal!r}, thousands={meant.thousands!r} for the first, or "
                f"decimal={opposite.decimal!r}, thousands={opposite.thousands!r} for the second",
                "two_readings",
                column=name,
                row=rows[cell],
                cell=cell,
                readings={numbers[cell]: meant, other: opposite},
            )
