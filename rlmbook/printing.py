"""Printed results that look like the numbers in the book's text."""

import re

from .language import has_decimal_comma

ITEM = r"(?:Anmerkung|Aufgabe|Beispiel|Beobachtung|Definition|Frage|Lemma|Satz) [\w.]+"
LIST_COMMA = r"(?<=\d),(?= -?\d)"
DECIMAL_POINT = r"(?<=\d)\.(?=\d)"


def say(*values: object, sep: str = " ", end: str = "\n") -> None:
    """Print with the reader's decimal mark. In the English edition, this is `print`.

    In the German one, decimal points become commas, and a semicolon then separates the numbers of
    a list. The number of a theorem or an exercise, such as 13.8, keeps its point.
    Like `print`, it returns None.
    """
    text = sep.join(str(value) for value in values)
    if has_decimal_comma():
        text = re.sub(f"{ITEM}|{LIST_COMMA}|{DECIMAL_POINT}", _with_commas, text)
    print(text, end=end)


def _with_commas(found: re.Match[str]) -> str:
    return {".": ",", ",": ";"}.get(found[0], found[0])
