"""Run the notebooks and store their text outputs, which is what nbval compares against."""

import sys
from pathlib import Path

from . import notebooks
from .sources.execution import execute
from .sources.published import dumps, loads


def refresh(*paths: Path) -> None:
    sources = {path: loads(path.read_text(encoding="utf-8")) for path in paths}
    for path in execute(sources):
        notebook = sources[path]
        notebook.metadata.language_info = {"name": "python"}  # the rest varies with the machine
        for cell in (cell for cell in notebook.cells if "outputs" in cell):
            cell.outputs = [o for o in cell.outputs if "data" not in o or "text/plain" in o.data]
            for output in cell.outputs:
                if "data" in output:
                    output.data = {"text/plain": output.data["text/plain"]}
        path.write_text(dumps(notebook), encoding="utf-8", newline="\n")
        print(path.name, flush=True)


if __name__ == "__main__":
    refresh(*([*map(Path, sys.argv[1:])] or notebooks()))
