"""Put what a student wrote into a newer chapter, cell by cell."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from nbformat import v4

from ..sources.published import WITHHELD, Cell

BOTH = (
    "**Deine Fassung.** Du hattest diese Stelle geändert, und es gibt eine andere Fassung davon. "
    "Die andere steht hier drüber, deine hier drunter. Behalte, was du brauchst."
)
_CHAPTER_LINK = re.compile(r"\[([^\[\]]*)\]\([\w-]+\.ipynb(?:#[\w-]+)?\)")


def key(cell: Cell) -> str:
    """A hash of what is written in a cell. It is stored, so a change needs a new format.

    Text is known by its words, whichever chapters and solutions a course leaves out. Code is known
    by its id too, since an answer may equal another cell.
    """
    if cell.cell_type == "code":
        written = [cell.get("id"), cell.source]
    else:
        written = [_CHAPTER_LINK.sub(r"\1", cell.source).replace(WITHHELD, "").strip()]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:8]


def keys(cells: Iterable[Cell]) -> set[str]:
    return {key(cell) for cell in cells}


class Copy(NamedTuple):
    """A student's cells, and the keys of those that the book had when the student got them."""

    cells: list[Cell]
    handed_out: set[str]


@dataclass
class _Place:
    """A cell of the book, what stands in its place, and the student's cells after it."""

    original: Cell
    cell: Cell | None
    after: list[Cell]

    @property
    def free(self) -> bool:
        """Whether the book's cell still stands here."""
        return self.cell is self.original


class Merge:
    """The book's cells. Each copy that is added puts its touched cells among them."""

    def __init__(self, book: list[Cell]) -> None:
        self._top: list[Cell] = []
        self._places = [_Place(cell, cell, []) for cell in book]
        self._ids = {cell.id for cell in book}
        self.kept: list[Cell] = []
        self.doubled = 0  # how many of those stand below another version of themselves

    @property
    def cells(self) -> list[Cell]:
        rest = (cell for place in self._places for cell in (place.cell, *place.after) if cell)
        return [*self._top, *rest]

    def add(self, copy: Copy) -> None:
        cells = [cell for cell in copy.cells if cell.source.replace(WITHHELD, "").strip()]
        present, ids = keys(cells), {cell.get("id") for cell in cells}
        earlier, behind = {cell.source for cell in self.kept}, self._top
        for cell in cells:
            place = self._place_of(cell, ids, copy.handed_out - present)
            behind = place.after if place else behind
            if place and cell.source == place.original.source:
                if cell.get("outputs") and place.free:
                    place.original.update(
                        outputs=cell.outputs, execution_count=cell.execution_count
                    )
            elif key(cell) not in copy.handed_out and cell.source not in earlier:
                self._keep(deepcopy(cell), place, behind, copy.handed_out, present)

    def leave_out_deleted(self, copy: Copy) -> None:
        """What the student deleted stays away until the book changes it."""
        deleted = copy.handed_out - keys(copy.cells)
        sources = {cell.source for cell in copy.cells}
        for place in self._places:
            untouched = place.free and place.original.source not in sources
            if untouched and key(place.original) in deleted and not self._doubled(place):
                place.cell = None

    def _keep(
        self,
        cell: Cell,
        place: _Place | None,
        behind: list[Cell],
        handed_out: set[str],
        present: set[str],
    ) -> None:
        if cell.source != BOTH:
            self.kept.append(cell)
        if place and key(place.original) not in present:
            if key(place.original) in handed_out and place.free:
                cell.id, place.cell = place.original.id, cell
                return
            self.doubled += 1
            behind.append(self.with_free_id(v4.new_markdown_cell(BOTH, id="hinweis")))  # type: ignore[no-untyped-call]
        behind.append(self.with_free_id(cell))

    @staticmethod
    def _doubled(place: _Place) -> bool:
        return any(cell.source == BOTH for cell in place.after)

    def _place_of(self, cell: Cell, ids: set[str], missing: set[str]) -> _Place | None:
        """Of the book's cell that `cell` is a version of, by the surest clue that finds one."""
        name, anchors = cell.get("id"), _anchors(cell)
        unknown = all(place.original.id != name for place in self._places)

        def renamed(book: Cell) -> bool:  # by an editor that keeps no ids
            return unknown and book.id not in ids

        clues: list[Callable[[Cell], object]] = [
            lambda book: book.id == name and book.source == cell.source,
            lambda book: book.source == cell.source and (_is_part(book) or renamed(book)),
            lambda book: anchors and anchors & _anchors(book),
            lambda book: book.id == name and (not _is_part(book) or key(book) in missing),
        ]
        alike = [place for place in self._places if place.original.cell_type == cell.cell_type]
        return next((place for fits in clues for place in alike if fits(place.original)), None)

    def with_free_id(self, cell: Cell) -> Cell:
        stem = cell.get("id", "meine")
        names = (f"{stem[:56]}-{k}" if k > 1 else stem for k in count(1))
        cell.id = next(name for name in names if name not in self._ids)
        self._ids.add(cell.id)
        return cell


def _anchors(cell: Cell) -> set[str]:
    return set(re.findall(r'^<div id="([\w-]+)"', cell.source, re.M))


def _is_part(cell: Cell) -> bool:
    """The parts of a split text are numbered in order, so their ids move when the text grows."""
    return "-part" in cell.id
