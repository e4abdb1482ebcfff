"""What each kind gives for a stored answer, and what a withheld form knows."""

import json
import random
from fractions import Fraction

import pytest

from booktools import ROOT
from booktools.sources.answering import answering
from booktools.translation import words
from booktools.translation.pages import is_translated, name_of
from rlmbook import language
from rlmbook.exercises.quantities import Choice, Number
from rlmbook.exercises.registry import defined_by

from .exercises import ALL, FOUND, ORDERINGS

NUMBERS = """
@ex.numbers("E.1", a=[{a}, 20, 30], b=[1, 2])
def _(a, b):
    yield ex.OnTheWay(ex.Number("step", "{step}", a))
    yield ex.Number("x", "$x$", a * b + {offset}, {{"{hint}": -a}}, holds="{holds}")
    yield ex.Formula("f", "$f$", "k m", "m", given={{"k": a + {offset}}})
    yield ex.Choice("c", "c", "{right}", {{"ja": "{hint}", "nein": ""}})
"""
USUAL = {"a": 10, "step": "s", "offset": 1, "hint": "Vorzeichen", "holds": "", "right": "ja"}
PROOF = """
ex.proof(
    "E.2",
    one=ex.Line("1"),
    two=ex.Line("2", after="one", why="eins fehlt"),
    three=ex.Line("3", after="two", why="zwei fehlt"),
    claim=ex.Line("4", after="three", why="drei fehlt"),
    slip=ex.Wrong("5", why="falsch"),
    blunder=ex.Wrong("6", why="grob falsch"),
)
"""


def define(number, source):
    return defined_by(number, f"from rlmbook import exercises as ex\n{source}")


def typed(key, **entries):
    return {"given": key, "sets": {key: {"entries": entries}}, "solved": True}


@pytest.fixture(scope="module")
def numbers():
    return define("E.1", NUMBERS.format(**USUAL))


@pytest.fixture(scope="module")
def english():
    words.compile_words()
    with language.using("en"):
        found = [answering(path) for path in FOUND if is_translated(name_of(path))]
        return {number: each.exercise for page in found for number, each in page.items()}


def test_each_field_has_an_equal_share_for_the_students_own_numbers(numbers):
    assert numbers.mark(typed("[10, 1]", x="11", f="11 m", c="ja")).share == 1
    marking = numbers.mark(typed("[20, 2]", x="-20", f="21 m", step="20"))
    assert marking.share == Fraction(1, 3) and marking.mistakes == ["Vorzeichen"]
    assert [part.right for part in marking.parts] == [False, True, False]
    assert numbers.sets[marking.variant].given == {"a": 20, "b": 2}


def test_only_one_set_counts_and_only_one_option(numbers):
    right, wrong = typed("[10, 1]", x="11", f="11 m", c="ja"), typed("[20, 2]", c="ja nein")
    both = {"sets": right["sets"] | wrong["sets"]}
    assert numbers.mark(both | {"given": "[20, 2]"}).share == 0
    assert numbers.mark(both | {"given": "[10, 1]"}).share == 1
    assert numbers.mark(right | {"given": "[30, 1]"}).share == 1  # only looked at new numbers
    assert numbers.mark(typed("[10, 1]", c=["ja", "nein"])) is None


def test_a_set_is_found_under_each_of_its_keys(numbers):
    for key in numbers.sets[0].withheld_key, "[10]", "[]":
        assert numbers.mark(typed(key, x="11")).share == Fraction(1, 3)
    assert numbers.mark(typed("[11, 1]", x="12")).share is None


def test_a_grouped_count_goes_to_a_tutor_only_if_one_reading_is_right():
    exercise = ALL["3.1"].exercise  # whose printed numbers need m = 8000
    key = exercise.sets[0].withheld_key
    assert exercise.mark(typed(key, m="8.000")).doubt
    assert not exercise.mark(typed(key, m="10.000")).doubt


def test_a_tutor_is_told_of_a_slip_of_form_or_of_variant(numbers):
    assert "Schreibweise" in numbers.mark(typed("[10, 1]", x="elf")).doubt
    assert not numbers.mark(typed("[10, 1]", x="99")).doubt
    variant = [each.given for each in numbers.sets].index({"a": 20, "b": 2})
    marking = numbers.mark(typed("[10, 1]", x="41", f="21 m", c="ja"))
    assert f"Variante {variant} " in marking.doubt and marking.share == Fraction(1, 3)


def test_a_withheld_form_is_the_same_whatever_the_answer(numbers):
    other = {"step": "t", "offset": 3, "hint": "anders", "holds": "≤", "right": "nein"}
    twin = define("E.1", NUMBERS.format(**USUAL | other))
    assert twin.page_data(str) != numbers.page_data(str)
    assert twin.blank_data(str) == numbers.blank_data(str)


