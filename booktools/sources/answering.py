"""A notebook's exercises that answer back, with their text. Page, sheet and export start here."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from rlmbook import language
from rlmbook.exercises.kind import Data, Exercise, Html

from ..course import CourseError
from ..translation import pages
from . import placeholders
from .boxes import Box, parse
from .definitions import Definition, definitions
from .published import loads

PARTS = "aufgabe", "tipp", "loesung"


@dataclass(frozen=True)
class Variant:
    """An exercise with one set of numbers. Most kinds have only one."""

    task: Box
    hint: Box | None
    solution: Box | None

    @property
    def boxes(self) -> list[Box]:
        return [box for box in (self.task, self.hint, self.solution) if box]


@dataclass(frozen=True)
class Answering:
    definition: Definition
    variants: list[Variant]  # the first is the printed one
    path: Path
    is_withheld: bool = False  # then readers get only `form_data`, and no variant has a solution

    @property
    def kind(self) -> str:
        return self.definition.kind

    @cached_property
    def exercise(self) -> Exercise:
        if language.current() == language.ORIGINAL:
            return self.definition.exercise
        return self.definition.exercise.translating(cache(self._original))

    def _original(self) -> Exercise:
        with language.using(language.ORIGINAL):
            found = definitions(loads(pages.read(self.path)).cells)
            return next(each for _, each in found if each.number == self.definition.number).exercise

    def form_data(self, html: Html) -> Data:
        """All that readers get of the definition."""
        public = self.definition.withheld() if self.is_withheld else self.definition
        if public is None:
            return self.exercise.blank_data(html)
        exercise = public.exercise if self.is_withheld else self.exercise
        sealed = {"definition": public.sealed()} if exercise.judged_in_python else {}
        return sealed | exercise.page_data(html)


def answering(path: Path, withheld: Collection[str] = ()) -> dict[str, Answering]:
    """By number, in the notebook's order. This runs the definitions, and no other cell."""
    cells = loads(pages.read(path)).cells
    boxes: dict[str, dict[str, Box]] = {}
    current: dict[str, Box] = {}
    for block in (b for cell in cells if cell.cell_type == "markdown" for b in parse(cell.source)):
        if isinstance(block, Box) and block.kind in PARTS:
            if block.kind == "aufgabe":
                current = boxes[block.number] = {}
            current.setdefault(block.kind, block)
    found = {}
    for _, definition in definitions(cells):
        number = definition.number
        if number not in boxes or not boxes[number]["aufgabe"].name:
            raise CourseError(
                f"{path.name}: exercise {number} needs its Aufgabe box, with a :name:"
            )
        if number in withheld:
            boxes[number].pop("loesung", None)
        variants = _variants(definition, boxes[number])
        found[number] = Answering(definition, variants, path, number in withheld)
    return {number: found[number] for number in boxes if number in found}


def _variants(definition: Definition, boxes: dict[str, Box]) -> list[Variant]:
    def variant(texts: dict[str, str]) -> Variant:
        made = {kind: box for kind in texts for box in parse(texts[kind]) if isinstance(box, Box)}
        return Variant(made["aufgabe"], made.get("tipp"), made.get("loesung"))

    templates = {kind: str(box) for kind, box in boxes.items()}
    printed = {kind: placeholders.printed(text) for kind, text in templates.items()}
    whole = "\n".join(templates.values())
    sets = definition.exercise.variables()
    variants = [variant(printed)]
    try:
        for names in sets[1:]:
            filled = {k: placeholders.filled(text, names, whole) for k, text in templates.items()}
            variants.append(variant(filled))
        for names in sets[:1]:
            _check_printed(whole, names)
    except Exception as error:
        raise CourseError(f"exercise {definition.number}, a placeholder: {error}") from None
    return variants


def _check_printed(text: str, names: dict[str, Any]) -> None:
    for found in placeholders.PLACEHOLDER.finditer(text):
        computed = placeholders.filled(found[0], names)
        if _bare(computed) != _bare(found[1]):
            raise ValueError(f"{found[0]} comes to {computed}")


def _bare(tex: str) -> str:
    """Without what only sets it: brackets, braces and spaces."""
    return "".join(sign for sign in tex.replace(r"\,", "") if sign not in "(){} ")
