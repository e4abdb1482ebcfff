"""What the build and the lecturer's commands need. Not part of the wheel.

`sources` reads the notebooks and `site` turns them into pages. Most other names here are commands
of the Makefile, as in `python -m booktools.lab`.
"""

import gc
from functools import cache
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent
SITE = ROOT / "_build" / "html"
PACKAGES = "rlmlib", "rlmbook"  # what the wheel holds

# Sphinx, Matplotlib, pypdf and the tests make millions of objects. At Python's default threshold,
# the search for cycles among them takes up to a quarter of their time.
GC_THRESHOLD = 50_000


def collect_garbage_rarely() -> None:
    """For the start of a long command, since it holds for the whole process."""
    gc.set_threshold(GC_THRESHOLD)


@cache
def parts() -> dict[str, str]:
    """The caption of each page's part, in reading order. The front page is in none."""
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    return {toc["root"]: ""} | {
        entry["file"]: part.get("caption", "")
        for part in toc["parts"]
        for entry in part["chapters"]
    }


def pages() -> list[str]:
    """The book's pages in reading order, without their file endings."""
    return list(parts())


def notebooks() -> list[Path]:
    """The chapters in order, then the front page. A file that _toc.yml does not name is none."""
    front, *rest = (ROOT / f"{page}.ipynb" for page in pages())
    return [path for path in (*rest, front) if path.exists()]
