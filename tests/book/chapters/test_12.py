import numpy as np
import pytest
from pytest import approx

from booktools.run import run

STEM = "12_ridge_lasso"


@pytest.fixture(scope="module")
def chapter():
    return run(STEM)


@pytest.mark.parametrize(("figure", "strength", "order"), [(0, 0.01, 2), (2, 0.06, 1)])
def test_region_and_contour_pass_through_the_solution(chapter, figure, strength, order):
    X, y = chapter.names["X"], chapter.names["y"]
    plane = chapter.figures[figure].curves(strength=strength)[0]
    (w,), contour = plane[r"$\mathbf{w}^*$"], plane["gleicher Trainingsfehler"]
    assert np.mean((contour @ X.T - y) ** 2, axis=1) == approx(np.mean((X @ w - y) ** 2))
    assert np.linalg.norm(contour, order, axis=1).min() >= np.linalg.norm(w, order) - 1e-6


@pytest.mark.parametrize(
    ("edit", "tau", "m", "best"),
    [({"tau = 0.5": "tau = 0.1"}, 0.1, 20, 0.001), ({"[:20]": "[:200]"}, 0.5, 200, 0.003)],
)
def test_less_noise_or_more_data_need_less_penalty(edit, tau, m, best):
    curves = run(STEM, edit).figures[1].curves()[1]
    assert curves["Varianz"][0, 1] == approx(2 * tau**2 / m, rel=0.02)
    lowest = curves["gemessen"][curves["gemessen"][:, 1].argmin()]
    assert lowest[0] == best and curves["bestes α"][0] == approx(lowest)


def test_the_twins_share_their_weight_as_the_gradient_demands(chapter):
    m, alpha, l1 = 100, 0.1, 0.2
    gram = np.array([[m, m - 1], [m - 1, m - 1]]) / m
    w = np.linalg.solve(gram + alpha * np.eye(2), gram[0] - l1 / 2)
    bars = chapter.figures[3].curves(alpha=alpha)[0]
    assert bars[r"$\mathbf{w}^*$"][:, 1] == approx(w)
    assert bars[r"$\mathbf{w}^i$"][:, 1] == approx(w[::-1])


def test_the_peak_moves_with_the_number_of_features():
    figure = run(STEM, {"range(4)": "range(3)"}).figures[4]
    m, errors = figure.curves()[0]["dieses α"].T
    assert m[errors.argmax()] == 6


def test_another_alpha_changes_the_shrinkage():
    names = run(STEM, {"0.03": "0.5"}).names
    squares = np.linalg.svdvals(names["X"])[::-1] ** 2
    assert names["factors"] == approx(squares / (squares + 342 * 0.5))


def test_another_loss_is_told_that_the_formula_needs_the_squared_one():
    with pytest.raises(AssertionError, match="quadratischen Loss"):
        run(STEM, {"rlm.Squared(), rlm.L2": "rlm.Absolute(), rlm.L2"})
