"""`make marks` on Moodle's archive of 200 different hand-ins, each with a typed proof."""

import json
import random
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from booktools import chromium, collect_garbage_rarely, course
from booktools.marks.command import mark, requested
from booktools.sources.answering import answering
from rlmbook.exercises.number_sets import Numbers
from tests.book.routes import ROUTES

STUDENTS = 200
SHEET = {"EXERCISES": "3.1 3.4 3.6", "POINTS": "4 6 8"}
SLIPS = [
    (r"\s*\[.*\]$", ""),
    ("2", "4"),
    (r"≤|<=|\\le", "≥"),
    (r"/m|/ m|\(1/m\)", ""),
    (r"\)", ""),
    (".*", ""),
]
SPELLINGS = [("≤", "<="), ("σ", "sigma "), ("ρ", "rho "), ("²", "^2 "), (" - ", "-"), (" = ", "=")]


def proof(rng: random.Random, routes: list[list[str]]) -> list[str]:
    """A right proof in a spelling of its own. Most have a slip, and some break off."""
    lines = []
    for line in rng.choice(routes):
        for sign, spelling in rng.sample(SPELLINGS, 3):
            line = line.replace(sign, spelling)
        lines.append(line)
    if rng.random() < 0.6:
        place = rng.randrange(len(lines))
        lines[place] = re.sub(*rng.choice(SLIPS), lines[place], count=1)
    if rng.random() < 0.2:
        lines = lines[: rng.randrange(3, len(lines))]
    return [line for line in lines if line]


def numbers(rng: random.Random, exercise: Numbers) -> dict[str, Any]:
    chosen = rng.choice(exercise.sets)
    entries = {}
    for each in chosen.quantities:
        value = each.value if rng.random() < 0.7 else rng.choice([*each.mistakes.values()])
        entries[each.name] = f"{value:.6g}".replace(".", ",")
    return {"given": chosen.withheld_key, "sets": {chosen.withheld_key: {"entries": entries}}}


def counterexample(rng: random.Random) -> dict[str, Any]:
    x, x_new = rng.uniform(0.05, 0.6), rng.uniform(0.05, 3)
    z_new = f"{x_new:.2f}; {rng.choice([1, 1, -1, 0])}"
    return {"entries": {"S": f"{x:.2f}; -1", "i": "1", "z_new": z_new, "alpha": "1"}}


def write_archive(path: Path, students: int = STUDENTS) -> None:
    rng = random.Random(0)
    routes = [lines for (number, _), lines in ROUTES.items() if number == "3.6"]
    first = answering(course.exercises()["3.1"])["3.1"].exercise
    assert isinstance(first, Numbers)
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for k in range(students):
            # With a first line of its own, no two proofs are the same.
            opening = "Beweis " + "".join(rng.choices("bcgknqrtxy", k=8))
            answers = {
                "3.1": numbers(rng, first),
                "3.4": counterexample(rng),
                "3.6": {"steps": [opening, *proof(rng, routes)]},
            }
            work = {
                "kind": "regularisierung-arbeit",
                "format": 1,
                "language": "en" if k % 10 == 9 else "de",
                "entries": {
                    f"answers/{n}": answer | {"format": 1} for n, answer in answers.items()
                },
            }
            folder = f"Student {k + 1:03}_{5000 + k}_assignsubmission_file"
            archive.writestr(f"{folder}/regularisierung-arbeit.json", json.dumps(work))


def main() -> None:
    collect_garbage_rarely()
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_archive(folder / "moodle.zip")
        start, own_start = time.perf_counter(), time.process_time()
        settings = course.load()
        course.choose_edition(settings)
        handed_in, points = requested(settings, SHEET | {"FILES": str(folder / "moodle.zip")})
        with chromium.browser() as browser:
            list(mark(settings, handed_in, points, browser, folder))
        seconds, own = time.perf_counter() - start, time.process_time() - own_start
        pages = list(folder.glob("feedback/*.html"))
        kilobytes = sum(page.stat().st_size for page in pages) / len(pages) / 1000
    print("| hand-ins | time | of that in Python | a page of feedback |\n| --- | --- | --- | --- |")
    print(f"| {len(pages)} | {seconds:.0f} s | {own:.0f} s | {kilobytes:.0f} kB |")


if __name__ == "__main__":
    main()
