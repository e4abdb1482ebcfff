"""Why a table, or its description, is refused, in a form that a program can read."""

from typing import Any, Literal

Cause = Literal[
    # The description.
    "features",
    "target_kind",
    "classes",
    "range",
    "categories",
    "marks",
    "missing_list",
    "missing_column",
    "missing_value",
    # The file.
    "no_text",
    "no_header",
    "spaces",
    "quotes",
    "ditto",
    "long_row",
    "short_row",
    "below_rule",
    "summary",
    # The columns.
    "no_table",
    "no_column",
    "same_name",
    "unpaired",
    "empty_column",
    "no_complete_row",
    # A cell.
    "gap",
    "lost_category",
    "unknown_category",
    "outside",
    "text",
    "no_number",
    "other_marks",
    "two_readings",
    "mixed_units",
    "unit",
]


class TableError(ValueError):
    """A refusal with its `cause`, such as "outside", and `details`, such as `row` and `column`."""

    # pickle passes only the message, and restores the rest afterwards.
    def __init__(self, message: str, cause: Cause = "no_table", **details: Any) -> None:
        super().__init__(message)
        self.cause = cause
        self.details = details


class TableTypeError(TableError, TypeError):
    """Something of the wrong type, such as text in place of a number."""
