"""Proofs that the student writes, or mends. web/exercises/written.js has the forms."""

import gc
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .kind import Asking, Data, Exercise, Html, Verdict, folded, is_blank, misnamed, one_line
from .notation import STANDARD
from .proofs import Line, Proof, Wrong, shuffled
from .proving.judge import ACCEPTED, GAP, Judge, LineVerdict, Milestone, Mistake, Progress
from .proving.sentences import read
from .proving.setting import Setting
from .proving.terms import Terms
from .registry import define
from .source import Source
from .spellings import SPELLINGS, WORDS

MOST_LINES = 40
HOW = (
    "Schreibe eine Aussage je Zeile: eine Gleichung, eine Ungleichung, eine Kette wie "
    "`a <= b <= c` oder einen Satz wie `f ist sigma-stark konvex`. Dahinter steht der Grund in "
    "eckigen Klammern. Ohne Grund muss die Zeile durch Rechnen aus den früheren folgen."
)
SIGNS = {"follows": "✓", "remark": "·"}


@dataclass(frozen=True)
class Written(Exercise):
    kind = "written"
    shared_data = {"spellings": SPELLINGS, "words": WORDS, "mostLines": MOST_LINES}
    judged_in_python = True

    judge: Judge
    claim: str
    ordering: Proof | None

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
            report.append(f"Tipp: {one_line(milestone.hint)}")
            if named["hint"] != 1:
                report.append(f"  {GAP.sub('▢', one_line(milestone.line))}")
        _show_first_example(progress.verdicts)
        return Verdict(outcome["right"], "\n".join(report).replace("`", ""))

    def reply(self, lines: list[str], gaps: bool = False, picture: bool = False) -> str:
        """For the page, as JSON: the verdict on the last line, and on the proof up to there."""
        if not lines:
            self.judge.warm_up()
            gc.freeze()  # or a search for cycles through all of NumPy would hold up some verdict
        progress = self.judge.progress(lines[:MOST_LINES])
        outcome = self._outcome(progress)
        last = progress.verdicts[-1] if lines else LineVerdict("remark")
        if gaps and last.state in ACCEPTED and not self._fills_gap(lines):
            hint = one_line(self.judge.milestones[len(lines) - 1].hint)
            last = LineVerdict("unproved", f"Die Zeile stimmt, sagt aber zu wenig. {hint}")
        if picture:
            _show_first_example([last])
        return json.dumps(outcome | _line_data(last), ensure_ascii=False)

    def _fills_gap(self, lines: list[str]) -> bool:
        said = read(lines[-1], self.judge.setting).statements
        wanted = self.judge.goals[len(lines) - 1]
        return all(any(self.judge.deduction.means(s, goal) for s in said) for goal in wanted)

    def _outcome(self, progress: Progress) -> Data:
        right = self.judge.is_complete(progress)
        reached = self.judge.reached(progress)
        worth = [each.points for each in self.judge.milestones]
        points = sum(each for each, has in zip(worth, reached, strict=True) if has)
        if right and not worth:
            summary = (
                "Jede Zeile folgt, und die Behauptung steht da. Ob ein Schritt zu groß ist, prüfe "
                "ich bei dieser Aufgabe nicht."
            )
        elif right:
            summary = "Richtig: Dein Beweis ist vollständig."
        elif not progress.verdicts:
            summary = "Noch nicht gelöst: Dein Beweis hat noch keine Zeile."
        elif progress.sound:
            summary = f"Zeile {len(progress.sound.verdicts) + 1} ist noch nicht in Ordnung."
            if len(progress.verdicts) > len(progress.sound.verdicts) + 1:
                summary += " Erst wenn du sie verbesserst oder löschst, zählen die Zeilen danach."
        elif progress.shown >= set(self.judge.claim):
            summary = "Bisher gilt die Behauptung nur unter einer Annahme. Der andere Fall fehlt."
        else:
            summary = f"Bis hierher stimmt alles. Am Ende muss dastehen: `{self.claim}`."
            if progress.context.assumed:
                summary += " Eine Zeile, die mit „Insgesamt“ beginnt, beendet deine Annahme."
        if worth and progress.verdicts:
            summary += f" Du hast {points} von {sum(worth)} Punkten."
        return {
            "right": right,
            "summary": summary,
            "points": points,
            "most": sum(worth),
            "next": None if all(reached) else reached.index(False),
        }

    def page_data(self, html: Html) -> Data:
        milestones = [
            {"line": one_line(each.line), "hint": one_line(each.hint)}
            for each in self.judge.milestones
        ]
        return _setting_data(self.judge.setting) | {
            "goal": self.claim,
            "milestones": milestones,
            "ordering": self.ordering and self.ordering.page_data(html),
            "orderingMessages": Proof.shared_data["messages"],
        }

    def asking(self) -> Asking:
        setting = self.judge.setting
        parts = [HOW, f"Am Ende steht `{self.claim}`. Gründe: {', '.join(setting.reasons)}."]
        if self.judge.milestones:
            parts[-1] += " Mit `hint=1` bekommst du den nächsten Schritt in Worten, mit `hint=2`"
            parts[-1] += " als Formel mit Lücke. Ist das leere Blatt zu schwer, beginne hier:"
        if self.ordering:
            how = 'Schreibe die Buchstaben statt `steps=…` in den Aufruf, etwa `"C A B"`.'
            parts.append(folded("Stufe 1: Zeilen ordnen", how, *self.ordering.lettered()))
        if self.judge.milestones:
            lines = "\n".join(GAP.sub("?", one_line(each.line)) for each in self.judge.milestones)
            how = "Kopiere die Zeilen nach `steps`, und ersetze jedes Fragezeichen."
            parts.append(folded("Stufe 2: Lücken füllen", how, f"```text\n{lines}\n```"))
        return Asking("\n\n".join(parts), ['steps=r"""\n\n    """'])

    def withheld(self, source: Source) -> str:
        return source.without("milestones", "mistakes", "lines")


