"""An exercise's marks: as the lecturer gives them, and as a sheet prints them."""

import re
from collections.abc import Sequence

from rlmbook.language import has_decimal_comma, tr

from ..course import CourseError
from ..sources.route import POINTS


def read_points(text: str, numbers: Sequence[str]) -> list[float]:
    """What POINTS, such as "4 6 1,5", gives to each of these exercises."""
    words = re.split(r",?\s+", text.strip())
    readable = all(re.fullmatch(r"\d{1,4}([.,]\d\d?)?", word) for word in words)
    if not readable or len(words) != len(numbers):
        raise CourseError(
            f"POINTS needs one number for each of {' '.join(numbers)}, with spaces between"
        )
    return [float(word.replace(",", ".")) for word in words]


def numeral(points: float) -> str:
    written = f"{round(points, 2):g}"
    return written.replace(".", ",") if has_decimal_comma() else written


def worth(points: float) -> str:
    return tr("1 Punkt") if points == 1 else tr("{points} Punkte", points=numeral(points))


def _any_worth() -> str:
    """A pattern for what `worth` gives for a whole number."""
    plural = re.escape(tr("{points} Punkte", points="0")).replace("0", r"(\d+)")
    return f"(?:{plural}|{re.escape(worth(1))})"


def stated(title: str) -> int | None:
    """The marks in a title such as the mock exam's."""
    found = re.search(_any_worth(), title)
    return int(found[1] or 1) if found else None


def without_stated(task: str) -> str:
    """Without the brackets that give the marks of its parts."""
    return re.sub(rf" ?\([^()$]*{_any_worth()}[^()$]*\)", "", task)


def unbroken(html: str) -> str:
    """With no line break within the marks of a part, such as "(4 Punkte)"."""
    return re.sub(rf"{_any_worth()}\)", lambda found: found[0].replace(" ", "&nbsp;"), html)


def in_scheme(solution: str) -> int:
    """The sum of a solution's marking scheme, or 0 without one."""
    return sum(map(int, POINTS.findall(solution)))


def without_scheme(solution: str) -> str:
    return re.sub(rf" ?\({POINTS.pattern}\)", "", solution)
