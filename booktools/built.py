"""What _build/html was built from, and the slides and PDFs that were added to it.

`python -m booktools.built COMMAND…` runs the command unless the site is up to date.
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

from . import PACKAGES, ROOT, SITE
from .course import DEFAULT, Course, exercises, load_or_exit

FORMAT = 1
RECORD = ".built"
SOURCES = [*PACKAGES, "chapters", "booktools", "web", "_static", "_config.yml", "_toc.yml"]
SOURCES += ["pyproject.toml", "requirements.txt", "package-lock.json"]
# What other commands add to the site. The front page links each of these files that is there.
OFFERS = {
    "folien/index.html": "Folien",
    "folien/folien.pdf": "Folien als PDF",
    "downloads/skript.pdf": "Skript der Vorlesung als PDF",
    "downloads/regularisierung.pdf": "Das ganze Buch als PDF",
}
ADDED = "folien", "_static/slides.js", *OFFERS
NO_OFFERS = "<!-- offers --><!-- /offers -->"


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
            if file.is_file() and not re.search(r"/(\.|__pycache__)", name):
                digest.update(name.encode() + file.read_bytes())
    return digest.hexdigest()


def refuse_other_course(site: Path = SITE) -> None:
    """A forgotten COURSE would put the default course, with its solutions, in another's place."""
    if not os.environ.get("COURSE") and (name := recorded(site).name) != DEFAULT:
        raise SystemExit(
            f"{site} holds the course {name}. Add COURSE={name} to go on with that course, "
            f"or COURSE={DEFAULT} to replace it."
        )


def course_of(site: Path = SITE) -> Course:
    """For a command that adds to the site: the course, if the site was built for it."""
    refuse_other_course(site)
    course = load_or_exit()
    if recorded(site).settings != _settings(course):
        raise SystemExit(f"{site} was not built for {course.name} as it is now: run `make book`.")
    return course


def link_offers(site: Path = SITE) -> None:
    links = [
        f'<a href="{file}">{text}</a>' for file, text in OFFERS.items() if (site / file).exists()
    ]
    line = f'<p class="offers d-print-none">{" · ".join(links)}</p>' if links else ""
    page, (start, end) = site / "index.html", re.findall("<.*?>", NO_OFFERS)
    html = re.sub(f"{start}.*?{end}", start + line + end, page.read_text(encoding="utf-8"))
    page.write_text(html, encoding="utf-8")


def summary(course: Course, site: Path = SITE) -> str:
    """The line that ends every command which writes into the site."""
    build, withheld = (
        recorded(site),
        [each for each in exercises(course.own) if each in course.withheld],
    )
    kind = "a preview" if build.sources == "preview" else "the site"
    return (
        f"{site} holds {kind if build.finished else 'a faulty build'} of {course.name} "
        f'("{course.title}"). Withheld solutions: {", ".join(withheld) or "none"}.'
    )


def finish(course: Course, site: Path = SITE) -> None:
    """The last step of a command that has added to the site."""
    link_offers(site)
    print(summary(course, site))


def main(*command: str, site: Path = SITE) -> None:
    refuse_other_course(site)
    course = load_or_exit()
    if recorded(site) == wanted(course):
        finish(course, site)
    elif status := subprocess.run(command).returncode:
        raise SystemExit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
