"""A page's source in the reader's language. All that is made from the pages starts from `read`."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from rlmbook import language
from rlmbook.language import tr

from .. import ROOT
from . import catalogues, cells, prose
from .prose import Rewrite

TRANSLATED_ONLY = "translated-only"  # the tag of a cell that German readers do not get
_ABSTRACT = re.compile(r'\n*<p class="abstract".*')  # a German page's summary in English
_GLOSSARY = re.compile(r"(?:^(?:\(g-[\w-]+\)=\n)+\*\*.*(?:\n.+)*(?:\n\n|\n?\Z))+", re.M)
_IN_PICTURE = re.compile(r"(?<=>)[^<>]+(?=</(?:text|tspan|title)>)")


def name_of(path: Path) -> str:
    return path.relative_to(ROOT).with_suffix("").as_posix()


def is_translated(page: str) -> bool:
    """Whether the reader's language has a page such as "chapters/04_fazit"."""
    wanted = language.current()
    return wanted == language.ORIGINAL or catalogues.file_of(page, wanted).exists()


def read(path: Path) -> str:
    """A text without a translation stays as it is written, and so does a lecturer's notebook."""
    source = path.read_text(encoding="utf-8")
    if language.current() == language.ORIGINAL:
        return _original(source) if path.suffix == ".ipynb" else source
    if path.is_relative_to(ROOT) and is_translated(name_of(path)):
        source = _translated(source, path, language.current())
    return _with_language(source) if path.suffix == ".ipynb" else source


def texts(path: Path) -> list[str]:
    """What there is to translate, in reading order."""
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    _rewritten(path.read_text(encoding="utf-8"), path.suffix, note)
    return list(dict.fromkeys(found))


@cache
def _original(source: str) -> str:
    if TRANSLATED_ONLY not in source:
        return source
    notebook = json.loads(source)
    notebook["cells"] = [cell for cell in notebook["cells"] if TRANSLATED_ONLY not in _tags(cell)]
    return json.dumps(notebook, ensure_ascii=False)


@cache
def _translated(source: str, path: Path, wanted: str) -> str:
    known = catalogues.translations(name_of(path), wanted)
    text = _rewritten(source, path.suffix, lambda german: known.get(german, german))
    if path.suffix != ".ipynb":
        return _GLOSSARY.sub(_alphabetical, _with_own_numbers(text))
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        cell["source"] = _with_own_numbers(cell["source"], cell["cell_type"] == "code")
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, ensure_ascii=False)


def _rewritten(source: str, suffix: str, rewrite: Rewrite) -> str:
    if suffix == ".md":
        return prose.rewritten(source, rewrite)
    if suffix == ".svg":
        return _IN_PICTURE.sub(lambda found: prose.rewritten(found[0], rewrite), source)
    notebook = json.loads(source)
    for cell in notebook["cells"]:
        text = "".join(cell["source"])
        if cell["cell_type"] == "code":  # readers never see the comments of a pin
            cell["source"] = cells.rewritten(text, rewrite, comments="pin" not in _tags(cell))
        else:
            cell["source"] = prose.rewritten(_ABSTRACT.sub("", text), rewrite)
    return json.dumps(notebook)


def _with_own_numbers(text: str, is_code: bool = False) -> str:
    if language.has_decimal_comma():
        return text
    return cells.with_points(text) if is_code else prose.with_decimal_points(text)


def _alphabetical(glossary: re.Match[str]) -> str:
    entries = glossary[0].strip("\n").split("\n\n")
    entries.sort(key=lambda entry: entry.split("**")[1].casefold())
    return "\n\n".join(entries) + "\n\n"


def _with_language(source: str) -> str:
    """The notebook with the one cell that the original lacks, before its other code."""
    notebook = json.loads(source)
    kinds = [cell["cell_type"] for cell in notebook["cells"]]
    wanted, why = language.current(), tr("für Abbildungen, Zahlen und Rückmeldungen")
    if "code" in kinds:
        choosing: dict[str, Any] = {
            "cell_type": "code",
            "id": "language",
            "source": f'import rlmbook.language\n\nrlmbook.language.use("{wanted}")  # {why}',
            "metadata": {"tags": ["remove-cell"]},
            "outputs": [],
            "execution_count": None,
        }
        notebook["cells"].insert(kinds.index("code"), choosing)
    return json.dumps(notebook, ensure_ascii=False)


def _tags(cell: dict[str, Any]) -> list[str]:
    return list(cell["metadata"].get("tags", []))
