"""What to do about code that was pasted, is written as on paper, or works only in Jupyter."""

import re
from collections.abc import Iterator

PLOT = "Zeichne mit „from rlmbook import plot“ und „plot(x, y)“. Das geht auch in Jupyter."
NO_MATPLOTLIB = f"Matplotlib gibt es im Browser nicht. {PLOT}"
NOT_INSTALLED = (
    "Im Browser gibt es nur NumPy, rlmlib und die Standardbibliothek. "
    "Für andere Pakete lade das Notebook herunter und öffne es in JupyterLab."
)
NO_INPUT = (
    "Auf dieser Seite kann input() nichts fragen. Schreibe den Wert in den Code, etwa m = 20."
)
NO_TIMES = "Python braucht bei jedem Produkt den Stern: Schreibe 2 * x statt 2x oder 2(x)."
NO_POWER = (
    "Das Zeichen ^ ist in Python keine Potenz, sondern das exklusive Oder: 10^2 ergibt 8. "
    "Eine Potenz schreibst du als 10**2."
)
UNDEFINED = {
    "plt": NO_MATPLOTLIB,
    "plot": PLOT,
    "display": "Schreibe print(…) statt display(…).",
    "ln": "Schreibe np.log statt ln.",
    **{name: f"Schreibe np.{name} statt {name}." for name in ("sqrt", "exp", "log", "pi")},
}

TYPED = {
    **dict.fromkeys("„“”«»″", '"'),
    **dict.fromkeys("‚‘’‹›′´", "'"),
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("×·⋅∗", "*"),
    **{"÷": "/", "²": "**2", "³": "**3", "≤": "<=", "≥": ">=", "≠": "!=", "…": "..."},
}
LINES = {
    r"%matplotlib\b.*": f"Lösche diese Zeile. {NO_MATPLOTLIB}",
    r"[%!]?(?:pip|conda) .*": f"Lösche diese Zeile. {NOT_INSTALLED}",
    r"[%!].*": "Befehle mit % oder ! gibt es nur in Jupyter. Lösche den Befehl.",
    r"\?*([\w.]+)\?+|\?+([\w.]+)": r"Das Fragezeichen gibt es nur in Jupyter. Schreibe help(\1\2).",
    r">>>.*": "Lösche „>>>“ und „...“ am Anfang der Zeilen, und auch die mitkopierten Ausgaben.",
}

COMMENT_OR_STRING = r"""#[^\n]*|(?P<quote>'{3}|"{3}|'|")(?:\\.|[^\\])*?(?:(?P=quote)|\Z)"""
SPACE = "[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufeff]"
PASTED = re.compile(f"(?P<kept>{COMMENT_OR_STRING})|(?P<space>{SPACE})|{INVISIBLE}", re.S)

# 0,5 and not a part of 0,5,7 or 0,5.7 or x0,5
COMMA_NUMBER = re.compile(r"(?<![\w.])(?<!\d,)\d+,\d+(?![\d.]|,\d)")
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
    """A German line for an error in that line of the reader's code, or nothing."""
    if isinstance(error, ModuleNotFoundError):
        package = (error.name or "").partition(".")[0]
        return NO_MATPLOTLIB if package in ("matplotlib", "pylab") else NOT_INSTALLED
    if isinstance(error, NameError):
        name = error.name or ""
        return UNDEFINED.get(name) or _retype(name)  # a·b is one name to Python
    if isinstance(error, SyntaxError):
        return _syntax_advice(error, line)
    if isinstance(error, TypeError) and re.search(
        r"(int|float)\d*' object is not call", str(error)
    ):
        return NO_TIMES
    return ""


def doubts(source: str, error: BaseException | None) -> Iterator[str]:
    """German lines on what means one thing on paper and another in Python, often with no error."""
    code = _bare(source)
    if POWER.search(code):
        yield NO_POWER
    misread = isinstance(error, SyntaxError | TypeError | ValueError)
    number = _decimal_comma(code, misread)
    if number:
        with_point = number.replace(",", ".")
        yield (
            f"Python liest {number} als zwei Zahlen. "
            f"Meinst du eine Kommazahl, dann schreibe sie mit Punkt: {with_point}"
        )


def _syntax_advice(error: SyntaxError, line: str) -> str:
    statement = line.partition("#")[0].strip()
    for pattern, text in LINES.items():
        found = re.fullmatch(pattern, statement)
        if found:
            return found.expand(text)
    retype = _retype(line if "unterminated" in error.msg else error.msg)
    if retype:
        return retype
    return NO_TIMES if MISSING_TIMES.search(_bare(line)) else ""


def _retype(text: str) -> str:
    for sign in text:
        if sign in TYPED:
            return f"Python kennt das Zeichen {sign} nicht. Tippe stattdessen {TYPED[sign]}"
    return ""


def _bare(source: str) -> str:
    """The code without its comments and strings."""
    return re.sub(COMMENT_OR_STRING, "''", source, flags=re.S)


def _decimal_comma(code: str, misread: bool) -> str:
    """The first 0,5 that is probably meant as one number, or nothing.

    Outside brackets it is, unless two names take it. In brackets, [0,5] and f(0,5) are common as
    pairs. There it counts if the other commas have a space, as in [0,5, 1,5], or after an error.
    """
    outside, insides = _by_brackets(code)
    suspects = [line for line in outside.splitlines() if not UNPACKING.match(line)]
    suspects += [inside for inside in insides if misread or ", " in inside]
    found = COMMA_NUMBER.search("\n".join(suspects))
    return found[0] if found else ""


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
