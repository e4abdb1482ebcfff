"""Write an exercise sheet, the same with solutions, and a notebook for the programming exercises.

The exercises are named in $EXERCISES; docs/teaching.md has the other variables.
"""

import os
import re
import shutil
from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import v4
from playwright.sync_api import Browser

from .. import ROOT, built, chromium
from ..course import Course, CourseError, exercises, exercises_named, split
from ..site.downloads import with_install_line
from ..sources.answering import answering
from ..sources.boxes import Block, Box, unparse
from ..sources.data import named_files
from ..sources.excerpts import Exercise, exercises_in, referred_to, statements
from ..sources.portable import portable
from ..sources.published import Cell, Notebook, dumps, published, tags
from ..wheel import build_wheel
from . import page as sheet_page

FOLDER = ROOT / "_build" / "sheets"


@dataclass(frozen=True)
class Sheet:
    title: str
    rules: list[str]  # the cells tagged `sheet`, such as those of an exam
    exercises: list[Exercise]
    known: dict[str, Box]
    details: dict[str, str] = field(default_factory=dict)  # plain text for the head

    def blocks(self, solved: bool) -> list[Block]:
        """Without solutions, it also lacks the statements that only they use: those are hints."""
        blocks: list[Block] = [*self.rules]
        for each in self.exercises:
            blocks += [each.task, *(f"```python\n{cell.source}\n```" for cell in each.starter)]
            blocks += each.answer if solved else []
        return blocks + self._carried(blocks)

    def notebook(self) -> Notebook | None:
        programming = [each for each in self.exercises if each.starter]
        if not programming:
            return None
        heading = re.sub(r"[^\w\s]", lambda sign: f"&#{ord(sign[0])};", self.title)
        cells = [_markdown([f'# <span class="mathjax_ignore">{heading}</span>'])]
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
        notebook = published(programming[0].path)
        notebook.cells = [deepcopy(cell) for cell in cells]
        for k, cell in enumerate(notebook.cells):
            cell.id = f"cell-{k}"
        return with_install_line(portable(notebook))

    def _carried(self, blocks: list[Block]) -> list[Block]:
        carried = referred_to(blocks, self.known)
        return ["## Zum Nachschlagen", *carried] if carried else []


def _markdown(blocks: Iterable[Block]) -> Cell:
    return v4.new_markdown_cell(unparse(blocks))  # type: ignore[no-untyped-call]


def compose(names: list[str], title: str = "", own: Collection[Path] = ()) -> Sheet:
    if not names:
        raise CourseError('name the exercises, as in: make sheet EXERCISES="3.1 3.5"')
    numbers = exercises_named(names, own)
    places = exercises(own)
    paths = list(dict.fromkeys(places[number] for number in numbers))
    found = {each.task.number: each for path in paths for each in exercises_in(path)}
    chosen = [found[number] for number in numbers]
    rules = []
    usual_title = "Übungsblatt"
    if len(paths) == 1 and len(chosen) == len(found):  # the rules are those of the whole
        rules = [cell.source for cell in published(paths[0]).cells if "sheet" in tags(cell)]
        if paths[0].stem.isalpha():
            usual_title = paths[0].stem.capitalize()
    return Sheet(" ".join(title.split()) or usual_title, rules, chosen, statements(own))


def with_variant(sheet: Sheet, variant: str) -> Sheet:
    """Each exercise that has further sets of numbers gets the set with this number."""
    sets = {
        number: each.variants
        for path in {exercise.path for exercise in sheet.exercises}
        for number, each in answering(path).items()
        if len(each.variants) > 1
    }
    sizes = [len(sets[each.task.number]) for each in sheet.exercises if each.task.number in sets]
    if not sizes:
        raise CourseError("none of these exercises has other numbers, so leave VARIANT out")
    if not (variant.isdecimal() and int(variant) < min(sizes)):
        raise CourseError(f"VARIANT must be a whole number from 0 to {min(sizes) - 1}")

    def varied(each: Exercise) -> Exercise:
        if each.task.number not in sets:
            return each
        task, *answer = sets[each.task.number][int(variant)].boxes
        return replace(each, task=task, answer=[*answer])

    return replace(sheet, exercises=[*map(varied, sheet.exercises)])


