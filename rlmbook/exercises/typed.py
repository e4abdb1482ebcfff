"""The value of a typed number or formula. web/exercises/typed.js does the same, step for step."""

import math
import operator
import re
from collections.abc import Callable, Mapping

from . import notation
from .notation import Tree, Vocabulary

MOST_CHARACTERS = 100
MESSAGES = {
    "unreadable": "Das kann ich nicht als Zahl lesen. Schreibe zum Beispiel 0,25 oder 1/4.",
    "ambiguous": "Das lässt sich verschieden lesen. Setze Klammern und Rechenzeichen.",
    "undefined": "Dieser Ausdruck hat keinen endlichen Wert.",
    "symbols": "Gesucht ist hier eine Zahl, keine Formel.",
}

# What an answer has beside its formula. In this order, each a pattern and what replaces it.
PHRASES = [
    (r"[\s\u00a0\u2009\u202f]+", " "),
    (r"\b(?:[Aa]b|[Mm]indestens)\b(?: [^ \d]+ ?=)?", "≥"),
    (r"\b(?:[Bb]is(?: zu)?|[Hh]öchstens)\b", "≤"),
    (r"\b(?:[Ee]twa|[Rr]und|[Uu]ngefähr)\b|\b[Cc]a\b\.?|^ ?~", "≈"),
    (
        r"(?:,-)? ?(?:€|EUR|[Ee]uro|(?:[Dd]aten|[Tt]rainings)?[Pp]unkte?n?|[Bb]eispiele?n?"
        r"|[Ss]chritte?n?|[Pp]ersonen|[Ff]ehler) ?\.? ?$|€",
        "",
    ),
    (r"[Pp]rozent", "%"),
    (r"(\d)\. ?$", r"\1"),
    (r"(\d) ?x(?= ?10)", r"\1*"),
    (r":(?!=)", "/"),
    (r"\\infty|[Uu]nendlich|[Ii]nf(?:inity)?", "∞"),
    # Thousands that cannot be anything else.
    *3 * [(r"(?<![\d.,])([1-9]\d{0,2}(?:\d{3})*)[ '’](\d{3})(?![\d/])", r"\1\2")],
    (r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?:\.(\d{3})(?:\.(\d{3}))?(?!\d)|(?=,\d))", r"\1\2\3\4"),
    (r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?:,(\d{3})(?:,(\d{3}))?(?!\d)|(?=\.\d))", r"\1\2\3\4"),
]
MAYBE_GROUPED = r"(?<![\d.,])([1-9]\d{0,2})[.,](\d{3})(?![\d.,])"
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
    for pattern, replacement in PHRASES:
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
    return re.sub(MAYBE_GROUPED, r"\1\2", text, flags=re.A)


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
