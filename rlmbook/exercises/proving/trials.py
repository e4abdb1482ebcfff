"""Give the numbers of a setting values. Each statement is then linear in what is left.

What is left are the unknowns: values of functions, norms and scalar products. A vector is a
combination of the setting's vectors, and where d = ‖u − w‖, u is w + d·e with a unit vector e. So
for d = 0 all that is said of u is said of w.
"""

import math
import random
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ...language import tr, translatable
from ..notation import Tree
from .linear import ONE, Inequality
from .setting import Setting, listed
from .statements import Misfit, Statement, operands

TRIALS = 18
MOST_BITS = 3000
MOST_EXPONENT = 100
UNIT = "e"
NONLINEAR = translatable(
    "Funktionswerte und Normen kann ich nur addieren und mit Zahlen multiplizieren. Produkte, "
    "Quotienten und Wurzeln aus ihnen kann ich nicht prüfen."
)
HUGE = translatable("Diese Zahl oder Potenz ist zu groß.")

Sum = dict[Any, Fraction]  # a number by its unknowns and ONE, or a vector by the setting's vectors
Value = Sum | str  # an example such as z_i is its name
Key = tuple[tuple[Any, int, int], ...]  # a Sum that can be hashed quickly
Choices = tuple[tuple[str, Key | str], ...]  # values in place of some symbols


class Evaluated(NamedTuple):
    inequalities: list[Inequality]
    arguments: dict[Key | str, None]  # of the functions, in order
    absolutes: dict[Hashable, Sum]  # each unknown |x|, with x
    squares: dict[Hashable, Sum]  # each unknown ‖x‖², with x
    bounds: list[Inequality]  # that hold for its unknowns anyway


def key(terms: Sum) -> Key:
    return tuple(sorted(((name, k.numerator, k.denominator) for name, k in terms.items()), key=str))


def unkeyed(value: Key | str) -> Value:
    if isinstance(value, str):
        return value
    return {name: Fraction(top, bottom) for name, top, bottom in value}


def combined(a: Sum, b: Sum, factor: Fraction | int = 1) -> Sum:
    """a + factor · b"""
    total = dict(a)
    for name, k in b.items():
        k = k if factor == 1 else factor * k
        total[name] = total[name] + k if name in total else k
    return {name: k for name, k in total.items() if k}


def scaled(terms: Sum, factor: Fraction) -> Sum:
    if factor.numerator.bit_length() + factor.denominator.bit_length() > MOST_BITS:
        raise Misfit(tr(HUGE))
    return {name: factor * k for name, k in terms.items()} if factor else {}


def constant(number: Fraction) -> Sum:
    return {ONE: number} if number else {}


def is_constant(terms: Sum) -> bool:
    return not terms or (len(terms) == 1 and ONE in terms)


def number_of(terms: Sum) -> Fraction:
    if not is_constant(terms):
        raise Misfit(tr(NONLINEAR))
    return terms.get(ONE, Fraction(0))


def trials(setting: Setting) -> Iterator["Trial"]:
    """Each listed value occurs, and the combinations are always the same."""
    columns = {}
    for place, (name, values) in enumerate(setting.values.items()):
        column = (list(values) * TRIALS)[: max(TRIALS, len(values))]
        columns[name] = column[:1] + random.Random(place).sample(column, len(column))
    for row in zip(*columns.values(), strict=False):
        yield Trial(setting, dict(zip(columns, row, strict=True)))


def variations(
    setting: Setting, trial: "Trial", name: str, constants: set[str]
) -> Iterator["Trial"]:
    """The trial with one number at each of its values, and at those constants that it may take."""
    allowed = [each for each in sorted(constants) if admits(setting, trial, name, Fraction(each))]
    for value in *setting.values[name], *allowed:
        yield Trial(setting, {**trial.numbers, name: value})


def admits(setting: Setting, trial: "Trial", name: str, value: Fraction) -> bool:
    """Whether it lies among the number's values, and is whole if they all are."""
    values = [number_of(trial.sum(setting.parse(text))) for text in setting.values[name]]
    is_whole = value.denominator == 1 or any(each.denominator > 1 for each in values)
    return is_whole and min(values) <= value <= max(values)


