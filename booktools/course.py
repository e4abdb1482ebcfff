"""A lecturer's settings, read from course.yml or from the file that $COURSE names."""

import json
import os
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import yaml

from rlmbook import language
from rlmbook.language import tr, translatable

from . import ROOT, notebooks, parts
from .sources.boxes import parse, walk
from .translation import catalogues, words
from .translation.pages import is_translated

FORMAT = "1"
DEFAULT = "course.yml"
SLIDES = "slides/vorlesung.md"
TEXTS = {
    "format": FORMAT,
    "title": translatable("Regularisierung"),
    "author": "",
    "contact": "",
    "repository": "",
    "slides": SLIDES,
    "language": language.ORIGINAL,
}
LISTS: dict[str, list[str]] = {"chapters": ["all"], "withheld": [], "files": [], "exercises": []}
ALWAYS = "index", "abfrage", "grundlagen"  # the notebooks that every course has
LECTURE, OWN = "Die Vorlesung", translatable("Aufgaben zum Kurs")  # captions of parts
# In double quotes YAML reads the \a of $\alpha$ as a bell. While it parses, a private character
# stands in for each backslash but those that JSON and YAML writers put before these.
_TYPED_BACKSLASH = re.compile(r'(\\[\\"\n]|\\x[\da-fA-F]{2}|\\u[\da-fA-F]{4}|\\U[\da-fA-F]{8})|\\')
_STAND_IN = "\ue000"
# A link within the book. Its text may hold one level of brackets, as in $[0, 1]$.
LINK = re.compile(
    r"\[(?P<text>(?:[^][\n]|\[[^][\n]*\])*)\]"
    r"\((?P<file>[\w/.]+\.(?:ipynb|md)|)(?:#(?P<label>[\w-]+))?\)"
)
_JOINT = re.compile(r",? (?:\w{2,3} )?")  # between two links, such as " and "


class CourseError(ValueError):
    """A setting or a request that names something the book does not have."""


@dataclass(frozen=True)
class Course:
    """The first four are plain text: escape them wherever they go into a page."""

    title: str
    author: str
    contact: str
    repository: str
    notebooks: tuple[Path, ...]  # the chapters taught, the lecturer's own, then the front page
    withheld: frozenset[str]  # exercise numbers, such as "3.1"
    files: tuple[str, ...] = ()  # in chapters/, to be published though no cell names them
    name: str = DEFAULT  # the file that all this is from
    own: tuple[Path, ...] = ()  # the lecturer's notebooks with exercises
    slides: str = SLIDES  # their source
    language: str = language.ORIGINAL  # of the front page, and of commands that name no EDITION

    @property
    def taught(self) -> dict[str, str]:
        """The caption of each page's part. The lecturer's own pages follow the lecture."""
        dropped = {_page(path) for path in notebooks() if path not in self.notebooks}
        kept = {page: part for page, part in parts().items() if page not in dropped}
        first = {page: part for page, part in kept.items() if part in ("", LECTURE)}
        return first | dict.fromkeys(map(_page, self.own), OWN) | kept

    @property
    def parts(self) -> dict[str, str]:
        """The same, for the pages that there are in the reader's language."""
        taught = self.taught
        return {page: part for page, part in taught.items() if part == OWN or is_translated(page)}

    @property
    def pages(self) -> list[str]:
        """In reading order, without the chapters that are not taught."""
        return list(self.parts)

    def unlinked(self, markdown: str) -> str:
        """A link into a dropped chapter becomes its text. One that leaves the language says so."""
        if not LINK.search(markdown):  # as most texts, for which listing the pages takes too long
            return markdown
        here = self.pages

        def leaves(link: re.Match[str] | None) -> bool:
            return link is not None and _linked(link) not in (None, *here)

        def replacement(link: re.Match[str]) -> str:
            if not leaves(link):
                return link[0]
            site = "../" if "/" in link["file"] else "../../"  # from the front page, or a chapter
            anchor = f"#{link['label']}" if link["label"] else ""
            address = f"{site}{_linked(link)}.html{anchor}"
            # In single quotes, since this may be a notebook's JSON.
            html = f"<a href='{address}' hreflang='{language.ORIGINAL}'>{link['text']}</a>"
            joint = _JOINT.match(link.string, link.end())
            if joint and leaves(LINK.match(link.string, joint.end())):
                return html  # the last link of a list speaks for all
            return tr("{link} (auf Deutsch)", link=html)

        return LINK.sub(replacement, unlinked(markdown, self.taught))