def written(
    number: str,
    setting: Setting,
    /,
    *,
    claim: str,
    milestones: Sequence[Milestone] = (),
    mistakes: Sequence[Mistake] = (),
    lines: Mapping[str, Line | Wrong] = {},
) -> None:
    """Define a proof to be typed. The milestones are one such proof, and end with the claim.

    They also make the rung with gaps. `lines`, as for `proof`, make the rung of ordering.
    """
    judge = Judge(setting, claim, milestones, mistakes)
    define(number, Written(judge, claim, shuffled(number, lines) if lines else None))


@dataclass(frozen=True)
class Repair(Exercise):
    kind = "repair"
    shared_data = Written.shared_data
    judged_in_python = True

    judge: Judge
    lines: Sequence[str]
    faulty: int  # from 1
    example: str  # the author's line in its place

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        verdict = misnamed(answer, named, ["line", "instead"])
        if verdict is not None:
            return verdict
        if is_blank(named.get("line")) or is_blank(named.get("instead")):
            return Verdict(False, "Noch nicht gelöst: Nenne die Zeile und schreibe sie neu.")
        if named["line"] not in range(1, len(self.lines) + 1):
            return Verdict(False, f"Wähle für line eine Zahl von 1 bis {len(self.lines)}.")
        found = self._judge(int(named["line"]), one_line(str(named["instead"])))
        _show_first_example([found])
        return Verdict(found.state == "follows", found.text.replace("`", ""))

    def reply(self, line: int, instead: str, picture: bool = False) -> str:
        """For the page, as JSON."""
        found = self._judge(line, instead)
        if picture:
            _show_first_example([found])
        return json.dumps(_line_data(found), ensure_ascii=False)

    def _judge(self, line: int, instead: str) -> LineVerdict:
        """Any one new line that makes the proof right will do."""
        progress = self.judge.progress([*self.lines[: line - 1], instead, *self.lines[line:]])
        if self.judge.is_complete(progress):
            return LineVerdict("follows", "Richtig: Jetzt folgt jede Zeile aus denen davor.")
        if line != self.faulty:
            return LineVerdict("unproved", f"Der Fehler beginnt nicht in Zeile {line}.")
        own = progress.verdicts[line - 1]
        lead = "Die Zeile hast du gefunden."
        if own.state not in ACCEPTED:
            return LineVerdict(own.state, f"{lead}\n{own.text}", own.place, own.example)
        stuck = len(progress.sound.verdicts) + 1 if progress.sound else len(self.lines)
        return LineVerdict(
            "unproved", f"{lead} So stimmt sie, aber Zeile {stuck} folgt noch nicht."
        )

    def page_data(self, html: Html) -> Data:
        return _setting_data(self.judge.setting) | {"lines": list(self.lines)}

    def asking(self) -> Asking:
        legend = (
            "- `line`: die Nummer der fehlerhaften Zeile\n- `instead`: die neue Zeile mit ihrem "
            f'Grund, geschrieben wie die erste: `"{self.lines[0]}"`'
        )
        return Asking(legend, ["line=...", 'instead=r""'])


def repair(
    number: str,
    setting: Setting,
    /,
    *,
    lines: Sequence[str],
    faulty: int,
    example: str,
    mistakes: Sequence[Mistake] = (),
) -> None:
    """Define an exercise by a proof that ends with its claim, and whose line `faulty` is amiss."""
    lines = [one_line(line) for line in lines]
    define(number, Repair(Judge(setting, lines[-1], (), mistakes), lines, faulty, example))


def _lines(text: str) -> list[str] | Verdict:
    if re.search(r"[\a\b\f\v]|\r(?!\n)", text):  # what Python makes of \alpha, \frac or \rho
        return Verdict(False, 'Schreibe für LaTeX ein r vor die Anführungszeichen: steps=r"""…"""')
    lines = [one_line(line) for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_LINES:
        return Verdict(False, f"Mehr als {MOST_LINES} Zeilen prüfe ich nicht.")
    return lines


def _report(lines: Sequence[str], verdicts: Sequence[LineVerdict]) -> list[str]:
    report = []
    for number, (line, verdict) in enumerate(zip(lines, verdicts, strict=True), 1):
        report.append(f"{SIGNS.get(verdict.state, '✗')} {number:2}. {line:.200}")
        report += [f"      {sentence}" for sentence in verdict.text.splitlines()]
    return report


def _show_first_example(verdicts: Sequence[LineVerdict]) -> None:
    figures = [each.example.figure for each in verdicts if each.example and each.example.figure]
    for figure in figures[:1]:
        figure().show()


def _line_data(verdict: LineVerdict) -> Data:
    pictured = bool(verdict.example and verdict.example.figure)
    return {
        "state": verdict.state,
        "text": verdict.text,
        "place": verdict.place,
        "pictured": pictured,
    }


def _setting_data(setting: Setting) -> Data:
    """What the page needs to set a line, and its buttons."""
    vocabulary = setting.vocabulary
    terms = Terms(setting, {})
    bold = [
        name
        for name in {*vocabulary.names.values()} - {*STANDARD}
        if terms.vectors_in(("name", name))
    ]
    return {
        "vocabulary": {
            "names": vocabulary.names,
            "functions": vocabulary.functions,
            "vectors": sorted(bold),
        },
        "buttons": [each for each in setting.buttons.split("  ") if each] or list(setting.kinds),
        "reasons": list(setting.reasons),
    }
