"""marks.csv, which tutors complete in a spreadsheet, and the record of whose rows it has."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

from rlmbook.language import has_decimal_comma, tr

from ..course import CourseError
from .hand_ins import Owner
from .results import Result, Task, total, written

TABLE = "marks.csv"
RECORD = ".hand-ins"
FORMAT = 1


@dataclass(frozen=True)
class Row:
    """As a tutor has left it."""

    owner: Owner
    page: str
    total: float | None  # of its exercises' columns; None while one is empty
    has_note: bool  # in the column for what a tutor has still to do


def write_table(folder: Path, sheet: list[Task], results: list[Result]) -> None:
    # A bare 3.1 would become a date.
    columns = {f"{task.title} ({written(task.points)})": task.points for task in sheet}
    most = written(total(columns.values()))
    for_tutors = tr("Noch zu tun")
    rows = [[tr("Name"), *columns, f"{tr('Summe')} ({most})", for_tutors, "Feedback"]]
    for result in results:
        points = [written(each.points) for each in result.marked] or [""] * len(sheet)
        to_do = [f"{each.task.title}: {each.to_do}" for each in result.marked if each.to_do]
        notes = " ".join([*result.about_files, *to_do]).replace("`", "")
        name = _as_text(result.owner.name)
        rows.append([name, *points, written(result.total), _as_text(notes), result.page])
    content = as_csv(rows, ";" if has_decimal_comma() else ",")
    (folder / TABLE).write_bytes(content)
    owners = {result.page: asdict(result.owner) for result in results}
    record = {"format": FORMAT, "table": _digest(content), "columns": columns, "owners": owners}
    record["notes"] = for_tutors
    (folder / RECORD).write_text(json.dumps(record), encoding="utf-8")


def as_csv(rows: Iterable[Iterable[str]], delimiter: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without that mark Excel garbles umlauts


def _as_text(text: str) -> str:
    """A spreadsheet would take it for a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def keep_if_edited(folder: Path) -> Path | None:
    """Move a table that is not as it was written out of the way, and say where to."""
    table, record = folder / TABLE, folder / RECORD
    if not table.exists():
        return None
    if record.exists() and _digest(table.read_bytes()) in record.read_text(encoding="utf-8"):
        return None
    names = (table.with_stem(f"{table.stem}-edited-{k}") for k in count(1))
    return table.rename(next(name for name in names if not name.exists()))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_table(folder: Path) -> tuple[list[Row], float]:
    """Its rows, and the most points that one can have."""
    if not (folder / TABLE).exists() or not (folder / RECORD).exists():
        raise CourseError(f"there is no {folder / TABLE} yet; mark the FILES first")
    record = json.loads((folder / RECORD).read_bytes())
    # Excel may save it in another encoding, so only ASCII matters: headings, points and pages.
    text = (folder / TABLE).read_bytes().decode("utf-8-sig", errors="replace")
    delimiter = ";" if ";" in text.partition("\n")[0] else ","
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")
    for heading in *record["columns"], "Feedback":
        if heading not in (reader.fieldnames or ()):
            raise CourseError(f"{TABLE} has lost its column {heading!r}")
    rows: dict[str, Row] = {}
    for cells in reader:
        where = f"{TABLE}, line {reader.line_num}"
        page = cells["Feedback"].strip()
        points = [_points(cells[name], most, where) for name, most in record["columns"].items()]
        if not page and set(points) == {None}:
            continue
        if page not in record["owners"] or page in rows:
            raise CourseError(f"{where}: {page!r} under Feedback is unknown, or stands there twice")
        in_all = None if None in points else total(each or 0 for each in points)
        has_note = bool(cells.get(record["notes"], "").strip())
        rows[page] = Row(Owner(**record["owners"][page]), page, in_all, has_note)
    return list(rows.values()), total(record["columns"].values())


def _points(cell: str, most: float, where: str) -> float | None:
    if not cell.strip():
        return None
    digits = cell.strip().replace(",", ".")
    if not re.fullmatch(r"\d+(\.\d+)?", digits) or float(digits) > most:
        raise CourseError(f"{where}: {cell!r} is no number from 0 to {most:g}")
    return float(digits)
