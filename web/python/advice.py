"""What to do about code that was pasted from elsewhere, or that works only in Jupyter."""

import re

PLOT = "Zeichne mit „from rlmbook import plot“ und „plot(x, y)“. Das geht auch in Jupyter."
NO_MATPLOTLIB = f"Matplotlib gibt es im Browser nicht. {PLOT}"
NOT_INSTALLED = (
    "Im Browser gibt es nur NumPy, rlmlib und die Standardbibliothek. "
    "Für andere Pakete lade das Notebook herunter und öffne es in JupyterLab."
)
NO_INPUT = (
    "Auf dieser Seite kann input() nichts fragen. Schreibe den Wert in den Code, etwa m = 20."
)
UNDEFINED = {"plt": NO_MATPLOTLIB, "plot": PLOT, "display": "Schreibe print(…) statt display(…)."}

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


def with_plain_spaces(source: str) -> str:
    """Nobody can see a no-break space, so it is mended, not reported. Strings keep theirs."""
    return PASTED.sub(lambda found: found["kept"] or (" " if found["space"] else ""), source)


def advice(error: BaseException, line: str) -> str:
    """A German line for an error in that line of the reader's code, or nothing."""
    if isinstance(error, ModuleNotFoundError):
        package = (error.name or "").partition(".")[0]
        return NO_MATPLOTLIB if package in ("matplotlib", "pylab") else NOT_INSTALLED
    if isinstance(error, NameError):  # a·b is one name to Python
        return UNDEFINED.get(error.name or "") or _retype(error.name or "")
    if isinstance(error, SyntaxError):
        for pattern, text in LINES.items():
            if found := re.fullmatch(pattern, line.partition("#")[0].strip()):
                return found.expand(text)
        return _retype(line if "unterminated" in error.msg else error.msg)
    return ""


def _retype(text: str) -> str:
    sign = next((sign for sign in text if sign in TYPED), None)
    return f"Python kennt das Zeichen {sign} nicht. Tippe stattdessen {TYPED[sign]}" if sign else ""
