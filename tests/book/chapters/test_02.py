"""Chapter 2 after a reader's edits."""

import math
from itertools import product

import pytest
from pytest import approx

from booktools.run import run

from .lecture import as_shipped, numbers, slide_with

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
    assert f"{flat:.3f} ohne und {curved:.3f} mit".replace(".", ",") in edited.printed
    panels = edited.figures[0].curves(positive=edited.names["majority"])
    for panel, move in zip(panels, (flat, curved), strict=True):
        assert panel["Minimum vorher"][0, 0] - panel["Minimum nachher"][0, 0] == approx(move, 1e-4)


def test_the_logistic_valley_is_lowest_at_the_log_odds():
    valleys = run(STEM, {"rlm.Hinge()": "rlm.Logistic()"}).figures[0]
    assert valleys.curves(positive=11)[0]["Minimum vorher"][0, 0] == approx(math.log(11 / 10))


@pytest.mark.parametrize("alpha", [1, 1.5])
def test_the_parabola_fits_every_pair_up_to_twice_alpha(alpha):
    _, figure, growth = run(STEM, {"L2(alpha=1)": f"L2(alpha={alpha})"}).figures
    for sigma in figure.sliders["sigma"].values:
        readout = figure.scene(u=-1.5, v=0.25, sigma=sigma).readout  # no kink between these two
        assert ("verletzt" in readout) == (sigma > 2 * alpha)
    assert growth.sliders["sigma"].start == 2 * alpha
    assert growth.curves(b=-1)[0]["Minimum $w$"][0] == approx([-1, alpha + 3])


def test_the_valleys_at_every_position():
    """The floor is 1 − w·ȳ, so the minimum is ȳ/(2α), kept between the kinks at ±1."""
    names, _, (valleys, *_) = as_shipped(STEM)
    lowest = names["lowest"]
    for positive in valleys.sliders["positive"].values:
        jump = lowest(positive, 0) - lowest(positive - 1, 0)
        assert jump == approx(2 if positive == 11 else 0, abs=1e-6)
        assert lowest(positive, 0.3) - lowest(positive - 1, 0.3) == approx(0.159, abs=5e-4)
    for alpha in valleys.sliders["alpha"].values:
        assert lowest(11, alpha) - lowest(10, alpha) == approx(min(2, 1 / (21 * alpha)))
    assert "ohne Strafe um 0," in valleys.scene().readout  # the jump is the reader's to guess


def largest_sigma(u, v):
    """Beyond the 2 of w², the hinge's gap to its chord must outgrow the sag at both ends."""
    if v <= 0.5:
        return 2
    descent = (1 - 2 * u) / (v - u)  # of the hinge's chord
    return 2 + 2 * min(2 - descent, descent) / (v - u)


def test_abbildung_1_at_every_position_and_in_the_notes():
    figure = as_shipped(STEM).figures[1]
    for u, v, sigma in product(*(slider.values for slider in figure.sliders.values())):
        readout = figure.scene(u=u, v=v, sigma=sigma).readout
        assert ("verletzt" in readout) == (sigma > largest_sigma(u, v)), (u, v, sigma)
    slide = slide_with("bild-abbildung-1 u=−1 v=1")
    assert numbers(r"passt auch σ = (\S+) noch", slide) == [largest_sigma(-1, 1)] == [2.5]


def test_up_to_sigma_2_the_parabola_stays_under_f_for_every_b():
    growth = as_shipped(STEM).figures[2]
    for b in growth.sliders["b"].values:
        assert growth.curves(b=b)[0]["Minimum $w$"][0, 0] == approx(min(b, 0.5), abs=1e-6)
        assert "bleibt auf M unter f" in growth.scene(b=b, sigma=2).readout
