"""What carries different labels is never paired: neither rows nor columns.

Lists and arrays carry no labels, and are paired by position.
"""

from typing import Any

Names = tuple[str, ...] | None  # of the features, if the input has labels for them


def same_rows(**inputs: Any) -> None:
    """Refuse pandas objects whose row labels differ, if only in their order: `same_rows(X=X, y=y)`.

    Sorting one by the other's labels would be a guess, since an index is often just a leftover.
    """
    labelled = [(name, each.index) for name, each in inputs.items() if _has_row_labels(each)]
    for name, index in labelled[1:]:
        _same_labels(*labelled[0], name, index)


def _has_row_labels(values: Any) -> bool:
    index = getattr(values, "index", None)  # a list has an `index` too, which is a method
    return hasattr(index, "equals")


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
    """Those of a data frame. A series is one column, which may have a name."""
    if hasattr(X, "columns"):
        return tuple(map(str, X.columns))
    name = getattr(X, "name", None)
    return None if name in (None, "") else (str(name),)


def entry_names(vector: Any) -> Names:
    """The labels of a series that has one entry for each feature, such as weights or bounds."""
    return tuple(map(str, vector.index)) if _has_row_labels(vector) else None


def same_columns(X: Any, name: str, expected: Names) -> None:
    """Refuse a data frame or a series whose columns are not the expected ones, in their order."""
    found = column_names(X)
    if expected is not None and found is not None and found != expected:
        raise ValueError(
            f"{name} has the columns {list(found)}, expected {list(expected)}; select those, "
            f"or pair them by position with {name}.to_numpy()"
        )
