"""What a proof speaks of: its symbols, and the reasons that a line may give."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .. import lexicon, notation
from ..notation import Tree, Vocabulary, plain
from .examples import Example

# Values to try for a number of the setting. The extremes catch what holds for usual ones only.
POSITIVE = "3/7", "5/2", "1/10^12", "13", "1/50", "10^12"
NATURAL = "5", "1", "100", "2", "10^12"
BETWEEN_0_AND_1 = "1/3", "1/10^12", "5/7", "1/2", "1 - 1/10^12"


def around(bound: str) -> list[str]:
    """Values for a distance: 0, and from far below its bound to far above it."""
    factors = "3/2", "1", "1/2", "0", "1 + 1/10^12", "1 - 1/10^12", "1/10^12", "2", "10^12"
    return [f"({factor}) * ({bound})" for factor in factors]


@dataclass(frozen=True)
class Fact:
    """A line that a reason stands for. It may be used once `needs` follows from earlier lines."""

    line: str
    needs: str = ""


class Reason:
    """What may stand in square brackets. `also` has other names for it, divided by commas.

    It is also known by what lexicon.REASONS lists with any of its names, in every language.
    """

    def __init__(self, *facts: str | Fact, also: str = "", says: str = "") -> None:
        self.facts = [Fact(each) if isinstance(each, str) else each for each in facts]
        self.also = [name for name in also.split(",") if name]
        self.says = " ".join(says.split())  # to a student whose line it does not yield


class Limit(Reason):
    """Earlier lines hold in the limit of `number` → 0, if their coefficients alone depend on it."""

    def __init__(self, number: str, also: str = "", says: str = "") -> None:
        super().__init__(also=also, says=says)
        self.number = plain(number)


class Binomial(Reason):
    """Every squared norm may be multiplied out."""


@dataclass(frozen=True)
class Setting:
    """The symbols of a proof and what is known of them. All is written as students write."""

    numbers: Mapping[str, Sequence[str]]  # values to try; each may use the numbers before it
    reasons: Mapping[str, Reason]
    examples: Callable[[], Iterable[Example]]
    vectors: str = ""
    points: str = ""  # examples such as z_i, which only functions take
    functions: str = ""  # with their arguments, as in "f(w) l(w,z)"
    short: Mapping[str, str] = field(default_factory=dict)  # abbreviations, with or without those
    distance: str = ""  # "d u w" says that the number d is ‖u − w‖
    free: str = ""  # symbols that nothing is assumed of, so that a line holds for all
    convexity: str = ""  # the arbitrary u, v and λ at which a function is shown to be convex
    known: Sequence[str] = ()  # lines that need no reason
    nouns: Mapping[str, str] = field(default_factory=dict)  # words for functions
    buttons: str = ""  # what the page offers to insert, divided by two spaces

    @cached_property
    def values(self) -> dict[str, Sequence[str]]:
        return {plain(name): values for name, values in self.numbers.items()}

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The kind of each symbol that is no function: "number", "vector" or "point"."""
        groups = {"number": " ".join(self.numbers), "vector": self.vectors, "point": self.points}
        return {name: kind for kind, names in groups.items() for name in listed(names)}

    @cached_property
    def parameters(self) -> dict[str, list[str]]:
        """Each function with the names of its arguments."""
        calls = re.findall(r"(\S+?)\((.*?)\)", plain(" ".join([self.functions, *self.short])))
        return {name: re.split(r"\s*,\s*", arguments) for name, arguments in calls}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        abbreviated = [plain(name) for name in self.short if "(" not in name]
        return Vocabulary.of([*self.kinds, *abbreviated], self.parameters, lexicon.known_word())

    @cached_property
    def abbreviations(self) -> dict[str, Tree]:
        return {
            plain(name).partition("(")[0]: self.parse(meaning)
            for name, meaning in self.short.items()
        }

    @cached_property
    def named_functions(self) -> dict[str, Tree]:
        """By the meaning of their noun."""
        return {lexicon.meaning(noun): self.parse(name) for noun, name in self.nouns.items()}

    @cached_property
    def needs(self) -> list[str]:
        """What must be shown before some reason may be used."""
        return [fact.needs for each in self.reasons.values() for fact in each.facts if fact.needs]

    @cached_property
    def free_names(self) -> list[str]:
        return listed(self.free)

    def parse(self, term: str) -> Tree:
        return notation.parse(notation.tokens(term, self.vocabulary), self.vocabulary)

    def reasons_in(self, text: str) -> list[str]:
        """The reasons that a text names, in full or as "Lemma", as "13.5" or by another name."""
        text = plain(text)
        cited = re.findall(lexicon.citation(), text) + re.findall(r"→\s*(\d+\.\d+)", text)
        is_foreign = any(number not in " ".join(self.reasons) for number in cited)
        is_denied = "not" in map(lexicon.meaning, re.findall(r"\w+", text))
        if is_foreign or is_denied or re.search(r"→\s*[1-9]", text):
            return []
        spellings = self._reason_spellings
        pattern = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        found = re.findall(pattern, _bare(text)) if pattern else []
        return list(dict.fromkeys(spellings[each] for each in found))

    @cached_property
    def _reason_spellings(self) -> dict[str, str]:
        spellings = {_bare(name): name for name in self.reasons}
        for name, reason in self.reasons.items():
            parts = name.split() if is_numbered(name) else []
            spellings = {_bare(each): name for each in (*parts, *reason.also)} | spellings
        return spellings


def is_numbered(reason: str) -> bool:
    return bool(re.search(r"\d\.\d", reason))


def listed(names: str) -> list[str]:
    return plain(names).split()


def _bare(text: str) -> str:
    text = plain(text).lower()
    for pattern, replacement in lexicon.reason_spellings():
        text = re.sub(pattern, replacement, text)
    return text
