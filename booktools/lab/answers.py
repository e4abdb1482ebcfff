"""Which of a student's code cells can run in any version of a chapter: the plain answers.

Such a cell only defines functions and constants and calls `check`. The functions run within
`check`, which turns every error into a verdict. Nothing here runs a student's code.
"""

import ast
from typing import NamedTuple

from ..sources.published import Cell

LASTING_IMPORTS = "import math", "import numpy as np"
LITERALS = ast.Constant, ast.List, ast.Tuple, ast.Load
ARITHMETIC = ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow
SIGNS = ast.UnaryOp, ast.UAdd, ast.USub
TYPES = {"float", "int", "bool", "list", "tuple"}  # as annotations


class Answer(NamedTuple):
    exercise: str | None  # None for a cell that checks nothing, such as one with a helper
    names: set[str]  # what it defines


def as_answer(cell: Cell) -> Answer | None:
    """None if the cell does more than that, checks two exercises, or failed when it last ran."""
    if cell.cell_type != "code" or any(each.output_type == "error" for each in cell.outputs):
        return None
    try:
        compile(cell.source, "cell", "exec")  # finds more than parsing does
    except (SyntaxError, ValueError):
        return None

    names: set[str] = set()
    exercises: set[str] = set()
    for statement in ast.parse(cell.source).body:
        match statement:
            case ast.Import() if ast.unparse(statement) in LASTING_IMPORTS:
                continue
            case ast.FunctionDef(name, decorator_list=[]):
                defined = {name}
                evaluated = _in_signature(statement)
            case ast.Assign([ast.Name(name)], value):
                defined = {name}
                evaluated = [value]
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(number)), *rest], named)):
                exercises.add(number)
                defined = set()
                evaluated = [*rest, *(keyword.value for keyword in named)]
            case _:
                return None
        if not all(_is_plain(expression, names | TYPES) for expression in evaluated):
            return None
        names |= defined
    if len(exercises) > 1:
        return None
    return Answer(min(exercises, default=None), names)


def _in_signature(function: ast.FunctionDef) -> list[ast.expr]:
    """The defaults and annotations, which Python evaluates when it defines the function."""
    parameters = [each for each in ast.walk(function.args) if isinstance(each, ast.arg)]
    annotations = [function.returns, *(parameter.annotation for parameter in parameters)]
    defaults = [*function.args.defaults, *function.args.kw_defaults]
    return [each for each in annotations + defaults if each]


def _is_plain(node: ast.AST, known: set[str]) -> bool:
    """Whether it is arithmetic on literals and known names."""
    if isinstance(node, ast.Name):
        return node.id in known
    if isinstance(node, ast.Lambda):
        return not (node.args.defaults or node.args.kw_defaults)
    if not isinstance(node, LITERALS + ARITHMETIC + SIGNS):
        return False
    return all(_is_plain(child, known) for child in ast.iter_child_nodes(node))
