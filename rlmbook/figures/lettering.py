"""A label with simple TeX between dollar signs, as SVG text."""

import re
import unicodedata
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

SYMBOLS = {
    "leq": "≤", "le": "≤", "geq": "≥", "ge": "≥", "neq": "≠", "approx": "≈", "pm": "±",
    "langle": "⟨", "rangle": "⟩", "|": "‖", "cdot": "·", "times": "×", "to": "→", "in": "∈",
    "ell": "ℓ", "infty": "∞", "nabla": "∇", "sum": "Σ", "top": "⊤", "circ": "∘", "dots": "…",
    ",": " ", ";": " ", " ": " ", "!": "", "left": "", "right": "", "lambda": "λ",
    "varepsilon": "ε",
}  # fmt: skip
TYPOGRAPHIC = {"-": "−", "'": "′"}
RELATIONS = set("=≤≥≈<>")
FONTS = {"mathbf": " font-weight='bold'", "mathrm": "", "text": "", "mathbb": "", "mathcal": ""}
ACCENTS = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
SHIFTS = {"^": -0.38, "_": 0.2}  # of the font's size
ITALIC = " font-style='italic'"


class Run(NamedTuple):
    """A piece of text in one font and at one height."""

    text: str
    font: str  # attributes of its <tspan>
    shift: float  # below the baseline


def _symbol(command: str) -> str:
    if command in SYMBOLS:
        return SYMBOLS[command]
    case = "CAPITAL" if command[0].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {command}")
    except KeyError:
        return command  # \max, \ln, \%


def _atom(token: str, tokens: Iterator[str], font: str, shift: float) -> list[Run]:
    """The runs of `token`, and of the argument or group that it takes from `tokens`."""

    def argument(font: str, shift: float) -> list[Run]:
        return _atom(next(tokens, "{"), tokens, font, shift)

    command = token[1:] if token.startswith("\\") else ""
    if token == "{":
        runs = []
        for inner in tokens:
            if inner == "}":
                break
            runs += _atom(inner, tokens, font, shift)
        return runs
    if token in SHIFTS:
        return argument(font, shift + SHIFTS[token])
    if command in FONTS:
        return argument(FONTS[command], shift)
    if command in ACCENTS:
        return [run._replace(text=run.text + ACCENTS[command]) for run in argument(font, shift)]
    if command == "sqrt":
        radicand = argument(font, shift)
        if len(radicand) > 1:
            return [Run("√(", "", shift), *radicand, Run(")", "", shift)]
        return [Run("√", "", shift), *radicand]

    text = _symbol(command) if command else TYPOGRAPHIC.get(token, token)
    is_variable = text.isalpha() and len(text) == 1
    if font == ITALIC and not is_variable:
        font = ""
    if text in RELATIONS:
        text = f" {text} "
    return [Run(text, font, shift)]


def _runs(label: str) -> Iterator[Run]:
    if label.count("$") % 2 == 1:  # as in "5 $"
        yield Run(label, "", 0)
        return
    for k, part in enumerate(label.split("$")):
        is_formula = k % 2 == 1
        if is_formula:
            tokens = iter(re.findall(r"\\[A-Za-z]+|\\.|\S", part))
            for token in tokens:
                yield from _atom(token, tokens, ITALIC, 0)
        else:
            yield Run(part, "", 0)


def spans(label: str, size: float) -> str:
    """The content of a <text> element of this font size."""
    written = []
    last_shift = 0.0
    for text, font, shift in _runs(label):
        if text:
            down = (shift - last_shift) * size
            small = " font-size='70%'" if shift else ""
            written.append(f"<tspan dy='{down:.1f}'{font}{small}>{escape(text)}</tspan>")
            last_shift = shift
    return "".join(written)


def width(label: str, size: float) -> float:
    """An estimate: only the browser knows its fonts."""
    return size * sum(len(text) * (0.4 if shift else 0.54) for text, _, shift in _runs(label))
