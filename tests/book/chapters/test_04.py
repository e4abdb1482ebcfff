"""Chapter 4 after a reader's edits."""

import numpy as np
import pytest
from pytest import approx

from booktools.run import run

STEM = "04_fazit"
SVM = "rlm.Hinge(), rlm.L2(alpha)"
QUICK = {"range(200)": "range(30)", SVM: "rlm.Squared(), rlm.L2(alpha)"}


def ridge(x, y, alpha):
    X = np.vander(x, 12)
    return np.linalg.solve(X.T @ X + len(x) * alpha * np.eye(12), X.T @ y)


def test_the_polynomial_follows_the_dragged_point():
    figure = run(STEM, QUICK | {"count = 12": "count = 20"}).figures[0]
    drawn = figure.curves(point=(0.123, -1.5), alpha=0.01)[0]
    x, y = np.vstack([drawn["Trainingsmenge"], drawn["beweglicher Punkt"]]).T
    grid, curve = drawn["$h_S$"].T
    assert (len(x), x[-1], y[-1]) == (20, 0.123, -1.5)
    assert curve == approx(np.polyval(ridge(x, y, 0.01), grid), abs=1e-7)


def test_a_cubic_hardly_overfits_even_without_a_penalty():
    figure = run(STEM, QUICK | {"degree, loss = 11": "degree, loss = 3"}).figures[0]
    test_error = figure.curves()[1]["Testfehler"][:, 1]
    assert test_error[0] < 1.2 * test_error.min()


@pytest.mark.parametrize(("loss", "slope"), [("Hinge", 1), ("Logistic", 0.5)])
def test_the_gap_follows_loss_m_alpha_and_seed(loss, slope):
    edits = {SVM: SVM.replace("Hinge", loss), "100, 0.001, 6": "400, 5, 6", "seed=0": "seed=3"}
    edited = run(STEM, QUICK | edits)
    assert f"δ = {1 / (5 * 400):.3f}" in edited.printed
    # At so large an α the loss is linear, w = slope·mean(y·x)/(2α), and the gap is a variance.
    X, y = edited.names["pool"](400)
    expected = slope**2 * (y[:, None] * X).var(axis=0).sum() / (2 * 5 * 400)
    (_, training), (alpha, risk) = edited.figures[1].curves()[0]["$L_D - L_S$"]
    assert alpha == 5 and risk - training == approx(expected, rel=0.5)


def test_ten_penguins_overfit_more_than_four_or_forty():
    four, ten, forty = (
        run(STEM, QUICK | {"penguins = 10": f"penguins = {count}"}).names["test"]
        for count in (4, 10, 40)
    )
    assert ten[0] > 5 * four[0] and forty[0] < 1.5 * min(forty)
