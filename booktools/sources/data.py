"""The files that go with the notebooks."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from .. import ROOT
from .published import Notebook


def data_files() -> dict[Path, Path]:
    """What lies in chapters/ besides pages, by its path there: a notebook may read it."""
    folder = ROOT / "chapters"
    files = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        name: path
        for name, path in files.items()
        if name.suffix not in (".ipynb", ".md", ".toml", ".pyc", ".orig")
        and not any(part.startswith(".") for part in name.parts)
    }


def named_files(notebooks: Iterable[Notebook], listed: Collection[str] = ()) -> dict[Path, Path]:
    """Those that may be handed out: the listed ones, and those whose path is a string in a cell."""
    code = "\n".join(c.source for each in notebooks for c in each.cells if c.cell_type == "code")
    # Comments are matched too, so that a name in one does not count.
    strings = {found[2] for found in re.finditer(r"#.*|([\"'])(?:\./)?(.*?)\1", code)}
    files = {name: path for name, path in data_files().items() if name.as_posix() in strings}
    return files | {Path(name): ROOT / "chapters" / name for name in listed}
