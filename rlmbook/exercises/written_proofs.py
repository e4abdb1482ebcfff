"""A proof that the student writes. web/exercises/written/ has the forms."""

import gc
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..language import tr, translatable
from .kind import (
    Asking,
    Data,
    Exercise,
    Html,
    Verdict,
    folded,
    is_blank,
    misnamed,
    one_line,
    translated,
)
from .marking import Marking, Part, Stored, Typed, Worded, mapping_in, text_in, texts_in
from .notation import MOST_CHARACTERS
from .proofs import MESSAGES, Line, Proof, Wrong, shuffled
from .proving import reports
from .proving.credit import credit, share
from .proving.judge import (
    ACCEPTED,
    GAP,
    Judge,
    LineVerdict,
    Milestone,
    Mistake,
    Progress,
    Proofreader,
)
from .proving.phrases import without_reason
from .proving.reports import MOST_LINES
from .proving.sentences import read
from .proving.setting import Setting
from .registry import define
from .source import Source

PROSE_WORDS = 4  # a comment this long may be an argument, which only a tutor can judge
UNREAD_PROSE = translatable("Zeile {lines} ist Text, den der Prüfer nicht bewertet.")
SIGNS = {"follows": "✓", "remark": "·", "read": "·"}


@dataclass(frozen=True)
class Written(Exercise):
    kind = "written"
    judged_in_python = True

    judge: Judge
    claim: str
    ordering: Proof | None

    @property
    def shared_data(self) -> Data:
        return reports.grammar()

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        is_order = not (is_blank(answer) or named or re.search("[=<≤≥]", str(answer)))
        if is_order and self.ordering:
            return self.ordering.check(answer, named)
        verdict = misnamed(answer, named, ["steps", "hint"])
        if verdict is not None:
            return verdict
        text = "" if is_blank(named.get("steps")) else named["steps"]
        lines = _lines(text if isinstance(text, str) else "\n".join(map(str, text)))
        if isinstance(lines, Verdict):
            return lines
        progress = self.judge.progress(lines)
        outcome = self._outcome(progress)
        report = [outcome["summary"], *_report(lines, progress.verdicts)]
        if named.get("hint") and outcome["next"] is not None:
            milestone = self.judge.milestones[outcome["next"]]
            report.append(tr("Tipp: {hint}", hint=one_line(milestone.hint)))
            if named["hint"] != 1:
                report.append(f"  {GAP.sub('▢', one_line(milestone.line))}")
        reports.show_first_example(progress.verdicts)
        return Verdict(outcome["right"], "\n".join(report).replace("`", ""))

    def warm_up(self) -> None:
        """For the page, while the first line is typed."""
        self.judge.warm_up()
        gc.freeze()  # or a search for cycles through all of NumPy would hold up some verdict

    def reply(self, lines: list[str], gaps: bool = False, picture: bool = False) -> Data:
        """For the page: the verdict on the last line, and on the proof up to there."""
        progress = self.judge.progress(lines[:MOST_LINES])
        outcome = self._outcome(progress)
        last = progress.verdicts[-1]
        if gaps and last.state in ACCEPTED and not self._fills_gap(lines):
            hint = one_line(self.judge.milestones[len(lines) - 1].hint)
            lead = tr("Die Zeile stimmt, sagt aber zu wenig.")
            last = LineVerdict("unproved", f"{lead} {hint}")
        if picture:
            reports.show_first_example([last])
        return outcome | reports.line_data(last)

    def _fills_gap(self, lines: list[str]) -> bool:
        said = read(lines[-1], self.judge.setting).statements
        wanted = self.judge.goals[len(lines) - 1]
        return all(any(self.judge.deduction.means(s, goal) for s in said) for goal in wanted)

    def _outcome(self, progress: Progress) -> Data:
        right = self.judge.is_complete(progress)
        reached = self.judge.reached(progress)
        worth = [each.points for each in self.judge.milestones]
        points = sum(each for each, has in zip(worth, reached, strict=True) if has)
        summary = self._summary(progress, right)
        if worth and progress.verdicts:
            summary += " " + tr(
                "Du hast {points} von {most} Punkten.", points=points, most=sum(worth)
            )
        return {
            "right": right,
            "summary": summary,
            "points": points,
            "most": sum(worth),
            "next": None if all(reached) else reached.index(False),
        }

    def _summary(self, progress: Progress, right: bool) -> str:
        if not progress.verdicts:
            return tr("Noch nicht gelöst: Dein Beweis hat noch keine Zeile.")
        if isinstance(self.judge, Proofreader):
            if progress.sound:
                faulty = len(progress.sound.verdicts) + 1
                return tr(
                    "Zeile {line} kann ich nicht lesen. So bringt sie keine Punkte.", line=faulty
                )
            return tr("Ich kann alle Zeilen lesen. Ob sie stimmen, zeigt erst die Korrektur.")
        if right and not self.judge.milestones:
            return tr(
                "Jede Zeile folgt, und die Behauptung steht da. Ob ein Schritt zu groß ist, prüfe "
                "ich bei dieser Aufgabe nicht."
            )
        if right:
            return tr("Richtig: Dein Beweis ist vollständig.")
        if progress.sound:
            faulty = len(progress.sound.verdicts) + 1
            summary = tr("Zeile {line} ist noch nicht in Ordnung.", line=faulty)
            later = tr("Erst wenn du sie verbesserst oder löschst, zählen die Zeilen danach.")
            return f"{summary} {later}" if len(progress.verdicts) > faulty else summary
        if progress.shown >= set(self.judge.claim):
            return tr("Bisher gilt die Behauptung nur unter einer Annahme. Der andere Fall fehlt.")
        summary = tr(
            "Bis hierher stimmt alles. Am Ende muss dastehen: `{claim}`.", claim=self.claim
        )
        ending = tr("Eine Zeile, die mit „Insgesamt“ beginnt, beendet deine Annahme.")
        return f"{summary} {ending}" if progress.context.assumed else summary

    def mark(self, stored: Stored) -> Marking | None:
        lines = _stored_lines(stored)
        if not lines:
            return _lower_rung(stored)
        unjudged = [reports.marked_line(k, line) for k, line in enumerate(lines[:MOST_LINES], 1)]
        if len(lines) > MOST_LINES:
            return Marking(None, _too_many_lines(), unjudged)
        try:
            with self.judge.deduction.at_most(reports.MOST_SECONDS):
                progress = self.judge.progress(lines)
                credits = credit(self.judge, progress)
        except TimeoutError:
            return Marking(None, tr(reports.TOO_SLOW), unjudged)
        earned = share(self.judge, progress, credits)
        verdicts = dict(enumerate(progress.verdicts, 1))
        unsure = [str(k) for k, verdict in verdicts.items() if verdict.state in reports.UNSURE]
        prose = [str(k) for k, verdict in verdicts.items() if _is_prose(lines[k - 1], verdict)]
        doubts = [
            tr(text, lines=", ".join(numbers))
            for text, numbers in ((reports.DOUBT, unsure), (UNREAD_PROSE, prose))
            if numbers and earned < 1
        ]
        mistakes = [each.mistake for each in progress.verdicts if each.mistake]
        return Marking(
            earned,
            Worded(self._credited(credits, progress)),
            [reports.marked_line(k, lines[k - 1], verdict) for k, verdict in verdicts.items()],
            mistakes=list(map(Worded, dict.fromkeys(mistakes))),
            stopped=next((k for k, part in enumerate(credits) if not part), None),
            doubt=" ".join(doubts),
        )

    def _credited(self, credits: list[Fraction], progress: Progress) -> str:
        def earning(part: Fraction) -> str:
            vocabulary = self.judge.setting.vocabulary
            lines = [m for m, has in zip(self.milestones(), credits, strict=True) if has == part]
            return "; ".join(f"`{without_reason(each, vocabulary)[0].strip()}`" for each in lines)

        if self.judge.is_complete(progress):
            return tr("Richtig: Dein Beweis ist vollständig.")
        sentences = []
        if whole := earning(Fraction(1)):
            sentences.append(tr("Gezeigt hast du: {steps}.", steps=whole))
        if half := earning(Fraction(1, 2)):
            sentences.append(
                tr("Zur Hälfte zählt, weil die Begründung fehlt: {steps}.", steps=half)
            )
        if missing := earning(Fraction(0)):
            sentences.append(tr("Nicht gezeigt hast du: {steps}.", steps=missing))
        if not (half or missing):
            sentences.append(tr("Dafür brauchst du die Zeilen mit ✗ nicht."))
        return "\n".join(sentences)

    def marking_rule(self) -> str:
        return tr(
            "Punkte gibt es für jeden Hauptschritt, der aus den abgegebenen Zeilen folgt, und die "
            "Hälfte, wenn nur die Begründung fehlt. Ein Zwischenschritt zählt auch, wenn der "
            "Beweis ohne ihn auskommt. Ein Hauptschritt ohne Beweis bringt nichts, aber spätere "
            "dürfen ihn benutzen. Kein Schritt darf eine falsche Zeile benutzen, und jede falsche "
            "Zeile senkt die erreichbare Punktzahl."
        )

    def milestones(self) -> Sequence[str]:
        return [Typed(each.filled) for each in self.judge.milestones] or [Typed(self.claim)]

    def page_data(self, html: Html) -> Data:
        milestones = [
            {"line": one_line(each.line), "hint": one_line(each.hint)}
            for each in self.judge.milestones
        ]
        return reports.setting_data(self.judge.setting) | {
            "goal": self.claim,
            "milestones": milestones,
            "ordering": self.ordering and self.ordering.page_data(html),
            "orderingMessages": translated(MESSAGES),
        }

    def asking(self) -> Asking:
        how = tr(
            "Schreibe eine Aussage je Zeile: eine Gleichung, eine Ungleichung, eine Kette wie "
            "`a <= b <= c` oder einen Satz wie `f ist sigma-stark konvex`. Dahinter steht der "
            "Grund in eckigen Klammern. Ohne Grund muss die Zeile durch Rechnen aus den früheren "
            "folgen."
        )
        reasons = ", ".join(self.judge.setting.reasons)
        goal = tr("Am Ende steht `{claim}`. Gründe: {reasons}.", claim=self.claim, reasons=reasons)
        if self.judge.milestones:
            goal += " " + tr(
                "Mit `hint=1` bekommst du den nächsten Schritt in Worten, mit `hint=2` als Formel "
                "mit Lücke. Ist das leere Blatt zu schwer, beginne hier:"
            )
        parts = [how, goal]
        if self.ordering:
            how = tr('Schreibe die Buchstaben statt `steps=…` in den Aufruf, etwa `"C A B"`.')
            parts.append(folded(tr("Stufe 1: Zeilen ordnen"), how, *self.ordering.lettered()))
        if self.judge.milestones:
            lines = "\n".join(GAP.sub("?", one_line(each.line)) for each in self.judge.milestones)
            how = tr("Kopiere die Zeilen nach `steps`, und ersetze jedes Fragezeichen.")
            parts.append(folded(tr("Stufe 2: Lücken füllen"), how, f"```text\n{lines}\n```"))
        return Asking("\n\n".join(parts), ['steps=r"""\n\n    """'])

    def withheld(self, source: Source) -> str:
        arguments = f"{source.number!r}, {source.function(1)}, claim={source.keyword('claim')}"
        return source.replaced_by(
            f"from rlmbook.exercises import written\nwritten({arguments}, judged=False)"
        )


