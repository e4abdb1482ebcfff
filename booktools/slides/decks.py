"""Write the lecture's chapters as reveal.js decks into the built site, with a plan for them."""

import re
import shutil
from html import escape
from pathlib import Path

from .. import SITE, built, node, parts
from ..course import LINK, Course
from ..site.course_site import as_html
from ..sources.boxes import Block
from ..sources.execution import executed
from ..sources.markup import block_html, markdown
from .storyboard import Slide, storyboard

MINUTES = 90
LECTURE = "Die Vorlesung"  # the part of _toc.yml
NO_SLIDES = "The course has none of the lecture's chapters, so there are no slides."
SCRIPTS = "mathjax/tex-chtml.js", "slides.js"


def _inline(text: str) -> str:
    return str(markdown.renderInline(LINK.sub(r"\g<text>", text)))


def _part(part: Block, stepwise: bool) -> str:
    if isinstance(part, str):
        return f'<div class="part{" fragment" * stepwise}">{block_html(part)}</div>'
    answer = "".join(map(block_html, part.body))
    return (
        f'<div class="part option"><p>{_inline(part.title)}</p>'
        f'<div class="fragment {part.kind}">{answer}</div></div>'
    )


def _section(slide: Slide) -> str:
    body = "".join(
        _part(part, slide.kind == "beweis" and k > 0) for k, part in enumerate(slide.parts)
    )
    later = " fragment custom" * (slide.kind == "bild" and bool(slide.parts))  # after the guess
    figure = f'<div class="picture{later}" data-prevent-swipe>{slide.figure}</div>'
    return (
        f'<section class="{slide.kind}{" extra" * slide.extra}"><h2>{_inline(slide.title)}</h2>'
        f'<div class="parts">{body}</div>{slide.figure and figure}</section>'
    )


def _page(title: str, head: str, body: str) -> str:
    return (
        f'<!doctype html><html lang="de"><meta charset="utf-8"><title>{escape(title)}</title>'
        '<meta name="viewport" content="width=device-width">'
        f'<link rel="icon" href="../_static/favicon.svg">{head}'
        f'<link rel="stylesheet" href="slides.css">{body}'
    )


def deck(slides: list[Slide], chapter_page: str, before: str, after: str) -> str:
    """The chapter's page has the sources of the cells, which dragging needs."""
    (cells,) = re.findall(r'<script[^>]* id="live-cells".*?</script>', chapter_page, re.S)
    styles = "reveal.css", "../_static/explorer.css", "../_static/live.css"
    scripts = [f"../_static/{name}" for name in SCRIPTS]
    return _page(
        slides[0].title,
        "".join(f'<link rel="stylesheet" href="{name}">' for name in styles),
        f'<div class="reveal" data-before="{before}" data-after="{after}"><div class="slides">'
        f"{''.join(map(_section, slides))}</div></div>{cells}"
        "<script>MathJax = { options: { enableMenu: false } }</script>"
        + "".join(f'<script src="{name}"></script>' for name in scripts),
    )


def plan(course: Course, decks: dict[str, list[Slide]]) -> str:
    """The minutes are shared out by the weights of the planned slides."""
    total = sum(slide.weight for slides in decks.values() for slide in slides if not slide.extra)
    rows, spent = "", 0.0
    for file, slides in decks.items():
        start = round(MINUTES * spent / total)
        spent += sum(slide.weight for slide in slides if not slide.extra)
        named = [slide for slide in slides if slide.kind in ("aussage", "bild", "frage")]
        planned, extra = (
            ", ".join(
                dict.fromkeys(_inline(s.title.partition(" (")[0]) for s in named if s.extra == kind)
            )
            for kind in (False, True)
        )
        rows += (
            f"<tr><td>{start}–{round(MINUTES * spent / total)}"
            f'<th><a href="{file}">{_inline(slides[0].title)}</a><td>{planned}<td>{extra}'
        )
    return _page(
        course.title,
        "",
        f'<main class="plan"><h1>{as_html(course.title)}: Plan für {MINUTES} Minuten</h1><table>'
        f"<tr><th>Minute<th>Folien<th>Im Plan<th>Zusatz am Ende des Kapitels{rows}</table>"
        "<p>Bild ↓ geht weiter, auch ins nächste Kapitel, Bild ↑ zurück. N überspringt den Rest "
        "eines Kapitels, F schaltet ins Vollbild, O zeigt alle Folien.</p></main>",
    )


def lecture(course: Course) -> list[Path]:
    return [path for path in course.notebooks if parts().get(f"chapters/{path.stem}") == LECTURE]


def write(course: Course, site: Path = SITE) -> Path:
    """Returns the plan, which links to the decks."""
    if not (paths := lecture(course)):
        raise SystemExit(NO_SLIDES)
    if not node.install():
        raise SystemExit(f"{node.MISSING}, and the slides need it for reveal.js.")
    notebooks, folder = executed(paths, course.withheld), site / "folien"
    decks = {f"{path.stem}.html": storyboard(notebooks[path]) for path in paths}
    folder.mkdir(exist_ok=True)
    runtime = (site / "_static/live/runtime.json").read_text(encoding="utf-8")
    node.bundle("slides.js", site / "_static/slides.js", f"--define:RUNTIME={runtime}")
    shutil.copy(node.MODULES / "reveal.js" / "dist" / "reveal.css", folder)
    shutil.copy(Path(__file__).with_name("slides.css"), folder)
    files = ["index.html", *decks, "index.html"]
    for before, (file, slides), after in zip(files, decks.items(), files[2:], strict=False):
        page = (site / "chapters" / file).read_text(encoding="utf-8")
        (folder / file).write_text(deck(slides, page, before, after), encoding="utf-8")
    (folder / "index.html").write_text(plan(course, decks), encoding="utf-8")
    return folder / "index.html"


def main() -> None:
    course = built.course_of()
    # Such a course is no fault, or `make site` would fail for it.
    print(write(course) if lecture(course) else NO_SLIDES)
    built.finish(course)
