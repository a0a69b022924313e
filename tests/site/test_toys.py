"""The sliders show what the mathematics gives."""

import json
import re

import numpy as np
import pytest
from built import LANGS
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression

import mlcourse as ml
from mlcourse.core.languages import words

PLACES = {
    "descent": "linear_regression",
    "lambda": "regularization",
    "svm": "svm",
    "kmeans": "kmeans",
    "pca": "pca",
}


def toy(page, base, name, lang="en"):
    page.goto(f"{base}{lang}/{PLACES[name]}.html")
    box = page.locator(f"#play-{name}")
    return box, box.locator("[type=range]"), box.locator("output")


@pytest.mark.parametrize("name", PLACES)
@pytest.mark.parametrize("lang", LANGS)
def test_a_slider_changes_the_picture_and_speaks_its_value(page, base, lang, name):
    box, slider, output = toy(page, base, name, lang)
    before = box.locator("img").get_attribute("src")
    slider.press("End")
    assert box.locator("img").get_attribute("src") != before
    assert slider.get_attribute("aria-valuetext") == output.inner_text()
    assert re.search(r"\d", output.inner_text()) and "{" not in box.inner_text()


def test_every_step_of_the_descent_has_its_own_values(page, base):
    box, slider, output = toy(page, base, "descent")
    population, y = ml.loadData(ml.dataset("food_trucks"))
    X = np.c_[np.ones(len(y)), population]
    best = np.linalg.lstsq(X, y)[0]
    runs = json.loads(box.get_attribute("data-runs"))
    for alpha, run in zip([0.001, 0.01, 0.025, 0.028], runs, strict=True):
        for frame in run:  # the error is multiplied by one matrix at each step
            step = int(frame["text"].split()[1])
            theta = best - np.linalg.matrix_power(np.eye(2) - alpha * X.T @ X / len(y), step) @ best
            assert f"({theta[0]:.2f}, {theta[1]:.2f})".replace("-0.00", "0.00") in frame[
                "text"
            ].replace("-0.00", "0.00")
    slider.press("End")
    box.get_by_label("α = 0.028").check()
    expect(output).to_contain_text(re.compile(f"Step 30 .*{words('en')['diverged']}"))


def test_the_lambda_figure_shows_the_cost(page, base):
    tests, y = ml.loadData(ml.dataset("microchips"))
    X = ml.mapFeature(*tests.T)[:, 1:]
    peer = LogisticRegression(C=1, tol=1e-8).fit(X, y)
    z = peer.decision_function(X)
    cost = np.mean(np.logaddexp(0, z) - y * z) + np.sum(peer.coef_**2) / (2 * len(y))
    expect(toy(page, base, "lambda")[2]).to_have_text(f"λ = 1 · Cost {cost:.3f} · Accuracy 85.6%")


def test_one_start_of_k_means_gets_stuck(page, base):
    runs = json.loads(toy(page, base, "kmeans")[0].get_attribute("data-runs"))
    good, bad = ([float(frame["text"].split()[-1]) for frame in run] for run in runs)
    assert good == sorted(good, reverse=True) and good[-1] < 1 < 3 < bad[-1]
