"""The words in our own code: what `tr` is called with, in Python and in the scripts."""

import ast
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo

from rlmbook.language import COMPILED

from .. import ROOT, parts
from . import catalogues

SCRIPTS = "web"
PACKAGES = "rlmbook", "booktools", SCRIPTS
PYTHON_ON_PAGE = "web/python"
MARKERS = "tr", "translatable", "in_every_language"
_NO_DATE = datetime.fromtimestamp(0, UTC)  # so that the same words give the same file


def texts() -> dict[str, list[str]]:
    """By folder, which is the name of their catalogue."""
    found: dict[str, list[str]] = {}
    for file in sorted(file for name in PACKAGES for file in (ROOT / name).rglob("*")):
        folder = file.parent.relative_to(ROOT).as_posix()
        for text in _marked(file):
            found.setdefault(folder, []).append(text)
    found["booktools"] += filter(None, parts().values())  # the captions in _toc.yml
    return {folder: list(dict.fromkeys(marked)) for folder, marked in found.items()}


def _marked(file: Path) -> Iterator[str]:
    if file.suffix == ".js":
        options = {"parse_template_string": True}
        found = extract_from_file("javascript", file, dict.fromkeys(MARKERS), options=options)
        yield from (str(message) for _, message, _, _ in found)
    if file.suffix == ".py":  # Babel's reader overlooks the calls in an f-string before Python 3.12
        calls = [n for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if getattr(call.func, "id", "") in MARKERS and isinstance(call.args[0], ast.Constant):
                yield str(call.args[0].value)


def _translated(language: str, *folders: str) -> dict[str, str]:
    """Of these folders and of those in them. No page is among them, and so no solution."""
    root = catalogues.FOLDER / language
    names = sorted(file.relative_to(root).with_suffix("").as_posix() for file in root.rglob("*.po"))
    return {
        german: translation
        for name in names
        if name.startswith(folders)
        for german, translation in catalogues.translations(name, language).items()
    }


def compile_words() -> None:
    """Write the files from which rlmbook.language translates."""
    COMPILED.mkdir(exist_ok=True)
    for language in catalogues.languages():
        catalogue = Catalog(creation_date=_NO_DATE, revision_date=_NO_DATE)
        for german, text in _translated(language, "rlmbook", "booktools", PYTHON_ON_PAGE).items():
            catalogue.add(german, text)
        compiled = BytesIO()
        write_mo(compiled, catalogue)
        file = COMPILED / f"{language}.mo"
        if not file.exists() or file.read_bytes() != compiled.getvalue():  # others may be reading
            file.write_bytes(compiled.getvalue())


def script(language: str) -> str:
    """What a page in this language runs before our other scripts; see web/language.js."""
    edition = {"language": language, "words": _translated(language, SCRIPTS)}
    data = json.dumps(edition).replace("<", "\\u003c")  # or a text could end an inline script
    return f"globalThis.EDITION = {data};\n"
