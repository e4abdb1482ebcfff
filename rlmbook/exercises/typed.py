"""The value of a typed number or formula. web/exercises/typed.js does the same, step for step."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import cache

from ..language import has_decimal_comma, translatable
from . import notation
from .lexicon import any_of, forms
from .notation import Tree, Vocabulary
from .spellings import spellings

MOST_CHARACTERS = 100
MESSAGES = {
    "unreadable": translatable(
        "Das kann ich nicht als Zahl lesen. Schreibe zum Beispiel 0,25 oder 1/4."
    ),
    "ambiguous": translatable(
        "Das lässt sich verschieden lesen. Setze Klammern und Rechenzeichen."
    ),
    "undefined": translatable("Dieser Ausdruck hat keinen endlichen Wert."),
    "symbols": translatable("Gesucht ist hier eine Zahl, keine Formel."),
}

# What an answer has beside its formula, as lists like those of lexicon.py.
AT_LEAST = translatable("ab, mindestens")
AT_MOST = translatable("bis, bis zu, höchstens")
ABOUT = translatable("etwa, rund, ungefähr, ca.")
UNITS = translatable(  # an ending of two letters may follow
    "Euro, Punkt, Datenpunkt, Trainingspunkt, Beispiel, Schritt, Person, Fehler"
)
PER_CENT = translatable("Prozent")
INFINITY = translatable("unendlich, inf")
# In this order, each a pattern and what replaces it.
_PHRASES = [
    (r"(\d)\. ?$", r"\1"),
    (r"(\d) ?x(?= ?10)", r"\1*"),
    (r":(?!=)", "/"),
    # Thousands that cannot be anything else.
    *3 * [(r"(?<![\d.,])([1-9]\d{0,2}(?:\d{3})*)[ '’](\d{3})(?![\d/])", r"\1\2")],
    (r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?:\.(\d{3})(?:\.(\d{3}))?(?!\d)|(?=,\d))", r"\1\2\3\4"),
    (r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?:,(\d{3})(?:,(\d{3}))?(?!\d)|(?=\.\d))", r"\1\2\3\4"),
]
MAYBE_GROUPED = r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![.,]?\d)"
# Where numbers have a decimal point, these commas group thousands.
GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)"
GROUPED_OR_LISTED = r"[(\[]?([1-9]\d{0,2}(?:,[1-9]\d\d)+)[)\]]?"
# The only comma or point between two separators of a row, and not that of "(1,0)".
DECIMAL_COMMA = (
    r"(?<![^\s;|])(?![(\[][^\s;|]*[)\]](?!\S))([^\s;|,.]*\d),(\d[^\s;|,.]*)(?=,?(?![^\s;|]))"
)
RELATIONS = "=", "≈", "≔", "≤", "≥", "<", ">", "≠"
MIRRORED = {"≤": "≥", "≥": "≤", "<": ">", ">": "<"}
CONSTANTS = {"π": math.pi, "e": math.e}
_OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "neg": operator.neg,
    "(": float,
    "|": abs,
    "√": math.sqrt,
    "ln": math.log,
    "exp": math.exp,
}


class Unreadable(ValueError):
    """Its argument is a key of MESSAGES."""


@cache
def phrases() -> list[tuple[str, str]]:
    def word(german: str) -> str:
        return rf"(?<![A-Za-z]){any_of(forms(german))}(?![a-z])"

    return [
        (r"[\s\u00a0\u2009\u202f]+", " "),
        (rf"{word(AT_LEAST)}(?: [^ \d]+ ?=)?", "≥"),
        (word(AT_MOST), "≤"),
        (f"{word(ABOUT)}|^ ?~", "≈"),
        (rf"(?:,-)? ?(?:€|EUR|{any_of(forms(UNITS))}[a-z]{{0,2}}) ?\.? ?$|€", ""),
        (word(PER_CENT), "%"),
        (rf"\\infty|{word(INFINITY)}", "∞"),
        *_PHRASES,
    ]


def grammar() -> dict[str, list[tuple[str, str]]]:
    """What the page needs to read a number."""
    return {"phrases": phrases(), "spellings": spellings()}


def as_stored(text: str, rows: bool = False) -> str:
    """What was typed in this edition, as it is read and stored: a comma may be a decimal comma.

    Where numbers have a decimal point, `8,000` becomes `8000`, and the row `(1,0)` `(1, 0)`.
    """
    if has_decimal_comma():
        return text
    text = text.replace("{,}", ",")
    return "\n".join(map(_stored_row, text.split("\n"))) if rows else _ungrouped(text)


def _stored_row(row: str) -> str:
    unclear = re.fullmatch(GROUPED_OR_LISTED, row.strip(), re.A)
    if unclear:
        return f"({unclear[1]})"  # which every edition refuses
    row = _ungrouped(row)
    return row if re.search(r"[;|\t]", row) else re.sub(r",(?=\S)", ", ", row)


def _ungrouped(text: str) -> str:
    return re.sub(GROUPED, lambda found: found[0].replace(",", ""), text, flags=re.A)


def as_shown(stored: str, rows: bool = False) -> str:
    """The text that says in this edition what the stored one says: `1.250` for `1,250`."""
    if has_decimal_comma():
        return stored
    text = re.sub(DECIMAL_COMMA, r"\1.\2", stored.replace("{,}", ","), flags=re.A)
    return text if rows else re.sub(MAYBE_GROUPED, r"\1.\3", text, flags=re.A)


def read(text: str, symbols: Mapping[str, float] = {}) -> float:
    """The value of `0,08`, `2/25`, `8·10^-2`, `8 %`, `1/√2`, `∞` or, given m, of `10/m`."""
    value, relations = stated(text, symbols)
    if relations:
        raise Unreadable("unreadable")
    return value


def stated(text: str, symbols: Mapping[str, float] = {}) -> tuple[float, set[str]]:
    """The value in `α ≥ 1/10 = 0,1`, and the relations to it other than equality.

    `0,1 ≤ α` says ≥ too. An equation between different numbers says ≠.
    """
    if len(text) > MOST_CHARACTERS:
        raise Unreadable("unreadable")
    text = as_stored(text)
    for pattern, replacement in phrases():
        text = re.sub(pattern, replacement, text, flags=re.A)
    values = CONSTANTS | dict(symbols)
    vocabulary = Vocabulary.of(values)
    sides: list[list[notation.Token]] = [[]]
    signs = []
    for token in notation.tokens(text, vocabulary):
        if token.text in RELATIONS:
            signs.append(token.text)
            sides.append([])
        else:
            sides[-1].append(token)
    outcomes = [_outcome(side, vocabulary, values) for side in sides]
    if isinstance(outcomes[0], float) and outcomes[-1] == "symbols":
        outcomes.reverse()
        signs = [MIRRORED.get(sign, sign) for sign in reversed(signs)]
    value = outcomes[-1]
    if isinstance(value, str):
        raise Unreadable(value)
    relations = set(signs) - {"=", "≈", "≔"}
    others = [each for each in outcomes if isinstance(each, float)]
    if not all(math.isclose(each, value, rel_tol=0.05) for each in others):  # 2/3 = 0,7
        relations.add("≠")
    return value, relations


def as_thousands(text: str) -> str:
    """`8.000` as 8000, where `read` takes it for 8."""
    marks = ".," if has_decimal_comma() else "."
    return re.sub(
        MAYBE_GROUPED,
        lambda found: found[1] + found[3] if found[2] in marks else found[0],
        text,
        flags=re.A,
    )


def _outcome(
    side: list[notation.Token], vocabulary: Vocabulary, values: dict[str, float]
) -> float | str:
    """The value of one side of a relation, or a key of MESSAGES."""
    infinities = {"∞": math.inf, "+∞": math.inf, "-∞": -math.inf}
    joined = "".join(token.text for token in side)
    if joined in infinities:
        return infinities[joined]
    try:
        return _value(notation.parse(side, vocabulary), values)
    except notation.Unreadable as error:
        return "ambiguous" if error.fault == "ambiguous" else "unreadable"
    except KeyError:
        return "symbols"
    except (ArithmeticError, ValueError):
        return "undefined"


def _value(tree: Tree, values: dict[str, float]) -> float:
    operation, *operands = tree[1:] if tree[0] == "call" else tree
    if operation == "name":
        return values[operands[0]]
    if operation == "number":
        value = float(operands[0])
    else:
        value = _OPERATIONS[operation](*(_value(each, values) for each in operands))
    if not math.isfinite(value):
        raise OverflowError
    return value
