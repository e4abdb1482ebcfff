"""What both kinds of typed proof hand to the page, the notebook and the marking."""

from collections.abc import Sequence

from ...language import translatable
from ..kind import Data
from ..lexicon import reason_spellings
from ..marking import Part, Typed, Worded
from ..notation import MOST_CHARACTERS, STANDARD
from ..spellings import spellings
from .judge import ACCEPTED, LineVerdict
from .setting import Setting
from .terms import Terms

MOST_LINES = 40
MOST_SECONDS = 3  # of CPU time for one hand-in, which takes about a tenth of a second
TOO_SLOW = translatable("Dieser Beweis ist zu aufwendig, um ihn automatisch zu prüfen.")
UNSURE = "unreadable", "unproved"  # the states in which the judge may wrong a student
DOUBT = translatable(
    "Der Prüfer konnte Zeile {lines} nicht lesen, oder weder widerlegen noch herleiten."
)


def grammar() -> Data:
    return {
        "spellings": spellings(),
        "reasonSpellings": reason_spellings(),
        "mostLines": MOST_LINES,
    }


def setting_data(setting: Setting) -> Data:
    """What the page needs to set a line, and its buttons."""
    vocabulary = setting.vocabulary
    terms = Terms(setting, {})
    names = {*vocabulary.names.values()} - {*STANDARD}
    bold = [name for name in names if terms.vectors_in(("name", name))]
    return {
        "vocabulary": vars(vocabulary) | {"vectors": sorted(bold)},
        "buttons": [each for each in setting.buttons.split("  ") if each] or list(setting.kinds),
        "reasons": list(setting.reasons),
    }


def line_data(verdict: LineVerdict) -> Data:
    return {
        "state": verdict.state,
        "text": verdict.text,
        "place": verdict.place,
        "pictured": bool(verdict.example and verdict.example.figure),
    }


def show_first_example(verdicts: Sequence[LineVerdict]) -> None:
    figures = [each.example.figure for each in verdicts if each.example and each.example.figure]
    for figure in figures[:1]:
        figure().show()


def marked_line(number: int, line: str, verdict: LineVerdict | None = None) -> Part:
    shown = Typed(line[: MOST_CHARACTERS + 1])
    if verdict is None:
        return Part(f"{number}.", shown)
    right = None if verdict.state == "remark" else verdict.state in ACCEPTED
    return Part(f"{number}.", shown, right, list(map(Worded, verdict.text.splitlines())))
