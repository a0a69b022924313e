"""A teacher's own exercises, in check."""

import math

import numpy as np
import pytest

import mlcourse as ml
from mlcourse.grader.declaring import declared


@pytest.fixture(autouse=True)
def forgetting():
    before = list(declared)
    yield
    declared[:] = before


def rmse(guess, y):
    return np.sqrt(np.mean((guess - y) ** 2))


def draw(rng, m):
    return rng.normal(size=m), rng.normal(size=m)


def test_it_is_found_by_name_and_names_its_mistakes():
    ml.exercise("rmse", draw, rmse, {"<b>Root</b> {x}": lambda guess, y: rmse(guess, y) ** 2})
    assert ml.check(rmse).passed
    report = ml.check(lambda a, b: np.mean((a - b) ** 2), "rmse")
    assert "<b>Root</b> {x}" in str(report) and "<b>" not in report._repr_html_()
    assert "Expected" in str(ml.check(lambda a, b: np.mean(a - b), "rmse"))


def test_the_latest_declaration_wins_even_over_the_books():
    ml.exercise("sigmoid", [(2,)], lambda z: z**2)
    ml.exercise("sigmoid", [(2,)], lambda z: z**3)
    assert ml.check(lambda z: z * z * z, "sigmoid").passed


def test_a_case_can_hold_a_planted_answer():
    ml.exercise("root", lambda rng, m: {"x": m * m, "root": m}, lambda p: p.root, arguments="x")
    assert ml.check(lambda x: x**0.5, "root").passed


@pytest.mark.parametrize("name", ["m", "roles", "memo", "memos", "seen", "layout", "p"])
def test_an_argument_may_have_any_name(name):
    ml.exercise("twice", [([1, 2],), ([3],)], eval(f"lambda {name}: np.multiply({name}, 2)"))
    assert ml.check(lambda x: [2 * v for v in x], "twice").passed
    assert not ml.check(lambda x: x, "twice").passed


@pytest.mark.parametrize(
    "message, args",
    [
        ("Python function", ("my task", draw, rmse)),
        ("list of cases", ("f", [], rmse)),
        ("f: each case of inputs must be a tuple", ("f", [[1, 2]], rmse)),
        ("must return numbers", ("f", [(1,)], lambda x: "one")),
        ("must be a function", ("f", draw, rmse, {rmse: "the wrong way round"})),
    ],
)
def test_a_faulty_declaration_is_named(message, args):
    with pytest.raises(ValueError, match=message):
        ml.exercise(*args)


def test_tiny_results_and_whole_numbers_are_held_to_their_own_scale():
    ml.exercise("likelihood", lambda rng, m: rng.uniform(0.01, 0.1, m + 10), lambda p: p.prod())
    assert ml.check(lambda p: np.exp(np.log(p).sum()), "likelihood").passed
    assert not ml.check(lambda p: 0, "likelihood").passed
    ml.exercise("cube", [1000, 2000], lambda n: n**3)
    assert ml.check(lambda n: float(n) ** 3, "cube").passed
    assert not ml.check(lambda n: n**3 + 1, "cube").passed


def test_a_reference_whose_number_of_results_varies_is_refused():
    with pytest.raises(ValueError, match="always return as many"):
        ml.exercise("parts", [([1, 2],), ([1, 2, 3],)], lambda x: tuple(x))


def test_a_variable_that_no_branch_set_is_not_blamed_on_another_cell():
    def unset(guess, y):
        if len(y) < 0:
            root = 1
        return root

    ml.exercise("rmse", draw, rmse)
    assert ml.check(unset, "rmse").problemKeys()[0] == "unassigned"


def test_a_message_that_is_spelt_like_one_of_the_books_keys():
    ml.exercise("rmse", draw, rmse, {"shape": lambda guess, y: rmse(guess, y) ** 2})
    assert ml.check(lambda a, b: np.mean((a - b) ** 2), "rmse").paragraphs() == [("shape", "")]


def test_ragged_arguments_are_shown():
    ml.exercise("longest", [([[1, 2, 3], [4]],), ([[1], [2, 3]],)], lambda x: max(map(len, x)))
    assert "[[1, 2, 3], [4]]" in str(ml.check(lambda rows: 7 + len(rows), "longest"))


def test_large_whole_numbers_must_be_equal():
    ml.exercise("factorial", [(16,), (18,)], lambda n: math.factorial(n))
    assert ml.check(lambda n: np.prod(np.arange(1.0, n + 1)), "factorial").passed
    assert not ml.check(lambda n: math.factorial(n) + 1, "factorial").passed
