"""A notebook as it is published. Pages, downloads, sheets and slides all start from this."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbformat

from rlmbook.language import tr, translatable

from ..translation import pages
from . import placeholders
from .boxes import Box, parse, unparse
from .definitions import TAG, Definition, definitions

Notebook = Any  # nbformat's nested dictionaries, whose keys are attributes too
Cell = Any

WITHHELD = translatable("*Die Lösung dieser Aufgabe ist hier nicht veröffentlicht.*")


def published(path: Path, withheld: Collection[str] = ()) -> Notebook:
    """The notebook without its `pin` cells and the solutions of exercises such as "3.1"."""
    notebook = loads(pages.read(path))
    notebook.cells = [cell for cell in notebook.cells if "pin" not in tags(cell)]
    return withhold(seal(notebook, withheld), withheld)


def seal(notebook: Notebook, withheld: Collection[str]) -> Notebook:
    """Print each exercise's first numbers, and seal its definition or leave it out."""
    added = {}
    for cell, definition in list(definitions(notebook.cells)):
        added[definition.number] = definition.solution()
        public = definition.withheld() if definition.number in withheld else definition
        if public:
            cell.update(sealed_cell(public))
        else:
            notebook.cells.remove(cell)
    exercise = ""
    for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
        cell.source = placeholders.printed(cell.source)
        blocks = parse(cell.source) if any(added.values()) else []
        for k, block in enumerate(blocks):
            if isinstance(block, Box) and block.kind == "aufgabe":
                exercise = block.number
            if isinstance(block, Box) and block.kind == "loesung" and added.get(exercise):
                blocks[k] = replace(block, body=(*block.body, added[exercise]))
                cell.source = unparse(blocks)
    return notebook


def sealed_cell(definition: Definition) -> dict[str, Any]:
    """What turns a code cell into the one that readers get for a definition."""
    hidden = {"tags": [TAG, "remove-cell"], "jupyter": {"source_hidden": True}}
    return {"source": definition.sealed(), "metadata": hidden | {"kind": definition.kind}}


def withhold(notebook: Notebook, withheld: Collection[str]) -> Notebook:
    """Replace the Lösung box of each named exercise by a notice, and drop its `solution` cells."""
    kept, exercise = [], ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            blocks = parse(cell.source)
            for k, block in enumerate(blocks):
                if isinstance(block, Box) and block.kind == "aufgabe":
                    exercise = block.number
                if isinstance(block, Box) and block.kind == "loesung" and exercise in withheld:
                    blocks[k] = tr(WITHHELD)
                    cell.source = unparse(blocks)
        if not ("solution" in tags(cell) and exercise in withheld):
            kept.append(cell)
    notebook.cells = kept
    return notebook


def tags(cell: Cell) -> list[str]:
    return list(cell.metadata.get("tags", []))


def loads(text: str) -> Notebook:
    return nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]


def dumps(notebook: Notebook) -> str:
    return f"{nbformat.writes(notebook)}\n"  # type: ignore[no-untyped-call]
