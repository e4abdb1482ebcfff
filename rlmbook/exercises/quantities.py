"""What a field of a number exercise asks for. web/exercises/judge.js judges in the same way."""

import math
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

from ..language import tr, translatable
from . import notation, typed
from .kind import Data, Html, is_blank, literal, one_line

ACCURACY = 0.00501  # three significant digits are off by at most half a per cent
MESSAGES = typed.MESSAGES | {
    "blank": translatable("Hier fehlt noch deine Antwort."),
    "right": translatable("Richtig."),
    "wrong": translatable("Noch nicht richtig."),
    "rough": translatable("Fast: Gib mindestens drei gültige Ziffern an, oder einen Bruch."),
    "fractional": translatable("Gesucht ist eine ganze Zahl."),
    "thousands": translatable(
        "Tausender oder Nachkommastellen? Schreibe Tausender ohne Trennzeichen."
    ),
    "relation": translatable(
        "Der Wert stimmt, aber nicht das, was du davor schreibst. Prüfe das Zeichen."
    ),
    "bare": translatable(
        "Gesucht ist hier ein einzelner Wert. Schreibe ihn ohne Ungleichheitszeichen."
    ),
    "formula": translatable("Das kann ich nicht als Formel lesen."),
}
Judgement = tuple[str, str]  # a key of MESSAGES, and the hint that the answer earns, if any
# Where formulas are compared: values below and above 1, with no simple relation between them.
SAMPLES = [0.317, 2.713, 0.829, 7.193, 0.0571, 1.381, 431.7]


class Quantity:
    """`name` is the keyword in Jupyter, and `mistakes` has the known wrong answers by hint."""

    value: Any
    mistakes: dict[str, Any]

    def __init__(self, name: str, label: str) -> None:
        self.name = name
        self.label = one_line(label)

    def judge(self, answer: Any) -> Judgement:
        raise NotImplementedError

    def entry(self, stored: str) -> str:
        """What the reader sees in the field when the page has stored this."""
        return typed.as_shown(stored)

    def translating(self, original: Callable[[], Any]) -> "Quantity":
        return self

    def blank_data(self, html: Html) -> Data:
        """What a field needs that only takes an entry. Nothing in it hints at the answer."""
        return {"name": self.name, "label": html(self.label)}

    def page_data(self, html: Html) -> Data:
        raise NotImplementedError

    def legend(self) -> str:
        """Its line in a reader's notebook."""
        return f"- `{self.name}`: {self.label}"


def _any_of(hints: list[str]) -> str:
    return f" {tr('Oder:')} ".join(hints)


def _by_relation(relations: set[str], holds: str) -> Judgement:
    """The verdict on a right value, with the signs that were typed before it."""
    if relations <= {holds}:
        return "right", ""
    return "relation" if holds or "≠" in relations else "bare", ""


class Number(Quantity):
    """A number to work out. `mistakes` has a hint for each value that a known mistake gives.

    `holds` is "≤" or "≥" if the number is a bound, so that `α ≥ 0,1` is a right answer too.
    """

    def __init__(
        self, name: str, label: str, value: Any, mistakes: Mapping[str, Any] = {}, holds: str = ""
    ) -> None:
        super().__init__(name, label)
        if holds not in ("", "≤", "≥"):
            raise ValueError(f'{name}: holds must be "≤" or "≥", got {holds!r}')
        self.value = float(value)
        self.mistakes = {one_line(hint): float(wrong) for hint, wrong in mistakes.items()}
        self.holds = holds

    @property
    def tolerance(self) -> float:
        """How far an accepted answer may lie from `value`."""
        return self.tolerance_at(self.value)

    def tolerance_at(self, value: float) -> float:
        return 0.0 if math.isinf(value) else max(ACCURACY * abs(value), 1e-12)

    def agree(self, answer: float, value: float) -> bool:
        return answer == value or abs(answer - value) <= self.tolerance_at(value)

    def judge(self, answer: Any) -> Judgement:
        if is_blank(answer):
            return "blank", ""
        text = str(answer)
        try:
            number, relations = typed.stated(text)
            grouped, _ = typed.stated(typed.as_thousands(text) if isinstance(answer, str) else text)
        except typed.Unreadable as error:
            return error.args[0], ""
        if self.agree(number, self.value):
            return _by_relation(relations, self.holds)
        if grouped != number and (isinstance(self, Count) or self.agree(grouped, self.value)):
            return "thousands", ""
        hints = [hint for hint, wrong in self.mistakes.items() if self.agree(number, wrong)]
        if hints or math.isinf(number):
            return "wrong", _any_of(hints)
        if isinstance(self, Count):
            return "fractional" if number % 1 else "wrong", ""
        has_two_digits = float(f"{number:.1e}") == number
        is_near = abs(number - self.value) <= abs(number) / 20
        return "rough" if has_two_digits and is_near else "wrong", ""

    def blank_data(self, html: Html) -> Data:
        return super().blank_data(html) | {"count": isinstance(self, Count)}

    def page_data(self, html: Html) -> Data:
        known = {hint: wrong for hint, wrong in self.mistakes.items() if not math.isnan(wrong)}
        return self.blank_data(html) | {
            "holds": self.holds,
            "right": self._bounds(self.value),
            "mistakes": [[*self._bounds(wrong), html(hint)] for hint, wrong in known.items()],
        }

    def _bounds(self, value: float) -> list[float | str]:
        if math.isinf(value):  # JSON has no such number
            return ["Infinity" if value > 0 else "-Infinity", 0]
        return [value, self.tolerance_at(value)]


