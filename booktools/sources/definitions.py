"""The cells that define exercises, and what readers get in their place."""

import ast
import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import rlmbook.exercises.authoring  # noqa: F401 (it fills KINDS)
from rlmbook.exercises.kind import KINDS, Exercise
from rlmbook.exercises.registry import defined_by
from rlmbook.exercises.source import Source, called_name, needed
from rlmbook.language import tr

TAG = "exercise"
SEALED = """\
# {comment}
from rlmbook.exercises import check, unseal

unseal("{number}", "{code}")"""


@dataclass(frozen=True)
class Definition(Source):
    @property
    def exercise(self) -> Exercise:
        return defined_by(self.number, self.text)

    def solution(self) -> str:
        """What the exercise adds to its Lösung box."""
        return KINDS[self.kind].solution(self)

    def withheld(self) -> "Definition | None":
        """What remains for readers who must not get the answer."""
        remains = self.exercise.withheld(self)
        return None if remains is None else replace(self, text=remains)

    def sealed(self) -> str:
        """The source of the cell that readers get."""
        code = base64.b64encode(self.text.encode()).decode()
        comment = tr("Prüft Aufgabe {number}. Führe diese Zelle nur aus.", number=self.number)
        return SEALED.format(comment=comment, number=self.number, code=code)


def definitions(cells: list[Any]) -> Iterator[tuple[Any, Definition]]:
    """Each cell of a source notebook that defines an exercise, with the imports that it uses."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    defining = _defining(code)
    imports: list[ast.stmt] = []
    numbers = set()
    for cell in code if defining else []:
        try:
            tree = ast.parse(cell.source)
        except SyntaxError:  # such as %pip
            if cell in defining:
                raise
            continue
        if cell in defining:
            call = _call(tree)
            number = ast.literal_eval(call.args[0])
            if number in numbers:
                raise ValueError(f"exercise {number} is defined twice")
            numbers.add(number)
            text = "\n".join([*map(ast.unparse, needed(imports, tree.body)), cell.source])
            yield cell, Definition(number, called_name(call), text)
        imports += [each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)]


def unsealed(cell: Any) -> Definition:
    """The definition in a cell of a published notebook."""
    call = next(each for each in ast.walk(ast.parse(cell.source)) if isinstance(each, ast.Call))
    number, code = map(ast.literal_eval, call.args)
    return Definition(number, cell.metadata["kind"], base64.b64decode(code).decode())


def _defining(code: list[Any]) -> list[Any]:
    """A cell counts by what it says, so that a forgotten tag publishes no answer."""
    kinds = "|".join(KINDS)
    everything = "\n".join(cell.source for cell in code)
    aliases = re.findall(rf"\b(?:{kinds}) as (\w+)", everything)
    names = "|".join([kinds, *aliases])
    signs = rf"^# *Tag: *{TAG}", rf"\b(ex|exercises)\.({kinds})\(", rf"""\b({names})\(\s*["']"""
    sign = re.compile("|".join(signs), re.M)
    return [
        cell for cell in code if TAG in cell.metadata.get("tags", ()) or sign.search(cell.source)
    ]


def _call(tree: ast.Module) -> ast.Call:
    calls = [each for each in ast.walk(tree) if isinstance(each, ast.Call)]
    calls = [each for each in calls if called_name(each) in KINDS]
    if len(calls) != 1 or not calls[0].args or not isinstance(calls[0].args[0], ast.Constant):
        raise ValueError(
            f"a cell that defines an exercise must call one of {', '.join(KINDS)} once, with the "
            f'number first, as in "3.1"; this one does not:\n{ast.unparse(tree):.300}'
        )
    return calls[0]
