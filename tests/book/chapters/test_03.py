from functools import cache

import numpy as np
import pytest
from pytest import approx

import rlmlib as rlm
from booktools.run import run
from tests.library.reference import minimiser

DELTA = r"Schranke $\delta(m)$"
STEM = "03_stabilitaet"


@cache
def chapter(loss):
    """One run carries the edits of several experiments, which do not affect each other."""
    more_penguins = {"= 0.01, 219": "= 0.01, 1001"} if loss == "Hinge" else {}
    return run(STEM, {"Hinge": loss, "svm(alpha=0.4)": "svm(alpha=0.5)"} | more_penguins)


@pytest.mark.parametrize("loss", ["Hinge", "Logistic"])
@pytest.mark.parametrize("alpha", [0.05, 0.5])
def test_the_disc_follows_the_loss(loss, alpha):
    names, _, (disc, *_) = chapter(loss)
    learner, X, y = rlm.Learner(getattr(rlm, loss)(), rlm.L2(alpha)), names["bills"], names["kinds"]
    old = np.arange(30) == names["i"]
    after = minimiser(learner, np.where(old[:, None], (-0.3, 0.4), X), np.where(old, 1, y))
    _, weights = disc.curves(x_new=(-0.3, 0.4), alpha=alpha)
    assert weights[r"$\mathbf{w}^i$"][0] == approx(after - minimiser(learner, X, y), abs=1e-5)
    assert np.hypot(*weights[r"Radius $\rho/(\alpha m)$"].T) == approx(1 / (30 * alpha))


def test_family_f_reaches_the_bound_with_the_hinge_only():
    for loss, reaches in ("Hinge", True), ("Logistic", False):
        figure = chapter(loss).figures[3]
        over_m, _ = figure.curves(alpha=0.1)
        m, delta = over_m[DELTA].T
        assert delta == approx(1 / (0.1 * m)) and loss in figure.caption
        assert (over_m["Familie F"][:, 1] == approx(delta)) == reaches


def test_m_changes_the_data_as_well_as_the_bound():
    names, printed, figures = chapter("Hinge")
    assert len(names["y"]) == 1001 and "δ = 0.0999" in printed
    over_m, _ = figures[3].curves()
    delta = 1 / (0.01 * 1001)
    assert over_m[DELTA][-1] == approx((1001, delta)) and over_m["extremer Pinguin"][-1, 1] < delta
    assert over_m["Familie F"][-1, 1] == approx(delta)


def test_the_proof_follows_alpha():
    """All five hinges are active, so w = Σ y·x / (2αm), and the swap lowers that sum by 1.6."""
    alpha, proof = 0.5, chapter("Hinge").figures[1]
    d = 1.6 / (10 * alpha)
    curves, _ = proof.curves()
    assert proof.sliders["step"].start == 1
    assert curves["$w^*$"][0, 0] - curves["$w^i$"][0, 0] == approx(d)
    assert np.ptp(curves[r"$\sigma d^2/2$"][:, 1]) == approx(alpha * d**2)
    (view, _), _, _ = proof.scene(step=5)
    assert view.x.low < 0.27 / alpha - 0.2 / alpha and view.x.high > 0.27 / alpha + 0.2 / alpha
    _, bars = proof.curves(step=6)
    assert bars[r"$\rho d/m$"][:, 1] == approx(d / 5)
    assert bars[r"$\delta/m$"][:, 1] == approx(1 / (25 * alpha))


def test_the_challenge_can_be_won_but_not_beaten():
    names, _, figures = chapter("Hinge")
    together = dict.fromkeys(figures[2].points, (0, 1))
    assert figures[2].scene(**together).readout.startswith("100 % erreicht")
    for angles in np.random.default_rng(0).normal(0, 0.3, (30, 4)):
        *X, x_new = np.column_stack([np.cos(angles), np.sin(angles)])
        swaps = names["play"](X, x_new)
        assert swaps.differences[0] <= 1 / (0.2 * 3) + swaps.error[0]


def test_a_broken_assumption_is_named():
    with pytest.raises(AssertionError, match="Ist der Loss ρ-Lipschitz"):
        run(STEM, {"rho = 1 ": "rho = 0.5 "})