class Count(Number):
    """A whole number, which must be exact."""

    def tolerance_at(self, value: float) -> float:
        return 1e-9

    def legend(self) -> str:
        return f"{super().legend()} ({tr('eine ganze Zahl, genau')})"


class Formula(Quantity):
    """A formula in `symbols`, such as "rho m sigma". Any form with the same values is right.

    `given` has further symbols that an answer may use, each with its number or its formula.
    """

    def __init__(
        self,
        name: str,
        label: str,
        value: str,
        symbols: str,
        mistakes: Mapping[str, str] = {},
        given: Mapping[str, Any] = {},
        holds: str = "",
    ) -> None:
        super().__init__(name, label)
        self.value = value
        self.mistakes = {one_line(hint): wrong for hint, wrong in mistakes.items()}
        self.holds = holds
        free = notation.plain(symbols).split()
        self.points = []
        for shift in range(len(SAMPLES)):
            point = {each: _sample(shift, place) for place, each in enumerate(free)}
            for symbol, formula in given.items():
                point[notation.plain(symbol)] = self._at(point, str(formula))
            self.points.append(point)
        for hint, wrong in self.mistakes.items():
            if _alike(self.values(wrong), self.values(value)):
                raise ValueError(f"{name}: the mistake {hint!r} gives the right formula")

    def values(self, formula: str) -> list[float]:
        return [self._at(point, formula) for point in self.points]

    def _at(self, point: dict[str, float], formula: str) -> float:
        try:
            return typed.read(formula, point)
        except typed.Unreadable as error:
            raise ValueError(f"{self.name}: {formula!r} fails ({error}) at {point}") from None

    def judge(self, answer: Any) -> Judgement:
        if is_blank(answer):
            return "blank", ""
        try:
            readings = [typed.stated(str(answer), point) for point in self.points]
        except typed.Unreadable as error:
            if error.args[0] in ("unreadable", "symbols"):
                return "formula", self._symbols()
            return error.args[0], ""
        values = [value for value, _ in readings]
        if _alike(values, self.values(self.value)):
            return _by_relation(set().union(*(signs for _, signs in readings)), self.holds)
        made = [hint for hint, wrong in self.mistakes.items() if _alike(values, self.values(wrong))]
        return "wrong", _any_of(made)

    def _symbols(self) -> str:
        symbols = ", ".join(f"${symbol}$" for symbol in self.points[0])
        return tr("Erlaubt sind Zahlen, + − * / ^ √ und {symbols}.", symbols=symbols)

    def blank_data(self, html: Html) -> Data:
        """The values of the `given` symbols may be steps of the solution, so they get others."""
        point = {symbol: _sample(0, place) for place, symbol in enumerate(self.points[0])}
        return super().blank_data(html) | {"points": [point], "symbols": html(self._symbols())}

    def page_data(self, html: Html) -> Data:
        return self.blank_data(html) | {
            "holds": self.holds,
            "points": self.points,
            "values": self.values(self.value),
            "mistakes": [[self.values(wrong), html(hint)] for hint, wrong in self.mistakes.items()],
        }

    def legend(self) -> str:
        how = tr('eine Formel als Text, etwa `"3 / (2 m)"`')
        return f"{super().legend()} ({how})"


def _sample(shift: int, place: int) -> float:
    """No two symbols have one value, and each takes small and large ones."""
    return SAMPLES[(shift + 2 * place) % len(SAMPLES)] * (1 + place / 31)


def _alike(values: list[float], expected: list[float]) -> bool:
    pairs = zip(values, expected, strict=True)
    return all(abs(value - goal) <= max(ACCURACY * abs(goal), 1e-12) for value, goal in pairs)


class Choice(Quantity):
    """One of a few plain texts. `options` has them in order, each with its hint for when wrong."""

    def __init__(self, name: str, label: str, value: str, options: Mapping[str, str]) -> None:
        super().__init__(name, label)
        if value not in options:
            raise ValueError(f"{name}: {value!r} is none of the options {list(options)}")
        self.value = value
        self.options = list(options)
        self.stored_as = self.options  # in every edition the original's texts; see `translating`
        self.mistakes = {text: one_line(hint) for text, hint in options.items() if text != value}

    def judge(self, answer: Any) -> Judgement:
        if is_blank(answer):
            return "blank", ""
        for option in self.options:
            if option.casefold() == str(answer).strip().casefold():
                return "right" if option == self.value else "wrong", self.mistakes.get(option, "")
        options = ", ".join(tr("„{text}“", text=text) for text in self.options)
        return "wrong", tr("Zur Wahl stehen: {options}.", options=options)

    def entry(self, stored: str) -> str:
        return dict(zip(self.stored_as, self.options, strict=True)).get(stored, stored)

    def translating(self, original: Callable[[], Any]) -> "Choice":
        choice = copy(self)
        choice.stored_as = original().options
        return choice

    def blank_data(self, html: Html) -> Data:
        return super().blank_data(html) | {"options": self.options, "storedAs": self.stored_as}

    def page_data(self, html: Html) -> Data:
        hints = [html(self.mistakes.get(option, "")) for option in self.options]
        return self.blank_data(html) | {"hints": hints, "right": self.options.index(self.value)}

    def legend(self) -> str:
        options = f" {tr('oder')} ".join(f"`{literal(option)}`" for option in self.options)
        return f"{super().legend()} ({options})"
