import math

import numpy as np
import pytest
from pytest import approx

from booktools.run import run

STEM = "15_grenzen"
FEW_EXPERTS = {", 1000, 5000]": "]"}  # most of the chapter's time, and beside the point here


def test_other_sizes_reach_every_picture():
    edits = {"m = 5": "m = 3", "tosses = 101": "tosses = 11", "[100, 1000, 10_000]": "[50]"}
    chapter = run(STEM, edits | FEW_EXPERTS)
    masks, coins, experts, _ = chapter.figures
    assert "Mehrheit: 0,33 / √m\nSoft-SVM: 0,54 / √m" in chapter.printed
    n, share = masks.curves()[1]["gemessen"].T
    assert share == approx(1 - (7 / 8) ** n, abs=0.07)

    q, excess = coins.curves()[1]["Mehrheit"].T
    wrong = sum(math.comb(11, k) * (1 + q) ** k * (1 - q) ** (11 - k) for k in range(6)) / 2**11
    assert excess == approx(2 * q * wrong)

    n, bound = experts.curves()[0]["Garantie, Entropie"].T
    assert bound == approx(np.sqrt(8 * np.log(n) / 50))
    n, unpenalised = experts.curves()[0]["gemessen, ohne Strafe"].T
    assert np.all((unpenalised > 0) & (unpenalised <= np.sqrt(2 * np.log(n) / 50)))  # Satz 15.8


def test_a_penalty_that_does_not_shrink_loses_the_guarantee():
    with pytest.raises(AssertionError, match="α = 1/√m"):
        run(STEM, {"alpha=1 / np.sqrt(tosses)": "alpha=1", "tosses = 101": "tosses = 401"})


def test_a_weaker_penalty_fits_better_and_makes_privacy_dearer():
    usual, weak = (run(STEM, {"alpha=0.01": f"alpha={a}"} | FEW_EXPERTS) for a in (0.01, 0.001))
    assert weak.names["Delta"] == approx(1 / (0.001 * 219) + 2 * (1e-10 / 0.001) ** 0.5)
    assert "Δ = 4,57" in weak.printed
    before, after = (dict(c.figures[3].curves()[1]["0/1-Fehler auf $S$"]) for c in (usual, weak))
    percent = [round(100 * rates[epsilon]) for epsilon in (100, 1) for rates in (before, after)]
    assert percent == [5, 3, 12, 37]  # as the Auflösung says


def test_privacy_takes_any_lipschitz_loss_and_no_other():
    old = "rlm.Hinge(), rlm.L2(alpha=0.01)"
    names = run(STEM, {old: "rlm.Logistic(), rlm.L2(alpha=0.01)"} | FEW_EXPERTS).names
    X, y, w = names["X"], names["y"], names["w_star"]
    assert 0.02 * w == approx(X.T @ (y / (1 + np.exp(y * (X @ w)))) / len(y), abs=1e-5)
    with pytest.raises(AssertionError, match="Lipschitz"):
        run(STEM, {old: "rlm.Squared(), rlm.L2(alpha=0.01)"} | FEW_EXPERTS)
