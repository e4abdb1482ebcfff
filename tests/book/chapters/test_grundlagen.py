"""The entry check, and the statements that other pages show in place."""

import re

import pytest

from booktools import ROOT, pages
from booktools.site.previews import STATEMENTS
from booktools.sources.excerpts import statements

from ..exercises import ALL


@pytest.mark.parametrize("k", range(1, 7))
def test_any_wrong_answer_leads_to_the_example_and_there_are_new_numbers(k):
    exercise = ALL[f"A.{k}"].exercise
    first = exercise.sets[0].quantities[0].name
    assert f"Beispiel A.{k}" in exercise.check(..., {first: 4711}).text
    assert "Beispiel" not in exercise.check(..., {}).text
    assert len(exercise.sets) >= 20


def test_every_link_to_a_place_in_grundlagen_leads_to_a_statement():
    sources = (next(ROOT.glob(f"{page}.*")).read_text("utf-8") for page in pages())
    labels = set(re.findall(r"grundlagen\.\w+#([\w-]+)", "".join(sources)))
    shown = {name for name, box in statements().items() if box.kind in STATEMENTS | {"aufgabe"}}
    assert "cauchy-schwarz" in labels
    assert labels - shown <= {"grundlagen", "eingangstest"}
