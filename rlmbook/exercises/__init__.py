"""Exercises that answer back; see docs/exercises.md. They speak the reader's language.

An author defines one in its notebook with `numbers`, `proof`, `written`, `repair`,
`counterexample` or `program`. A reader answers it with `check`.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .kind import Verdict as Verdict
from .registry import check as check
from .registry import unseal as unseal

if TYPE_CHECKING:
    from .authoring import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Chapters import `check` in their first cell, which need not wait for the judges."""
        if find_spec(f"{__name__}.{name}"):  # a module, which its importer is about to load
            raise AttributeError(name)
        return getattr(import_module(".authoring", __name__), name)
