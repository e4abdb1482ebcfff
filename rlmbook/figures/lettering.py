"""A label with simple TeX between dollar signs, as SVG text."""

import re
import unicodedata
from collections.abc import Iterator
from html import escape

SYMBOLS = {
    **{"leq": "≤", "le": "≤", "geq": "≥", "ge": "≥", "neq": "≠", "approx": "≈", "pm": "±"},
    **{"langle": "⟨", "rangle": "⟩", "|": "‖", "cdot": "·", "times": "×", "to": "→", "in": "∈"},
    **{"ell": "ℓ", "infty": "∞", "nabla": "∇", "sum": "Σ", "top": "⊤", "circ": "∘", "dots": "…"},
    **{",": " ", ";": " ", " ": " ", "!": "", "left": "", "right": "", "lambda": "λ"},
    "varepsilon": "ε",
}
FONTS = {"mathbf": " font-weight='bold'", "mathrm": "", "text": "", "mathbb": "", "mathcal": ""}
ACCENTS = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
SHIFTS = {"^": -0.38, "_": 0.2}  # of the font's size
ITALIC = " font-style='italic'"

Run = tuple[str, str, float]  # text, its attributes, its shift below the baseline


def _symbol(name: str) -> str:
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    try:
        return (
            SYMBOLS[name] if name in SYMBOLS else unicodedata.lookup(f"GREEK {case} LETTER {name}")
        )
    except KeyError:
        return name  # \max, \ln, \%


def _atom(token: str, tokens: Iterator[str], font: str, shift: float) -> list[Run]:
    name = token[1:] if token[0] == "\\" else ""
    if token == "{":
        group = iter(lambda: next(tokens, "}"), "}")
        return [run for inner in group for run in _atom(inner, tokens, font, shift)]
    if token in SHIFTS or name in (*FONTS, *ACCENTS, "sqrt"):
        after = next(tokens, "{")
        runs = _atom(after, tokens, FONTS.get(name, font), shift + SHIFTS.get(token, 0))
        if name == "sqrt":
            brackets = "()" if len(runs) > 1 else ("", "")
            return [("√" + brackets[0], "", shift), *runs, (brackets[1], "", shift)]
        return [(text + ACCENTS.get(name, ""), *rest) for text, *rest in runs]  # type: ignore[misc]
    text = _symbol(name) if name else {"-": "−", "'": "′"}.get(token, token)
    slanted = font != ITALIC or (text.isalpha() and len(text) == 1)
    return [(f" {text} " if text in [*"=≤≥≈<>"] else text, font * slanted, shift)]


def _runs(label: str) -> Iterator[Run]:
    for k, part in enumerate(label.split("$") if label.count("$") % 2 == 0 else [label]):
        if k % 2 == 0:
            yield part, "", 0
        else:
            tokens = iter(re.findall(r"\\[A-Za-z]+|\\.|\S", part))
            yield from (run for token in tokens for run in _atom(token, tokens, ITALIC, 0))


def spans(label: str, size: float) -> str:
    """The content of a <text> element of this font size."""
    written, level = [], 0.0
    for text, font, shift in _runs(label):
        if text:
            small = " font-size='70%'" if shift else ""
            written.append(
                f"<tspan dy='{(shift - level) * size:.1f}'{font}{small}>{escape(text)}</tspan>"
            )
            level = shift
    return "".join(written)


def width(label: str, size: float) -> float:
    """An estimate: only the browser knows its fonts."""
    return size * sum(len(text) * (0.4 if shift else 0.54) for text, _, shift in _runs(label))
