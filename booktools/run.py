"""Run a chapter's cells in this process, with a reader's edits, and keep what they show."""

import io
import json
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any, NamedTuple
from unittest.mock import patch

from rlmbook.figures import Explorer

from . import ROOT
from .translation import pages


class Run(NamedTuple):
    names: dict[str, Any]
    printed: str
    figures: list[Explorer]


def run(stem: str, edits: Mapping[str, str] | None = None) -> Run:
    """Each edit replaces a text wherever it stands. Readers have no pins, so edits run without."""
    path = ROOT / "index.ipynb" if stem == "index" else ROOT / "chapters" / f"{stem}.ipynb"
    sources = [
        "".join(cell["source"])
        for cell in json.loads(pages.read(path))["cells"]
        if cell["cell_type"] == "code"
        and not (edits is not None and "pin" in cell["metadata"].get("tags", ()))
    ]
    for old, new in (edits or {}).items():
        if not any(old in source for source in sources):
            raise ValueError(f"no cell of {stem} contains {old!r}")
        sources = [source.replace(old, new) for source in sources]

    names: dict[str, Any] = {"__name__": "__main__"}
    figures: list[Explorer] = []

    def show(figure: Explorer) -> None:
        figure.scene()
        figures.append(figure)

    with patch.object(Explorer, "show", show), redirect_stdout(io.StringIO()) as printed:
        for k, source in enumerate(sources, 1):
            exec(compile(source, f"<{stem}, code cell {k}>", "exec"), names)
    return Run(names, printed.getvalue(), figures)
