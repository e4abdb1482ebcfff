import numpy as np
from pytest import approx
from scipy.optimize import minimize
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

from booktools.run import run
from rlmbook.drawings.kernels import zero_line

STEM, BOUNDARY = "09_kernel", "Grenze von $h_S$"


def test_on_a_chessboard_the_kernel_svm_is_that_of_the_dual_problem():
    board = {"np.linalg.norm(points, axis=1) < 0.75": "points[:, 0] * points[:, 1] > 0"}
    chapter = run(STEM, board)
    names = chapter.names
    assert "δ = 0,556" in chapter.printed  # 1/(αm), as for the disc
    X, y, new, scale = names["X"], names["y"], names["X_test"], 2 * 0.03 * 60
    Q = np.outer(y, y) * rbf_kernel(X, gamma=2.5**2 / 2) / scale
    theta = minimize(
        lambda t: (t @ Q @ t / 2 - t.sum(), Q @ t - 1),
        np.zeros(60),
        jac=True,
        bounds=[(0, 1)] * 60,
        tol=1e-14,
    ).x
    expected = rbf_kernel(new, X, gamma=2.5**2 / 2) @ (theta * y) / scale
    assert list(y) == list(np.sign(X.prod(axis=1)))
    assert names["with_kernel"](0.03, 2.5)(new) == approx(expected, abs=1e-4)


def test_the_pictures_follow_loss_alpha_and_m():
    chapter = run(STEM, {"Hinge": "Squared", "alpha = 0.03": "alpha = 0.25", "m = 60": "m = 35"})
    X, y, new, labels = (chapter.names[name] for name in ("X", "y", "X_test", "y_test"))
    plane, losses = chapter.figures[1].curves(s=5)
    peer = KernelRidge(alpha=0.25 * 35, kernel="rbf", gamma=5**2 / 2).fit(X, y)
    assert dict(losses["Testfehler"])[5] == approx(np.mean((peer.predict(new) - labels) ** 2))
    line = plane[BOUNDARY]
    assert peer.predict(line[np.isfinite(line[:, 0])]) == approx(0, abs=1e-3)
    # Satz 8.1 with B = 1/(2√α) = 1.
    assert chapter.figures[0].curves()[1][r"Schranke $\delta(m)$"][:, 1] == approx(16 / 0.25 / 35)


def test_kernel_ridge_stays_far_below_its_bound():
    names = run(STEM, {"Hinge": "Squared"}).names
    assert names["delta"](0.03) == approx(4 * (1 + 1 / (2 * 0.03**0.5)) ** 2 / (0.03 * 60))
    measured = [names["largest_difference"](0.03, n) for n in (20, 200, 2000)]
    assert max(*measured, names["swaps"].differences.max()) < 1


def test_the_zero_line_of_a_disc_is_its_whole_circle():
    line = zero_line(lambda points: 0.25 - np.sum(points**2, axis=1), -np.ones(2), np.ones(2))
    start, end = line[::3], line[1::3]
    assert np.linalg.norm([start, end], axis=2) == approx(0.5, abs=1e-3)
    assert np.linalg.norm(end - start, axis=1).sum() == approx(np.pi, rel=0.01)
