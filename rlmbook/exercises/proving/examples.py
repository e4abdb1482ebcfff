"""Is a statement true? Evaluate it on examples, with the solver's certified error."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...language import translatable
from ..notation import Tree
from .statements import Statement, operands

ROUNDING = 1e-12  # relative, for each operation
STANDARD = {"√": np.sqrt, "ln": np.log, "exp": np.exp}


@dataclass(frozen=True)
class Example:
    """A value for each symbol of a setting; a distance and abbreviations follow from the others.

    A symbol with the index j has a list. `radii` says how far a computed minimiser may lie from
    the true one, and `slope` is a Lipschitz constant of all the functions around their arguments.
    """

    values: Mapping[str, Any]
    description: str = ""  # of what the symbols' values do not show
    title: str = translatable("dieses Beispiel")
    radii: Mapping[str, float] = field(default_factory=dict)
    slope: float = 0.0
    figure: Callable[[], Any] | None = None


@dataclass(frozen=True)
class Estimate:
    """A number or a vector, and a bound on its distance from the true one."""

    value: Any
    error: float = 0.0

    @property
    def size(self) -> float:
        return float(np.linalg.norm(self.value) if np.ndim(self.value) else abs(self.value))


def refutation(statement: Statement, example: Example) -> tuple[float, float] | None:
    """The values of both sides, if they break the statement by more than their errors."""
    try:
        with np.errstate(all="raise", under="ignore"):
            if not all(_surely_holds(each, example) for each in statement.conditions):
                return None
            left = estimate(statement.left, example)
            right = estimate(statement.right, example)
    except ArithmeticError:  # such as a division by what may be 0
        return None
    slack = min(factor * (right.value - left.value) for factor in statement.directions)
    return (left.value, right.value) if slack < -(left.error + right.error) else None


def _surely_holds(condition: Statement, example: Example) -> bool:
    left = estimate(condition.left, example)
    right = estimate(condition.right, example)
    slack = min(factor * (right.value - left.value) for factor in condition.directions)
    error = left.error + right.error
    if condition.sign == "=":  # sure only of what no solver has computed
        return bool(slack == 0 and not condition.names & set(example.radii))
    return bool(slack > error)


def estimate(tree: Tree, example: Example, j: int | None = None) -> Estimate:
    operation = tree[0]
    if operation == "number":
        return Estimate(np.float64(tree[1]), ROUNDING * float(tree[1]))
    if operation == "name":
        value = example.values[tree[1]]
        if tree[1].endswith("_j"):
            if not len(value):
                raise ArithmeticError("no point stays")
            value = value[j or 0]
        return Estimate(value, example.radii.get(tree[1], 0.0))
    if operation == "⅀":
        parts = [estimate(tree[1], example, k) for k in range(int(example.values["m"]) - 1)]
        return Estimate(sum(each.value for each in parts), sum(each.error for each in parts))
    parts = [estimate(each, example, j) for each in operands(tree)]
    if operation != "call":
        result = _combined(operation, *parts)
    elif tree[1] in STANDARD:
        result = _monotone(STANDARD[tree[1]], *parts)
    else:
        value = float(example.values[tree[1]](*(each.value for each in parts)))
        result = Estimate(value, example.slope * parts[0].error + ROUNDING)
    return Estimate(result.value, result.error + ROUNDING * result.size)


def _combined(operation: str, a: Estimate, b: Estimate | None = None) -> Estimate:
    if b is None:
        return Estimate(-a.value if operation == "neg" else a.size, a.error)
    if operation in "+-":
        value = a.value + b.value if operation == "+" else a.value - b.value
        return Estimate(value, a.error + b.error + ROUNDING * (a.size + b.size))
    if operation == "^":
        if b.value < 0 and a.size <= a.error:
            raise ZeroDivisionError
        exponent = b.value
        return _monotone(lambda base: np.power(np.float64(base), exponent), a)
    if operation == "/":
        if b.size <= b.error:
            raise ZeroDivisionError
        b = _monotone(lambda divisor: 1 / divisor, b)
    product = np.dot(a.value, b.value)
    return Estimate(product, a.size * b.error + b.size * a.error + a.error * b.error)


def _monotone(function: Callable[[float], float], x: Estimate) -> Estimate:
    """For a function that is monotone on each side of 0."""
    low, high = x.value - x.error, x.value + x.error
    ends = [low, high, 0.0] if low < 0 < high else [low, high]
    value = function(x.value)
    return Estimate(value, max(abs(function(end) - value) for end in ends))
