"""The verdict on each line of a typed proof, and on the whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from ...language import tr, translatable
from ..counterexamples import de
from ..kind import one_line
from ..notation import plain
from . import sentences
from .deduction import REMEMBERED, UNDEFINED, Deduction
from .examples import Example, refutation
from .sentences import Context, Sentence
from .setting import Setting, listed
from .statements import Misfit, Statement
from .trials import admits, number_of

GAP = re.compile("«(.*?)»")
ACCEPTED = "follows", "remark", "read"
# What an example shows, by the form of the statement that it refutes.
FINDINGS = {
    "formula": translatable("Für {example} ist die linke Seite {left} und die rechte {right}."),
    "convexity": translatable(
        "Für {example} ist in Definition 13.3 die linke Seite {left} und die rechte {right}."
    ),
    "lipschitz": translatable(
        "Für {example} ist in der Lipschitz-Bedingung die linke Seite {left} und die rechte "
        "{right}."
    ),
    "member": translatable("Für {example} liegt der Punkt nicht in der Menge."),
    "vectors": translatable("Für {example} haben die beiden Vektoren den Abstand {left}."),
    "contradiction": translatable(
        "Für {example} gilt deine Annahme, ohne dass ein Widerspruch entsteht."
    ),
}


@dataclass(frozen=True)
class Milestone:
    """A line of the author's proof, with «gaps», and the hint in words that leads to it.

    It is reached when it follows from the student's lines by arithmetic or, if it is `written`,
    when a line says it or one of `also`. A line that says a written milestone or the claim is a
    leap while an earlier milestone that is `written` or `needed` has not been reached.
    """

    line: str
    hint: str
    points: int = 1
    written: bool = False
    needed: bool = False
    also: Sequence[str] = ()
    note: str = ""  # said at the line that reaches it, if it is written or needed

    @property
    def filled(self) -> str:
        return GAP.sub(r"\1", one_line(self.line))


@dataclass(frozen=True)
class Mistake:
    """A hint for a line that means one of `lines`.

    With `instead`, those lines are true but useless. The hint then comes at the line that would
    follow from `instead`.
    """

    hint: str
    lines: Sequence[str]
    instead: str = ""


@dataclass(frozen=True)
class LineVerdict:
    """`state` is one of ACCEPTED, "unreadable", "false", or why a true line does not follow:
    "reason", "first", "leap" or "unproved". In `text`, formulas stand between backticks."""

    state: str
    text: str = ""
    place: tuple[int, int] | None = None  # of what is unreadable
    example: Example | None = None
    mistake: str = ""  # the hint of the known one that was made
    sentence: Sentence | None = None  # of a line that no example refutes


@dataclass(frozen=True)
class Progress:
    """A proof up to some line. A true line is a premise even if it did not follow, so that one
    fault gets one verdict."""

    verdicts: tuple[LineVerdict, ...] = ()
    premises: tuple[Statement, ...] = ()
    shown: frozenset[Statement] = frozenset()  # of the needed milestones and the claim
    context: Context = field(default_factory=Context)
    sound: "Progress | None" = None  # before the first fault, if there is one

    def after(self, verdict: LineVerdict) -> "Progress":
        sound = self.sound or (None if verdict.state in ACCEPTED else self)
        return replace(self, verdicts=(*self.verdicts, verdict), sound=sound)


@dataclass(frozen=True)
class Gate:
    """A milestone or the claim, as it is judged."""

    ways: list[list[Statement]]  # to reach it, all statements of one way are needed
    written: bool
    needed: bool
    hint: str = ""
    note: str = ""

    def is_passed(self, shown: frozenset[Statement]) -> bool:
        return any(shown >= set(way) for way in self.ways)


class Judge:
    def __init__(
        self,
        setting: Setting,
        claim: str,
        milestones: Sequence[Milestone] = (),
        mistakes: Sequence[Mistake] = (),
    ) -> None:
        self.setting = setting
        self.deduction = Deduction(setting)
        read = self.deduction.read
        self.claim = read(claim)
        self.milestones = milestones
        self.goals = [read(each.filled) for each in milestones]
        self.gates = [
            Gate(
                [goal, *map(read, each.also)],
                each.written,
                each.written or each.needed,
                each.hint,
                each.note,
            )
            for each, goal in zip(milestones[:-1], self.goals, strict=False)
        ]
        self.gates.append(Gate([self.claim], written=True, needed=True))
        self.mistakes = [(each, read(*each.lines), read(each.instead)) for each in mistakes]
        self._progress = lru_cache(maxsize=500)(self._judge_last)
        self._refutation = lru_cache(maxsize=REMEMBERED)(self._first_refutation)

    @cached_property
    def examples(self) -> list[Example]:
        return [self._completed(each) for each in self.setting.examples()]

    def warm_up(self) -> None:
        """Solve the examples and evaluate the facts now, so that the first lines need not wait."""
        self.progress([each.filled for each in self.milestones] or ["0 ≤ 0"])
        for name, reason in self.setting.reasons.items():
            self.progress([f"{fact.line} [{name}]" for fact in reason.facts[:2]])

    def progress(self, lines: Sequence[str]) -> Progress:
        return self._progress(tuple(lines))

    def is_complete(self, progress: Progress) -> bool:
        """Whether the claim stands there, and holds in every case."""
        if progress.sound or not progress.shown >= set(self.claim):
            return False
        return all(self.follows(each, progress.premises) for each in self.claim)

    def reached(self, progress: Progress) -> list[bool]:
        """For each milestone, by the lines before the first fault."""
        sound = progress.sound or progress
        found = []
        covered = False  # by a later milestone that is written
        for gate in reversed(self.gates if self.milestones else []):
            if gate is self.gates[-1]:
                covered = self.is_complete(sound)
            elif gate.written:
                covered = covered or gate.is_passed(sound.shown)
            follows = (self.follows(each, sound.premises) for each in gate.ways[0])
            found.append(covered or (not gate.written and all(follows)))
        return found[::-1]

    def follows(
        self,
        goal: Statement,
        premises: Sequence[Statement],
        reasons: Sequence[str] = (),
        granted: Sequence[str] = (),
    ) -> bool:
        """What cannot be decided does not follow."""
        try:
            return self.deduction.follows(goal, premises, reasons, granted)
        except Misfit:
            return False

    def _judge_last(self, lines: tuple[str, ...]) -> Progress:
        if not lines:
            return Progress()
        before = self._progress(lines[:-1])
        try:
            return self._judge(lines[-1], before)
        except Misfit as error:
            return before.after(LineVerdict("unreadable", str(error), error.place))

    def _judge(self, line: str, before: Progress) -> Progress:
        sentence = self._read(line, before.context)
        if not sentence.statements:
            remark = LineVerdict("remark", _remark(before.context, sentence.context))
            return replace(before.after(remark), context=sentence.context)
        return replace(self._judge_statements(sentence, before), context=sentence.context)

    def _read(self, line: str, context: Context) -> Sentence:
        sentence = sentences.read(line, self.setting, context)
        self._check_choices(sentence.context)
        if 0 < len(sentence.statements) < len(sentence.reasons):
            raise Misfit(tr("Nenne einen Grund je Schritt. Mache aus zwei Schritten zwei Zeilen."))
        for statement in sentence.statements:
            self.deduction.check_defined(statement)
        return sentence

    def _judge_statements(self, sentence: Sentence, before: Progress) -> Progress:
        statements = sentence.statements
        for place, statement in enumerate(statements):
            refuted = self._refuted(statement, place + 1 if len(statements) > 1 else None)
            if refuted:
                return before.after(refuted)
        premises = (*before.premises, *statements)
        shown = before.shown | set(self._newly_shown(sentence, premises, before.shown))
        verdict = self._leap(before.shown, shown, sentence.context)
        verdict = verdict or self._deduced(sentence, before.premises)
        if verdict.state == "follows":
            passed = [g for g in self.gates if g.is_passed(shown) and not g.is_passed(before.shown)]
            remarks = [one_line(gate.note) for gate in passed if gate.note]
            if not before.sound:  # a faulty line among the premises can make any reason needless
                remarks.append(self._needless_reason(sentence, before.premises))
            verdict = LineVerdict("follows", " ".join(remarks).strip())
        verdict = replace(verdict, sentence=sentence)
        return replace(before.after(verdict), premises=premises, shown=shown)

    def _check_choices(self, context: Context) -> None:
        trial = self.deduction.trials[0]
        for name in set(context.own) & set(self.setting.values):
            try:
                value = number_of(trial.sum(context.own[name]))
            except ZeroDivisionError:
                raise Misfit(tr(UNDEFINED)) from None
            if not admits(self.setting, trial, name, value):
                raise Misfit(
                    tr("Diesen Wert darf `{name}` in dieser Aufgabe nicht annehmen.", name=name)
                )

    def _refuted(self, statement: Statement, part: int | None) -> LineVerdict | None:
        found = self._refutation(statement)
        if not found:
            return None
        example, sides = found
        lead = tr("Die Zeile stimmt nicht.")
        if part:
            lead = tr("Die {part}. Aussage der Zeile stimmt nicht.", part=part)
        hint = self._hint_for(statement)
        sentences = [f"{lead} {hint}".strip(), *self._counterexample(statement, example, *sides)]
        return LineVerdict("false", "\n".join(sentences), example=example, mistake=hint)

    def _first_refutation(self, statement: Statement) -> tuple[Example, tuple[float, float]] | None:
        for example in self.examples:
            sides = refutation(statement, example)
            if sides:
                return example, sides
        return None

    def _hint_for(self, statement: Statement) -> str:
        for mistake, models, instead in self.mistakes:
            if not instead and any(self._alike(statement, each) for each in models):
                return one_line(mistake.hint)
        return ""

    def _alike(self, statement: Statement, model: Statement) -> bool:
        """Either may be the general one."""
        return self.deduction.means(statement, model) or self.deduction.means(model, statement)

    def _counterexample(
        self, statement: Statement, example: Example, left: float, right: float
    ) -> list[str]:
        digits = next((k for k in range(3, 13) if de(left, k) != de(right, k)), 3)
        left_text, right_text = (de(round(each, 13), digits) for each in (left, right))
        title = tr(example.title)
        finding = tr(FINDINGS[statement.form], example=title, left=left_text, right=right_text)
        shown = {*statement.names, *listed(self.setting.distance)}
        shown -= set(listed(self.setting.points)) - set(self.setting.free_names)  # described
        values = [
            f"`{name}` = {de(np.round(example.values[name], 9), 4)}"
            for name in self.setting.kinds
            if name in shown and not name.endswith("_j")
        ]
        there = tr("Dort ist {values}.", values=", ".join(values)) if values else ""
        return [finding, f"{example.description} {there}".strip()]

    def _completed(self, example: Example) -> Example:
        """With its names as the reader gives them, and with the distance."""
        values = {plain(name): value for name, value in example.values.items()}
        radii = {plain(name): radius for name, radius in example.radii.items()}
        if self.setting.distance:
            d, u, w = listed(self.setting.distance)
            values[d] = float(np.linalg.norm(values[u] - values[w]))
            radii[d] = radii.get(u, 0.0) + radii.get(w, 0.0) + 1e-12 * values[d]
        return replace(example, values=values, radii=radii)

    def _newly_shown(
        self, sentence: Sentence, premises: Sequence[Statement], shown: frozenset[Statement]
    ) -> Iterator[Statement]:
        said = [*sentence.statements, *sentence.summaries]
        for gate in self.gates:
            if not gate.needed or gate.is_passed(shown):
                continue
            for model in (model for way in gate.ways for model in way):
                if gate.written and any(self.deduction.means(each, model) for each in said):
                    yield model
                if not gate.written and self.follows(model, premises):
                    yield model

    def _leap(
        self, before: frozenset[Statement], after: frozenset[Statement], context: Context
    ) -> LineVerdict | None:
        skipped = []
        for gate in (gate for gate in self.gates if gate.needed):
            if not gate.is_passed(after):
                skipped.append(gate)
            elif gate.written and gate.is_passed(before):
                skipped = []  # its line has had that verdict
            elif gate.written and skipped:
                text = tr(
                    "Die Zeile stimmt, aber der Schritt ist zu groß. Davor fehlt noch: {hint}",
                    hint=one_line(skipped[0].hint),
                )
                if context.assumed and not skipped[0].written:
                    text += " " + tr("Das muss auch ohne deine Annahme gelten.")
                return LineVerdict("leap", text)
        return None

    def _deduced(self, sentence: Sentence, premises: tuple[Statement, ...]) -> LineVerdict:
        statements = sentence.statements
        for place, statement in enumerate(statements):
            earlier = (*premises, *statements[:place])
            if not self.deduction.follows(statement, earlier, sentence.reasons):
                verdict = self._why_not(statement, earlier, sentence)
                if len(statements) == 1:
                    return verdict
                which = tr("Das betrifft die {part}. Aussage der Zeile.", part=place + 1)
                return replace(verdict, text=f"{verdict.text} {which}")
        return LineVerdict("follows")

    def _needless_reason(self, sentence: Sentence, premises: tuple[Statement, ...]) -> str:
        """The line is right, and its writer should not think that this reason made it so."""
        bracketed = sentence.reasons if sentence.bracket else []
        cited = [name for name in bracketed if self.setting.reasons[name].facts]
        formulas = [each for each in sentence.statements if each.form != "convexity"]
        if cited and formulas and all(self.follows(each, premises) for each in sentence.statements):
            return tr(
                "„{reason}“ brauchst du hier nicht: Die Zeile folgt schon durch Rechnen aus "
                "deinen Zeilen davor.",
                reason=cited[0],
            )
        return ""

    def _why_not(
        self, statement: Statement, earlier: tuple[Statement, ...], sentence: Sentence
    ) -> LineVerdict:
        follows = self.deduction.follows
        needs = self.setting.needs
        for mistake, models, instead in self.mistakes:
            made = instead and any(self._alike(each, model) for each in earlier for model in models)
            if made and follows(statement, (*earlier, *instead), sentence.reasons):
                lead = tr("Die Zeile stimmt, folgt aber nicht aus deinen Zeilen.")
                hint = one_line(mistake.hint)
                return LineVerdict("first", f"{lead} {hint}", mistake=hint)
        weaker = replace(statement, sign=statement.sign.replace("<", "≤").replace(">", "≥"))
        if statement.strict and follows(weaker, earlier, sentence.reasons):
            text = tr(
                "Das folgt nur mit `{sign}`, denn beide Seiten können gleich sein. Um diesen Fall "
                "auszuschließen, beginne eine Zeile etwa mit „Für … > 0:“.",
                sign=weaker.sign,
            )
            return LineVerdict("unproved", text)
        if sentence.reasons and follows(statement, earlier, sentence.reasons, needs):
            for need in list(needs):
                fewer = [each for each in needs if each != need]
                if follows(statement, earlier, sentence.reasons, fewer):
                    needs = fewer
            text = tr(
                "Die Zeile stimmt, aber für „{reason}“ musst du zuerst zeigen: {missing}.",
                reason=", ".join(sentence.reasons),
                missing="; ".join(map(self._named, needs)),
            )
            return LineVerdict("first", text)
        return self._other_reasons(statement, earlier, sentence)

    def _other_reasons(
        self, statement: Statement, earlier: tuple[Statement, ...], sentence: Sentence
    ) -> LineVerdict:
        """Whether another reason would yield the statement, or only all of them together."""
        follows = self.deduction.follows
        reasons, needs = self.setting.reasons, self.setting.needs
        says = "".join(f" {reasons[name].says}" for name in sentence.reasons).rstrip()
        others = [name for name in reasons if name not in sentence.reasons]
        if any(follows(statement, earlier, [name], needs) for name in others):
            if sentence.reasons:
                given = ", ".join(sentence.reasons)
                text = tr("Die Zeile stimmt, aber „{reason}“ ist nicht ihr Grund.", reason=given)
                return LineVerdict("reason", text + says)
            lead = tr(
                "Die Zeile stimmt, folgt aber nicht durch Rechnen allein. Schreibe den Grund in "
                "eckigen Klammern dahinter."
            )
            if sentence.bracket:
                lead = tr(
                    "Die Zeile stimmt, aber der Text in eckigen Klammern begründet sie nicht."
                )
            return LineVerdict("reason", f"{lead} {_choice(self.setting)}")
        if follows(statement, earlier, list(reasons), needs):
            text = tr(
                "Die Zeile stimmt, aber der Schritt ist zu groß: Ein einzelner Grund genügt für "
                "ihn nicht. Davor fehlt mindestens eine Zeile."
            )
            return LineVerdict("leap", text)
        text = tr(
            "Keines meiner Beispiele widerlegt die Zeile, aber aus den Zeilen davor folgt sie "
            "nicht."
        )
        return LineVerdict("unproved", text + says)

    def _named(self, need: str) -> str:
        """A need such as `x ∈ M` speaks of whatever the line puts in place of x."""
        first = self.deduction.read(need)[0]
        free = first.names & set(self.setting.free_names)
        if free and first.form != "convexity":
            return tr(
                "`{need}` für die Stelle `{name}`, die du einsetzt", need=need, name=min(free)
            )
        return f"`{need}`"


class Proofreader(Judge):
    """For a withheld proof: it says whether a line can be read, and no more.

    Whether a line is true, and what it lacks, would lead a student to the proof by trial and error.
    """

    def warm_up(self) -> None:
        pass

    def _judge_statements(self, sentence: Sentence, before: Progress) -> Progress:
        text = ""
        if sentence.bracket and not sentence.reasons:
            lead = tr("In den eckigen Klammern erkenne ich keinen Grund.")
            text = f"{lead} {_choice(self.setting)}"
        return before.after(LineVerdict("read", text))


def _choice(setting: Setting) -> str:
    return tr("Zur Wahl stehen: {reasons}.", reasons=", ".join(setting.reasons))


def _remark(before: Context, after: Context) -> str:
    if after.assumed and after.assumed != before.assumed:
        return tr(
            "Eine Annahme. Sie gilt bis zum nächsten Fall, zu „Widerspruch“ oder „Insgesamt“."
        )
    if after.own != before.own:
        return tr("Eine Abkürzung. Sie gilt ab hier.")
    return tr("Das lese ich als Kommentar. Ich prüfe ihn nicht und benutze ihn nicht.")
