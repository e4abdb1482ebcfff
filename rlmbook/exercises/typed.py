"""Read a number as students type it. web/exercises/typed.js does the same, step for step."""

import math
import re
from collections.abc import Callable

MOST_CHARACTERS = 100
MESSAGES = {
    "unreadable": "Das kann ich nicht als Zahl lesen. Schreibe zum Beispiel 0,25 oder 1/4.",
    "ambiguous": "Das lässt sich verschieden lesen. Setze Klammern und Rechenzeichen.",
    "undefined": "Dieser Ausdruck hat keinen endlichen Wert.",
}

# In this order, each a pattern and what replaces it.
SPELLINGS = [
    (r"[\s\u00a0\u2009\u202f]+", " "),
    (r"^.*[=≈≤≥]", ""),
    (r"[−–—]", "-"),
    (r"\{,\}", ","),
    (r"\*\*", "^"),
    (r"[·⋅∙×]|x(?= ?10)", "*"),
    (r"[:÷⁄]", "/"),
    (r"sqrt|wurzel", "√"),
    (r"pi", "π"),
    (r"unendlich|infinity|inf", "∞"),
    (r"½", "(1/2)"),
    (r"¼", "(1/4)"),
    (r"¾", "(3/4)"),
]
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
# Thousands that cannot be anything else, and the sign that groups them.
GROUPED = [
    (r"(?<![\d.,])[1-9]\d{0,2}(?:[ '’]\d{3})+(?![\d/])", r"[ '’]"),
    (r"(?<![\d.,])[1-9]\d{0,2}(?:(?:\.\d{3}){2,}(?!\d)|\.\d{3}(?=,\d))", r"\."),
    (r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?!\d)|,\d{3}(?=\.\d))", r","),
]
MAYBE_GROUPED = r"(?<![\d.,])([1-9]\d{0,2})[.,](\d{3})(?![\d.,])"
TOKEN = r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?|ln|exp|[^ ]"
_FUNCTIONS: dict[str, Callable[[float], float]] = {"√": math.sqrt, "ln": math.log, "exp": math.exp}
_CONSTANTS = {"π": math.pi, "e": math.e}


class Unreadable(ValueError):
    """Its argument is a key of MESSAGES."""


def read(text: str) -> float:
    """The value of `0,08`, `2/25`, `8e-2`, `8·10^-2`, `8 %`, `1/√2` or `∞`. No code is run."""
    if len(text) > MOST_CHARACTERS:
        raise Unreadable("unreadable")
    text = text.lower()
    for pattern, plain in SPELLINGS:
        text = re.sub(pattern, plain, text, flags=re.A)
    lowered = str.maketrans(SUPERSCRIPTS, "0123456789-")
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda power: f"^({power[0].translate(lowered)})", text)
    for pattern, sign in GROUPED:
        for found in reversed([*re.finditer(pattern, text, re.A)]):
            text = text[: found.start()] + re.sub(sign, "", found[0]) + text[found.end() :]
    tokens = re.findall(TOKEN, text, re.A)
    if "".join(tokens) in ("∞", "+∞", "-∞"):
        return -math.inf if tokens[0] == "-" else math.inf
    parser = _Parser(tokens)
    try:
        value = parser.sum()
    except Unreadable:
        raise
    except (ArithmeticError, ValueError):
        raise Unreadable("undefined") from None
    if tokens:
        raise Unreadable("ambiguous" if re.match(r"[\d(]", tokens[0], re.A) else "unreadable")
    return value


def as_thousands(text: str) -> str:
    """`8.000` as 8000, where `read` takes it for 8."""
    return re.sub(MAYBE_GROUPED, r"\1\2", text, flags=re.A)


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise Unreadable("undefined")
    return value


class _Parser:
    """Recursive descent; it uses up the list of tokens."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens

    def take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else ""

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value = _finite(value + self.product() * (1 if sign == "+" else -1))
        return value

    def product(self) -> float:
        value, divided = self.power(), False
        while True:
            if self.take("/"):
                value, divided = _finite(value / self.power()), True
            elif self.take("*"):
                value = _finite(value * self.power())
            elif self.tokens and self.tokens[0] in ("√", "ln", "π"):
                if divided:  # 1/2√2
                    raise Unreadable("ambiguous")
                value = _finite(value * self.power())
            else:
                return value

    def power(self) -> float:
        if sign := self.take("+", "-"):
            return self.power() * (1 if sign == "+" else -1)
        value = self.atom()
        if self.take("^"):
            value = _finite(math.pow(value, self.power()))
        return value / 100 if self.take("%") else value

    def atom(self) -> float:
        token = self.tokens.pop(0) if self.tokens else ""
        if token in _FUNCTIONS:
            return _finite(_FUNCTIONS[token](self.atom()))
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token in ("(", "{"):
            value = self.sum()
            if self.take(")" if token == "(" else "}"):
                return value
        elif re.search(r"\d", token, re.A):
            return _finite(float(token.replace(",", ".")))
        raise Unreadable("unreadable")
