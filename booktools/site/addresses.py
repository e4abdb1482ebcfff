"""A page names each file that it loads or offers by an address that changes with the content.

Where a server sends no Cache-Control, a browser keeps a file for as long as it sees fit, and a
reload renews the page alone.
"""

import hashlib
import re
from functools import cache, partial
from pathlib import Path
from urllib.parse import unquote

# Readers pass a page's address on. A wheel has its version in its name, and Chromium would save
# one whose address has a query as a .zip.
_UNVERSIONED = ".html", ".whl"
# An address with no scheme, no anchor, and no query but an earlier version.
_LOCAL = re.compile(r' (?P<attribute>href|src)="(?P<path>[^":?#]+)(?:\?v=\w+)?"')
_SEARCH_FORM = re.compile(r'(<form class="bd-search.*?)(?:<input type="hidden".*?>)?</form>', re.S)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def add_versions(site: Path) -> None:
    """In every page of the site."""

    @cache
    def version(file: Path) -> str:
        return digest(file.read_bytes())

    def versioned(folder: Path, found: re.Match[str]) -> str:
        file = (folder / unquote(found["path"])).resolve()
        if file.suffix in _UNVERSIONED or not file.is_file():
            return found[0]
        return f' {found["attribute"]}="{found["path"]}?v={version(file)}"'

    for page in site.rglob("*.html"):
        html = _LOCAL.sub(partial(versioned, page.parent), page.read_text(encoding="utf-8"))
        folders = [folder for folder in page.parents if folder.is_relative_to(site)]
        indexes = [folder / "searchindex.js" for folder in folders]  # each language has its own
        if index := next(filter(Path.exists, indexes), None):
            # A repeated query would get the search page from the cache, and with it the old index.
            field = f'<input type="hidden" name="v" value="{version(index)}">'
            html = _SEARCH_FORM.sub(rf"\1{field}</form>", html)
        page.write_text(html, encoding="utf-8")