def written(
    number: str,
    setting: Setting,
    /,
    *,
    claim: str,
    milestones: Sequence[Milestone] = (),
    mistakes: Sequence[Mistake] = (),
    lines: Mapping[str, Line | Wrong] = {},
    judged: bool = True,
) -> None:
    """Define a proof to be typed. The milestones are one such proof, and end with the claim.

    They also make the rung with gaps. `lines`, as for `proof`, make the rung of ordering.
    Unless it is `judged`, students learn only whether a line can be read.
    """
    judge = (Judge if judged else Proofreader)(setting, claim, milestones, mistakes)
    define(number, Written(judge, claim, shuffled(number, lines) if lines else None))


def _stored_lines(stored: Stored) -> list[str]:
    """What was left in the editor counts as the lines that it would have become."""
    steps = texts_in(stored.get("steps"))
    draft = mapping_in(stored.get("draft"))
    typed = text_in(draft.get("text")).strip().split("\n", MOST_LINES)
    place = draft.get("place")
    if type(place) is not int or not 0 <= place < len(steps):
        place = len(steps)
    if any(typed):
        steps[place : place + (draft.get("replaces") is True)] = typed
    return [line.strip() for line in steps if line.strip()]


def _is_prose(line: str, verdict: LineVerdict) -> bool:
    """An assumption or an abbreviation is a remark too, but has few words."""
    return verdict.state == "remark" and len(re.findall(r"[^\W\d]{3,}", line)) >= PROSE_WORDS


