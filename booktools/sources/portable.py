"""A notebook for readers: it needs no extension, and nothing in it gives a solution away."""

import re
from collections.abc import Collection, Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from nbformat import v4

from .. import ROOT
from ..course import Course
from ..translation import pages
from .boxes import Block, Box, parse, unparse, walk
from .checklist import LERNWEG, checklist
from .definitions import TAG, Definition, unsealed
from .guides import for_course
from .published import Cell, Notebook, published, tags
from .route import route
from .signposts import signposted

# The page's colours. Right and wrong answers share one, or it would tell them apart.
COLOURS = {
    (0, 114, 178): ("definition",),
    (0, 138, 101): ("satz", "lemma", "beobachtung"),
    (184, 134, 11): ("beispiel",),
    (213, 94, 0): ("anmerkung",),
    (162, 85, 156): ("aufgabe", "tipp", "loesung", "frage"),
    (0, 150, 170): ("probiere",),
}
GREY = (107, 114, 128)
_KERNEL = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
_LINK = re.compile(r"\[([^\[\]]*)\]\((?:[\w.]+/)*([\w-]+)\.(?:ipynb|md)(#[\w-]+)?\)")


def portable(notebook: Notebook, beside: Collection[str] = ()) -> Notebook:
    """A copy without outputs. Links survive if they lead to one of the file stems in `beside`."""
    notebook = deepcopy(notebook)
    cells: list[Cell] = []
    sealed = [cell for cell in notebook.cells if TAG in tags(cell)]
    for cell in (cell for cell in notebook.cells if TAG not in tags(cell)):
        if "solution" in tags(cell):
            # As a cell it would show its first line when folded, and its output when run.
            *before, box = parse(cells[-1].source)
            assert isinstance(box, Box), "a solution cell must follow its Lösung box"
            cells[-1].source = unparse([*before, replace(box, body=(*box.body, listing(cell)))])
            continue
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        cells.append(cell)
    notebook.cells = cells
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    boxes = [box for text in texts for box in walk(parse(text))]
    tasks = {box.number: box for box in boxes if box.kind == "aufgabe"}
    without_myst(notebook, beside)
    for cell in sealed:
        _ask_below_task(notebook, tasks[unsealed(cell).number], cell, beside)
    return notebook


def _ask_below_task(notebook: Notebook, task: Box, sealed: Cell, beside: Collection[str]) -> None:
    """Put an exercise's check, and the cell for the answer, between its task and its hint."""
    definition = unsealed(sealed)
    sealed.outputs, sealed.execution_count, sealed.metadata.tags = [], None, [TAG]
    asking = _answer_cells(definition)
    asking = without_myst(v4.new_notebook(cells=asking), beside).cells  # type: ignore[no-untyped-call]
    opening = f'<div id="{task.name}"'
    place = next(k for k, cell in enumerate(notebook.cells, 1) if opening in cell.source)
    notebook.cells[place:place] = [sealed, *asking]


def _answer_cells(definition: Definition) -> list[Cell]:
    """A legend and a call of `check`, in place of the page's form."""
    asking = definition.exercise.asking()
    if asking is None:
        return []
    arguments = [f'"{definition.number}"', *asking.arguments]
    call = f"check({', '.join(arguments)})"
    if len(call) > 80 or "\n" in call:
        call = "check(\n" + "".join(f"    {each},\n" for each in arguments) + ")"
    name = re.sub(r"[^A-Za-z0-9]", "-", definition.number)
    return [
        v4.new_markdown_cell(asking.legend, id=f"legend-{name}"),  # type: ignore[no-untyped-call]
        v4.new_code_cell(call, id=f"answer-{name}"),  # type: ignore[no-untyped-call]
    ]


def without_myst(notebook: Notebook, beside: Collection[str]) -> Notebook:
    """Boxes as HTML, each folded one in its own cell, since a double click shows a whole cell."""
    cells = []
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            cells.append(cell)
            continue
        for k, blocks in enumerate(_split(parse(cell.source))):
            part = deepcopy(cell)
            cells.append(part)
            part.source = _plain("\n\n".join(map(_html, blocks)), beside)
            if k and "id" in part:
                part.id = f"{cell.id[:56]}-part{k}"
    notebook.cells = cells
    return notebook


