"""Part marks for typed proofs. The points are added up by hand from the milestones.

3.6 has 1 + 1 + 1 + 3 + 2 + 1 + 1, for the lines of MAIN in turn.
"""

from fractions import Fraction

import pytest

from rlmbook import language
from rlmbook.exercises.proving import reports

from .proofs import EDITIONS, MAIN, REPAIRS, WRITTEN, mutants
from .routes import ROUTES

FALSE = "f(w^i) - f(w*) >= sigma d^2 [Lemma 13.5]"
CHAIN = "l(w^i, z_i) - l(w*, z_i) <= rho d <= 2 rho^2/(m sigma) [Lipschitz]"
WRONG_WAY = [f"l(w^i, {z}) - l(w*, {z}) <= rho d [Lipschitz]" for z in ("z_i", "z'")]


def bare(line):
    return line.partition("[")[0]


def mark(lines, number="3.6", **more):
    return WRITTEN[number].mark({"steps": lines, **more})


@pytest.mark.parametrize(
    ("lines", "points", "stopped"),
    [
        (MAIN, 10, None),
        (MAIN[:3], 3, 3),
        (["Das weiß ich nicht"], 0, 0),
        (MAIN[6:], 0, 0),
        (MAIN[5:], 1, 0),  # the last step is right, if the bound on d is granted
        ([*MAIN[6:], *MAIN[5:6], *MAIN[4:5]], 0, 0),  # nothing is earned backwards
        ([*MAIN[:3], *MAIN[4:]], 5, 3),
        ([*MAIN[:4], MAIN[6]], 6, 4),
        ([MAIN[0], FALSE, *MAIN[2:]], 6, 1),  # the sum rests on the false line, the rest does not
        ([MAIN[0], FALSE, *MAIN[1:]], 9.5, None),
        ([MAIN[0], "f(w* >= 0", *MAIN[1:]], 10, None),
        ([*MAIN[:4], bare(MAIN[4]), *MAIN[5:]], 9, None),
        ([*MAIN[:4], bare(MAIN[4]), MAIN[5], CHAIN], 9, None),  # whose reason would yield line 5
        ([*MAIN[:4], bare(MAIN[4]), *MAIN[4:]], 10, None),  # mended in the next line
        (MAIN[1:], 8, 0),  # and half of each use of the lemma
        ([*MAIN[:4], *WRONG_WAY, bare(MAIN[4]), *MAIN[5:]], 9, None),
        ([*MAIN[:4], "Sei d > rho/(m sigma)", *MAIN[4:]], 9, 6),  # the claim in one case only
        ([*(f"d <= {k}/11 rho/(m sigma)" for k in range(20)), *MAIN], 0, None),
    ],
)
def test_a_proof_earns_the_points_of_the_steps_that_it_shows(lines, points, stopped):
    marking = mark(lines, solved=True, points=10)
    assert (marking.share * 10, marking.stopped) == (points, stopped)
    assert [part.answer for part in marking.parts] == [line.strip() for line in lines]


@pytest.mark.parametrize("number", WRITTEN)
def test_the_claim_earns_nothing_and_a_fault_costs_something(number):
    exercise = WRITTEN[number]
    judge = exercise.judge
    for reason in judge.setting.reasons:
        assert mark([f"{exercise.claim} [{reason}]"] * 2, number).share == 0
    for lines in list(mutants(number, judge))[::6]:
        reply = exercise.reply(lines)
        share = mark(lines, number).share
        assert (share == 1) == reply["right"], lines
        assert share >= Fraction(reply["points"], reply["most"]), lines


def test_a_proof_earns_the_same_in_both_editions():
    english = ROUTES["3.6", "english"]
    for lines in [MAIN[0], FALSE, *MAIN[2:]], [*english[:3], *english[4:]]:
        shares = set()
        for name, edition in EDITIONS.items():
            with language.using(name):
                shares.add(edition["3.6"].mark({"steps": lines}).share)
        assert shares == {Fraction(6, 10)}


def test_known_mistakes_and_doubts_are_named():
    marking = mark([MAIN[0], FALSE, FALSE, "d <= (2"])
    assert marking.mistakes == ["In Lemma 13.5 steht `σ/2`, nicht `σ`."]
    assert [part.right for part in marking.parts] == [True, False, False, False]
    assert "Zeile 4" in marking.doubt and not mark([MAIN[0], FALSE]).doubt
    (mistake,) = mark([*MAIN[:4], *WRONG_WAY, bare(MAIN[4])]).mistakes
    assert "Anmerkung E3" in mistake


def test_an_argument_in_prose_goes_to_a_tutor():
    sketch = "Wir wenden das Lemma auf beide Zielfunktionen an"
    assert "Zeile 2 ist Text" in mark(["Beweis", sketch]).doubt
    assert not mark(["Beweis"]).doubt and not mark([sketch, *MAIN]).doubt


def test_full_marks_beside_a_faulty_line_are_explained():
    marking = mark([MAIN[0], "f(w* >= 0", *MAIN[1:]])
    assert marking.share == 1 and "Zeilen mit ✗ nicht" in marking.verdict
    assert "✗" not in mark(MAIN[:3]).verdict


def test_what_was_left_in_the_editor_counts():
    assert mark(MAIN[:6], draft={"place": 6, "text": MAIN[6]}).share == 1
    mended = {"place": 1, "replaces": True, "text": "\n".join(MAIN[1:3])}
    assert mark([MAIN[0], FALSE, *MAIN[3:]], draft=mended).share == 1


def test_an_entry_of_any_shape_gets_an_answer(monkeypatch):
    for stored in {}, {"steps": "x", "draft": [], "line": True}, {"steps": [1, " "], "line": 99}:
        assert WRITTEN["3.6"].mark(stored) is REPAIRS["3.7"].mark(stored) is None
    ordered = mark([], order=["convex"], summary=["f ist konvex", 3], solved=True)
    assert ordered.share == 0 and ordered.doubt and len(ordered.parts) == 1
    assert mark(["d >= 0"] * 10**5).share is None
    assert mark([], draft={"text": "d >= 0\n" * 10**5, "place": "x"}).share is None
    huge = mark(["d + " * 10**6])
    assert huge.share == 0 and len(huge.parts[0].answer) < 1000
    monkeypatch.setattr(reports, "MOST_SECONDS", -1)
    assert mark(["17 d >= 0"]).share is None
    assert REPAIRS["3.7"].mark({"line": 1, "entries": {"1": "17 d >= 0"}}).share is None
    assert WRITTEN["3.6"].reply(["17 d >= 0"])["state"] == "follows"


@pytest.mark.parametrize("number", REPAIRS)
def test_a_repair_earns_half_for_the_line_and_only_the_chosen_one_counts(number):
    exercise = REPAIRS[number]
    entries = {str(exercise.faulty): exercise.example}

    def share(line, entries):
        return exercise.mark({"line": line, "entries": entries, "solved": True}).share

    assert share(exercise.faulty, entries) == 1
    assert share(exercise.faulty, {}) == share(exercise.faulty, [3]) == Fraction(1, 2)
    assert share(exercise.faulty + 1, entries) == 0
