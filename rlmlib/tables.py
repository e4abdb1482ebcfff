"""From a table with named columns to X and y and back, by a scale that is fixed in advance."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import checks, columns
from .arrays import Array
from .checks import is_missing
from .columns import Column, Table

Range = tuple[float, float]
_NUMERAL = re.compile(r"[-+]?\d[\d.,' ]*([eE][-+]?\d+)?")
_GAPS_TO_PANDAS = {"none", "na", "n/a", "nan", "-nan", "null", "<na>", "#na", "#n/a"}


@dataclass(frozen=True)
class Encoding:
    """Turns the rows of a table into X with ‖x‖ ≤ 1 and y with abs(y) ≤ 1, each row by itself.

    A range is mapped to [−1, 1]. A set becomes one 0/1 entry for each category, sorted as
    text (1, 10, 2). A constant 1 comes last, and all is divided by √(len(features) + 1). Nothing
    is learned from the table, so replacing one row changes one example, as Satz 13.8 needs.

    A table is a pandas or polars data frame, a dict of columns, a list of dicts, or one row as a
    dict. Messages count its rows from 1, unless its columns are dicts with row numbers as keys.
    Case counts only where it tells two names apart. A gap, a value outside its range and an
    unknown category are refused.

    >>> features = {"size": (0, 20), "colour": {"red", "blue"}, "age": (0, 8)}
    >>> encoding = rlm.Encoding(features, "mass", target_range=(100, 300))
    >>> encoding.encode([{"size": 15, "colour": "red", "age": 0}]) * 2
    array([[ 0.5,  0. ,  1. , -1. ,  1. ]])
    >>> encoding.labels({"mass": [150, 300]}), encoding.decode([-0.5, 1])
    (array([-0.5,  1. ]), array([150., 300.]))
    """

    #: For each column's name, its range (low, high) or its set of categories.
    features: Mapping[str, Range | Set[object]]
    #: The name of the column to predict.
    target: str
    _: KW_ONLY
    #: For classification, the two labels that become −1 and +1.
    classes: Sequence[object] | None = None
    #: For regression, the range (low, high) that becomes [−1, 1].
    target_range: Range | None = None

    def __post_init__(self) -> None:
        features, classes = self.features, self.classes
        if not (isinstance(features, Mapping) and features) or self.target in features:
            raise ValueError(
                "features must map columns other than the target to (low, high) or a set"
            )
        if (classes is None) == (self.target_range is None):
            raise ValueError("give either classes=(negative, positive) or target_range=(low, high)")
        if classes is None:
            object.__setattr__(self, "target_range", _range(self.target_range, self.target))
        elif isinstance(classes, list | tuple) and len(_categories(classes, self.target)) == 2:
            object.__setattr__(self, "classes", tuple(classes))
        else:
            raise ValueError(f"classes must be a tuple of two different labels, got {classes!r}")
        fixed = {
            name: _categories(values, name) if isinstance(values, Set) else _range(values, name)
            for name, values in features.items()
        }
        object.__setattr__(self, "features", fixed)

    def encode(self, table: Any) -> Array:
        """X, of shape (m, n): its row k is row k of the table, which needs no target."""
        blocks = []
        for name, column in columns.select(table, self.features, self._names).items():
            if isinstance(values := self.features[name], Set):
                checks.limit(len(column) * len(values), checks.MAX_ENTRIES, f"the size of {name!r}")
                places = _places(column, name, sorted(values, key=str))
                blocks.append(np.equal.outer(places, range(len(values))).astype(float))
            else:
                blocks.append(_scaled(column, name, values))
        X = np.column_stack([*blocks, np.ones(len(blocks[0]))])
        return np.asarray(X / math.sqrt(len(blocks) + 1))

    def labels(self, table: Any) -> Array:
        """y, of shape (m,): entry k belongs to row k of the table."""
        column = columns.select(table, [self.target], self._names)[self.target]
        if self.target_range:
            return _scaled(column, self.target, self.target_range)
        return np.where(_places(column, self.target, self.classes or ()), 1.0, -1.0)

    def decode(self, predictions: ArrayLike) -> NDArray[Any]:
        """For m predictions, the target in its own unit, or the class: the second where ≥ 0."""
        p = checks.vector(predictions, "predictions", smallest=0)
        if self.target_range:
            low, high = self.target_range
            return np.asarray(low + (p + 1) / 2 * (high - low))
        if (found := {*p.tolist()}) == {0} and np.asarray(predictions).dtype.kind == "f":
            checks.warn("every prediction is 0.0: read as a score, which means the second class")
        elif found != {-1, 1} and found in ({0}, {0, 1}, {*(self.classes or ())}):
            raise ValueError(f"predictions must be scores or −1 and +1, not the labels {found}")
        return np.array(self.classes, dtype=object)[np.where(p >= 0, 1, 0)]

    def complete(self, table: Any) -> Table:
        """The features and any target as {name: {row number: cell}}, less the rows with a gap."""
        return self._without_gaps(table, any, optional=self.target)

    def parse_csv(
        self, text: str, *, decimal: str = ".", thousands: str = "", missing: Collection[Any] = ()
    ) -> Table:
        """A CSV file's text as {name: {row number: cell}}, numbered as a spreadsheet would.

        The names of the columns reveal the header and the separator; a footer starts with a rule.
        Columns with a range become numbers, with the marks `decimal` and `thousands` and at most
        one unit. Empty cells become None, like those in `missing`: a list, or a dict of lists by
        column. Numbers in `missing` and among the categories are compared by value.

        >>> encoding = rlm.Encoding({"Masse": (0, 5000)}, "Art", classes=("a", "b"))
        >>> encoding.parse_csv("Art;Masse\\na;3.750,5\\nb;", decimal=",", thousands=".")
        {'Art': {2: 'a', 3: 'b'}, 'Masse': {2: 3750.5, 3: None}}
        """
        if not isinstance(text, str) or len(text.splitlines()) < 2:
            raise ValueError(f"text must be a file's content, a header and rows, got {text!r:.60}")
        if decimal not in (".", ",") or thousands == decimal or len(thousands) > 1:
            raise ValueError("decimal must be '.' or ',', and thousands another character or ''")
        table = columns.parse_csv(text, self._names)
        gaps = missing if isinstance(missing, Mapping) else dict.fromkeys(table, missing)
        if unknown := gaps.keys() - {*table, *self._names}:
            raise ValueError(f"missing names {unknown}, but the columns are {[*table]!r:.200}")
        return {
            name: _parsed(column, name, self._kind(name), gaps.get(name, ()), (decimal, thousands))
            for name, column in table.items()
        }

    def _kind(self, name: str) -> Range | Set[object]:
        target = self.target_range or {*(self.classes or ())}
        return target if name == self.target else self.features.get(name, set())

    @property
    def _names(self) -> list[str]:
        return [*self.features, self.target]

    def _without_gaps(self, table: Any, drop: Callable[..., bool], optional: Any = None) -> Table:
        found = columns.select(table, self._names, self._names, optional)
        used = [n for n in found if n != optional or not all(map(is_missing, found[n].values()))]
        for name in used:
            _check_column(found[name], name, self._kind(name))
        rows = [row for row in found[used[0]] if not drop(is_missing(found[n][row]) for n in used)]
        if not rows:
            raise ValueError("table has no complete row")
        return {name: {row: column[row] for row in rows} for name, column in found.items()}


def from_table(
    table: Any,
    features: Mapping[str, Range | Set[object]],
    target: str,
    *,
    classes: Sequence[object] | None = None,
    target_range: Range | None = None,
    drop_missing: bool = False,
) -> tuple[Array, Array]:
    """X and y in one call: the shorthand for an `Encoding` with these arguments.

    Blank rows are left out. With `drop_missing`, so is every row that has a gap.

    >>> table = {"size": [10, 20], "kind": ["a", "b"]}
    >>> X, y = rlm.from_table(table, {"size": (0, 20)}, "kind", classes=("a", "b"))
    >>> (X * 2**0.5).tolist(), y.tolist()
    ([[0.0, 1.0], [1.0, 1.0]], [-1.0, 1.0])
    """
    encoding = Encoding(features, target, classes=classes, target_range=target_range)
    table = encoding._without_gaps(table, any if drop_missing else all)
    return encoding.encode(table), encoding.labels(table)


def _range(limits: Any, name: str) -> Range:
    ends = checks.vector(limits, what := f"the range of {name!r} (categories go in a set)")
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ValueError(f"{what} must be (low, high) with low < high, got {limits}")
    return float(ends[0]), float(ends[1])


def _categories(values: Collection[object], name: str) -> frozenset[object]:
    tidied = {*map(columns.tidy, values)}
    if not 0 < len(tidied) == len(values) or any(map(is_missing, tidied)):
        raise ValueError(f"the values of {name!r} must be different and not blank, got {values!r}")
    return frozenset(values)


def _parsed(column: Column, name: str, kind: object, gaps: Any, marks: tuple[str, str]) -> Column:
    """A file's column with None for its gaps, floats for a range, and categories spelled alike."""
    if isinstance(gaps, str) or not isinstance(gaps, Collection):
        raise TypeError(f"missing must be a list of texts, such as [{gaps!r}]")
    # A number may be written with the file's marks, or else with Python's.
    read = [columns.quantity(columns.tidy(gap), *marks) for gap in gaps]
    read = [columns.quantity(gap) if unit is None else (gap, unit) for gap, unit in read]
    gaps = {columns.tidy(str(gap)) for gap in gaps} | {gap for gap, unit in read if not unit}
    spelled = {columns.tidy(c): str(c) for c in kind} if isinstance(kind, Set) else {}
    meaning: dict[str | None, Any] = {None: None}
    units: dict[str, str] = {}
    for row, cell in ((row, cell) for row, cell in column.items() if cell not in meaning):
        value, unit = columns.quantity(cell, *marks)
        value = cell if unit and isinstance(kind, Set) else value  # the category 3a is not 3
        if (is_gap := cell in gaps or value in gaps) and {cell, value} & spelled.keys():
            raise ValueError(
                f"missing would remove the value {cell!r} of column {name!r}; "
                f"declare gaps by column, as in missing={{'another column': [{cell!r}]}}"
            )
        if is_gap or isinstance(kind, Set):
            meaning[cell] = None if is_gap else spelled.get(value, cell)
        elif unit is None:
            raise ValueError(
                f"column {name!r} holds {cell!r:.60} in row {row}, which is no number with "
                f"decimal={marks[0]!r} and thousands={marks[1]!r}; give the file's own marks, "
                "remove notes and totals, or list a word that stands for a gap in missing=[…]"
            )
        else:
            meaning[cell], units[unit] = value, units.get(unit, f"{cell!r:.60} in row {row}")
    if len(units) > 1:
        raise ValueError(f"column {name!r} mixes units: {', '.join([*units.values()][:3])}")
    return {row: meaning[cell] for row, cell in column.items()}


