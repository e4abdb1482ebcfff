"""The front page and the Überblick of a short course, which send nobody to a dropped chapter."""

import re
from collections.abc import Collection

from ..course import unlinked
from .published import Notebook

GUIDES = "index", "ueberblick"
_SECTION = re.compile(r"(?:^\(.*\)=\n)*^## .*(?:\n(?!## |\(.*\)=\n## ).*)*\n?", re.M)
_ITEM = re.compile(r"^- .*\n?", re.M)
_ROW = re.compile(r"^\|([^|]*)\|.*\n", re.M)
_EMPTY_TABLE = re.compile(r"^(?:.+\n\n)?<div.*>\n\n\|.*\n\|[-| :]+\n\n</div>\n?", re.M)


def for_course(notebook: Notebook, stem: str, kept: Collection[str]) -> Notebook:
    for cell in notebook.cells:
        if stem in GUIDES and cell.cell_type == "markdown":
            cell.source = shortened(cell.source, kept)
    return notebook


def shortened(markdown: str, kept: Collection[str]) -> str:
    """Without the sections, list items and rows that lead to a page which is not in `kept`.

    A row leads where its first column does. An emptied table takes its opening paragraph along.
    """

    def unless_dropped(found: re.Match[str]) -> str:
        leading = found[found.lastindex or 0]
        return found[0] if unlinked(leading, kept) == leading else ""

    for pattern in _ROW, _SECTION, _ITEM:
        markdown = pattern.sub(unless_dropped, markdown)
    return _EMPTY_TABLE.sub("", markdown)
