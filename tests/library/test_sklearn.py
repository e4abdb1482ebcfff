import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, LeaveOneOut
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_estimator

import rlmlib as rlm
from rlmlib.sklearn import RLMClassifier, RLMRegressor

PENGUINS = pd.DataFrame(rlm.datasets.penguins())
BILL = {"bill_length_mm": (30, 60), "bill_depth_mm": (12, 24)}
ENCODING = rlm.Encoding(BILL, "body_mass_g", target_range=(2500, 6500))


@pytest.mark.parametrize(
    "estimator",
    [RLMClassifier(), RLMClassifier(rlm.Logistic()), RLMRegressor(), RLMRegressor(rlm.Absolute())],
    ids=repr,
)
def test_conforms(estimator):
    check_estimator(estimator, on_skip=None)


def test_one_against_the_rest_has_the_lectures_alpha_and_logistic_probabilities():
    X, species, alpha = ENCODING.encode(PENGUINS), PENGUINS["species"], 0.001
    peer = LogisticRegression(C=1 / (2 * alpha * len(X)), fit_intercept=False, tol=1e-10)
    ours = OneVsRestClassifier(RLMClassifier(rlm.Logistic(), alpha=alpha)).fit(X, species)
    theirs = OneVsRestClassifier(peer).fit(X, species)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-5)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-5)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()


def test_a_grid_search_over_a_pipeline_scores_as_ridge_does():
    table, alphas = PENGUINS[::30], np.array([0.001, 0.1])

    def scores(model, alphas):
        pipeline = make_pipeline(FunctionTransformer(ENCODING.encode), model)
        grid = {f"{pipeline.steps[1][0]}__alpha": alphas}
        search = GridSearchCV(pipeline, grid, cv=LeaveOneOut(), scoring="neg_mean_squared_error")
        return search.fit(table, ENCODING.labels(table)).cv_results_["mean_test_score"]

    expected = scores(Ridge(fit_intercept=False), alphas * (len(table) - 1))
    assert scores(RLMRegressor(), alphas) == pytest.approx(expected)


def test_l1_and_the_domain_reach_the_learner():
    # w² + |w| + (w − 2)² is least at 3/4.
    assert RLMRegressor(alpha=1, l1=1).fit([[1]], [2]).coef_ == pytest.approx([0.75])
    assert RLMRegressor(alpha=1, domain=rlm.Ball(0.5)).fit([[1]], [2]).coef_ == pytest.approx([0.5])


def test_the_hinge_has_no_probabilities_and_three_classes_get_advice():
    assert not hasattr(RLMClassifier(), "predict_proba")
    with pytest.raises(ValueError, match="OneVsRestClassifier"):
        RLMClassifier().fit([[1], [2], [3]], ["a", "b", "c"])


@pytest.mark.parametrize("estimator", [RLMClassifier(), RLMRegressor()], ids=repr)
def test_rows_with_different_labels_are_never_paired(estimator):
    X, y = pd.DataFrame({"x": [-2.0, -1, 1, 2]}), pd.Series([-1, -1, 1, 1])
    for use in estimator.fit(X, y).score, estimator.fit:
        for rows, labels in (X, y[::-1]), (X.drop(0), y.drop(3)):
            with pytest.raises(ValueError, match="different row labels"):
                use(rows, labels)
    with pytest.raises(ValueError, match="X and sample_weight have different row labels"):
        estimator.fit(X, y).score(X, y, sample_weight=abs(y)[::-1])


@pytest.mark.parametrize("estimator", [RLMClassifier(), RLMRegressor()], ids=repr)
def test_a_masked_value_is_never_used(estimator):
    X, y = [[-1.0], [1], [2]], [-1, 1, 1]
    masked_X = np.ma.masked_equal([[-1.0], [-999], [2]], -999)
    masked_y = np.ma.masked_equal([-1, -999, -1], -999)
    with pytest.raises(ValueError, match="X has a missing value at row 1"):
        estimator.fit(X, y).predict(masked_X)
    for use in estimator.score, estimator.fit:
        with pytest.raises(ValueError, match="X has a missing value at row 1"):
            use(masked_X, y)
        with pytest.raises(ValueError, match="y has a missing value at row 1"):
            use(X, masked_y)


@pytest.mark.parametrize(("alpha", "y"), [(1, ["a", "b", "c"]), (-1, ["a", "b", "b"])])
def test_a_refit_that_fails_leaves_no_model(alpha, y):
    model = RLMClassifier().fit([[-1], [1]], ["no", "yes"]).set_params(alpha=alpha)
    with pytest.raises(ValueError):
        model.fit([[1], [2], [3]], y)
    with pytest.raises(NotFittedError):
        model.predict([[1]])


def test_the_predicted_class_is_the_more_probable_one_even_at_a_score_of_zero():
    model, X = RLMClassifier(rlm.Logistic()).fit([[-1], [1]], [0, 1]), [[-1e-20], [0], [1e-20]]
    assert model.predict(X).tolist() == model.predict_proba(X).argmax(axis=1).tolist() == [0, 1, 1]
    assert model.predict_proba(X) == pytest.approx(np.full((3, 2), 0.5), abs=1e-15)


DAYS = [datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)]


@pytest.mark.filterwarnings("ignore:X has feature names")
@pytest.mark.parametrize(
    "X",
    [
        pd.DataFrame({"day": pd.to_datetime(DAYS)}),
        pl.DataFrame({"day": DAYS}),
        pl.DataFrame({"day": DAYS, "x": [1.0, 2.0]}),
        pl.DataFrame({"wait": [DAYS[1] - DAYS[0]] * 2, "x": [1, 2]}),
        np.array(DAYS, dtype="datetime64[D]")[:, None],
    ],
)
def test_dates_are_no_numbers(X):
    ridge = rlm.Learner(rlm.Squared(), rlm.L2(1))
    fitted = RLMRegressor().fit(np.ones(X.shape), [1, 2])
    for use in ridge.fit, RLMRegressor().fit, fitted.score:
        with pytest.raises(TypeError, match="must hold real numbers"):
            use(X, [1, 2])


def test_named_bounds_are_not_put_on_other_columns():
    model = RLMRegressor(domain=rlm.Box(0, pd.Series({"b": 1, "a": 2})))
    with pytest.raises(ValueError, match="has the columns"):
        model.fit(pd.DataFrame({"a": [1.0], "b": [2.0]}), [1])
