"""Other numbers are worth having only if their answers cannot be copied."""

import re

import pytest

from booktools.sources.excerpts import statements

from .exercises import ALL

# What each worked example finds, by the name of the field that asks for the same.
WORKED = {
    "rechenbeispiel-3": ("3.1", {"distance": 0.015, "delta": 0.045, "m": 1200}),
    "beispiel-a-1": ("A.1", {"distance": 20, "length": 80}),
    "beispiel-a-2": ("A.2", {"product": 7, "square": 13}),
    "beispiel-a-3": ("A.3", {"bound": 7}),
    "beispiel-a-4": ("A.4", {"point": 7, "chord": 85}),
    "beispiel-a-5": ("A.5", {"bound": 7}),
    "beispiel-a-6": ("A.6", {"mean": 7, "combined": 31}),
}


def test_no_set_has_an_answer_of_its_worked_example():
    boxes = statements()
    for name, (number, results) in WORKED.items():
        printed = re.findall(r"\d+(?:\.\d+)?", str(boxes[name]).replace("{,}", "."))
        assert set(results.values()) <= set(map(float, printed)), name
        for numbers in ALL[number].exercise.sets:
            for each in numbers.quantities:
                if each.name in results:
                    assert not each.agree(results[each.name], each.value), (number, numbers.given)


def test_every_example_that_a_number_exercise_offers_as_help_is_listed():
    hints = [each.variants[0].hint for each in ALL.values() if len(each.variants) > 1]
    linked = re.findall(r"#(\w*beispiel-[\w-]+)", "".join(map(str, hints)))
    assert set(linked) == set(WORKED)


@pytest.mark.parametrize("number", ["K.2", "K.3", "K.5", "K.6", "K.7"])
def test_the_mock_exam_has_other_numbers(number):
    assert len(ALL[number].variants) == 24


def test_answers_from_before_the_mock_exam_had_other_numbers_belong_to_its_printed_ones():
    entries = {"w_star": "1/2", "w_i": "0", "difference": "1", "delta": "4", "distance": "2"}
    marking = ALL["K.3"].exercise.mark({"given": "[]", "sets": {"[]": {"entries": entries}}})
    assert (marking.share, marking.variant) == (1, 0)
