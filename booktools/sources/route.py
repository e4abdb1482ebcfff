"""A course's Lernweg, read from the marks in its notebooks; docs/lernweg.md describes them."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from rlmbook.language import translatable

from .. import ROOT
from ..course import LINK, Course, CourseError
from ..translation import pages
from . import placeholders
from .boxes import Block, Box, parse
from .definitions import definitions
from .published import Cell, loads, tags

TASKS = "aufgabe", "frage"
SKILLS = {
    "nennt": translatable("nennen"),
    "nutzt": translatable("anwenden"),
    "beweist": translatable("beweisen"),
}
FINAL = "abschluss"  # the class of the exam's tasks that the route leads to
PLACES = "first", "", "last"
# In italics, a number and its unit in any language, as web/progress/scheme.js finds them.
POINTS = re.compile(r"(?<![\w*^])\*(\d+) [^\W\d_]+\*(?![\w*])")

WORDS_A_MINUTE = 100
MINUTES_A_FORMULA = 1  # a displayed one; within a sentence, a formula counts as two words
MINUTES_A_FIGURE = 1
MINUTES_A_TASK = {"frage": 2, "aufgabe": 10}

_LANDMARK = re.compile(
    r"^```(?s:.*?)^```"  # code, in which a # begins no heading
    r"|^(?:\([\w-]+\)=\n)*(?P<level>#+) +(?P<heading>.+)$"
    r"|^<!-- lernweg: *(?P<mark>(?s:.*?)) *-->$",
    re.M,
)


@dataclass(frozen=True)
class Heading:
    source: str  # with its labels
    level: int
    title: str


@dataclass(frozen=True)
class Mark:
    source: str  # its settings, in YAML


Piece = Block | Heading | Mark


@dataclass(frozen=True)
class Task:
    """An Aufgabe or a Frage."""

    page: str  # such as "chapters/03_stabilitaet"
    box: Box
    kind: str  # that of its definition, "frage", or "" if no judge checks it
    points: int = 0  # of the marking scheme in its solution
    withheld: bool = False

    @property
    def name(self) -> str:
        return anchor(self.box)

    @property
    def title(self) -> str:
        return f"{self.box.title.split()[0]} {self.box.number}"

    def shows(self, skill: str, statement: str) -> bool:
        return f"{skill}-{statement}" in self.box.classes


@dataclass(frozen=True)
class Step:
    """The reading from one mark to the next, and the tasks that the second names."""

    page: str
    name: str  # unlike its number, the same in every course
    mark: Mark
    title: str
    headings: tuple[Heading, ...]
    boxes: tuple[str, ...]  # the names of those that are read
    tasks: tuple[Task, ...]
    rung: int  # of a written proof, or 0 for all of the task
    minutes: int
    place: str  # one of PLACES

    def label(self, heading: int) -> str:
        return f"{self.name}-{heading}"

    @property
    def start(self) -> str:
        return self.label(0) if self.headings else self.tasks[0].name


@dataclass(frozen=True)
class Statement:
    page: str
    box: Box


@dataclass(frozen=True)
class Route:
    steps: tuple[Step, ...]
    tasks: tuple[Task, ...]
    statements: tuple[Statement, ...]  # those that some task shows a skill in
    titles: dict[str, str]  # of the pages

    @property
    def final(self) -> list[Task]:
        return [task for task in self.tasks if FINAL in task.box.classes]

    def showing(self, skill: str, statement: Statement) -> list[Task]:
        return [task for task in self.tasks if task.shows(skill, statement.box.name)]


def route(course: Course) -> Route:
    paths = {page: ROOT / f"{page}.ipynb" for page in course.pages}
    texts = {page: pages.read(path) for page, path in paths.items() if path.exists()}
    return joined([page_route(page, text, course.withheld) for page, text in texts.items()])


def joined(parts: list[Route]) -> Route:
    steps = [step for part in parts for step in part.steps]
    steps.sort(key=lambda step: PLACES.index(step.place))
    boxes = [statement for part in parts for statement in part.statements]
    taught = {statement.box.name for statement in boxes}
    tasks = [task for part in parts for task in part.tasks if _stated(task) <= taught]
    marks = {name for task in tasks for name in task.box.classes}
    statements = [s for s in boxes if any(f"{skill}-{s.box.name}" in marks for skill in SKILLS)]
    titles = {page: title for part in parts for page, title in part.titles.items()}
    return Route(tuple(steps), tuple(tasks), tuple(statements), titles)


def _stated(task: Task) -> set[str]:
    """A task that asks for a statement goes when the statement's chapter does."""
    return {name.removeprefix("nennt-") for name in task.box.classes if name.startswith("nennt-")}


@cache
def page_route(page: str, text: str, withheld: Collection[str] = frozenset()) -> Route:
    """What one notebook adds. Its `statements` are all its named boxes."""
    cells = loads(text).cells
    found = [piece for cell in cells for piece in pieces(cell)]
    tasks = _tasks(page, cells, withheld)
    try:
        stretches = enumerate(_stretches(cells), 1)
        steps = [_step(page, k, mark, read, tasks) for k, (mark, read) in stretches]
    except (ValueError, yaml.YAMLError) as error:
        raise CourseError(f"{Path(page).name}.ipynb, a mark of the Lernweg: {error}") from None
    statements = [Statement(page, box) for box in found if isinstance(box, Box) and box.name]
    title = next((piece.title for piece in found if isinstance(piece, Heading)), page)
    return Route(tuple(steps), tuple(tasks.values()), tuple(statements), {page: title})


