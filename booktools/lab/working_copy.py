"""`make lab`: bring the student's working copy up to date and open it in JupyterLab."""

import argparse
import hashlib
import json
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable
from copy import deepcopy
from datetime import date
from itertools import count
from pathlib import Path

from rlmbook import language

from .. import ROOT, course, notebooks
from ..sources.data import data_files
from ..sources.portable import portable, reader_page, reader_pages, without_myst
from ..sources.published import Notebook, dumps, loads
from . import history, notes, stamps
from .merging import Copy, Merge, keys

WORK = ROOT / "arbeit"
DATA_FORMAT = 1  # of arbeit/.daten.json


def _work() -> Path:
    """Each language has a working copy of its own."""
    return WORK / course.folder_of(language.current())


def _shown() -> str:
    return f"arbeit/{course.folder_of(language.current())}"


def renew(stem: str, chapter: Notebook, carried: Collection[Copy] = ()) -> None:
    """Hand out `chapter`, with all that the student wrote in earlier copies of it."""
    path = _work() / f"{stem}.ipynb"
    current = _read(path)
    stamp = stamps.stamp_of(current) if current else {}
    if stamp.get("format") not in (None, 1, 2, stamps.FORMAT):
        print(f"{path.name} was written by a newer book than this one, and stays as it is.")
        return
    beside = _beside(stem)
    recorded = stamps.recorded(current) if current else None
    if recorded and stamp.get("code") == stamps.code_fingerprint(chapter):
        if stamp.get("handed_out") == stamps.fingerprint(chapter) and not (carried or beside):
            return
        recorded = recorded._replace(same_code=True)

    merge = Merge(deepcopy(chapter.cells))
    today = [keys(chapter.cells)]
    if current:
        merge.add(recorded or stamps.recognised(current, stem, today))
    for notebook in beside.values():
        merge.add(stamps.recognised(notebook, stem, today))
    for copy in carried:
        merge.add(copy)
    if recorded:
        merge.leave_out_deleted(recorded)

    backups = [_back_up(file) for file in (path, *beside) if file.exists()]
    damaged = path.exists() and not current
    new = len(keys(chapter.cells) - keys(current.cells)) if current else 0
    top = []
    if merge.kept or damaged:
        summary = notes.summary(
            new=new, kept=len(merge.kept), marked=merge.marked, backups=backups, damaged=damaged
        )
        top.append(merge.with_free_id(summary))
    renewed = deepcopy(chapter)
    renewed.cells = [*top, *merge.cells]
    renewed.metadata.update(current.metadata if current else {})
    renewed.metadata.working_copy = stamps.stamp(chapter, top)
    _write(path, dumps(renewed).encode())
    for file in beside:
        file.unlink()
    if backups or top:
        kept = f", with {len(merge.kept)} of your cells" if merge.kept else ""
        print(f"{path.name} is renewed{kept}.", *(f"Before: {_shown()}{name}" for name in backups))


def _beside(stem: str) -> dict[Path, Notebook]:
    """Format 1 put a newer chapter beside a touched one, and work may have gone on in either."""
    found = {}
    for file in sorted(_work().glob(f"{stem}.neu*.ipynb")):
        notebook = _read(file) if re.fullmatch(r"\.neu\d*", file.suffixes[-2]) else None
        if notebook and stamps.stamp_of(notebook).get("format") == 1:
            found[file] = notebook
    return found


def hand_out(book: dict[str, Notebook], given: Iterable[history.Edited]) -> None:
    """Renew each page of `book`. Each given notebook is taken in once: its original marks that."""
    carried: dict[str, list[Copy]] = defaultdict(list)
    originals = {}
    for name, content, committed in given:
        stem = Path(name).stem
        original = _work() / "originale" / f"{stem}.{_digest(content)[:8]}.ipynb"
        notebook, before = _parse(content), _parse(committed)
        only_run = (
            notebook and before and stamps.fingerprint(notebook) == stamps.fingerprint(before)
        )
        if only_run or original.exists() or original in originals:
            continue
        originals[original] = content
        if not notebook:
            print(f"{name} is not a readable notebook. It is kept in {_shown()}originale.")
        elif stem in book:
            carried[stem].append(_as_copy(notebook, before, stem, book))
        else:
            names = (f"{stem}.alt{k if k > 1 else ''}" if k else stem for k in count())
            paths = (_work() / f"{each}.ipynb" for each in names)
            path = next(each for each in paths if not each.exists())
            _write(path, dumps(without_myst(notebook, book)).encode())
            print(f"Your {name} is now {_shown()}{path.name}.")
    for stem, page in book.items():
        renew(stem, portable(page, beside=book), carried[stem])
    for original, content in originals.items():
        _write(original, content)


