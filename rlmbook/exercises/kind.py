"""What a kind of exercise is. A new kind is a subclass here and a script in web/exercises."""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ..language import tr
from .marking import Marking, Stored
from .source import Source

Data = dict[str, Any]
Html = Callable[[str], Any]  # hands a Markdown text to the page, and returns its place there

KINDS: dict[str, type["Exercise"]] = {}


@dataclass(frozen=True)
class Verdict:
    """True if the answer is right. In a notebook it shows as its explanation."""

    right: bool
    text: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.text


class TypesetVerdict(Verdict):
    """Its text is Markdown with formulas. Links become their words."""

    def __init__(self, right: bool, text: str) -> None:
        super().__init__(right, re.sub(r"\[([^\[\]]*)\]\([\w./]*#[\w-]+\)", r"\1", text))

    def _repr_markdown_(self) -> str:
        return self.text


@dataclass(frozen=True)
class Asking:
    """What follows the task in a reader's notebook: a legend, and a call of `check`."""

    legend: str
    arguments: Sequence[str]  # as source, after the exercise's number


class Exercise:
    """A kind owns its judge, its data for the page, its cells, its marks and what is withheld."""

    kind: ClassVar[str]  # the name of the function that defines one, and of its form on the page
    judged_in_python: ClassVar[bool] = False  # then the page gets the definition itself

    def __init_subclass__(cls) -> None:
        KINDS[cls.kind] = cls

    @property
    def shared_data(self) -> Data:
        """What a page needs once for all exercises of the kind. Its "messages" are translated."""
        return {}

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        """Judge the arguments of a call of `check`."""
        raise NotImplementedError

    def page_data(self, html: Html) -> Data:
        """What the form on the page is built from."""
        return {}

    def asking(self) -> Asking | None:
        """None if the author writes the reader's cell."""
        return None

    def variables(self) -> list[dict[str, Any]]:
        """For each set of numbers, the names that the placeholders in its boxes may use."""
        return []

    def withheld(self, source: Source) -> str | None:
        """A definition that judges without knowing the answer, or None if there can be none."""
        return None

    def blank_data(self, html: Html) -> Data:
        """In place of `page_data` if `withheld` gives None: a form that only stores the entries."""
        raise NotImplementedError

    def mark(self, stored: Stored) -> Marking | None:
        """Judge afresh what the form has stored, and believe no verdict in it. None if blank."""
        raise NotImplementedError

    def marking_rule(self) -> str:
        """How `mark` shares out the points, in a sentence or two for the student."""
        raise NotImplementedError

    def milestones(self) -> Sequence[str]:
        """What a proof has to reach, in order, as texts of marking.py."""
        return ()

    def translating(self, original: Callable[[], Any]) -> "Exercise":
        """This exercise of another edition, which stores its answers as the original does."""
        return self

    @staticmethod
    def solution(source: Source) -> str:
        """Markdown that is added to the Lösung box."""
        return ""


def misnamed(answer: Any, named: Collection[str], names: Collection[str]) -> Verdict | None:
    """The verdict on a call that does not name its answers as the exercise does."""
    if answer is ... and set(named) <= set(names):
        return None
    keywords = ", ".join(f"{name}=…" for name in names)
    return Verdict(False, tr("Gib deine Antworten so an: {keywords}", keywords=keywords))


def translated(messages: Mapping[str, str]) -> dict[str, str]:
    return {key: tr(text) for key, text in messages.items()}


def is_blank(answer: Any) -> bool:
    return answer is ... or answer is None or (isinstance(answer, str) and not answer.strip())


def one_line(text: str) -> str:
    """An author may wrap a text anywhere."""
    return " ".join(text.split())


def literal(text: str) -> str:
    """A text as an argument in the reader's call of `check`."""
    if "\n" in text:
        return '"""\n' + "".join(f"        {line}\n" for line in text.splitlines()) + '    """'
    return json.dumps(text, ensure_ascii=False)


def folded(title: str, *paragraphs: str) -> str:
    """A folded box for a legend."""
    body = "\n\n".join(paragraphs)
    return f":::{{admonition}} {title}\n:class: tipp dropdown\n\n{body}\n:::"
