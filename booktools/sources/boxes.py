"""The boxes of a Markdown cell as a tree, for all that is made from the notebooks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# A box ends at the next fence of its own length, since the boxes inside it have shorter ones.
_BOX = re.compile(
    r"^(?P<fence>:{3,})\{admonition\} +(?P<title>.*)\n"
    r"(?P<options>(?::\w+:.*\n)*)"
    r"(?P<body>(?s:.*?))^(?P=fence) *$",
    re.M,
)


@dataclass(frozen=True)
class Box:
    """One `:::{admonition}`. `str(box)` is its source."""

    title: str
    classes: tuple[str, ...]
    name: str  # its anchor, or ""
    body: tuple["str | Box", ...]

    @property
    def kind(self) -> str:
        """Such as "satz" or "tipp"."""
        return next((name for name in self.classes if name != "dropdown"), "")

    @property
    def folded(self) -> bool:
        return "dropdown" in self.classes

    @property
    def number(self) -> str:
        """The "3.1" of "Aufgabe 3.1 (Rechnen, ★)", or ""."""
        found = re.match(r"\w+ (\w+\.\d+|E\d+)\b", self.title)
        return found[1] if found else ""

    def __str__(self) -> str:
        body = unparse(self.body)
        fence = ":" + max(re.findall(r"^:{3,}", body, re.M), default="::")
        options = {"class": " ".join(self.classes), "name": self.name}
        head = "".join(f":{key}: {value}\n" for key, value in options.items() if value)
        return f"{fence}{{admonition}} {self.title}\n{head}\n{body}\n{fence}"


Block = str | Box


def parse(text: str) -> list[Block]:
    """The boxes of `text` and the Markdown between them, in order."""
    blocks: list[Block] = []
    end = 0
    for found in _BOX.finditer(text):
        options = dict(re.findall(r":(\w+): *(.*)", found["options"]))
        classes, name = options.get("class", "").split(), options.get("name", "").strip()
        box = Box(found["title"].strip(), tuple(classes), name, tuple(parse(found["body"])))
        blocks += [text[end : found.start()].strip("\n"), box]
        end = found.end()
    blocks.append(text[end:].strip("\n"))
    return [block for block in blocks if str(block).strip()]


def unparse(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(str, blocks))


def walk(blocks: Iterable[Block]) -> Iterator[Box]:
    """Every box, each before those inside it."""
    for block in blocks:
        if isinstance(block, Box):
            yield block
            yield from walk(block.body)
