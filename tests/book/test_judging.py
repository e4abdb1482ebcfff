"""Python and the page read the same spellings and give the same verdicts."""

import math
import random

import numpy as np
import pytest

from rlmbook import exercises as ex
from rlmbook import language
from rlmbook.exercises import Count, Formula, Number, typed
from rlmbook.exercises.counterexamples import Violated

from .exercises import ORDERINGS, on_the_page

DELTA = Number("delta", "δ", 0.08, {"σ = α": 0.16})
SIZE = Count("m", "m", 8000, {"σ = α": 16_000}, holds="≥")
ALPHA = Number("alpha", "α", 0.1, holds="≥")
RENT = Number("rent", "Miete", 1500)
BOUND = Formula("delta", "δ", "rho^2/(alpha m)", "rho alpha m", {"σ = α": "2 rho^2/(alpha m)"})
TERM = Formula("term", "δ", "10/m", "m", given={"rho": 1, "alpha": "1/10"})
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
    (SIZE, "right", "words"): [
        "ab 8000",
        "8000 Punkte",
        "mindestens 8000 Beispiele",
        "ab m = 8000",
    ],
    (SIZE, "relation"): ["m ≤ 8000", "m > 8000", "höchstens 8000", "8000 ≥ m"],
    (ALPHA, "right"): [
        "α ≥ 0,1",
        "alpha >= 1/10",
        "0,1 ≤ α",
        r"\alpha \ge \frac{1}{10}",
        "α = 0,1",
    ],
    (ALPHA, "relation"): ["α ≤ 0,1", "α <= 0,1", "α < 0,1", "α > 0,1", "0,1 >= α", "α ≠ 0,1"],
    (DELTA, "right", "chains"): ["δ = 2/25 = 0,08", "δ(m) = ρ²/(αm) = 0,08", "0,08 = δ", "ca. 8 %"],
    (DELTA, "relation"): ["δ != 0,08", "δ ≠ 0,08", "1 = 0,08"],
    (DELTA, "bare"): ["δ ≥ 0,08", "δ <= 0,08"],
    (DELTA, "symbols"): ["80/m", "rho^2/(alpha m)"],
    (RENT, "right"): ["1500 €", "1500€", "1 500 Euro", "€ 1500", "1500,- €", "1.500,00 EUR"],
    (RENT, "thousands"): ["1.500 €"],
    (RENT, "unreadable"): ["1500 Cent", "1,5 Tausend"],
    (BOUND, "right"): [
        *("rho^2/(alpha m)", "ρ²/(αm)", "rho*rho/m/alpha", r"\frac{\rho^2}{\alpha m}"),
        *("δ(m) = 2 rho**2 / (m * 2 alpha)", "(rho/sqrt(alpha m))^2", "1/m * rho^2/alpha"),
    ],
    (BOUND, "wrong"): [
        "2ρ²/(αm)",
        "rho/(alpha m)",
        "rho^2/(alpha (m + 1))",
        "rho^2/alpha * m",
        "1",
    ],
    (BOUND, "ambiguous"): ["rho^2/alpha m", "ρ²/αm"],
    (BOUND, "formula"): ["rho^2/(sigma m)", "rho^2/(alpha m", "roh^2", "(" * 40 + "m" + ")" * 40],
    (TERM, "right"): ["10/m", "rho^2/(alpha m)", "1/(0,1 m)", "10 m^-1"],
    (TERM, "undefined"): ["m^9^9^9", "1/(m - m)"],
    (SIZE, "thousands"): ["8.000", "8,000"],
    (SIZE, "wrong"): ["8001", "7999", "16000"],
    (SIZE, "fractional"): ["8000,5"],
    (ROOT_HALF, "right"): ["0,707", "1/√2", "sqrt(2)/2", "wurzel(½)", "2^-0,5", "0,71"],
    (ROOT_HALF, "rough"): ["0,7"],
    (Number("l", "l", math.inf), "right"): ["∞", "unendlich", "inf"],
}
CASES = [(each, text, state) for (each, state, *_), texts in SPELLINGS.items() for text in texts]


ENGLISH_SPELLINGS = {
    (DELTA, "right"): ["0.08", ".08", "0,08", "about 8 per cent", "approx. 0.08", "8 percent"],
    (SIZE, "right"): [
        *("8,000", "8{,}000", "8,000.0", "8,000.", "at least 8,000 examples", "from m = 8000"),
        *("8000 training points", "2 * 4,000", "mindestens 8000 Punkte"),
    ],
    (SIZE, "wrong"): ["16,000", "8,000,000"],
    (SIZE, "relation"): ["at most 8,000", "up to 8000"],
    (SIZE, "thousands"): ["8.000"],
    (Count("n", "n", 8), "wrong"): ["8,000"],
    (Number("x", "x", 1000.5), "right"): ["1,000.5", "1 000.5"],
    (Number("x", "x", 1.25), "wrong"): ["1,250"],
    (Number("x", "x", 1.25), "right"): ["1.250", "1,25"],
    (RENT, "right"): ["€1,500", "1,500 euros"],
    (Formula("f", "f", "b*y", "b y"), "right"): ["by"],
    (TERM, "right"): ["1,000/(100 m)"],
    (Number("l", "l", math.inf), "right"): ["infinity", "infinite", "Inf"],
}
# What is typed in English, what is stored, and whether it is a field of rows.
STORED = [
    *(("8,000", "8000", False), ("1,000.5", "1000.5", False), ("1.250", "1.250", False)),
    *(
        ("(1,0)", "(1, 0)", True),
        ("0.5, -1", "0.5, -1", True),
        ("1,0,-1\n1,1", "1, 0, -1\n1, 1", True),
    ),
    *(("8,000, 2", "8000, 2", True), ("1,000; 0.5", "1000; 0.5", True), ("1,250", "(1,250)", True)),
]
# What was typed in German, and how it is shown in English.
SHOWN = [
    *(("1,250", "1.250", False), ("2,5*1,250", "2,5*1.250", False), ("8.000,0", "8.000,0", False)),
    *(("0,5", "0.5", True), ("(0,5 -1,250)", "(0.5 -1.250)", True), ("1,-2,3", "1,-2,3", True)),
    *(("3 mal 0,5; 1\n1,5, 2", "3 mal 0.5; 1\n1.5, 2", True), ("(1,0)", "(1,0)", True)),
]


