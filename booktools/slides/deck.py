"""The slides as one page for reveal.js, and their plan as another."""

import json
import re
from collections.abc import Callable
from html import escape
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from .. import notebooks
from ..course import Course
from ..site.cells import live_cells
from ..site.course_site import as_html, byline
from ..sources.execution import executed
from ..sources.markup import block_html, inline_html
from ..sources.published import Notebook, published
from . import included
from .source import Item, Slide, SlideError

DECK = "vorlesung.html"
STYLES = "reveal.css", "../_static/explorer.css", "../_static/live.css"
SCRIPTS = "../_static/mathjax/tex-chtml.js", "../_static/slides.js"


class Decks(NamedTuple):
    """Notes may give answers away, so the site's deck has none."""

    public: str
    with_notes: str


def anchor(chapter: Path) -> str:
    return f"kapitel-{int(chapter.stem[:2])}"


def _heading(chapter: Path) -> str:
    return str(re.findall(r"^# (.*)", published(chapter).cells[0].source, re.M)[0])


def _picture(slide: Slide, notebook: Notebook | None) -> tuple[included.Figure | None, str]:
    """The slide's figure and its HTML. One panel stands beside the text, and two below it."""
    items = [item for item in slide.items if item.kind == "figure"]
    if not items:
        return None, ""
    if len(items) > 1 or not (slide.chapter and notebook):
        raise SlideError(items[-1].line, "a slide has one figure, from the `# Kapitel` above it")
    (item,) = items
    name, _, rest = item.text.partition(" ")
    figure = included.figure(name, notebook, item)
    settings = included.settings(rest, item.line)
    panel = settings.pop("panel", "")
    later = settings.pop("later", "")
    panels = [str(number) for number in range(1, figure.panels + 1)]
    for number in panel, later:
        if number and number not in panels:
            raise SlideError(item.line, f"{name} has no panel {number}")
    if later and not any(each.kind == "click" for each in slide.items):
        raise SlideError(item.line, f"panel {later} waits for a @click, but the slide has none")
    start = {control["name"]: control["start"] for control in figure.controls}
    position = json.dumps(start | figure.position(settings, item.line))
    side = "beside" if panel or figure.panels == 1 else "below"
    return figure, (
        f'<div class="picture {side}" data-figure="{name}" data-cells="{slide.chapter.stem}" '
        f'data-panel="{panel}" data-later="{later}" data-position="{escape(position)}" '
        f'style="--shape: {figure.shape:.5f}" data-prevent-swipe>{figure.html}</div>'
    )


def _click(item: Item, figure: included.Figure | None) -> str:
    settings = included.settings(item.text, item.line)
    if settings and not figure:
        raise SlideError(item.line, "this click would move a figure, but the slide has none")
    position = json.dumps(figure.position(settings, item.line) if figure else {})
    return f'</div><div class="fragment" data-position="{escape(position)}">'


def _content(slide: Slide, course: Course, texts: included.Texts, notebook: Notebook | None) -> str:
    """What the hall sees of a slide."""
    figure, picture = _picture(slide, notebook)
    html: dict[str, Callable[[Item], str]] = {
        "text": lambda item: block_html(item.text),
        "box": texts.box,
        "formula": texts.formula,
        "click": lambda item: _click(item, figure),
        "course": lambda _: f"<h1>{as_html(course.title)}</h1>{byline(course, on_paper=True)}",
    }
    words = "".join(html[item.kind](item) for item in slide.items if item.kind in html)
    # A <section> inside another would be a slide of its own.
    words = re.sub(r"<(/?)section\b", r"<\1article", words)
    title = inline_html(slide.title)
    return f'<h2>{title}</h2><div class="words"><div>{words}</div></div>{picture}'