def _lower_rung(stored: Stored) -> Marking | None:
    if not (stored.get("order") or stored.get("gaps")):
        return None
    verdict = tr("Du hast Zeilen geordnet oder Lücken gefüllt, aber keinen Beweis geschrieben.")
    summary = texts_in(stored.get("summary"))[:MOST_LINES]
    parts = [Part(f"{k}.", line[:MOST_CHARACTERS]) for k, line in enumerate(summary, 1)]
    doubt = tr("Abgegeben ist nur eine Vorstufe des Beweises.")
    return Marking(Fraction(0), verdict, parts, stopped=0, doubt=doubt)


def _too_many_lines() -> str:
    return tr("Mehr als {most} Zeilen prüfe ich nicht.", most=MOST_LINES)


def _lines(text: str) -> list[str] | Verdict:
    if re.search(r"[\a\b\f\v]|\r(?!\n)", text):  # what Python makes of \alpha, \frac or \rho
        call = 'steps=r"""…"""'
        return Verdict(
            False, tr("Schreibe für LaTeX ein r vor die Anführungszeichen: {call}", call=call)
        )
    lines = [one_line(line) for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_LINES:
        return Verdict(False, _too_many_lines())
    return lines


def _report(lines: Sequence[str], verdicts: Sequence[LineVerdict]) -> list[str]:
    report = []
    for number, (line, verdict) in enumerate(zip(lines, verdicts, strict=True), 1):
        report.append(f"{SIGNS.get(verdict.state, '✗')} {number:2}. {line:.200}")
        report += [f"      {sentence}" for sentence in verdict.text.splitlines()]
    return report
