"""Which errors are shown as advice, in place of their type and message."""

from rlmlib.tables import TableError

from . import tables


class Advice(ValueError):
    """Its message is in the reader's language, and says what to do."""


def explanation(error: BaseException, line: str = "") -> str:
    """The advice on an error in that line of the reader's code, or nothing."""
    if isinstance(error, TableError):
        return tables.advice(error, about_new_rows="new_rows" in line)
    return str(error) if isinstance(error, Advice) else ""
