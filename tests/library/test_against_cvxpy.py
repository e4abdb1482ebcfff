import re

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.linear_model import LogisticRegression

import rlmlib as rlm
from tests import ROOT

from .reference import DOMAINS, LEARNERS, LOSSES, minimiser, name, onto, sample, swapped, value

pytestmark = pytest.mark.filterwarnings("ignore:Solution may be inaccurate")
every_learner = pytest.mark.parametrize("learner", LEARNERS, ids=name)
both_shapes = pytest.mark.parametrize("shape", [(40, 5), (8, 40)], ids=["tall", "wide"])


def assert_optimal(learner, X, y, w, gap):
    reference = minimiser(learner, X, y)
    assert np.array_equal(onto(learner.domain, w), w)
    assert gap <= 1e-10
    assert -1e-8 <= value(learner, X, y, w) - value(learner, X, y, reference) <= gap
    assert np.linalg.norm(w - reference) <= 1e-5


@every_learner
@both_shapes
def test_fit(learner, shape):
    X, y = sample(learner.loss, *shape, seed=0)
    fit = learner.fit(X, y)
    assert_optimal(learner, X, y, fit.w, fit.gap)
    assert fit.objective == pytest.approx(value(learner, X, y, fit.w), abs=1e-14)


@every_learner
@both_shapes
def test_replace_one(learner, shape):
    data = *sample(learner.loss, *shape, seed=0), *sample(learner.loss, *shape, seed=1)
    swaps = rlm.replace_one(learner, *data)
    assert swaps.gaps.max() <= 1e-10
    for i in 0, np.abs(swaps.differences).argmax():
        assert_optimal(learner, *swapped(*data, i), swaps.W[i], swaps.gaps[i])


@every_learner
@both_shapes
def test_leave_one_out(learner, shape):
    X, y = sample(learner.loss, *shape, seed=0)
    loo = rlm.leave_one_out(learner, X, y)
    i = loo.losses.argmax()
    assert_optimal(learner, np.delete(X, i, axis=0), np.delete(y, i), loo.W[i], loo.gaps[i])
    assert loo.losses[i] == pytest.approx(learner.loss(loo.W[i], X, y)[i], abs=1e-12)
    assert loo.gaps.max() <= 1e-10


@every_learner
@pytest.mark.parametrize("tol", [1e-1, 1e-3])
def test_certificates_hold_when_stopped_early(learner, tol):
    data = *sample(learner.loss, 30, 4, seed=2), *sample(learner.loss, 30, 4, seed=3)
    X, y = data[:2]
    fit, best = learner.fit(X, y, tol=tol), minimiser(learner, X, y)
    assert fit.objective - value(learner, X, y, best) <= fit.gap <= tol
    assert np.linalg.norm(fit.w - best) <= fit.radius + 1e-5  # CVXPY's own accuracy
    swaps = rlm.replace_one(learner, *data, tol=tol)
    i = swaps.gaps.argmax()
    true = (learner.loss(minimiser(learner, *swapped(*data, i)), X, y) - learner.loss(best, X, y))[
        i
    ]
    assert abs(swaps.differences[i] - true) <= swaps.error[i] + 1e-5
    loo = rlm.leave_one_out(learner, X, y, tol=tol)
    i = loo.gaps.argmax()
    others = np.delete(X, i, axis=0), np.delete(y, i)
    best = minimiser(learner, *others)
    assert value(learner, *others, loo.W[i]) - value(learner, *others, best) <= loo.gaps[i] <= tol
    assert abs(loo.losses[i] - learner.loss(best, X, y)[i]) <= loo.error[i] + 1e-5


@every_learner
@pytest.mark.parametrize("alpha", [1, 1e-5])
def test_unscaled_real_data(learner, alpha):
    if learner.loss.classification:
        X, y = load_breast_cancer(return_X_y=True)
        y = 2.0 * y - 1
    else:
        X, y = load_diabetes(return_X_y=True, scaled=False)
    R = rlm.ElasticNet(alpha, learner.regularizer.l1)
    learner = rlm.Learner(learner.loss, R, learner.domain)
    fit = learner.fit(X, y)
    scale = max(1, fit.objective)
    assert fit.gap <= 1e-10 * scale
    assert (
        -1e-6 * scale <= fit.objective - value(learner, X, y, minimiser(learner, X, y)) <= fit.gap
    )


@pytest.mark.parametrize("loss", LOSSES, ids=str)
def test_box_with_a_bound_per_feature_and_without_zero(loss):
    learner = rlm.Learner(loss, rlm.ElasticNet(0.1, 0.05), rlm.Box([0.1, -1, 2], [0.2, -0.5, 2]))
    X, y = sample(loss, 20, 3, seed=4)
    fit = learner.fit(X, y)
    assert_optimal(learner, X, y, fit.w, fit.gap)


@pytest.mark.parametrize(
    "learner", [rlm.Learner(rlm.Hinge(), rlm.L2(0.01)), LEARNERS[-1]], ids=name
)
def test_enough_rows_to_be_screened(learner):
    X, y = sample(learner.loss, 11_000, 3, seed=5)
    fit = learner.fit(X, y)
    assert_optimal(learner, X, y, fit.w, fit.gap)


@pytest.mark.parametrize("rows_of_last_feature", [11_000, 2])  # two are missed by the rough guess
def test_enough_rows_for_the_chord_method(rows_of_last_feature):
    X, y = sample(rlm.Logistic(), 11_000, 3, seed=5)
    X[rows_of_last_feature:, -1] = 0
    fit = rlm.Learner(rlm.Logistic(), rlm.L2(1e-6)).fit(X, y)
    peer = LogisticRegression(C=1 / 0.022, fit_intercept=False, solver="newton-cholesky", tol=1e-14)
    assert fit.gap <= 1e-13 and fit.w == pytest.approx(peer.fit(X, y).coef_[0], abs=1e-7)


@pytest.mark.parametrize("domain", DOMAINS, ids=str)
def test_the_losses_in_the_docs(domain):
    names = {"__name__": __name__}
    text = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", text, flags=re.S)), names)
    learner = rlm.Learner(names["Huber"](0.3), rlm.L2(0.01), domain)
    data = *sample(learner.loss, 30, 4, seed=6), *sample(learner.loss, 30, 4, seed=7)
    swaps = rlm.replace_one(learner, *data)
    assert_optimal(learner, *data[:2], swaps.fit.w, swaps.fit.gap)
    assert_optimal(learner, *swapped(*data, 3), swaps.W[3], swaps.gaps[3])
