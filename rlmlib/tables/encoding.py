"""The `Encoding`, which turns each row of a table into an example."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import checks
from ..arrays import Array
from . import csv_file, kinds, spelling, summaries
from .errors import TableError
from .frames import Frame, Table
from .kinds import Kind, Range
from .numerals import possible_marks


@dataclass(frozen=True)
class Encoding:
    """Turns the rows of a table into X with ‖x‖ ≤ 1 and y with abs(y) ≤ 1, each row by itself.

    A range is mapped to [−1, 1]. A set becomes one 0/1 entry for each category, sorted as
    text (1, 10, 2). A constant 1 comes last, and all is divided by √(len(features) + 1). Nothing
    is learned from the table, so replacing one row changes one example, as Theorem 13.8 needs.

    A table is a pandas or polars data frame, a dict of columns, a list of dicts, or one row as a
    dict. Messages count its rows from 1, unless its columns are dicts with row numbers as keys.
    Case counts only where it tells two names apart. A missing value, one outside its range, an
    unknown category and a row that is called "Total" or the like are refused.

    >>> features = {"size": (0, 20), "colour": {"red", "blue"}, "age": (0, 8)}
    >>> encoding = rlm.Encoding(features, "mass", target_range=(100, 300))
    >>> encoding.encode([{"size": 15, "colour": "red", "age": 0}]) * 2
    array([[ 0.5,  0. ,  1. , -1. ,  1. ]])
    >>> encoding.labels({"mass": [150, 300]}), encoding.decode([-0.5, 1])
    (array([-0.5,  1. ]), array([150., 300.]))
    """

    #: For each column's name, its range (low, high) or its set of categories.
    features: Mapping[str, Kind]
    #: The name of the column to predict.
    target: str
    _: KW_ONLY
    #: For classification, the two labels that become −1 and +1.
    classes: Sequence[object] | None = None
    #: For regression, the range (low, high) that becomes [−1, 1].
    target_range: Range | None = None

    def __post_init__(self) -> None:
        is_mapping = isinstance(self.features, Mapping)
        if not is_mapping or not self.features or self.target in self.features:
            raise TableError(
                "features must map columns other than the target to (low, high) or a set",
                "features",
            )
        if (self.classes is None) == (self.target_range is None):
            raise TableError(
                "give either classes=(negative, positive) or target_range=(low, high)",
                "target_kind",
            )

        # Copies, so that a later change to the caller's lists and sets changes no scale.
        if self.classes is None:
            object.__setattr__(self, "target_range", kinds.as_range(self.target_range, self.target))
        else:
            object.__setattr__(self, "classes", _two_classes(self.classes, self.target))
        features: dict[str, Kind] = {}
        for name, kind in self.features.items():
            if isinstance(kind, Set):
                features[name] = kinds.as_categories(kind, name)
            else:
                features[name] = kinds.as_range(kind, name)
        object.__setattr__(self, "features", features)

    def encode(self, table: Any) -> Array:
        """Encode the features of m rows. The table needs no target.

        :returns: X, of shape (m, n), whose row k is row k of the table.
        """
        blocks = []
        for name, column in self._select(table, self.features).items():
            kind = self.features[name]
            if isinstance(kind, Set):
                blocks.append(kinds.one_hot(column, name, kind))
            else:
                blocks.append(kinds.scaled(column, name, kind))
        constant = np.ones(len(blocks[0]))
        X = np.column_stack([*blocks, constant])
        return np.asarray(X / math.sqrt(len(blocks) + 1))

    def labels(self, table: Any) -> Array:
        """Encode the target of m rows.

        :returns: y, of shape (m,), whose entry k belongs to row k of the table.
        """
        column = self._select(table, [self.target])[self.target]
        if self.target_range:
            return kinds.scaled(column, self.target, self.target_range)
        is_second = kinds.places(column, self.target, self.classes or ())
        return np.where(is_second, 1.0, -1.0)

    def decode(self, predictions: ArrayLike) -> NDArray[Any]:
        """Translate m scores, or what `Fit.predict` returns, back into the table's terms.

        Numbers that might be the classes themselves, or their codes 0 and 1, are refused where
        that reading gives another result. The floats −1.0 and 1.0 are always predictions.

        :returns: Shape (m,): the target in its own unit, or the class, the second where ≥ 0.
        """
        scores = checks.vector(predictions, "predictions", smallest=0)
        if self.target_range:
            low, high = self.target_range
            return np.asarray(low + (scores + 1) / 2 * (high - low))
        places = np.where(scores >= 0, 1, 0)
        are_floats = np.asarray(predictions).dtype.kind == "f"
        if not (are_floats and np.all(abs(scores) == 1)):
            _refuse_labels(scores, places, self.classes or ())
            _refuse_labels(scores, places, (0, 1))
        return np.array(self.classes, dtype=object)[places]

    def complete(self, table: Any, *, labelled: bool = False) -> Table:
        """Leave out incomplete rows. The table needs no target, unless `labelled` is set.

        A row that holds the sums or means of the others is refused.

        :returns: The features and any target, as {name: {row number: cell}}.
        """
        frame = Frame(table, list(self._kinds))
        wanted = self._kinds if labelled or frame.has(self.target) else self.features
        columns = self._select(table, wanted)
        has_labels = self.target in columns and not kinds.is_empty(columns[self.target])
        needed = (
            columns if labelled or has_labels else {name: columns[name] for name in self.features}
        )
        return _only(self._example_rows(needed, drop_missing=True), columns)

    def parse_csv(
        self,
        text: str,
        *,
        decimal: str | None = ".",
        thousands: str = "",
        missing: Collection[Any] = (),
    ) -> Table:
        """Read the text of a CSV file. An ambiguous value is refused, with its row.

        The names of the columns reveal the header and the separator; a footer starts with a rule.

        :param decimal: The decimal mark, "." or ",". With None, each column's numbers must show
            their marks, as 3.75 and 3.750,5 do and 3.750 does not.
        :param thousands: The mark that groups digits. Without it, 3.750 is refused if 3750 fits
            the range too and no number in its column, such as 3.75, settles what the point means.
        :param missing: What stands for a missing value, besides an empty cell: a list, or a dict of
            lists by column. Numbers, here and among the categories, are compared by value.
        :returns: {name: {row number: cell}}, numbered as a spreadsheet would. A cell is a float in
            a column with a range, None for a missing value, and otherwise text.

        >>> encoding = rlm.Encoding({"mass": (0, 5000)}, "kind", classes=("a", "b"))
        >>> encoding.parse_csv("kind;mass\\na;3.750,5\\nb;", decimal=",", thousands=".")
        {'kind': {2: 'a', 3: 'b'}, 'mass': {2: 3750.5, 3: None}}
        """
        if not isinstance(text, str) or len(text.splitlines()) < 2:
            raise TableError(
                f"text must be a file's content, a header and rows, got {text!r:.60}", "no_text"
            )
        if decimal not in (".", ",", None) or thousands == decimal or len(thousands) > 1:
            raise TableError(
                "decimal must be '.', ',' or None, and thousands another character or ''", "marks"
            )
        choices = possible_marks(decimal, thousands)
        texts = csv_file.texts(text, self._kinds, choices[0])
        table = spelling.values(texts, self._kinds, choices, missing)
        in_use = self._select(table, [name for name in self._kinds if name in table])
        summaries.refuse_by_numbers(in_use, self._ranges)
        return table

    @property
    def _kinds(self) -> dict[str, Kind]:
        """The range or the categories of each column in use, the target last."""
        target = self.target_range or set(self.classes or ())
        return {**self.features, self.target: target}

    @property
    def _ranges(self) -> list[str]:
        return [name for name, kind in self._kinds.items() if not isinstance(kind, Set)]

    def _select(self, table: Any, wanted: Iterable[str]) -> Table:
        frame = Frame(table, list(self._kinds))
        columns = frame.select(wanted)
        summaries.refuse_by_name(frame.row_names(), columns)
        return columns

    def _example_rows(self, columns: Table, *, drop_missing: bool) -> list[Any]:
        """The rows that are not blank or, with `drop_missing`, those that have no gap."""
        for name, column in columns.items():
            kinds.refuse_lost_values(column, name, self._kinds[name])
        rows = []
        for row in next(iter(columns.values())):
            gaps = [checks.is_missing(column[row]) for column in columns.values()]
            is_left_out = any(gaps) if drop_missing else all(gaps)
            if not is_left_out:
                rows.append(row)
        if not rows:
            raise TableError("table has no complete row", "no_complete_row")
        summaries.refuse_by_numbers(columns, self._ranges)
        return rows


def from_table(
    table: Any,
    features: Mapping[str, Kind],
    target: str,
    *,
    classes: Sequence[object] | None = None,
    target_range: Range | None = None,
    drop_missing: bool = False,
) -> tuple[Array, Array]:
    """The shorthand for an `Encoding` with these arguments, applied to one table.

    Blank rows are left out. With `drop_missing`, so is every row with a missing value.

    :returns: X of shape (m, n) and y of shape (m,), for the m rows that remain.

    >>> table = {"size": [10, 20], "kind": ["a", "b"]}
    >>> X, y = rlm.from_table(table, {"size": (0, 20)}, "kind", classes=("a", "b"))
    >>> (X * 2**0.5).tolist(), y.tolist()
    ([[0.0, 1.0], [1.0, 1.0]], [-1.0, 1.0])
    """
    encoding = Encoding(features, target, classes=classes, target_range=target_range)
    columns = encoding._select(table, [*features, target])
    examples = _only(encoding._example_rows(columns, drop_missing=drop_missing), columns)
    return encoding.encode(examples), encoding.labels(examples)


def _two_classes(classes: Sequence[object], target: str) -> tuple[object, ...]:
    if not isinstance(classes, list | tuple) or len(kinds.as_categories(classes, target)) != 2:
        raise TableError(
            f"classes must be a tuple of two different labels, got {classes!r}", "classes"
        )
    return tuple(classes)


def _only(rows: list[Any], columns: Table) -> Table:
    return {name: {row: column[row] for row in rows} for name, column in columns.items()}


def _refuse_labels(scores: Array, places: NDArray[Any], labels: Sequence[object]) -> None:
    """Refuses scores that are all among the two `labels`, if as labels they name other classes."""
    values = scores.tolist()
    if not set(values) <= set(labels):
        return
    for row, (value, place) in enumerate(zip(values, places, strict=True)):
        if value != labels[place]:
            raise ValueError(
                f"predictions must be scores or −1 and +1, but may be the labels {labels}: "
                f"{value:g} in row {row} (counted from 0) would then mean the other class; "
                "pass the floats −1.0 and 1.0, as Fit.predict returns them"
            )
