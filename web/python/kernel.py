"""Runs the page's cells inside Pyodide.

worker.js calls `run`, `run_apart` and `frame`, with JSON both ways.
"""

import builtins
import io
import json
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import ModuleType
from typing import Any, NoReturn

from advice import advice, doubts, with_plain_spaces
from pyodide.code import eval_code

from rlmbook.errors import Aftermath, explanation
from rlmbook.figures import in_pyodide
from rlmbook.language import tr

MOST_CHARACTERS = 20_000  # of a cell's output
BOX_COST = 100  # characters for each further box, as when text and warnings take turns
MOST_FIGURES = 10
MOST_FRAMES = 4  # of a traceback

_main = ModuleType("__main__")
sys.modules["__main__"] = _main
_apart: dict[str, Any] = {"__name__": "__main__"}  # the variables of code that is no cell
_aftermath = Aftermath()
_lines: dict[str, list[str]] = {}  # of each run, since its functions outlive later edits


class Output:
    """Sends what one cell shows to the page, in order and up to the limits."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._characters = 0
        self._figures = 0
        self._cut = False
        self._kind = "stdout"

    def send(self, kind: str, **content: Any) -> None:
        self._send(json.dumps({"kind": kind, **content}))

    def text(self, kind: str, text: str) -> None:
        self.figures()
        if kind != self._kind:
            self._kind = kind
            self._characters += BOX_COST
        room = MOST_CHARACTERS - self._characters
        self._characters += len(text)
        if text and room > 0:
            self.send(kind, text=text[:room])
        if text and len(text) > room:
            self._say_cut()

    def figures(self) -> None:
        for figure in in_pyodide.take():
            self._figures += 1
            if self._figures <= MOST_FIGURES:
                self.send("figure", **figure)
            else:
                self._say_cut()

    def _say_cut(self) -> None:
        if not self._cut:
            self._cut = True
            cut = tr("Die Ausgabe ist zu lang und wird ab hier nicht mehr angezeigt.")
            self.send("note", text=cut)


class Stream(io.TextIOBase):
    def __init__(self, output: Output, kind: str) -> None:
        self._output = output
        self._kind = kind

    def write(self, text: str) -> int:
        self._output.text(self._kind, text)
        return len(text)


def short_traceback(error: BaseException, current: str = "") -> str:
    """The last lines of the reader's own code that led to the error, and its message."""
    places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    message = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, SyntaxError) and error.filename in _lines:
        places.append((error.filename, error.lineno))
        message = f"{type(error).__name__}: {error.msg}"
    if isinstance(error, ModuleNotFoundError):
        message = f"ModuleNotFoundError: No module named {error.name!r}"
    steps = []
    code = ""
    for file, line in places:
        if file in _lines and line:
            code = "".join(_lines[file][line - 1 : line]).strip()
            if file == current:
                steps.append(tr("Zeile {line}: {code}", line=line, code=code[:200]))
            else:
                steps.append(
                    tr("Zeile {line} einer anderen Zelle: {code}", line=line, code=code[:200])
                )
    if explained := explanation(error, code):  # alone, since its rows are no lines of code
        return f"{explained:.2000}"
    return "\n".join([*steps[-MOST_FRAMES:], f"{message:.2000}", advice(error, code)]).rstrip()


def run(request: str, send: Callable[[str], None]) -> str:
    """Run a cell's source, and answer whether it came to its end."""
    source = with_plain_spaces(json.loads(request))
    output = Output(send)
    _aftermath.begin(source)
    error = _execute(source, vars(_main), output, _aftermath)
    if error:
        _aftermath.fail(source)
    for doubt in doubts(source, error):
        output.send("note", text=f"{doubt}\n")
    return json.dumps({"value": error is None})


def run_apart(request: str, send: Callable[[str], None]) -> str:
    """As `run`, for the page's own code, which neither sees nor changes the cells' variables."""
    error = _execute(json.loads(request), _apart, Output(send), Aftermath())
    return json.dumps({"value": error is None})


def _execute(
    source: str, variables: dict[str, Any], output: Output, aftermath: Aftermath
) -> BaseException | None:
    """Send all that the source shows, its error too, and return that error."""
    file = f"<cell {len(_lines)}>"
    _lines[file] = source.split("\n")
    variables.pop("__warningregistry__", None)  # or a second run would not warn again
    in_pyodide.take()
    with redirect_stdout(Stream(output, "stdout")), redirect_stderr(Stream(output, "stderr")):
        try:
            value = eval_code(source, variables, filename=file)  # dedents, as Jupyter does
            output.text("result", "" if value is None else repr(value))
        except BaseException as error:  # sys.exit() must not end the worker
            output.figures()
            if note := aftermath.note(error):
                output.send("note", text=f"{note}\n{advice(error, '')}".rstrip())
            else:
                output.send("error", text=short_traceback(error, file))
            return error
    return None


def frame(request: str, send: Callable[[str], None]) -> str:
    """Redraw a figure. What its functions print on the way has no cell to go to."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        try:
            return json.dumps({"value": in_pyodide.frame(*json.loads(request))})
        except BaseException as error:
            return json.dumps({"error": short_traceback(error)})


def _one_line(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> str:
    return f"{category.__name__}: {message}\n"


def _no_input(prompt: object = "", /) -> NoReturn:
    raise RuntimeError(
        tr(
            "Auf dieser Seite kann input() nichts fragen. "
            "Schreibe den Wert in den Code, etwa m = 20."
        )
    )


warnings.formatwarning = _one_line
builtins.input = _no_input
