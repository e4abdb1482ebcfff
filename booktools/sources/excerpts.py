"""Exercises taken out of their notebooks, with the statements and the code that they rely on."""

import re
import symtable
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .. import ROOT, notebooks
from ..course import LINK
from ..translation import pages
from .boxes import Block, Box, parse, unparse, walk
from .definitions import TAG, unsealed
from .portable import listing
from .published import Cell, published, sealed_cell, tags

PART = re.compile(r"^\*\*(\(\w\))\*\*", re.M)  # such as **(b)**, which begins a paragraph
# In the Glossar, a label stands above a term, which ends at the next label.
_TERM = re.compile(
    r"^\(([\w-]+)\)=\n(?=(?:\([\w-]+\)=\n)*\*\*(.+?)\*\*(.*?)(?:^\(|^#|^:::|\Z))", re.M | re.S
)


@dataclass
class Exercise:
    task: Box
    path: Path
    earlier: list[Cell]  # the chapter's code before it
    starter: list[Cell] = field(default_factory=list)
    answer: list[Block] = field(default_factory=list)  # hint and solution, with its code
    solving: list[Cell] = field(default_factory=list)
    checking: list[Cell] = field(default_factory=list)  # its definition, as if it were withheld

    def setup(self) -> list[Cell]:
        """The earlier cells without which a solution would not run."""
        needed: list[Cell] = []
        listed = re.findall(r"(?s)```python\n(.*?)```", unparse(self.answer))
        missing = {name for code in listed for name in _names(code)[1] - _names(code)[0]}
        own = [*self.starter, *self.solving]
        for cell in reversed([*self.earlier, *own]):
            defined, used = _names(cell.source)
            if cell in own or defined & missing:
                needed.insert(0, cell)
                missing = (missing | used) - defined
        return [cell for cell in needed if cell not in own]


def _names(source: str) -> tuple[set[str], set[str]]:
    """The global names that the code defines, and those that it reads."""

    def read(table: symtable.SymbolTable) -> set[str]:
        here = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
        return here.union(*map(read, table.get_children()))

    table = symtable.symtable(source, "cell", "exec")
    return {s.get_name() for s in table.get_symbols() if s.is_local()}, read(table)


def exercises_in(path: Path) -> Iterator[Exercise]:
    """An exercise runs up to the next one or the next heading. Its solution is never withheld."""
    found: list[Exercise] = []
    code: list[Cell] = []
    current = None
    for cell in published(path).cells:
        if cell.cell_type == "markdown":
            for block in parse(cell.source):
                if isinstance(block, Box) and block.kind == "aufgabe":
                    current = Exercise(block, path, [*code])
                    found.append(current)
                elif isinstance(block, str) and re.search(r"^#", block, re.M):
                    current = None
                elif current and isinstance(block, Box) and block.kind in ("tipp", "loesung"):
                    current.answer.append(block)
        elif TAG in tags(cell):
            public = unsealed(cell).withheld()
            if current and public:
                cell.update(sealed_cell(public))
                current.checking.append(cell)
        elif current and "solution" in tags(cell):
            current.solving.append(cell)
            current.answer.append(listing(cell))
        else:
            (current.starter if current and not _solved(current) else code).append(cell)
    yield from found


def _solved(exercise: Exercise) -> bool:
    return any(box.kind == "loesung" for box in walk(exercise.answer))


def is_in_edition(path: Path, own: Collection[Path]) -> bool:
    """A lecturer's `own` notebooks are in every edition, as they are written."""
    return path in own or pages.is_translated(pages.name_of(path))


def statements(own: Collection[Path] = ()) -> dict[str, Box]:
    """What a sheet can carry, by label: named boxes, then the Glossar's terms."""
    texts = [
        cell.source
        for path in (*notebooks(), *own)
        if is_in_edition(path, own)
        for cell in published(path).cells
        if cell.cell_type == "markdown"
    ]
    glossary = pages.read(ROOT / "chapters/glossar.md")
    boxes = (box for text in texts for box in walk(parse(text)))
    found = {box.name: box for box in boxes if box.name and not box.folded}
    for label, term, text in _TERM.findall(glossary):
        body = text.replace("\\\n", " ", 1)
        found[label] = Box(term, ("begriff",), "", (body.strip(),))
    return found


def referred_to(blocks: Iterable[Block], known: dict[str, Box]) -> list[Box]:
    """The statements that `blocks` link to, and the boxes that those link to, in book order."""

    def links(block: Block) -> list[Box]:
        return [known[m["label"]] for m in LINK.finditer(str(block)) if m["label"] in known]

    given = list(blocks)
    found = links(unparse(given))
    for box in found:  # grows on the way; a term's "see also" would pull in half the book
        if box.name:
            found += [other for other in links(box) if other.name and other not in found]
    return [box for box in dict.fromkeys(known.values()) if box in found and box not in given]
