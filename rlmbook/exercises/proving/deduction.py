"""Does a statement follow? In each trial, no point may meet the premises and break it."""

import math
import time
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from itertools import chain, combinations, product

from ...language import tr, translatable
from . import sentences
from .linear import Inequality, contradictory
from .setting import Binomial, Limit, Setting, listed
from .statements import Misfit, Statement, nodes
from .trials import (
    Choices,
    Evaluated,
    Key,
    Sum,
    Trial,
    combined,
    constant,
    key,
    multiplied_out,
    trials,
    unkeyed,
    variations,
)

MOST_PLACES = 10
MOST_ABSOLUTES = 3
MOST_INSTANCES = 300
REMEMBERED = 50_000  # answers to each question; the proofs of a class share most of their steps
UNDEFINED = translatable(
    "Hier teilst du durch etwas, das null sein kann. Beginne die Zeile mit dem Fall, für den sie "
    "gilt, etwa „Für … > 0:“."
)

Places = list[Key | str]  # the vectors and examples at which a general statement is applied


class Deduction:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.trials = list(trials(setting))
        self.deadline = math.inf  # in the process's CPU time
        self.means = lru_cache(maxsize=REMEMBERED)(self._means)
        self._follows = lru_cache(maxsize=REMEMBERED)(self._follows_in_all)
        self.known = self.read(*setting.known)
        self.facts = {
            name: [(self.read(fact.line), self.read(fact.needs), fact) for fact in reason.facts]
            for name, reason in setting.reasons.items()
        }

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        """Raises TimeoutError once it has worked for so long."""
        self.deadline = time.process_time() + seconds
        try:
            yield
        finally:
            self.deadline = math.inf

    def _check_time(self) -> None:
        if self.deadline < math.inf and time.process_time() > self.deadline:
            raise TimeoutError

    def read(self, *lines: str) -> list[Statement]:
        """The statements of an author's lines."""
        found = []
        for line in filter(None, lines):
            try:
                statements = sentences.read(line, self.setting).statements
            except Misfit as error:
                raise ValueError(f"{line!r}: {error}") from None
            if not statements:
                raise ValueError(f"{line!r} makes no statement")
            found += statements
        return found

    def check_defined(self, statement: Statement) -> None:
        """Raises `Misfit` unless it has a value in each trial that meets its conditions."""
        self._check_time()
        try:
            found = [trial.evaluated(statement) for trial in self.trials]
        except ZeroDivisionError:
            raise Misfit(tr(UNDEFINED)) from None
        if not any(found):
            raise Misfit(tr("Diesen Fall kann ich nicht prüfen, oder er kommt nicht vor."))

    def follows(
        self,
        goal: Statement,
        earlier: Sequence[Statement],
        reasons: Sequence[str] = (),
        granted: Sequence[str] = (),
    ) -> bool:
        """`granted` has what the reasons need, as far as it is taken for shown."""
        reasons, granted = tuple(reasons), tuple(granted)
        # Most reasons yield their line by themselves, which is quicker and holds for any proof.
        if reasons and self._follows(goal, (), reasons, granted):
            return True
        return self._follows(goal, tuple(earlier), reasons, granted)

    def _follows_in_all(
        self,
        goal: Statement,
        earlier: Sequence[Statement],
        reasons: Sequence[str],
        granted: Sequence[str],
    ) -> bool:
        tried = chain(self.trials, self._further_trials(goal))
        return all(self._follows_in(each, goal, earlier, reasons, granted) for each in tried)

    def _further_trials(self, goal: Statement) -> Iterator[Trial]:
        """The usual trials say little about a narrow case, or about a line such as m ≠ 3."""
        met = [each for each in self.trials if _evaluations(each, goal, [()])]
        parts = [goal, *goal.conditions]
        names = set().union(*(each.names for each in parts))
        numbers = set(self.setting.values)
        is_narrow = len(met) < len(self.trials) / 3
        is_plain = names <= numbers - set(listed(self.setting.distance))
        if not met or not (is_narrow or is_plain):
            return
        leaves = [node for each in parts for node in nodes(("-", each.left, each.right))]
        constants = {node[1] for node in leaves if node[0] == "number"}
        for name in sorted(names & numbers):
            for trial in variations(self.setting, met[0], name, constants):
                if _evaluations(trial, goal, [()]):
                    yield trial

    def _follows_in(
        self,
        trial: Trial,
        goal: Statement,
        earlier: Sequence[Statement],
        reasons: Sequence[str] = (),
        granted: Sequence[str] = (),
        choices: Choices = (),
    ) -> bool:
        self._check_time()
        wanted = trial.evaluated(goal, choices)
        if wanted is None or all(each.is_trivial for each in wanted.inequalities):
            return True
        places = self._places(trial, wanted, earlier)
        given = list(self._instances(trial, [*self.known, *earlier], places))
        for name in reasons:
            given += self._given_by(name, trial, earlier, places, granted)
        premises = [inequality for each in given for inequality in each.inequalities]
        premises += [bound for each in (wanted, *given) for bound in each.bounds]
        if any(isinstance(self.setting.reasons[name], Binomial) for name in reasons):
            premises += _binomial([wanted, *given])
        return all(
            contradictory([*premises, *case, inequality.negated()])
            for case in _cases(wanted)
            for inequality in wanted.inequalities
        )

    def _given_by(
        self,
        name: str,
        trial: Trial,
        earlier: Sequence[Statement],
        places: Places,
        granted: Sequence[str],
    ) -> Iterator[Evaluated]:
        reason = self.setting.reasons[name]
        if isinstance(reason, Limit):
            yield from _limits(trial, earlier, reason.number)
        for statements, needs, fact in self.facts[name]:
            open_needs = [] if fact.needs in granted else needs
            for statement in statements:
                for choices in self._choices(trial, statement, places):
                    if self._are_met(open_needs, trial, earlier, choices):
                        yield from _evaluations(trial, statement, [choices])

    def _are_met(
        self, needs: list[Statement], trial: Trial, earlier: Sequence[Statement], choices: Choices
    ) -> bool:
        for need in needs:
            own = tuple(each for each in choices if each[0] in need.names)
            own = () if need.form == "convexity" else own
            shown = trial.shown.get((need, own))
            if shown is None or tuple(earlier[: len(shown)]) != shown:
                if not self._follows_in(trial, need, earlier, choices=own):
                    return False
                trial.shown[need, own] = tuple(earlier)
        return True

    def _places(self, trial: Trial, wanted: Evaluated, earlier: Sequence[Statement]) -> Places:
        """Those of the goal, the setting's fixed ones, and those of earlier special lines."""
        free = set(self.setting.free_names)
        fixed = [name for name, kind in self.setting.kinds.items() if kind == "vector"]
        places = dict(wanted.arguments)
        places |= {key(trial.sum(("name", name))): None for name in fixed if name not in free}
        points = [name for name in listed(self.setting.points) if not name.endswith("_j")]
        places |= {name: None for name in points if name not in free}
        for statement in reversed(earlier):
            is_general = any(
                self.setting.kinds[name] != "number" for name in statement.names & free
            )
            if statement.form != "convexity" and not is_general:
                for each in _evaluations(trial, statement, [()]):
                    places |= each.arguments
        return list(places)[:MOST_PLACES]

    def _instances(
        self, trial: Trial, statements: Iterable[Statement], places: Places
    ) -> Iterator[Evaluated]:
        count = 0
        for statement in statements:
            choices = list(self._choices(trial, statement, places))
            count += len(choices)
            if count > MOST_INSTANCES:
                raise Misfit(tr("Der Beweis spricht von zu vielen Stellen. Streiche Umwege."))
            yield from _evaluations(trial, statement, choices)

    def _choices(self, trial: Trial, statement: Statement, places: Places) -> Iterator[Choices]:
        """What may stand in place of the statement's free symbols."""
        if statement.form != "convexity" and statement.names.isdisjoint(self.setting.free_names):
            yield ()
            return
        vectors = [each for each in places if not isinstance(each, str)]
        triples: list[Choices] = [()]
        free = [name for name in self.setting.free_names if name in statement.names]
        if statement.form == "convexity":
            names = listed(self.setting.convexity)
            triples = [tuple(zip(names, each, strict=True)) for each in _segments(tuple(vectors))]
            free = [name for name in free if name not in names]
        options: list[Places] = []
        for name in free:
            kind = self.setting.kinds[name]
            if kind == "number":  # its own value, and the one that proofs like to choose
                options.append([key(trial.sum(("name", name))), key(constant(Fraction(1, 2)))])
            else:
                options.append(
                    [each for each in places if isinstance(each, str) == (kind == "point")]
                )
        for triple, values in product(triples, product(*options)):
            yield (*triple, *zip(free, values, strict=True))

    def _means(self, statement: Statement, model: Statement) -> bool:
        """Whether the statement says what the model says, but for rearranging and scaling."""
        forms = {statement.form, model.form}
        if len(forms) > 1 and forms & {"convexity", "vectors"}:  # a conclusion is a step of its own
            return False
        telling = False  # in some trial, the model says something
        for trial in self.trials:
            wanted = trial.evaluated(model)
            if wanted is None or not _evaluations(trial, statement, [()]):
                continue
            places = self._places(trial, wanted, [])
            general = statement.form != "convexity"
            choices = [(), *self._choices(trial, statement, places)] if general else [()]
            said = {
                terms for each in _evaluations(trial, statement, choices) for terms in _said(each)
            }
            if not all(each.terms in said for each in wanted.inequalities):
                return False
            telling = telling or not all(each.is_trivial for each in wanted.inequalities)
        return telling


