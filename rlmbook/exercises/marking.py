"""What a kind of exercise says about an answer that was handed in; see docs/marking.md.

A plain `str` is shown as it stands. Its subclasses here say how else a text is to be set.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

Stored = Mapping[str, Any]  # an entry of the reader's store, whose values may be of any shape


class Markdown(str):
    """An author's text, with `$…$`. It may hold HTML, so never put what a student typed into it."""


class Typed(str):
    """A formula or a line of a proof, in the notation that students type."""


class Worded(str):
    """Words, with formulas in that notation between backticks."""


class Code(str):
    """Lines whose layout matters."""


@dataclass(frozen=True)
class Part:
    """One field or line of an answer. `right` is None if it has no verdict of its own."""

    label: str
    answer: str
    right: bool | None = None
    remarks: Sequence[str] = ()  # paragraphs


@dataclass(frozen=True)
class Marking:
    share: Fraction | None  # of the exercise's points, or None if a tutor has to decide
    verdict: str
    parts: Sequence[Part] = ()
    mistakes: Sequence[str] = ()  # the hints of the known mistakes that were made
    stopped: int | None = None  # the first of the exercise's `milestones` that was not reached
    doubt: str = ""  # why a tutor should look, though there is a share
    variant: int = 0


def text_in(stored: Any) -> str:
    return stored if isinstance(stored, str) else ""


def texts_in(stored: Any) -> list[str]:
    return [each for each in stored if isinstance(each, str)] if isinstance(stored, list) else []


def mapping_in(stored: Any) -> Stored:
    return stored if isinstance(stored, dict) else {}
