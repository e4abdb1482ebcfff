"""Numbers in an exercise's text that change with its set: «printed|expression»."""

import math
import re
from decimal import Decimal
from typing import Any

from rlmbook.exercises.number_sets import as_fraction
from rlmbook.language import has_decimal_comma

PLACEHOLDER = re.compile(r"«([^«»|]*)\|([^«»]+)»")
# A bare comma is a decimal sign only in a single number. In (1,2) it separates.
_DECIMAL_SIGN = re.compile(r"\d(\{,\}|\.)\d|^-?\d+(,)\d+$")


def printed(text: str) -> str:
    """The text as the book prints it. This runs nothing."""
    return PLACEHOLDER.sub(r"\1", text)


def filled(text: str, names: dict[str, Any], exercise: str = "") -> str:
    """The text for a set whose solution has these variables.

    A decimal is written as the author writes them: in its placeholder, or else in another one of
    the text or of the whole `exercise`. So a notebook reads alike in every edition.
    """
    models = [found[1] for found in PLACEHOLDER.finditer(text + exercise)]
    edition_sign = "{,}" if has_decimal_comma() else "."
    usual_sign = next(filter(None, map(_decimal_sign, models)), edition_sign)

    def value(found: re.Match[str]) -> str:
        try:
            result = eval(found[2], dict(names))
            written = tex(result, like=found[1], sign=_decimal_sign(found[1]) or usual_sign)
        except Exception as error:  # the expression is the author's, and may raise anything
            raise ValueError(f"{found[0]} fails: {error}") from None
        before, after = text[: found.start()].rstrip(), text[found.end() :]
        signed = written.startswith("-") and before.endswith(("+", "-", "/", r"\cdot"))
        divisor = "/" in written and before.endswith("/")
        base = after.startswith("^") and re.search(r"^-|/|frac", written)
        bracketed = (signed or divisor or base) and not isinstance(result, str | tuple)
        return f"({written})" if bracketed else written

    return PLACEHOLDER.sub(value, text)


def tex(value: Any, like: str, sign: str) -> str:
    """A value in the style of the printed one: as a fraction, exact, or rounded."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple | list):
        entries = [tex(entry, like, sign) for entry in value]
        separator = "; " if ";" in like or "{,}" in "".join(entries) else ", "
        return f"({separator.join(entries)})"
    if math.isinf(value):
        return r"\infty" if value > 0 else r"-\infty"
    fraction, command = as_fraction(value, 10_000), re.search(r"\\[td]?frac", like)
    short = math.isclose(float(f"{float(value):.5e}"), value, rel_tol=1e-12, abs_tol=1e-15)
    rounded = _printed_digits(like, sign)
    if fraction and fraction.denominator > 1:
        minus, top, bottom = "-" * (fraction < 0), abs(fraction.numerator), fraction.denominator
        if command:
            return f"{minus}{command[0]}{{{top}}}{{{bottom}}}"
        if "/" in like or not (short or rounded >= 3):
            return f"{fraction}"
    exact = fraction.numerator if fraction is not None and fraction.denominator == 1 else None
    digits = 6 if short else max(rounded, 3)
    decimal = Decimal(f"{float(value):.{digits}g}" if exact is None else exact)
    return f"{decimal:f}".replace(".", sign)


def _decimal_sign(printed: str) -> str:
    found = _DECIMAL_SIGN.search(printed)
    return (found[1] or found[2]) if found else ""


def _printed_digits(like: str, sign: str) -> int:
    """The most significant digits that one of its decimals has, or 0 without a decimal."""
    decimals = re.findall(rf"(\d+){re.escape(sign)}(\d+)", like)
    return max((len((whole + rest).lstrip("0")) for whole, rest in decimals), default=0)