def _evaluations(trial: Trial, statement: Statement, choices: Iterable[Choices]) -> list[Evaluated]:
    """Where it has a value and its conditions hold."""
    found = []
    for each in choices:
        try:
            evaluated = trial.evaluated(statement, each)
        except ZeroDivisionError:
            continue
        if evaluated:
            found.append(evaluated)
    return found


@lru_cache(maxsize=1000)
def _segments(vectors: tuple[Key, ...]) -> list[tuple[Key, Key, Key]]:
    """Each u, v and λ for which λu + (1 − λ)v is a third of these vectors."""
    found = []
    sums = {each: _sum(each) for each in vectors}
    for u, v in combinations(vectors, 2):
        way = combined(sums[u], sums[v], -1)
        axis = next(iter(way))
        for between in sums.values():
            lam = (between.get(axis, 0) - sums[v].get(axis, 0)) / way[axis]
            if 0 < lam < 1 and combined(sums[v], way, lam) == between:
                found.append((u, v, key(constant(lam))))
    return found


def _sum(value: Key) -> Sum:
    found = unkeyed(value)
    assert not isinstance(found, str)
    return found


def _limits(trial: Trial, earlier: Sequence[Statement], number: str) -> Iterator[Evaluated]:
    """A coefficient is continuous where it has a value. A function need not be, so its arguments
    must stay where they are."""
    for statement in earlier:
        near_0 = ((number, key(constant(Fraction(1, 10**60)))),)
        if statement.form == "convexity" or not _evaluations(trial, statement, [near_0]):
            continue
        values = [((number, key(constant(Fraction(k, 7)))),) for k in (0, 1, 2)]
        found = _evaluations(trial, statement.unconditional, values)
        unknowns = [(each.arguments, each.absolutes, each.squares) for each in found]
        if len(found) == len(values) and all(each == unknowns[0] for each in unknowns):
            limits = [each._replace(strict=False) for each in found[0].inequalities]
            yield found[0]._replace(inequalities=[each for each in limits if each.unknowns])


