"""What to do about code that was pasted, is written as on paper, or works only in Jupyter."""

import re
from collections.abc import Iterator

from rlmbook.language import has_decimal_comma, tr, translatable

PLOT = translatable(
    "Zeichne mit „from rlmbook import plot“ und „plot(x, y)“. Das geht auch in Jupyter."
)
NO_MATPLOTLIB = translatable("Matplotlib gibt es im Browser nicht."), PLOT
NOT_INSTALLED = translatable(
    "Im Browser gibt es nur NumPy, rlmlib und die Standardbibliothek. "
    "Für andere Pakete lade das Notebook herunter und öffne es in JupyterLab."
)
NO_TIMES = translatable(
    "Python braucht bei jedem Produkt den Stern: Schreibe 2 * x statt 2x oder 2(x)."
)
DELETE = translatable("Lösche diese Zeile.")
REPLACEMENTS = {
    "display": "print",
    "ln": "np.log",
    **{name: f"np.{name}" for name in ("sqrt", "exp", "log", "pi")},
}

TYPED = {
    **dict.fromkeys("„“”«»″", '"'),
    **dict.fromkeys("‚‘’‹›′´", "'"),
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("×·⋅∗", "*"),
    **{"÷": "/", "²": "**2", "³": "**3", "≤": "<=", "≥": ">=", "≠": "!=", "…": "..."},
}
LINES = {
    r"%matplotlib\b.*": [DELETE, *NO_MATPLOTLIB],
    r"[%!]?(?:pip|conda) .*": [DELETE, NOT_INSTALLED],
    r"[%!].*": [translatable("Befehle mit % oder ! gibt es nur in Jupyter. Lösche den Befehl.")],
    r"(?=.*\?)\?*(?P<name>[\w.]+)\?*": [
        translatable("Das Fragezeichen gibt es nur in Jupyter. Schreibe help({name}).")
    ],
    r">>>.*": [
        translatable(
            "Lösche „>>>“ und „...“ am Anfang der Zeilen, und auch die mitkopierten Ausgaben."
        )
    ],
}

COMMENT_OR_STRING = r"""#[^\n]*|(?P<quote>'{3}|"{3}|'|")(?:\\.|[^\\])*?(?:(?P=quote)|\Z)"""
SPACE = "[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufeff]"
PASTED = re.compile(f"(?P<kept>{COMMENT_OR_STRING})|(?P<space>{SPACE})|{INVISIBLE}", re.S)

# 0,5 and not a part of 0,5,7 or 0,5.7 or x0,5
COMMA_NUMBER = re.compile(r"(?<![\w.])(?<!\d,)\d+,\d+(?![\d.]|,\d)")
GROUPED_NUMBER = re.compile(r"(?<![\w.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)(?:\.\d+)?")
UNPACKING = re.compile(r"\s*\w+\s*,[\w\s,]*=")  # a, b = …
POWER = re.compile(r"\^\s*[-\d]|\S\^\S")  # and not mask ^ other
AFTER_NUMBER = r"(?:and|or|if|else|for|in|is|not)\b|[eE][-+]?\d"
MISSING_TIMES = re.compile(rf"(?<![\w.])[\d.]*\d ?(?!{AFTER_NUMBER})[^\W\d_]")  # 2x or 2 x


def with_plain_spaces(source: str) -> str:
    """Nobody can see a no-break space, so it is mended, not reported. Strings keep theirs."""

    def mended(found: re.Match[str]) -> str:
        if found["kept"]:
            return found["kept"]
        return " " if found["space"] else ""

    return PASTED.sub(mended, source)


