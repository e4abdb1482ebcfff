"""Mark the hand-ins in $FILES, and fill Moodle's $WORKSHEET; docs/marking.md has the variables."""

import os
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from playwright.sync_api import Browser

from rlmbook import language
from rlmbook.language import tr

from .. import ROOT, built, chromium, collect_garbage_rarely
from ..course import Course, CourseError, choose_edition, exercises_named
from ..sheet.marks import in_scheme, read_points
from . import moodle
from .formulas import with_formulas
from .hand_ins import HandIn, Owner, hand_ins, plain_letters
from .pages import FEEDBACK, feedback
from .results import Result, Task, result_of, tasks
from .summary import summary
from .table import TABLE, keep_if_edited, write_table

FOLDER = ROOT / "_build" / "marks"
SUMMARY = "summary.html"
USAGE = 'make marks FILES=folder EXERCISES="3.1 3.4 3.6" POINTS="4 6 8"'


def requested(
    course: Course, variables: Mapping[str, str]
) -> tuple[list[HandIn], dict[str, float]]:
    """The hand-ins, and each exercise's points."""
    for name in "FILES", "EXERCISES", "POINTS":
        if not variables.get(name, "").strip():
            raise CourseError(f"{name} is missing, as in: {USAGE}")
    numbers = exercises_named(variables["EXERCISES"].split(), course.own)
    points = dict(zip(numbers, read_points(variables["POINTS"], numbers), strict=True))
    return hand_ins(Path(variables["FILES"]).expanduser()), points


def mark(
    course: Course,
    handed_in: list[HandIn],
    points: dict[str, float],
    browser: Browser,
    folder: Path,
) -> Iterator[str]:
    """Write the table, the feedback and the summary. Yields what to tell the lecturer."""
    sheet = tasks(points, course.own)
    names = _page_names([each.owner for each in handed_in])
    results = [result_of(each, name, sheet) for each, name in zip(handed_in, names, strict=True)]
    pages = _feedback_pages(course, sheet, results, browser)
    [overview] = with_formulas(browser, sheet, [summary(sheet, results, tr(course.title))])

    # Only now, so that a run which fails leaves the last one whole.
    if kept := keep_if_edited(folder):
        yield f"{TABLE} had been edited, and is now {kept}."
    write_table(folder, sheet, results)
    for name in moodle.GRADES, moodle.ARCHIVE:
        (folder / name).unlink(missing_ok=True)
    shutil.rmtree(folder / FEEDBACK, ignore_errors=True)
    (folder / FEEDBACK).mkdir()
    for name, text in pages.items():
        (folder / FEEDBACK / name).write_text(text, encoding="utf-8")
    (folder / SUMMARY).write_text(overview, encoding="utf-8")
    yield from (str(folder / name) for name in (TABLE, SUMMARY, FEEDBACK))
    yield from _report(course, sheet, results)


def _page_names(owners: list[Owner]) -> list[str]:
    """In ASCII, and distinct also where a file system ignores case."""
    names = []
    seen: Counter[str] = Counter()
    for owner in owners:
        words = re.findall(r"[A-Za-z0-9]+", plain_letters(f"{owner.name[:80]} {owner.participant}"))
        stem = "-".join(words) or "feedback"
        seen[stem.lower()] += 1
        repeat = seen[stem.lower()]
        names.append(f"{stem}.html" if repeat == 1 else f"{stem}.{repeat}.html")
    return names


def _feedback_pages(
    course: Course, sheet: list[Task], results: list[Result], browser: Browser
) -> dict[str, str]:
    """By name, each in the edition that its student has used."""
    first = language.current()
    editions = defaultdict(list)
    for result in results:
        editions[result.work.language or first].append(result)
    pages: dict[str, str] = {}
    for edition, theirs in editions.items():
        with language.using(edition):
            own_sheet = sheet
            if edition != first:
                own_sheet = tasks({task.number: task.points for task in sheet}, course.own)
                theirs = [result_of(each.hand_in, each.page, own_sheet) for each in theirs]
            documents = (feedback(each, tr(course.title)) for each in theirs)
            drawn = with_formulas(browser, own_sheet, documents)
            pages |= zip((each.page for each in theirs), drawn, strict=True)
    return pages


def _report(course: Course, sheet: list[Task], results: list[Result]) -> Iterator[str]:
    unread = sum(not result.marked for result in results)
    marked_ones = [each for result in results for each in result.marked]
    by_hand = sum(each.share is None for each in marked_ones)
    doubtful = sum(bool(each.to_do) for each in marked_ones) - by_hand
    yield (
        f"Hand-ins: {len(results)}, unreadable: {unread}. "
        f"Answers to mark by hand: {by_hand}, to look over: {doubtful}."
    )
    for task in sheet if marked_ones else []:
        if not any(each.marking for each in marked_ones if each.task is task):
            yield f"Nobody has answered {task.number}. Is it the right exercise?"
    for task in sheet:
        found = task.answering
        if found and found.kind == "numbers" and in_scheme(str(found.variants[0].solution)):
            yield f"{task.number} has a marking scheme. Only the part in its fields was marked."
    if public := [task.number for task in sheet if task.number not in course.withheld]:
        yield f"{course.name} does not withhold {', '.join(public)}: the book shows the solutions."


def main() -> None:
    collect_garbage_rarely()
    course = built.claim(FOLDER)
    choose_edition(course)
    worksheet = os.environ.get("WORKSHEET", "").strip()
    try:
        if os.environ.get("FILES") or not worksheet:
            handed_in, points = requested(course, os.environ)
            with chromium.browser() as browser:
                for line in mark(course, handed_in, points, browser, FOLDER):
                    print(line)
        if worksheet:
            print(*moodle.export(FOLDER, Path(worksheet).expanduser()), sep="\n")
    except (CourseError, OSError) as error:  # such as a table that Excel still has open
        raise SystemExit(str(error)) from None
