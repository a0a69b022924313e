"""Collaborative filtering against the course's values, its dense cost and real ratings."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml

NEW_USER = {1: 4, 7: 3, 12: 5, 54: 4, 64: 5, 66: 3, 69: 5, 98: 2, 183: 4, 226: 5, 355: 5}


def test_the_courses_costs(course):
    (Y, R), (X, Theta) = course("ex8_movies", "Y R"), course("ex8_movieParams", "X Theta")
    small = np.append(X[:5, :3], Theta[:4, :3]), Y[:5, :4], R[:5, :4], 4, 5, 3
    J, grad = ml.cofiCostFunc(*small, 0)
    assert_allclose([J, *grad[:3]], [22.22460373, -2.52899165, 7.57570308, -1.89979026])
    J, grad = ml.cofiCostFunc(*small, 1.5)
    assert_allclose([J, *grad[:3]], [31.34405624, -0.95596339, 6.97535514, -0.10861109])
    assert_allclose(grad[15:18], [-10.13985478, 2.10136256, -6.76563628])
    for lam, want in [(0, 27918.640125), (1.5, 34821.703613)]:
        assert_allclose(ml.cofiCostFunc(np.append(X, Theta), Y, R, 943, 1682, 10, lam)[0], want)
    Ynorm, Ymean = ml.normalizeRatings(Y, R)
    assert_allclose(Ymean[0], 3.87831858)
    assert not Ynorm[R == 0].any() and Ynorm.min() < 0
    perfect = [814, 1122, 1189, 1201, 1293, 1467, 1500, 1536, 1599, 1653]
    assert (np.flatnonzero(Ymean == 5) + 1).tolist() == perfect


def test_blanks_may_hold_anything_and_an_unrated_film_gets_the_overall_mean():
    Y, R = [[4, np.nan], [0, 2], [9, 9]], [[1, 0], [1, 1], [0, 0]]
    Ynorm, Ymean = ml.normalizeRatings(Y, R)
    assert_array_equal(np.c_[Ynorm, Ymean], [[0, 0, 4], [-1, 1, 1], [0, 0, 2]])
    assert ml.cofiCostFunc(np.zeros(5), Y, R, 2, 3, 1, 0)[0] == (16 + 4) / 2


def test_the_top_ten_is_personal_and_well_attested(course):
    Y, R = course("ex8_movies", "Y R")
    films, users = R.nonzero()
    mine = [("new", k - 1, stars) for k, stars in NEW_USER.items()]
    taste = ml.fitRatings(
        *zip(*zip(users, films, Y[films, users], strict=True), *mine, strict=True)
    )
    top, usual = taste.recommend("new", 10), set(taste.recommend("stranger", 10))
    assert R[top].sum(axis=1).min() > 3 and not {k + 1 for k in top} & set(NEW_USER)
    assert set(top) != usual
    assert np.mean([len(usual & set(taste.recommend(user, 10))) for user in range(200)]) < 6


def test_real_ratings_are_predicted_better_than_by_the_courses_method(shared):
    table = pd.read_csv(shared / "real" / "movie_ratings.csv")
    held = np.random.default_rng(0).random(len(table)) < 0.2
    train, test = table[~held], table[held]
    guess = ml.fitRatings(train.user, train.movie, train.rating).predict(test.user, test.movie)
    assert np.sqrt(np.mean((guess - test.rating) ** 2)) < 1.38


@pytest.fixture(scope="module")
def ratings():
    rng = np.random.default_rng(0)
    users, items = (rng.random((80, 60)) < np.linspace(0.05, 0.9, 60)).nonzero()
    tastes = rng.normal(size=(80, 3))[users] * rng.normal(size=(60, 3))[items]
    return users, items, np.clip(np.round(2 + tastes.sum(axis=1)), 0, 5)


def test_the_factors_minimise_the_dense_cost(ratings):
    taste = ml.fitRatings(*ratings, features=3, lam=2)
    u, i = taste.users.places(ratings[0]), taste.items.places(ratings[1])
    Y, R = np.zeros((2, 60, 80))
    Y[i, u], R[i, u] = ratings[2] - taste.mean - taste.user_offsets[u] - taste.item_offsets[i], 1

    def cost(params):
        return ml.cofiCostFunc(params, Y, R, 80, 60, 3, 2)

    best = ml.fmincg(cost, np.random.default_rng(1).normal(size=420), 2000)[1]
    assert_allclose(cost(np.append(taste.X, taste.Theta))[0], best, rtol=1e-5)


@pytest.mark.parametrize(
    "rename", [lambda k: f"用户{k}", lambda k: 10**18 - 7 * k, lambda k: (k, "a")]
)
def test_any_ids_and_any_offset_give_the_same_model(ratings, rename):
    users, items, stars = ratings
    plain, names = (
        ml.fitRatings(users, items, stars.astype(np.uint8)),
        [*map(rename, users.tolist())],
    )
    taste = ml.fitRatings(names, items.astype(str), stars + 1e9)
    assert_allclose(
        taste.predict(names, items.astype(str)) - 1e9, plain.predict(users, items), atol=1e-3
    )
    assert taste.recommend(names[0], 5) == [str(k) for k in plain.recommend(users[0], 5)]


def test_zero_is_a_rating(ratings):
    users, items, stars = ratings
    taste, zero = ml.fitRatings(users, items, stars, lam=1), stars == 0
    assert taste.predict(users[zero], items[zero]).mean() < 0.6
    user = users[zero][0]
    assert sorted(taste.recommend(user, 99)) == sorted(set(items) - set(items[users == user]))


def test_strangers_get_the_baseline(ratings):
    taste = ml.fitRatings(*ratings)
    assert_allclose(taste.predict(999, 999), ratings[2].mean())
    assert_allclose(taste.predict(999, taste.items), taste.mean + taste.item_offsets)


def test_repeats_and_vanished_tastes_are_reported():
    with pytest.warns(ml.DataWarning, match="more than once"), pytest.warns(match="smaller lam"):
        assert ml.fitRatings(["a", "a", "b"], [1, 1, 2], [1, 3, 5]).mean == 3.5


def test_no_dense_table_is_made(peak):
    users = np.arange(40_000) % 20_000
    items, stars = (
        (users + np.arange(40_000) // 20_000) % 20_000,
        np.random.default_rng(0).random(40_000),
    )
    with pytest.warns(ml.DataWarning, match="smaller lam"):
        assert peak(lambda: ml.fitRatings(users, items, stars)) < 60  # it would be 3,200 MB


def small():
    return ml.fitRatings([1, 1, 2, 2], ["a", "b", "a", "b"], [1, 5, 5, 1], lam=1)


BAD = [
    ("one entry for each", lambda: ml.fitRatings([1, 2], [1], [3, 4])),
    ("missing id", lambda: ml.fitRatings([1, np.nan], [1, 2], [3, 4])),
    ("missing id", lambda: ml.fitRatings([1, 2], pd.array(["a", None]), [3, 4])),
    (r"ratings\[1\] is NaN", lambda: ml.fitRatings([1, 2], [1, 2], [3, np.nan])),
    ("column of ids", lambda: ml.fitRatings(np.eye(2), [1, 2], [3, 4])),
    ("must be positive", lambda: ml.fitRatings([1], [1], [3], lam=0)),
    ("limit is 200", lambda: ml.fitRatings([1], [1], [3], features=201)),
    ("limit is 50,000,000", lambda: ml.fitRatings(*[np.broadcast_to(0, 50_000_001)] * 3)),
    ("include 1, but not '1'", lambda: small().recommend("1")),
    ("in pairs", lambda: small().predict([1, 2], ["a", "b", "a"])),
    ("before num_movies", lambda: ml.cofiCostFunc(np.ones(5), *np.ones((2, 3, 2)), 3, 2, 1, 0)),
    ("Y comes before R", lambda: ml.normalizeRatings([[1, 0]], [[5, 0]])),
]


@pytest.mark.parametrize("message, call", BAD)
def test_bad_input_is_named(message, call):
    with pytest.raises(ValueError, match=message):
        call()


DAYS = pd.Series(pd.to_datetime(["2020-01-01", "2020-01-02"])).astype("datetime64[ns]")


@pytest.mark.parametrize("users", [[("a", 1), ("b", 2)], DAYS, DAYS.to_numpy()])
def test_a_single_id_of_any_kind_is_known(users):
    column = [users[k] for k in (0, 0, 1, 1)] if isinstance(users, list) else users.repeat(2)
    taste = ml.fitRatings(column, ["tea", "milk"] * 2, [5, 1, 1, 5], lam=1)
    assert_allclose(taste.predict(users[0], ["tea", "milk"]), [4.5, 1.5], atol=0.01)
    assert taste.recommend(users[0]) == []  # a stranger would be offered both


def test_days_stay_days_and_close_times_are_not_merged():
    days = DAYS.to_numpy().astype("datetime64[D]")
    taste = ml.fitRatings(["a", "a", "b", "b"], np.tile(days, 2), [5, 1, 1, 5], lam=1)
    assert list(map(str, taste.items)) == ["2020-01-01", "2020-01-02"]
    with pytest.raises(ValueError, match="finer than a microsecond"):
        ml.fitRatings(["a", "b"], np.array([1, 2], "datetime64[ns]"), [1, 5])


@pytest.mark.parametrize("unit", [0.2, 20])
def test_the_default_penalty_suits_any_scale(unit):
    rng = np.random.default_rng(0)
    stars = (3 + rng.normal(size=(60, 2)) @ rng.normal(size=(2, 40))).round().clip(1, 5)
    users, items = np.nonzero(rng.random(stars.shape) < 0.7)
    course = ml.fitRatings(users, items, stars[users, items], lam=10)
    scaled = ml.fitRatings(users, items, stars[users, items] * unit)
    assert_allclose(scaled.predict(users, items) / unit, course.predict(users, items), atol=1e-6)
