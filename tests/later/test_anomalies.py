"""Densities and thresholds against the course's values, SciPy and a search by hand."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

import mlcourse as ml


def f1(y, flagged):
    return 2 * np.sum(flagged & (y == 1)) / (flagged.sum() + y.sum())


# The variance's divisor or a full covariance, the grid's points, and what each file then gives.
GRIDS = [
    (0, 1001, (8.99085278e-05, 0.875), (1.37722889e-18, 0.61538462, 117)),
    (0, 1000, (8.99985263e-05, 0.875), (1.37860750e-18, 0.61538462, 117)),
    (0, 10_000, (1.79835039e-05, 0.875), (1.37736716e-19, 0.73684211, 38)),
    (1, 1001, (8.96156769e-05, 0.875), (1.37166068e-18, 0.61538462, 117)),
    ("full", 1001, (9.06576973e-05, 0.875), (1.75384887e-18, 0.55172414, 122)),
]


@pytest.mark.parametrize("kind, points, first, second", GRIDS)
def test_the_courses_grids_on_our_densities(course, kind, points, first, second):
    for name, want in [("ex8data1", first), ("ex8data2", second)]:
        X, Xval, yval = course(name, "X Xval yval")
        mu, sigma2 = ml.estimateGaussian(X)
        sigma2 = np.cov(X.T, ddof=0) if kind == "full" else sigma2 * len(X) / (len(X) - kind)
        p, pval = (ml.multivariateGaussian(rows, mu, sigma2) for rows in (X, Xval))
        grid = np.linspace(pval.min(), pval.max(), points)
        scores = [f1(yval.ravel(), pval < x) for x in grid[:50]]
        epsilon = grid[np.argmax(scores)]
        assert_allclose([epsilon, max(scores), np.sum(p < epsilon)][: len(want)], want)


def test_the_best_thresholds_on_the_courses_files(course):
    want = [[14.11222578, 14.99771051], [1.83263141, 1.70974533]]
    assert_allclose(ml.estimateGaussian(*course("ex8data1", "X")), want)
    for name, best in [("ex8data1", (4.98895721e-04, 0.875)), ("ex8data2", (6.41334765e-21, 0.75))]:
        X, Xval, yval = course(name, "X Xval yval")
        assert_allclose(
            ml.selectThreshold(yval, ml.multivariateGaussian(Xval, *ml.estimateGaussian(X))), best
        )
    assert np.sum(ml.multivariateGaussian(X, *ml.estimateGaussian(X)) < 6.41334765e-21) == 10


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([-np.inf, -800, -3, 0, 1e-300, 0.5]))))
def test_no_threshold_is_better(rows):
    y, p = np.array([(True, 0.5), *rows]).T
    epsilon, F1 = ml.selectThreshold(y, p)
    assert f1(y, p < epsilon) == F1 == max(f1(y, p <= x) for x in p)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_log_densities_are_scipys(offset):
    rng = np.random.default_rng(0)
    X = (rng.normal(size=(300, 5)) @ rng.normal(size=(5, 5)) + offset) - offset
    mu, sigma2 = ml.estimateGaussian(X + offset)
    for spread in (sigma2, np.cov(X.T)):
        want = multivariate_normal(X.mean(axis=0), spread).logpdf(X)
        assert_allclose(ml.logDensity(X + offset, mu, spread), want, atol=1e-4)


def test_columns_in_very_different_units_are_not_singular():
    X, units = np.random.default_rng(0).normal(size=(50, 2)), np.array([1e-9, 1e9])
    want = multivariate_normal([0, 0], np.cov(X.T)).logpdf(X)
    assert_allclose(ml.logDensity(X * units, [0, 0], np.cov((X * units).T)), want)


def test_underflow_is_reported_and_one_far_row_is_not():
    X = np.random.default_rng(0).integers(0, 256, (20, 400)).astype(np.uint8)
    with pytest.warns(ml.DataWarning, match="logDensity"):
        ml.multivariateGaussian(X, *ml.estimateGaussian(X))
    assert_allclose(ml.multivariateGaussian([0, 0, 99], [0], [1]), [0.39894228, 0.39894228, 0])


CONSTANT = np.c_[np.arange(7), np.full(7, 0.1)]
BAD = [
    ("column 1", lambda: ml.logDensity(CONSTANT, *ml.estimateGaussian(CONSTANT))),
    ("no inverse", lambda: ml.logDensity([[0, 0]], [0, 0], [[1, 2], [2, 4]])),
    ("symmetric", lambda: ml.logDensity([[0, 0]], [0, 0], [[1, 0], [0.5, 1]])),
    ("mu is for 2", lambda: ml.logDensity(np.eye(3), [0, 0], [1, 1])),
    ("no anomaly", lambda: ml.selectThreshold([0, 0], [0.1, 0.2])),
    ("before pval", lambda: ml.selectThreshold([0.1, 0.2], [0, 1])),
    ("shape of pval", lambda: ml.selectThreshold([0, 1], np.eye(2))),
    ("NaN", lambda: ml.selectThreshold([0, 1], [0.1, np.nan])),
]


@pytest.mark.parametrize("message, call", BAD)
def test_bad_input_is_named(message, call):
    with pytest.raises(ValueError, match=message):
        call()


def test_named_columns_are_matched_by_name():
    table = pd.DataFrame(np.random.default_rng(0).normal([0, 50], size=(40, 2)), columns=["a", "b"])
    expected = multivariate_normal(table.mean(), table.var()).logpdf(table)
    assert_allclose(ml.logDensity(table[["b", "a"]], table.mean(), table.var()), expected)
