"""A Sphinx extension for what readers take away: each notebook, the wheel, and all in one zip."""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat import v4
from sphinx.application import Sphinx

from .. import PACKAGES, ROOT, course
from ..sources.data import data_files
from ..sources.portable import portable, reader_pages
from ..sources.published import Notebook, dumps

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
WHEEL = f"rlmlib-{VERSION}-py3-none-any.whl"
ARCHIVE = "notebooks.zip"

INSTALL = f"""\
%pip install --quiet "./{WHEEL}[figures]"
# Diese Datei muss neben dem Notebook liegen. Jede Seite des Buchs bietet sie oben zum Download an.
# Fehlen nach der ersten Installation die Regler, lade Jupyter neu."""

READ_ME = f"""\
Du brauchst Python ab Version 3.11. Entpacke das Archiv und führe in diesem Ordner aus:

    python -m venv .venv
    source .venv/bin/activate        (Windows: .venv\\Scripts\\activate)
    pip install jupyterlab "./{WHEEL}[figures]"
    jupyter lab index.ipynb

In VS Code oder einem vorhandenen Jupyter genügt die erste Zelle eines Notebooks.
"""


def with_install_line(notebook: Notebook) -> Notebook:
    if any(cell.cell_type == "code" for cell in notebook.cells):
        notebook.cells.insert(0, v4.new_code_cell(INSTALL, id="install"))  # type: ignore[no-untyped-call]
    return notebook


def build_wheel(folder: Path) -> Path:
    # From a copy, since setuptools would pack what an earlier run left in build/.
    with tempfile.TemporaryDirectory() as copy:
        for package in PACKAGES:
            shutil.copytree(ROOT / package, Path(copy, package))
        for name in "pyproject.toml", "README.md":
            shutil.copy(ROOT / name, copy)
        options = "--quiet", "--no-deps", "--no-index", "--no-build-isolation"
        command = [sys.executable, "-m", "pip", "wheel", *options, "--wheel-dir", str(folder), copy]
        subprocess.run(command, check=True)
    return folder / WHEEL


def write_script(notebook: Path) -> None:
    """For web/page/download.js; in ASCII, since a server may name any charset."""
    script = f"document.currentScript.notebook = {json.dumps(json.loads(notebook.read_bytes()))};"
    notebook.with_suffix(".ipynb.js").write_text(script, encoding="ascii")


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    """Also after an error, since Sphinx has copied the sources with their pins and solutions."""
    site, pages = Path(app.outdir), reader_pages(course.load())
    for file in (site / "_sources").rglob("*.ipynb"):
        file.unlink()
        if file.stem in pages:
            single = with_install_line(portable(pages[file.stem]))
            file.write_text(dumps(single), encoding="utf-8")
            write_script(file)
    wheel = build_wheel(site / "downloads")
    with ZipFile(site / "downloads" / ARCHIVE, "w", ZIP_DEFLATED) as archive:
        archive.writestr("notebooks/LIESMICH.txt", READ_ME)
        for name, file in {Path(WHEEL): wheel, **data_files()}.items():
            archive.write(file, "notebooks" / name)
        for stem, notebook in pages.items():
            linked = with_install_line(portable(notebook, beside=pages))
            archive.writestr(f"notebooks/{stem}.ipynb", dumps(linked))


def offer_downloads(app: Sphinx, name: str, template: str, context: Any, doctree: Any) -> None:
    """Add the archive and the wheel to the theme's download menu."""
    for menu in context.get("header_buttons", []):
        if menu.get("label") == "download-buttons":
            for label, text, file in (
                ("download-archive", "Alle Notebooks (.zip)", ARCHIVE),
                ("download-wheel", "rlmlib (.whl)", WHEEL),
            ):
                url = context["pathto"](f"downloads/{file}", 1)
                button = {"type": "link", "url": url, "text": text, "tooltip": text, "label": label}
                menu["buttons"].append(button | {"icon": "fas fa-file-zipper"})


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", offer_downloads, priority=800)  # after the theme's buttons
    app.connect("build-finished", write_downloads, priority=100)
    return {"parallel_read_safe": True}
