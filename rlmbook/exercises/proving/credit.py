"""Part marks for a typed proof with faults; docs/written-proofs.md has the rules.

A tutor marks each step on its own: a milestone that is stated without proof earns nothing, but the
later ones may rest on it. So the lines are read once for each such milestone, with it and the
earlier ones granted, and each reading earns only what comes after.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from .judge import Gate, Judge, LineVerdict, Progress
from .statements import Statement

NOTHING = -1  # is granted
FALSE_LINE = Fraction(1, 2)  # points by which each lowers the most that a proof can earn


def credit(judge: Judge, progress: Progress) -> list[Fraction]:
    """For each gate 1 or 0, or ½ if only its justification is missing."""
    if judge.is_complete(progress):
        return [Fraction(1)] * len(judge.gates)
    strict = _Marker(judge, progress.verdicts, lenient=False)
    strictly = leniently = strict.reached()
    if any(each.state in ("reason", "first", "leap") for each in progress.verdicts):
        leniently = strictly | _Marker(judge, progress.verdicts, lenient=True).reached()
    # A later line may happen to yield such a step again, but the student has not shown it.
    unjustified = strict.said_by("reason", "first") - strict.said_by("follows")
    strictly = strictly - unjustified
    return [Fraction((k in strictly) + (k in leniently), 2) for k in range(len(judge.gates))]


def share(judge: Judge, progress: Progress, credits: Sequence[Fraction]) -> Fraction:
    """The limit keeps a list of guesses from earning what its one right line would."""
    worth = [each.points for each in judge.milestones] or [1]
    earned = sum(points * part for points, part in zip(worth, credits, strict=True))
    false_lines = sum(each.state == "false" for each in progress.verdicts)
    limit = max(Fraction(0), sum(worth) - FALSE_LINE * false_lines)
    return Fraction(min(earned, limit), sum(worth))


class _Marker:
    """If `lenient`, a line may follow by any one reason, and without the lines that prepare it."""

    def __init__(self, judge: Judge, verdicts: Sequence[LineVerdict], lenient: bool) -> None:
        self.judge = judge
        self.verdicts = verdicts
        self.lenient = lenient

    def reached(self) -> set[int]:
        found: set[int] = set()
        granted = NOTHING
        while granted < len(self.judge.gates) - 1:
            counted, unproved = self._read(granted)
            found |= set(self._passed(counted, granted))
            granted = min(unproved, default=len(self.judge.gates))
        return found

    def said_by(self, *states: str) -> set[int]:
        """The milestones that stand in the lines with these verdicts."""
        sentences = [each.sentence for each in self.verdicts if each.state in states]
        statements = [s for each in sentences if each for s in (*each.statements, *each.summaries)]
        return {k for statement in statements for k in self._said(statement)}

    def _read(self, granted: int) -> tuple[list[Statement], set[int]]:
        """The statements that count, and the later milestones that stand there without proof."""
        counted: list[Statement] = []
        unproved = set()
        is_whole = True  # nothing is left out so far, so an accepted line needs no second look
        for verdict in self.verdicts:
            sentence = verdict.sentence
            if not sentence:
                continue
            summaries = filter(self._said, sentence.summaries)
            for statement in *sentence.statements, *summaries:
                said = self._said(statement)
                if (
                    (is_whole and verdict.state == "follows")
                    or (said and said[-1] <= granted)
                    or (
                        not self._is_leap(said, [*counted, statement], granted)
                        and self._follows(statement, counted, sentence.reasons)
                    )
                ):
                    counted.append(statement)
                else:
                    is_whole = False
                    unproved.update(said[-1:])
        return counted, unproved

    def _is_leap(self, said: list[int], counted: list[Statement], granted: int) -> bool:
        gates = self.judge.gates
        last = max((k for k in said if gates[k].written), default=0)
        earlier = gates[granted + 1 : last]
        needed = [each for each in earlier if (each.written if self.lenient else each.needed)]
        return not all(self._is_passed(gate, counted) for gate in needed)

    def _follows(self, goal: Statement, counted: list[Statement], reasons: list[str]) -> bool:
        if not self.lenient:
            return self.judge.follows(goal, counted, reasons)
        setting = self.judge.setting
        choices = [reasons, *([name] for name in setting.reasons)]
        return any(self.judge.follows(goal, counted, each, setting.needs) for each in choices)

    def _said(self, statement: Statement) -> list[int]:
        """The milestones that it says."""
        means = self.judge.deduction.means
        return [
            k
            for k, gate in enumerate(self.judge.gates)
            if any(means(statement, model) for way in gate.ways for model in way)
        ]

    def _passed(self, counted: list[Statement], granted: int) -> Iterator[int]:
        is_covered = False  # by a later milestone that is written, since routes differ
        for k in reversed(range(granted + 1, len(self.judge.gates))):
            gate = self.judge.gates[k]
            if (is_covered and not gate.needed) or self._is_passed(gate, counted):
                is_covered = is_covered or gate.written
                yield k

    def _is_passed(self, gate: Gate, counted: list[Statement]) -> bool:
        judge = self.judge

        def is_shown(model: Statement) -> bool:
            if not gate.written:
                return judge.follows(model, counted)
            is_said = any(judge.deduction.means(statement, model) for statement in counted)
            # The claim must also hold in every case.
            return is_said and (gate is not judge.gates[-1] or judge.follows(model, counted))

        return any(all(map(is_shown, way)) for way in gate.ways)