def _check_column(column: Column, name: str, categories: Iterable[object]) -> None:
    """Refuses an empty column, and one whose NaNs may once have been a category such as 'None'."""
    cells = column.values()
    for word in (word for word in categories if str(word).lower() in _GAPS_TO_PANDAS):
        if word not in cells and any(is_missing(cell) and cell is not None for cell in cells):
            raise ValueError(
                f"column {name!r} has missing values but no {word!r}, a word that pandas reads as "
                "missing; read the file with keep_default_na=False, na_values=['']"
            )
    if all(map(is_missing, cells)):
        raise ValueError(f"column {name!r} is empty")


def _refuse_gaps(column: Column, name: str, categories: Iterable[object] = ()) -> None:
    _check_column(column, name, categories)
    for row, cell in column.items():
        if is_missing(cell):
            raise ValueError(
                f"column {name!r} has a missing value in row {row}; leave out all such rows with "
                "Encoding.complete(table), or with drop_missing=True in from_table"
            )


def _scaled(column: Column, name: str, limits: Range) -> Array:
    if texts := [(row, cell) for row, cell in column.items() if isinstance(cell, str)]:
        # One odd cell makes pandas keep the whole column as text, so name the oddest.
        row, cell = min(texts, key=lambda t: (bool(_NUMERAL.fullmatch(t[1])), t[1].isdigit()))
        hint = (
            f"remove units, notes and totals, read it as a gap with na_values=[{cell!r}], "
            "or give a set of categories in place of the range"
        )
        if _NUMERAL.fullmatch(cell):
            hint = (
                "read the file with its own decimal=… and thousands=…, best by Encoding.parse_csv; "
                "pandas also needs skipinitialspace=True if spaces follow the separators"
            )
        raise TypeError(f"column {name!r} holds the text {cell!r} in row {row}; {hint}")
    _refuse_gaps(column, name)
    values, (low, high) = checks.vector([*column.values()], f"column {name!r}", smallest=0), limits
    for row, value in zip(column, values, strict=True):
        if not low <= value <= high:
            raise ValueError(
                f"column {name!r} has {value:.12g} in row {row}, outside its range {low:g} to "
                f"{high:g}; check the unit, decimal=… and thousands=…, and remove totals"
            )
    return 2 * (values - low) / (high - low) - 1


def _places(column: Column, name: str, categories: Sequence[object]) -> list[int]:
    _refuse_gaps(column, name, categories)
    find, places = columns.matcher(categories), []
    for row, cell in column.items():
        if (place := find(cell)) is None:
            raise ValueError(
                f"column {name!r} has {cell!r} in row {row}, not one of {categories!r:.200}; "
                "check the spelling and the encoding, list it there, remove such rows, "
                "or declare it a gap with missing=[…] (pandas: na_values=[…])"
            )
        places.append(place)
    return places
