"""Warnings that point at the user's line."""

import inspect
import warnings


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the caller's line, since Python shows a warning once for each place."""
    level = 1
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("rlmlib."):
        level += 1
        frame = frame.f_back
    warnings.warn(message, category, stacklevel=level)
