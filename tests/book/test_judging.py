"""Python and the page read the same spellings and give the same verdicts."""

import json
import math
import random
import subprocess

import pytest

from booktools import ROOT
from booktools.site.exercises import exercise_data, quantity_data
from rlmbook.exercises import Count, Number

from .test_exercises import ALL

DELTA = Number("delta", "δ", 0.08, {"σ = α": 0.16})
SIZE = Count("m", "m", 8000, {"σ = α": 16_000})
ROOT_HALF = Number("r", "r", 1 / math.sqrt(2))
SPELLINGS = {
    (DELTA, "right"): [
        *("0,08", "0.08", ",08", " 0,080 ", "+0,08", "2/25", "2 : 25", "8e-2", "8E-02", "8 %"),
        *("8·10^-2", "8*10^(-2)", "8 × 10⁻²", "8x10^-2", "δ = 0,08", "≈0,0801", "0{,}08", "(2/25)"),
    ],
    (DELTA, "wrong"): ["0,16", "4/25", "0,8", "−0,08", "0,0805", "∞"],
    (DELTA, "blank"): ["", "  "],
    (DELTA, "ambiguous"): ["1 1/2", "1/2√2", "2(1/25)"],
    (DELTA, "undefined"): ["1/0", "9^9^9", "ln(0)"],
    (DELTA, "unreadable"): [
        "acht",
        "2/",
        "0,0,8",
        "(0,08",
        "__import__('os')",
        "alert(1)",
        "1" * 101,
    ],
    (SIZE, "right"): ["8000", "8 000", "8\u202f000", "8'000", "8e3", "m ≥ 8000", "8.000,0"],
    (SIZE, "thousands"): ["8.000", "8,000"],
    (SIZE, "wrong"): ["8001", "7999", "16000"],
    (SIZE, "fractional"): ["8000,5"],
    (ROOT_HALF, "right"): ["0,707", "1/√2", "sqrt(2)/2", "wurzel(½)", "2^-0,5", "0,71"],
    (ROOT_HALF, "rough"): ["0,7"],
    (Number("l", "l", math.inf), "right"): ["∞", "unendlich", "inf"],
}
CASES = [(each, text, state) for (each, state), texts in SPELLINGS.items() for text in texts]


def on_the_page(function, calls):
    module = (ROOT / "web/exercises/judge.js").as_uri()
    script = (
        f"import {{ {function} }} from '{module}'; import {{ readFileSync }} from 'node:fs';"
        "const calls = JSON.parse(readFileSync(0, 'utf8'));"
        f"console.log(JSON.stringify(calls.map((each) => {function}(...each))));"
    )
    command = ["node", "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(calls).encode()))


@pytest.mark.parametrize(("quantity", "text", "state"), CASES, ids=[case[1] for case in CASES])
def test_a_spelling_in_python(quantity, text, state):
    assert quantity.judge(text)[0] == state


def test_the_same_spellings_on_the_page():
    found = on_the_page("judgeQuantity", [[quantity_data(q, str), text] for q, text, _ in CASES])
    assert [(text, each[0]) for (_, text, _), each in zip(CASES, found, strict=True)] == [
        (text, state) for _, text, state in CASES
    ]
    assert found[CASES.index((DELTA, "4/25", "wrong"))][1] == DELTA.judge("4/25")[1] == "σ = α"


def test_both_judge_any_order_of_lines_alike():
    rng, calls, expected = random.Random(0), [], []
    for each in (each for each in ALL.values() if each.kind == "proof"):
        proof = each.exercise
        for k in range(len(proof.order) + 1):
            names = list(dict.fromkeys([*proof.order[:k], *rng.sample(list(proof.lines), 2)]))
            for order in proof.order[:k], names:
                calls.append([exercise_data(each, str), order])
                expected.append(proof.judge(order))
    found = on_the_page("judgeProof", calls)
    assert [(state, place, why or "") for state, place, why in found] == expected
    assert {"blank", "false", "early", "unfinished", "right"} <= {each[0] for each in expected}


def test_the_first_two_steps_of_the_main_proof_may_change_places():
    rest = ["added", "at_new", "at_old", "distance", "claim"]
    proof = ALL["3.6"].exercise
    for start in "convex lemma lemma_i swapped", "swapped convex lemma_i lemma":
        assert proof.judge([*start.split(), *rest])[0] == "right"
    assert proof.judge(["convex", "lemma", "swapped", *rest])[:2] == ("early", 4)
