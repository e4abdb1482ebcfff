"""What git knows about a student's edits in chapters/. Without git, that is nothing."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CHANGED = "diff", "--name-only", "-z", "--diff-filter=M"
NOTEBOOKS = "--", "chapters/*.ipynb", "index.ipynb"


class Edited(NamedTuple):
    name: str  # the path from the project's root
    content: bytes
    committed: bytes


def uncommitted(root: Path) -> Iterator[Edited]:
    """The notebooks that differ from the last commit."""
    for name in _names(root, "HEAD"):
        yield Edited(name, (root / name).read_bytes(), _git(root, "show", f"HEAD:{name}"))


def stashed(root: Path) -> Iterator[Edited]:
    """The notebooks that `git stash` put aside, the oldest first."""
    for stash in reversed(_git(root, "stash", "list", "--format=%H").decode().split()):
        for name in _names(root, f"{stash}^", stash):
            yield Edited(name, *(_git(root, "show", f"{at}:{name}") for at in (stash, f"{stash}^")))


def was_committed(root: Path, file: Path, name: Path) -> bool:
    """Whether some commit had the content of `file` at `name`."""
    blob = _git(root, "hash-object", f"--path={name}", str(file)).decode().strip()
    log = "log", "-1", "--format=%H", f"--find-object={blob}", "--", str(name)
    return bool(blob and _git(root, *log))


def _names(root: Path, *commits: str) -> list[str]:
    return [
        name for name in _git(root, *CHANGED, *commits, *NOTEBOOKS).decode().split("\0") if name
    ]


def _git(root: Path, *arguments: str) -> bytes:
    if not ((root / ".git").exists() and shutil.which("git")):
        return b""
    return subprocess.run(["git", *arguments], cwd=root, stdout=subprocess.PIPE).stdout
