import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

from booktools.run import run

STEM, TWO_SPLITS = "07_alpha_waehlen", {"range(1, 11)": "range(1, 3)"}


def logistic_loss(alpha, X, y, S, T):
    peer = LogisticRegression(
        C=1 / (2 * alpha * len(S)), fit_intercept=False, solver="newton-cholesky", tol=1e-12
    )
    return np.logaddexp(0, -y[T] * peer.fit(X[S], y[S]).decision_function(X[T])).mean()


def test_the_pictures_follow_loss_m_and_alphas():
    edits = {"Hinge": "Logistic", "m = 120": "m = 33", "(-6, 0, num=7)": "(-3, 0, num=4)"}
    chapter = run(STEM, edits | TWO_SPLITS)
    X, y = chapter.names["X"], chapter.names["y"]
    S, T = np.split(np.random.default_rng(2).permutation(219), [33])

    both, apart = chapter.figures[2].curves(seed=2)
    left_out = np.mean([logistic_loss(0.001, X, y, S[i != S], [i]) for i in S])
    assert both["Leave-one-out"][0] == approx([0.001, left_out], abs=1e-6)
    assert apart[r"Schranke $\delta(m)$"][:, 1] == approx(1 / (33 * np.logspace(-3, 0, 4)))

    alpha = 1 / (100 * 33**0.5)
    (panel,) = chapter.figures[3].curves(seed=2, B=100)
    assert panel["α der Formel"][0] == approx([alpha, logistic_loss(alpha, X, y, S, T)], abs=1e-6)

    folds = np.split(S, [7, 14, 21, 27])
    total = sum(len(V) * logistic_loss(0.1, X, y, np.setdiff1d(S, V), V) for V in folds)
    assert chapter.names["cross_validation"](0.1, S, 5) == approx(total / 33, abs=1e-6)


def test_with_19_penguins_held_out_no_bound_beats_the_baseline():
    chapter = run(STEM, {"m = 120": "m = 200"} | TWO_SPLITS)
    here, _ = chapter.figures[1].curves()
    mistakes = 19 * (here["Hold-out"][:, 1] - np.sqrt(np.log(7 / 0.05) / 38))
    assert mistakes == approx(mistakes.round()) and min(mistakes.round()) >= 0
    assert chapter.names["held_out"] > 68 / 219


def test_with_noisy_labels_a_short_vector_is_enough():
    noisy = {"penguin_species()": "noisy_halfspace(m=400, n=20, seed=0, noise=0.2)"}
    names = run(STEM, noisy | TWO_SPLITS).names
    tested = {B: names["test_error"](1 / (B * 120**0.5), 1) for B in names["norms"]}
    assert tested[10] < min(tested.values()) + 0.05 < tested[1]
    assert tested[10] < tested[10_000]
    assert names["held_out"] > 0.2  # no hypothesis errs less often than the labels are flipped


def test_the_squared_loss_is_told_what_it_lacks():
    with pytest.raises(AssertionError, match="Lipschitz"):
        run(STEM, {"loss = rlm.Hinge": "loss = rlm.Squared"})
