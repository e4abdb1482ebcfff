"""What is missing from a translation, or no longer says what the German says."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from .. import ROOT
from . import catalogues, pages, words
from .prose import FORMULA, WORDS_IN_FORMULA, with_decimal_points

_WORDS = re.compile(r"[A-Za-zÄÖÜäöüß]{2,}")
_WORD_OF_SET = re.compile(r"«[^\W\d]+\|[^«»]*»")  # such as «negativ|'negativ' if t < 0 else …»


def sources(language: str) -> dict[str, Path]:
    """The pages and pictures that have a catalogue, by its name."""
    files = [ROOT / "index.ipynb", *(ROOT / "chapters").iterdir(), *ROOT.glob("_static/*.svg")]
    named = {pages.name_of(file): file for file in sorted(files)}
    return {name: named[name] for name in named if catalogues.file_of(name, language).exists()}


def texts(language: str) -> dict[str, list[str]]:
    """All that is to be translated, by the name of its catalogue."""
    return {name: pages.texts(file) for name, file in sources(language).items()} | words.texts()


def faults(language: str, texts: dict[str, list[str]]) -> Iterator[str]:
    words_so_far: dict[str, str] = {}
    on_pages = sources(language)
    for name, germans in texts.items():
        known = catalogues.translations(name, language)
        place = catalogues.file_of(name, language).relative_to(ROOT).as_posix()
        for german in germans:
            if german not in known:
                yield f"{place} has no translation of: {german}"
                continue
            for difference in differences(german, known[german]):
                yield f"{place}, {difference}, in the translation of: {german}"
            if name not in on_pages:  # the code's catalogues are merged
                first = words_so_far.setdefault(german, known[german])
                if first != known[german]:
                    yield f"{place} has {known[german]!r}, another has {first!r}, for: {german}"


def differences(german: str, translation: str) -> Iterator[str]:
    """In what is not a matter of language."""
    before, after = _kept(german), _kept(translation)
    for kind in before:
        if lost := before[kind] - after[kind]:
            yield f"the {kind} {' and '.join(lost)} is missing"
        if added := after[kind] - before[kind]:
            yield f"the {kind} {' and '.join(added)} is added"


def _kept(text: str) -> dict[str, Counter[str]]:
    text = _WORD_OF_SET.sub(lambda found: _WORDS.sub("", found[0]), with_decimal_points(text))
    formulas = [WORDS_IN_FORMULA.sub("", formula) for formula in FORMULA.findall(text)]
    text = FORMULA.sub(" ", text)
    found = {
        "formula": [" ".join(formula.split()) for formula in formulas],
        "link": re.findall(r'(?<=\]\()[^)]+|\{#[\w-]+\}|(?<=href=")[^"]+', text),
        "field": re.findall(r"\{[^{}#]+\}|(?<=\|)[^«»|]+(?=»)", re.sub(r"'\w[^']*'", "", text)),
        "code": [_without_words(code) for code in re.findall(r"`[^`]+`", text)],
        "number": re.findall(r"\d+", text),
    }
    return {kind: Counter(items) for kind, items in found.items()}


def _without_words(code: str) -> str:
    """What students type may have words, as in `f ist konvex`; a single name is code."""
    return " ".join(_WORDS.sub("", code).split()) if " " in code else code
