"""Which parts of a chapter become slides, in which order, and how long each takes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..sources.boxes import Block, Box, parse
from ..sources.published import Notebook, tags

STATEMENTS = {"", "definition", "beispiel", "lemma", "beobachtung", "satz", "anmerkung"}
QUESTION = re.compile(r"(?:^|(?<=[.?!] ))(?:(?![.?!] ).)+\?", re.M)
PLANNED = {"bild": 2, "frage": 1}  # a chapter; the others are extras
# Shares of the lecture's time. Proofs and text take theirs for every part.
WEIGHTS = {"titel": 0.5, "text": 1, "aussage": 2, "beweis": 1.5, "bild": 2.5, "frage": 2}
PER_PART = "beweis", "text"


@dataclass
class Slide:
    """`parts` are Markdown or boxes; a proof's appear one by one."""

    kind: str
    title: str
    parts: list[Block] = field(default_factory=list)
    figure: str = ""  # HTML
    extra: bool = False

    @property
    def weight(self) -> float:
        return WEIGHTS.get(self.kind, 0.5) * (len(self.parts) if self.kind in PER_PART else 1)


def paragraphs(text: str) -> list[str]:
    """A formula or a list stays with the sentence that leads to it."""
    text = re.sub(r"^\([\w-]+\)=\n", "", text, flags=re.M)
    return re.split(r"\n\n+(?![a-zäöü]|\$\$)(?!- )|(?<!:)\n\n+(?=- )", text)


def _parts(box: Box) -> list[Block]:
    text = "\n\n".join(block for block in box.body if isinstance(block, str))
    steps = re.split(r"\n\n(?=\*\*Schritt \d)", text)
    inner = [block for block in box.body if isinstance(block, Box)]
    return [*(steps if len(steps) > 1 else paragraphs(text)), *inner]


def _items(notebook: Notebook) -> Iterator[Block | Slide]:
    """Paragraphs, boxes and figures, in the chapter's order."""
    for cell in notebook.cells:
        for block in parse(cell.source) if cell.cell_type == "markdown" else []:
            yield from paragraphs(block) if isinstance(block, str) else [block]
        for output in cell.get("outputs", []):
            html = output.get("data", {}).get("text/html", "")
            if html.startswith('<figure class="explorer"'):
                yield Slide("bild", "", figure=html)


def storyboard(notebook: Notebook) -> list[Slide]:
    """The lecture's own statements are planned, and the first figures and questions."""
    slides: list[Slide] = []
    section, illustrated, seen = "", False, dict.fromkeys(PLANNED, 0)
    question = ""  # of the last paragraph that asks, since a box, heading or figure
    tagged = [cell.source for cell in notebook.cells if "slide" in tags(cell)]
    wanted = {paragraph for source in tagged for paragraph in paragraphs(source)}

    def is_extra(kind: str) -> bool:
        seen[kind] += 1
        return seen[kind] > PLANNED[kind]

    for item in _items(notebook):
        if isinstance(item, Slide):
            extra = is_extra("bild")
            if illustrated:
                slides[-1].figure, illustrated = item.figure, False
                continue
            asked: list[Block] = [question] if question else []
            slides.append(Slide("bild", section, asked, item.figure, extra))
        elif isinstance(item, Box):
            illustrated = "mit-bild" in item.classes
            if item.kind in STATEMENTS:
                extra = bool(item.number) and not item.number.startswith("13.")
                slides.append(Slide("aussage", item.title, _parts(item), extra=extra))
            elif item.kind in ("beweis", "aufloesung"):
                slides.append(Slide(item.kind, item.title, _parts(item), extra=slides[-1].extra))
            elif item.kind == "frage":
                slides.append(Slide("frage", item.title, _parts(item), extra=is_extra("frage")))
        elif item.startswith("# "):
            slides.append(Slide("titel", re.sub(r"^# ", "", item)))
        elif item.startswith("## "):
            section = item.removeprefix("## ")
        elif not section:
            slides[0].parts += re.findall(r"^\*\*(.*?\?)\*\*", item)
        elif "$$" in item or item in wanted or section == "Zusammenfassung":
            if (slides[-1].kind, slides[-1].title) != ("text", section):
                slides.append(Slide("text", section))
            slides[-1].parts.append(item)
        if isinstance(item, str) and section and not item.startswith("#"):
            question = " ".join(QUESTION.findall(item)) or question
        else:
            question = ""
    return sorted(slides, key=lambda slide: slide.extra)
