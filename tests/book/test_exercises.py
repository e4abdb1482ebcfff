"""Every exercise that answers back, in every notebook. `-k 3.1` takes one."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from booktools import notebooks
from booktools.sources.boxes import unparse
from booktools.sources.placeholders import PLACEHOLDER
from booktools.sources.portable import portable
from booktools.sources.published import published
from rlmbook.exercises import Choice, Formula, Wrong, registry

from .exercises import ALL, FOUND, ORDERINGS

DERIVATIONS = {
    name: function
    for file in Path(__file__).with_name("derivations").glob("[!_]*.py")
    for name, function in vars(import_module(f".derivations.{file.stem}", __package__)).items()
    if name.startswith("exercise_")
}


def every(kind):
    return pytest.mark.parametrize("number", [n for n, each in ALL.items() if each.kind == kind])


def derivation(number):
    name = f"exercise_{number.replace('.', '_').lower()}"
    assert name in DERIVATIONS, f"write {name} in tests/book/derivations"
    return DERIVATIONS[name]


@every("numbers")
def test_each_set_has_the_answers_of_a_second_derivation(number):
    exercise = ALL[number].exercise
    for variant, numbers in enumerate(exercise.sets):
        derived = derivation(number)(**numbers.given)
        quantities = {each.name: each for each in (*numbers.quantities, *numbers.on_the_way)}
        assert quantities.keys() == derived.keys()
        for name, quantity in quantities.items():
            value = found = quantity.value
            expected = derived[name]
            if isinstance(quantity, Formula):  # derived as a function of its symbols, in order
                count = expected.__code__.co_argcount
                expected = [expected(*list(point.values())[:count]) for point in quantity.points]
                found = pytest.approx(quantity.values(value), rel=1e-9)
            elif not isinstance(value, str):
                found = pytest.approx(value, rel=1e-5, abs=0 if value else 1e-7)
            assert expected == found, (name, numbers.given)
        answers = {each.name: each.value for each in numbers.quantities}
        assert exercise.check(..., answers | {"variant": variant})


@every("numbers")
def test_rounding_is_accepted_and_each_mistake_gets_a_hint(number):
    for numbers in ALL[number].exercise.sets:
        for quantity in numbers.quantities:
            for key, known in quantity.mistakes.items():
                state, hint = quantity.judge(key if isinstance(quantity, Choice) else known)
                assert state == "wrong" and hint
            if type(quantity).__name__ == "Number":
                assert quantity.judge(f"{quantity.value:.2e}".replace(".", ","))[0] == "right"


@every("numbers")
def test_new_numbers_make_a_new_task_with_its_own_solution(number):
    variants = ALL[number].variants
    assert len(variants) >= (20 if re.match(r"[0-4]\.", number) else 1), "list more values"
    assert len({variant.task for variant in variants}) == len(variants), "a placeholder is missing"
    assert len({variant.solution for variant in variants}) == len(variants)


@pytest.mark.parametrize("number", ORDERINGS)
def test_a_proof_takes_its_lines_only_when_they_follow(number):
    proof = ORDERINGS[number]
    assert proof.judge(proof.order)[0] in ("right", "detour")
    assert proof.judge(proof.order[:-1])[0] == "unfinished"
    assert proof.judge(proof.order[-1:])[:2] == ("early", 1)
    false = [name for name, line in proof.lines.items() if isinstance(line, Wrong)]
    assert false, "add a plausible false line"
    for name in false:
        assert proof.judge([name, *proof.order]) == ("false", 1, proof.lines[name].why)


@every("counterexample")
def test_a_judge_takes_the_solution_and_other_data_as_derived(number):
    exercise = ALL[number].exercise
    start = {name: field.start for name, field in exercise.fields.items()}
    derived = list(derivation(number)())
    assert {"right", "wrong", "violated"} <= {state for state, _ in derived}
    assert exercise.judge(start)[0] in ("wrong", "blank")
    for expected, data in ("right", exercise.example), *derived:
        state, text, findings = exercise.judge(data)
        assert state == expected, (data, text)
        assert all(any(each.scene().marks) for each in findings if hasattr(each, "show"))


@every("program")
def test_a_second_solution_passes_even_if_the_exercise_is_withheld(number):
    for exercise in ALL[number].exercise, ALL[number].definition.withheld().exercise:
        assert exercise.check(derivation(number), {})
        assert not exercise.check(lambda *case: derivation(number)(*case) + 0.01, {})


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_a_readers_notebook_asks_each_exercise_and_solves_none(path, monkeypatch):
    monkeypatch.setattr(registry, "_known", {})
    monkeypatch.setattr("rlmbook.figures.Explorer.show", lambda figure: None)
    cells, names = portable(published(path)).cells, {}
    text = "\n".join(cell.source for cell in cells)
    assert set(re.findall(r'check\(\s*"(.+?)"', text)) == set(FOUND[path])
    for cell in cells:
        if "unseal(" in cell.source:
            exec(cell.source, names)
        elif cell.cell_type == "code" and cell.id.startswith("answer-"):
            assert eval(cell.source, names).text.startswith(("Noch nicht gelöst", "Noch kein"))
    assert set(registry._known) == set(FOUND[path])
    for number, each in FOUND[path].items():
        assert not PLACEHOLDER.search(unparse(each.variants[-1].boxes)), number
