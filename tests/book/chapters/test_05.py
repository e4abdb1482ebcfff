"""Chapter 5 after a reader's edits."""

import math

import numpy as np
import pytest
from pytest import approx

from booktools.run import run

STEM = "05_overfitting"


def test_the_coin_follows_m_and_alpha():
    coin = run(STEM, {"m = 11": "m = 8", "alpha = 0.5 ": "alpha = 2 "}).figures[0].curves()[0]
    # Aufgabe 5.1: the gap is ȳ²/(2α), so its mean is half of δ.
    assert coin["Erwartungswert"][0, 0] == approx(1 / 32)
    assert coin["erwartete Differenz"][0, 0] == approx(1 / 32)
    assert coin[r"Schranke $\delta(m)$"][0, 0] == approx(1 / 16)
    bars = [[j**2 / 64, math.comb(8, 4 + j) / 256 * (2 if j else 1)] for j in range(5)]
    assert coin["Trainingsmengen"] == approx(np.array(bars), abs=1e-6)


def test_the_identity_holds_for_ridge_regression():
    coin = run(STEM, {"loss = rlm.Hinge()": "loss = rlm.Squared()"}).figures[0]
    expected = 2 / (11 * 1.5)  # w = ȳ/(1 + α), and the gap is 2wȳ
    for label in "Erwartungswert", "erwartete Differenz":
        assert coin.curves()[0][label][0, 0] == approx(expected)


def test_the_confidence_bound_follows_the_loss_and_eta():
    edits = {"loss = rlm.Hinge()": "loss = rlm.Logistic()", "eta = 0.05": "eta = 0.1"}
    _, confidence, rates, _ = run(STEM, edits).figures
    c = math.log1p(math.exp(math.sqrt(math.log(2) / 0.2)))
    bounds = dict(confidence.curves(alpha=0.1)[0][r"mit Wahrscheinlichkeit $1 - \eta$"])
    assert bounds[1000] == approx(0.01 + (20 + c) * math.sqrt(math.log(10) / 2000))
    m, markov = rates.curves()[0]["Satz 5.3"].T
    assert markov == approx(20 / np.sqrt(m))
    assert rates.curves()[0]["Satz 5.2"][-1, 1] == approx(math.sqrt(2 * math.log(10)), rel=0.01)


def test_a_certain_example_has_no_gap():
    printed = run(STEM, {"): 0.5,": "): 0,", "): 0.3,": "): 1,", "): 0.2}": "): 0}"}).printed
    assert "Verallgemeinerungsfehler 0,00000, Differenz 0,00000" in printed.replace("-", "")


def test_probabilities_that_do_not_sum_to_one_are_named():
    with pytest.raises(AssertionError, match="Summe 1"):
        run(STEM, {"): 0.2}": "): 0.3}"})


def test_close_classes_raise_the_ramp_loss_but_not_the_error():
    curves = run(STEM, {"margin=0.7": "margin=0.1"}).figures[3].curves()[1]
    m, training = curves["Rampe auf $S$"].T
    surcharge = 2 / m + 5 * np.sqrt(math.log(20) / (2 * m))
    assert curves["Schranke"][:, 1] == approx(training + surcharge)
    # The hinge is linear here, so w = E[y·x] = (0.9·E|x₁|, 0), and 5 % of the labels cost 1.
    mean = 0.1 + 0.9 * 2 / math.pi
    assert training[-1] == approx(1 - 0.95 * 0.9 * mean**2, abs=0.01)
    assert curves["Fehlerquote im Test"][-1, 1] == approx(0.05, abs=0.01)
