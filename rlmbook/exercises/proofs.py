"""Proofs to be built from shuffled lines. web/exercises/proof.js judges them in the same way."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from string import ascii_uppercase
from typing import Any

from ..language import tr, translatable
from .kind import Asking, Data, Exercise, Html, TypesetVerdict, Verdict, folded, is_blank, one_line
from .marking import Markdown, Marking, Part, Stored, texts_in
from .registry import define, scrambled

MESSAGES = {
    "blank": translatable("Noch nicht gelöst: Dein Beweis hat noch keine Zeile."),
    "false": translatable("Zeile {place} stimmt nicht."),
    "early": translatable("Zeile {place} folgt nicht aus den Zeilen davor."),
    "unfinished": translatable(
        "Bis hierher stimmt alles, aber die Behauptung ist noch nicht erreicht."
    ),
    "right": translatable("Richtig."),
    "detour": translatable("Richtig. Zeile {place} ist allerdings entbehrlich."),
}


class Line:
    """A true line. `after` names the lines that it rests on; "a b|c" is a, and b or c.

    `why` tells a student who places it too early what it needs. If the proof can do without the
    line, `aside` says why.
    """

    def __init__(self, text: str, after: str = "", why: str = "", aside: str = "") -> None:
        self.text = one_line(text)
        self.why = one_line(why)
        self.aside = one_line(aside)
        self.after = [need.split("|") for need in after.split()]


class Wrong:
    """A plausible line that is false, and why."""

    def __init__(self, text: str, why: str) -> None:
        self.text = one_line(text)
        self.why = one_line(why)


@dataclass(frozen=True)
class Proof(Exercise):
    kind = "proof"
    shared_data = {"messages": MESSAGES}
    lines: dict[str, Line | Wrong]  # by name, shuffled
    order: list[str]  # the author's; it ends with the claim

    @property
    def letters(self) -> dict[str, str]:
        """The name of the line that each letter stands for in Jupyter and on paper."""
        return dict(zip(ascii_uppercase, self.lines, strict=False))

    @property
    def withheld_names(self) -> dict[str, str]:
        """The same for the form of a withheld exercise, since a name such as "slip" is a hint."""
        return {f"#{letter}": name for letter, name in self.letters.items()}

    @property
    def needed(self) -> dict[str, Line]:
        """The true lines that lead to the claim, in the author's order."""
        true = {name: self.lines[name] for name in self.order}
        return {n: line for n, line in true.items() if isinstance(line, Line) and not line.aside}

    def judge(self, names: Sequence[str]) -> tuple[str, int, str]:
        """A key of MESSAGES, the line that it speaks of (from 1, else 0), and the reason."""
        detour = None
        for place, name in enumerate(names, 1):
            line = self.lines[name]
            if isinstance(line, Wrong):
                return "false", place, line.why
            if not all(set(need) & set(names[: place - 1]) for need in line.after):
                return "early", place, line.why
            if line.aside and not detour:
                detour = "detour", place, line.aside
        if self.order[-1] not in names:
            return "unfinished" if names else "blank", 0, ""
        return detour or ("right", 0, "")

    def check(self, answer: Any, named: dict[str, Any]) -> Verdict:
        if isinstance(answer, list | tuple):
            answer = " ".join(map(str, answer))
        typed = "" if is_blank(answer) else re.sub(r"[\s,;>→-]", "", str(answer).upper())
        if named or not set(typed) <= set(self.letters):
            last = list(self.letters)[-1]
            return Verdict(
                False, tr('Gib Buchstaben von A bis {last} an, etwa "C A B".', last=last)
            )
        twice = [letter for letter in self.letters if typed.count(letter) > 1]
        if twice:
            text = tr("{letter} kommt mehrmals vor. Jede Zeile genügt einmal.", letter=twice[0])
            return Verdict(False, text)
        state, place, why = self.judge([self.letters[letter] for letter in typed])
        message = tr(MESSAGES[state], place=f"{place} ({typed[place - 1 : place]})")
        return TypesetVerdict(state in ("right", "detour"), f"{message} {why}".strip())

    def page_data(self, html: Html) -> Data:
        lines = []
        for alias, name in self.withheld_names.items():
            line = self.lines[name]
            data = {"name": name, "alias": alias, "text": html(line.text), "why": html(line.why)}
            if isinstance(line, Line):
                data |= {"after": line.after, "aside": html(line.aside)}
            lines.append(data)
        return {"claim": self.order[-1], "lines": lines}

    def blank_data(self, html: Html) -> Data:
        names = self.withheld_names.items()
        lines = [{"name": alias, "text": html(self.lines[name].text)} for alias, name in names]
        return {"lines": lines}

    def mark(self, stored: Stored) -> Marking | None:
        named = (self.withheld_names.get(name, name) for name in texts_in(stored.get("order")))
        names = [name for name in dict.fromkeys(named) if name in self.lines]
        if not names:
            return None
        state, place, why = self.judge(names)
        sound = names[: place - 1] if state in ("false", "early") else names
        parts = []
        mistakes = []
        for number, name in enumerate(names, 1):
            line = self.lines[name]
            right = True if name in sound else None
            remarks = [Markdown(why)] if number == place else []
            if isinstance(line, Wrong):
                right = False
                remarks = [Markdown(line.why)]
                mistakes.append(Markdown(f"{line.text}\n\n{line.why}"))
            elif number == place and state == "early":
                right = False
            parts.append(Part(f"{number}.", Markdown(line.text), right, remarks))

        verdict = tr(MESSAGES[state], place=place)
        if state in ("right", "detour"):
            return Marking(Fraction(1), verdict, parts)
        reached = [name in sound for name in self.needed]
        earned = 0 if len(names) == len(self.lines) else sum(reached) - len(mistakes)
        share = Fraction(max(0, min(earned, len(reached) - 1)), len(reached))
        stopped = None if self.order[-1] in sound else reached.index(False)
        return Marking(share, verdict, parts, mistakes, stopped)

    def marking_rule(self) -> str:
        return tr(
            "Jede nötige Zeile vor dem ersten Fehler zählt gleich viel, und jede falsche Zeile "
            "kostet ebenso viel. Ein fehlerhafter Beweis aus allen Bausteinen bekommt keine Punkte."
        )

    def milestones(self) -> list[str]:
        return [Markdown(line.text) for line in self.needed.values()]

    def asking(self) -> Asking:
        how = tr(
            "Setze den Beweis aus diesen Zeilen zusammen. Nicht alle stimmen, und nicht alle "
            'brauchst du. Gib ihre Buchstaben der Reihe nach an, etwa `"C A B"`.'
        )
        return Asking(folded(tr("Bausteine"), how, *self.lettered()), ['""'])

    def lettered(self) -> list[str]:
        return [f"**{letter}** {self.lines[name].text}" for letter, name in self.letters.items()]


