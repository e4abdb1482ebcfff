"""A proof with one faulty line, which the student mends. web/exercises/written/ has the form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..language import tr
from .kind import Asking, Data, Exercise, Html, Verdict, is_blank, misnamed, one_line
from .marking import Marking, Stored, Worded, mapping_in, text_in
from .proving import reports
from .proving.judge import ACCEPTED, Judge, LineVerdict, Mistake
from .proving.setting import Setting
from .registry import define


@dataclass(frozen=True)
class Repair(Exercise):
    kind = "repair"
    judged_in_python = True

    judge: Judge
    lines: Sequence[str]
    faulty: int  # from 1
    example: str  # the author's line in its place

    @property
    def shared_data(self) -> Data:
        return reports.grammar()

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        verdict = misnamed(answer, named, ["line", "instead"])
        if verdict is not None:
            return verdict
        if is_blank(named.get("line")) or is_blank(named.get("instead")):
            return Verdict(False, tr("Noch nicht gelöst: Nenne die Zeile und schreibe sie neu."))
        last = len(self.lines)
        if named["line"] not in range(1, last + 1):
            return Verdict(False, tr("Wähle für line eine Zahl von 1 bis {last}.", last=last))
        found = self._judge(int(named["line"]), one_line(str(named["instead"])))
        reports.show_first_example([found])
        return Verdict(found.state == "follows", found.text.replace("`", ""))

    def reply(self, line: int, instead: str, picture: bool = False) -> Data:
        """For the page."""
        found = self._judge(line, instead)
        if picture:
            reports.show_first_example([found])
        return reports.line_data(found)

    def _judge(self, line: int, instead: str) -> LineVerdict:
        """Any one new line that makes the proof right will do."""
        progress = self.judge.progress([*self.lines[: line - 1], instead, *self.lines[line:]])
        if self.judge.is_complete(progress):
            return LineVerdict("follows", tr("Richtig: Jetzt folgt jede Zeile aus denen davor."))
        if line != self.faulty:
            return LineVerdict(
                "unproved", tr("Der Fehler beginnt nicht in Zeile {line}.", line=line)
            )
        own = progress.verdicts[line - 1]
        lead = tr("Du hast die richtige Stelle gefunden.")
        if own.state not in ACCEPTED:
            return replace(own, text=f"{lead} {tr('Zu deiner neuen Zeile:')}\n{own.text}")
        stuck = len(progress.sound.verdicts) + 1 if progress.sound else len(self.lines)
        rest = tr("Deine neue Zeile stimmt, aber Zeile {line} folgt noch nicht.", line=stuck)
        return LineVerdict("first", f"{lead} {rest}")

    def mark(self, stored: Stored) -> Marking | None:
        """The form keeps an entry for each line that was tried. Only the chosen one counts."""
        line = stored.get("line")
        if type(line) is not int or not 1 <= line <= len(self.lines):
            return None
        entry = mapping_in(stored.get("entries")).get(str(line), self.lines[line - 1])
        instead = one_line(text_in(entry))
        parts = [reports.marked_line(line, instead)]
        try:
            with self.judge.deduction.at_most(reports.MOST_SECONDS):
                found = self._judge(line, instead)
        except TimeoutError:
            return Marking(None, tr(reports.TOO_SLOW), parts)
        is_right = found.state == "follows"
        is_located = line == self.faulty
        is_unsure = is_located and found.state in reports.UNSURE
        return Marking(
            Fraction(1) if is_right else Fraction(is_located, 2),
            Worded(one_line(found.text)),
            [replace(parts[0], right=is_right)],
            mistakes=[Worded(found.mistake)] if found.mistake else [],
            doubt=tr(reports.DOUBT, lines=line) if is_unsure else "",
        )

    def marking_rule(self) -> str:
        return tr(
            "Die Hälfte der Punkte gibt es für die fehlerhafte Zeile, alle für eine neue Zeile, "
            "mit der der Beweis stimmt."
        )

    def page_data(self, html: Html) -> Data:
        return reports.setting_data(self.judge.setting) | {"lines": list(self.lines)}

    def blank_data(self, html: Html) -> Data:
        return self.page_data(html)

    def asking(self) -> Asking:
        number = tr("die Nummer der fehlerhaften Zeile")
        new = tr(
            "die neue Zeile mit ihrem Grund, geschrieben wie die erste: {line}",
            line=f'`"{self.lines[0]}"`',
        )
        return Asking(f"- `line`: {number}\n- `instead`: {new}", ["line=...", 'instead=r""'])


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
