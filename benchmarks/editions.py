"""What the translations add to `make book`: two copies of the project are built in turn."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from booktools import ROOT

ROUNDS = 5
BUILD = "-c", "from jupyter_book.cli.main import main; main()", "build", ".", "--all", "-W", "-n"


def copy_project(folder: Path, *without: str) -> Path:
    skipped = "_build", "arbeit", "node_modules", ".*", *without
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*skipped))
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    return folder


def seconds(project: Path) -> float:
    """With every notebook run."""
    shutil.rmtree(project / "_build", ignore_errors=True)
    environment = os.environ | {"PYTHONPATH": str(project)}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, *BUILD], cwd=project, env=environment, capture_output=True, check=True
    )
    return time.perf_counter() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        projects = (
            copy_project(Path(scratch, "de"), "translations"),
            copy_project(Path(scratch, "all")),
        )
        rounds = [[seconds(project) for project in projects] for _ in range(ROUNDS)]
    german, whole = map(statistics.median, zip(*rounds, strict=True))
    print("rounds:", ", ".join(f"{both / alone - 1:+.0%}" for alone, both in rounds))
    print(f"German alone {german:.0f} s, all languages {whole:.0f} s: {whole / german - 1:+.0%}")
