"""The texts in a code cell: its comments, and the strings that have words."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator

from .prose import Rewrite, has_words, with_decimal_points

_LITERAL = re.compile(r"""([rf]*)(\"\"\"|"|')((?:\\.|(?!\2).)*)\2""", re.S)
_FIELD = re.compile(r"\{[^{}]*\}")
# A line of a typed proof, which may have no words but those of its reason.
_STEP = re.compile(r"(?P<claim>.*)(?P<opening> \[«?)(?P<reason>[^][«»]+)(?P<closing>»?\])")
_NAMING_CALLS = {"Number", "Count", "Formula", "Choice"}  # their first argument is a keyword
_NAMING_KEYWORDS = {"after", "symbols"}
_IDENTIFIER = re.compile(r"\w*_\w*")


def rewritten(code: str, rewrite: Rewrite, comments: bool = True) -> str:
    """Each text goes through `rewrite`."""
    code = _with_strings(code, lambda text, is_formatted: _string(text, is_formatted, rewrite))
    return _with_comments(code, rewrite) if comments else code


def with_points(code: str) -> str:
    """Its formulas, and its strings of bare numbers such as "0,5; 1", with decimal points."""

    def string(text: str, is_formatted: bool) -> str:
        if re.fullmatch(r"(?:[-−+\d\s,;/()]|\\n)*", text):
            return re.sub(r"(?<=\d),(?=\d)", ".", text).replace(";", ",")
        return with_decimal_points(text.replace("{{,}}", "."))

    return _with_strings(code, string)


def _string(text: str, is_formatted: bool, rewrite: Rewrite) -> str:
    if step := _STEP.fullmatch(text):
        claim = _string(step["claim"], is_formatted, rewrite)
        reason = _string(step["reason"], is_formatted, rewrite)
        return claim + step["opening"] + reason + step["closing"]
    if _IDENTIFIER.fullmatch(text) or not has_words(
        _FIELD.sub(" ", text) if is_formatted else text
    ):
        return text
    return rewrite(re.sub(r"\n\s*", " ", text))  # an author may wrap a text anywhere


def _with_strings(code: str, change: Callable[[str, bool], str]) -> str:
    """`change` gets what stands between the quotes, with adjacent literals joined."""
    source = code.encode()  # ast counts bytes
    line_starts = [0, *(found.end() for found in re.finditer(b"\n", source))]
    parts, end = [], 0
    for node in sorted(_strings(ast.parse(code)), key=lambda node: (node.lineno, node.col_offset)):
        assert node.end_lineno and node.end_col_offset
        start = line_starts[node.lineno - 1] + node.col_offset
        stop = line_starts[node.end_lineno - 1] + node.end_col_offset
        prefixes, quotes, bodies = zip(*_LITERAL.findall(source[start:stop].decode()), strict=True)
        prefix = "".join(letter for letter in "rf" if letter in "".join(prefixes))
        text = "".join(bodies)
        changed = change(text, "f" in prefix)
        if changed != text:
            parts += [source[end:start].decode(), prefix, quotes[0], changed, quotes[0]]
            end = stop
    return "".join([*parts, source[end:].decode()])


def _strings(node: ast.AST) -> Iterator[ast.expr]:
    """Those that may be texts."""
    if isinstance(node, ast.Constant | ast.JoinedStr):
        if isinstance(node, ast.JoinedStr) or isinstance(node.value, str):
            yield node
        return
    if isinstance(node, ast.keyword) and node.arg in _NAMING_KEYWORDS:
        return
    is_naming = isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _NAMING_CALLS
    names = node.args[:1] if isinstance(node, ast.Call) and is_naming else []
    for child in ast.iter_child_nodes(node):
        if child not in names:
            yield from _strings(child)


def _with_comments(code: str, rewrite: Rewrite) -> str:
    lines = code.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        text = token.string.removeprefix("# ")
        if token.type == tokenize.COMMENT and has_words(text) and not text.startswith("noqa"):
            row, column = token.start
            lines[row - 1] = f"{lines[row - 1][:column]}# {rewrite(text)}"
    return "\n".join(lines)
