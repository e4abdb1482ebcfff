"""A Sphinx extension: MyST-NB reads the published and executed notebooks, never the sources."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .. import course
from ..sources.execution import executed
from ..sources.published import Notebook, dumps, published
from ..translation import pages

_ready: dict[Path, Notebook] = {}


def _to_run(env: BuildEnvironment) -> dict[str, Path]:
    """All notebooks, or for `make preview` those whose names start with a word of $PREVIEW."""
    starts = tuple(os.environ.get("PREVIEW", "").split()) or ""
    paths = {name: Path(env.doc2path(name)) for name in sorted(env.found_docs)}
    return {
        name: path
        for name, path in paths.items()
        if path.suffix == ".ipynb" and path.stem.startswith(starts)
    }


def always_outdated(app: Sphinx, env: BuildEnvironment, *changes: Any) -> list[str]:
    """Sphinx cannot know that a change in the library changes a figure."""
    return list(_to_run(env))


def run_notebooks(app: Sphinx, env: BuildEnvironment, *ignored: Any, share: float = 1) -> None:
    """The first `share` of them, as far as they have not run yet."""
    paths = list(_to_run(env).values())
    waiting = [path for path in paths[: round(share * len(paths))] if path not in _ready]
    _ready.update(executed(waiting, course.load().withheld))


def read_published(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    if path.suffix == ".ipynb":
        source[0] = dumps(_ready.pop(path, None) or published(path, course.load().withheld))
    else:
        source[0] = pages.read(path)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-get-outdated", always_outdated)
    app.connect("env-before-read-docs", run_notebooks)
    app.connect("source-read", read_published, priority=100)  # before others edit the text
    return {"parallel_read_safe": True}
