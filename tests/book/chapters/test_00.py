import re

import numpy as np
import pytest
from pytest import approx

from booktools.run import run

from .lecture import SLIDES, as_shipped

AFTER = "nachher: $h_{S^i}$"


def ridge_curve(S, alpha, grid):
    X = np.vander(S[:, 0], 9)
    return np.polyval(np.linalg.solve(X.T @ X + len(S) * alpha * np.eye(9), X.T @ S[:, 1]), grid)


@pytest.mark.parametrize(("m", "alpha"), [(9, 0.03), (41, 0.5)])
def test_the_picture_follows_m_alpha_and_the_point(m, alpha):
    chapter = run("00_einleitung", {"= 9, 8, 0.03": f"= {m}, 8, {alpha}"})
    S = chapter.names["S"].copy()
    S[m // 2] = 0.1, -1
    for panel, weight in zip(chapter.figures[0].curves(z_new=(0.1, -1)), (0, alpha), strict=True):
        grid, curve = panel[AFTER].T
        assert len(S) == m and curve == approx(ridge_curve(S, weight, grid), abs=1e-3)
    assert f"α = {alpha}".replace(".", ",") in chapter.printed


def test_with_more_points_than_coefficients_the_difference_is_small():
    names, printed, _ = run("00_einleitung", {"= 9, 8,": "= 41, 8,"})
    x, y = names["S"][20]
    before, after = (ridge_curve(names[sample], 0, x) for sample in ("S", "S_i"))
    assert (after - y) ** 2 - (before - y) ** 2 == approx(0.038, abs=5e-4)
    assert "ohne Regularisierung: 0,038" in printed


def test_with_the_absolute_loss_an_outliers_distance_does_not_matter():
    figure = run("00_einleitung", {"Squared": "Absolute"}).figures[0]
    near, far = (figure.curves(z_new=(0, label))[1][AFTER] for label in (1, 2))
    assert near == approx(far, abs=1e-6)


@pytest.mark.parametrize("stem", ["00_einleitung", "index"])
def test_the_point_may_lie_on_or_beside_another(stem):
    figure = run(stem).figures[0]
    for x in -1, -0.999, 0.25, 0.250001, 1:
        assert all(np.isfinite(panel[AFTER]).all() for panel in figure.curves(z_new=(x, 2)))


def test_a_weaker_penalty_follows_the_point_further():
    """Ridge is linear in the labels, so every other stop of the point scales these changes."""
    names, _, (figure, _) = as_shipped("00_einleitung")
    grid = np.linspace(-1, 1, 141)
    changes = {
        alpha: np.abs(ridge_curve(names["S_i"], alpha, grid) - ridge_curve(names["S"], alpha, grid))
        for alpha in (0, *figure.sliders["alpha"].values)
    }
    largest = {alpha: change.max().round(2) for alpha, change in changes.items()}
    assert largest == {0: 2.31, 1e-5: 0.6, 1e-3: 0.39, 0.03: 0.23, 1: 0.06}
    assert "2,31 ohne und 0,23 mit" in figure.scene().readout


def test_no_speaker_note_reports_what_an_audience_does():
    experience = r"Häufiger |häufigste (Fehler|falsche)|[Ee]rwartete falsche|Die meisten|Mancher "
    experience += r"|Viele (halten|lesen|erwarten)|erwarten viele|in den Übungen"
    assert re.findall(experience, SLIDES) == []
