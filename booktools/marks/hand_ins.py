"""Whose files a folder or an archive holds, and the answers in them.

Nothing is unpacked to disk. docs/live-cells.md has the format of a work file.
"""

import json
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from io import FileIO
from os.path import commonprefix
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo, is_zipfile

from rlmbook import language
from rlmbook.exercises.marking import mapping_in, text_in
from rlmbook.language import tr

from ..course import CourseError

KIND, FORMAT = "regularisierung-arbeit", 1
MOST_MEGABYTES = 20  # as in web/work/entries.js
MOST_FILES = 5000
# The name of a folder or the start of a file's, from mod/assign/classes/downloader.php.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<participant>\d+))?_assignsubmission_")
AS_SAVED = re.compile(r"\w+-\w+-\d{4}-\d\d-\d\d")  # as in regularisierung-arbeit-2026-05-12.json
OF_THE_SYSTEM = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")
UTF8_FLAG = 0x800


class Unreadable(Exception):
    """Its argument says why, in the reader's language."""


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    open: Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Owner:
    name: str
    participant: str = ""  # Moodle's number in this assignment, which is not the user's id


@dataclass(frozen=True)
class HandIn:
    owner: Owner
    files: list[File]


@dataclass
class Work:
    """What a student's files say about the exercises that are marked."""

    answers: dict[str, dict[str, Any]] = field(default_factory=dict)  # by number
    read: list[str] = field(default_factory=list)  # names of files
    faults: list[str] = field(default_factory=list)  # one for each other file
    language: str = ""  # of the edition that saved the last file


def hand_ins(source: Path) -> list[HandIn]:
    """By name."""
    files = []
    for file in _files(source):
        if not any(map(OF_THE_SYSTEM.fullmatch, file.path.parts)):
            files.append(file)
        if len(files) > MOST_FILES:
            raise CourseError(f"{source} holds more than {MOST_FILES} files")
    if not files:
        raise CourseError(f"{source} holds no files")
    owned = defaultdict(list)
    for file, owner in zip(files, _owners([file.path for file in files]), strict=True):
        owned[owner].append(file)
    owners = sorted(owned, key=lambda each: (plain_letters(each.name).lower(), repr(each)))
    return [HandIn(owner, owned[owner]) for owner in owners]


def plain_letters(name: str) -> str:
    """Müller as Muller."""
    return unicodedata.normalize("NFKD", name.replace("ß", "ss")).encode("ascii", "ignore").decode()


def _files(source: Path) -> Iterator[File]:
    if source.is_dir():
        for path in filter(Path.is_file, source.rglob("*")):
            yield File(_tidy(path.relative_to(source).as_posix()), partial(FileIO, path))
    elif not source.exists():
        raise CourseError(f"there is no folder or file {source}")
    elif source.suffix.lower() == ".zip" or is_zipfile(source):
        try:
            archive = ZipFile(source)
        except (BadZipFile, OSError, UnicodeError) as error:
            raise CourseError(f"{source} cannot be opened; download it again ({error})") from None
        for member in (each for each in archive.infolist() if not each.is_dir()):
            yield File(_tidy(_name(member)), partial(_open, archive, member))
    else:
        yield File(_tidy(source.name), partial(FileIO, source))


def _name(member: ZipInfo) -> str:
    if not member.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return member.filename.encode("cp437").decode()
    return member.filename


def _tidy(path: str) -> PurePosixPath:
    printable = "".join(sign if sign.isprintable() else " " for sign in path)
    return PurePosixPath(unicodedata.normalize("NFC", printable).replace("\\", "/").lstrip("/"))


