"""The cells that define exercises, and what readers get in their place."""

import ast
import base64
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from rlmbook.exercises.programs import Program, fingerprint
from rlmbook.exercises.registry import Exercise, defined_by

TAG = "exercise"
KINDS = "numbers", "proof", "counterexample", "program"
SEALED = """\
# Prüft Aufgabe {number}. Führe diese Zelle nur aus.
from rlmbook.exercises import check, unseal

unseal("{number}", "{code}")"""


@dataclass(frozen=True)
class Definition:
    number: str
    kind: str  # one of KINDS
    source: str  # it runs by itself

    @property
    def exercise(self) -> Exercise:
        return _run(self.number, self.source)

    def solution_code(self) -> str:
        """The function that solves a programming exercise, as its author wrote it."""
        tree = ast.parse(self.source)
        name = ast.unparse(_call(tree).args[1])
        found = (each for each in tree.body if getattr(each, "name", "") == name)
        return ast.get_source_segment(self.source, next(found, _call(tree).args[1])) or ""

    def withheld(self) -> "Definition | None":
        """What can judge without knowing the answer. Numbers and orders could be tried out."""
        tree = ast.parse(self.source)
        call = _call(tree)
        last = next(each for each in tree.body if call in ast.walk(each))
        if self.kind == "counterexample":
            call.keywords = [each for each in call.keywords if each.arg != "example"]
            kept = [last]
        elif self.kind == "program":
            assert isinstance(program := self.exercise, Program)
            cases = next(each.value for each in call.keywords if each.arg == "cases")
            results = _fingerprints(program.values, program.mistakes)
            kept = ast.parse(
                "from rlmbook.exercises import programs as _programs\n"
                f"_programs.define({self.number!r}, "
                f"_programs.Program({ast.unparse(cases)}, {program.arguments!r}, **{results!r}))"
            ).body
        else:
            return None
        body = _needed(tree.body[: tree.body.index(last)], kept) + kept
        return Definition(self.number, self.kind, "\n".join(map(ast.unparse, body)))

    def sealed(self) -> str:
        """The source of the cell that readers get."""
        code = base64.b64encode(self.source.encode()).decode()
        return SEALED.format(number=self.number, code=code)


def definitions(cells: list[Any]) -> Iterator[tuple[Any, Definition]]:
    """Each cell of a source notebook that defines an exercise, with the imports that it uses."""
    imports: list[ast.stmt] = []
    numbers = set()
    if not any(TAG in cell.metadata.get("tags", ()) for cell in cells):
        return
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        defines = TAG in cell.metadata.get("tags", ())
        try:
            tree = ast.parse(cell.source)
        except SyntaxError:  # such as %pip
            if defines:
                raise
            continue
        if defines:
            call = _call(tree)
            if (number := ast.literal_eval(call.args[0])) in numbers:
                raise ValueError(f"exercise {number} is defined twice")
            numbers.add(number)
            source = "\n".join([*map(ast.unparse, _needed(imports, tree.body)), cell.source])
            yield cell, Definition(number, _kind(call), source)
        imports += [each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)]


def unsealed(cell: Any) -> Definition:
    """The definition in a cell of a published notebook."""
    call = next(each for each in ast.walk(ast.parse(cell.source)) if isinstance(each, ast.Call))
    number, code = map(ast.literal_eval, call.args)
    return Definition(number, cell.metadata["kind"], base64.b64decode(code).decode())


def shipped(file: Path, withheld: Collection[str]) -> bytes:
    """A file of our packages as the site hands it out: with no results of withheld exercises."""
    if file.name != "released.json" or not withheld:
        return file.read_bytes()
    table = json.loads(file.read_bytes())
    for number in set(table) & set(withheld):
        table[number] |= _fingerprints(table[number]["values"], table[number]["mistakes"])
    return json.dumps(table).encode()


def _fingerprints(values: Any, mistakes: Any) -> dict[str, Any]:
    hidden = {hint: fingerprint(results) for hint, results in mistakes.items()}
    return {"values": fingerprint(values), "mistakes": hidden}


_run = cache(defined_by)


def _kind(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _call(tree: ast.Module) -> ast.Call:
    calls = [each for each in ast.walk(tree) if isinstance(each, ast.Call) and _kind(each) in KINDS]
    if len(calls) != 1 or not calls[0].args or not isinstance(calls[0].args[0], ast.Constant):
        raise ValueError(
            f"a cell tagged `{TAG}` must call one of {', '.join(KINDS)} once, with the exercise's "
            f'number first, as in "3.1"; this one does not:\n{ast.unparse(tree):.300}'
        )
    return calls[0]


def _needed(earlier: list[ast.stmt], users: list[ast.stmt]) -> list[ast.stmt]:
    """Those of the earlier statements that the users rely on, directly or not."""

    def names(statement: ast.stmt) -> set[str]:
        return {each.id for each in ast.walk(statement) if isinstance(each, ast.Name)}

    def bound(statement: ast.stmt) -> set[str]:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            return {each.asname or each.name.partition(".")[0] for each in statement.names}
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return {statement.name}
        stored = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
        return {each.id for each in stored if isinstance(each.ctx, ast.Store)}

    needed: list[ast.stmt] = []
    wanted = set().union(*map(names, users))
    while more := [each for each in earlier if each not in needed and bound(each) & wanted]:
        needed += more
        wanted = wanted.union(*map(names, more))
    return [each for each in earlier if each in needed]