def reader_pages(course: Course) -> dict[str, Notebook]:
    """The course's pages by file stem, as notebooks, but for those that only Sphinx can fill."""
    found = {}
    for page in course.pages:
        if (path := ROOT / f"{page}.ipynb").exists():
            found[path.stem] = reader_page(path, course)
        elif "{eval-rst}" not in (text := pages.read(ROOT / f"{page}.md")):
            text = checklist(text, route(course), course) if page == LERNWEG else text
            cell = v4.new_markdown_cell(text, id="text")  # type: ignore[no-untyped-call]
            notebook = v4.new_notebook(cells=[cell], metadata=_KERNEL)  # type: ignore[no-untyped-call]
            found[path.stem] = _for_readers(notebook, path.stem, course)
    return found


def reader_page(path: Path, course: Course) -> Notebook:
    notebook = signposted(published(path, course.withheld), f"chapters/{path.stem}", route(course))
    return _for_readers(notebook, path.stem, course)


def _for_readers(notebook: Notebook, stem: str, course: Course) -> Notebook:
    for cell in for_course(notebook, stem, course.taught).cells:
        if cell.cell_type == "markdown":
            cell.source = course.unlinked(cell.source)
    return notebook


def listing(cell: Cell) -> str:
    printed = "".join(output.get("text", "") for output in cell.outputs)
    return f"```python\n{cell.source}\n```" + (f"\n\n```text\n{printed}```" if printed else "")


def _is_folded(block: Block) -> bool:
    return isinstance(block, Box) and block.folded


def _split(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    for folded, run in groupby(_unnested(blocks), _is_folded):
        together = list(run)
        yield from ([block] for block in together) if folded else [together]


def _unnested(blocks: Iterable[Block]) -> Iterator[Block]:
    """An open box ends before the first folded one inside it, as a question before its answers."""
    for block in blocks:
        if isinstance(block, str) or block.folded:
            yield block
            continue
        end = next((k for k, inner in enumerate(block.body) if _is_folded(inner)), len(block.body))
        yield replace(block, body=block.body[:end])
        yield from _unnested(block.body[end:])


def _html(block: Block) -> str:
    if isinstance(block, str):
        return block
    colour = next((rgb for rgb, kinds in COLOURS.items() if block.kind in kinds), GREY)
    rgb = ",".join(map(str, colour))
    style = f"border-left:4px solid rgb({rgb});background:rgba({rgb},0.07);padding:0.4em 1em"
    name = f' id="{block.name}"' if block.name else ""
    # A line that starts with <summary> would be raw HTML, in which VS Code sets no formulas.
    tag, title = (
        ("details", f"<span></span><summary>{block.title}</summary>")
        if block.folded
        else ("div", f"**{block.title}**")
    )
    # After a comment jupyterlab-myst, which knows neither tag, still sets the formulas.
    opening = f'<{tag}{name} style="{style};margin-bottom:0.6em"><!-- -->'
    return "\n\n".join([opening, title, *map(_html, block.body), f"</{tag}>"])


def _plain(text: str, beside: Collection[str]) -> str:
    """Labels become anchors. Links to what does not come along, and images, become their text."""

    def link(found: re.Match[str]) -> str:
        words, stem, anchor = found.groups("")
        return f"[{words}]({stem}.ipynb{anchor})" if stem in beside else words

    text = re.sub(r"^\(([\w-]+)\)=$", r'<a id="\1"></a>\n', text, flags=re.M)
    text = re.sub(r"\[([^\[\]]*)\]\{#([\w-]+)\}", r'<a id="\2"></a>\1', text)
    text = re.sub(r"^```\{image\}[^`]*?^:alt: ([^\n]*)[^`]*```", r"*\1*", text, flags=re.M)
    text = re.sub(r"<a href=.(?!https?:|#)[^>]*>(.*?)</a>", r"\1", text)
    return _LINK.sub(link, text)
