"""The code of a definition, from which a kind cuts what readers must not get."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    number: str
    kind: str
    text: str  # it runs by itself

    def call_without(self, keyword: str) -> str:
        """The code of the defining call, less this argument."""
        _, _, call = self._parts()
        call.keywords = [each for each in call.keywords if each.arg != keyword]
        return ast.unparse(call)

    def replaced_by(self, code: str) -> str:
        """Other code in place of the defining call, after the statements that it uses."""
        earlier, _, _ = self._parts()
        statements = ast.parse(code).body
        return _unparse([*needed(earlier, statements), *statements])

    def keyword(self, name: str) -> str:
        """The code of a keyword argument."""
        _, _, call = self._parts()
        return next(ast.unparse(each.value) for each in call.keywords if each.arg == name)

    def function(self, place: int) -> str:
        """The function that a positional argument is or names, as its author wrote it."""
        earlier, _, call = self._parts()
        argument = call.args[place]
        named = (each for each in earlier if getattr(each, "name", "") == ast.unparse(argument))
        return ast.get_source_segment(self.text, next(named, argument)) or ""

    def _parts(self) -> tuple[list[ast.stmt], ast.stmt, ast.Call]:
        """The statements before the one that defines the exercise, that one, and its call."""
        statements = ast.parse(self.text).body
        for place, statement in enumerate(statements):
            for node in ast.walk(statement):
                if isinstance(node, ast.Call) and called_name(node) == self.kind:
                    return statements[:place], statement, node
        raise ValueError(f"no call of {self.kind}")


def called_name(call: ast.Call) -> str:
    """The "numbers" of `ex.numbers(…)`."""
    return ast.unparse(call.func).rpartition(".")[2]


def needed(earlier: Sequence[ast.stmt], users: Sequence[ast.stmt]) -> list[ast.stmt]:
    """Those of the earlier statements that the users rely on, directly or not."""
    found: list[ast.stmt] = []
    wanted = set().union(*map(_mentioned, users))
    while True:
        more = [each for each in earlier if each not in found and _bound(each) & wanted]
        if not more:
            return [each for each in earlier if each in found]
        found += more
        wanted = wanted.union(*map(_mentioned, more))


def _mentioned(statement: ast.stmt) -> set[str]:
    return {each.id for each in ast.walk(statement) if isinstance(each, ast.Name)}


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {each.asname or each.name.partition(".")[0] for each in statement.names}
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, ast.Store)}


def _unparse(statements: Sequence[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, statements))
