"""Set a sheet's boxes and Markdown as a page and print it. This needs no build of the book."""

from collections.abc import Mapping
from html import escape
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from ..course import Course
from ..site.course_site import as_html, byline
from ..sources.boxes import Block
from ..sources.markup import block_html

STYLE = Path(__file__).with_name("sheet.css")
MATHJAX = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax" / "tex-chtml.js"


def html(course: Course, title: str, blocks: list[Block], details: Mapping[str, str] = {}) -> str:
    """A detail without text is a line to write on."""
    head = "".join(
        f'<p class="{"detail" if text else "blank"}"><b>{label}:</b> {as_html(text)}</p>'
        for label, text in details.items()
    )
    return f"""<!doctype html><html lang="de"><meta charset="utf-8"><title>{escape(title)}</title>
        <link rel="stylesheet" href="{STYLE.as_uri()}"><script src="{MATHJAX.as_uri()}"></script>
        <header><p>{as_html(course.title)}</p>{byline(course, on_paper=True)}</header>
        <h1>{as_html(title)}</h1><div class="details">{head}</div>
        {"".join(map(block_html, blocks))}"""


def write(browser: Browser, source: str, path: Path) -> None:
    with TemporaryDirectory() as folder, browser.new_page() as page:
        file = Path(folder, "sheet.html")
        file.write_text(source, "utf-8")
        page.goto(file.as_uri(), timeout=0)  # setting the formulas takes as long as it takes
        page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready)")
        page.pdf(path=path, prefer_css_page_size=True, tagged=True)
