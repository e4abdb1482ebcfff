"""Put what a student wrote into a newer chapter, cell by cell.

A student's code runs only among the code that it was written for. In any other version of the
chapter it is set aside as text, so the book's cells run as they were tested. Plain answers
depend on no version, and go on running.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from rlmbook.language import tr

from ..sources.published import WITHHELD, Cell
from . import notes
from .answers import as_answer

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
    same_code: bool = False  # whether the book's code and the library are still the same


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
        self.marked = 0  # how many of those have got a note

    @property
    def cells(self) -> list[Cell]:
        rest = (cell for place in self._places for cell in (place.cell, *place.after) if cell)
        return [*self._top, *rest]

    def add(self, copy: Copy) -> None:
        cells = [cell for cell in copy.cells if cell.source.replace(WITHHELD, "").strip()]
        present = keys(cells)
        ids = {cell.get("id") for cell in cells}
        already_kept = {cell.source for cell in self.kept}
        behind = self._top
        for cell in map(deepcopy, cells):
            place = self._place_of(cell, ids, copy.handed_out - present)
            behind = place.after if place else behind
            if place and cell.source == place.original.source:
                if cell.get("outputs") and place.free:
                    place.original.update(
                        outputs=cell.outputs, execution_count=cell.execution_count
                    )
                continue
            if key(cell) in copy.handed_out or cell.source in already_kept:
                continue
            if not notes.is_note(cell):
                self.kept.append(cell)

            if cell.cell_type == "code" and not copy.same_code:
                if home := self._place_of_answer(cell, place):
                    place = home
                    behind = home.after
                elif place or not self._is_helper(cell):
                    self._set_aside(cell, behind, edited=place is not None)
                    continue

            if not place or key(place.original) in present:  # a cell of the student's own
                behind.append(self.with_free_id(cell))
            elif key(place.original) in copy.handed_out and place.free:  # only they changed it
                cell.id = place.original.id
                place.cell = cell
            else:
                self._mark(notes.BOTH, [cell], behind)

    def leave_out_deleted(self, copy: Copy) -> None:
        """What the student deleted stays away until the book changes it, or may need it."""
        deleted = copy.handed_out - keys(copy.cells)
        sources = {cell.source for cell in copy.cells}
        for place in self._places:
            if not place.free or key(place.original) not in deleted:
                continue
            renamed = place.original.source in sources
            needed = place.original.cell_type == "code" and not copy.same_code
            referred_to = any(notes.says(cell, notes.BOTH) for cell in place.after)
            if not (renamed or needed or referred_to):
                place.cell = None

    def _set_aside(self, cell: Cell, behind: list[Cell], edited: bool) -> None:
        if behind and notes.says(behind[-1], *notes.ABOVE_A_CELL):  # from an earlier update
            edited = not notes.says(behind.pop(), notes.OWN_CODE)
        self._mark(notes.EDITED_CODE if edited else notes.OWN_CODE, notes.as_text(cell), behind)

    def _mark(self, text: str, cells: list[Cell], behind: list[Cell]) -> None:
        self.marked += 1
        behind.extend(self.with_free_id(cell) for cell in [notes.note(tr(text)), *cells])

    def _place_of_answer(self, cell: Cell, likely: _Place | None) -> _Place | None:
        """Of the book's cell that asks for `cell`, if that is a plain answer."""
        answer = as_answer(cell)
        if not answer:
            return None
        for place in filter(None, [likely, *self._places]):
            asked = as_answer(place.original)
            if not (asked and asked.exercise):
                continue
            # Without its call of `check`, an answer is known by its place alone.
            fits = answer.exercise == asked.exercise if answer.exercise else place is likely
            if fits and not self._book_uses(answer.names - asked.names):
                return place
        return None

    def _is_helper(self, cell: Cell) -> bool:
        """Whether it only defines names that the book does not use, as for an answer."""
        answer = as_answer(cell)
        return bool(answer and not answer.exercise and not self._book_uses(answer.names))

    def _book_uses(self, names: set[str]) -> bool:
        cells = (place.original for place in self._places)
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        return not names.isdisjoint(re.findall(r"\w+", code))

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
