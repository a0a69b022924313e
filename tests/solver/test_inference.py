"""Standard errors, intervals and p-values, against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import mlcourse as ml


def assert_same(found, peer):
    assert_allclose(found.estimate, peer.params, 1e-7)
    assert_allclose(found.std_error, peer.bse, 1e-7)
    assert_allclose(np.c_[found.low, found.high], peer.conf_int(), 1e-6)
    assert_allclose(found.p, peer.pvalues, 1e-6, 1e-300)


@pytest.mark.parametrize("m, n", [(30, 2), (3000, 100), (100_000, 5)])
@pytest.mark.parametrize("standardize", [False, True])
def test_both_kinds(m, n, standardize):
    rng = np.random.default_rng(m)
    X = rng.normal(size=(m, n))
    y = X[:, 0] / 2 + rng.logistic(size=m)
    X = (X + rng.normal(size=(m, 1)) + 40) * np.geomspace(0.01, 100, n)
    A = sm.add_constant(X)
    found = ml.fitLinear(X, y, standardize=standardize).inference(X, y)
    assert_same(found, sm.OLS(y, A).fit(method="qr"))
    found = ml.fitLogistic(X, y > 0, standardize=standardize).inference(X, y > 0)
    peer = sm.Logit(y > 0, A).fit(disp=0)
    assert_same(found, peer)
    assert_allclose(found.odds_ratio[1:], np.exp(peer.params[1:]), 1e-6)


def test_polynomial_terms():
    X, y = ml.loadData(ml.dataset("microchips"))
    found = ml.fitLogistic(X, y, degree=2).inference(X, y)
    assert_same(found, sm.Logit(y, ml.mapFeature(*X.T, 2)).fit(disp=0))
    assert str(found).splitlines()[-1].startswith("x2^2")


def test_nists_certified_errors(nist, shared):
    X, y, _ = nist("Longley")
    words = map(str.split, (shared / "nist" / "Longley.dat").read_text("utf-8").splitlines()[:60])
    certified = [float(w[2]) for w in words if w and w[0][0] == "B" and w[0][1:].isdigit()]
    assert_allclose(ml.fitLinear(X, y).inference(X, y).std_error, certified, 1e-8)


x, y = np.arange(6.0), np.array([0, 1, 0, 0, 1, 1])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: ml.fitLogistic(x, y, lam=1).inference(x, y), "penalty"),
        (lambda: ml.fitLogistic(x, x > 2).inference(x, x > 2), "not converged"),
        (lambda: ml.fitLinear(np.c_[x, 2 * x], y).inference(np.c_[x, 2 * x], y), "dependent"),
        (lambda: ml.fitLinear(x, 3 * x + 0.1).inference(x, 3 * x + 0.1), "exact"),
        (lambda: ml.fitLinear(x[:2], y[:2]).inference(x[:2], y[:2]), "no more rows"),
        (lambda: ml.fitLinear(x, y).inference(x, 1 - y), "not the rows"),
    ],
)
def test_invalid_ones_are_refused(call, words):
    with pytest.raises(ValueError, match=f"No standard errors: .*{words}"):
        call()


@pytest.mark.parametrize("unit", [1e-9, 1, 1e7, 1e12])
def test_other_rows_are_refused_in_any_unit(unit):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 1))
    y = (3 + X[:, 0] + rng.normal(size=50) / 10) * unit
    model = ml.fitLinear(X, y)
    assert_same(model.inference(X, y), sm.OLS(y, sm.add_constant(X)).fit())
    with pytest.raises(ValueError, match="not the rows"):
        model.inference(X, np.sort(y))
