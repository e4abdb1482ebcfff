"""Link each chapter to its slides, if the site has them. They are added after the pages."""

import os
import re
from pathlib import Path

from rlmbook import language
from rlmbook.language import tr

FOLDER = "folien"
_TITLE_AND_LINK = re.compile(r'(<article\b.*?</h1>)(?:<p class="to-slides.*?</p>)?', re.S)
_LANGUAGE = re.compile(r'<html\b[^>]*\blang="(\w+)"')


def link_chapters(site: Path) -> None:
    """In every language. A link to slides that have gone is taken out."""
    for page in site.rglob("chapters/*.html"):
        html = page.read_text(encoding="utf-8")
        title = _TITLE_AND_LINK.search(html)
        if not title:
            continue
        slides = site / FOLDER / page.name
        link = _link(slides, page, _LANGUAGE.findall(html)[0]) if slides.exists() else ""
        if title[0] != title[1] + link:
            page.write_text(html[: title.end(1)] + link + html[title.end() :], encoding="utf-8")


def _link(slides: Path, page: Path, spoken: str) -> str:
    address = Path(os.path.relpath(slides, page.parent)).as_posix()
    with language.using(spoken):
        text = tr("Folien zu diesem Kapitel")
    return (
        '<p class="to-slides d-print-none small">'
        f'<a href="{address}" hreflang="{language.ORIGINAL}">{text}</a></p>'
    )
