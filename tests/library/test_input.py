import dataclasses
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import rlmlib as rlm

from .reference import LEARNERS, name, sample

X, Y = [[20, 1], [30, 2], [10, 250]], [1, -1, 1]
SVM, RIDGE = rlm.Learner(rlm.Hinge(), rlm.L2(1)), rlm.Learner(rlm.Squared(), rlm.L2(1))

ENTRIES = {
    "fit": lambda learner, X, y: learner.fit(X, y).w,
    "replace_one": lambda learner, X_, y: rlm.replace_one(learner, X_, y, X, Y).W,
    "replacements": lambda learner, X_, y: rlm.replace_one(learner, X, Y, X_, y).W,
    "leave_one_out": lambda learner, X, y: rlm.leave_one_out(learner, X, y).W,
    "leave_one_out_path": lambda learner, X, y: rlm.leave_one_out_path(learner, X, y, [1])[0].W,
    "Fit.loss": lambda learner, X_, y: learner.fit(X, Y).loss(X_, y),
    "loss": lambda learner, X, y: learner.loss([0.5, -1], X, y),
}
every_entry = pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)


def with_cell(cell):
    return [[20, 1], [30, cell], [10, 250]]


@every_entry
@pytest.mark.parametrize("learner", [SVM, RIDGE], ids=name)
@pytest.mark.parametrize(
    ("X_held", "y_held"),
    [
        (np.array(X, dtype=np.uint8), np.array(Y, dtype=np.int8)),
        (np.array(X, dtype=np.float16), np.array(Y)[:, None]),
        (np.array(X, dtype=">f8", order="F"), tuple(Y)),
        (np.array(X, dtype=np.longdouble), np.array(Y, dtype=object)),
        (np.ma.array(X, mask=False), pd.Series(Y, dtype="category")),
        (pd.DataFrame(X).astype({0: "Int64", 1: "Float32"}), pd.DataFrame(Y)),
        (with_cell(Decimal(2)), pd.Series(Y, index=[7, 5, 3], dtype="Int8")),
    ],
)
def test_containers_and_dtypes_do_not_matter(entry, learner, X_held, y_held):
    assert np.array_equal(entry(learner, X_held, y_held), entry(learner, np.array(X, float), Y))


def test_unsigned_values_do_not_wrap_around():
    x, y = np.array([20, 30], dtype=np.uint8), np.array([200, 100], dtype=np.uint8)
    assert RIDGE.fit(x, y).w == pytest.approx([7000 / 1302])


@every_entry
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        *[(with_cell(cell), "missing value at row 1, column 1") for cell in (np.nan, None, pd.NA)],
        (with_cell(Decimal("NaN")), "missing value at row 1, column 1"),
        (np.ma.masked_equal(X, 2), "missing value at row 1, column 1"),
        (list(np.ma.masked_equal(X, 2)), "missing value at row 1, column 1"),
        (pd.DataFrame(with_cell(None), dtype="Int64"), "missing value at row 1, column 1"),
        (with_cell(-np.inf), "infinite value at row 1, column 1"),
        (with_cell("2"), "real numbers, found '2' at row 1, column 1"),
        (with_cell(2j), "real numbers"),
        (np.array(X, dtype="datetime64[D]"), "real numbers"),
        (np.array(X, dtype="timedelta64[s]"), "real numbers"),
        (sparse.csr_array(X), "toarray"),
        ({"a": 1}, "real numbers"),
        (with_cell(10**400), "rescale"),
        (np.array(X) * 1e160, "rescale"),
        (np.array(X) * 1e-170, "rescale"),
        ([], "empty"),
        (np.zeros((3, 0)), "empty"),
        ([[1, 2], [3], [4, 5]], "ragged"),
        (np.zeros((3, 2, 2)), "dimensions"),
        (5, "one row per example"),
        (np.broadcast_to(1.0, (10**9, 2)), "size limit"),
    ],
)
def test_bad_features_are_refused(entry, bad, message):
    with pytest.raises((ValueError, TypeError), match=message) as error:
        entry(SVM, bad, Y)
    assert "X" in str(error.value)


