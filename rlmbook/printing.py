"""Printed results that look like the numbers in the book's text."""

import re

ITEM = r"(?:Anmerkung|Aufgabe|Beispiel|Beobachtung|Definition|Frage|Lemma|Satz) [\w.]+"
LIST_COMMA = r"(?<=\d),(?= -?\d)"
DECIMAL_POINT = r"(?<=\d)\.(?=\d)"


def say(*values: object, sep: str = " ", end: str = "\n") -> None:
    """Print with decimal commas: `say(f"d = {0.4:.2f}")` shows `d = 0,40`.

    A semicolon then separates the numbers of a list. A name such as "Satz 13.8" keeps its point.
    Like `print`, it returns None.
    """
    text = sep.join(str(value) for value in values)
    print(re.sub(f"{ITEM}|{LIST_COMMA}|{DECIMAL_POINT}", _german, text), end=end)


def _german(found: re.Match[str]) -> str:
    return {".": ",", ",": ";"}.get(found[0], found[0])