def _cases(wanted: Evaluated) -> Iterator[tuple[Inequality, ...]]:
    """Each |x| of the goal is at most x, or at most −x."""
    if len(wanted.absolutes) > MOST_ABSOLUTES:
        raise Misfit(tr("So viele Beträge in einer Zeile kann ich nicht prüfen."))
    yield from product(
        *(
            [Inequality.of(combined({unknown: Fraction(-1)}, terms, sign)) for sign in (1, -1)]
            for unknown, terms in wanted.absolutes.items()
        )
    )


def _binomial(evaluated: list[Evaluated]) -> Iterator[Inequality]:
    squares = {name: vector for each in evaluated for name, vector in each.squares.items()}
    for unknown, vector in squares.items():
        difference = combined({unknown: Fraction(1)}, multiplied_out(vector, vector), -1)
        for sign in 1, -1:
            yield Inequality.of(combined({}, difference, sign))


def _said(evaluated: Evaluated) -> Iterator[frozenset[tuple[Hashable, int]]]:
    """Its inequalities; |x| ≤ y also says x ≤ y and −x ≤ y."""
    for inequality in evaluated.inequalities:
        yield inequality.terms
        terms = {name: Fraction(k) for name, k in inequality.terms}
        for unknown, inside in evaluated.absolutes.items():
            factor = terms.get(unknown, 0)
            rest = {name: k for name, k in terms.items() if name != unknown}
            for sign in (1, -1) if factor < 0 else ():
                yield Inequality.of(combined(rest, inside, sign * factor)).terms
