"""What _build/html was built from, and the slides and PDFs that were added to it.

`python -m booktools.built COMMAND…` runs the command unless the site is up to date. Without a
command it only stops if the course's file is faulty, or if the site holds another course.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from rlmbook import language
from rlmbook.language import tr, translatable

from . import PACKAGES, ROOT, SITE
from .course import DEFAULT, Course, exercises, folder_of, load_or_exit
from .site.addresses import add_versions
from .slides.links import link_chapters
from .sources.answering import answering
from .translation import catalogues

FORMAT = 1
RECORD = ".built"
SOURCES = [*PACKAGES, "chapters", "booktools", "web", "_static", "_config.yml", "_toc.yml"]
SOURCES += ["translations", "pyproject.toml", "requirements.txt", "package-lock.json"]
# What other commands add to the site. The front page links each of these files that is there.
OFFERS = {
    "folien/index.html": translatable("Folien"),
    "folien/folien.pdf": translatable("Folien als PDF"),
    "downloads/skript.pdf": translatable("Skript der Vorlesung als PDF"),
    "downloads/regularisierung.pdf": translatable("Das ganze Buch als PDF"),
}
ADDED = ["folien", "_static/slides.js", *OFFERS]
ADDED += [folder_of(each) + file for each in catalogues.languages() for file in OFFERS]
OFFERS_START, OFFERS_END = "<!-- offers -->", "<!-- /offers -->"
NO_OFFERS = OFFERS_START + OFFERS_END


@dataclass(frozen=True)
class Build:
    name: str = DEFAULT  # the course's file
    settings: str = ""  # a hash of what it says
    sources: str = ""  # a hash of everything else, or "preview"
    finished: bool = False

    def record(self, site: Path) -> None:
        (site / RECORD).write_text(json.dumps({"format": FORMAT} | asdict(self)), encoding="utf-8")


def recorded(site: Path = SITE) -> Build:
    try:
        fields = json.loads((site / RECORD).read_bytes())
    except (OSError, ValueError):
        return Build()
    return Build(**fields) if fields.pop("format") == FORMAT else Build()


def wanted(course: Course, preview: bool = False) -> Build:
    """What a finished build of today's sources would record."""
    return Build(course.name, _settings(course), "preview" if preview else _sources(course), True)


def _settings(course: Course) -> str:
    values = vars(course) | {"name": "", "withheld": sorted(course.withheld)}
    return hashlib.sha256(repr(values).encode()).hexdigest()


def _sources(course: Course) -> str:
    digest = hashlib.sha256(b"live" if shutil.which("node") else b"")
    for source in (*(ROOT / name for name in SOURCES), *course.notebooks):
        for file in sorted([source, *source.rglob("*")]):
            name = file.relative_to(source.parent).as_posix()
            if file.is_file() and not re.search(r"/(\.|__pycache__)|\.mo$", name):
                digest.update(name.encode() + file.read_bytes())
    return digest.hexdigest()


def refuse_other_course(folder: Path = SITE) -> None:
    """A forgotten COURSE would put the default course, with its solutions, in another's place."""
    name = recorded(folder).name
    if name != DEFAULT and not os.environ.get("COURSE"):
        raise SystemExit(
            f"{folder} holds the course {name}. Add COURSE={name} to go on with that course, "
            f"or COURSE={DEFAULT} to replace it."
        )


def claim(folder: Path, site: Path = SITE) -> Course:
    """For a command that writes beside the site: the course, which `folder` holds from now on."""
    refuse_other_course(site)
    refuse_other_course(folder)
    course = load_or_exit()
    folder.mkdir(parents=True, exist_ok=True)
    Build(course.name).record(folder)
    return course


def course_of(site: Path = SITE) -> Course:
    """For a command that adds to the site: the course, if the site was built for it."""
    refuse_other_course(site)
    course = load_or_exit()
    if recorded(site).settings != _settings(course):
        raise SystemExit(f"{site} was not built for {course.name} as it is now: run `make book`.")
    return course


def link_offers(site: Path = SITE) -> None:
    for edition in language.ORIGINAL, *catalogues.languages():
        page = site / folder_of(edition) / "index.html"
        if not page.exists():
            continue
        with language.using(edition):
            links = [*filter(None, (_offer(file, page.parent, site) for file in OFFERS))]
        line = f'<p class="offers d-print-none">{" · ".join(links)}</p>' if links else ""
        before, _, rest = page.read_text(encoding="utf-8").partition(OFFERS_START)
        _, _, after = rest.partition(OFFERS_END)
        page.write_text(before + OFFERS_START + line + OFFERS_END + after, encoding="utf-8")


def _offer(file: str, edition: Path, site: Path) -> str:
    text = tr(OFFERS[file])
    if (edition / file).exists():
        return f'<a href="{file}">{text}</a>'
    if (site / file).exists():
        return tr("{link} (auf Deutsch)", link=f'<a href="../{file}">{text}</a>')
    return ""


def update_links(site: Path = SITE) -> None:
    link_offers(site)
    link_chapters(site)
    add_versions(site)


def summary(course: Course, site: Path = SITE) -> str:
    """The line that ends every command which writes into the site."""
    build = recorded(site)
    if not build.finished:
        kind = "a faulty build"
    elif build.sources == "preview":
        kind = "a preview"
    else:
        kind = "the site"
    withheld = [number for number in exercises(course.own) if number in course.withheld]
    is_whole = all((site / file).exists() for file in OFFERS)
    note = "" if is_whole else "`make site` adds the slides and the PDFs.\n"
    return (
        f'{note}{site} holds {kind} of {course.name} ("{course.title}"). '
        f"Withheld solutions: {', '.join(withheld) or 'none'}."
    )


def finish(course: Course, site: Path = SITE) -> None:
    """The last step of a command that has added to the site."""
    update_links(site)
    print(summary(course, site))


def main(*command: str, site: Path = SITE) -> None:
    refuse_other_course(site)
    course = load_or_exit()
    try:
        for path in course.own:  # or Sphinx would report a faulty exercise with a traceback
            answering(path)
    except ValueError as error:
        raise SystemExit(str(error)) from None
    if not command:
        return
    if recorded(site) == wanted(course):
        finish(course, site)
        return
    status = subprocess.run(command).returncode
    if status:
        raise SystemExit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
