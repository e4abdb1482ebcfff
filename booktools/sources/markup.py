"""The notebooks' Markdown as HTML for MathJax, wherever Sphinx does not make it."""

import re
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..course import LINK
from .boxes import Block

LABEL = re.compile(r"^\([\w-]+\)=\n", re.M)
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
    parts = pieces(tex)
    # The empty groups give an operator at the edge of a piece the space that it has in the whole.
    html = escape(r"\[" + r"{}\] \[{}".join(parts) + r"\]")
    return f'<span class="pieces" style="{FLOWING}">{html}</span>' if len(parts) > 1 else html


markdown = MarkdownIt("commonmark").enable("table")
dollarmath_plugin(
    markdown,
    renderer=lambda tex, mode: displayed(tex) if mode["display_mode"] else escape(rf"\({tex}\)"),
)


def glued(html: str) -> str:
    """Punctuation joins its formula, or a line could start with a comma."""
    return re.sub(r"(?<=\\\))</span>([-.,;:?)]+)", r"\1</span>", html)


def inline_html(text: str) -> str:
    """Here and in `block_html`, a link within the book becomes its text."""
    return glued(markdown.renderInline(LINK.sub(r"\g<text>", text)))


def block_html(block: Block) -> str:
    if isinstance(block, str):
        return glued(markdown.render(LABEL.sub("", LINK.sub(r"\g<text>", block))))
    body = "".join(map(block_html, block.body))
    return f'<section class="{block.kind}"><h3>{inline_html(block.title)}</h3>{body}</section>'