def proof(number: str, /, **lines: Line | Wrong) -> None:
    """Define an exercise by its lines. The true ones come in a valid order, the claim last."""
    define(number, shuffled(number, lines))


def shuffled(number: str, lines: Mapping[str, Line | Wrong]) -> Proof:
    """The lines in a fixed order in which they are no proof."""
    true = {name: line for name, line in lines.items() if isinstance(line, Line)}
    if not any(line.after for line in true.values()) or len(lines) > len(ascii_uppercase):
        raise ValueError(f"exercise {number} needs at most 26 lines, and one that rests on another")
    _check_dependencies(number, true)
    for salt in count():
        names = sorted(lines, key=lambda name: scrambled((salt, number, name)))
        exercise = Proof({name: lines[name] for name in names}, list(true))
        state, _, _ = exercise.judge([name for name in names if name in true])
        if state == "early":
            break
    return exercise


def _check_dependencies(number: str, true: dict[str, Line]) -> None:
    order = list(true)
    needed = {order[-1]}
    for name, line in reversed(true.items()):
        rests_on = {other for need in line.after for other in need}
        unknown = rests_on - set(order[: order.index(name)])
        if unknown:
            raise ValueError(f"exercise {number}: no true line {min(unknown)} comes before {name}")
        if line.after and not line.why:
            raise ValueError(f"exercise {number}: {name} rests on other lines, so it needs `why`")
        if (name in needed) == bool(line.aside):
            raise ValueError(
                f"exercise {number}: {name} must either lead to the last line or have an `aside`"
            )
        if name in needed:
            needed |= rests_on
