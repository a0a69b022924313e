import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import mlcourse as ml
from mlcourse.estimators import LinearRegression, LogisticRegression

STRICT = {"solver": "newton-cholesky", "tol": 1e-12}


@pytest.mark.filterwarnings("ignore")  # its toy sets are separable, and it skips the array API
@pytest.mark.parametrize("estimator", [LinearRegression(), LogisticRegression()], ids=repr)
def test_scikit_learns_own_checks(estimator):
    results = check_estimator(estimator)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_a_grid_search_over_a_pipeline_scores_as_scikit_learn_does():
    X, y = ml.loadData(ml.dataset("admissions"))
    lams = np.array([0.1, 3, 100])

    def scores(model, grid):
        search = GridSearchCV(make_pipeline(StandardScaler(), model), grid, scoring="neg_log_loss")
        return search.fit(X, y).cv_results_["mean_test_score"]

    theirs = scores(linear_model.LogisticRegression(**STRICT), {"logisticregression__C": 1 / lams})
    assert_allclose(scores(LogisticRegression(), {"logisticregression__lam": lams}), theirs, 1e-6)


def test_many_classes_go_one_vs_all():
    X, y = load_iris(return_X_y=True, as_frame=True)
    y = y.map({0: "a", 1: "b", 2: "c"})
    peer = OneVsRestClassifier(linear_model.LogisticRegression(**STRICT)).fit(X, y)
    ours = LogisticRegression(lam=1).fit(X, y)
    assert_allclose(ours.predict_proba(X), peer.predict_proba(X), 1e-5)
    assert list(ours.feature_names_in_) == list(X.columns)
    with pytest.raises(ValueError, match="order"):
        ours.predict(X.iloc[:, ::-1])


def test_coefficients_are_in_the_features_own_units():
    X, y = ml.loadData(ml.dataset("houses"))
    ours = LinearRegression(standardize=True).fit(pd.DataFrame(X, columns=["a", "b"]), y)
    peer = linear_model.LinearRegression().fit(X, y)
    assert_allclose([ours.intercept_, *ours.coef_], [peer.intercept_, *peer.coef_])


def test_a_tie_among_many_classes_goes_to_the_first_everywhere():
    X, y = np.zeros((6, 1)), np.array([0, 1, 2, 0, 1, 2])
    assert LogisticRegression(lam=1).fit(X, y).predict([[0]]) == 0
    assert ml.predictOneVsAll(ml.oneVsAll(X, y, 3, 1), [[0]]) == 0
