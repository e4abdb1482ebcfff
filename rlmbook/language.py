"""The reader's language. German stands in the code; translations/ has the other languages."""

import gettext
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

ORIGINAL = "de"
COMPILED = Path(__file__).parent / "translations"  # written by booktools.translation
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_current = ORIGINAL


def languages() -> list[str]:
    """The original, then those that it is translated into."""
    return [ORIGINAL, *sorted(file.stem for file in COMPILED.glob("*.mo"))]


def current() -> str:
    return _current


def use(language: str) -> None:
    """From now on, figures, verdicts and printed numbers are in this language, such as "en"."""
    global _current
    if language not in languages():
        raise ValueError(
            f"this rlmlib speaks {', '.join(languages())} and not {language!r}; "
            "the wheel on the book's website has every language of the book"
        )
    _current = language


@contextmanager
def using(language: str) -> Iterator[None]:
    before = _current
    use(language)
    try:
        yield
    finally:
        use(before)


def tr(german: str, /, **values: object) -> str:
    """The text in the reader's language, with each `{name}` of `values` filled in.

    Other braces stay, so a text may hold TeX. Call this when the text is needed, not on import:
    the language is chosen later.
    """
    text = _catalogue(_current).gettext(german) if german else ""
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


def translatable(german: str, /) -> str:
    """Marks a constant for the catalogue. Its user passes it to `tr`."""
    return german


def in_every_language(german: str, /) -> list[str]:
    """For reading what a student has typed or stored, in whichever edition."""
    return list(dict.fromkeys(_catalogue(each).gettext(german) for each in languages()))


def has_decimal_comma() -> bool:
    return "," in tr("0,5")


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ORIGINAL:
        return gettext.NullTranslations()
    with (COMPILED / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