class Trial:
    """One choice of the numbers."""

    def __init__(self, setting: Setting, numbers: Mapping[str, str]) -> None:
        self.numbers = numbers
        self.values: dict[str, Value] = {}
        self._cache: dict[tuple[Statement, Choices], Evaluated | None] = {}
        # What a reason needs, with the lines from which it was found to follow.
        self.shown: dict[tuple[Statement, Choices], tuple[Statement, ...]] = {}
        for name, kind in setting.kinds.items():
            if kind == "number":
                self.values[name] = _Evaluation(self.values).of(setting.parse(numbers[name]))
            else:
                self.values[name] = {name: Fraction(1)} if kind == "vector" else name
        if setting.distance:
            d, moved, start = listed(setting.distance)
            step = scaled({UNIT: Fraction(1)}, number_of(self.sum(("name", d))))
            self.values[moved] = combined(self.sum(("name", start)), step)

    def sum(self, tree: Tree) -> Sum:
        return _Evaluation(self.values).of(tree)

    def evaluated(self, statement: Statement, choices: Choices = ()) -> Evaluated | None:
        """None where its conditions fail. Raises ZeroDivisionError where it has no value."""
        try:
            return self._cache[statement, choices]
        except KeyError:
            found = self._cache[statement, choices] = self._evaluate(statement, choices)
            return found

    def _evaluate(self, statement: Statement, choices: Choices) -> Evaluated | None:
        for condition in statement.conditions:
            found = self.evaluated(condition, choices)
            if found and any(each.unknowns for each in found.inequalities):
                raise Misfit(tr("Diese Annahme kann ich nicht prüfen."))
            if not found or not all(each.is_trivial for each in found.inequalities):
                return None
        evaluation = _Evaluation(self.values | {name: unkeyed(each) for name, each in choices})
        slack = combined(evaluation.of(statement.right), evaluation.of(statement.left), -1)
        inequalities = [
            Inequality.of(combined({}, slack, factor), statement.strict)
            for factor in statement.directions
        ]
        bounds = list(_bounds(inequalities, evaluation.absolutes))
        return Evaluated(
            inequalities, evaluation.arguments, evaluation.absolutes, evaluation.squares, bounds
        )


def _bounds(inequalities: list[Inequality], absolutes: dict[Hashable, Sum]) -> Iterator[Inequality]:
    """A norm is at least 0, and |x| at least x and −x."""
    for unknown in {name for each in inequalities for name in each.unknowns}:
        if unknown[0] in ("‖", "‖²"):  # type: ignore[index]
            yield Inequality.of({unknown: Fraction(1)})
    for unknown, terms in absolutes.items():
        for sign in 1, -1:
            yield Inequality.of(combined({unknown: Fraction(1)}, terms, sign))


