"""What a slide takes from the notebooks by name: boxes, formulas and figures, as HTML."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from docutils.nodes import make_id

from ..sources.boxes import Box
from ..sources.excerpts import statements
from ..sources.markup import block_html, inline_html
from ..sources.published import Notebook, published
from .source import Item, Slide, SlideError

Named = TypeVar("Named")
_FORMULA = r"\$\$.+?\$\$"
_LABELLED = re.compile(rf"^\(([\w-]+)\)=\n({_FORMULA})", re.M | re.S)


def _named(name: str, known: Mapping[str, Named], item: Item, where: str = "the book") -> Named:
    if name not in known:
        near = ", ".join(get_close_matches(name, known, n=6, cutoff=0)) or "none"
        raise SlideError(item.line, f"{where} has no {item.kind} {name!r}; the nearest: {near}")
    return known[name]


class Texts:
    """The named boxes and formulas of all chapters. A solution has no name, so none can leak."""

    def __init__(self, notebooks: Iterable[Path], own: Collection[Path]) -> None:
        self.boxes = statements(own)
        in_boxes = {name: re.findall(_FORMULA, str(box), re.S) for name, box in self.boxes.items()}
        self.formulas = {name: "\n\n".join(found) for name, found in in_boxes.items() if found}
        for path in (*notebooks, *own):
            for cell in published(path).cells:
                self.formulas.update(_LABELLED.findall(cell.source))

    def formula(self, item: Item) -> str:
        """Without the punctuation of the sentence that it ends in the book."""
        source = _named(item.text, self.formulas, item)
        return block_html(re.sub(r"[.,](?=\s*(\\quad \\blacksquare)?\s*\$\$)", "", source))

    def box(self, item: Item) -> str:
        box = _named(item.text, self.boxes, item)
        return _question(box) if box.kind == "frage" else block_html(box)


def _question(box: Box) -> str:
    """An option opens on a click and closes the others. The clicker opens the right one."""
    parts = (
        f'<details class="{part.kind}" name="{box.name}"><summary>{inline_html(part.title)}'
        f"</summary>{''.join(map(block_html, part.body))}</details>"
        if isinstance(part, Box)
        else block_html(part)
        for part in box.body
    )
    return f'<div class="frage">{"".join(parts)}<i class="fragment verdict"></i></div>'


@dataclass
class Figure:
    name: str
    html: str
    controls: list[dict[str, Any]]

    @property
    def panels(self) -> int:
        return self.html.count('<span class="panel">')

    @property
    def shape(self) -> float:
        """The height of its tallest picture, in widths. A legend may grow as a slider moves."""
        sizes = re.findall(r"viewBox='0 0 ([\d.]+) ([\d.]+)'", self.html)
        return max(float(height) / float(width) for width, height in sizes)

    def position(self, settings: dict[str, str], line: int) -> dict[str, int]:
        """For each control that is set, the index of its value, which is named by its text."""
        choices = {control["name"]: control["texts"] for control in self.controls}
        for name, text in settings.items():
            if name not in choices:
                raise SlideError(line, f"{self.name} has no {name!r}, but {', '.join(choices)}")
            if text not in choices[name]:
                values = " | ".join(choices[name])
                raise SlideError(line, f"{name} has no value {text!r}; choose from {values}")
        return {name: choices[name].index(text) for name, text in settings.items()}


def figure(name: str, notebook: Notebook, item: Item) -> Figure:
    """One of the executed `notebook`. Several slides may show it, so it gives up its id."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    texts = (output.get("data", {}).get("text/html", "") for output in outputs)
    known = {
        found[1]: text.replace(f' id="{found[1]}"', "", 1)
        for text in texts
        if (found := re.match(r'<figure class="explorer" id="(.*?)"', text))
    }
    html = _named(name, known, item, where="this chapter")
    (data,) = re.findall(r'<script type="application/json">(.*)</script>', html, re.S)
    return Figure(name, html, json.loads(data)["controls"])


def anchor_in_book(slide: Slide, chapter: Notebook) -> str:
    """What `@book` names, or else the slide's box, its last formula or its figure, or ""."""
    text = "\n".join(cell.source for cell in chapter.cells if cell.cell_type == "markdown")
    labels = re.findall(r"^(?:\(|:name: *)([\w-]+)(?:\)=)? *$", text, re.M)
    headings = map(make_id, re.findall(r"^##+ ([^$\n]*)$", text, re.M))
    anchors = {name: name for name in (*labels, *headings)}
    for kind in "book", "box", "formula", "figure":
        for item in (item for item in reversed(slide.items) if item.kind == kind):
            if kind == "book":
                return _named(item.text, anchors, replace(item, kind="place"), "this chapter")
            if kind == "figure" or item.text in anchors:  # a box may be another chapter's
                return item.text.partition(" ")[0]
    return ""


def settings(text: str, line: int) -> dict[str, str]:
    """Such as `alpha=0,1 z_new=(0; 1)`: a value runs up to the next name."""
    first, *rest = re.split(r"(?:^| )(\w+) ?= ?", text)
    if first:
        raise SlideError(line, f"expected settings such as `alpha=0,1`, not {first!r}")
    return dict(zip(rest[::2], rest[1::2], strict=True))
