"""A notebook's exercises that answer back, with their text. Page, sheet and export start here."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from rlmbook.exercises.quantities import Numbers, Quantity
from rlmbook.exercises.registry import Exercise

from . import placeholders
from .boxes import Box, parse
from .definitions import Definition, definitions
from .published import loads

PARTS = "aufgabe", "tipp", "loesung"


@dataclass(frozen=True)
class Variant:
    """An exercise with one set of numbers. Only `numbers` has quantities, or more than one."""

    task: Box
    hint: Box | None
    solution: Box | None
    quantities: list[Quantity]

    @property
    def boxes(self) -> list[Box]:
        return [box for box in (self.task, self.hint, self.solution) if box]


@dataclass(frozen=True)
class Answering:
    definition: Definition
    variants: list[Variant]  # the first is the printed one

    @property
    def kind(self) -> str:
        return self.definition.kind

    @property
    def exercise(self) -> Exercise:
        """A `Numbers`, `Proof`, `Counterexample` or `Program` of rlmbook.exercises."""
        return self.definition.exercise


def answering(path: Path, withheld: Collection[str] = ()) -> dict[str, Answering]:
    """By number, in the notebook's order. This runs the definitions, and no other cell."""
    cells = loads(path.read_text(encoding="utf-8")).cells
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
            raise ValueError(f"{path.name}: exercise {number} needs its Aufgabe box, with a :name:")
        if number not in withheld:
            found[number] = Answering(definition, _variants(definition, boxes[number]))
        elif public := definition.withheld():
            boxes[number].pop("loesung", None)
            found[number] = Answering(public, _variants(public, boxes[number]))
    return {number: found[number] for number in boxes if number in found}


def _variants(definition: Definition, boxes: dict[str, Box]) -> list[Variant]:
    def variant(texts: dict[str, str], quantities: list[Quantity]) -> Variant:
        made = {kind: box for kind in texts for box in parse(texts[kind]) if isinstance(box, Box)}
        return Variant(made["aufgabe"], made.get("tipp"), made.get("loesung"), quantities)

    templates = {kind: str(box) for kind, box in boxes.items()}
    printed = {kind: placeholders.printed(text) for kind, text in templates.items()}
    if not isinstance(exercise := definition.exercise, Numbers):
        return [variant(printed, [])]
    variants = []
    for each in exercise.sets:
        try:
            texts = {
                kind: placeholders.filled(text, each.names) for kind, text in templates.items()
            }
        except Exception as error:
            raise ValueError(f"exercise {definition.number}, a placeholder: {error}") from None
        variants.append(variant(texts, each.quantities))
    for text in templates.values():
        for found in placeholders.PLACEHOLDER.finditer(text):
            computed = placeholders.filled(found[0], exercise.sets[0].names)
            if _bare(computed) != _bare(found[1]):
                raise ValueError(f"exercise {definition.number}: {found[0]} comes to {computed}")
    return [variant(printed, exercise.sets[0].quantities), *variants[1:]]


def _bare(tex: str) -> str:
    """Without what only sets it: brackets, braces and spaces."""
    return "".join(sign for sign in tex.replace(r"\,", "") if sign not in "(){} ")
