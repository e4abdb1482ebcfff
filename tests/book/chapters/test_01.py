"""Chapter 1 after a reader's edits."""

import numpy as np
import pytest
from pytest import approx

from booktools.run import run

STEM = "01_annahmen"
MARGINS_AT_0 = np.array([0.5, -0.8, 1.5, -0.3, 1.6, 1])  # y·x₂, the margins of w = (0, 1)


def test_the_logistic_loss_fits_the_cone_of_the_hinge():
    line, cone, _ = run(STEM, {"rlm.Hinge()": "rlm.Logistic()"}).figures
    t, mean_loss = line.curves()[1]["logistisch"].T
    assert np.interp(0, t, mean_loss) == approx(np.log1p(np.exp(-MARGINS_AT_0)).mean())
    w, loss = cone.curves(x=1.5)[0]["Loss"].T
    assert loss == approx(np.log1p(np.exp(-1.5 * w)))
    assert cone.scene(x=1.5).readout.endswith("1,5. Unter der Sehne: ja. Im Kegel: ja.")


def test_the_zero_one_loss_is_refused_with_the_reason():
    with pytest.raises(AssertionError, match="nicht konvex"):
        run(STEM, {"rlm.Hinge()": "rlm.ZeroOne()"})


def test_rho_follows_the_loss_and_the_ball():
    edited = run(STEM, {"rlm.Hinge()": "rlm.Squared()", "B = 2 ": "B = 3 "})
    assert f"ρ = {2 * 3 * (3 * 3 + 1):.2f}" in edited.printed
    assert edited.figures[1].curves()[0]["Loss"][0] == approx([-3, 16])


def test_a_flipped_label_is_marked_as_wrong():
    line = run(STEM, {"[1, 1, 1, -1, -1, -1]": "[-1, 1, 1, -1, -1, -1]"}).figures[0]
    assert line.curves(t=1)[0]["falsch"].tolist() == [[1.5, 0.5]]


def test_the_narrow_cone_holds_only_without_a_label():
    figure = run(STEM).figures[2]
    for y in figure.sliders["y"].values:
        narrow, wide = figure.scene(y=y).readout.split(". ")
        assert narrow.endswith("ja") == (y == 0)
        assert wide.endswith(f"(ρ = {2 * (1 + y):g}): ja.")
