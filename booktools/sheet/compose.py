"""What a sheet holds: its exercises under their headings, their solutions, and a notebook."""

import re
from collections.abc import Collection, Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import v4

from rlmbook import language
from rlmbook.language import tr

from ..course import LINK, CourseError, exercises, exercises_named
from ..site.downloads import with_install_line
from ..sources.answering import Answering, answering
from ..sources.boxes import Block, Box, parse, unparse
from ..sources.excerpts import Exercise, exercises_in, is_in_edition, referred_to, statements
from ..sources.portable import portable
from ..sources.published import Cell, Notebook, published, tags
from . import marks


@dataclass(frozen=True)
class Sheet:
    """The dictionaries on exercises go by the book's number."""

    title: str
    rules: list[str]  # the cells tagged `sheet`, such as those of an exam
    exercises: list[Exercise]
    known: dict[str, Box]
    answering: dict[str, Answering] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)  # plain text for the head
    points: dict[str, float] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)  # the lecturer's own numbers
    variant: int | None = None
    exam: bool = False

    @property
    def numbers(self) -> list[str]:
        return [each.task.number for each in self.exercises]

    def label(self, each: Exercise) -> str:
        return self.labels.get(each.task.number, each.task.number)

    def points_of(self, each: Exercise) -> float | None:
        return self.points.get(each.task.number, marks.stated(each.task.title))

    def heading(self, each: Exercise, solved: bool) -> str:
        """An exam does not tell where in the book its exercises and their solutions stand."""
        number, points = each.task.number, self.points_of(each)
        stated = marks.stated(each.task.title)
        if not self.labels and stated == points:
            return each.task.title
        heading = tr("Aufgabe {number}", number=self.label(each))
        if not self.labels and stated is None:
            heading = each.task.title
        if self.labels and (solved or not self.exam):
            heading = tr("{heading} (im Buch {number})", heading=heading, number=number)
        return heading if points is None else f"{heading} – {marks.worth(points)}"

    def task(self, each: Exercise, solved: bool = False) -> Box:
        renamed = {other.task.name: self.label(other) for other in self.exercises}

        def reference(link: re.Match[str]) -> str:
            if self.labels and link["label"] in renamed:
                return tr("Aufgabe {number}", number=renamed[link["label"]])
            return link[0]

        text = LINK.sub(reference, unparse(each.task.body))
        if marks.stated(each.task.title) not in (None, self.points_of(each)):
            text = marks.without_stated(text)  # those of its parts no longer add up
        return replace(each.task, title=self.heading(each, solved), body=tuple(parse(text)))

    def posed(self, each: Exercise, solved: bool = False) -> list[Block]:
        """The task, and the code that it starts from."""
        sources = [cell.source for cell in each.starter]
        if self.exam:
            sources = [re.sub(r"(?m)^check\(.*", "", source).strip() for source in sources]
        return [self.task(each, solved), *(f"```python\n{code}\n```" for code in sources if code)]

    def solution(self, each: Exercise) -> list[Block]:
        scheme, points = marks.in_scheme(unparse(each.answer)), self.points_of(each)
        if not scheme or points in (None, scheme):
            return each.answer
        note = tr(
            "*Das Schema in dieser Lösung ergibt {scheme}. Rechne anteilig auf {points} um.*",
            scheme=marks.worth(scheme),
            points=marks.worth(points or 0),
        )
        return [*each.answer, note]

    def blocks(self, solved: bool) -> list[Block]:
        """Without solutions, it also lacks the statements that only they use: those are hints."""
        blocks: list[Block] = [*self.rules]
        for each in self.exercises:
            blocks += self.posed(each, solved)
            blocks += self.solution(each) if solved else []
        return blocks if self.exam and not solved else blocks + self._carried(blocks)

    def unstated(self, each: Exercise) -> list[str]:
        """What its task names, and an exam does not print."""
        links = LINK.finditer(str(self.task(each)))
        on_sheet = {other.task.name for other in self.exercises}
        return list(dict.fromkeys(link["text"] for link in links if link["label"] not in on_sheet))

    def notebook(self) -> Notebook | None:
        programming = [each for each in self.exercises if each.starter]
        if self.exam or not programming:
            return None
        notebook = published(programming[0].path)
        heading = re.sub(r"[^\w\s]", lambda sign: f"&#{ord(sign[0])};", self.title)
        cells = [_markdown([f'# <span class="mathjax_ignore">{heading}</span>'])]
        cells += [cell for cell in notebook.cells if cell.get("id") == "language"]
        done: list[Cell] = []
        for k, each in enumerate(programming):
            if each.path != programming[k - 1].path:
                done = []  # another chapter may have given its names another meaning
            setup = [cell for cell in each.setup() if cell not in done]
            cells += [*setup, _markdown([each.task]), *each.checking, *each.starter]
            done += setup
        carried = self._carried([each.task for each in programming])
        if carried:
            cells.append(_markdown(carried))
        notebook.cells = [deepcopy(cell) for cell in cells]
        for k, cell in enumerate(notebook.cells):
            cell.id = f"cell-{k}"
        return with_install_line(portable(notebook))

    def _carried(self, blocks: list[Block]) -> list[Block]:
        carried = referred_to(blocks, self.known)
        return [f"## {tr('Zum Nachschlagen')}", *carried] if carried else []


def _markdown(blocks: Iterable[Block]) -> Cell:
    return v4.new_markdown_cell(unparse(blocks))  # type: ignore[no-untyped-call]


def compose(names: list[str], title: str = "", own: Collection[Path] = ()) -> Sheet:
    if not names:
        raise CourseError('name the exercises, as in: make sheet EXERCISES="3.1 3.5"')
    numbers = exercises_named(names, own)
    places = exercises(own)
    untranslated = [number for number in numbers if not is_in_edition(places[number], own)]
    if untranslated:
        raise CourseError(
            f"only the German edition has {', '.join(untranslated)}; choose other exercises, "
            f"or add EDITION={language.ORIGINAL}"
        )
    paths = list(dict.fromkeys(places[number] for number in numbers))
    forms = {number: each for path in paths for number, each in answering(path).items()}
    found = {each.task.number: each for path in paths for each in exercises_in(path)}
    rules = []
    usual_title = tr("Übungsblatt")
    if len(paths) == 1 and len(numbers) == len(found):  # the rules are those of the whole
        cells = published(paths[0]).cells
        rules = [cell.source for cell in cells if "sheet" in tags(cell)]
        heading = re.search(r"^# (.+)", cells[0].source, re.M)
        if heading and paths[0].stem.isalpha():
            usual_title = heading[1]
    return Sheet(
        " ".join(title.split()) or usual_title,
        rules,
        [found[number] for number in numbers],
        statements(own),
        {number: forms[number] for number in numbers if number in forms},
    )


def with_variant(sheet: Sheet, variant: int) -> Sheet:
    """Each exercise that has further sets of numbers gets the set with this number."""

    def varied(each: Exercise) -> Exercise:
        form = sheet.answering.get(each.task.number)
        if form is None or len(form.variants) == 1:
            return each
        task, *answer = form.variants[variant].boxes
        return replace(each, task=task, answer=[*answer])

    return replace(sheet, exercises=[*map(varied, sheet.exercises)], variant=variant)
