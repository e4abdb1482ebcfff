"""A Sphinx extension for a search that leads to places: a box, a paragraph, a row, a cell.

A place starts at an element with an id and runs up to the next. The index is read from the
built pages, so it holds nothing that they do not. Without Node, Sphinx's own search stays.
"""

import json
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.search.de import SearchGerman
from sphinx.search.en import SearchEnglish

from rlmbook import language
from rlmbook.language import tr

from .. import node

TEMPLATES = Path(__file__).parent / "templates"
UNREAD = "script, style, svg, button, .headerlink, .controls, .toctree-wrapper, .hide > summary"
PLACES = {"section", "div", "p", "ul", "ol", "tr", "dt", "figure"}
INLINE = {"a", "span", "em", "strong", "code", "sub", "sup"}
STOPWORDS = {each.lang: each.stopwords for each in (SearchGerman, SearchEnglish)}
LONG_BOX = 700  # characters; the end of a longer box can be out of view


@dataclass
class Place:
    url: str
    page: str
    kind: str
    within: str  # the heading or box above, which is shown if there is no title
    title: str = ""
    defined: str = ""  # the words in bold, or the symbol of a row in Notation
    text: str = ""  # with formulas as \(…\)
    folded: list[str] = field(default_factory=list)  # found, but never quoted


def anchor_places(app: Sphinx, doctree: nodes.document) -> None:
    """Give an id to each block that should be a hit of its own."""
    blocks: list[nodes.Node] = [*doctree.findall(nodes.row)]
    for section in doctree.findall(nodes.section):
        for block in (child for child in section.children if isinstance(child, nodes.Element)):
            classes = set(block["classes"])
            if "aufgabe" in classes:
                break  # hints, starter code and solutions lead to their exercise
            if isinstance(block, nodes.admonition):
                blocks.append(block)
                if len(block.astext()) > LONG_BOX and "frage" not in classes:
                    blocks += filter(_starts_thought, block.children)
            elif _starts_thought(block) or ("cell" in classes and "tag_hide-input" not in classes):
                blocks.append(block)
    numbers = count(1)
    for each in blocks:
        if isinstance(each, nodes.Element) and not each["ids"]:
            each["ids"] = [f"stelle-{next(numbers)}"]


def _starts_thought(block: nodes.Node) -> bool:
    """A paragraph does, unless it follows a title or ends the sentence around a formula."""
    return (
        isinstance(block, nodes.paragraph)
        and not block.astext()[:1].islower()
        and not isinstance(block.previous_sibling(), nodes.title)
    )


def places(page: str, html: str) -> list[Place]:
    article = BeautifulSoup(html, "html.parser").select("article.bd-article")[0]
    for unread in article.select(UNREAD):
        unread.extract()
    name = _words(article.select("h1")[0])
    found: list[Place] = []

    def read(element: Tag, within: str) -> None:
        if element.name in PLACES and element.get("id"):
            title = _title(element)
            found.append(Place(f"{page}#{element['id']}", name, _kind(element), within, title))
            within = title or within
        if _is_defined(element, page):
            found[-1].defined += f" {_words(element)}"
        for child in element.children:
            if type(child) is NavigableString and found:
                found[-1].text += child
            elif isinstance(child, Tag) and child.name == "details" and not _is_fold(child):
                found[-1].folded += child.get_text().split()
                if {"richtig", "falsch"} & set(child.get_attribute_list("class")):
                    found[-1].text += f" {_words(child.select('summary')[0])}"
            elif isinstance(child, Tag):
                read(child, within)
        if element.name not in INLINE and found:
            found[-1].text += " "

    read(article, name)
    for place in found:
        place.text = " ".join(place.text.split()).removeprefix(place.title).lstrip(". ")
        place.folded = sorted(set(place.folded))
    return [place for place in found if place.title or place.text]


def _is_defined(element: Tag, page: str) -> bool:
    """Words in bold that are no sentence, and the symbol that begins a row in Notation."""
    if element.name == "strong":
        return not _words(element).endswith((".", "?"))
    return element.name == "td" and "notation" in page and not element.find_previous_sibling()


def _is_fold(element: Tag) -> bool:
    """A folded section gives nothing away, unlike a folded solution."""
    return "fold" in element.get_attribute_list("class")


def _title(element: Tag) -> str:
    if element.name == "dt":
        return str(element["id"]).removeprefix("rlmlib.")
    titles = ":scope > :is(h1, h2, h3, h4, .admonition-title), :scope > figcaption > strong"
    titles += ", :scope > .fold > summary"
    heading = element.select_one("strong" if _kind(element) == "glossar" else titles)
    return _words(heading).rstrip(".") if heading else ""


def _kind(element: Tag) -> str:
    """The class of a box, or glossar, cell, section, dt (the API), figure, p and so on."""
    if str(element["id"]).startswith("g-"):
        return "glossar"
    classes = element.get_attribute_list("class")
    if "admonition" in classes:
        return next((each for each in classes if each != "admonition"), "p")
    return "cell" if "cell" in classes else element.name


def _words(element: Tag) -> str:
    return " ".join(element.get_text().split())


def write_index(app: Sphinx, error: Exception | None) -> None:
    """As a script, since a page opened from disk may load nothing else."""
    if error:
        return
    site = Path(app.outdir)
    pages = [f"{name}.html" for name in sorted(app.env.found_docs)]
    found = [each for page in pages for each in places(page, (site / page).read_text("utf-8"))]
    stopwords = sorted(STOPWORDS.get(language.current(), ()))
    index = {"places": [*map(asdict, found)], "stopwords": stopwords}
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    (site / "searchindex.js").write_text(f"const SEARCH_INDEX = {text};\n", encoding="utf-8")
    node.bundle("search/page.js", site / "_static" / "search.js")


def use_own_page(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(TEMPLATES)]
    config.html_additional_pages = config.html_additional_pages | {"search": "search.html"}
    words = {
        "title": tr("Suche"),
        "no_script": tr("Die Suche braucht JavaScript."),
        "more": tr("Weitere Treffer"),
    }
    config.html_context = config.html_context | {"search_words": words}


def setup(app: Sphinx) -> dict[str, bool]:
    if node.install():
        app.connect("config-inited", use_own_page)
        app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
        app.connect("doctree-read", anchor_places, priority=900)  # after the boxes are shaped
        app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
