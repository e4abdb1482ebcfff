"""The source of the slides, as a lecturer writes and mistypes it."""

import re
from dataclasses import replace

import pytest

from booktools import course, notebooks
from booktools.slides import command, deck
from booktools.slides.source import SlideError, read

WHOLE = course.load()
FIGURE = "# Kapitel 2\n## T (1 min)\n@figure bild-abbildung-1"


def test_each_slide_has_notes_and_all_eight_statements_are_shown():
    slides = command.taught(WHOLE)
    assert all(slide.notes.strip() for slide in slides)
    shown = " ".join(item.text for slide in slides for item in slide.items)
    assert all(re.search(rf"13[-.]{k}\b", shown) for k in range(1, 9))


def test_each_slide_of_a_proof_shows_what_is_to_be_proved():
    proving = [s for s in command.taught(WHOLE) if re.match(r"Beweis|Schritte? \d(?! im)", s.title)]
    assert len(proving) == 8
    for slide in proving:
        assert any(re.search("Zu zeigen|Zwischenziel", item.text) for item in slide.items)


def test_a_course_gets_the_slides_and_the_minutes_of_its_chapters():
    short = replace(WHOLE, notebooks=(notebooks()[0], notebooks()[2]))
    slides = command.taught(short)
    assert {slide.chapter for slide in slides} == {None, *short.notebooks}
    minutes = sum(slide.minutes for slide in slides)
    assert minutes < 50 and f"Plan für {minutes} Minuten" in deck.plan(short, slides)


def test_a_course_without_the_lecture_has_no_slides(tmp_path):
    assert command.write(replace(WHOLE, notebooks=tuple(notebooks()[5:7])), tmp_path) is None
    assert list(tmp_path.iterdir()) == []


def test_a_source_saved_on_windows_reads_the_same(tmp_path):
    text = (course.ROOT / course.SLIDES).read_text(encoding="utf-8")
    (file := tmp_path / "folien.md").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert command.taught(replace(WHOLE, slides=str(file))) == command.taught(WHOLE)


def test_a_title_of_the_course_stays_text():
    html = deck.decks(replace(WHOLE, title="<b>$x$"), read("## T (1 min)\n@course")).public
    assert "<b>" not in html and html.count("&lt;b&gt;$x$") == 2


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "line 1: there is no slide"),
        ("@format 2", "format '2' is not known"),
        ("Guten Tag\n## T (1 min)", "line 1: this is on no slide"),
        ("<!-- a\nb -->\n## T", "line 3: a slide starts as in"),
        ("# Kapitel 13", "names one of the book's chapters"),
        ("## T (1 min)\n@bild x", "line 2: unknown @bild"),
        ("## T (1 min)\n@notes\n@box satz-13-8", "put @notes last"),
        ("## T (1 min)\n@box satz-13-9", "line 2: .* no box 'satz-13-9'; the nearest: .*satz-13-8"),
        ("## T (1 min)\n@formula formel-adiert", "the nearest: formel-addiert"),
        ("## T (1 min)\n@figure bild-abbildung-1", "from the `# Kapitel` above it"),
        ("## T (1 min)\n@click alpha=1", "the slide has none"),
        ("## T (1 min)\n@book satz-13-8", "line 2: @book names a place in the `# Kapitel`"),
        (
            f"{FIGURE}\n@book lemma-13-6",
            "line 4: .* no place 'lemma-13-6'; the nearest: lemma-13-5",
        ),
        (f"{FIGURE}0", "line 3: this chapter has no figure"),
        (f"{FIGURE} alpha=1", "has no 'alpha', but u, v, sigma"),
        (f"{FIGURE} sigma=5", r"no value '5'; choose from 0 \| 1 \| 2"),
        (f"{FIGURE} panel=3", "has no panel 3"),
        (f"{FIGURE} later=2", "waits for a @click"),
    ],
)
def test_a_fault_is_named_with_its_line(source, message):
    with pytest.raises(SlideError, match=message):
        deck.decks(WHOLE, read(source))
