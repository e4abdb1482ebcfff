"""Cut a typed line into words, formulas and its reason, and point at what cannot be read."""

import re
from dataclasses import dataclass
from functools import cached_property

from ...language import tr, translatable
from .. import lexicon, notation
from ..notation import MOST_CHARACTERS, Token, Tree, Unreadable, Vocabulary
from ..typed import GROUPED
from .statements import Misfit

RELATIONS = "=", "≔", "≤", "<", "≥", ">", "≠", "∈"
PUNCTUATION = ",", ";", ".", ":", "⇒", "!"
LABEL = r"\((?:\d\d?|[IVX]+|[ab*])\)"
# What stands beside a line on paper: its number or label, and a note such as "| :λ".
MARGIN = re.compile(
    rf"^\s*(?:{LABEL}|\d+[.)])\s+(?![-+*/=<>≤≥])|(?<=[^-+*/=<>≤≥·\s])\s+{LABEL}\s*$|\s\|\s*:.*"
)
LAST_BRACKET = re.compile(r"(?<!∈)(?<!∈ )(?<!in )\[([^\[\]]*)\][\s.$∎□]*$")
GREEK = translatable("Für ρ tippst du rho, für σ sigma, für λ lambda und für α alpha.")
FAULTS = {
    "long": translatable("Die Zeile ist zu lang oder zu tief geklammert. Teile sie auf."),
    "missing": translatable("{where} fehlt eine Zahl oder ein Symbol."),
    "unclosed": translatable("{where} öffnet sich „{text}“ und wird nicht geschlossen."),
    "unexpected": translatable("{where} kann ich „{text}“ nicht einordnen."),
    "ambiguous": translatable(
        "{where} lässt sich die Formel verschieden lesen. Setze Klammern oder ein *."
    ),
    "grouped": translatable(
        "{where} steht „{text}“. Schreibe Tausender ohne Trennzeichen, und eine solche "
        "Dezimalzahl mit Punkt."
    ),
    "word": translatable(
        "{where} steht „{text}“. Dieses Symbol kenne ich nicht. {greek} Erklärende Worte trennst "
        "du mit einem Doppelpunkt von der Formel."
    ),
    "name": translatable(
        "{where} steht „{text}“. Dieses Symbol kommt in der Aufgabe nicht vor. {greek}"
    ),
}


@dataclass(frozen=True)
class Phrase:
    """A word, a punctuation mark, or a formula: the tokens between two of those."""

    tokens: list[Token]

    @cached_property
    def word(self) -> str:
        """Its meaning in the lexicon, or ""."""
        return lexicon.meaning(self.tokens[0].text) if self.tokens[0].kind == "word" else ""

    @property
    def is_formula(self) -> bool:
        return not self.word and self.tokens[0].text not in PUNCTUATION

    @property
    def signs(self) -> list[str]:
        return [token.text for token in self.tokens if token.text in RELATIONS]

    def sides(self, vocabulary: Vocabulary) -> list[Tree | None]:
        """The terms between its relations. The first is None if it goes on from the line before."""
        sides: list[Tree | None] = []
        start = 0
        for place, token in enumerate([*self.tokens, None]):
            if token is None or token.text in RELATIONS:
                end = token.start if token else self.tokens[-1].end
                term = self.tokens[start:place]
                sides.append(notation.parse(term, vocabulary, end) if place else None)
                start = place + 1
        return sides


def without_reason(line: str, vocabulary: Vocabulary) -> tuple[str, str | None]:
    """The line up to its last square brackets, and what they hold, unless that is a term."""
    if len(line) > MOST_CHARACTERS:
        raise Misfit(tr(FAULTS["long"]))
    found = LAST_BRACKET.search(line)
    if not found:
        return line, None
    tokens = notation.tokens(found[1], vocabulary)
    kinds = {token.kind for token in tokens}
    is_note = "word" in kinds or any(token.text in (*RELATIONS, "→") for token in tokens)
    if "name" in kinds and not is_note and tokens[0].text not in ("+", "*", "/", ":"):
        return line, None
    return line[: found.start()], found[1]


def phrases(line: str, vocabulary: Vocabulary) -> list[Phrase]:
    tokens = notation.tokens(MARGIN.sub(lambda found: " " * len(found[0]), line), vocabulary)
    _refuse_grouped_numbers(tokens, line)
    found: list[Phrase] = []
    is_aside: list[bool] = []  # of each open bracket, as in "(für d > 0)" or "(Lemma 13.5)"
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.text in ("(", "[", "{", "⟨"):
            word = following.text if following and following.kind == "word" else ""
            is_aside.append(lexicon.is_known(word) or word.istitle())
            if is_aside[-1]:
                token = token._replace(text=",")
        elif token.text in (")", "]", "}", "⟩") and is_aside and is_aside.pop():
            token = token._replace(text=",")
        alone = Phrase([token])
        if found and found[-1].is_formula and (alone.is_formula or not all(is_aside)):
            found[-1].tokens.append(token)
        else:
            found.append(alone)
    _refuse_misspelt_symbols(found)
    return found


def _refuse_grouped_numbers(tokens: list[Token], line: str) -> None:
    """`1,000` is 1 or 1000 by the language, and a line must say the same in every edition."""
    for token in tokens:
        typed = line[token.start : token.end].replace("{,}", ",")
        if token.kind == "number" and re.match(GROUPED, typed):
            raise Unreadable("grouped", token)


def _refuse_misspelt_symbols(found: list[Phrase]) -> None:
    """Passing over such a word would judge another formula than the one that was meant."""
    for place, phrase in enumerate(found):
        if phrase.signs:
            before = found[place - 1].tokens[-1:] if place else []
            after = found[place + 1].tokens[:1] if place + 1 < len(found) else []
            for token in *before, *phrase.tokens, *after:
                if token.kind == "word" and not lexicon.is_known(token.text):
                    raise Unreadable("word", token)


def explained(error: Unreadable, line: str) -> Misfit:
    start, end = error.token.start, error.token.end
    before = line[:start].strip()
    shown = before if len(before) <= 24 else f"…{before[-20:]}"
    where = tr("Nach „{shown}“", shown=shown) if before else tr("Am Anfang")
    text = line[start:end] or error.token.text
    message = tr(FAULTS[error.fault], where=where, text=text, greek=tr(GREEK))
    return Misfit(message.replace("`", "'"), None if error.fault == "long" else (start, end))
