"""A Sphinx extension that gives each page the targets of its links, for web/page/previews.js.

They are cut from the built pages, so they hold nothing that those do not.
"""

import json
import re
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer
from docutils import nodes
from sphinx.application import Sphinx

STATEMENTS = {"definition", "satz", "lemma", "beobachtung", "beispiel", "anmerkung"}
ENTRIES = "g-", "n-", "lit-"  # of Glossar, Notation and Literatur
OPENING = '<script type="application/json" id="previews">'
EXERCISES = re.compile(r'<script [^>]*id="exercises"[^>]*>([^<]*)</script>')
END_OF_BODY = re.compile(f"(?:{OPENING}[^<]*</script>)?</body>")


def targets(article: Tag) -> Iterator[tuple[str, str]]:
    """The anchors that have a preview, each with its HTML."""
    for anchor in article.find_all(id=True):
        name = str(anchor["id"])
        if STATEMENTS & set(anchor.get_attribute_list("class")):
            yield name, _excerpt(anchor)
        elif name.startswith(ENTRIES) and (row := anchor.find_parent("tr")):
            symbol, meaning = (cell.p or cell for cell in row.find_all("td")[:2])
            yield name, f"<p>{_inside(symbol)}: {_inside(meaning)}</p>"
        elif name.startswith(ENTRIES) and anchor.name == "p":
            yield name, _excerpt(anchor)


def _bare(element: Tag) -> Tag:
    """A copy without what is folded away, and without anchors, which a page may have only once."""
    element = copy(element)
    for folded in element.find_all("details"):
        folded.extract()
    for each in element, *element.find_all(id=True):
        each.attrs.pop("id", None)
    return element


def _excerpt(element: Tag) -> str:
    return str(_bare(element))


def _inside(element: Tag) -> str:
    return _bare(element).decode_contents()


def _links(article: BeautifulSoup, html: str) -> Iterator[str]:
    """Those in the page's text, and those in the hints and verdicts that a script adds later."""
    parts = [article]
    exercises = EXERCISES.search(html)
    if exercises:
        texts = json.loads(exercises[1])["texts"]
        linking = "".join(text for text in texts if "href=" in text)
        parts.append(BeautifulSoup(linking, "html.parser"))
    for part in parts:
        for link in part.find_all("a", href=True):
            yield str(link["href"])


def with_previews(pages: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The HTML of each page, by its path, with the previews that it needs and no older ones."""
    only = SoupStrainer("article")
    articles = {
        page: BeautifulSoup(html, "html.parser", parse_only=only) for page, html in pages.items()
    }
    known = {f"{page}#{name}": html for page in pages for name, html in targets(articles[page])}
    for page, html in pages.items():
        urls = {href: urljoin(page, href) for href in _links(articles[page], html)}
        needed = {href: known[url] for href, url in urls.items() if url in known}
        data = json.dumps(needed).replace("<", "\\u003c")
        before, after = END_OF_BODY.split(html)
        yield page, f"{before}{OPENING}{data}</script></body>{after}"


def write_previews(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    site = Path(app.outdir)
    names = [f"{name}.html" for name in app.env.found_docs]
    for page, html in with_previews({name: (site / name).read_text("utf-8") for name in names}):
        (site / page).write_text(html, encoding="utf-8")


def ask_for_mathjax(app: Sphinx, doctree: nodes.document) -> None:
    """A page with no formula of its own may show one in a preview."""
    app.env.domaindata["math"]["has_equations"][app.env.docname] = True


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", ask_for_mathjax)
    app.connect("build-finished", write_previews)
    return {"parallel_read_safe": True}
