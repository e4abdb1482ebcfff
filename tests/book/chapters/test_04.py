"""Chapter 4 after a reader's edits."""

import nbformat
import numpy as np
import pytest
from pytest import approx

from booktools import ROOT
from booktools.run import run

from .lecture import as_shipped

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
    assert f"δ = {1 / (5 * 400):.3f}".replace(".", ",") in edited.printed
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


def test_the_numbers_in_the_answer_about_forty_and_four_penguins():
    names = as_shipped(STEM).names
    X, y = names["products"], names["mass"]

    def test_error(count, alpha):
        errors = []
        for seed in range(200):
            own, others = np.split(np.random.default_rng(seed).permutation(342), [count])
            w = np.linalg.solve(X[own].T @ X[own] + count * alpha * np.eye(10), X[own].T @ y[own])
            errors.append(np.mean((X[others] @ w - y[others]) ** 2))
        return np.mean(errors)

    forty = [test_error(40, alpha) for alpha in sorted(names["candidates"])]
    assert [forty[0], min(forty)] == approx([0.048, 0.037], abs=5e-4)
    assert test_error(4, 1e-8) == approx(0.2, abs=0.01)


def test_both_failures_show_wherever_the_point_stops():
    figure = as_shipped(STEM).figures[0]
    for point in figure.sliders["point"].values:
        fitted, errors = figure.curves(point=point, alpha=10)
        training, test = errors["Trainingsfehler"][:, 1], errors["Testfehler"][:, 1]
        assert np.all(np.diff(training) > 0) and 0 < test.argmin() < len(test) - 1
        assert training[0] < 0.02 and test[0] > 1.5 and min(training[-1], test[-1]) > 0.5
        assert np.abs(fitted["$h_S$"][:, 1]).max() < 0.15


def test_the_fazit_promises_no_more_than_the_lecture_and_names_the_assumptions():
    cells = nbformat.read(ROOT / "chapters" / f"{STEM}.ipynb", as_version=4).cells
    text = next(cell.source for cell in cells if ":name: fazit-vorlesung" in cell.source)
    before_the_theorem = text.partition("[Satz 13.8]")[0]
    assert "kann Overfitting vermeiden" in before_the_theorem
    assert "#annahmen-loss" in before_the_theorem and "#anmerkung-e4" in before_the_theorem
