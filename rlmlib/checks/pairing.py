"""What carries different labels is never paired: neither rows nor columns.

Lists and arrays carry no labels, and are paired by position.
"""

from typing import Any

from .warning import warn

Names = tuple[str, ...] | str | None  # of the columns of a data frame, or of a series


def same_rows(**inputs: Any) -> None:
    """Refuse pandas objects whose row labels differ, if only in their order: `same_rows(X=X, y=y)`.

    Sorting one by the other's labels would be a guess, since an index is often just a leftover.
    """
    indexes = {name: getattr(each, "index", None) for name, each in inputs.items()}
    # A list has an `index` too, which is a method.
    labelled = [(name, index) for name, index in indexes.items() if hasattr(index, "equals")]
    for name, index in labelled[1:]:
        _same_labels(*labelled[0], name, index)


def _same_labels(first_name: str, first: Any, second_name: str, second: Any) -> None:
    if first.equals(second):
        return
    if len(first) != len(second):
        raise ValueError(
            f"lengths differ: {second_name} has {len(second)} rows, {first_name} has {len(first)}"
        )
    pairs = enumerate(zip(first, second, strict=True))
    row = next((i for i, (a, b) in pairs if str(a) != str(b)), 0)
    raise ValueError(
        f"{first_name} and {second_name} have different row labels: row {row} (counted from 0) is "
        f"{first.tolist()[row]!r} in {first_name} and {second.tolist()[row]!r} in {second_name}; "
        f"pair them by label with {second_name}.loc[{first_name}.index], "
        f"or by position with {second_name}.to_numpy()"
    )


def column_names(X: Any) -> Names:
    if hasattr(X, "columns"):
        return tuple(map(str, X.columns))
    name = getattr(X, "name", None)
    return None if name in (None, "") else str(name)


def same_columns(X: Any, name: str, expected: Names) -> None:
    """Refuse a data frame whose columns are not the expected ones, in their order."""
    found = column_names(X)
    if expected is None or found is None or found == expected:
        return
    message = f"{name} has the columns {found!r}, expected {expected!r}"
    if isinstance(expected, tuple) and isinstance(found, tuple):
        raise ValueError(message)
    if found != (expected,) and expected != (found,):  # a series' name may be a leftover
        warn(message)