def _footer(slide: Slide, number: str, chapter: Notebook | None) -> str:
    address = "../index.html"
    if slide.chapter and chapter:
        place = included.anchor_in_book(slide, chapter)
        address = f"../chapters/{slide.chapter.stem}.html#{place}".removesuffix("#")
    elif named := [item for item in slide.items if item.kind == "book"]:
        raise SlideError(named[0].line, "@book names a place in the `# Kapitel` above it")
    return (
        f'<footer><a href="{address}" target="_blank">Im Buch</a>'
        f'<button class="back" aria-label="Zurück">‹</button>{number}'
        '<button class="on" aria-label="Weiter">›</button></footer>'
    )


def _page(title: str, body: str, styles: tuple[str, ...], scripts: tuple[str, ...]) -> str:
    return (
        f'<!doctype html><html lang="de"><meta charset="utf-8"><title>{escape(title)}</title>'
        '<meta name="viewport" content="width=device-width">'
        '<link rel="icon" href="../_static/favicon.svg">'
        + "".join(f'<link rel="stylesheet" href="{name}">' for name in (*styles, "slides.css"))
        + f"{body}<script>MathJax = {{ options: {{ enableMenu: false }} }}</script>"
        + "".join(f'<script src="{name}"></script>' for name in scripts)
    )


def decks(course: Course, slides: list[Slide]) -> Decks:
    """With the code of each chapter that has a figure here, which dragging a point needs."""
    drawn = (each.chapter for each in slides if any(item.kind == "figure" for item in each.items))
    ran = executed(filter(None, drawn), course.withheld)
    cells = "".join(
        f'<script type="application/json" id="cells-{path.stem}">'
        f"{live_cells(path.stem, notebook)}</script>"
        for path, notebook in ran.items()
    )

    def page(sections: str) -> str:
        body = f'<div class="reveal"><div class="slides">{sections}</div></div>{cells}'
        return _page(course.title, body, STYLES, SCRIPTS)

    texts = included.Texts(notebooks(), course.own)
    public = with_notes = ""
    begun: dict[Path | None, Notebook] = {}
    for number, slide in enumerate(slides, start=1):
        attributes = f'data-timing="{60 * slide.minutes}"'
        if slide.chapter and slide.chapter not in begun:
            attributes += f' id="{anchor(slide.chapter)}"'
            begun[slide.chapter] = published(slide.chapter)
        notebook = ran.get(slide.chapter) if slide.chapter else None
        content = _content(slide, course, texts, notebook)
        content += _footer(slide, f"{number} / {len(slides)}", begun.get(slide.chapter))
        notes = f'<aside class="notes">{block_html(slide.notes)}</aside>'
        public += f"<section {attributes}>{content}</section>"
        with_notes += f"<section {attributes}>{content}{notes}</section>"
    return Decks(page(public), page(with_notes))


def plan(course: Course, slides: list[Slide]) -> str:
    starts = [0, *accumulate(slide.minutes for slide in slides)]
    rows = ""
    for chapter, numbered in groupby(enumerate(slides), key=lambda pair: pair[1].chapter):
        rows += f"<tr><th colspan=3>{inline_html(_heading(chapter))}" if chapter else ""
        rows += "".join(
            f"<tr><td>{starts[k]}–{starts[k + 1]}<td>{k + 1}"
            f'<td><a href="{DECK}#/{k + 1}">{inline_html(slide.title)}</a>'
            for k, slide in numbered
        )
    body = (
        f'<main class="plan"><h1>{as_html(course.title)}: Plan für {starts[-1]} Minuten</h1>'
        f'<p><a href="{DECK}">Folien starten</a> · <a href="folien.pdf">Folien als PDF</a> · '
        '<a href="../index.html">Zum Buch</a></p>'
        "<p>Ein Klick oder Bild ↓ geht weiter, Bild ↑ zurück. F schaltet ins Vollbild, "
        "O zeigt alle Folien, und B macht das Bild schwarz.</p>"
        f"<table><tr><th>Minute<th>Folie<th>Titel{rows}</table></main>"
    )
    return _page(course.title, body, (), SCRIPTS[:1])


def redirect(target: str) -> str:
    return (
        '<!doctype html><html lang="de"><meta charset="utf-8"><title>Folien</title>'
        f'<meta http-equiv="refresh" content="0; url={target}"><a href="{target}">Zu den Folien</a>'
    )
