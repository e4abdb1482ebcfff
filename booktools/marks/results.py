"""A hand-in's answers, each judged by its exercise."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from rlmbook.exercises.marking import Marking, Stored
from rlmbook.language import tr

from ..course import exercises
from ..sheet.marks import numeral
from ..sources.answering import Answering, answering
from .hand_ins import HandIn, Owner, Work, read

MOST_CHARACTERS = 500_000  # of one stored answer


@dataclass(frozen=True)
class Task:
    number: str
    points: float
    answering: Answering | None  # None if it has no form

    @property
    def title(self) -> str:
        return tr("Aufgabe {number}", number=self.number)


def tasks(points: dict[str, float], own: Collection[Path]) -> list[Task]:
    """In the reader's language."""
    places = exercises(own)
    found = {path: answering(path) for path in {places[number] for number in points}}
    return [Task(number, points[number], found[places[number]].get(number)) for number in points]


@dataclass(frozen=True)
class Marked:
    task: Task
    marking: Marking | None  # None for no answer

    @property
    def share(self) -> Fraction | None:
        return self.marking.share if self.marking else Fraction(0)

    @property
    def points(self) -> float | None:
        return None if self.share is None else round(float(self.share) * self.task.points, 2)

    @property
    def to_do(self) -> str:
        """For a tutor."""
        if self.marking and self.share is None:
            return f"{tr('Von Hand bewerten.')} {self.marking.verdict}"
        if self.marking and self.marking.doubt:
            return f"{tr('Nachsehen.')} {self.marking.doubt}"
        return ""


@dataclass(frozen=True)
class Result:
    hand_in: HandIn
    page: str  # the name of its file of feedback
    work: Work
    marked: list[Marked]  # empty if no file could be read

    @property
    def owner(self) -> Owner:
        return self.hand_in.owner

    @property
    def total(self) -> float | None:
        """None while a tutor has something to mark."""
        points = [each.points for each in self.marked]
        return None if not points or None in points else total(each or 0 for each in points)

    @property
    def about_files(self) -> list[str]:
        several = tr("Mehrere Dateien: Je Aufgabe zählt die zuletzt gespeicherte Antwort.")
        return [*self.work.faults, *([several] if len(self.work.read) > 1 else [])]


def result_of(hand_in: HandIn, page: str, sheet: list[Task]) -> Result:
    work = read(hand_in, [task.number for task in sheet])
    marked = [Marked(task, _marking(task, work.answers[task.number])) for task in sheet]
    return Result(hand_in, page, work, marked if work.read else [])


def _marking(task: Task, stored: Stored) -> Marking | None:
    if task.answering is None:
        return Marking(None, tr("Diese Aufgabe hat kein Formular."))
    try:
        text = json.dumps(stored, ensure_ascii=False)
        if len(text) > MOST_CHARACTERS:
            return Marking(None, tr("Die Antwort ist zu lang, um sie zu prüfen."))
        # JSON can hold half a character, which no page can.
        return task.answering.exercise.mark(json.loads(text.encode(errors="replace")))
    except Exception as error:  # an author's judge may raise anything, and 199 others are waiting
        cause = f"{type(error).__name__}: {error}"[:200]
        return Marking(None, tr("Die Antwort ließ sich nicht prüfen ({cause}).", cause=cause))


def total(points: Iterable[float]) -> float:
    return round(sum(points), 2)


def written(points: float | None) -> str:
    return "" if points is None else numeral(points)
