"""The gettext catalogues: translations/LANGUAGE/NAME.po for each page and each folder of code."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from .. import ROOT

FOLDER = ROOT / "translations"
# Babel's own has dates, which would change with every update.
_HEADER = """\
msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def languages() -> list[str]:
    """Those that the book is translated into."""
    return sorted(path.parent.name for path in FOLDER.glob("*/index.po"))


def file_of(name: str, language: str) -> Path:
    return FOLDER / language / f"{name}.po"


def translations(name: str, language: str) -> dict[str, str]:
    """By their German text. One that is marked fuzzy belongs to an earlier German text."""
    file = file_of(name, language)
    return _finished(file.read_bytes()) if file.exists() else {}


@cache
def _finished(content: bytes) -> dict[str, str]:
    messages = read_po(BytesIO(content), abort_invalid=True)
    return {str(m.id): str(m.string) for m in messages if m.id and m.string and not m.fuzzy}


def update(name: str, language: str, texts: Iterable[str]) -> None:
    """List these texts in the catalogue. A changed one gets its last translation, as fuzzy."""
    catalogue, template = read(name, language), Catalog()
    for text in texts:
        template.add(text)
    catalogue.update(template)
    write(name, language, catalogue)


def read(name: str, language: str) -> Catalog:
    file = file_of(name, language)
    return read_po(BytesIO(file.read_bytes() if file.exists() else b""), abort_invalid=True)


def write(name: str, language: str, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel would take TeX for format strings
    file = file_of(name, language)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as opened:
        opened.write(_HEADER.format(language=language).encode())
        write_po(opened, catalogue, width=100, omit_header=True, ignore_obsolete=True)