def _as_copy(
    notebook: Notebook, committed: Notebook | None, stem: str, book: dict[str, Notebook]
) -> Copy:
    """Of a chapter from anywhere: a source, a download, or another working copy."""
    if recorded := stamps.recorded(notebook):
        return recorded
    notebook.cells = [cell for cell in notebook.cells if cell.get("id") != "install"]
    notebook = without_myst(notebook, book)
    if committed:
        return Copy(notebook.cells, keys(without_myst(committed, book).cells))
    today = keys(portable(book[stem], beside=book).cells)
    if source := _read(ROOT / ("" if stem == "index" else "chapters") / f"{stem}.ipynb"):
        today |= keys(without_myst(source, book).cells)
    return stamps.recognised(notebook, stem, [today])


def renew_data(files: dict[Path, Path]) -> None:
    """A copy is untouched if it has the hash that it was handed out with, or is in git."""
    record = _work() / ".daten.json"
    handed_out = json.loads(record.read_bytes())["files"] if record.exists() else {}
    for name, source in files.items():
        copy, content = _work() / name, source.read_bytes()
        last, held = handed_out.get(name.as_posix()), copy.exists() and _digest(copy.read_bytes())
        handed_out[name.as_posix()] = new = _digest(content)
        if not held:
            _write(copy, content)
        elif new not in (held, last):
            if held == last or history.was_committed(ROOT, copy, "chapters" / name):
                print(f"{name} is renewed. Before: {_shown()}{_back_up(copy)}")
                _write(copy, content)
            else:
                print(f"{name} has your changes and stays. A newer one is in chapters/.")
    if handed_out:
        _write(record, json.dumps({"format": DATA_FORMAT, "files": handed_out}).encode())


def update(older: Collection[Path] = ()) -> Path:
    """Fill the working copy, and return the notebook to start with."""
    for path in notebooks():
        if not _read(path):
            raise SystemExit(
                f"{path.relative_to(ROOT)} is not a readable notebook. If `git stash pop` did "
                "this, your answers are still in the stash: run `git checkout HEAD -- chapters`, "
                "then `make lab`."
            )
    settings = course.load()
    taken = [history.Edited(path.name, path.read_bytes(), b"") for path in older]
    if language.current() == language.ORIGINAL:
        book, given = _with_edited_sources(settings)
    else:
        with language.using(language.ORIGINAL):  # what was written into the sources is German
            german, edited = _with_edited_sources(settings)
            if edited:
                hand_out(german, edited)
        book, given = reader_pages(settings), []
    hand_out(book, taken + given)
    renew_data(data_files())
    return _work() / next(path.name for path in settings.notebooks if path.stem in book)


def _with_edited_sources(
    settings: course.Course,
) -> tuple[dict[str, Notebook], list[history.Edited]]:
    """The book's pages as they are committed, and what the student did to them."""
    book = reader_pages(settings)
    own = sorted({*ROOT.glob("chapters/*.ipynb")} - {*notebooks(), *settings.notebooks})
    given = [history.Edited(path.name, path.read_bytes(), b"") for path in own]
    given += history.stashed(ROOT)
    # What is not committed is the student's: it must outlast a `git restore`.
    for edited in history.uncommitted(ROOT):
        given.append(edited)
        if (stem := Path(edited.name).stem) in book and _parse(edited.committed):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, f"{stem}.ipynb")
                file.write_bytes(edited.committed)
                book[stem] = reader_page(file, settings)
    return book, given


def _back_up(file: Path) -> str:
    """Returns the backup's path within the working copy."""
    content = file.read_bytes()
    name = f"sicherung/{file.stem}.{date.today()}.{_digest(content)[:8]}{file.suffix}"
    _write(_work() / name, content)
    return name


def _write(path: Path, content: bytes) -> None:
    """All of it or nothing, even if the command is interrupted."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read(path: Path) -> Notebook | None:
    return _parse(path.read_bytes()) if path.is_file() else None


def _parse(content: bytes) -> Notebook | None:
    try:
        notebook = loads(content.decode("utf-8-sig"))
        stamps.fingerprint(notebook)
    except Exception:  # nbformat raises many kinds on a damaged file
        return None
    return notebook


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to JupyterLab.")
    parser.add_argument("--take", nargs="*", type=Path, default=[], help="notebooks to carry over")
    arguments, options = parser.parse_known_args()
    try:
        course.choose_edition(course.load())
        first = update(arguments.take)
    except (course.CourseError, OSError) as error:
        raise SystemExit(str(error)) from None
    from jupyterlab.labapp import main as jupyterlab  # slow, and `update` needs none of it

    # That folder turns jupyterlab-myst off, which is for the sources and cannot fold HTML.
    folders = str(Path(__file__).parent / "jupyter"), os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    jupyterlab([str(first), f"--notebook-dir={_work()}", "--allow-root", *options])  # type: ignore[no-untyped-call]
