"""Run notebooks, one a core, and remember their outputs for as long as nothing they use changes."""

import hashlib
import importlib.metadata
import json
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from rlmbook import language

from .. import GC_THRESHOLD, PACKAGES, ROOT
from .published import Cell, Notebook, published

CACHE = ROOT / "_build" / "executed"
AT_START = f"--IPKernelApp.exec_lines=__import__('gc').set_threshold({GC_THRESHOLD})"


def execute(notebooks: dict[Path, Notebook], **variables: str) -> Iterator[Path]:
    """Renew the outputs of each notebook in its file's folder, and yield it when it is done."""
    # Matplotlib reports on stderr when it builds its font cache, so no kernel may be the first.
    importlib.import_module("matplotlib.font_manager")
    environment = os.environ | {"OMP_NUM_THREADS": "1"} | variables  # the cores are taken

    def run(path: Path) -> Path:
        client = NotebookClient(
            notebooks[path],
            timeout=600,
            extra_arguments=[AT_START],
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        )
        try:
            client.execute(cwd=path.parent, env=environment)
        except Exception as error:
            raise RuntimeError(f"{path.name} failed. {error}") from None
        return path

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        yield from pool.map(run, notebooks)


def executed(paths: Iterable[Path], withheld: Collection[str] = ()) -> dict[Path, Notebook]:
    """The published notebooks with the page's outputs, in which a figure has every frame."""
    notebooks = {path: published(path, withheld) for path in paths}
    environment = _environment()
    files = {path: _cache_file(path, notebooks[path], environment) for path in notebooks}
    missing = {path: notebooks[path] for path, file in files.items() if not file.exists()}
    CACHE.mkdir(parents=True, exist_ok=True)
    for path in execute(missing, RLMLIB_PAGE="1"):
        print(f"ran {path.name}", flush=True)
        for outdated in CACHE.glob(f"{path.stem}.{language.current()}.*"):
            outdated.unlink()
        partial = files[path].with_suffix(".partial")  # an interrupted write must not count
        results = [[cell.execution_count, cell.outputs] for cell in _code(notebooks[path])]
        partial.write_text(json.dumps(results), encoding="utf-8")
        partial.replace(files[path])
    for path, notebook in notebooks.items():
        results = nbformat.from_dict(json.loads(files[path].read_bytes()))  # type: ignore[no-untyped-call]
        for cell, result in zip(_code(notebook), results, strict=True):
            cell.execution_count, cell.outputs = result
    return notebooks


def _code(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _cache_file(path: Path, notebook: Notebook, environment: str) -> Path:
    code = [(cell.source, cell.metadata) for cell in _code(notebook)]
    key = hashlib.sha256(json.dumps([environment, code]).encode()).hexdigest()
    return CACHE / f"{path.stem}.{language.current()}.{key[:32]}.json"


def _environment() -> str:
    """Python, its packages, this file, our two packages, and the data beside the chapters."""
    packages = {f"{each.name} {each.version}" for each in importlib.metadata.distributions()}
    digest = hashlib.sha256(repr([sys.version, sorted(packages)]).encode())
    folders = [ROOT / name for name in (*PACKAGES, "chapters")]
    for file in Path(__file__), *sorted(file for folder in folders for file in folder.rglob("*")):
        if file.is_file() and file.suffix not in (".pyc", ".ipynb", ".md"):
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()