def folder_of(edition: str) -> str:
    """Where a language stands, within the site and within the working copy."""
    return "" if edition == language.ORIGINAL else f"{edition}/"


def unlinked(markdown: str, kept: Collection[str]) -> str:
    """A link to a file that does not exist stays, so that the build reports it."""

    def replacement(link: re.Match[str]) -> str:
        page = _linked(link)
        return link[0] if page is None or page in kept else link["text"]

    return LINK.sub(replacement, markdown)


def _linked(link: re.Match[str]) -> str | None:
    file = ROOT / "chapters" / Path(link["file"]).name
    return _page(file) if file.is_file() else None


def exercises(own: Collection[Path] = ()) -> dict[str, Path]:
    """The number of every exercise and its notebook, in the book's order."""
    return {number: path for path in (*notebooks(), *own) for number in _numbers(path)}


def _numbers(notebook: Path) -> list[str]:
    return _numbers_in(notebook.read_bytes())


@cache
def _numbers_in(notebook: bytes) -> list[str]:
    sources = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    boxes = [box for source in sources for box in walk(parse(source))]
    return [box.number for box in boxes if box.kind == "aufgabe" and box.number]


def chapters_named(name: str, own: Collection[Path] = ()) -> list[Path]:
    """The notebooks that `all`, a number such as 3 or a file name such as probeklausur means."""
    wanted = name.lower().removesuffix(".ipynb")
    return [
        path
        for path in (*notebooks(), *own)
        if wanted in ("all", path.stem.lower(), _page(path).lower())
        or (path not in own and path.stem.startswith(f"{wanted:0>2}_"))
    ]


def exercises_named(names: list[str], own: Collection[Path] = ()) -> list[str]:
    """Exercise numbers in the order given, each once. A chapter stands for all of its."""
    known, numbers = exercises(own), []
    for name in names:
        _refuse_decimal_comma(name, known)
    for name in split(" ".join(names)):
        chapters = chapters_named(name, own)
        found = [each for each in known if each == name.upper() or known[each] in chapters]
        if not found:
            nearby = [each for each in known if each.split(".")[0] == name.upper().split(".")[0]]
            raise CourseError(
                f"unknown exercise {name!r}; choose from {', '.join(nearby or known)}"
            )
        numbers += found
    return list(dict.fromkeys(numbers))


def _refuse_decimal_comma(name: str, known: Collection[str]) -> None:
    pairs = re.findall(r"(\w+),(\d+)", name)
    meant = [f"{chapter.upper()}.{number}" for chapter, number in pairs]
    if re.fullmatch(r"(\w+,\d+,)+", f"{name.strip(',')},") and all(n in known for n in meant):
        raise CourseError(
            f"{name.strip(',')!r} is ambiguous; write {' '.join(meant)} for exercises, "
            f"or {', '.join(split(name))} with spaces for whole chapters"
        )


def split(names: str) -> list[str]:
    return names.replace(",", " ").split()


def load(path: Path | None = None) -> Course:
    name = Path(path or os.environ.get("COURSE") or DEFAULT)
    path = path or ROOT / name
    try:
        text = path.read_text(encoding="utf-8")
        typed = _TYPED_BACKSLASH.sub(lambda found: found[1] or _STAND_IN, text)
        # Nodes keep what loading would lose: that 3.10 is not 3.1, and a setting given twice.
        course = _course(yaml.compose(typed))
        return replace(course, name=DEFAULT if path == ROOT / DEFAULT else str(name))
    except (CourseError, OSError, UnicodeError, yaml.YAMLError) as error:
        raise CourseError(f"{path.name}: {error}") from None


