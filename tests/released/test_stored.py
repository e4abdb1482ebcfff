"""What users stored with a release opens whole. tests/browser has the edits in the browser."""

import shutil
from pathlib import Path

import pytest

from booktools import course
from booktools.lab import working_copy
from booktools.sources.published import loads

HERE = Path(__file__).parent
MINE = "Meine Notiz im Text des Buchs.", "Meine Lösung: $x^2$", "# größer als null?", "Richtig."


def test_a_course_of_format_1():
    settings = course.load(HERE / "course-format-1.yml")
    assert (settings.title, settings.author, settings.contact, settings.repository) == (
        "Maschinelles Lernen, Woche 9",
        "Lehrstuhl für Algorithmik",
        "lehre@example.org",
        "https://example.org/woche-9",
    )
    assert [path.stem[:2] for path in settings.notebooks] == ["00", "02", "03", "pr", "in"]
    assert settings.withheld == {"3.1", "3.5", "K.2"}


@pytest.mark.parametrize("updates", [1, 2])
def test_a_working_copy_of_format_1(updates, tmp_path, monkeypatch):
    monkeypatch.setattr(working_copy, "WORK", tmp_path)
    copy = shutil.copy(HERE / "working-copy-format-1.json", tmp_path / "01_annahmen.ipynb")
    for _ in range(updates):
        working_copy.update()
    cells = loads(copy.read_text("utf-8")).cells
    written = [cell.source for cell in cells]
    written += [out.data["text/plain"] for cell in cells for out in cell.get("outputs", [])]
    assert [
        sum(text.endswith(mine) or f"{mine}\n" in text for text in written) for mine in MINE
    ] == [1] * 4
