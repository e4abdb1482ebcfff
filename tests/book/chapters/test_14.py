import numpy as np
import pytest
from pytest import approx

from booktools.run import run

STEM = "14_frueh_stoppen"
BOUND = "Schranke"


def held_out_curve(chapter):
    return chapter.figures[1].curves()[0]["Test, gestoppt"].T


def test_a_quarter_of_the_step_size_takes_four_times_the_steps():
    usual, slow = run(STEM), run(STEM, {"gamma = 2": "gamma = 0.5"})
    (T, errors), (_, slow_errors) = held_out_curve(usual), held_out_curve(slow)
    assert T[slow_errors.argmin()] == 4 * T[errors.argmin()] == 256
    curves = slow.figures[0].curves()[1]
    assert curves[BOUND][:, 1] == approx(np.arange(17) / 6)
    # At w = 0 the slope is −y/2, so flipping y changes the first step by γ‖x‖/m.
    assert curves["gemessen"][1, 1] == approx(0.5 * np.hypot(0.1, 0.9) / 6)


def test_without_noise_long_training_does_no_harm():
    assert np.all(np.diff(held_out_curve(run(STEM, {"noise=0.1": "noise=0"}))[1]) < 0)


def test_the_bounds_follow_m_and_alpha():
    chapter = run(STEM, {"draw(m=100,": "draw(m=50,", "alpha = 0.01": "alpha = 0.1"})
    assert chapter.figures[2].curves()[0][BOUND][-1] == approx([200, 2 * 2 * 200 / 50])
    assert "Schranke: 0,20\nEntfernung vom exakten Minimum: 0,0000" in chapter.printed


@pytest.mark.parametrize(
    ("edit", "assumption"),
    [
        ({"Logistic": "Hinge"}, "glatt"),
        ({"Logistic": "Squared"}, "Lipschitz"),
        ({"gamma = 2": "gamma = 200"}, "γ ≤"),
    ],
)
def test_a_broken_assumption_is_named(edit, assumption):
    with pytest.raises(AssertionError, match=assumption):
        run(STEM, edit)