@pytest.mark.parametrize(
    ("order", "quarters", "stopped"),
    [
        ("one two three claim", 4, None),
        ("one two", 2, 2),
        ("one three two claim", 1, 1),
        ("one two slip three claim", 1, 2),
        ("one two three claim slip", 3, None),
        ("one two three claim slip blunder", 0, None),
        ("one one one", 1, 1),
        ("claim", 0, 0),
    ],
)
def test_an_ordered_proof_earns_the_lines_before_its_first_fault(order, quarters, stopped):
    marking = define("E.2", PROOF).mark({"order": order.split(), "solved": True})
    assert (marking.share, marking.stopped) == (Fraction(quarters, 4), stopped)


@pytest.mark.parametrize("number", [n for n in ORDERINGS if ALL[n].kind == "proof"])
def test_listing_all_lines_earns_nothing_and_a_withheld_order_is_marked(number):
    proof, rng = ORDERINGS[number], random.Random(0)
    lines = proof.blank_data(str)["lines"]
    assert {key for line in lines for key in line} == {"name", "text"}
    names = {line["text"]: line["name"] for line in lines}
    assert not set(names.values()) & set(proof.lines)
    assert proof.mark({"order": [names[proof.lines[n].text] for n in proof.order]}).share == 1
    for _ in range(20):
        assert proof.mark({"order": rng.sample([*names.values()], len(names))}).share == 0


def test_the_answers_of_a_release_are_judged_afresh():
    text = (ROOT / "tests/released/work-file-format-1.json").read_text("utf-8")
    entries = json.loads(text)["entries"]

    def share(number, **changes):
        return ALL[number].exercise.mark(entries[f"answers/{number}"] | changes).share

    assert [share(number) for number in ("3.1", "3.2", "3.4", "3.5")] == [1, 0, 1, None]
    tame = {"S": "0,1; +1", "i": "1", "z_new": "0,1; +1", "alpha": "1"}
    assert share("3.4", entries=tame) == 0


@pytest.mark.parametrize("number", [n for n in ALL if ALL[n].kind == "counterexample"])
def test_a_withheld_counterexample_only_says_how_it_reads_the_data(number):
    public = ALL[number].definition.withheld()
    assert "yield" not in public.text and "example=" not in public.text
    right = ALL[number].exercise.example
    assert public.exercise.judge(right)[0] == "read"
    assert public.exercise.judge(dict.fromkeys(right, "eins"))[0] == "unreadable"


def test_a_program_is_shown_and_never_run(tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w')"
    marking = ALL["3.5"].exercise.mark({"source": "old", "edited": source})
    assert marking.share is None and marking.parts[0].answer == source
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("number", ["3.1", "3.3", "3.4", "3.5", "3.6", "3.7"])
def test_what_is_stored_may_have_any_shape(number):
    names = "given", "sets", "entries", "order", "source", "edited", "steps", "draft", "line"
    for junk in None, 7, True, [], [None, [1]], {"a": None}, {"a": {"entries": [1]}}:
        marking = ALL[number].exercise.mark(dict.fromkeys(names, junk) | {"solved": True})
        assert marking is None or not marking.share


def outline(exercise):
    """All of an exercise that is not a matter of language."""

    def expected(quantity):
        if isinstance(quantity, Choice):
            return quantity.stored_as, quantity.options.index(quantity.value)
        if isinstance(quantity, Number):
            return repr([quantity.value, *quantity.mistakes.values()]), quantity.holds
        return [*map(quantity.values, [quantity.value, *quantity.mistakes.values()])]

    match exercise.kind:
        case "numbers":
            return [
                (each.key, [(q.name, expected(q)) for q in each.quantities + each.on_the_way])
                for each in exercise.sets
            ]
        case "proof":
            return [(name, getattr(line, "after", None)) for name, line in exercise.lines.items()]
        case "counterexample":
            return [*exercise.fields], exercise.judge(exercise.example)[0]
        case "program":
            return exercise.values, [*exercise.mistakes.values()]
        case "written":
            points = [each.points for each in exercise.judge.milestones]
            return points, exercise.ordering and outline(exercise.ordering)
        case "repair":
            return len(exercise.lines), exercise.faulty


def test_both_editions_have_the_same_names_sets_and_expected_values(english):
    assert {"0.2", "3.1", "3.4", "3.6"} <= english.keys()
    for number, exercise in english.items():
        with language.using("en"):
            translated = outline(exercise)
        assert translated == outline(ALL[number].exercise), number


def test_a_choice_is_stored_alike_in_both_editions(english):
    german, translated = ALL["0.2"].exercise, english["0.2"]
    [choice] = [each for each in german.sets[0].quantities if isinstance(each, Choice)]
    stored = typed(german.sets[0].key, **{choice.name: choice.value})
    with language.using("en"):
        marking = translated.mark(stored)
    [part] = [part for part in marking.parts if part.right]
    assert part.answer in ("yes", "no") and marking.share == german.mark(stored).share
