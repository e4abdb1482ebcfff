"""Write what `make sheet` asks for: sheets, their keys, the tutors' table and a notebook."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from rlmbook.language import tr

from .. import ROOT, built, chromium
from ..course import Course, choose_edition
from ..sources.data import named_files
from ..sources.published import dumps
from ..wheel import build_wheel
from . import page, tutors
from .compose import Sheet, with_variant
from .request import Request, requested

FOLDER = ROOT / "_build" / "sheets"


def write(request: Request, course: Course, browser: Browser, folder: Path) -> Iterator[Path]:
    def pdf(html: str, *words: str) -> Path:
        return page.write(browser, html, folder / f"{'-'.join([request.name, *words])}.pdf")

    sheets: list[tuple[Sheet, list[str]]] = [
        (with_variant(request.sheet, variant), [tr("variante-{variant}", variant=variant)])
        for variant in request.variants
    ]
    for sheet, words in sheets or [(request.sheet, [])]:
        yield pdf(page.handout(course, sheet), *words)
        yield pdf(page.key(course, sheet), *words, tr("loesungen"))
    if request.variants:
        yield pdf(tutors.table(course, request.sheet, request.variants), tr("korrektur"))
    yield from _write_notebook(request.sheet, course, folder / f"{request.name}.ipynb")


def _write_notebook(sheet: Sheet, course: Course, path: Path) -> Iterator[Path]:
    path.unlink(missing_ok=True)  # of an earlier sheet with this name
    notebook = sheet.notebook()
    if not notebook:
        return
    path.write_text(dumps(notebook), encoding="utf-8")
    yield path
    yield build_wheel(path.parent)
    for name, file in named_files([notebook], course.files).items():
        (path.parent / name).parent.mkdir(parents=True, exist_ok=True)
        yield Path(shutil.copy(file, path.parent / name))


def remarks(sheet: Sheet, course: Course) -> Iterator[str]:
    """What a lecturer should know before handing it out."""
    shown = [each.task.number for each in sheet.exercises if each.path in course.notebooks]
    public = [number for number in shown if number not in course.withheld]
    if public:
        yield f"The book shows the solutions of {', '.join(public)}; see `withheld` in course.yml."
    for each in sheet.exercises:
        if sheet.exam and (named := sheet.unstated(each)):
            yield f"{each.task.number} names what the exam does not print: {', '.join(named)}."


def main() -> None:
    course = built.claim(FOLDER)
    choose_edition(course)
    try:
        request = requested(course, os.environ)
    except ValueError as error:  # in a variable, or in an exercise of the lecturer's
        raise SystemExit(str(error)) from None
    with chromium.browser() as browser:
        print(*write(request, course, browser, FOLDER), *remarks(request.sheet, course), sep="\n")
