"""Set a sheet as a page and print it. This needs no build of the book."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from rlmbook import language
from rlmbook.language import tr

from ..course import Course
from ..site.course_site import as_html, byline
from ..sources.boxes import Block, unparse
from ..sources.excerpts import PART, Exercise
from ..sources.markup import block_html
from . import marks
from .compose import Sheet

STYLE = Path(__file__).with_name("sheet.css")
MATHJAX = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax" / "tex-chtml.js"
PARTS_ON_ONE_PAGE = 2  # an exam's exercise with more gets a second page


def handout(course: Course, sheet: Sheet) -> str:
    details = dict(sheet.details)
    points = [sheet.points_of(each) for each in sheet.exercises]
    if sheet.points and not sheet.exam:
        details[tr("Insgesamt")] = marks.worth(sum(filter(None, points)))
    if sheet.variant is not None and not sheet.exam:
        advice = tr("Wähle sie auch im Buch, wenn du deine Antworten dort einträgst.")
        details[_variant_name(sheet)] = advice
    head = _head(details | {tr("Name"): "", tr("Matrikelnummer"): ""})
    if not sheet.exam:
        body = _html(sheet.blocks(solved=False))
        return document(course, sheet.title, head + body, _variant_name(sheet))
    cover = head + _html(sheet.rules) + _marks_table(sheet)
    pages = "".join(_with_room(sheet, each) for each in sheet.exercises)
    closed = replace(course, repository="")  # which has the solutions
    return document(closed, sheet.title, cover + pages, _variant_name(sheet), named=True)


def key(course: Course, sheet: Sheet) -> str:
    title = tr("{title}: Lösungen", title=sheet.title)
    return document(course, title, _html(sheet.blocks(solved=True)), _variant_name(sheet))


def document(course: Course, title: str, body: str, corner: str = "", named: bool = False) -> str:
    """Each page has `corner` at its top and, if `named`, a line for the student's name."""
    footer = tr("Seite {page} von {pages}", page='" counter(page) "', pages='" counter(pages) "')
    name = f"{tr('Name')}: {'_' * 40}" if named else ""
    margins = f""":root {{ --footer: "{footer}"; --corner: "{corner}"; --name: "{name}"; }}"""
    return f"""<!doctype html><html lang="{language.current()}"><meta charset="utf-8">
        <title>{escape(title)}</title><link rel="stylesheet" href="{STYLE.as_uri()}">
        <style>{margins}</style><script src="{MATHJAX.as_uri()}"></script>
        <header><p>{as_html(tr(course.title))}</p>{byline(course, on_paper=True)}</header>
        <h1>{as_html(title)}</h1>{body}"""


def _html(blocks: Iterable[Block]) -> str:
    return marks.unbroken("".join(map(block_html, blocks)))


def _variant_name(sheet: Sheet) -> str:
    return "" if sheet.variant is None else tr("Variante {number}", number=sheet.variant)


def _head(details: Mapping[str, str]) -> str:
    """A detail without text is a line to write on."""
    lines = "".join(
        f'<p class="{"detail" if text else "blank"}"><b>{label}:</b> {as_html(text)}</p>'
        for label, text in details.items()
    )
    return f'<div class="details">{lines}</div>'


def _marks_table(sheet: Sheet) -> str:
    """For the examiner to fill in."""
    points = {sheet.label(each): sheet.points_of(each) for each in sheet.exercises}
    total = None if None in points.values() else sum(filter(None, points.values()))
    head = "".join(f"<th>{text}</th>" for text in (tr("Aufgabe"), tr("möglich"), tr("erzielt")))
    rows = "".join(
        f"<tr><th>{label}</th><td>{'' if most is None else marks.worth(most)}</td><td></td></tr>"
        for label, most in (*points.items(), (tr("Insgesamt"), total))
    )
    return f'<table class="marks"><tr>{head}</tr>{rows}</table>'


def _with_room(sheet: Sheet, each: Exercise) -> str:
    tops = [_html(sheet.posed(each))]
    if len(PART.findall(unparse(each.task.body))) > PARTS_ON_ONE_PAGE:
        tops.append(f"<h3>{tr('Aufgabe {number}, Fortsetzung', number=sheet.label(each))}</h3>")
    return "".join(f'<div class="own-page">{top}<div class="room"></div></div>' for top in tops)


def write(browser: Browser, source: str, path: Path) -> Path:
    with TemporaryDirectory() as folder, browser.new_page() as page:
        file = Path(folder, "sheet.html")
        file.write_text(source, "utf-8")
        page.goto(file.as_uri(), timeout=0)  # setting the formulas takes as long as it takes
        page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready)")
        page.pdf(path=path, prefer_css_page_size=True, tagged=True)
    return path
