"""Forward and back propagation against the course's values, and fmincg."""

import tracemalloc
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import loadmat, savemat
from threadpoolctl import threadpool_info, threadpool_limits

import mlcourse as ml
from mlcourse.deep import lossAndGradient
from mlcourse.lesson import forward, layers, loadDigits, loadWeights


@pytest.fixture(scope="module")
def course(shared):
    folder = shared / "course"
    return *loadDigits(folder / "ex4data1.mat"), *loadWeights(folder / "ex4weights.mat")


def test_the_bundled_digits_are_the_courses(course):
    X, y = loadDigits(ml.dataset("digits"))
    assert_allclose(X, course[0], atol=1e-12)
    assert_array_equal(y, course[1])
    assert_allclose([X.min(), X.max()], [-0.13196323, 1.12768830], atol=1e-8)
    ones = X[y == 1].mean(axis=0).reshape(20, 20)
    assert ones[:, 10].sum() > 2 * ones[10].sum()  # upright, not on its side


def test_ex3_values(course, shared):
    X, y, Theta1, Theta2 = course
    assert np.sum(ml.predictNetwork(Theta1, Theta2, X) == y) == 4876
    assert ml.predictNetwork(Theta1, Theta2, X[0]).tolist() == [0]
    assert_allclose(ml.sigmoid(forward([Theta1, Theta2], X[:1], ml.sigmoid)[1]).max(), 0.99573401)
    raw = loadmat(shared / "course" / "ex4data1.mat") | loadmat(
        shared / "course" / "ex4weights.mat"
    )
    assert (
        np.sum(ml.predictNetwork(raw["Theta1"], raw["Theta2"], raw["X"]) + 1 == raw["y"].T) == 4876
    )
    rows = ml.addIntercept(np.arange(1, 16).reshape(3, 5).T / 10)
    J, grad = ml.costFunctionReg([-2, -1, 1, 2], rows, [1, 0, 1, 0, 1], 3)
    assert_allclose([J, *grad], [2.53481940, 0.14656137, -0.54855841, 0.72472227, 1.39800296])
    assert np.sum(ml.predictOneVsAll(ml.oneVsAll(X, y, 10, 0.1), X) == y) == 4823


@pytest.mark.parametrize(
    "lam, cost, length",
    [(0, 0.28762917, 0.01893155), (1, 0.38376986, 0.01291313), (3, 0.57605125, 0.00376528)],
)
def test_ex4_values_with_the_supplied_weights(course, lam, cost, length):
    X, y, Theta1, Theta2 = course
    J, grad = ml.nnCostFunction(np.append(Theta1, Theta2), 400, 25, 10, X, y, lam)
    assert_allclose([J, np.linalg.norm(grad)], [cost, length], atol=1e-8)
    assert_allclose(np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2), 961.40693930)


def byColumns(values, rows):
    return np.reshape(values, (rows, -1), order="F")


def debug(rows, columns):
    return byColumns(np.sin(np.arange(1, rows * columns + 1)) / 10, rows)


A = debug(5, 4), debug(3, 6), debug(5, 3), np.array([2, 3, 1, 2, 3]) - 1
B = (
    byColumns(np.sin(np.arange(1, 24, 2)), 4),
    byColumns(np.cos(np.arange(1, 40, 2)), 4),
    byColumns(np.sin(np.arange(1, 33)) / 5, 16),
    np.arange(1, 17) % 4,
)


