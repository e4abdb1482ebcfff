"""A result is right, or it comes with a warning or a refusal."""

import copy
import pickle
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

import rlmlib as rlm
from tests import ROOT

from .reference import DOMAINS, LEARNERS, LOSSES, name, sample

X, Y = np.array([[1, 2], [-1, 0.5], [0.5, -1]]), np.array([1.0, -1, 1])
MEDIAN = rlm.Learner(rlm.Absolute(), rlm.L2(0.01))
RIDGE = rlm.Learner(rlm.Squared(), rlm.L2(1))


@pytest.mark.parametrize("y", [[1, 2, 1e6], [1, 2, 1e12], [1, 2, 3, 1e11, -1e11, 1e11, -1e11]])
def test_outlying_labels_leave_the_median(y):
    assert MEDIAN.fit(np.ones(len(y)), y).w == pytest.approx([2], abs=1e-12)


def test_an_outlier_among_tiny_labels():
    with pytest.warns(rlm.ConvergenceWarning, match="certified only"):
        assert MEDIAN.fit([1, 1, 1], [1e-20, 2e-20, 1e-8]).w * 1e20 == pytest.approx([2])


def test_outlying_labels_in_swaps_and_leave_one_out():
    swaps = rlm.replace_one(MEDIAN, [1, 1, 1], [1, 2, 3], [1, 1, 1], [1e12, 1e12, -1e12])
    assert swaps.W[:, 0] == pytest.approx([3, 3, 1], abs=1e-10)
    assert swaps.error.max() < 1e-5
    assert rlm.leave_one_out(MEDIAN, [1] * 4, [1, 2, 3, 1e12]).W[:, 0] == pytest.approx(
        [3, 3, 2, 2]
    )


@pytest.mark.parametrize("learner", LEARNERS[-6:], ids=name)
def test_how_far_an_outlier_lies_does_not_matter_to_the_absolute_loss(learner):
    X, y = sample(learner.loss, 20, 3, seed=0)
    near, far = (learner.fit(X, [size, -size, *y[2:]]).w for size in (100, 1e9))
    assert far == pytest.approx(near, abs=1e-6)


def test_an_outlier_that_swamps_the_radius_warns():
    with pytest.warns(rlm.ConvergenceWarning, match="certified only"):
        assert MEDIAN.fit([1, 1, 1], [1, 2, 1e30]).w == pytest.approx([2])


def test_an_outlying_row_does_not_stop_the_solver_early():
    with pytest.warns(rlm.ConvergenceWarning):
        fit = rlm.Learner(rlm.Hinge(), rlm.L2(0.01)).fit([1, 2, 1e15], [1, 1, 1])
    assert fit.w == pytest.approx([1])


@pytest.mark.parametrize("scale", [1e9, 1e11, 1e13, 1e15])
def test_huge_replacements_are_right_and_warn(scale):
    with pytest.warns(rlm.ConvergenceWarning):
        swaps = rlm.replace_one(rlm.Learner(rlm.Hinge(), rlm.L2(0.1)), X, Y, -scale * X, Y)
    assert swaps.differences[0] == pytest.approx(5 / 3)

    with pytest.warns(rlm.ConvergenceWarning):
        swaps = rlm.replace_one(rlm.Learner(rlm.Squared(), rlm.L2(0.1)), X, Y, -scale * X, Y)
    # In the limit w ⊥ x_0, so w = t·(2, −1), and 1.5t² + (1 − 2.5t)² + (2t − 1)² is least.
    assert swaps.W[0] == pytest.approx(4.5 / 11.75 * np.array([2, -1]))


@pytest.mark.parametrize("loss", LOSSES, ids=str)
def test_useless_error_bars_warn_although_the_gap_is_small(loss):
    X, y = sample(loss, 30, 2, seed=0)
    learner = rlm.Learner(loss, rlm.L2(1e-16))
    for call in (
        lambda: learner.fit(X, y),
        lambda: rlm.replace_one(learner, X, y, X, -y),
        lambda: rlm.leave_one_out(learner, X, y),
    ):
        with pytest.warns(rlm.ConvergenceWarning, match="certified only") as caught:
            call()
        assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize("loss", LOSSES, ids=str)
