"""Expand the abbreviations in a term, and check that its parts fit together."""

from collections.abc import Mapping
from itertools import islice

from ...language import tr, translatable
from ..notation import STANDARD, Tree
from .setting import Setting
from .statements import Misfit, names_in, nodes, operands, rebuilt, substituted

MOST_NODES = 600
NOUNS = {
    "number": translatable("eine Zahl"),
    "vector": translatable("einen Vektor"),
    "point": translatable("ein Beispiel"),
}
# The kind of a result, by its operation and the kinds of its operands.
RESULTS: dict[tuple[str, ...], str] = {
    ("+", "vector", "vector"): "vector",
    ("-", "vector", "vector"): "vector",
    ("neg", "vector"): "vector",
    ("*", "number", "vector"): "vector",
    ("*", "vector", "number"): "vector",
    ("/", "vector", "number"): "vector",
    ("‖", "vector"): "number",
    ("⟨", "vector", "vector"): "number",
    **{(sign, "number", "number"): "number" for sign in "+-*/^"},
    **{(sign, "number"): "number" for sign in ("neg", "|", "⅀")},
}
# Other ways to write an operation.
MEANT: dict[tuple[str, ...], str] = {
    ("*", "vector", "vector"): "⟨",
    ("|", "vector"): "‖",
    ("‖", "number"): "|",
}


class Terms:
    """`own` has the abbreviations that the student's earlier lines have made, expanded."""

    def __init__(self, setting: Setting, own: Mapping[str, Tree]) -> None:
        self.setting = setting
        self.own = own

    def knows(self, name: str) -> bool:
        return name in self.own or name in self.setting.vocabulary.names.values()

    def is_function(self, tree: Tree) -> bool:
        """Such as `f` or `R + L_S`, without an argument."""
        return any(name in self.setting.parameters for name in names_in(tree))

    def applied(self, function: Tree, place: Tree) -> Tree:
        """The value of `f + g`, or of a term in one vector such as `α‖w‖²`, at another place."""
        if not self.is_function(function):
            return substituted(function, dict.fromkeys(self.vectors_in(function), place))
        calls = {
            name: ("call", name, place, *(("name", each) for each in parameters[1:]))
            for name, parameters in self.setting.parameters.items()
        }
        return substituted(function, calls)

    def vectors_in(self, tree: Tree) -> set[str]:
        names = {name for name in names_in(tree) if name not in self.setting.parameters}
        known = filter(self.knows, names)
        return {name for name in known if self.expanded(("name", name))[1] == "vector"}

    def expanded(self, tree: Tree) -> tuple[Tree, str]:
        """The term in the setting's own symbols, and its kind."""
        tree = self._written_out(tree)
        if len(list(islice(nodes(tree), MOST_NODES + 1))) > MOST_NODES:
            raise Misfit(tr("Mit allen Abkürzungen ausgeschrieben ist die Zeile zu lang."))
        return self._checked(tree)

    def _written_out(self, tree: Tree) -> Tree:
        operation = tree[0]
        short = self.setting.abbreviations
        if operation == "(":
            return self._written_out(tree[1])
        if operation == "name" and tree[1] in self.own:
            return self.own[tree[1]]
        if operation == "name" and tree[1] in short and tree[1] not in self.setting.parameters:
            return self._written_out(short[tree[1]])
        if operation == "*" and self.is_function(tree[1]) and not self.is_function(tree[2]):
            return self._written_out(self.applied(tree[1], tree[2]))  # (f + g)(w)
        if operation == "call" and tree[1] in short:
            self._check_count(tree)
            arguments = dict(zip(self.setting.parameters[tree[1]], tree[2:], strict=True))
            return self._written_out(substituted(short[tree[1]], arguments))
        if operation == "Σ":  # the points that stay, and z_i
            at_i = {name: ("name", f"{name[:-1]}i") for name in self.setting.kinds if "_j" in name}
            if any(node[0] in "Σ⅀" for node in nodes(tree[1])):
                raise Misfit(tr("Eine Summe in einer Summe kann ich nicht prüfen."))
            body = self._written_out(tree[1])
            return ("+", ("⅀", body), substituted(body, at_i))
        return rebuilt(tree, [self._written_out(each) for each in operands(tree)])

    def _checked(self, tree: Tree) -> tuple[Tree, str]:
        operation = tree[0]
        if operation == "number":
            return tree, "number"
        if operation == "name":
            if tree[1] not in self.setting.kinds:
                raise Misfit(tr("`{name}` braucht ein Argument in runden Klammern.", name=tree[1]))
            return tree, self.setting.kinds[tree[1]]
        if operation == "⅀" and "m" not in self.setting.kinds:
            raise Misfit(tr("Summenzeichen kommen in dieser Aufgabe nicht vor."))
        parts = [self._checked(each) for each in operands(tree)]
        trees = [each for each, _ in parts]
        kinds = [kind for _, kind in parts]
        if operation == "call":
            self._check_call(tree, kinds)
            return rebuilt(tree, trees), "number"
        operation = MEANT.get((operation, *kinds)) or operation
        if (operation, *kinds) not in RESULTS:
            text = tr(
                "Hier wird „{sign}“ auf {kinds} angewendet. Das geht nicht.",
                sign=operation,
                kinds=_in_order(kinds),
            )
            raise Misfit(f"{text} {tr('Fehlen Normstriche?')}" if "vector" in kinds else text)
        return (operation, *trees), RESULTS[(operation, *kinds)]

    def _check_count(self, call: Tree) -> None:
        parameters = self.setting.parameters[call[1]]
        if len(parameters) != len(operands(call)):
            form = f"{call[1]}({', '.join(parameters)})"
            raise Misfit(tr("Schreibe `{name}` in der Form `{form}`.", name=call[1], form=form))

    def _check_call(self, call: Tree, kinds: list[str]) -> None:
        expected = ["number"]
        if call[1] not in STANDARD:
            self._check_count(call)
            expected = [self.setting.kinds[each] for each in self.setting.parameters[call[1]]]
        if kinds != expected:
            raise Misfit(tr("`{name}` erwartet {kinds}.", name=call[1], kinds=_in_order(expected)))


def _in_order(kinds: list[str]) -> str:
    first = tr(NOUNS[kinds[0]])
    if len(kinds) == 1:
        return first
    return tr("{first} und dann {second}", first=first, second=_in_order(kinds[1:]))