@pytest.mark.parametrize(
    "problem, lam, cost, entries",
    [
        (A, 0, 2.10095057, {1: -0.00927825, 2: 0.00889912, 21: 0.31454497}),
        (A, 3, 2.14635982, {1: -0.00927825}),
        (
            B,
            0,
            3.08744916,
            {1: -0.01210486, 2: -0.12775969, 5: -0.00313361, 13: 0.25504229, 32: 0.22624130},
        ),
        (
            B,
            1.5,
            3.64704126,
            {1: -0.01210486, 2: -0.12775969, 5: 0.03550250, 13: 0.25504229, 32: 0.25123907},
        ),
    ],
)
def test_ex4_values_on_the_small_inputs(problem, lam, cost, entries):
    Theta1, Theta2, X, y = problem
    sizes, params = [X.shape[1], len(Theta1), len(Theta2)], np.append(Theta1, Theta2)
    J, grad = ml.nnCostFunction(params, *sizes, X, y, lam)
    octave = np.append(*(matrix.T for matrix in layers(grad, sizes)))
    assert_allclose([J, *octave[np.array(list(entries)) - 1]], [cost, *entries.values()], atol=1e-8)
    assert ml.checkGradient(lambda p: ml.nnCostFunction(p, *sizes, X, y, lam), params) < 1e-8


def test_the_sigmoids_slope():
    slopes = [0.19661193, 0.23500371, 0.25, 0.23500371, 0.19661193]
    assert_allclose(ml.sigmoidGradient([-1, -0.5, 0, 0.5, 1]), slopes, atol=1e-8)
    assert_allclose(ml.sigmoidGradient([[50, -50]]), np.full((1, 2), np.exp(-50)))


@pytest.mark.parametrize("shape, epsilon", [((400, 25), 0.11881771), ((25, 10), 0.41403934)])
def test_starting_weights(shape, epsilon):
    W = ml.randInitializeWeights(*shape, seed=0)
    assert W.shape == (shape[1], shape[0] + 1)
    assert 0.98 * epsilon < min(W.max(), -W.min()) <= np.abs(W).max() <= epsilon
    assert_array_equal(W, ml.randInitializeWeights(*shape, seed=0))
    assert not np.array_equal(W, ml.randInitializeWeights(*shape))


@pytest.mark.parametrize("hidden", [(), (5,), (5, 4), (3, 6, 2, 5)])
def test_the_gradient_at_any_depth_matches_finite_differences(hidden):
    rng, sizes = np.random.default_rng(1), [3, *hidden, 4]
    X, y = rng.normal(size=(7, 3)), rng.integers(0, 4, 7)

    def cost(params):
        grad = np.empty_like(params)
        return lossAndGradient(layers(params, sizes), X, y, layers(grad, sizes)), grad

    count = sum((a + 1) * b for a, b in pairwise(sizes))
    assert ml.checkGradient(cost, rng.normal(size=count)) < 1e-7


def test_one_output_unit_learns_xor():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    start = 3 * np.append(ml.randInitializeWeights(2, 4, 0), ml.randInitializeWeights(4, 1, 1))
    params, _, flag = ml.fmincg(lambda p: ml.nnCostFunction(p, 2, 4, 1, X, y, 0.001), start, 3000)
    assert flag == 1 and ml.predictNetwork(*layers(params, [2, 4, 1]), X).tolist() == y


GOOD = {"nn_params": np.zeros(17), "input_layer_size": 3, "hidden_layer_size": 2, "num_labels": 3}
GOOD |= {"X": np.ones((3, 3)), "y": [0, 1, 2], "lam": 1}


@pytest.mark.parametrize(
    "change, message",
    [
        ({"nn_params": np.zeros(12)}, "need 17 weights.*has 12"),
        ({"X": np.ones((3, 4))}, "3 inputs but X has 4 columns. Pass X with no ones"),
        ({"y": [1, 2, 3]}, "from 0 to 2, not 3. For labels 1 to 3, pass y - 1"),
        ({"y": [0, -1, 2]}, "not -1"),
        ({"y": [0, 0.5, 2]}, "not 0.5"),
        ({"y": [0, 1]}, "3 rows but y has 2"),
        ({"X": np.full((3, 3), np.nan)}, r"X\[0, 0\] is NaN"),
        ({"nn_params": np.full(17, np.nan)}, "nn_params.*NaN"),
        ({"lam": -1}, "lam"),
        ({"hidden_layer_size": 0}, "size of a layer"),
    ],
)
def test_bad_input_names_its_cause(change, message):
    with pytest.raises(ValueError, match=message):
        ml.nnCostFunction(**GOOD | change)


