"""The two toys. The package computes every frame; book.js only shows one at a time."""

import base64
import html
import io
import warnings
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

import mlcourse as ml
from mlcourse.core.arrays import Array
from mlcourse.plots.cost_surface import costGrid, plotContours
from mlcourse.plots.style import RED, panels

LAMBDAS = [0, 1e-5, 1e-4, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
ALPHAS = [0.001, 0.01, 0.025, 0.028]
FIRST_ALPHA = 0.025  # it zigzags, and still arrives
STOPS = [*range(21), 25, 30, 40, 50, 75, *range(100, 1000, 100), 1000, 1500, 2000, 3000]
Runs = dict[float, list[tuple[Array, float, bool]]]  # alpha -> theta, cost, diverged at each stop
plt.switch_backend("agg")


def picture(ax: Axes) -> str:
    """The figure as a data URL."""
    buffer = io.BytesIO()
    plt.savefig(buffer, format="webp", dpi=130, pil_kwargs={"quality": 82})
    plt.close(ax.get_figure(root=True))
    return "data:image/webp;base64," + base64.b64encode(buffer.getvalue()).decode()


def toy(name: str, say: dict[str, Any], label: str, frames: int, at: int, body: str) -> str:
    """The box around a toy: instructions, the slider, the read-out and the frames."""
    return (
        f'<div class="toy" id="play-{name}"><p><strong>{say["try_it"]}</strong></p>'
        f"<p>{say[f'play_{name}']}</p>{body}"
        f'<label class="slider">{label} <input type="range" max="{frames - 1}" value="{at}">'
        '</label><output aria-live="polite"></output></div>'
    )


@cache
def boundary_frames() -> list[tuple[float, float, str]]:
    """Lambda, accuracy and picture for each position of the slider."""
    tests, y = ml.loadData(ml.dataset("microchips"))
    X, frames = ml.mapFeature(tests[:, 0], tests[:, 1]), []
    for lam in LAMBDAS:
        theta = ml.fitLogistic(tests, y, lam, degree=6).theta
        ax = ml.plotDecisionBoundary(theta, X, y, panels(xlabel="Test 1", ylabel="Test 2"))
        frames.append((lam, float(np.mean(ml.predict(theta, X) == y)), picture(ax)))
    return frames


def boundary(say: dict[str, Any]) -> str:
    """A slider for lambda that moves the decision boundary."""
    images = []
    for k, (lam, accuracy, url) in enumerate(boundary_frames()):
        text = f"λ = {np.format_float_positional(lam, trim='-')} · {say['accuracy']} {accuracy:.1%}"
        images.append(f'<img data-frame="{k}" data-text="{text}" alt="{text}" src="{url}" hidden>')
    return toy("lambda", say, "λ", len(images), LAMBDAS.index(1), "".join(images))


@cache
def descent_frames() -> tuple[str, str, Runs]:
    """The contours, the SVG box that maps theta onto them, and each alpha's stops."""
    population, y = ml.loadData(ml.dataset("food_trucks"))
    X = ml.addIntercept(population)
    runs: Runs = {}
    for alpha in ALPHAS:
        runs[alpha] = []
        for steps in STOPS:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                theta, _ = ml.gradientDescent(X, y, [0, 0], alpha, steps)
            runs[alpha].append((theta, ml.computeCost(X, y, theta), bool(caught)))
    ax = panels(xlabel=r"$\theta_0$", ylabel=r"$\theta_1$")
    plotContours(costGrid(lambda t: ml.computeCost(X, y, t), (-6, 1), (-0.5, 2.5)), ax)
    ax.plot(*ml.normalEqn(X, y), "k*", ms=11)
    ax.plot(0, 0, "ks")
    url, box = picture(ax), ax.get_position()
    place = f"left:{box.x0:.2%};bottom:{box.y0:.2%};width:{box.width:.2%};height:{box.height:.2%}"
    return url, f'style="{place}" viewBox="-6 -2.5 7 3" preserveAspectRatio="none"', runs


def descent(say: dict[str, Any]) -> str:
    """Descent stepping across the contours, for a choice of alpha."""
    url, box, runs = descent_frames()
    groups = []
    for alpha, stops in runs.items():
        points = [f"{theta[0]:.3f},{-theta[1]:.3f}" for theta, _, _ in stops]  # SVG's y points down
        for k, (theta, J, diverged) in enumerate(stops):
            text = f"{say['step']} {STOPS[k]} · θ = ({theta[0]:.2f}, {theta[1]:.2f})"
            text += f" · {say['cost']} {J:.3f}"
            if diverged:
                text += f" · {say['diverged']}"
            groups.append(
                f'<g data-choice="{alpha}" data-frame="{k}" data-text="{text}" hidden>'
                f'<polyline points="{" ".join(points[: k + 1])}"/>'
                f'<path d="M{points[k]}h0"/></g>'
            )
    choices = ""
    for alpha in ALPHAS:
        state = " checked" if alpha == FIRST_ALPHA else ""
        choices += (
            f'<label><input type="radio" name="alpha" value="{alpha}"{state}> α = {alpha}</label>'
        )

    body = (
        f'<div class="stage"><img src="{url}" alt="{html.escape(say["play_descent"])}">'
        f'<svg {box} stroke="{RED}" aria-hidden="true">{"".join(groups)}</svg></div>'
        f'<div class="choices">{choices}</div>'
    )
    return toy("descent", say, say["step"], len(STOPS), 6, body)
