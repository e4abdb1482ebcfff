"""The exercises that this Python knows, and `check`, which answers any of them."""

import base64
import hashlib
from functools import cache
from typing import Any

from .. import language
from .kind import Exercise, Verdict

_known: dict[str, Exercise | str] = {}  # a text is a definition that may not have run yet


def define(number: str, exercise: Exercise) -> None:
    _known[number] = exercise


def defined_by(number: str, source: str) -> Exercise:
    """Run a definition apart from the notebook, whose names a reader may have changed."""
    return _defined_in(language.current(), number, source)


@cache
def _defined_in(edition: str, number: str, source: str) -> Exercise:
    """Once for each edition, since an exercise may remember its verdicts."""
    exec(compile(source, f"<definition of exercise {number}>", "exec"), {"__name__": "exercise"})
    exercise = _known[number]
    assert not isinstance(exercise, str)
    return exercise


def unseal(number: str, sealed: str) -> None:
    """Take the definition that a reader's notebook carries in Base64, against a chance glance."""
    _known[number] = base64.b64decode(sealed).decode()


def find(number: str) -> Exercise:
    if number not in _known:
        raise ValueError(
            f"exercise {number!r} is not defined; run the cells above this one, or get today's "
            f'notebook if it has no cell with unseal("{number}", …)'
        )
    found = _known[number]
    return defined_by(number, found) if isinstance(found, str) else found


def check(exercise: str, answer: Any = ..., **named: Any) -> Verdict:
    """Judge your answer to an exercise such as "1.2", and say what is wrong.

    The answer is a function, or the letters of a proof's lines as in "C A B". Numbers, data and the
    `steps` of a written proof go by name, as the exercise's cell shows them, and `variant=1` asks
    for other numbers.

    Returns a `Verdict`, which is true if the answer is right and shows as its explanation. A wrong
    or unfinished answer raises nothing, so the rest of the notebook still runs.
    """
    return find(exercise).check(answer, named)


def scrambled(key: object) -> bytes:
    """A sort key that shuffles alike in every Python."""
    return hashlib.sha256(str(key).encode()).digest()
