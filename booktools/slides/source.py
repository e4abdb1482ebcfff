"""Read the source of the slides, which docs/slides.md describes."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from ..course import chapters_named

FORMAT = "1"
DIRECTIVES = "box", "formula", "figure", "course", "book", "click", "notes"
_TITLE = re.compile(r"## +(.+?) +\((\d+) ?min\)")
_COMMENT = re.compile(r"<!--.*?-->", re.S)


class SlideError(ValueError):
    """A fault in the source, and the line that has it."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line}: {message}")


@dataclass
class Item:
    """One of DIRECTIVES and what follows it on its line, or "text" and Markdown."""

    kind: str
    text: str
    line: int


@dataclass
class Slide:
    title: str
    minutes: int
    chapter: Path | None
    items: list[Item] = field(default_factory=list)
    notes: str = ""


def read(text: str) -> list[Slide]:
    """Every line belongs to a slide or is refused: none is dropped in silence."""
    slides: list[Slide] = []
    chapter = slide = None
    in_notes = False
    uncommented = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, line in enumerate(map(str.rstrip, uncommented.split("\n")), start=1):
        word, _, rest = " ".join(line.split()).partition(" ")
        if word == "@format":
            if rest != FORMAT:
                raise SlideError(number, f"format {rest!r} is not known; this book reads {FORMAT}")
        elif word == "#":
            chapter = _chapter(rest, number)
            slide = None
        elif word == "##":
            found = _TITLE.fullmatch(line.strip())
            if not found:
                raise SlideError(number, "a slide starts as in `## Its title (2 min)`")
            slide = Slide(found[1], int(found[2]), chapter)
            slides.append(slide)
            in_notes = False
        elif slide is None:
            if word:
                raise SlideError(number, "this is on no slide; put `## Its title (2 min)` above it")
        elif word.startswith("@"):
            if word[1:] not in DIRECTIVES:
                raise SlideError(number, f"unknown {word}; choose from @{', @'.join(DIRECTIVES)}")
            if in_notes:
                raise SlideError(number, f"{word} stands in the notes; put @notes last")
            in_notes = word == "@notes"
            if in_notes:
                slide.notes = rest + "\n"
            else:
                slide.items.append(Item(word[1:], rest, number))
        elif in_notes:
            slide.notes += line + "\n"
        elif slide.items and slide.items[-1].kind == "text":
            slide.items[-1].text += line + "\n"
        elif word:
            slide.items.append(Item("text", line + "\n", number))
    if not slides:
        raise SlideError(1, "there is no slide; one starts as in `## Its title (2 min)`")
    return slides


def _chapter(heading: str, line: int) -> Path:
    found = re.match(r"Kapitel (\d+)\b", heading)
    paths = chapters_named(found[1]) if found else []
    if not paths:
        raise SlideError(line, "`#` names one of the book's chapters, as in `# Kapitel 3`")
    return paths[0]
