"""`Learner` as estimators for scikit-learn 1.6 or later, which no other module imports."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .arrays import Array
from .checks import reals, same_rows
from .domains import Domain
from .learner import Learner
from .losses import Hinge, Logistic, Loss, Squared
from .regularizers import ElasticNet

__all__ = ["RLMClassifier", "RLMRegressor"]


class _Estimator(BaseEstimator):  # type: ignore[misc]
    _default_loss: ClassVar[Loss]

    def __init__(
        self,
        loss: Loss | None = None,
        *,
        alpha: float = 0.01,
        l1: float = 0.0,
        domain: Domain | None = None,
    ) -> None:
        self.loss, self.alpha, self.l1, self.domain = loss, alpha, l1, domain

    def _examples(self, X: ArrayLike, y: ArrayLike, **options: bool) -> Any:
        self.__dict__.pop("coef_", None)  # a fit that fails leaves no model, not parts of two
        same_rows(X=X, y=y)
        return self._validated(X, y=y, **options)

    def _validated(self, X: Any, **options: Any) -> Any:
        valid = validate_data(self, X, **options)
        if hasattr(X, "columns") or (isinstance(X, np.ndarray) and X.dtype.kind in "mM"):
            reals(X, "X")  # scikit-learn reads dates as numbers
        return valid

    def _learn(self, X: Array, y: Array) -> Self:
        loss = self._default_loss if self.loss is None else self.loss
        self.fit_ = Learner(loss, ElasticNet(self.alpha, self.l1), self.domain).fit(X, y)
        self.coef_ = self.fit_.w
        return self

    def _scores(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "coef_")
        return np.asarray(self._validated(X, dtype=np.float64, reset=False) @ self.coef_)


class RLMClassifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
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
        points, labels = self._examples(X, y)
        check_classification_targets(labels)
        self.classes_, places = np.unique(labels, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} class(es); "
                "for more than two, wrap the estimator in OneVsRestClassifier"
            )
        return self._learn(points, 2.0 * places - 1)

    def decision_function(self, X: ArrayLike) -> Array:
        """⟨w, x⟩ for every row, of shape (m,)."""
        return self._scores(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The second class where ⟨w, x⟩ ≥ 0, else the first."""
        places = np.where(self._scores(X) >= 0, 1, 0)
        return np.asarray(self.classes_[places])

    @available_if(lambda self: type(self.loss) is Logistic)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Array:
        """Of shape (m, 2): the logistic loss of a label is −ln of its probability."""
        p = self._scores(X)[:, None]
        p = np.where(p >= 0, 1, -1) * np.maximum(abs(p), 1e-15)  # a tie goes the way of `predict`
        return np.exp(-Logistic().value(p, np.array([-1.0, 1.0])))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class RLMRegressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """Like `RLMClassifier`, for m real labels. The default `loss` is `Squared()`.

    >>> from rlmlib.sklearn import RLMRegressor
    >>> RLMRegressor(alpha=1).fit([[1], [2]], [1, 2]).coef_ * 7
    array([5.])
    """

    _default_loss = Squared()

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        return self._learn(*self._examples(X, y, y_numeric=True))

    def predict(self, X: ArrayLike) -> Array:
        """⟨w, x⟩ for every row, of shape (m,)."""
        return self._scores(X)