def test_features_of_very_different_size_warn_of_their_error_bars(loss):
    X, y = sample(loss, 30, 2, seed=0)
    X *= [1e6, 1]
    with pytest.warns(rlm.ConvergenceWarning, match=r"differences\[\d+\] is"):
        rlm.replace_one(rlm.Learner(loss, rlm.L2(1e-3)), X, y, X, -y)


@pytest.mark.filterwarnings("ignore::rlmlib.ConvergenceWarning")
@pytest.mark.parametrize("learner", LEARNERS[::3], ids=name)
def test_each_swap_has_its_own_accuracy(learner):
    data = *sample(learner.loss, 30, 3, seed=0), *sample(learner.loss, 30, 3, seed=1)
    clean = rlm.replace_one(learner, *data)
    data[2][7] *= 1e9
    other = rlm.replace_one(learner, *data)
    for result in "differences", "error":
        expected = np.delete(getattr(clean, result), 7)
        assert np.delete(getattr(other, result), 7) == pytest.approx(expected, abs=2e-6)


def test_the_examples_of_weak_proofs_in_the_docs_warn():
    text = (ROOT / "docs/solvers.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, flags=re.S)
    names = {}
    for example, cause in zip(examples, ["gap", "norm", "differences"], strict=True):
        with pytest.warns(rlm.ConvergenceWarning, match=cause):
            exec(example, names)


def test_a_step_that_is_lost_in_rounding_is_not_tried_again(monkeypatch):
    states, step = [], rlm.solvers.newton.newton_step

    def recorded(at, y_size):
        states.append((at.problem.rows.tolist(), at.W.tolist(), at.A.tolist(), at.tau.tolist()))
        return step(at, y_size)

    monkeypatch.setattr(rlm.solvers.newton, "newton_step", recorded)
    with pytest.warns(rlm.ConvergenceWarning):
        rlm.replace_one(rlm.Learner(rlm.Hinge(), rlm.L2(0.1)), X, Y, -1e13 * X, Y)
    # A round that has converged may leave all as it was, but then the sample's rounds run out.
    repeats = sum(before == after for before, after in pairwise(states))
    assert states and repeats < rlm.solvers.newton.MAX_ROUNDS


@pytest.mark.parametrize("n", [64, 256, 257, 10**4, 10**6])
@pytest.mark.parametrize("x", [0.9, 0.1, 1 / 3])
def test_the_gap_holds_for_long_sums_of_equal_terms(n, x):
    fit = rlm.Learner(rlm.Squared(), rlm.L2(n)).fit(np.full((1, n), x), [1])
    assert abs(Fraction(fit.objective) - 1 / (1 + Fraction(x) ** 2)) <= fit.gap


def test_sorted_labels_need_no_second_method(monkeypatch):
    monkeypatch.delattr(rlm.solvers.newton, "solve")
    y = np.repeat([1.0, -1.0], [500_001, 499_999])
    fit = rlm.Learner(rlm.Squared(), rlm.L2(1e-6)).fit(np.full((10**6, 2), 0.1), y)
    assert fit.w == pytest.approx([0.2 / 20_001] * 2, rel=1e-6)  # Σxy/(2Σx² + mα)


class Scaled(rlm.Squared):
    max_curvature = 2e4

    def value(self, p, y):
        return 1e4 * super().value(p, y)

    def slope(self, p, y):
        return 1e4 * super().slope(p, y)

    def curvature(self, p, y):
        return 1e4 * super().curvature(p, y)

    def max_slope(self, p_max, y_max):
        return 1e4 * super().max_slope(p_max, y_max)


def test_a_complete_subclass_is_honoured():
    learner = rlm.Learner(Scaled(), rlm.L2(1))
    assert learner.fit([1], [1]).w == pytest.approx([1e4 / (1 + 1e4)])  # beyond the parent's 1/2
    rho = 2e4 * (1e4 + 1)  # on the ball of radius ρ(0)/σ = 1e4
    assert learner.stability_bound(10, 1, 1) == pytest.approx(rho**2 / 10)


def changed(base, **methods):
    return type("Changed", (base,), methods)


@pytest.mark.parametrize("factor", [1e4, 1.1, 1e-9])
@pytest.mark.parametrize("loss", LOSSES, ids=str)
def test_a_loss_that_changes_only_its_value_is_refused(loss, factor):
    scaled = changed(type(loss), value=lambda self, p, y: factor * loss.value(p, y))()
    with pytest.raises(ValueError, match="Changed.slopes? does not fit"):
        rlm.Learner(scaled, rlm.L2(1)).fit(X, Y)
    if factor > 1:
        with pytest.raises(ValueError, match="max_slope"):
            rlm.Learner(scaled, rlm.L2(1e3)).stability_bound(10, 1, 1)


def test_steeper_slopes_need_their_own_max_slope():
    loss = changed(rlm.Absolute, slopes=lambda self, y: (0 * y - 3, 0 * y + 3))()
    assert loss([1], [1], [5]) == [12]  # by its own slopes, not by the formula of Absolute
    assert rlm.Learner(loss, rlm.L2(1)).fit([1], [5]).w == pytest.approx([1.5])
    with pytest.raises(ValueError, match="max_slope"):
        loss.rho(1)


@pytest.mark.parametrize(
    "parts",
    [
        (changed(rlm.Hinge, __call__=lambda *_: 0)(), rlm.L2(1)),
        (rlm.Hinge(), changed(rlm.L2, __call__=lambda *_: 0)(1)),
        (rlm.Hinge(), changed(rlm.ElasticNet, sigma=5)(1, 1)),
        (rlm.Hinge(), rlm.L2(1), changed(rlm.Ball, _project=lambda *_: 0)(1)),
        (rlm.Hinge(), rlm.L2(1), changed(rlm.Box, _bounds=lambda *_: 0)(0, 1)),
    ],
    ids=range(5),
)
def test_overrides_that_the_solvers_would_ignore_are_refused(parts):
    with pytest.raises(TypeError, match="Changed overrides"):
        rlm.Learner(*parts)


def test_a_learner_with_its_own_fit_cannot_be_measured():
    learner = changed(rlm.Learner, fit=lambda *_: 0)(rlm.Hinge(), rlm.L2(1))
    with pytest.raises(TypeError, match="Learner.fit"):
        rlm.replace_one(learner, X, Y, X, Y)
    with pytest.raises(TypeError, match="Learner.fit"):
        rlm.leave_one_out(learner, X, Y)


def test_subclasses_that_change_nothing_work():
    learner = changed(rlm.Learner)(changed(rlm.Squared)(), changed(rlm.L2)(1), changed(rlm.Ball)(9))
    assert rlm.leave_one_out(learner, [1, 1], [2, 4]).losses == pytest.approx([0, 9])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_of_results_stay_read_only(clone):
    swaps = rlm.replace_one(RIDGE, X, Y, X, -Y)
    for result in swaps, swaps.fit, rlm.leave_one_out(RIDGE, X, Y):
        arrays = {k: v for k, v in vars(clone(result)).items() if isinstance(v, np.ndarray)}
        assert arrays
        for field, array in arrays.items():
            assert not array.flags.writeable and np.array_equal(array, getattr(result, field))


@pytest.mark.parametrize("domain", DOMAINS, ids=str)
@pytest.mark.parametrize("l1", [0, 0.03])
def test_unscaled_wide_data_with_a_tiny_alpha(domain, l1):
    X, y = load_breast_cancer(return_X_y=True)
    learner = rlm.Learner(rlm.Absolute(), rlm.ElasticNet(1e-7, l1), domain)
    for step in 23, 29, 41:
        assert learner.fit(X[::step], 2.0 * y[::step] - 1).gap <= 1e-10
