"""Chapter 1 after a reader's edits."""

import numpy as np
import pytest
from pytest import approx

from booktools.run import run

from .lecture import as_shipped, numbers, slide_with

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
    assert f"ρ = {2 * 3 * (3 * 3 + 1)},00" in edited.printed
    assert edited.figures[1].curves()[0]["Loss"][0] == approx([-3, 16])


def test_a_flipped_label_is_marked_as_wrong():
    line = run(STEM, {"[1, 1, 1, -1, -1, -1]": "[-1, 1, 1, -1, -1, -1]"}).figures[0]
    assert line.curves(t=1)[0]["falsch"].tolist() == [[1.5, 0.5]]


def test_the_narrow_cone_holds_only_without_a_label():
    figure = as_shipped(STEM).figures[2]
    for y in figure.sliders["y"].values:
        narrow, wide = figure.scene(y=y).readout.split(". ")
        assert narrow.endswith("ja") == (y == 0)
        assert wide.endswith(f"(ρ = {2 * (1 + y):g}): ja.")


def test_near_the_start_and_on_the_slide_only_the_hinge_shows_the_direction():
    names, _, (line, *_) = as_shipped(STEM)
    start = line.sliders["t"].start
    on_slide = numbers(r" t=(\S+)", slide_with("bild-eine-gerade-zwei-arten-zu-zaehlen"))
    for ts in [start - 0.25, start, start + 0.25], on_slide:
        margins = np.array([names["y"] * (names["X"] @ [t, 1]) for t in ts])
        hinge = np.maximum(0, 1 - margins).mean(axis=1)
        assert np.all(np.sum(margins < 0, axis=1) == 4) and np.all(np.diff(hinge) < 0)
    assert hinge.round(2).tolist() == [1.64, 1.43]


def test_chord_and_cone_at_every_position():
    cone = as_shipped(STEM).figures[1]
    for position in cone.positions():
        at = cone.parameters(position)
        readout = cone.scene(**at).readout
        if at["loss"] != "0/1":
            assert readout.endswith("Unter der Sehne: ja. Im Kegel: ja."), at
            continue
        assert ("Sehne: nein" in readout) == (at["u"] < 0), at
        assert ("Kegel: nein" in readout) == (abs(at["u"]) * at["x"] < 1), at
