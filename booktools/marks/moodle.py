"""The marks and the feedback, in the two files that a Moodle assignment takes.

The forms are those of mod/assign/feedback/offline/importgradeslib.php and of
mod/assign/feedback/file/importziplib.php.
"""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..course import CourseError
from .hand_ins import Owner
from .pages import FEEDBACK
from .table import TABLE, as_csv, read_table

GRADES, ARCHIVE = "moodle-grades.csv", "moodle-feedback.zip"
# Moodle writes and expects the headings in the language of its interface.
IDENTIFIER = "Identifier", "ID"
GRADE = "Grade", "Bewertung"
MOST = "Maximum Grade", "Maximum grade", "Bestwertung"
GROUP = "Group", "Gruppe"
Line = dict[str, str]


def export(folder: Path, worksheet: Path) -> Iterator[str]:
    """Fill the grading worksheet from the table as it now is. Yields what to tell the lecturer."""
    rows, most = read_table(folder)
    headings, lines = _read(worksheet)
    grade = next(name for name in GRADE if name in headings)
    for maximum in {_cell(line, MOST) for line in lines} - {""}:
        if not re.fullmatch(rf"{most:.2f}0*", maximum.replace(",", ".")):
            yield f"Moodle's maximum grade is {maximum}, but the points add up to {most:g}."

    matches = [(row, _lines_of(row.owner, lines)) for row in rows]
    claimed = [_participant(line) for _, found in matches for line in found]
    graded = 0
    with ZipFile(folder / ARCHIVE, "w", ZIP_DEFLATED) as archive:
        for row, found in matches:
            if not found or any(claimed.count(_participant(line)) > 1 for line in found):
                yield f"Enter by hand: {row.owner.name} matches no participant, or not alone."
                continue
            if row.total is None:
                yield f"No grade yet: {row.owner.name} has an empty cell in {TABLE}."
            for line in found:
                name = f"{Path(row.page).stem}_{_participant(line)}_assignsubmission_file_"
                archive.write(folder / FEEDBACK / row.page, f"{name}feedback.html")
                if row.total is not None:
                    line[grade] = f"{row.total:g}"  # Moodle reads a point in every language
                    graded += 1
    if noted := [row.owner.name for row in rows if row.has_note and row.total is not None]:
        yield f"Graded, but with a note for a tutor in {TABLE}: {', '.join(noted)}."
    if absent := [_cell(line, IDENTIFIER) for line in lines if _participant(line) not in claimed]:
        yield f"No grade, since no hand-in was found: {', '.join(absent)}."
    cells = ([line[heading] for heading in headings] for line in lines)
    (folder / GRADES).write_bytes(as_csv([headings, *cells], ","))
    yield f"{folder / GRADES} has grades for {graded} of {len(lines)} participants."
    yield f"{folder / ARCHIVE} has their feedback."


def _read(worksheet: Path) -> tuple[list[str], list[Line]]:
    advice = "use the grading worksheet as Moodle gives it, in its English or German interface"
    try:
        text = worksheet.read_bytes().decode("utf-8-sig")
        reader = csv.DictReader(io.StringIO(text, newline=""), restval="")
        lines = list(reader)
    except OSError as error:
        raise CourseError(f"WORKSHEET: {error}") from None
    except (UnicodeError, csv.Error) as error:
        raise CourseError(f"{worksheet.name}: {error}; {advice}") from None
    headings = list(reader.fieldnames or ())
    for names in IDENTIFIER, GRADE:
        if not set(names) & set(headings):
            raise CourseError(f"{worksheet.name} has no column {' or '.join(names)}; {advice}")
    return headings, lines


def _cell(line: Line, names: tuple[str, ...]) -> str:
    return next((line[name] for name in names if name in line), "")


def _participant(line: Line) -> str:
    return re.sub(r"\D", "", _cell(line, IDENTIFIER))


def _lines_of(owner: Owner, lines: list[Line]) -> list[Line]:
    """A group's members, or one participant. A group's number is no participant's."""
    name = _bare(owner.name)
    if not name:
        return []
    if members := [line for line in lines if _bare(_cell(line, GROUP)) == name]:
        return members
    if owner.participant:
        # In anonymous marking the name is the identifier's "Participant".
        numbered = [line for line in lines if _participant(line) == owner.participant]
        return [line for line in numbered if {name, name + owner.participant} & _names(line)]
    named = [line for line in lines if name in _names(line)]
    return named if len(named) == 1 else []


def _names(line: Line) -> set[str]:
    """Which columns name a participant depends on the site's settings."""
    return {_bare(cell) for cell in line.values() if isinstance(cell, str)}


def _bare(name: str) -> str:
    """Moodle drops some signs from the names of files."""
    return re.sub(r"[\W_]", "", name).casefold()
