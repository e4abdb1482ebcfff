"""Where a line may break in and around a formula. MathJax 3 never breaks one by itself."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from ..sources.markup import displayed, pieces


def let_break(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for formula in list(doctree.findall(nodes.math_block)):
        if len(pieces(formula.astext())) > 1:
            label = "".join(f' id="{name}"' for name in formula["ids"][:1])
            body = displayed(formula.astext())
            html = f'<div class="math notranslate nohighlight"{label}>{body}</div>'
            formula.replace_self(nodes.raw("", html, format="html"))


def glue_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """Browsers break lines after a formula, even before a comma."""
    for formula in list(doctree.findall(nodes.math)):
        parent = formula.parent
        place = parent.index(formula)
        after = parent[place + 1] if place + 1 < len(parent) else None
        if isinstance(after, nodes.Text) and (mark := re.match(r"[-.,;:?)]+", after)):
            glued = nodes.inline("", "", formula.deepcopy(), nodes.Text(mark[0]), classes=["glued"])
            parent[place : place + 2] = [glued, nodes.Text(after[mark.end() :])]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", glue_punctuation)
    app.connect("doctree-resolved", let_break)
    return {"parallel_read_safe": True}
