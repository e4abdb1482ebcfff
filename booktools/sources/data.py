"""The files that go with the notebooks."""

from pathlib import Path

from .. import ROOT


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
