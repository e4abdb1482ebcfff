"""Chapter 2 after a reader's edits."""

import math

import pytest
from pytest import approx

from booktools.run import run

STEM = "02_starke_konvexitaet"


@pytest.mark.parametrize(
    ("edits", "flat", "curved"),
    [
        ({"21, 0.3,": "51, 0.2,"}, 2, 1 / (0.2 * 51)),
        ({"21, 0.3,": "20, 0.3,"}, 1, 1 / (0.3 * 20)),  # a tie, whose shortest minimiser is 0
        ({"rlm.Hinge()": "rlm.Squared()"}, 2 / 21, 2 / (21 * 1.3)),  # w = ȳ/(1 + α)
    ],
)
def test_the_minimum_moves_as_derived(edits, flat, curved):
    edited = run(STEM, edits)
    assert f"{flat:.3f} ohne und {curved:.3f} mit" in edited.printed
    for panel, move in zip(edited.figures[0].curves(), (flat, curved), strict=True):
        assert panel["Minimum vorher"][0, 0] - panel["Minimum nachher"][0, 0] == approx(move, 1e-4)


def test_the_logistic_valley_is_lowest_at_the_log_odds():
    valleys = run(STEM, {"rlm.Hinge()": "rlm.Logistic()"}).figures[0]
    assert valleys.curves()[0]["Minimum vorher"][0, 0] == approx(math.log(11 / 10))


@pytest.mark.parametrize("alpha", [1, 1.5])
def test_the_parabola_fits_every_pair_up_to_twice_alpha(alpha):
    _, figure, growth = run(STEM, {"L2(alpha=1)": f"L2(alpha={alpha})"}).figures
    for sigma in figure.sliders["sigma"].values:
        readout = figure.scene(u=-1.5, v=0.25, sigma=sigma).readout  # no kink between these two
        assert ("verletzt" in readout) == (sigma > 2 * alpha)
    assert growth.sliders["sigma"].start == 2 * alpha
    assert growth.curves(b=-1)[0]["Minimum $w$"][0] == approx([-1, alpha + 3])