@every_entry
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ([1, 0, 1], r"np.where\(y"),
        (np.array([True, False, True]), r"np.where\(y"),
        ([1, None, 1], "missing value at row 1"),
        (["a", "b", "a"], "real numbers"),
        ([1, -1], "lengths differ"),
        (np.ones((3, 2)), "single column"),
    ],
)
def test_bad_labels_are_refused(entry, bad, message):
    with pytest.raises((ValueError, TypeError), match=message):
        entry(SVM, X, bad)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        *[
            (lambda a=a: rlm.L2(a), "alpha")
            for a in (0, -1, 10**400, 1e308, np.nan, np.inf, "1", None, True, [1])
        ],
        (lambda: rlm.ElasticNet(1, -1), "l1"),
        (lambda: rlm.Ball(-1), "radius"),
        (lambda: rlm.Box(1, 0), "empty"),
        (lambda: rlm.Box([0, np.inf], np.inf), "empty"),
        (lambda: rlm.Box(np.nan, 1), "low"),
        (lambda: rlm.Box([0, 0], [1, 1, 1]), "lengths differ"),
        (lambda: rlm.Learner(rlm.Hinge(), rlm.L2(1), rlm.Box([0] * 3, 1)).fit(X, Y), "3 bounds"),
        (lambda: rlm.Learner(rlm.Hinge, rlm.L2(1)), "loss"),
        (lambda: rlm.Learner(rlm.Hinge(), 0.1), "regularizer"),
        (lambda: rlm.Learner(rlm.Hinge(), rlm.L2(1), (0, 1)), "domain"),
        (lambda: rlm.Learner(rlm.ZeroOne(), rlm.L2(1)).fit(X, Y), "not convex"),
        (lambda: rlm.Learner(rlm.ZeroOne(), rlm.L2(1)).stability_bound(5, 1), "convex"),
        (lambda: RIDGE.stability_bound(5, x_norm=1), "y_max"),
        (
            lambda: rlm.Learner(rlm.Squared(), rlm.L2(1), rlm.Box(1, 2)).stability_bound(5, 1, 1),
            " n",
        ),
        (lambda: SVM.stability_bound(0, x_norm=1), "m must"),
        (lambda: SVM.stability_bound(2.5, x_norm=1), "m must"),
        (lambda: SVM.stability_bound(5, x_norm=-1), "x_norm"),
        (lambda: SVM.fit(X, Y, tol=0), "tol"),
        (lambda: SVM.fit(X, Y).predict([1, 2]), "2 columns"),
        (lambda: SVM.fit(X, Y).predict(with_cell(None)), "missing"),
        (lambda: rlm.replace_one(SVM, X, Y, X[:2], Y[:2]), "lengths differ"),
        (lambda: SVM.fit(np.broadcast_to(1.0, (6000, 6000)), Y), "size limit"),
        (lambda: rlm.replace_one(SVM, *[np.broadcast_to(1.0, (10**5, 300))] * 4), "size limit"),
        (lambda: rlm.leave_one_out(SVM, *[np.broadcast_to(1.0, (10**5, 300))] * 2), "size limit"),
        (lambda: rlm.leave_one_out(SVM, [1], [1]), "at least 2"),
        (lambda: rlm.leave_one_out_path(SVM, X, Y, [1, 0]), "alpha must be > 0"),
        (lambda: rlm.leave_one_out_path(SVM, X, Y, []), "alphas is empty"),
        (lambda: rlm.leave_one_out("svm", X, Y), "learner"),
        (lambda: rlm.leave_one_out(SVM, X, Y, tol="1"), "tol"),
        (lambda: rlm.leave_one_out(SVM, X, Y, progress=True), "progress"),
        (lambda: rlm.datasets.noisy_halfspace(10**9, 5, seed=0), "size limit"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("learner", LEARNERS, ids=name)
def test_the_callers_arrays_are_neither_changed_nor_kept(learner):
    data = *sample(learner.loss, 6, 2, seed=0), *sample(learner.loss, 6, 2, seed=1)
    for array in data:
        array.flags.writeable = False
    swaps = rlm.replace_one(learner, *data)
    for result in swaps.fit.w, swaps.W, swaps.gaps, swaps.differences, swaps.error:
        assert not result.flags.writeable
        assert not any(np.shares_memory(result, array) for array in data)
    with pytest.raises(dataclasses.FrozenInstanceError):
        swaps.fit.gap = 0


def test_a_missed_tolerance_is_reported():
    with pytest.warns(rlm.ConvergenceWarning, match="rescale"):
        assert SVM.fit(X, Y, tol=1e-30).gap > 1e-30
    with pytest.warns(rlm.ConvergenceWarning):
        rlm.replace_one(SVM, X, Y, X, Y, tol=1e-30)


@pytest.mark.filterwarnings("ignore::rlmlib.ConvergenceWarning")
@pytest.mark.parametrize("learner", LEARNERS[::5], ids=name)
@pytest.mark.parametrize(("scale", "alpha"), [(1e45, 1), (1e-45, 1), (1, 1e-300), (1, 1e300)])
def test_extremes_never_give_nan(learner, scale, alpha):
    X, y = sample(learner.loss, 5, 2, seed=0)
    learner = rlm.Learner(
        learner.loss, rlm.ElasticNet(alpha, learner.regularizer.l1), learner.domain
    )
    swaps = rlm.replace_one(learner, X * scale, y, X * scale, -y)
    assert np.isfinite([*swaps.fit.w, *swaps.W.flat, *swaps.differences, swaps.fit.objective]).all()
    assert not np.isnan([swaps.fit.gap, *swaps.error]).any()


@pytest.mark.parametrize("measure", [rlm.leave_one_out, rlm.replace_one])
def test_progress_rises_to_m(measure):
    calls, (X, y) = [], sample(rlm.Hinge(), 3000, 12, seed=0)
    new = (X, -y) if measure is rlm.replace_one else ()
    measure(SVM, X, y, *new, progress=lambda *call: calls.append(call))
    assert len(calls) > 1 and calls == sorted(calls) and calls[-1] == (3000, 3000)


def test_results_print_readably():
    swaps = rlm.replace_one(RIDGE, [1, 2], [1, 2], [1, 2], [1, 2])
    assert repr(swaps.fit).startswith("Fit(w=[0.7143], objective=0.714286, gap=")
    assert repr(swaps).startswith("Swaps(m=2, largest difference=")
