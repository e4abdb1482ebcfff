import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from nbformat import v4, writes

ROOT = Path(__file__).parent.parent


def copy_of_project(folder: Path) -> Path:
    """The sources without what is built, installed or a student's own."""
    skipped = "_build", "build", "*.egg-info", "__pycache__", "node_modules", "arbeit", ".*"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*skipped))
    shutil.copy(ROOT / ".gitignore", folder)
    return folder


def run_in(folder: Path, *command: str, check: bool = True) -> subprocess.CompletedProcess[str]:
    """Run git or Python in such a copy, so that it imports the copy's modules."""
    git = "git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
    program = {"git": git, "python": (sys.executable,)}[command[0]]
    environment = os.environ | {"PYTHONPATH": str(folder), "COURSE": ""}
    done = subprocess.run(
        [*program, *command[1:]], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def documented_exercises() -> str:
    """The notebook that docs/teaching.md has a lecturer write."""
    text = (ROOT / "docs/teaching.md").read_text("utf-8").partition("\n## Your own exercises")[2]
    notebook = v4.new_notebook()
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    for language, source in re.findall(r"(?s)```(\w+)\n(.*?)\n```", text):
        cell = (v4.new_code_cell if language == "python" else v4.new_markdown_cell)(source)
        cell.metadata.tags = re.findall(r"^# Tag: (\w+)", source)
        notebook.cells.append(cell)
    return writes(notebook)
