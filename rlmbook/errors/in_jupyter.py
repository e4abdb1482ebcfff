"""Has IPython show advice in place of a traceback, as the page's Python does by itself."""

import sys
import traceback
from functools import cache
from types import TracebackType
from typing import Any

from rlmlib.tables import TableError

from .aftermath import Aftermath
from .explanations import Advice, explanation


def explain_errors() -> None:
    """From now on, a refused table gets advice, and a failed cell brings no NameErrors after it."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if shell:
        _install(shell)


@cache  # once, however often the cell runs
def _install(shell: Any) -> None:
    aftermath = Aftermath()

    def after_cell(result: Any) -> None:
        if result and not result.success:
            aftermath.fail(result.info.raw_cell)

    def show(shell: Any, kind: type, error: Any, trace: TracebackType, **options: Any) -> None:
        _, in_cell, *_ = traceback.extract_tb(trace)  # the first frame is IPython's own
        text = aftermath.note(error) or explanation(error, in_cell.line or "")
        if text:
            error._render_traceback_ = text.splitlines
        shell.showtraceback((kind, error, trace), **options)

    shell.events.register("pre_run_cell", lambda info: aftermath.begin(info.raw_cell))
    shell.events.register("post_run_cell", after_cell)
    shell.set_custom_exc((Advice, NameError, TableError), show)
