import cvxpy as cp
import numpy as np
import pytest
from pytest import approx

from booktools.run import run

STEM, FEW = "10_zertifikate", {"m = 20": "m = 7"}


def absolute_regression(X, y, alpha):
    w = cp.Variable(X.shape[1])
    problem = cp.Problem(cp.Minimize(alpha * cp.sum_squares(w) + cp.norm1(X @ w - y) / len(y)))
    return problem.solve(solver=cp.CLARABEL), w.value


def test_the_pictures_follow_loss_alpha_and_m():
    edits = {"Hinge": "Absolute", "lowest = 0": "lowest = -1", "alpha = 0.01": "alpha = 0.05"}
    chapter = run(STEM, edits | FEW)
    X, y = chapter.names["X"], chapter.names["y"]
    values, _ = chapter.figures[1].curves()
    least, _ = absolute_regression(X, y, 0.05)
    assert [values["G(θ)"][-1, 1], values["f(v)"][-1, 1]] == approx([least] * 2, abs=1e-3)

    X, y = X[:7], y[:7]
    w, *swapped = (absolute_regression(X, y * s, 0.05)[1] for s in [1, *(1 - 2 * np.eye(7))])
    exact = np.abs(np.vecdot(X, swapped) - y) - np.abs(X @ w - y)
    for tol in 0.1, 1e-6:
        bars, _ = chapter.figures[2].curves(tol=tol)
        low, high, _ = bars["Fehlerbalken"][:, 1].reshape(7, 3).T
        assert bars["genauer Wert"][:, 1] == approx(exact, abs=1e-4)
        assert np.all((low - 1e-4 <= exact) & (exact <= high + 1e-4))
        assert max(high - low) <= 4 * np.sqrt(tol / 0.05)


def test_a_step_is_the_best_in_its_coordinate_also_for_a_zero_row():
    names = run(STEM, FEW).names
    X, y = np.array([[0.0, 0.0], [0.3, -0.4], [0.9, 0.1]]), np.array([1.0, -1.0, 1.0])
    theta, grid = np.array([0.2, 0.9, 0.5]), np.linspace(0, 1, 10_001)
    best = theta.copy()
    for j in range(3):
        trials = np.where(np.arange(3) == j, grid[:, None], best)
        G = trials.mean(axis=1) - np.sum(((trials * y) @ X) ** 2, axis=1) / (4 * 0.01 * 9)
        best = trials[G.argmax()]
    assert names["sweep"](theta, X, y, 0.01) == approx(best, abs=2e-4)


def test_sorted_penguins_leave_a_wider_first_gap_and_the_same_minimum():
    mixed = run(STEM, FEW).names
    in_order = run(STEM, {"np.random.default_rng(seed=0).permutation(": "np.arange("} | FEW).names
    first, last = (in_order["upper"] - in_order["lower"])[[0, -1]]
    assert first > 1 and (mixed["upper"] - mixed["lower"])[0] < 0.05 and last < 1e-4
    assert in_order["upper"][-1] == approx(mixed["upper"][-1], abs=1e-4)


def test_another_loss_is_told_what_it_lacks():
    with pytest.raises(AssertionError, match="Loss der Form"):
        run(STEM, {"Hinge": "Logistic"})
