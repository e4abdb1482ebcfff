"""The words that students type, in all languages at once: any edition reads any answer.

Each list is divided by commas, and its translation may be longer or shorter. A space within a
phrase may be typed as a hyphen, and the longest phrase wins. The page gets the patterns that are
made here, so each must mean the same in JavaScript.
"""

import re
from functools import cache

from ..language import in_every_language, translatable

LETTER = "[A-Za-zÄÖÜäöüß]"

# The words that shape a line of a proof, by their meaning. proving/sentences.py acts on them.
MEANINGS = {
    "let": translatable("sei, seien, o. B. d. A., oBdA"),
    "suppose": translatable("angenommen, Annahme"),
    "if": translatable("falls, wenn, wäre"),
    "case": translatable("Fall, im Fall"),
    "for": translatable("für, für den Fall"),
    "for all": translatable("∀, alle"),
    "with": translatable("mit, an der Stelle"),
    "put": translatable("setze, setzen, wähle"),
    "overall": translatable("insgesamt, Fällen, stets, immer"),
    "to show": translatable("zeigen, z. z., zz, Behauptung, Ziel"),
    "follows": translatable("folgt, ergibt sich"),
    "not": translatable("nicht, kein, keine, nie"),
    "or": translatable("oder, sonst"),
    "and": translatable("und, sowie"),
    "also": translatable("auch, sogar, klar, ohnehin, trivial"),
    "is": translatable("ist"),
    "are": translatable("sind"),
    "that": translatable("dass"),
    "contradiction": translatable("Widerspruch, widerspricht"),
    "by contradiction": translatable("zum Widerspruch, durch Widerspruch"),
    "convex": translatable("konvex"),
    "strongly convex": translatable("stark konvex"),
    "lipschitz": translatable("Lipschitz, Lipschitz stetig"),
    "loss": translatable("Loss, Verlust"),
    "training error": translatable("Trainingsfehler, empirische Risiko"),
}
# Further words that may touch a formula. Any other could be a misspelt symbol, and is refused.
# A phrase here also keeps a word of those above from its meaning.
FILLERS = translatable(
    "aber, addieren, addiert, allen, alles, als, also, analog, auf, aus, außerdem, beide, "
    "beliebig, beliebige, beliebiges, bleibt, bzw, d. h., da, dabei, daher, damit, dann, daraus, "
    "das, denn, der, deshalb, die, durch, ebenfalls, ebenso, einsetzen, ergibt, erhalten, es, "
    "ferner, folglich, gegen, gilt, haben, im, in, insbesondere, jede, jedes, laut, liefert, "
    "nach, nun, schließlich, sich, so, sofort, somit, um, von, wegen, weil, wir, "
    "zu, zum, zusammen, diesem Fall, nach Annahme, laut Annahme, zur Annahme, Lipschitz Bedingung"
)
NUMBERED = translatable("Satz, Lemma, Definition, Def., Beobachtung, Beob., Beispiel, Anmerkung")
LIES_IN = translatable("in, liegt in, ist in")

# Names and stems of one reason. A reason that has one of them is known by all. They are replaced
# by the first in this order, and only those with a full stop must be whole words.
REASONS = [
    translatable("Voraussetzung, Vor., Annahme"),
    translatable("Definition, Def."),
    translatable("Lemma 13.5, Wachstum"),
    translatable("Lemma, Lem."),
    translatable("Beobachtung, Beob."),
    translatable("Minimum, Minima, minimal, minimier"),
    translatable("Grenzwert, Limes, gegen 0, gegen null"),
    translatable("binomische Formel, binom, ausmultipl, bilinear"),
    translatable("einsetzen, eingesetzt, kürz, hebt, heben, fällt weg, fallen weg, gemeinsam"),
    translatable("M konvex, M ist konvex, Konvexität von M"),
    translatable("stark konvex, starke Konvexität"),
    translatable("konvex, Konvexität"),
]


def forms(german: str) -> list[str]:
    """The members of a list, in all languages."""
    lists = in_every_language(german)
    return list(dict.fromkeys(form.strip() for each in lists for form in each.split(",")))


def any_of(phrases: list[str]) -> str:
    """A pattern for them. Each word may begin with a capital."""

    def word(text: str) -> str:
        first = text[0]
        start = f"[{first.upper()}{first.lower()}]" if first.isalpha() else re.escape(first)
        return start + re.escape(text[1:])

    def phrase(text: str) -> str:
        return "[ -]*".join(map(word, text.split())) + "?" * text.endswith(".")

    return f"(?:{'|'.join(map(phrase, sorted(phrases, key=len, reverse=True)))})"


@cache
def citation() -> str:
    """A pattern for "Lemma 13.5", with the number as its group."""
    return rf"{any_of(forms(NUMBERED))} *(\d+\.\d+)"


@cache
def known_word() -> str:
    """A pattern for one word of a proof. The hyphen of "σ-Lipschitz" belongs to the word."""
    with_degree = any_of(forms(MEANINGS["strongly convex"]) + forms(MEANINGS["lipschitz"]))
    words = [form for german in (FILLERS, *MEANINGS.values()) for form in forms(german)]
    letters = [form for form in words if re.fullmatch(LETTER, form)]
    longer = any_of([form for form in words if form not in letters])
    # One letter is a symbol, except in "a 2α-strongly convex function".
    articles = "".join(f"|{letter}(?= [^A-Za-z]*{with_degree})" for letter in letters)
    return f"(?:{citation()}|- *{with_degree}|{longer}{articles})(?!{LETTER})"


def is_known(word: str) -> bool:
    return _squeezed(word) in _meanings() or bool(re.fullmatch(citation(), word, re.I))


def meaning(word: str) -> str:
    """A key of MEANINGS, or else the word in lower case."""
    return _meanings().get(_squeezed(word), word.lower())


@cache
def _meanings() -> dict[str, str]:
    fillers = {_squeezed(form): form.lower() for form in forms(FILLERS)}
    return fillers | {_squeezed(form): key for key in MEANINGS for form in forms(MEANINGS[key])}


def _squeezed(word: str) -> str:
    return re.sub(r"[ .-]", "", word.lower())


@cache
def reason_spellings() -> list[tuple[str, str]]:
    """Patterns and what replaces them, which make the lower-case names of one reason equal."""
    table = []
    for names in map(forms, REASONS):
        stems = [name for name in names if not name.endswith(".")]
        abbreviations = [name[:-1] for name in names if name.endswith(".")]
        whole = rf"|\b{any_of(abbreviations)}\b" if abbreviations else ""
        table.append((any_of(stems) + whole, names[0].lower()))
    return [*table, (r"[\s.,]", "")]
