"""A Sphinx extension that gives each page web/book.js, and a notebook's page its cells."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from rlmbook import language

from .. import node
from ..sources.published import Cell, Notebook, loads, tags
from . import runtime
from .scripts import WEB, joined


def ship_scripts(app: Sphinx) -> None:
    static = Path(app.outdir) / "_static"
    python = None
    if node.install():
        app.connect("html-page-context", add_cells)
    if language.current() != language.ORIGINAL:
        return  # a translation loads the original's
    if node.install():
        python = runtime.ship(static / "live")
    else:
        logging.getLogger(__name__).info(f"{node.MISSING}, so the book gets no live cells.")
    static.mkdir(parents=True, exist_ok=True)
    (static / "book.js").write_text(joined(WEB / "book.js", RUNTIME=python), encoding="utf-8")


def keep_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    if Path(app.env.doc2path(docname)).suffix == ".ipynb":
        app.env.temp_data["notebook"] = loads(source[0])


def live_cells(name: str, notebook: Notebook, written: Iterable[Cell] = ()) -> str:
    """The code as web/cells/notebook.js reads it from a <script>.

    A translated cell brings its source as it is `written`, under which its edits are stored.
    """
    originals = {cell.get("id"): cell.source for cell in written}
    cells = []
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        data = {"id": cell.id, "source": cell.source, "runnable": "needs-install" not in tags(cell)}
        # A hidden definition has no edits, and as it is written it may hold a withheld solution.
        if "remove-cell" not in tags(cell) and originals.get(cell.id, cell.source) != cell.source:
            data["original"] = originals[cell.id]
        cells.append(data)
    # Or a cell's text could end the script.
    return json.dumps({"name": name, "cells": cells}).replace("<", "\\u003c")


def number_cells(app: Sphinx, doctree: nodes.document) -> None:
    if "notebook" not in app.env.temp_data:
        return
    notebook = app.env.temp_data["notebook"]
    code = [index for index, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    written = []
    if language.current() != language.ORIGINAL:
        written = loads(Path(app.env.doc2path(app.env.docname)).read_text("utf-8")).cells
    doctree["live_cells"] = code and live_cells(app.env.docname, notebook, written)
    for container in doctree.findall(nodes.container):
        if container.get("nb_element") == "cell_code":
            container["classes"].append(f"live-cell-{code.index(container['cell_index'])}")


def add_cells(app: Sphinx, name: str, template: str, context: Any, doctree: Any) -> None:
    if doctree and doctree.get("live_cells"):
        app.add_js_file(None, body=doctree["live_cells"], type="application/json", id="live-cells")


def guard_theme(app: Sphinx, name: str, template: str, context: Any, doctree: Any) -> None:
    """The tags in `metatags` are the only ones that precede the theme's first script."""
    script = (WEB / "work" / "theme-storage.js").read_text(encoding="utf-8")
    context["metatags"] = f"{context.get('metatags', '')}<script>{script}</script>"


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_js_file("book.js", loading_method="defer")
    app.connect("builder-inited", ship_scripts)
    app.connect("source-read", keep_notebook, priority=900)  # as MyST-NB will read it
    app.connect("doctree-read", number_cells)
    app.connect("html-page-context", guard_theme)
    return {"parallel_read_safe": True}
