"""The exercises that this Python knows, and `check`, which answers any of them."""

import base64
import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol

RELEASED = "1.2", "2.4", "3.5", "4.4", "11.1"  # older notebooks check these, but define none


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


class Exercise(Protocol):
    def check(self, answer: Any, named: dict[str, Any]) -> Verdict: ...


_known: dict[str, Exercise | str] = {}  # a text is a definition that has not run yet


def define(number: str, exercise: Exercise) -> None:
    _known[number] = exercise


def defined_by(number: str, source: str) -> Exercise:
    """Run a definition apart from the notebook, whose names a reader may have changed."""
    exec(compile(source, f"<definition of exercise {number}>", "exec"), {"__name__": "exercise"})
    exercise = _known[number]
    assert not isinstance(exercise, str)
    return exercise


def unseal(number: str, sealed: str) -> None:
    """Take the definition that a reader's notebook carries in Base64, against a chance glance."""
    _known[number] = base64.b64decode(sealed).decode()


def check(exercise: str, answer: Any = ..., **named: Any) -> Verdict:
    """Judge your answer to an exercise such as "1.2", and say what is wrong.

    The answer is a function, or the letters of a proof's lines as in "C A B". Numbers and data go
    by name, as the exercise's cell shows them, and `variant=1` asks for other numbers.
    A wrong or unfinished answer raises nothing, so the rest of the notebook still runs.

    >>> from rlmbook.exercises import check
    >>> check("11.1", lambda C, m, r: ...)
    Noch nicht gelöst: Deine Funktion gibt kein Ergebnis zurück.
    """
    if exercise not in _known and exercise in RELEASED:
        import_module(".released", __package__).define_released(exercise)
    if exercise not in _known:
        raise ValueError(
            f"exercise must be one of {list(dict.fromkeys([*RELEASED, *_known]))}, "
            f"got {exercise!r}; have you run the cells above this one?"
        )
    found = _known[exercise]
    return (defined_by(exercise, found) if isinstance(found, str) else found).check(answer, named)


def misnamed(answer: Any, named: Collection[str], names: Collection[str]) -> Verdict | None:
    """The verdict on a call that does not name its answers as the exercise does."""
    if answer is ... and set(named) <= set(names):
        return None
    return Verdict(False, f"Gib deine Antworten so an: {', '.join(f'{n}=…' for n in names)}")


def is_blank(answer: Any) -> bool:
    return answer is ... or answer is None or (isinstance(answer, str) and not answer.strip())


def one_line(text: str) -> str:
    """An author may wrap a text anywhere."""
    return " ".join(text.split())


def scrambled(key: object) -> bytes:
    """A sort key that shuffles alike in every Python."""
    return hashlib.sha256(str(key).encode()).digest()