class _Evaluation:
    def __init__(self, values: Mapping[str, Value]) -> None:
        self.values = values
        self.arguments: dict[Key | str, None] = {}
        self.absolutes: dict[Hashable, Sum] = {}
        self.squares: dict[Hashable, Sum] = {}

    def of(self, tree: Tree) -> Sum:
        operation = tree[0]
        if operation == "number":
            return constant(Fraction(tree[1]))
        if operation == "name":
            return self.values[tree[1]]  # type: ignore[return-value]
        parts = [self.of(each) for each in operands(tree)]
        match operation, parts:
            case "(", [a]:
                return a
            case "+", [a, b]:
                return combined(a, b)
            case "-", [a, b]:
                return combined(a, b, -1)
            case "neg", [a]:
                return combined({}, a, -1)
            case "*", [a, b]:
                return self.product(a, b)
            case "/", [a, b]:
                return scaled(a, 1 / number_of(b))
            case "^", [a, b]:
                return self.power(a, number_of(b))
            case "|", [a]:
                return self.absolute(a)
            case "‖", [a]:
                return self.norm(a)
            case "⟨", [a, b]:
                return self.scalar_product(a, b)
            case "⅀", [a]:  # z_j stands for the mean over the m − 1 points that stay
                return scaled(a, number_of(self.of(("name", "m"))) - 1)
        return self.call(tree[1], parts)

    def call(self, function: str, parts: list[Sum]) -> Sum:
        if function == "√":
            return self.power(parts[0], Fraction(1, 2))
        if function in ("ln", "exp"):
            raise Misfit(tr("Mit `{name}` kann ich nicht exakt rechnen.", name=function))
        arguments = [each if isinstance(each, str) else key(each) for each in parts]
        if any(isinstance(name, tuple) for each in parts for name in each):
            raise Misfit(tr(NONLINEAR))
        self.arguments |= dict.fromkeys(arguments)
        return {(function, *arguments): Fraction(1)}

    def product(self, a: Sum, b: Sum) -> Sum:
        if is_constant(a):
            return scaled(b, number_of(a))
        if is_constant(b):
            return scaled(a, number_of(b))
        (unknown, factor), *others = a.items()
        if others or a.keys() != b.keys() or unknown[0] != "‖":
            raise Misfit(tr(NONLINEAR))
        vector = unkeyed(unknown[1])
        assert not isinstance(vector, str)
        return scaled(self.square(vector), factor * b[unknown])

    def power(self, base: Sum, exponent: Fraction) -> Sum:
        if exponent == 1:
            return base
        if exponent == 2 and not is_constant(base):
            return self.product(base, base)
        number = number_of(base)
        bits = number.numerator.bit_length() + number.denominator.bit_length()
        if abs(exponent) > MOST_EXPONENT or bits * abs(exponent) > MOST_BITS:
            raise Misfit(tr(HUGE))
        if exponent.denominator > 2:
            raise Misfit(tr("Als Exponenten kann ich nur ganze Zahlen und Hälften prüfen."))
        if exponent.denominator == 2:
            number = _root(number)
        return constant(number**exponent.numerator)

    def absolute(self, terms: Sum) -> Sum:
        if is_constant(terms):
            return constant(abs(number_of(terms)))
        factor, direction = _direction(terms)
        unknown = ("|", key(direction))
        self.absolutes[unknown] = direction
        return {unknown: abs(factor)}

    def norm(self, vector: Sum) -> Sum:
        if set(vector) <= {UNIT}:
            return constant(abs(vector.get(UNIT, Fraction(0))))
        factor, direction = _direction(vector)
        return {("‖", key(direction)): abs(factor)}

    def square(self, vector: Sum) -> Sum:
        if set(vector) <= {UNIT}:
            return constant(vector.get(UNIT, Fraction(0)) ** 2)
        factor, direction = _direction(vector)
        unknown = ("‖²", key(direction))
        self.squares[unknown] = direction
        return {unknown: factor**2}

    def scalar_product(self, a: Sum, b: Sum) -> Sum:
        """⟨x, x⟩ is the unknown ‖x‖², since multiplying that out is a step of its own."""
        if a and b and _direction(a)[1] == _direction(b)[1]:
            return scaled(self.square(a), _direction(b)[0] / _direction(a)[0])
        return multiplied_out(a, b)


def multiplied_out(a: Sum, b: Sum) -> Sum:
    """⟨a, b⟩ in the squared norms and scalar products of the setting's vectors."""
    total: Sum = {}
    for first, j in a.items():
        for second, k in b.items():
            unknown = {("⟨", *sorted([first, second])): Fraction(1)}
            if first == second:
                unknown = _Evaluation({}).square({first: Fraction(1)})
            total = combined(total, unknown, j * k)
    return total


def _direction(terms: Sum) -> tuple[Fraction, Sum]:
    """A factor and the rest, which is the same for all multiples."""
    factor = terms[min(terms, key=str)]
    return factor, scaled(terms, 1 / factor)


def _root(number: Fraction) -> Fraction:
    """Exact for a square, and otherwise to 60 digits."""
    if number < 0:
        raise ZeroDivisionError
    scale = 10**60
    top = math.isqrt(number.numerator * number.denominator * scale**2)
    return Fraction(top, number.denominator * scale)
