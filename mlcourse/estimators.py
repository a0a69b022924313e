"""fitLinear and fitLogistic as scikit-learn estimators. They need the `sklearn` extra."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        'mlcourse.estimators needs scikit-learn 1.6 or later: pip install ".[sklearn]"'
    ) from error

from mlcourse.core.arrays import Array
from mlcourse.core.sources import columnNames
from mlcourse.logistic import sigmoid
from mlcourse.solver.models import LinearModel, Model, classifierFor
from mlcourse.solver.training import Training


class Estimator(BaseEstimator):  # type: ignore[misc]
    """What the two estimators share. The parameters are those of fitLinear."""

    model_: Model

    def __init__(self, lam: float = 0, degree: int = 1, standardize: bool = False) -> None:
        self.lam, self.degree, self.standardize = lam, degree, standardize

    def _data(self, X: Any, y: Any) -> tuple[Any, NDArray[Any]]:
        """Validated X and y. The fit finds NaN in X by itself, so that scan is skipped."""
        if type(X) is np.ndarray and type(y) is np.ndarray:
            usual = X.ndim == 2 and X.size and y.shape == X.shape[:1]
            if usual and X.dtype.kind == "f" and y.dtype.kind in "fiub":
                # scikit-learn's checks would take longer than a small fit does.
                self.n_features_in_ = X.shape[1]
                self.__dict__.pop("feature_names_in_", None)
                return X, y
        if columnNames(X) and len(X) and all(kind.kind in "fiub" for kind in X.dtypes):
            y = validate_data(self, y=y)
            return validate_data(self, X, skip_check_array=True), y
        return validate_data(self, X, y, ensure_all_finite=False)

    def _fit(self, kind: type[Model], X: Any, y: Any) -> Array:
        """Fit, and return the parameters for unscaled terms."""
        self.model_ = Training(kind, X, y, self.degree, self.standardize).fit(self.lam)
        return self.model_.rawTheta()

    def _rows(self, X: ArrayLike) -> Array:
        """New rows, checked against those of the fit."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False, ensure_all_finite=False)


class LinearRegression(RegressorMixin, Estimator):  # type: ignore[misc]
    """Least squares with the course's penalty: lam is Ridge's alpha."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit. `coef_` has a weight for each of `model_.terms()`, unscaled."""
        X, y = self._data(X, y)
        theta = self._fit(LinearModel, X, y)
        self.intercept_, self.coef_ = theta[0], theta[1:]
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The predicted value of each row."""
        rows = self._rows(X)
        return self.model_.predict(rows)


class LogisticRegression(ClassifierMixin, Estimator):  # type: ignore[misc]
    """Logistic regression with lam = 1 / C; one-vs-all for more than two classes."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit. `coef_` has a weight for each of `model_.terms()`, unscaled."""
        X, y = self._data(X, y)
        if y.dtype.kind in "fiub" and y.min() == 0 and y.max() == 1 and (y == (y > 0)).all():
            self.classes_ = np.array([0, 1], y.dtype)  # the usual labels need no sorting
        else:
            check_classification_targets(y)
            self.classes_, y = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("y has only one class. A fit needs at least two.")
        thetas = np.atleast_2d(self._fit(classifierFor(len(self.classes_)), X, y))
        self.intercept_, self.coef_ = thetas[:, 0], thetas[:, 1:]
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The score of the second class, or of each class if there are more than two."""
        rows = self._rows(X)
        return self.model_.scores(rows)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's probability, scaled so that a row sums to 1."""
        rows = self._rows(X)
        if len(self.classes_) > 2:
            return self.model_.probability(rows)
        z = self.model_.scores(rows)
        return sigmoid(np.column_stack([-z, z]))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class. Of two, a tie goes to the second; of more, the first."""
        z = self.decision_function(X)
        return self.classes_[self.model_.decide(z)]