def with_points(sheet: Sheet, points: str) -> Sheet:
    words = re.split(r",?\s+", points.strip())
    readable = all(re.fullmatch(r"\d+([.,]\d\d?)?", word) for word in words)
    if not readable or len(words) != len(sheet.exercises):
        numbers = " ".join(each.task.number for each in sheet.exercises)
        raise CourseError(f"POINTS needs one number for each of {numbers}, with spaces between")
    values = [float(word.replace(",", ".")) for word in words]

    def worth(value: float) -> str:
        unit = "Punkt" if value == 1 else "Punkte"
        return f"{value:g} {unit}".replace(".", ",")

    marked = [
        replace(each, task=replace(each.task, title=f"{each.task.title} – {worth(value)}"))
        for each, value in zip(sheet.exercises, values, strict=True)
    ]
    return replace(
        sheet, exercises=marked, details=sheet.details | {"Insgesamt": worth(sum(values))}
    )


def write(sheet: Sheet, course: Course, browser: Browser, stem: Path) -> list[Path]:
    stem.parent.mkdir(parents=True, exist_ok=True)
    plain, solved, code = (Path(f"{stem}{end}") for end in (".pdf", "-loesungen.pdf", ".ipynb"))
    details = sheet.details | {"Name": "", "Matrikelnummer": ""}
    handed_out = sheet_page.html(course, sheet.title, sheet.blocks(solved=False), details)
    sheet_page.write(browser, handed_out, plain)
    title = f"{sheet.title}: Lösungen"
    sheet_page.write(browser, sheet_page.html(course, title, sheet.blocks(solved=True)), solved)
    code.unlink(missing_ok=True)  # of an earlier sheet with this name
    notebook = sheet.notebook()
    if not notebook:
        return [plain, solved]
    code.write_text(dumps(notebook), encoding="utf-8")
    written = [plain, solved, code, build_wheel(stem.parent)]
    for name, file in named_files([notebook], course.files).items():
        (stem.parent / name).parent.mkdir(parents=True, exist_ok=True)
        written.append(Path(shutil.copy(file, stem.parent / name)))
    return written


def _file_name(title: str, names: list[str]) -> str:
    words = re.findall(r"\w+(?:\.\d+)?", title)
    if not words:
        words = ["blatt", *(Path(name).name for name in split(" ".join(names)))]
    return "-".join(words).lower()[:100]


def requested(course: Course, variables: Mapping[str, str]) -> tuple[Sheet, str]:
    """The sheet that these variables of make describe, and the name of its files."""
    names = variables.get("EXERCISES", "").split()
    title = variables.get("TITLE", "")
    variant = variables.get("VARIANT", "").strip()
    points = variables.get("POINTS", "").strip()
    texts = {"Abgabe bis": variables.get("DUE", ""), "Abgabe": variables.get("HANDIN", "")}
    details = {label: text for label, text in texts.items() if text.strip()}

    sheet = replace(compose(names, title, course.own), details=details)
    name = _file_name(title, names)
    if variant:
        sheet = with_variant(sheet, variant)
        name += f"-variante-{variant}"
    if points:
        sheet = with_points(sheet, points)
    return sheet, name


def main() -> None:
    course = built.claim(FOLDER)
    try:
        sheet, name = requested(course, os.environ)
    except CourseError as error:
        raise SystemExit(str(error)) from None
    with chromium.browser() as browser:
        print(*write(sheet, course, browser, FOLDER / name), sep="\n")
    shown = [each.task.number for each in sheet.exercises if each.path in course.notebooks]
    public = [number for number in shown if number not in course.withheld]
    if public:
        print(f"The book shows the solutions of {', '.join(public)}; see `withheld` in course.yml.")
