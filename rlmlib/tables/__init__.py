"""From a table with named columns to X and y and back, by a scale that is fixed in advance.

Where a table has two readings, none is chosen: the message names the cause and the row.
"""

from .encoding import Encoding, from_table
from .errors import TableError

__all__ = ["Encoding", "TableError", "from_table"]
