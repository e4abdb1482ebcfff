"""A Sphinx extension: the site holds nothing of an earlier build, and records what it is."""

import atexit
import os
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from rlmbook import language

from .. import built
from ..course import load_or_exit


def clear(site: Path, build: built.Build) -> None:
    """Empty the folder, but for slides and PDFs of this very course and these very sources."""
    before = built.recorded(site)
    same_course = before.settings == build.settings
    if not (same_course and build.sources == "preview"):  # which is quick by reusing the pages
        kept = [".git"]
        if same_course and before.sources == build.sources:
            kept += built.ADDED
        _remove(site, [site / name for name in kept])
    replace(build, finished=False).record(site)


def _remove(folder: Path, kept: list[Path]) -> None:
    for path in [path for path in folder.iterdir() if path not in kept]:
        if path.is_symlink() or not path.is_dir():
            path.unlink()
        elif any(path in each.parents for each in kept):
            _remove(path, kept)
        else:
            shutil.rmtree(path)


def begin(app: Sphinx) -> None:
    # A translation is built apart, and joins the site before that is recorded.
    if app.builder.name != "html" or language.current() != language.ORIGINAL:
        return
    site = Path(app.outdir)
    built.refuse_other_course(site)
    build = built.wanted(load_or_exit(), preview=bool(os.environ.get("PREVIEW")))
    clear(site, build)
    app.connect("build-finished", partial(end, build), priority=999)


def make_room_for_offers(app: Sphinx, doctree: nodes.document) -> None:
    """On the front page, before its first cell or section."""
    if app.env.docname == app.config.root_doc:
        page = next(doctree.findall(nodes.section))
        later = (
            k for k, each in enumerate(page) if isinstance(each, nodes.container | nodes.section)
        )
        page.insert(next(later, len(page)), nodes.raw("", built.NO_OFFERS, format="html"))


def end(build: built.Build, app: Sphinx, error: Exception | None) -> None:
    site = Path(app.outdir)
    if not error:
        built.update_links(site)
        if not (app.keep_going and app._warncount):  # Sphinx fails the build after this event
            build.record(site)
    atexit.register(print, built.summary(load_or_exit(), site))  # after Jupyter Book's last words


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", begin, priority=0)  # before others write into the site
    app.connect("doctree-read", make_room_for_offers)
    return {"parallel_read_safe": True}
