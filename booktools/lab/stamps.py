"""Which cells of a notebook are the book's: from its stamp, or else from the released chapters."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..sources.published import Cell, Notebook
from ..wheel import VERSION
from .merging import Copy, keys

FORMAT = 3  # of the `working_copy` entry in a notebook's metadata


def fingerprint(notebook: Notebook) -> str:
    """Of what is written in the cells. Opening or running a notebook does not change it."""
    written = [(cell.cell_type, cell.source) for cell in notebook.cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()


def code_fingerprint(chapter: Notebook) -> str:
    """Of all that a student's code can rely on: the chapter's code, and the library's version."""
    code = [cell.source for cell in chapter.cells if cell.cell_type == "code"]
    return hashlib.sha256(json.dumps([VERSION, *code]).encode()).hexdigest()


def stamp(chapter: Notebook, notes: Iterable[Cell] = ()) -> dict[str, object]:
    """The notes count as the book's cells, so that the next update drops them."""
    return {
        "format": FORMAT,
        "handed_out": fingerprint(chapter),
        "code": code_fingerprint(chapter),
        "cells": " ".join(sorted(keys([*chapter.cells, *notes]))),
    }


def stamp_of(notebook: Notebook) -> dict[str, object]:
    found = notebook.metadata.get("working_copy")
    return found if isinstance(found, dict) else {}


def recorded(notebook: Notebook) -> Copy | None:
    cells = stamp_of(notebook).get("cells")
    return Copy(notebook.cells, set(cells.split())) if isinstance(cells, str) else None


def recognised(notebook: Notebook, stem: str, others: Iterable[set[str]]) -> Copy:
    """For a notebook without such a record: the version that shares the most cells with it.

    The one hash of format 1 proves nothing, since it was also put on chapters that held answers.
    """
    versions = [*(set(release.get(stem, "").split()) for release in _released()), *others]
    present = keys(notebook.cells)
    return Copy(notebook.cells, max(versions, key=lambda version: len(version & present)))


@cache
def _released() -> list[dict[str, str]]:
    """The keys of each chapter's cells in the releases that recorded none."""
    return list(json.loads(Path(__file__).with_name("released.json").read_bytes()).values())
