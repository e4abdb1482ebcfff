"""A Sphinx extension that links each page to itself in the other languages."""

from pathlib import Path
from typing import Any

from babel import Locale
from sphinx.application import Sphinx
from sphinx.config import Config

from rlmbook import language

from .. import course
from ..translation import catalogues

COMPONENTS = Path(__file__).parent / "components"


def make_room(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(COMPONENTS)]
    config.html_theme_options["article_header_end"] = ["editions", "article-header-buttons"]


def link_editions(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    settings, here = course.load(), language.current()
    site = "../" * (page.count("/") + (here != language.ORIGINAL))
    context["other_editions"] = []
    for other in language.ORIGINAL, *catalogues.languages():
        if other == here:
            continue
        with language.using(other):
            same = page if page in (*settings.pages, "search") else app.config.root_doc
        address = f"{site}{course.folder_of(other)}{same}.html"
        name = Locale.parse(other).display_name
        context["other_editions"].append({"language": other, "name": name, "address": address})
        # web/page/edition.js sends a visitor of the site's bare address there.
        if (page, here, other) == (app.config.root_doc, language.ORIGINAL, settings.language):
            context["metatags"] += f'<link rel="alternate" class="first-edition" href="{address}">'


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", make_room)
    app.connect("html-page-context", link_editions)
    return {"parallel_read_safe": True}
