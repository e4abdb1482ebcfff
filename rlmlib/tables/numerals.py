"""Reads one cell's text as a number with a unit."""

import re
from functools import cache
from typing import NamedTuple


class Marks(NamedTuple):
    """How a file writes its numbers. Without a mark for thousands, digits are not grouped."""

    decimal: str = "."
    thousands: str = ""


class Quantity(NamedTuple):
    value: float
    unit: str


ENGLISH = Marks(decimal=".", thousands=",")
GERMAN = Marks(decimal=",", thousands=".")
_USUAL = ENGLISH, GERMAN, *(Marks(decimal, mark) for decimal in ".," for mark in " '’")

# Nobody groups thousands before an exponent, so this mark is decimal, whichever it is.
_SCIENTIFIC = re.compile(r"([-+−]?\d+)[.,](?=\d+[eE][-+]?\d)")

# Units that leave the number as it is. "%", "k", "Mio" and "Mai" do not.
_PLAIN_UNIT = re.compile(
    r"[€$£¥]|EUR|Euro|USD|CHF|GBP"
    r"|[µμmcdk]?(m[²³]?|g|l|s|W|Wh|J|Hz|cal)|qm|ha|t|h|min|°[CF]?|PS|lbs?|ft"
    r"|Jahre|Monate|Wochen|Tage|Stunden|Minuten|years|months|weeks|days|hours|minutes"
)


@cache
def _pattern(marks: Marks) -> re.Pattern[str]:
    point = re.escape(marks.decimal)
    whole = r"\d+"
    if marks.thousands:  # a group has three digits, so that 3.5 is never read as 35
        mark = r"\s" if marks.thousands.isspace() else re.escape(marks.thousands)
        whole = rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}})+|\d+"
    return re.compile(
        rf"""(?P<sign>[-+−]?) (?P<currency>[€$£¥]?) \s* (?P<inner_sign>[-+−]?)
        (?=(?:{point})?\d) (?P<whole>{whole})? (?:{point} (?P<fraction>\d+|$))?
        (?P<exponent>[eE][-+]?\d+)?
        \s* (?P<unit>(?:[^\W\d_]|[€$£¥%‰°])\D*|)""",
        re.VERBOSE,
    )


def quantity(text: str, marks: Marks) -> Quantity | None:
    """The value and the unit of a numeral such as "−1.694,75 €", or None for any other text."""
    if is_scientific(text):
        text = _SCIENTIFIC.sub(rf"\g<1>{marks.decimal}", text, count=1)
    found = _pattern(marks).fullmatch(text)
    if not found:
        return None
    parts = found.groupdict(default="")
    sign = parts["sign"] + parts["inner_sign"]
    if len(sign) > 1:
        return None
    whole = re.sub(r"\D", "", parts["whole"])
    size = float(f"{whole}.{parts['fraction']}{parts['exponent']}")
    value = -size if sign in ("-", "−") else size
    return Quantity(value, parts["currency"] + parts["unit"])


def possible_marks(decimal: str | None, thousands: str) -> list[Marks]:
    """Only these, if the decimal mark is known. Otherwise all usual ones, the ungrouped first."""
    if decimal:
        return [Marks(decimal, thousands)]
    given = [Marks(mark, thousands) for mark in ".," if mark != thousands]
    return given if thousands else [*given, *_USUAL]


def is_scientific(text: str) -> bool:
    """Whether it begins like 1.81E+02 or 1,81E+02."""
    return bool(_SCIENTIFIC.match(text))


def usual_readings(text: str) -> dict[float, Marks]:
    """Each value that the text has with usual marks, and the first marks that give it."""
    readings: dict[float, Marks] = {}
    for marks in _USUAL:
        if found := quantity(text, marks):
            readings.setdefault(found.value, marks)
    return readings


def is_numeral(text: str, marks: Marks) -> bool:
    """Whether the text is a number, with the file's marks or with other usual ones."""
    return any(quantity(text, each) for each in (marks, *_USUAL))


def is_plain(unit: str) -> bool:
    """Whether it is no unit, one of money or measurement, or a quotient of those such as €/m²."""
    return not unit or all(_PLAIN_UNIT.fullmatch(part) for part in unit.split("/"))
