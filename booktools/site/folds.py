"""A Sphinx extension that folds the section which a Markdown cell tagged `fold` begins."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from ..sources.published import tags

LINES_A_CELL = 10_000  # MyST-NB numbers the lines of the k-th cell from k times this


def mark_folds(app: Sphinx, doctree: nodes.document) -> None:
    notebook = app.env.temp_data.get("notebook")
    sections = reversed([*doctree.findall(nodes.section)])
    first_in_cell = {(section.line or 0) // LINES_A_CELL: section for section in sections}
    for number, cell in enumerate(notebook.cells if notebook else [], 1):
        if "fold" in tags(cell) and number in first_in_cell:
            first_in_cell[number]["folded"] = True
        elif "fold" in tags(cell):
            message = f"cell {cell.id} is tagged `fold`, so it must begin with a heading"
            logging.getLogger(__name__).warning(message, location=app.env.docname)


def fold(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """As raw tags, since Sphinx writes a heading only for a section's own child."""
    for section in doctree.findall(nodes.section):
        if section.get("folded"):
            title, *body = section.children
            opening, middle, closing = (
                nodes.raw("", html, format="html")
                for html in ('<details class="fold"><summary>', "</summary>", "</details>")
            )
            section[:] = [opening, title, middle, *body, closing]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", mark_folds)
    app.connect("doctree-resolved", fold, priority=900)
    return {"parallel_read_safe": True}
