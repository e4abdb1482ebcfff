"""The texts in Markdown: titles, paragraphs, list items and table rows, without their markup."""

import re
from collections.abc import Callable

Rewrite = Callable[[str], str]

FORMULA = re.compile(r"\$\$.*?\$\$|\$[^$]*\$", re.S)
WORDS_IN_FORMULA = re.compile(r"\\text\{[^}]*\}")
# What stands for a number or a symbol in plain text, as in "2 rho / (m sigma)".
_SYMBOL = r"(?:alpha|delta|lambda|rho|sigma|eps|sqrt|ln|exp|max|min)\b"
_WORD = re.compile(rf"(?<![\w\\])(?!{_SYMBOL})[A-Za-zÄÖÜäöüß]{{2,}}")

_LAYOUT = r"(?::::+$|:\w+:.*|\([\w-]+\)=$|</?div.*>$|\|[-| :]+$)"
_OPENING = r"(?::::+\{admonition\} +|#+ | *(?:-|\d+\.) )"
_PIECE = re.compile(
    r"^ *```(?s:.*?)^ *```"
    r"|^<!--(?s:.*?)-->"
    rf"|^{_LAYOUT}"
    r"|^(?P<formula>\$\$(?s:.*?)\$\$)"
    r"|^(?P<row>\|.*)"
    r"|^(?::::+\{admonition\} +|#+ )(?P<title>.*)"
    # A paragraph goes on until an empty line, or one that begins something else.
    rf"|^(?:{_OPENING}| *)(?P<paragraph>\S.*(?:\n(?!{_LAYOUT}|{_OPENING}|\$\$|\||<!--|```).+)*)",
    re.M,
)
_SETTING = re.compile(r"(?<=^:alt: ).*|(?<=lernweg: \{title: )[^,}]*", re.M)


def has_words(text: str) -> bool:
    """Whether there is anything to translate."""
    return bool(WORDS_IN_FORMULA.search(text) or _WORD.search(FORMULA.sub(" ", text)))


def rewritten(markdown: str, rewrite: Rewrite) -> str:
    """Each text that has words goes through `rewrite`, in reading order."""

    def piece(found: re.Match[str]) -> str:
        if found.lastgroup is None:
            return _SETTING.sub(lambda setting: rewrite(setting[0]), found[0])
        text = found[found.lastgroup]
        return found[0].removesuffix(text) + (rewrite(text) if has_words(text) else text)

    return _PIECE.sub(piece, markdown)


def with_decimal_points(text: str) -> str:
    """Its formulas with points, after which commas may separate a vector's entries."""

    def formula(found: re.Match[str]) -> str:
        return re.sub(r"(?<!\\);", ",", found[0].replace("{,}", "."))

    return FORMULA.sub(formula, text)
