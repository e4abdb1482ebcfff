"""A Sphinx extension that gives the site the title, the names and the chapters of course.yml."""

import re
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx_external_toc.api import Document, FileItem, TocTree

from rlmbook.language import tr

from .. import pages
from ..course import OWN, Course, load_or_exit
from ..sources.guides import GUIDES, for_course, shortened
from ..sources.published import dumps, loads


def byline(course: Course, on_paper: bool = False) -> str:
    """Author, contact and repository as HTML, or "" if none is set."""
    contact = escape(course.contact)
    if re.fullmatch(r"[\w.+-]+@[\w.-]+", course.contact):
        contact = f'<a href="mailto:{contact}">{contact}</a>'
    elif re.fullmatch(r"https?://\S+", course.contact):
        contact = f'<a href="{contact}">{contact}</a>'
    address = escape(course.repository)
    source = address and f'<a href="{address}">{address if on_paper else tr("Quelltext")}</a>'
    line = " · ".join(filter(None, [escape(course.author), contact, source]))
    return line and f'<p class="byline mathjax_ignore">{line}</p>'


def as_html(text: str) -> str:
    return f'<span class="mathjax_ignore">{escape(text)}</span>'


def name_site(app: Sphinx, config: Config) -> None:
    course = load_or_exit()
    config.project = config.html_title = config.html_short_title = tr(course.title)
    config.author = course.author
    config.course_byline = byline(course)
    config.course_content = [*course.pages, *sorted(course.withheld)]
    options = config.html_theme_options
    options["logo"] = {"text": as_html(config.html_title)}
    credit = tr("Ein unabhängiger Begleiter zur Vorlesung „Regularisierung“ von Thomas Kesselheim.")
    options["extra_footer"] = f"{byline(course)}{credit} {options.get('extra_footer', '')}"
    options["search_bar_text"] = tr("Im Buch suchen …")
    config.nb_code_prompt_show = tr("Code anzeigen")
    config.nb_code_prompt_hide = tr("Code verbergen")


def choose_chapters(app: Sphinx, config: Config) -> None:
    course = load_or_exit()
    dropped = set(pages()) - set(course.pages)
    toc = config.external_site_map
    if own := [page for page, part in course.parts.items() if part == OWN]:
        toc.root.subtrees.insert(1, TocTree([*map(FileItem, own)], caption=OWN, titlesonly=True))
        toc.update({page: Document(page) for page in own})
        config.exclude_patterns = [
            p for p in config.exclude_patterns if p.removesuffix(".ipynb") not in own
        ]
    for part in toc.root.subtrees:
        part.items = [page for page in part.items if page not in dropped]
        part.caption = tr(part.caption)
    toc.root.subtrees = [part for part in toc.root.subtrees if part.items]
    for page in dropped & set(toc):
        del toc[page]
    config.exclude_patterns += [f"{page}.*" for page in sorted(dropped)]


def unlink_dropped(app: Sphinx, docname: str, source: list[str]) -> None:
    path, course = Path(app.env.doc2path(docname)), load_or_exit()
    if path.stem in GUIDES and path.suffix == ".ipynb":
        source[0] = dumps(for_course(loads(source[0]), path.stem, course.taught))
    elif path.stem in GUIDES:
        source[0] = shortened(source[0], course.taught)
    source[0] = course.unlinked(source[0])


def title_front_page(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname == app.config.root_doc:
        heading = next(doctree.findall(nodes.title))
        heading[:] = [nodes.inline("", app.config.html_title, classes=["mathjax_ignore"])]
        names = nodes.raw("", app.config.course_byline, format="html")
        heading.parent.insert(heading.parent.index(heading) + 1, names)


def escape_titles(app: Sphinx, name: str, template: str, context: Any, doctree: Any) -> None:
    """The theme writes these into the page as they are."""
    for key in {"pagetitle", "root_title"} & set(context):
        context[key] = as_html(context[key])
    if name == "search":
        context["title"] = escape(app.config.html_title)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("course_byline", "", "env")
    app.add_config_value("course_content", [], "env")  # when it changes, every page is read again
    app.connect("config-inited", name_site)
    app.connect("config-inited", choose_chapters, priority=910)  # after _toc.yml is read
    app.connect("source-read", unlink_dropped, priority=200)  # while links still name their file
    app.connect("doctree-read", title_front_page, priority=400)  # before titles are collected
    app.connect("html-page-context", escape_titles, priority=900)
    return {"parallel_read_safe": True}
