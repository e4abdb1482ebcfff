"""A reader's own file, as text."""

import sys
from pathlib import Path

from .errors import Advice
from .language import tr

# Latin-1 takes any bytes, so the result never depends on which detector is installed.
ENCODINGS = "utf-8", "cp1252", "latin-1"


def read_text(file: Path) -> str:
    """The text of a file in UTF-8, in Windows-1252 or, with its byte order mark, in UTF-16."""
    from bs4 import UnicodeDammit  # slow to import, and only readers with a file need it

    if not file.is_file():
        raise Advice(_not_found(file))
    if file.stat().st_size == 0:
        raise Advice(tr("„{name}“ ist leer. Speichere die Tabelle noch einmal.", name=file.name))
    text = UnicodeDammit(file.read_bytes(), user_encodings=ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise Advice(
            tr(
                "„{name}“ ist keine Textdatei. Öffne sie in deiner Tabellenkalkulation, und "
                "speichere sie dort als CSV-Datei.",
                name=file.name,
            )
        )
    return text


def _not_found(file: Path) -> str:
    if sys.platform == "emscripten":
        return tr(
            "Die Datei „{name}“ ist nicht da. Wähle sie mit „Datei wählen“, und schreibe in path "
            "nur ihren Namen, ohne Ordner.",
            name=file,
        )
    return tr(
        "Die Datei „{name}“ ist nicht da. Prüfe ihren Namen samt Endung, und lege sie in den "
        "Ordner {folder}.",
        name=file.name,
        folder=file.absolute().parent,
    )
