"""`Learner` as estimators for scikit-learn 1.6 or later, which no other module imports."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from . import checks
from .arrays import Array
from .domains import Domain
from .learner import Learner
from .losses import Hinge, Logistic, Loss, Squared
from .regularizers import ElasticNet

__all__ = ["RLMClassifier", "RLMRegressor"]


class _Learning:
    """What both estimators share. Its `score` wraps the one of scikit-learn's mixins."""

    _default_loss: ClassVar[Loss]

    def __init__(
        self,
        loss: Loss | None = None,
        *,
        alpha: float = 0.01,
        l1: float = 0.0,
        domain: Domain | None = None,
    ) -> None:
        self.loss = loss
        self.alpha = alpha
        self.l1 = l1
        self.domain = domain

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Returns the accuracy of a classifier, or the R² of a regressor."""
        _refuse_mismatches(X=X, y=y, sample_weight=sample_weight)
        return float(super().score(X, y, sample_weight))  # type: ignore[misc]

    def _examples(self, X: ArrayLike, y: ArrayLike, *, y_numeric: bool) -> tuple[Array, Any]:
        vars(self).pop("coef_", None)  # a fit that fails leaves no model, not parts of two
        _refuse_mismatches(X=X, y=y)
        checks.same_columns(X, "X", getattr(self.domain, "_names", None))
        points, labels = validate_data(self, X, y, y_numeric=y_numeric)
        _refuse_dates(X)
        return points, labels

    def _learn(self, X: Array, y: Array) -> Self:
        loss = self._default_loss if self.loss is None else self.loss
        learner = Learner(loss, ElasticNet(self.alpha, self.l1), self.domain)
        self.fit_ = learner.fit(X, y)
        self.coef_ = self.fit_.w
        return self

    def _scores(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "coef_")
        checks.not_masked(X, "X")
        points = validate_data(self, X, dtype=np.float64, reset=False)
        _refuse_dates(X)
        return np.asarray(points @ self.coef_)


def _refuse_mismatches(**inputs: Any) -> None:
    """scikit-learn ignores row labels and masks, so they are checked before it sees the data."""
    checks.same_rows(**inputs)
    for name, values in inputs.items():
        checks.not_masked(values, name)


def _refuse_dates(X: Any) -> None:
    """scikit-learn reads dates and durations as numbers."""
    is_frame = hasattr(X, "columns")
    is_time = isinstance(X, np.ndarray) and X.dtype.kind in "mM"
    if is_frame or is_time:
        checks.reals(X, "X")


class RLMClassifier(_Learning, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Minimises alpha·‖w‖² + l1·‖w‖₁ + the mean `loss` over `domain`, with no intercept.

    `loss` is a loss of rlmlib, by default `Hinge()`. X has shape (m, n), and y holds m labels of
    two classes; for more, use `OneVsRestClassifier`. After `fit`, `classes_` holds the labels that
    stand for −1 and +1, `coef_` the n weights and `fit_` the `Fit` with its certificate. With
    `Logistic()` there is also `predict_proba`, of shape (m, 2).

    >>> from rlmlib.sklearn import RLMClassifier
    >>> RLMClassifier(alpha=0.1).fit([[-1], [2]], ["no", "yes"]).predict([[0.5]]).tolist()
    ['yes']
    """

    _default_loss = Hinge()

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Returns the estimator itself, fitted."""
        points, labels = self._examples(X, y, y_numeric=False)
        check_classification_targets(labels)
        self.classes_, places = np.unique(labels, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} class(es); "
                "for more than two, wrap the estimator in OneVsRestClassifier"
            )
        return self._learn(points, 2.0 * places - 1)

    def decision_function(self, X: ArrayLike) -> Array:
        """Returns ⟨w, x⟩ for every row, of shape (m,)."""
        return self._scores(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Returns a class for every row, of shape (m,): the second where ⟨w, x⟩ ≥ 0."""
        places = np.where(self._scores(X) >= 0, 1, 0)
        return np.asarray(self.classes_[places])

    @available_if(lambda self: type(self.loss) is Logistic)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Array:
        """Returns each row's probabilities of the two `classes_`, of shape (m, 2)."""
        scores = self._scores(X)[:, None]
        signs = np.where(scores >= 0, 1, -1)
        untied = signs * np.maximum(abs(scores), 1e-15)  # a tie goes the way of `predict`
        losses = Logistic().value(untied, np.array([-1.0, 1.0]))
        return np.exp(-losses)  # the logistic loss of a label is −ln of its probability

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class RLMRegressor(_Learning, RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Like `RLMClassifier`, for m real labels. The default `loss` is `Squared()`.

    >>> from rlmlib.sklearn import RLMRegressor
    >>> RLMRegressor(alpha=1).fit([[1], [2]], [1, 2]).coef_ * 7
    array([5.])
    """

    _default_loss = Squared()

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Returns the estimator itself, fitted."""
        points, labels = self._examples(X, y, y_numeric=True)
        return self._learn(points, labels)

    def predict(self, X: ArrayLike) -> Array:
        """Returns ⟨w, x⟩ for every row, of shape (m,)."""
        return self._scores(X)
