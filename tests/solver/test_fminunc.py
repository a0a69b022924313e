import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import rosen, rosen_der

import mlcourse as ml

L, labels = ml.addIntercept([-2, -1, 0, 1, 2]), [0, 1, 0, 1, 1]


def cost(theta):
    return ml.costFunction(theta, L, labels)


@pytest.mark.parametrize(
    "fun",
    [
        cost,
        lambda t: cost(t)[0],
        lambda t: [np.array([[cost(t)[0]]]), cost(t)[1][:, None]],
    ],
)
@pytest.mark.parametrize("start", [[0, 0], [[0], [0]], [30, -40]])
def test_the_known_optimum(fun, start):
    theta, J, flag = ml.fminunc(fun, start)
    assert_allclose([*theta, J], [0.622690, 1.090426, 0.484393], atol=1e-6)
    assert flag == 1


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
@pytest.mark.parametrize("offset", [0, -5])
def test_the_scale_of_the_cost_does_not_matter(scale, offset):
    theta, _, flag = ml.fminunc(
        lambda t: (scale * (rosen(t) + offset), scale * rosen_der(t)), [-1, 2]
    )
    assert_allclose(theta, [1, 1], 1e-4)
    assert flag == 1


@pytest.mark.parametrize(
    "fun, start, best",
    [
        (lambda t: (t @ t, 2 * t), [3, -4], [0, 0]),
        (lambda t: (t @ t, 2 * t), [0, 0], [0, 0]),
        (lambda t: (t[0] - 5) ** 2 + (t[1] - 5) ** 2, [0, 0], [5, 5]),
        (lambda t: (t[0] - 2) ** 4, [0], [2]),
        (lambda t: np.exp(t[0]) - 2 * t[0], [0], [np.log(2)]),
        (lambda t: t[0] - np.log(t[0]), [9], [1]),
        (rosen, [-1.2, 1], [1, 1]),
        (lambda t: ml.linearRegCostFunction(L, L @ [1, 2], t, 0), [0, 0], [1, 2]),
        (lambda t: (np.sum((t - 1) ** 2), 2 * (t - 1)), np.zeros(400), np.ones(400)),
    ],
)  # fmt: skip
def test_plain_minima(fun, start, best):
    theta, _, flag = ml.fminunc(fun, start)
    assert_allclose(theta, best, atol=1e-3)
    assert flag == 1


def test_unscaled_prices():
    X, y = ml.loadData(ml.dataset("houses"))
    X = ml.addIntercept(X)
    theta, _, flag = ml.fminunc(lambda t: ml.linearRegCostFunction(X, y, t, 0), np.zeros(3))
    assert_allclose(theta, np.linalg.lstsq(X, y)[0], 1e-5)
    assert flag == 1


def test_a_valley_of_equal_minima_is_a_minimum():
    X = np.column_stack([L, L[:, 1]])
    _, J, flag = ml.fminunc(lambda t: ml.costFunction(t, X, labels), np.zeros(3))
    assert (round(J, 6), flag) == (0.484393, 1)


def test_it_leaves_a_saddle():
    theta, J, flag = ml.fminunc(lambda t: t[0] ** 2 + (t[1] ** 2 - 1) ** 2, [0, 0])
    assert_allclose([theta[0], abs(theta[1]), J, flag], [0, 1, 0, 1], atol=1e-5)


@pytest.mark.parametrize(
    "fun",
    [
        lambda t: (cost(t)[0], -cost(t)[1]),
        lambda t: (cost(t)[0], 5 * cost(t)[1]),
        lambda t: (cost(t)[0], np.zeros(2)),
        lambda t: (cost(t)[0] / np.log(10), cost(t)[1]),
        lambda t: (ml.costFunctionReg(t, L, labels, 1)[0], cost(t)[1]),
        lambda t: (cost(t)[0], ml.costFunctionReg(t, L, labels, 1)[1]),
    ],
)
def test_a_wrong_gradient_is_named(fun):
    with pytest.warns(ml.ConvergenceWarning, match="gradient disagrees"):
        assert ml.fminunc(fun, [0, 0])[2] == -1
    assert ml.checkGradient(fun, [0.5, -1]) > 1e-2


@pytest.mark.parametrize(
    "fun",
    [
        lambda t: ml.costFunction(t, L, [0, 0, 0, 1, 1]),
        lambda t: ml.costFunction(t, [[1, 0], [1, 0], [1, 0], [1, 1]], [0, 1, 0, 1]),
        lambda t: (t.sum(), np.ones(2)),
        lambda t: (-t @ t, -2 * t),
    ],
)
def test_no_finite_minimum(fun):
    with pytest.warns(ml.ConvergenceWarning):
        theta, _, flag = ml.fminunc(fun, [0, 0], 2000)
    assert flag == -2
    assert np.isfinite(theta).all()


def test_a_function_that_changes_theta_gets_copies():
    def meddler(theta):
        result = cost(theta)
        theta[0] = 0
        return result

    with pytest.warns(ml.DataWarning, match="changes the theta"):
        assert_allclose(ml.fminunc(meddler, [0, 0])[0], [0.622690, 1.090426], atol=1e-6)


@pytest.mark.parametrize(
    "fun, words",
    [(lambda t: np.nan, "NaN"), (lambda t: (1.0, [0]), "grad has 1"), (lambda t: None, "return")],
)
def test_unusable_functions(fun, words):
    with pytest.raises(ValueError, match=words):
        ml.fminunc(fun, [0, 0])


def test_check_gradient_passes_at_a_minimum():
    assert ml.checkGradient(cost, ml.fminunc(cost, [0, 0])[0]) < 1e-6
