"""What a line says, once its words and abbreviations are gone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ..notation import Tree

ZERO: Tree = ("number", "0")
LEAVES = "name", "number"


class Misfit(ValueError):
    """The line cannot be judged. The argument tells the student why."""

    def __init__(self, message: str, place: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.place = place


@dataclass(frozen=True)
class Statement:
    """`left sign right` between numbers, where the conditions hold.

    `form` is "formula" if it was typed as one. Otherwise it spells out "convexity", "lipschitz",
    "member" (of a set), "vectors" (that two are equal) or "contradiction".
    """

    left: Tree
    sign: str  # ≤ < ≥ > or =
    right: Tree
    form: str = "formula"
    conditions: tuple["Statement", ...] = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Each trial looks it up, and many students write the same statement."""
        return hash((self.left, self.sign, self.right, self.conditions))

    @cached_property
    def names(self) -> set[str]:
        return {*names_in(self.left), *names_in(self.right)}

    @cached_property
    def unconditional(self) -> "Statement":
        return self.under(())

    @property
    def strict(self) -> bool:
        return self.sign in "<>"

    @property
    def directions(self) -> tuple[int, ...]:
        """The factors by which right − left is said to be at least 0."""
        return {"≤": (1,), "<": (1,), "≥": (-1,), ">": (-1,), "=": (1, -1)}[self.sign]

    def under(self, conditions: tuple["Statement", ...]) -> "Statement":
        return replace(self, conditions=conditions)


def operands(tree: Tree) -> tuple[Tree, ...]:
    if tree[0] in LEAVES:
        return ()
    return tree[2:] if tree[0] == "call" else tree[1:]


def rebuilt(tree: Tree, new_operands: list[Tree]) -> Tree:
    head = tree[: len(tree) - len(new_operands)]
    return (*head, *new_operands)


def nodes(tree: Tree) -> Iterator[Tree]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += operands(node)


def names_in(tree: Tree) -> list[str]:
    return [node[1] for node in nodes(tree) if node[0] == "name"]


def substituted(tree: Tree, values: Mapping[str, Tree]) -> Tree:
    if tree[0] == "name":
        return values.get(tree[1], tree)
    if tree[0] == "⅀":  # the index j belongs to this sum
        values = {name: value for name, value in values.items() if not name.endswith("_j")}
    return rebuilt(tree, [substituted(each, values) for each in operands(tree)])
