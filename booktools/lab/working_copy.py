"""`make lab`: bring the student's working copy up to date and open it in JupyterLab."""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path

from jupyterlab.labapp import main as jupyterlab

from .. import ROOT, course, notebooks, pages
from ..sources.data import data_files
from ..sources.portable import portable, reader_pages, without_myst
from ..sources.published import Notebook, dumps, loads

WORK = ROOT / "arbeit"
FORMAT = 1  # of the `working_copy` entry in a notebook's metadata


def fingerprint(notebook: Notebook) -> str:
    """Of what is written in the cells. Opening or running a notebook does not change it."""
    written = [(cell.cell_type, cell.source) for cell in notebook.cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()


def renew(stem: str, notebook: Notebook) -> None:
    """Write the page unless it is there: over an untouched copy, or else beside the touched one."""
    stamp = notebook.metadata.working_copy = {"format": FORMAT, "handed_out": fingerprint(notebook)}
    main = WORK / f"{stem}.ipynb"
    copies = [main] if _is_free(main) else [main, *WORK.glob(f"{stem}.neu*.ipynb")]
    if stamp in [copy.metadata.get("working_copy") for copy in map(_read, copies) if copy]:
        return
    if (path := _write(notebook, stem, "neu")) != main:
        print(f"{main.name} has your changes and stays. The newer chapter is {path.name}.")


def carry_over(name: str, content: bytes, beside: Collection[str]) -> None:
    """Take a student's notebook in, once. Its original is kept, and marks it as taken."""
    stem = Path(name).stem
    original = WORK / "originale" / f"{stem}.{hashlib.sha256(content).hexdigest()[:8]}.ipynb"
    if original.exists():
        return
    if notebook := _parse(content):
        notebook.metadata.pop("working_copy", None)
        path = _write(without_myst(notebook, beside), stem, "alt")
        print(f"Your {name} is now {path.relative_to(ROOT)}.")
    else:
        print(f"{name} is not a readable notebook. It is kept as {original.relative_to(ROOT)}.")
    original.parent.mkdir(exist_ok=True)
    original.write_bytes(content)


def stashed_answers() -> Iterator[tuple[str, bytes]]:
    """The chapters that `git stash` put aside, unless they were only opened or run."""
    if not (ROOT / ".git").exists():
        return
    for stash in _git("stash", "list", "--format=%H").decode().split():
        changed = "--name-only", "-z", "--diff-filter=M", f"{stash}^", stash, "chapters/*.ipynb"
        for name in filter(None, _git("diff", *changed).decode().split("\0")):
            content = _git("show", f"{stash}:{name}")
            saved, released = _parse(content), _parse(_git("show", f"{stash}^:{name}"))
            if not (saved and released and fingerprint(saved) == fingerprint(released)):
                yield name, content


def update(older: Collection[Path] = ()) -> Path:
    """Fill the working copy, and return the notebook to start with."""
    in_book = {ROOT / f"{page}.ipynb" for page in pages()}
    own = [path for path in notebooks() if path not in in_book]
    for path in notebooks():
        if path not in own and not _read(path):
            raise SystemExit(
                f"{path.relative_to(ROOT)} is not a readable notebook. If `git stash pop` did "
                "this, your answers are still in the stash: run `git checkout HEAD -- chapters`, "
                "then `make lab`."
            )
    settings = course.load()
    book = reader_pages(settings)
    WORK.mkdir(exist_ok=True)
    given = [(path.name, path.read_bytes()) for path in (*older, *own)]
    for name, content in *given, *stashed_answers():
        carry_over(name, content, beside=book)
    for stem, notebook in book.items():
        renew(stem, portable(notebook, beside=book))
    for file, source in data_files().items():
        if not (WORK / file).exists():
            (WORK / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, WORK / file)
    return WORK / settings.notebooks[0].name


def _write(notebook: Notebook, stem: str, mark: str) -> Path:
    """To the first of x, x.mark, x.mark2, … that holds nobody's work."""
    names = (f"{stem}.{mark}{k if k > 1 else ''}" if k else stem for k in count())
    path = next(path for name in names if _is_free(path := WORK / f"{name}.ipynb"))
    partial = path.with_suffix(".partial")
    partial.write_text(dumps(notebook), encoding="utf-8")
    return partial.replace(path)


def _is_free(path: Path) -> bool:
    if not (notebook := _read(path)):
        return not path.exists()
    untouched = {"format": FORMAT, "handed_out": fingerprint(notebook)}
    return bool(notebook.metadata.get("working_copy") == untouched)


def _read(path: Path) -> Notebook | None:
    return _parse(path.read_bytes()) if path.is_file() else None


def _parse(content: bytes) -> Notebook | None:
    try:
        return loads(content.decode())
    except Exception:  # nbformat raises many kinds on a damaged file
        return None


def _git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to JupyterLab.")
    parser.add_argument("--take", nargs="*", type=Path, default=[], help="notebooks to carry over")
    arguments, options = parser.parse_known_args()
    try:
        first = update(arguments.take)
    except (course.CourseError, OSError) as error:
        raise SystemExit(str(error)) from None
    # That folder turns jupyterlab-myst off, which is for the sources and cannot fold HTML.
    folders = str(Path(__file__).parent / "jupyter"), os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    jupyterlab([str(first), f"--notebook-dir={WORK}", "--allow-root", *options])  # type: ignore[no-untyped-call]
