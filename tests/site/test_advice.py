"""What the page's Python says to code that is written as on paper."""

import runpy

import numpy as np
import pytest

from booktools import ROOT
from rlmbook import language

MODULE = runpy.run_path(str(ROOT / "web" / "python" / "advice.py"))


def told(source):
    try:
        exec(source, {"np": np, "x": 1.5, "X": np.eye(2), "learn": lambda S, alpha: 0})
    except Exception as error:
        return " ".join([MODULE["advice"](error, source), *MODULE["doubts"](source, error)]).strip()
    return " ".join(MODULE["doubts"](source, None))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("alpha = 0,05", "mit Punkt: 0.05"),
        ("alpha = 0,1", "mit Punkt: 0.1"),
        ("alpha = -2,5 * x  # a, b = c", "mit Punkt: 2.5"),
        ("def half(x):\n    return 0,5 * x", "mit Punkt: 0.5"),
        ("alphas = [0,1, 1,5]", "mit Punkt: 0.1"),
        ("learn(X, alpha=0,1)", "mit Punkt: 0.1"),
        ("learn(X,0,1)", "mit Punkt: 0.1"),
        ("np.sqrt(0,5)", "mit Punkt: 0.5"),
        ("10^2", "10**2"),
        ("10 ^ -3", "10**2"),
        ("x^x", "10**2"),
        ("2x + 1", "2 * x"),
        ("0.5 x", "2 * x"),
        ("x(x + 1)", "2 * x"),
        ("sqrt(2)", "np.sqrt"),
        ("ln(2)", "np.log"),
    ],
)
def test_what_is_meant_as_on_paper_gets_advice(source, words):
    assert words in told(source)


@pytest.mark.parametrize(
    "source",
    [
        "a, b = 0,1",
        "X[0,1] + np.ones((2,2))",
        "np.array([[1,2], [3,4]])",
        "sizes = 1,2,3",
        "pair = 0, 1",
        "print('0,5 und 10^2')  # 0,1 oder x^2",
        "(X > 0) ^ (X > 1)",
        "1e5 if 2 in X",
    ],
)
def test_what_is_meant_as_python_gets_none(source):
    assert told(source) == ""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("alpha = 0,1", "decimal point: 0.1"),
        ("alpha = 0,125", "decimal point: 0.125"),
        ("m = 8,000", "without commas: 8000"),
        ("m = 1,000,000", "without commas: 1000000"),
        ("cost = 1,250.5", "without commas: 1250.5"),
        ("10^2", "Write a power as 10**2"),
        ("ln(2)", "Write np.log instead of ln"),
        ("np.sqrt?", "Write help(np.sqrt)"),
    ],
)
def test_an_english_reader_gets_english_advice(source, words):
    with language.using("en"):
        assert words in told(source)