def _course(document: yaml.Node | None) -> Course:
    if not isinstance(document, yaml.MappingNode | None):
        raise CourseError("expected lines such as `title: My course`")
    entries = [(str(key.value), value) for key, value in (document.value if document else [])]
    for key, count in Counter(key for key, _ in entries).items():
        if key not in TEXTS | LISTS:
            raise CourseError(f"unknown setting {key!r}; choose from {', '.join(TEXTS | LISTS)}")
        if count > 1:
            raise CourseError(f"{key!r} is set more than once")
    texts = TEXTS | {key: _text(key, node) for key, node in entries if key in TEXTS}
    lists = LISTS | {key: _names(key, node) for key, node in entries if key in LISTS}
    if (found := texts.pop("format")) != FORMAT:
        raise CourseError(f"format {found!r} is not known; this book reads format {FORMAT}")
    if not texts["title"]:
        raise CourseError("the title is empty")
    if not re.fullmatch(r"(https?://\S+)?", texts["repository"]):
        raise CourseError(f"the repository {texts['repository']!r} is no https:// address")
    _refuse_unknown(texts["language"])
    if not (ROOT / texts["slides"]).is_file():
        raise CourseError(f"there is no file {texts['slides']!r} for the slides")
    *taught, front = _taught(split(" ".join(lists["chapters"])))
    own = _own(lists["exercises"])
    return Course(
        **texts,
        notebooks=(*taught, *own, front),
        withheld=frozenset(exercises_named(lists["withheld"], own)),
        files=tuple(map(_data_file, lists["files"])),
        own=own,
    )


def _refuse_unknown(wanted: str) -> None:
    known = [language.ORIGINAL, *catalogues.languages()]
    if wanted not in known:
        raise CourseError(f"unknown language {wanted!r}; choose from {', '.join(known)}")


def _own(names: list[str]) -> tuple[Path, ...]:
    paths, seen = [], set()
    for name in names:
        path = ROOT / "chapters" / f"{name.removeprefix('chapters/').removesuffix('.ipynb')}.ipynb"
        if path.parent != ROOT / "chapters" or not path.is_file():
            raise CourseError(f"there is no notebook {name!r} in chapters/")
        if path.stem in (Path(page).name for page in parts()) or " " in path.stem:
            raise CourseError(f"{name!r} needs a name of its own, without spaces")
        for number in _numbers(path):
            if not number.startswith("E.") or number in seen:
                raise CourseError(f"{name} has Aufgabe {number}; use E.1, E.2, …, each once")
            seen.add(number)
        paths.append(path)
    return tuple(dict.fromkeys(paths))


def _taught(names: list[str]) -> tuple[Path, ...]:
    if not names:
        raise CourseError("no chapter is named; write `chapters: all` for the whole book")
    for name in names:
        if not chapters_named(name):
            known = ", ".join(path.stem for path in notebooks() if path.stem != "index")
            raise CourseError(f"unknown chapter {name!r}; choose from {known}")
    named = {path for name in (*names, *ALWAYS) for path in chapters_named(name)}
    return tuple(path for path in notebooks() if path in named)


def _data_file(name: str) -> str:
    file = Path(name.removeprefix("chapters/"))
    if file.anchor or ".." in file.parts or not (ROOT / "chapters" / file).is_file():
        raise CourseError(f"there is no file {name!r} in chapters/")
    if file.suffix == ".ipynb":
        raise CourseError(f"{name!r} is a notebook, and as a file it would show every solution")
    return file.as_posix()


def _text(key: str, node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise CourseError(f"{key!r} must be plain text; put it in quotes")
    return " ".join(node.value.replace(_STAND_IN, "\\").split())


def _names(key: str, node: yaml.Node) -> list[str]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if key in ("files", "exercises"):
        return [name for item in items if (name := _text(key, item))]
    text, end = "", -2
    for item in items:  # as typed, since [3,1] may mean what [3, 1] does not
        text += ("," if item.start_mark.index == end + 1 else " ") + _text(key, item)
        end = item.end_mark.index
    return text.split()


def _page(notebook: Path) -> str:
    return notebook.relative_to(ROOT).with_suffix("").as_posix()


def load_or_exit() -> Course:
    """For commands: a fault in the settings ends them with its message and no traceback."""
    try:
        return load()
    except CourseError as error:
        raise SystemExit(str(error)) from None


def choose_edition(course: Course) -> None:
    """For commands: work in the language that $EDITION names, or else in the course's."""
    wanted = os.environ.get("EDITION") or course.language
    try:
        _refuse_unknown(wanted)
    except CourseError as error:
        raise SystemExit(f"EDITION: {error}") from None
    words.compile_words()
    language.use(wanted)