def advice(error: BaseException, line: str) -> str:
    """What to do about an error in that line of the reader's code, or nothing."""
    if isinstance(error, ModuleNotFoundError):
        package = (error.name or "").partition(".")[0]
        return _said(*NO_MATPLOTLIB) if package in ("matplotlib", "pylab") else tr(NOT_INSTALLED)
    if isinstance(error, NameError):
        return _name_advice(error.name or "")
    if isinstance(error, SyntaxError):
        return _syntax_advice(error, line)
    if isinstance(error, TypeError) and re.search(
        r"(int|float)\d*' object is not call", str(error)
    ):
        return tr(NO_TIMES)
    return ""


def doubts(source: str, error: BaseException | None) -> Iterator[str]:
    """Lines on what means one thing on paper and another in Python, often with no error."""
    code = _bare(source)
    if POWER.search(code):
        yield tr(
            "Das Zeichen ^ ist in Python keine Potenz, sondern das exklusive Oder: 10^2 ergibt 8. "
            "Eine Potenz schreibst du als 10**2."
        )
    misread = isinstance(error, SyntaxError | TypeError | ValueError)
    suspects = _where_commas_are_doubtful(code, misread)
    if not has_decimal_comma() and (found := GROUPED_NUMBER.search(suspects)):
        yield tr(
            "Python trennt {number} an jedem Komma. "
            "Meinst du eine einzige Zahl, dann schreibe sie ohne Komma: {plain}",
            number=found[0],
            plain=found[0].replace(",", ""),
        )
    elif found := COMMA_NUMBER.search(suspects):
        yield tr(
            "Python liest {number} als zwei Zahlen. "
            "Meinst du eine Kommazahl, dann schreibe sie mit Punkt: {plain}",
            number=found[0],
            plain=found[0].replace(",", "."),
        )


def _said(*sentences: str, **values: object) -> str:
    return " ".join(tr(sentence, **values) for sentence in sentences)


def _name_advice(name: str) -> str:
    if name == "plt":
        return _said(*NO_MATPLOTLIB)
    if name == "plot":
        return tr(PLOT)
    if name in REPLACEMENTS:
        return tr("Schreibe {right} statt {wrong}.", right=REPLACEMENTS[name], wrong=name)
    return _retype(name)  # a·b is one name to Python


def _syntax_advice(error: SyntaxError, line: str) -> str:
    statement = line.partition("#")[0].strip()
    for pattern, sentences in LINES.items():
        found = re.fullmatch(pattern, statement)
        if found:
            return _said(*sentences, **found.groupdict())
    retype = _retype(line if "unterminated" in error.msg else error.msg)
    if retype:
        return retype
    return tr(NO_TIMES) if MISSING_TIMES.search(_bare(line)) else ""


def _retype(text: str) -> str:
    for sign in text:
        if sign in TYPED:
            return tr(
                "Python kennt das Zeichen {sign} nicht. Tippe stattdessen {typed}",
                sign=sign,
                typed=TYPED[sign],
            )
    return ""


def _bare(source: str) -> str:
    """The code without its comments and strings."""
    return re.sub(COMMENT_OR_STRING, "''", source, flags=re.S)


def _where_commas_are_doubtful(code: str, misread: bool) -> str:
    """The parts of the code in which 0,5 or 8,000 is probably meant as one number.

    Outside brackets it is, unless two names take it. In brackets, [0,5] and f(0,5) are common as
    pairs. There it counts if the other commas have a space, as in [0,5, 1,5], or after an error.
    """
    outside, insides = _by_brackets(code)
    suspects = [line for line in outside.splitlines() if not UNPACKING.match(line)]
    suspects += [inside for inside in insides if misread or ", " in inside]
    return "\n".join(suspects)


def _by_brackets(code: str) -> tuple[str, list[str]]:
    """What stands outside all brackets, and what stands directly inside each pair of them."""
    levels = [""]
    closed = []
    for sign in code:
        if sign in "([{":
            levels[-1] += "()"
            levels.append("")
        elif sign in ")]}" and len(levels) > 1:
            closed.append(levels.pop())
        else:
            levels[-1] += sign
    return levels[0], closed + levels[1:]
