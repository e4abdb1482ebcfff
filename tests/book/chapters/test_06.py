"""Chapter 6 after a reader's edits."""

import math

import numpy as np
import pytest
from pytest import approx

from booktools.run import run

from ..exercises import ALL

STEM = "06_gegenbeispiele"


def test_family_f_attains_the_bound_until_the_kinks():
    sharpness = run(STEM, {"m=5,": "m=7,", "alpha=0.2": "alpha=0.3"}).figures[0]
    valleys, differences = sharpness.curves()
    alphas, measured = differences["gemessen"].T
    assert measured == approx(np.minimum(2, 1 / (7 * alphas)))
    w, height = valleys["$f$"].T
    assert valleys["$w^*$"][0, 0] == approx(1 / (2 * 0.3 * 7))
    assert w[height.argmin()] == approx(1 / (2 * 0.3 * 7), abs=0.005)


def test_the_gallery_follows_m_and_alpha():
    gallery = run(STEM, {"m = 51\nalpha = 1": "m = 21\nalpha = 2"}).figures[1]
    broken, repaired = [2, 2, 1, 1, 1], [1 / 42, 2 / 42, 1 / (4 * 42), 1 / 42, 4 / 43]
    for case, *expected in zip(gallery.sliders["case"].values, broken, repaired, strict=True):
        curves = gallery.curves(case=case)[1]
        found = [dict(curves[label])[21] for label in ("verletzt", "erfüllt")]
        assert found == approx(expected, abs=1e-3), case


def test_the_logistic_loss_curves_the_floor_itself():
    sharpness, gallery, _ = run(STEM, {"rlm.Hinge()": "rlm.Logistic()"}).figures
    m, measured = gallery.curves()[1]["verletzt"].T
    assert measured == approx(np.log((m + 1) / (m - 1)), abs=1e-4)  # w is the log odds
    for size in sharpness.sliders["m"].values:
        curves = sharpness.curves(m=size)[1]
        assert np.all(curves["gemessen"][:, 1] <= curves[r"Schranke $\delta$"][:, 1] / 4)


def test_an_even_m_is_refused_with_the_reason():
    with pytest.raises(AssertionError, match="ungerades m"):
        run(STEM, {"m = 51": "m = 50"})


def test_only_the_squared_loss_follows_the_dragged_point():
    edited = run(STEM, {"alpha=0.3": "alpha=0.2"})

    def slope(label, loss, z_new):
        return np.divide(*edited.figures[2].curves(loss=loss, z_new=z_new)[0][label][-1, ::-1])

    x, y = np.vstack([edited.names["S"][:-1], (0.77, -3.3)]).T
    assert slope("$h_{S^i}$", "quadratisch", (0.77, -3.3)) == approx(x @ y / (x @ x + 9 * 0.2))
    near, far = (slope("$h_{S^i}$", "absolut", (0.77, height)) for height in (-1, -4))
    assert near == approx(far)
    assert math.isclose(far, slope("$h_S$", "absolut", (0, 0)), abs_tol=1 / (9 * 0.2))


@pytest.mark.parametrize(
    ("S", "hint"),
    [
        ("2 × (1; +1)\n1; -1", "mehr Beispiele"),  # w jumps already, but the bound is 4/3
        ("9 × (1; +1)\n2 × (1; -1)", "weit springt"),  # the majority stays
    ],
)
def test_the_hint_of_6_1_names_what_the_data_lack(S, hint):
    state, verdict, _ = ALL["6.1"].exercise.judge({"S": S, "i": 1, "z_new": "1; -1"})
    assert state == "wrong" and hint in verdict
