"""Read a formula as students type it, into a tree. Nothing is run as code.

web/exercises/notation.js does the same, step for step, for the forms that work without Python.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple, NoReturn

from .lexicon import LETTER
from .spellings import spellings

MOST_CHARACTERS = 600
MOST_TOKENS = 250
MOST_DEPTH = 20
NUMBER = re.compile(r"(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:[eE][+-]?\d{1,3})?", re.A)
LETTERS = re.compile(f"{LETTER}+")
OTHER_NAME = re.compile(r"[A-Za-zΑ-ΡΤ-ωℓ](?:_[A-Za-z0-9])?")
CLOSING = {"(": ")", "[": "]", "{": "}", "‖": "‖", "|": "|", "⟨": "⟩"}
STANDARD = "√", "ln", "exp"

# ("number", "0.5"), ("name", "σ"), ("call", "f", argument, …), or an operation and its operands:
# + - * / ^ with two, ⟨ (the scalar product) with two, and neg ( ‖ | Σ ⅀ with one.
Tree = tuple[Any, ...]


class Token(NamedTuple):
    kind: str  # "number", "name", "word" or "sign"
    text: str
    start: int  # in the text as it was typed
    end: int


class Unreadable(ValueError):
    """`fault` is "long", "missing", "unclosed", "unexpected" or "ambiguous"."""

    def __init__(self, fault: str, token: Token) -> None:
        super().__init__(fault)
        self.fault = fault
        self.token = token


@dataclass(frozen=True)
class Vocabulary:
    names: dict[str, str]  # by each of their spellings
    functions: tuple[str, ...]
    words: str  # a pattern for those that are no product of names, in either case

    @classmethod
    def of(
        cls, names: Iterable[str], functions: Iterable[str] = (), words: str = ""
    ) -> "Vocabulary":
        """`w^i` may also be typed `w_i` or `wi`, and `ℓ` as `l`, unless that is another name."""
        functions = tuple(functions)
        exact = {name: name for name in (*names, *functions, *STANDARD)}
        loose = {spelling: name for name in exact for spelling in _loosely(name)}
        return cls(loose | exact, functions, words)


def _loosely(name: str) -> Iterator[str]:
    for mark in "^", "_", "":
        yield re.sub(r"[_^](?=\w$)", mark, name).replace("ℓ", "l")


@lru_cache(maxsize=1000)
def plain(text: str) -> str:
    """The text in the one spelling that names have here, such as `ρ` for `rho`."""
    return _respelt(text)[0]


def _respelt(text: str) -> tuple[str, list[int]]:
    """Also, for each character and for the end, where that stood in the typed text."""
    origins = list(range(len(text) + 1))
    for pattern, replacement in _patterns():
        for found in reversed(list(pattern.finditer(text))):
            new = found.expand(replacement)
            text = text[: found.start()] + new + text[found.end() :]
            origins[found.start() : found.end()] = [origins[found.start()]] * len(new)
    return text, origins


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.A), replacement) for pattern, replacement in spellings()]


def tokens(typed: str, vocabulary: Vocabulary) -> list[Token]:
    too_long = Unreadable("long", Token("sign", "", 0, len(typed)))
    if len(typed) > MOST_CHARACTERS:
        raise too_long
    text, origins = _respelt(typed)
    found, place = [], 0
    while place < len(text):
        for kind, content, length in _pieces(text, place, vocabulary):
            if content != " ":
                found.append(Token(kind, content, origins[place], origins[place + length]))
            place += length
    if len(found) > MOST_TOKENS:
        raise too_long
    return found


def _pieces(text: str, place: int, vocabulary: Vocabulary) -> list[tuple[str, str, int]]:
    """The next token as kind, content and length; or several, if letters such as `md` touch."""
    number = NUMBER.match(text, place)
    after_operand = place > 0 and text[place - 1] not in " (+-*/^"
    if number and not (number[0][0] in ".," and after_operand):
        return [("number", number[0].replace(",", "."), len(number[0]))]
    word = re.compile(vocabulary.words, re.I).match(text, place)
    if word and word[0]:
        return [("word", word[0], len(word[0]))]
    letters = LETTERS.match(text, place)
    run = letters[0] if letters else text[place]
    names = _names(text, place, place + len(run), vocabulary)
    if names:
        return [("name", vocabulary.names[spelling], len(spelling)) for spelling in names]
    if len(run) > 1:
        return [("word", run, len(run))]
    other = OTHER_NAME.match(text, place)
    return [("name", other[0], len(other[0]))] if other else [("sign", run, 1)]


def _names(text: str, place: int, end: int, vocabulary: Vocabulary) -> list[str]:
    """The spellings that cover the text up to `end`, each as long as it can be; or none."""
    found = []
    while place < end:
        fitting = [each for each in vocabulary.names if text.startswith(each, place)]
        if not fitting:
            return []
        found.append(max(fitting, key=len))
        place += len(found[-1])
    return [] if text.startswith("_", place) else found


def parse(pieces: Sequence[Token], vocabulary: Vocabulary, end: int = 0) -> Tree:
    """The term that these tokens make. `end` is the place to point at if there are none."""
    end = pieces[-1].end if pieces else end
    parser = _Parser([*pieces, Token("end", "", end, end)], vocabulary)
    tree = parser.sum()
    if parser.next.kind != "end":
        parser.fail("unexpected")
    return tree


class _Parser:
    """Recursive descent, a method for each level of precedence."""

    def __init__(self, pieces: list[Token], vocabulary: Vocabulary) -> None:
        self.pieces = pieces
        self.functions = vocabulary.functions
        self.place = 0
        self.depth = 0
        self.opened: list[str] = []

    @property
    def next(self) -> Token:
        return self.pieces[self.place]

    def fail(self, fault: str) -> NoReturn:
        raise Unreadable(fault, self.next)

    def take(self, *wanted: str) -> str:
        if self.next.text not in wanted:
            return ""
        self.place += 1
        return self.pieces[self.place - 1].text

    def sum(self) -> Tree:
        tree = self.product()
        while self.next.text in ("+", "-"):
            tree = (self.take("+", "-"), tree, self.product())
        return tree

    def product(self) -> Tree:
        tree = last = self.power()
        while True:
            sign = self.take("*", "/")
            if not sign and not self.starts_factor():
                return tree
            first = self.next
            if not sign and tree[0] == "/" and not self.leaves_fraction(last):
                self.fail("ambiguous")  # 2ρ/mσ
            factor = self.power()
            if not sign and (first.kind == "number" or _mixed_number(last, factor)):
                raise Unreadable("ambiguous", first)  # 1 1/2, or d2
            tree = (sign or "*", tree, factor)
            last = factor

    def starts_factor(self) -> bool:
        token = self.next
        if token.text in ("‖", "|"):
            return self.opened[-1:] != [token.text]
        return token.kind in ("name", "number") or token.text in (*CLOSING, "⅟", "Σ", "⅀")

    def leaves_fraction(self, denominator: Tree) -> bool:
        """Whether all would read the next factor as beside the fraction, as in `σ/2 d²`."""
        token = self.next
        if token.kind == "sign" or token.text in self.functions:
            return True
        spaced = token.start > self.pieces[self.place - 1].end
        return denominator[0] == "number" and spaced and token.text not in (*STANDARD, "π")

    def power(self) -> Tree:
        self.descend()
        if self.take("+"):
            tree = self.power()
        elif self.take("-"):
            tree = ("neg", self.power())
        else:
            tree = self.atom()
            if self.take("^"):
                tree = ("^", tree, self.power())
            if self.take("%"):
                tree = ("/", tree, ("number", "100"))
        self.depth -= 1
        return tree

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MOST_DEPTH:
            self.fail("long")

    def argument(self) -> Tree:
        """What follows `√` or `\\frac`."""
        self.descend()
        tree = self.atom()
        self.depth -= 1
        return tree

    def atom(self) -> Tree:
        token = self.next
        if token.text in CLOSING:
            parts = self.bracket(most=2 if token.text == "⟨" else 1)
            if token.text == "⟨" and len(parts) == 1:
                raise Unreadable("missing", self.pieces[self.place - 1])
            return ("(" if token.text in "([{" else token.text, *parts)
        if self.take("⅟"):
            return ("(", ("/", self.argument(), self.argument()))
        if self.take("Σ", "⅀"):
            return (token.text, self.product())
        if token.kind not in ("name", "number"):
            self.fail("unexpected" if token.kind == "word" else "missing")
        self.place += 1
        if token.text in STANDARD:
            return ("call", token.text, self.argument())
        if token.text in self.functions and self.next.text == "(":
            return ("call", token.text, *self.bracket(most=3))
        return (token.kind, token.text)

    def bracket(self, most: int) -> list[Tree]:
        opening = self.next
        self.opened.append(self.take(opening.text))
        parts = [self.sum()]
        while len(parts) < most and self.take(",", ";"):
            parts.append(self.sum())
        if not self.take(CLOSING[self.opened.pop()]):
            if self.next.kind == "end":
                raise Unreadable("unclosed", opening)
            self.fail("unexpected")
        return parts


def _mixed_number(whole: Tree, part: Tree) -> bool:
    """2½ is two and a half, and 2(1/2) is one."""
    fraction = part[1] if part[0] == "(" else part
    if whole[0] != "number" or fraction[0] != "/":
        return False
    return all(_ungrouped(each)[0] == "number" for each in fraction[1:])


def _ungrouped(tree: Tree) -> Tree:
    return _ungrouped(tree[1]) if tree[0] == "(" else tree
