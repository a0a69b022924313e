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
from mlcourse.fitting import fitLinear, fitLogistic
from mlcourse.solver.models import Model, classProbabilities, classScores
from mlcourse.solver.sources import columnNames


class Estimator(BaseEstimator):  # type: ignore[misc]
    """What the two estimators share. The parameters are those of fitLinear."""

    models_: list[Model]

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

    def _scores(self, X: ArrayLike) -> Array:
        """One column of scores for each model."""
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, ensure_all_finite=False)
        return np.column_stack([model.scores(X) for model in self.models_])


class LinearRegression(RegressorMixin, Estimator):  # type: ignore[misc]
    """Least squares with the course's penalty: lam is Ridge's alpha."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit. `coef_` and `intercept_` are for unscaled terms."""
        X, y = self._data(X, y)
        self.models_ = [fitLinear(X, y, self.lam, self.degree, self.standardize)]
        theta = self.models_[0].rawTheta()
        self.intercept_, self.coef_ = theta[0], theta[1:]
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The predicted value of each row."""
        return self._scores(X)[:, 0]


class LogisticRegression(ClassifierMixin, Estimator):  # type: ignore[misc]
    """Logistic regression with lam = 1 / C; one-vs-all for more than two classes."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit. `coef_` and `intercept_` are for unscaled terms."""
        X, y = self._data(X, y)
        if y.dtype.kind in "fiub" and y.min() == 0 and y.max() == 1 and (y == (y > 0)).all():
            self.classes_ = np.array([0, 1], y.dtype)  # the usual labels need no sorting
        else:
            check_classification_targets(y)
            self.classes_ = np.unique(y)
        if len(self.classes_) < 2:
            raise ValueError("y has only one class. A fit needs at least two.")
        positives = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        options = (self.lam, self.degree, self.standardize)
        self.models_ = [fitLogistic(X, y == label, *options) for label in positives]
        thetas = np.array([model.rawTheta() for model in self.models_])
        self.intercept_, self.coef_ = thetas[:, 0], thetas[:, 1:]
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The score of the second class, or of each class if there are more than two."""
        z = self._scores(X)
        return z[:, 0] if z.shape[1] == 1 else z

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's probability, scaled so that a row sums to 1."""
        return classProbabilities(self._scores(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row; of the two, a tie goes to the second."""
        best = classScores(self._scores(X))[:, ::-1].argmax(axis=1)
        return self.classes_[::-1][best]
