"""An exercise of each kind for a course to withhold, and a search through all that a file holds.

To cover another kind, add its definition to DEFINITIONS. Write `zqsecret` into each part that no
student may get, with a suffix that says which, or give its numbers the digits of SECRET_DIGITS.
"""

import base64
import io
import re
from zipfile import ZipFile, is_zipfile

from nbformat import v4

from booktools.course import exercises
from booktools.sources.answering import answering
from booktools.sources.boxes import Box, unparse

from .paper import text_of

# No stemmer shortens these words, and no highlighter splits them.
MARK = re.compile(rb"zq(?:shown|secret|pin)[a-z]*")
SECRET_DIGITS = "7319041"
DEFINITIONS = {
    "0.93": """
@ex.numbers("0.93", a=[0.7319041, 7.319041])
def _(a):
    zqsecretformula = a * 10
    yield ex.OnTheWay(ex.Number("zqsecretstep", "zqsecretlabel", a))
    yield ex.Number("x", "$x$", zqsecretformula, {"zqsecretmistake": 2})
    yield ex.Formula("y", "$y$", "k m", "m", given={"k": 0.7319041})
    yield "zqsecretadvice"
""",
    "0.94": """
ex.proof(
    "0.94",
    zqsecretfirst=ex.Line("Eine Zeile."),
    zqsecretclaim=ex.Line("Die Behauptung.", after="zqsecretfirst", why="zqsecretwhy"),
    zqsecretslip=ex.Wrong("Noch eine Zeile.", why="zqsecretreason"),
)
""",
    "0.95": """
@ex.counterexample("0.95", x=ex.Vector("$x$", "0"), example={"x": "0,7319041"})
def _(x):
    yield ex.Exceeds("x", x[0], "die Grenze", 0.5, hint="zqsecretnudge")
""",
    "0.96": """
def solution(x):
    zqsecretprogram = x * 0.7319041
    return zqsecretprogram


ex.program("0.96", solution, cases=[(1,), (10,)])
""",
    "0.97": """
setting = ex.Setting(numbers={"a": ex.POSITIVE}, reasons={}, examples=list)
zqsecretstep = ex.Milestone("a > «-0.7319041»", "zqsecretmilestone")
ex.written(
    "0.97",
    setting,
    claim="a > -1",
    milestones=[zqsecretstep, ex.Milestone("a > «-1»", "zqsecrethint")],
    mistakes=[ex.Mistake("zqsecretmistake", ["a < 0"])],
)
""",
    "0.98": """
setting = ex.Setting(numbers={"a": ex.POSITIVE}, reasons={}, examples=list)
ex.repair("0.98", setting, lines=["a < 0", "a > 0"], faulty=1, example="a > -0.7319041")
""",
}
OF_THE_BOOK = "1.2", "3.5"  # programs, whose results the library has no business knowing
_BASE64 = re.compile(rb"[A-Za-z0-9+/]{40,}")


def boxes(number, solution):
    name = f"aufgabe-{number}".replace(".", "-")
    task = Box(f"Aufgabe {number}", ("aufgabe",), name, ("Rechne.",))
    hint = Box("Tipp", ("tipp", "dropdown"), "", ("Denke nach.",))
    solved = Box("Lösung", ("loesung", "dropdown"), "", (solution,))
    return v4.new_markdown_cell(unparse([task, hint, solved]))


def defining_cells():
    for number, source in DEFINITIONS.items():
        yield boxes(number, "zqsecrettext")
        source = f"from rlmbook import exercises as ex\n{source}"
        yield v4.new_code_cell(source, metadata={"tags": ["exercise"]})


def secret_numbers():
    """As their first seven digits, which a comma, another scale or some rounding leaves alone."""
    found = {SECRET_DIGITS}
    for number in OF_THE_BOOK:
        results = answering(exercises()[number])[number].exercise.values
        digits = (f"{abs(result):.15e}".replace(".", "")[:7] for result in results)
        found |= {each for each in digits if len(set(each)) > 4}  # 0.25 stands anywhere
    return found


def contents(data):
    """The bytes, and all that can be unpacked from them: PDFs' text, archives and Base64."""
    if data.startswith(b"%PDF"):
        yield text_of(data).encode()
    elif data.startswith(b"PK") and is_zipfile(io.BytesIO(data)):
        with ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from contents(archive.read(name))
    else:
        yield data
        for run in _BASE64.findall(data):
            yield from contents(base64.b64decode(run + b"A" * (-len(run) % 4)))


def secrets_in(data, numbers):
    found = set()
    for content in contents(data):
        found.update(mark.decode() for mark in MARK.findall(content))
        without_separators = content.translate(None, b".,")
        found.update(digits for digits in numbers if digits.encode() in without_separators)
    return found
