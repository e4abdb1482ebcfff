"""Where a line may break in and around a formula. MathJax 3 never breaks one by itself."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.S)
ATTACHED = re.compile(r"\s*([_^]|\{(?!\}))")  # an index or an argument of the line above
OPENING, CLOSING = {"{", r"\left", r"\begin"}, {"}", r"\right", r"\end"}
# In the element itself, since the site, the slides and the sheets share no style sheet.
FLOWING = "display: flex; flex-wrap: wrap; align-items: baseline; justify-content: safe center"


def pieces(tex: str) -> list[str]:
    """The formula, cut at each newline that no group or environment holds."""
    tex = tex.strip()
    cuts, depth = [0], 0
    for token in TOKEN.finditer(tex):
        depth += (token[0] in OPENING) - (token[0] in CLOSING)
        if depth == 0 and token[0] in (r"\\", "&", r"\tag", "%"):
            return [tex]
        if depth == 0 and token[0] == "\n" and not ATTACHED.match(tex, token.end()):
            cuts.append(token.end())
    parts = (tex[start:end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return [part for part in parts if part]


def displayed(tex: str) -> str:
    """HTML for MathJax that takes one line where there is room."""
    # The empty groups give an operator at the edge of a piece the space that it has in the whole.
    html = escape(r"\[" + r"{}\] \[{}".join(parts := pieces(tex)) + r"\]")
    return f'<span class="pieces" style="{FLOWING}">{html}</span>' if len(parts) > 1 else html


def let_break(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for formula in list(doctree.findall(nodes.math_block)):
        if not formula["ids"] and len(pieces(formula.astext())) > 1:
            html = f'<div class="math notranslate nohighlight">{displayed(formula.astext())}</div>'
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