def pieces(cell: Cell) -> list[Piece]:
    """The boxes, headings and marks of a Markdown cell, and the text between them."""
    found: list[Piece] = []
    for block in parse(cell.source) if cell.cell_type == "markdown" else []:
        found += [block] if isinstance(block, Box) else _split(block)
    return [piece for piece in found if piece != ""]


def _split(text: str) -> Iterator[Piece]:
    end = 0
    for found in _LANDMARK.finditer(text):
        if found["heading"] is None and found["mark"] is None:
            continue
        yield text[end : found.start()].strip("\n")
        end = found.end()
        if found["heading"]:
            title = LINK.sub(r"\g<text>", found["heading"].strip())
            yield Heading(found[0], len(found["level"]), title)
        else:
            yield Mark(found["mark"])
    yield text[end:].strip("\n")


def is_task(piece: Piece) -> bool:
    return isinstance(piece, Box) and piece.kind in TASKS and piece.number != ""


def anchor(task: Box) -> str:
    return task.name or f"{task.kind}-{task.number}".lower().replace(".", "-")


def _tasks(page: str, cells: list[Cell], withheld: Collection[str]) -> dict[str, Task]:
    kinds = {definition.number: definition.kind for _, definition in definitions(cells)}
    tasks: list[Task] = []
    for box in (piece for cell in cells for piece in pieces(cell) if isinstance(piece, Box)):
        if is_task(box) and box.kind == "frage":
            tasks.append(Task(page, box, "frage"))
        elif is_task(box):
            kind = kinds.get(box.number, "")
            tasks.append(Task(page, box, kind, withheld=box.number in withheld))
        elif box.kind == "loesung" and tasks and not tasks[-1].withheld:
            tasks[-1] = replace(tasks[-1], points=sum(map(int, POINTS.findall(str(box)))))
    return {task.name: task for task in tasks}


class _Figure:
    """Stands for a cell that shows one."""


def _stretches(cells: list[Cell]) -> Iterator[tuple[Mark, list[Piece | _Figure]]]:
    """Each mark, with what a reader meets since the one before if they open no folded section."""
    read: list[Piece | _Figure] = []
    fold = math.inf  # the level of the folded section that we are in
    for cell in cells:
        if cell.cell_type == "code" and cell.source.endswith(".show()") and fold == math.inf:
            read.append(_Figure())
        for k, piece in enumerate(pieces(cell)):
            if isinstance(piece, Heading) and piece.level <= fold:
                fold = piece.level if k == 0 and "fold" in tags(cell) else math.inf
            if isinstance(piece, Mark):
                yield piece, read
                read = []
            elif fold == math.inf:
                read.append(piece)


def _settings(mark: Mark, tasks: Collection[str]) -> dict[str, Any]:
    defaults = {"title": "", "tasks": [], "rung": 0, "minutes": 0, "sections": 0, "place": ""}
    given = yaml.safe_load(mark.source)
    if not isinstance(given, dict) or not given.get("tasks"):
        raise ValueError("write it as <!-- lernweg: {tasks: [aufgabe-e-1]} -->")
    for key, value in given.items():
        if key not in defaults:
            raise ValueError(f"unknown setting {key!r}; choose from {', '.join(defaults)}")
        if type(value) is not type(defaults[key]):
            raise ValueError(f"{key!r} must be of type {type(defaults[key]).__name__}")
        if isinstance(value, int) and value < 1:
            raise ValueError(f"{key!r} must be at least 1")
    for name in map(str, given["tasks"]):
        if name not in tasks:
            raise ValueError(f"no task is named {name!r}; choose from {', '.join(tasks)}")
    if given.get("place", "") not in PLACES or given.get("rung", 0) > 3:
        raise ValueError("`place` is first or last, and `rung` is 1, 2 or 3")
    return defaults | given


def _step(
    page: str, ordinal: int, mark: Mark, read: list[Piece | _Figure], known: dict[str, Task]
) -> Step:
    settings = _settings(mark, known)
    starts = [k for k, piece in enumerate(read) if isinstance(piece, Heading)]
    if 0 < settings["sections"] <= len(starts):
        read = read[starts[-settings["sections"]] :]
    headings = tuple(piece for piece in read if isinstance(piece, Heading))
    tasks = tuple(known[name] for name in settings["tasks"])
    working = settings["minutes"] or sum(MINUTES_A_TASK[task.box.kind] for task in tasks)
    stem = re.sub(r"[^a-z0-9]+", "-", Path(page).name.lower()).strip("-")
    return Step(
        page=page,
        name=f"lernweg-{stem}-{ordinal}",
        mark=mark,
        title=settings["title"] or (headings[0].title if headings else tasks[0].title),
        headings=headings,
        boxes=tuple(piece.name for piece in read if isinstance(piece, Box) and piece.name),
        tasks=tasks,
        rung=0 if tasks[0].withheld else settings["rung"],  # its lower rungs would give it away
        minutes=round(sum(map(_minutes, read))) + working,
        place=settings["place"],
    )


def _minutes(piece: Piece | _Figure) -> float:
    if isinstance(piece, _Figure):
        return MINUTES_A_FIGURE
    if isinstance(piece, Box):
        skipped = piece.kind in ("probiere", "tipp", "loesung", *TASKS)
        return 0 if skipped else sum(map(_minutes, piece.body))
    if not isinstance(piece, str):
        return 0
    text = re.sub(r'<p class="abstract".*', "", placeholders.printed(piece))
    text, formulas = re.subn(r"(?s)\$\$.*?\$\$", "", text)
    words = re.sub(r"\$[^$]*\$", " two words ", text).split()
    return len(words) / WORDS_A_MINUTE + formulas * MINUTES_A_FORMULA