def in_english(expression):
    return f'(globalThis.EDITION = {{ words: {{ "0,5": "0.5" }} }}, {expression})'


def test_english_spellings_in_python_and_on_the_page():
    cases = [(*key, text) for key, texts in ENGLISH_SPELLINGS.items() for text in texts]
    expected = [(text, state) for _, state, text in cases]
    with language.using("en"):
        assert [(text, each.judge(text)[0]) for each, _, text in cases] == expected
        calls = [[each.page_data(str), text] for each, _, text in cases]
    script = in_english("[call[1], it.judgeQuantity(...call, shared)[0]]")
    assert list(map(tuple, on_the_page("judge.js", script, calls, typed.grammar()))) == expected


@pytest.mark.parametrize(
    ("convert", "name", "table"),
    [(typed.as_stored, "asStored", STORED), (typed.as_shown, "asShown", SHOWN)],
)
def test_a_number_keeps_its_meaning_in_the_other_edition(convert, name, table):
    expected = [after for _, after, _ in table]
    assert all(convert(text, rows) == text for text, _, rows in table)
    with language.using("en"):
        assert [convert(text, rows) for text, _, rows in table] == expected
    script = in_english(f"it.{name}(call[0], {{ rows: call[2] }})")
    assert on_the_page("typed.js", script, table) == expected


@pytest.mark.parametrize(("quantity", "text", "state"), CASES, ids=[case[1] for case in CASES])
def test_a_spelling_in_python(quantity, text, state):
    assert quantity.judge(text)[0] == state


def test_the_same_spellings_on_the_page():
    calls = [[quantity.page_data(str), text] for quantity, text, _ in CASES]
    found = on_the_page("judge.js", "it.judgeQuantity(...call, shared)", calls, typed.grammar())
    assert [(text, each[0]) for (_, text, _), each in zip(CASES, found, strict=True)] == [
        (text, state) for _, text, state in CASES
    ]
    assert found[CASES.index((DELTA, "4/25", "wrong"))][1] == DELTA.judge("4/25")[1] == "σ = α"


def test_both_judge_any_order_of_lines_alike():
    rng, calls, expected = random.Random(0), [], []
    for proof in ORDERINGS.values():
        for k in range(len(proof.order) + 1):
            names = list(dict.fromkeys([*proof.order[:k], *rng.sample(list(proof.lines), 2)]))
            for order in proof.order[:k], names:
                calls.append([proof.page_data(str), order])
                expected.append(proof.judge(order))
    found = on_the_page("judge.js", "it.judgeProof(...call)", calls)
    assert [(state, place, why or "") for state, place, why in found] == expected
    assert {"blank", "false", "early", "unfinished", "right"} <= {each[0] for each in expected}


def test_the_main_proof_may_add_first_or_substitute_first():
    rest = "at_new at_old distance claim"
    proof = ORDERINGS["3.6"]
    for start in "convex lemma lemma_i added swapped", "swapped convex lemma_i lemma added":
        assert proof.judge(f"{start} {rest}".split())[0] == "right"
    assert proof.judge(f"convex lemma swapped added {rest}".split())[:2] == ("early", 4)
    assert proof.judge(f"convex lemma lemma_i added {rest}".split())[:2] == ("early", 7)


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        *((text, [1, 0]) for text in ("1; 0", "(1; 0)", "(1, 0)", "[1 0]", "1.0,0", "(1,+0)")),
        ("0,5; -1", [0.5, -1]),
        ("(0,5 -1)", [0.5, -1]),
        ("0,5", [0.5]),
    ],
)
def test_a_vector_is_read_as_it_is_meant(typed, numbers):
    assert ex.Vector("u").read(typed).tolist() == numbers


@pytest.mark.parametrize("typed", ["(1,0)", "[0,5]", "0,5,1"])
def test_a_comma_with_two_readings_is_named(typed):
    for field in ex.Vector("u"), ex.Table("S"):
        with pytest.raises(Violated, match="Dezimalkomma"):
            field.read(typed)


def test_an_assumption_allows_for_rounding_and_no_more():
    assert np.sqrt(2) ** 2 > 2 and ex.at_most(np.sqrt(2) ** 2, 2) and ex.at_most(1e-32, 0)
    assert not ex.at_most(np.array([1, 2 + 1e-9]), 2)


@pytest.mark.parametrize(
    ("text", "numbers"), [("1,0", [1, 0]), ("(0.5, -1)", [0.5, -1]), ("8,000, 2", [8000, 2])]
)
def test_a_vector_is_read_as_it_is_meant_in_english(text, numbers):
    with language.using("en"):
        assert ex.Vector("u").read(text).tolist() == numbers
        assert ex.Table("S").read(f"2 times {text}").tolist() == [numbers, numbers]
        assert ex.Scalar("m").read("8,000") == 8000
