"""What carries different labels is never paired."""

import numpy as np
import pandas as pd
import pytest

import rlmlib as rlm

RIDGE = rlm.Learner(rlm.Squared(), rlm.L2(1))
X = pd.DataFrame({"a": [1.0, 2, 3, 4], "b": [0.0, 1, 0, -1]})
Y = pd.Series([1.0, 4, 9, 16])

ENTRIES = {
    "fit": lambda X, y: RIDGE.fit(X, y).w,
    "a series and a frame": lambda X, y: RIDGE.fit(X["a"], pd.DataFrame(y)).w,
    "Fit.loss": lambda X, y: RIDGE.fit(np.eye(2), [1, 2]).loss(X, y),
    "loss": lambda X, y: RIDGE.loss([1, 2], X, y),
    "replace_one": lambda X, y: rlm.replace_one(RIDGE, X, y, X, np.ones(len(X))).W,
    "replacements": lambda X, y: rlm.replace_one(RIDGE, X, np.ones(len(X)), X, y).W,
    "leave_one_out_path": lambda X, y: rlm.leave_one_out_path(RIDGE, X, y, [1])[0].W,
    "leave_one_out": lambda X, y: rlm.leave_one_out(RIDGE, X, y).W,
}
every_entry = pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)


@every_entry
@pytest.mark.parametrize(
    ("X_held", "y_held", "place"),
    [
        (X.drop(1), Y.drop(3), "row 1 .* is 2 in X.* and 1 in y"),
        (X, Y[::-1], "row 0 .* is 0 in X.* and 3 in y"),
        (X.set_axis(list("pqrs")), Y, "row 0 .* is 'p' in X.* and 0 in y"),
        (X.set_axis([0, 0, 1, 1]), Y.set_axis([0, 1, 1, 1]), "row 1 "),
    ],
    ids=["other rows dropped", "another order", "other labels", "repeated labels"],
)
def test_rows_with_different_labels_are_refused(entry, X_held, y_held, place):
    with pytest.raises(ValueError, match=f"different row labels: {place}"):
        entry(X_held, y_held)


@every_entry
@pytest.mark.parametrize(
    "index", [[7, 3, 5, 1], [0, 0, np.nan, 1], pd.MultiIndex.from_product([[1, 2], ["p", "q"]])]
)
def test_equal_labels_pair_like_positions(entry, index):
    assert np.array_equal(entry(X.set_axis(index), Y.set_axis(index)), entry(X, Y.to_numpy()))


def test_both_ways_that_the_message_names_work():
    y = Y[::-1]
    # w = Σxy/(Σx² + mα), with Σx² + mα = 34.
    assert RIDGE.fit(X["a"], y.loc[X.index]).w == pytest.approx([100 / 34])
    assert RIDGE.fit(X["a"], y.to_numpy()).w == pytest.approx([50 / 34])


def test_replacements_are_other_examples_and_keep_their_own_labels():
    swaps = rlm.replace_one(RIDGE, X["a"][:2], Y[:2], X["a"][2:], Y[2:])
    assert swaps.W[:, 0] == pytest.approx([(27 + 8) / (9 + 4 + 2), (1 + 64) / (1 + 16 + 2)])


def within(low, high):
    return rlm.Learner(rlm.Squared(), rlm.L2(1), rlm.Box(low, high))


B_THEN_A = pd.Series({"b": 1.0, "a": 2.0})


@pytest.mark.parametrize(
    "call",
    [
        lambda: RIDGE.fit(X, Y).predict(X[["b", "a"]]),
        lambda: RIDGE.fit(X, Y).loss(X[["b", "a"]], Y),
        lambda: rlm.replace_one(RIDGE, X, Y, X[["b", "a"]], Y),
        lambda: RIDGE.fit(X["a"], Y).predict(X["b"]),
        lambda: RIDGE.fit(X[["a"]], Y).predict(X["b"]),
        lambda: RIDGE.fit(X["a"], Y).predict(X[["b"]]),
        lambda: RIDGE.loss(B_THEN_A, X, Y),
        lambda: within(0, B_THEN_A).fit(X, Y),
        lambda: rlm.leave_one_out(within(B_THEN_A, 9), X, Y),
        lambda: rlm.replace_one(within(B_THEN_A, 9), X.to_numpy(), Y, X, Y),
        lambda: within(B_THEN_A, 9).fit(X.to_numpy(), Y).predict(X),
    ],
    ids=range(11),
)
def test_columns_with_different_labels_are_refused(call):
    with pytest.raises(ValueError, match="has the columns .*, expected"):
        call()


def test_the_bounds_of_a_box_keep_their_labels():
    with pytest.raises(ValueError, match="low and high have different row labels"):
        rlm.Box(B_THEN_A, B_THEN_A[::-1] + 5)
    assert within(B_THEN_A, B_THEN_A).fit(X[["b", "a"]], Y).w.tolist() == [1, 2]


def test_a_series_is_the_column_of_its_name():
    for trained in X["a"], X[["a"]]:
        fit = RIDGE.fit(trained, Y)
        for same in X["a"], X[["a"]], X["a"].rename(None), X["a"].to_numpy():
            assert fit.predict(same) == pytest.approx(100 / 34 * np.array([1, 2, 3, 4]))
