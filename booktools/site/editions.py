"""A Sphinx extension that builds each translation beside the original, into en/ and so on.

Each is a build of its own, in a process that uses the core which Sphinx leaves idle.
`python -m booktools.site.editions en` is that process.
"""

import filecmp
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import unquote

from jupyter_book.sphinx import build_sphinx
from sphinx.application import Sphinx
from sphinx.util import logging

from .. import ROOT
from ..translation import catalogues
from .reading import run_notebooks

# Of the original's notebooks. Started then, a translation ends with the original on two cores.
HEAD_START = 1 / 2
# An address with no scheme, up to its query or anchor.
_LOCAL = re.compile(r'(?<=\s)(?P<attribute>href|src)="(?P<path>[^":?#]+)(?=["?#])')


def folder_of(language: str) -> Path:
    return ROOT / "_build" / language / "html"


def build(language: str) -> bool:
    """Whether it went without a warning."""
    folder = folder_of(language)
    shutil.rmtree(folder.parent, ignore_errors=True)
    as_the_command = {"external_toc_path": "_toc.yml", "latex_individualpages": False}
    status = build_sphinx(
        ROOT,
        folder,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides=as_the_command | {"language": language, "nitpicky": True},
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    return bool(status == 0)


def start(app: Sphinx, *ignored: Any) -> None:
    for language in catalogues.languages():
        run_notebooks(app, app.env, share=HEAD_START)
        log = TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115 (`finish` closes it)
        command = sys.executable, "-X", "utf8", "-m", __name__, language
        process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)
        # Once the original's files are final, and before the site is recorded as finished.
        app.connect("build-finished", partial(finish, language, process, log), priority=950)


def finish(
    language: str, process: subprocess.Popen[bytes], log: IO[str], app: Sphinx, error: object
) -> None:
    with log:
        failed = process.wait()
        log.seek(0)
        if failed:
            logging.getLogger(__name__).warning(f"the edition {language!r}:\n{log.read()}")
    if not error and folder_of(language).exists():
        merge(folder_of(language), Path(app.outdir) / language)


def merge(built: Path, edition: Path) -> None:
    """Copy what the original, in the folder above `edition`, does not have byte for byte."""
    for file in (path for path in built.rglob("*") if path.is_file()):
        name = file.relative_to(built)
        original = edition.parent / name
        if not (original.exists() and filecmp.cmp(file, original, shallow=False)):
            (edition / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, edition / name)
    for page in edition.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        page.write_text(_LOCAL.sub(partial(_shared, page.parent, edition), html), encoding="utf-8")


def _shared(folder: Path, edition: Path, link: re.Match[str]) -> str:
    """A link to a file that the edition lacks leads to the original's."""
    target = Path(os.path.normpath(folder / unquote(link["path"])))
    is_lacking = target.is_relative_to(edition) and not target.exists()
    return f'{link["attribute"]}="../{link["path"]}' if is_lacking else link[0]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-before-read-docs", start, priority=400)  # before all notebooks are run
    return {"parallel_read_safe": True}


if __name__ == "__main__":
    raise SystemExit(0 if build(sys.argv[1]) else 1)