def test_weights_that_do_not_fit_each_other():
    with pytest.raises(ValueError, match="Theta2 needs 3 columns"):
        ml.predictNetwork(np.ones((2, 4)), np.ones((4, 2)), np.ones((5, 3)))


def test_the_wrong_file_is_named(tmp_path):
    savemat(tmp_path / "a.mat", {"X": np.ones((3, 5)), "y": np.ones((3, 1))})
    for load, name, message in [
        (loadDigits, "a.mat", "a.mat: X has 5 columns"),
        (loadWeights, "a.mat", "no matrix called Theta1"),
        (loadDigits, "b.mat", "b.mat: There is no such file in"),
    ]:
        with pytest.raises(ValueError, match=message):
            load(tmp_path / name)


def test_fmincg_reaches_octaves_optimum_on_raw_features(shared):
    X, y = ml.loadData(shared / "course" / "ex2data1.txt")
    X = ml.addIntercept(X)
    theta, J, flag = ml.fmincg(lambda t: ml.costFunction(t, X, y), np.zeros(3))
    assert flag == 1
    assert_allclose([J, *theta], [0.203498, -25.161, 0.206, 0.201], atol=1e-3)


BEND = np.linspace(1, 100, 10_285)


def bowl(t):
    return 1 + BEND @ (t - 1) ** 2 / 2, BEND * (t - 1)


def flipped(t):
    J, grad = bowl(t)
    grad[7000:7100] *= -1
    return J, grad


@pytest.mark.parametrize("minimise", [ml.fminunc, ml.fmincg])
def test_ten_thousand_parameters_take_little_memory_and_get_honest_flags(minimise):
    start = np.zeros(len(BEND))
    minimise(lambda t: (t @ t, 2 * t), [1.0])  # so that imports are not counted
    tracemalloc.start()
    theta, _, flag = minimise(bowl, start)
    assert flag == 1 and np.abs(theta - 1).max() < 1e-4
    with pytest.warns(ml.ConvergenceWarning, match=f"{minimise.__name__}.*all 3 iterations"):
        assert minimise(bowl, start, 3)[2] == 0
    with pytest.warns(ml.ConvergenceWarning, match=r"grad\[70\d\d\] is"):
        assert minimise(flipped, start)[2] == -1
    with pytest.raises(ValueError, match=r"must return \(J, grad\)"):
        minimise(lambda t: bowl(t)[0], start)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6  # one square matrix would take 846 MB


def test_fmincg_sees_that_separable_classes_have_no_minimum():
    X, y = ml.addIntercept([-2, -1, 1, 2]), [0, 0, 1, 1]
    with pytest.warns(ml.ConvergenceWarning, match="no finite minimum"):
        assert ml.fmincg(lambda t: ml.costFunction(t, X, y), np.zeros(2))[2] == -2


@pytest.mark.parametrize("n", [2, 400, 5000])
def test_fmincg_does_not_stop_at_a_saddle(n):
    def saddle(t):
        grad = np.append(2 * t[:-1], 4 * t[-1] ** 3 - 2 * t[-1])
        return 1 + t[:-1] @ t[:-1] + t[-1] ** 4 - t[-1] ** 2, grad

    _, J, flag = ml.fmincg(saddle, np.append(np.ones(n - 1), 0))
    assert flag == 1 and J == pytest.approx(0.75)


def test_the_cost_keeps_numpys_threads_and_all_are_put_back():
    ml.fmincg(bowl, np.zeros(len(BEND)))  # loads SciPy's BLAS
    with threadpool_limits(2, "blas"):
        before, seen = threadpool_info(), []

        def cost(t):
            if len(seen) < 20:
                seen.append(
                    max(
                        item["num_threads"]
                        for item in threadpool_info()
                        if item["user_api"] == "blas"
                    )
                )
            return bowl(t)

        ml.fmincg(cost, np.zeros(len(BEND)))
        assert set(seen) == {2} and threadpool_info() == before
