"""What a lecturer stored with a release opens whole."""

import re
from pathlib import Path

from booktools import course
from booktools.slides import deck, source

HERE = Path(__file__).parent


def test_a_course_of_format_1():
    settings = course.load(HERE / "course-format-1.yml")
    assert (settings.title, settings.author, settings.contact, settings.repository) == (
        "Maschinelles Lernen, Woche 9",
        "Lehrstuhl für Algorithmik",
        "lehre@example.org",
        "https://example.org/woche-9",
    )
    stems = [path.stem for path in settings.notebooks]
    assert [stem[:2] for stem in stems if stem[0].isdigit()] == ["00", "02", "03"]
    assert {"index", "probeklausur"} <= set(stems)
    assert settings.withheld == {"3.1", "3.5", "K.2"}


def test_slides_of_format_1_lose_no_line_and_find_all_that_they_take_from_the_book():
    """The sample is the deck that c9a50f7 had lecturers copy and edit."""
    text = (HERE / "slides-format-1.md").read_text("utf-8")
    slides = source.read(text)
    headings = re.findall(r"^## (.*) \((\d+) min\)$", text, re.M)
    assert [(slide.title, str(slide.minutes)) for slide in slides] == headings

    written = [slide.notes for slide in slides]
    written += [f"@{item.kind} {item.text}" for slide in slides for item in slide.items]
    everything = "\n".join(written)
    for line in re.sub(r"(?s)<!--.*?-->", "", text).splitlines():
        assert line.startswith(("#", "@format", "@notes")) or line in everything

    assert deck.decks(course.load(), slides).public.count("<section") >= len(slides)
