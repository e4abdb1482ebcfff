"""The types of the library's arrays, and results that cannot be changed by accident."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Index = NDArray[np.intp]
Mask = NDArray[np.bool_]


def frozen(array: Array) -> Array:
    """Makes one of the library's own results read-only."""
    array.flags.writeable = False
    return array


class ReadOnly:
    """A result whose arrays stay read-only through pickle and deepcopy."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            vars(self)[name] = frozen(value) if isinstance(value, np.ndarray) else value
