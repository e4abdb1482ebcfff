"""Linear inequalities in whole numbers, and whether they contradict each other. All is exact."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple

ONE = "1"  # stands for the constant term among the unknowns


class Inequality(NamedTuple):
    """Σ coefficient · unknown ≥ 0, or > 0. The coefficients have no common divisor."""

    terms: frozenset[tuple[Hashable, int]]
    strict: bool = False

    @classmethod
    def of(cls, terms: Mapping[Hashable, Fraction], strict: bool = False) -> "Inequality":
        scale = lcm(*(each.denominator for each in terms.values()))
        whole = {name: each.numerator * scale // each.denominator for name, each in terms.items()}
        divisor = gcd(*whole.values())
        return cls(frozenset((name, k // divisor) for name, k in whole.items() if k), strict)

    def negated(self) -> "Inequality":
        return Inequality(frozenset((name, -k) for name, k in self.terms), not self.strict)

    @property
    def unknowns(self) -> set[Hashable]:
        return {name for name, _ in self.terms} - {ONE}

    @property
    def is_trivial(self) -> bool:
        """True whatever the unknowns are."""
        return self.terms == {(ONE, 1)} or not (self.terms or self.strict)


def contradictory(inequalities: Iterable[Inequality]) -> bool:
    """Whether no point meets them all.

    That is so if and only if they add up, with weights ≥ 0, to 0 > 0 or to a negative number ≥ 0
    (Motzkin's transposition theorem). The first phase of the simplex method looks for the weights.
    """
    open_ones = {each for each in set(inequalities) if not each.is_trivial}
    if any(each.terms <= {(ONE, -1)} for each in open_ones):  # −1 ≥ 0, or 0 > 0
        return True
    return _have_weights(frozenset(_binding(open_ones)))


@lru_cache(maxsize=20_000)  # lines that differ in their spelling alone come to the same system
def _have_weights(inequalities: frozenset[Inequality]) -> bool:
    columns = [*inequalities, Inequality(frozenset({(ONE, 1)}), strict=True)]
    coefficients = [dict(each.terms) for each in columns]
    names = {name for each in coefficients for name in each}
    rows = [[each.get(name, 0) for each in coefficients] + [0] for name in names]
    rows.append([int(each.strict) for each in columns] + [1])
    return _has_solution(rows)


def _binding(inequalities: set[Inequality]) -> set[Inequality]:
    """Without those that an unknown can meet by itself, since nothing holds it the other way."""
    while True:
        signs = {(name, k > 0) for each in inequalities for name, k in each.terms}
        loose = {name for name, positive in signs if (name, not positive) not in signs} - {ONE}
        if not loose:
            return inequalities
        inequalities = {each for each in inequalities if loose.isdisjoint(dict(each.terms))}


def _has_solution(rows: list[list[int]]) -> bool:
    """Whether Ax = b has a solution x ≥ 0. Each row of A ends with its entry of b, which is ≥ 0.

    Every row starts with an artificial variable in the basis, and their sum is minimised. Bland's
    rule, by which the smallest index enters and leaves, rules out cycling.
    """
    basis = list(range(-len(rows), 0))
    shortfall = [sum(column) for column in zip(*rows, strict=True)]
    while shortfall[-1] > 0:
        entering = next((j for j, gain in enumerate(shortfall[:-1]) if gain > 0), None)
        if entering is None:
            return False
        ratios = [
            (row[-1] and Fraction(row[-1], row[entering]), basis[k], k)
            for k, row in enumerate(rows)
            if row[entering] > 0
        ]
        _, _, leaving = min(ratios)
        pivot = rows[leaving]
        rows = [row if row is pivot else _eliminated(row, pivot, entering) for row in rows]
        shortfall = _eliminated(shortfall, pivot, entering)
        basis[leaving] = entering
    return True


def _eliminated(row: list[int], pivot: list[int], column: int) -> list[int]:
    """A positive multiple of the row, less so much of the pivot that its `column` is 0."""
    if not row[column]:
        return row
    own, other = pivot[column], row[column]
    combined = [own * a - other * b for a, b in zip(row, pivot, strict=True)]
    divisor = gcd(*combined) or 1
    return [each // divisor for each in combined]
