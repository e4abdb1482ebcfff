"""Numbers in an exercise's text that change with its set: «printed|expression»."""

import math
import re
from decimal import Decimal
from typing import Any

from rlmbook.exercises.number_sets import as_fraction

PLACEHOLDER = re.compile(r"«([^«»|]*)\|([^«»]+)»")


def printed(text: str) -> str:
    """The text as the book prints it. This runs nothing."""
    return PLACEHOLDER.sub(r"\1", text)


def filled(text: str, names: dict[str, Any]) -> str:
    """The text for a set whose solution has these variables."""

    def value(found: re.Match[str]) -> str:
        result = eval(found[2], dict(names))
        written = tex(result, like=found[1])
        before, after = text[: found.start()].rstrip(), text[found.end() :]
        signed = written.startswith("-") and before.endswith(("+", "-", "/", r"\cdot"))
        divisor = "/" in written and before.endswith("/")
        base = after.startswith("^") and re.search(r"^-|/|frac", written)
        bracketed = (signed or divisor or base) and not isinstance(result, str | tuple)
        return f"({written})" if bracketed else written

    return PLACEHOLDER.sub(value, text)


def tex(value: Any, like: str) -> str:
    """A value in the style of the printed one: as a fraction, exact, or rounded."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple | list):
        entries = [tex(entry, like) for entry in value]
        separator = "; " if ";" in like or "{,}" in "".join(entries) else ", "
        return f"({separator.join(entries)})"
    if math.isinf(value):
        return r"\infty" if value > 0 else r"-\infty"
    fraction, command = as_fraction(value, 10_000), re.search(r"\\[td]?frac", like)
    short = math.isclose(float(f"{float(value):.5e}"), value, rel_tol=1e-12, abs_tol=1e-15)
    rounded = len(re.sub(r"\D", "", like).lstrip("0")) if "{,}" in like else 0
    if fraction and fraction.denominator > 1:
        sign, top, bottom = "-" * (fraction < 0), abs(fraction.numerator), fraction.denominator
        if command:
            return f"{sign}{command[0]}{{{top}}}{{{bottom}}}"
        if "/" in like or not (short or rounded >= 3):
            return f"{fraction}"
    exact = fraction.numerator if fraction is not None and fraction.denominator == 1 else None
    digits = 6 if short else max(rounded, 3)
    decimal = Decimal(f"{float(value):.{digits}g}" if exact is None else exact)
    return f"{decimal:f}".replace(".", "{,}")
