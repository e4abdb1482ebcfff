"""A Sphinx extension for what readers take away: each notebook, the wheel, and all in one zip."""

import json
from collections.abc import Collection
from pathlib import Path
from textwrap import indent
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat import v4
from sphinx.application import Sphinx
from sphinx.util import logging

from rlmbook.language import tr

from .. import course
from ..sources.data import data_files, named_files
from ..sources.portable import portable, reader_pages
from ..sources.published import Notebook, dumps
from ..translation.pages import read
from ..wheel import RELEASES, VERSION, WHEEL, build_wheel, write_notice

ARCHIVE = "notebooks.zip"


def install_cell() -> str:
    """web/page/download.js replaces the first two lines by one that installs from the site."""
    remarks = tr(
        "Diese Datei muss neben dem Notebook liegen. Jede Seite des Buchs bietet sie oben zum "
        "Download an.\n"
        "Hat die Webseite des Buchs diese Version nicht mehr, lade dort auch das Notebook neu "
        "herunter.\n"
        "Fehlen nach der ersten Installation die Regler, lade Jupyter neu."
    )
    return f'%pip install --quiet "./{WHEEL}[figures]"\n{indent(remarks, "# ")}'


def read_me() -> str:
    commands = f"""\
    python -m venv .venv
    source .venv/bin/activate        (Windows: .venv\\Scripts\\activate)
    pip install jupyterlab "./{WHEEL}[figures]"
    jupyter lab index.ipynb"""
    return tr(
        "Du brauchst Python ab Version 3.11. Entpacke das Archiv und führe in diesem Ordner aus:"
        "\n\n{commands}\n\n"
        "In VS Code oder einem vorhandenen Jupyter genügt die erste Zelle eines Notebooks.\n",
        commands=commands,
    )


def with_install_line(notebook: Notebook) -> Notebook:
    if any(cell.cell_type == "code" for cell in notebook.cells):
        notebook.cells.insert(0, v4.new_code_cell(install_cell(), id="install"))  # type: ignore[no-untyped-call]
    return notebook


def write_script(notebook: Path) -> None:
    """For web/page/download.js; in ASCII, since a server may name any charset."""
    script = f"document.currentScript.notebook = {json.dumps(json.loads(notebook.read_bytes()))};"
    notebook.with_suffix(".ipynb.js").write_text(script, encoding="ascii")


def copy_no_sources(app: Sphinx) -> None:
    """Sphinx would copy the notebooks as they are, with their pins and solutions."""
    setattr(app.builder, "copysource", False)  # noqa: B010


def write_sources(app: Sphinx, pages: dict[str, Notebook]) -> None:
    for name in app.env.found_docs:
        source = Path(app.env.doc2path(name))
        file = Path(app.outdir, "_sources", name + source.suffix)
        file.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".ipynb":
            file.write_text(dumps(with_install_line(portable(pages[file.stem]))), encoding="utf-8")
            write_script(file)
        else:
            page = pages.get(file.stem)
            text = page.cells[0].source if page else read(source)
            file.write_text(course.load().unlinked(text), encoding="utf-8")


def report_data(named: Collection[Path]) -> None:
    """So that a lecturer sees which of the files in chapters/ students get."""
    unnamed = data_files().keys() - named
    for words, names in ("In", named), ("Not named, so not in", unnamed):
        if names:
            listed = ", ".join(name.as_posix() for name in sorted(names))
            logging.getLogger(__name__).info(f"{words} {ARCHIVE}: {listed}")


def write_archive(path: Path, pages: dict[str, Notebook], files: dict[Path, Path]) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"notebooks/{tr('LIESMICH.txt')}", read_me())
        for name, file in files.items():
            archive.write(file, "notebooks" / name)
        for stem, notebook in pages.items():
            linked = with_install_line(portable(notebook, beside=pages))
            archive.writestr(f"notebooks/{stem}.ipynb", dumps(linked))


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    settings = course.load()
    pages = reader_pages(settings)
    write_sources(app, pages)

    folder = Path(app.outdir, "downloads")
    wheel = build_wheel(folder)
    for version in RELEASES.keys() - {VERSION}:
        write_notice(folder, version)

    data = named_files(pages.values(), settings.files)
    report_data(data.keys())
    write_archive(folder / ARCHIVE, pages, {Path(WHEEL): wheel, **data})


def offer_downloads(app: Sphinx, name: str, template: str, context: Any, doctree: Any) -> None:
    """Add the archive and the wheel to the theme's download menu."""
    for menu in context.get("header_buttons", []):
        if menu.get("label") == "download-buttons":
            for label, text, file in (
                ("download-archive", tr("Alle Notebooks (.zip)"), ARCHIVE),
                ("download-wheel", "rlmlib (.whl)", WHEEL),
            ):
                url = context["pathto"](f"downloads/{file}", 1)
                button = {"type": "link", "url": url, "text": text, "tooltip": text, "label": label}
                menu["buttons"].append(button | {"icon": "fas fa-file-zipper"})


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", copy_no_sources)
    app.connect("html-page-context", offer_downloads, priority=800)  # after the theme's buttons
    app.connect("build-finished", write_downloads, priority=100)
    return {"parallel_read_safe": True}
