from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx

import rlmlib as rlm
from booktools.run import run
from tests.library.reference import minimiser

from ..exercises import ALL
from .lecture import as_shipped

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
        assert reaches or np.all(over_m["Familie F"][:, 1] <= delta / 4)


def test_m_changes_the_data_as_well_as_the_bound():
    names, printed, figures = chapter("Hinge")
    assert len(names["y"]) == 1001 and "δ = 0,0999" in printed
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
        run(STEM, {"rho = 1  # denn": "rho = 0.5  # denn"})


def test_the_solution_stays_in_the_disc_at_every_position():
    names, _, (disc, *_) = as_shipped(STEM)
    solve, i = names["solve"], names["i"]
    for alpha in disc.sliders["alpha"].values:
        w_star = solve(names["bills"][i], names["kinds"][i], alpha)
        for x_new in disc.sliders["x_new"].values:
            assert np.linalg.norm(solve(x_new, 1, alpha) - w_star) <= 1 / (30 * alpha)


def test_the_measurements_at_every_position():
    svm, ridge = as_shipped(STEM).figures[3:]
    largest = {}
    for figure, alpha in product((svm, ridge), svm.sliders["alpha"].values):
        over_m, _ = figure.curves(alpha=alpha)
        m, delta = over_m[DELTA].T
        measured = np.array([over_m[kind][:, 1] for kind in over_m if "Pinguin" in kind])
        assert np.all(measured <= delta) and np.all(measured[:, -1] < measured[:, 0])
        if figure is svm:  # without the penalty's brake, F's minimum jumps from +1 to −1
            assert over_m["Familie F"][:, 1] == approx(np.minimum(2, 1 / (alpha * m)))
        else:
            largest[alpha] = measured.max(axis=0) / delta
    assert np.all(np.diff([*largest.values()], axis=0) > 0)  # ridge's bound is looser at small α


def difference_on_a_line(S, z_new, alpha):
    """For one weight, the minimum is a kink, or the active hinges balance the penalty there."""

    def minimum(pulls):
        subsets = np.array(list(product([0, 1], repeat=len(pulls))))
        places = np.append(1 / pulls, subsets @ pulls / (2 * alpha * len(pulls)))
        return min(places, key=lambda w: alpha * w**2 + np.maximum(0, 1 - w * pulls).mean())

    pulls = S.prod(axis=1)
    w_star, w_i = minimum(pulls), minimum(np.append(np.prod(z_new), pulls[1:]))
    return max(0, 1 - w_i * pulls[0]) - max(0, 1 - w_star * pulls[0])


def hint_of_3_4(S, z_new, alpha):
    answers = {"S": S, "i": 1, "z_new": z_new, "alpha": alpha}
    return ALL["3.4"].exercise.judge(answers)[:2]


def test_3_4_asks_for_a_shorter_point_where_only_a_shorter_one_wins():
    state, text = hint_of_3_4("0,5; +1", "5; -1", 1)
    assert state == "wrong" and "kürzeres" in text


def test_the_hint_of_3_4_names_only_a_change_that_wins():
    factors = np.geomspace(1.01, 1000, 60)
    seen = set()
    samples = [[0.5, 1]], [[0.2, 1], [0.5, -1]], [[-0.5, 1], [0.4, 1], [0.1, -1]]
    for S, x, y, alpha in product(map(np.array, samples), (0.3, 0.7, 5), (1, -1), (1, 20)):
        state, text = hint_of_3_4(S, [x, y], alpha)
        changes = {
            "anderen Label": [(x, -y, alpha)],
            "kürzeres": [(x / factor, y, alpha) for factor in factors],
            "längeres": [(x * factor, y, alpha) for factor in factors],
            "größeres α": [(x, y, alpha * factor) for factor in factors],
        }
        for advice in filter(text.__contains__, changes):
            seen.add(advice)
            leads = [
                difference_on_a_line(S, z_new, strength) - 0.5**2 / (strength * len(S))
                for *z_new, strength in changes[advice]
            ]
            assert state != "right" and max(leads) > 0, (S, x, y, alpha, advice)
        assert ("gilt der Satz" in text) == (x <= 0.5)
    assert seen == set(changes)