def _open(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a limit
        raise BadZipFile("unusual compression")
    return archive.open(member)


def _owners(paths: list[PurePosixPath]) -> list[Owner]:
    """Outside Moodle, a folder is one student's unless it holds work files with chosen names."""
    work_files = defaultdict(list)
    for path in (path for path in paths if path.suffix.lower() == ".json"):
        work_files[path.parent].append(path)

    def place(path: PurePosixPath) -> tuple[str, ...]:
        beside = work_files[path.parent]
        is_personal = len(beside) <= 1 or all(AS_SAVED.match(each.name) for each in beside)
        folders = path.parent.parts
        return folders if folders and is_personal else (*folders, path.stem)

    places = [*map(place, paths)]
    shared = len(commonprefix([each[:-1] for each in places]))  # folders around them all
    owners = []
    for path, each in zip(paths, places, strict=True):
        if moodle := next(filter(None, map(MOODLE.match, path.parts)), None):
            owners.append(Owner(moodle["name"], moodle["participant"] or ""))
        else:
            owners.append(Owner("/".join(each[shared:])))
    return owners


def read(hand_in: HandIn, numbers: Collection[str]) -> Work:
    """Of several files, each exercise gets the answer that was saved last."""
    work = Work()
    found = []
    for file in sorted(hand_in.files, key=lambda file: file.path):
        name = file.path.name.rpartition("_assignsubmission_file_")[2]
        try:
            content = _content(file)
        except Unreadable as cause:
            work.faults.append(f"{name}: {cause}")
            continue
        work.read.append(name)
        found.append(content["entries"])
        edition = content.get("language", language.ORIGINAL)
        work.language = edition if edition in language.languages() else ""
    for number in numbers:
        answers = [mapping_in(entries.get(f"answers/{number}")) for entries in found]
        edits = [edit for entries in found for edit in _edits(entries, number)]
        answer = dict(max(answers, key=_saved, default={}))
        if edits:
            answer["edited"] = max(edits, key=_saved).get("source")
        work.answers[number] = answer
    return work


def _saved(entry: Any) -> float:
    saved = entry.get("saved")
    return saved if isinstance(saved, int | float) else bool(entry)


def _edits(entries: dict[str, Any], number: str) -> Iterator[dict[str, Any]]:
    """Those of the cell that checks this exercise."""
    for entry in entries.values():
        edits = mapping_in(entry).get("edits")
        for edit in edits if isinstance(edits, list) else []:
            if f'check("{number}"' in text_in(mapping_in(edit).get("original")):
                yield edit


def _content(file: File) -> dict[str, Any]:
    most = MOST_MEGABYTES * 10**6
    try:
        with file.open() as opened:
            data = opened.read(most + 1)
    except (OSError, BadZipFile, RuntimeError, EOFError, zlib.error) as error:
        raise Unreadable(tr("Die Datei lässt sich nicht öffnen ({error}).", error=error)) from None
    if len(data) > most:
        raise Unreadable(tr("Die Datei ist größer als {most} MB.", most=MOST_MEGABYTES))
    if not data.strip():
        raise Unreadable(tr("Die Datei ist leer."))
    foreign = tr("Das ist keine Datei aus „Meine Arbeit“.")
    if file.path.suffix.lower() == ".zip":
        raise Unreadable(f"{foreign} {tr('Ein Archiv muss zuerst entpackt werden.')}")
    try:
        content = json.loads(data, parse_float=_number)
    except (ValueError, RecursionError):
        is_ours = KIND.encode() in data[:200] or file.path.suffix.lower() == ".json"
        damaged = tr("Die Datei ist beschädigt: Sie enthält kein vollständiges JSON in UTF-8.")
        raise Unreadable(damaged if is_ours else foreign) from None
    if not isinstance(content, dict) or content.get("kind") != KIND:
        raise Unreadable(foreign)
    entries = content.get("entries")
    if content.get("format") != FORMAT or not _are_known(entries):
        raise Unreadable(
            tr("Die Datei ist beschädigt, oder eine neuere Fassung des Buchs hat sie gesichert.")
        )
    return content


def _number(digits: str) -> float:
    """As in the page's JavaScript, line 4.0 is line 4."""
    value = float(digits)
    return int(value) if value.is_integer() else value


def _are_known(entries: Any) -> bool:
    """A garbled entry must not pass for a missing answer."""
    return isinstance(entries, dict) and all(
        mapping_in(entry).get("format") == FORMAT for entry in entries.values()
    )
