"""The one gate that all input passes: it becomes float64, or an error that names the cause."""

from .containers import MAX_ENTRIES, finite, is_missing, not_masked, reals, shape, vector
from .pairing import Names, column_names, entry_names, same_columns, same_rows
from .samples import examples, features
from .scalars import bound, count, limit, number, tolerance
from .warning import warn

__all__ = [
    "MAX_ENTRIES",
    "Names",
    "bound",
    "column_names",
    "count",
    "entry_names",
    "examples",
    "features",
    "finite",
    "is_missing",
    "limit",
    "not_masked",
    "number",
    "reals",
    "same_columns",
    "same_rows",
    "shape",
    "tolerance",
    "vector",
    "warn",
]
