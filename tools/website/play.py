"""The toys. The package computes and draws every frame; toys.js only shows one at a time."""

import html
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

import mlcourse as ml
from mlcourse import lesson

LAMBDAS = [0, 1e-5, 1e-4, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
STEPS = [*range(11), 15, 20, 30, 50, 100, 200, 300, 500, 1000, 1500, 3000]
DIVERGING = 0.028  # its steps grow, so it gets a wider view and ends while they are still in it
DIVERGING_STEPS = [*range(11), 12, 15, 18, 21, 24, 27, 30]
SIGMAS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 3]
COMPONENTS = [1, 2, 3, 5, 10, 20, 35, 50, 100, 200, 400, 784]
# A maker draws one figure for each read-out that it yields. {name} stands for a word of the site.
Frames = Callable[[Any], Iterator[str]]


class Toy(NamedTuple):
    """A slider through some frames, for each of some choices."""

    name: str
    slider: str  # its label
    frames: Frames
    choices: dict[str, Any]  # label -> the argument of `frames`
    first: tuple[int, int]  # the choice and the frame that are shown at the start


def boundary(_: None) -> Iterator[str]:
    """The microchips' boundary for each lambda."""
    tests, y = ml.loadData(ml.dataset("microchips"))
    X = ml.mapFeature(tests[:, 0], tests[:, 1])
    for lam in LAMBDAS:
        model = ml.fitLogistic(tests, y, lam, degree=6)
        ml.plotDecisionBoundary(model.theta, X, y, lesson.panels(xlabel="Test 1", ylabel="Test 2"))
        shown, right = np.format_float_positional(lam, trim="-"), np.mean(model.predict(tests) == y)
        yield f"λ = {shown} · {{cost}} {model.cost:.3f} · {{accuracy}} {right:.1%}"


def descent(alpha: float) -> Iterator[str]:
    """Gradient descent crossing the contours. gradientDescent would stop a diverging run early."""
    population, y = ml.loadData(ml.dataset("food_trucks"))
    X, path = ml.addIntercept(population), [np.zeros(2)]
    stops = DIVERGING_STEPS if alpha == DIVERGING else STEPS
    for _ in range(stops[-1]):
        path.append(path[-1] - alpha * ml.linearRegCostFunction(X, y, path[-1], 0)[1])
    low, high = lesson.window(np.array([*path, (-5.5, -0.3), (0.5, 2.3)]))
    grid = lesson.costGrid(lambda t: ml.computeCost(X, y, t), (low[0], high[0]), (low[1], high[1]))
    for step in stops:
        ax, theta = lesson.panels(xlabel=r"$\theta_0$", ylabel=r"$\theta_1$"), path[step]
        lesson.plotContours(grid, ax)
        ax.plot(*ml.normalEqn(X, y), "k*", 0, 0, "ks", ms=9)
        ax.plot(*np.transpose(path[: step + 1]), "-o", color=lesson.RED, lw=1, ms=8, markevery=[-1])
        J = ml.computeCost(X, y, theta)
        text = f"{{step}} {step} · θ = ({theta[0]:.2f}, {theta[1]:.2f}) · {{cost}} {J:.3f}"
        yield text + " · {diverged}" if J > ml.computeCost(X, y, path[0]) else text


def margin(C: float) -> Iterator[str]:
    """A Gaussian machine for each sigma."""
    X, y, Xval, yval = lesson.loadArrays(ml.dataset("overlap"), "X", "y", "Xval", "yval")
    for sigma in SIGMAS:
        model = ml.svmTrain(X, y, C, sigma)
        lesson.plotMargin(model.score, X, y, lesson.panels(xlabel="x1", ylabel="x2"), False, 250)
        train, val = np.mean(model.predict(X) == y), np.mean(model.predict(Xval) == yval)
        yield f"σ = {sigma} · {{training}} {train:.1%} · {{validation}} {val:.1%}"


def rounds(start: list[list[float]]) -> Iterator[str]:
    """k-means, half a round at a time, until nothing moves."""
    [X], path = lesson.loadArrays(ml.dataset("three_groups"), "X"), [np.array(start, float)]
    while len(path) < 2 or not np.array_equal(path[-1], path[-2]):
        idx, number = ml.findClosestCentroids(X, path[-1]), len(path)
        for half in ("assign", "move"):
            if half == "move":
                path.append(ml.computeCentroids(X, idx, len(start)))
            ax = lesson.panels(xlabel="x1", ylabel="x2")
            lesson.plotClusters(X, idx, path, ax)
            ax.set(xlim=(-1.5, 10), ylim=(-1.8, 7), adjustable="box")
            cost = np.sum((X - path[-1][idx]) ** 2) / len(X)
            yield f"{{round}} {number} · {{{half}}} · {{cost}} {cost:.3f}"


def components(_: None) -> Iterator[str]:
    """Pictures that took no part in the fit, over what K numbers recover of them."""
    [clothes] = lesson.loadArrays(ml.dataset("clothes"), "X")
    shown = clothes[[900, 901, 903, 904, 905]]
    for K in COMPONENTS:
        basis = ml.fitPCA(clothes[:900], K)
        back = basis.recover(basis.project(shown)).clip(0, 255)
        lesson.plotImages(np.vstack([shown, back]), [""] * 10, columns=5)
        yield f"K = {K} · {{variance_kept}} {basis.shares.sum():.1%}"


STARTS = {"{good_start}": [[3, 3], [6, 2], [8, 5]], "{bad_start}": [[2, 3], [6, 4], [7, 3]]}
ALPHAS = {f"α = {alpha}": alpha for alpha in (0.001, 0.01, 0.025, DIVERGING)}
# A toy follows the cell with this id on this page.
TOYS = {
    ("03_linear_regression", "fig-surface"): Toy("descent", "{step}", descent, ALPHAS, (2, 6)),
    ("08_regularization", "fig-lambdas"): Toy("lambda", "λ", boundary, {"": None}, (0, 8)),
    ("17_svm", "fig-sigma"): Toy(
        "svm", "σ", margin, {f"C = {C}": C for C in (0.1, 1, 100)}, (1, 3)
    ),
    ("19_kmeans", "fig-cost"): Toy("kmeans", "{step}", rounds, STARTS, (0, 0)),
    ("20_pca", "fig-recovered"): Toy("pca", "K", components, {"": None}, (0, 5)),
}


def draw(folder: Path) -> None:
    """Save every frame, and beside them their read-outs."""
    plt.switch_backend("agg")
    folder.mkdir(parents=True)
    for toy in TOYS.values():
        runs: list[list[dict[str, str]]] = [[] for _ in toy.choices]
        for k, value in enumerate(toy.choices.values()):
            for at, text in enumerate(toy.frames(value)):
                figure, name = plt.gcf(), f"{toy.name}-{k}-{at}.webp"
                figure.set_size_inches(figure.get_size_inches() * 0.85)  # for larger lettering
                figure.savefig(folder / name, dpi=160, pil_kwargs={"quality": 82})
                plt.close(figure)
                runs[k].append({"src": name, "text": text})
        (folder / f"{toy.name}.json").write_text(json.dumps(runs), "utf-8")


def box(toy: Toy, say: dict[str, Any], folder: Path) -> str:
    """A toy's instructions, picture, controls and read-out."""
    runs = [
        [{"src": f"../assets/toys/{x['src']}", "text": x["text"].format_map(say)} for x in run]
        for run in json.loads((folder / f"{toy.name}.json").read_text("utf-8"))
    ]
    (choice, at), (width, height) = toy.first, Image.open(folder / f"{toy.name}-0-0.webp").size
    radios = [
        f'<label><input type="radio" name="{toy.name}" value="{k}"'
        f"{' checked' if k == choice else ''}> {label.format_map(say)}</label>"
        for k, label in enumerate(toy.choices)
        if label
    ]
    first = runs[choice][at]
    return (
        f'<div class="toy" id="play-{toy.name}" data-runs="{html.escape(json.dumps(runs))}">'
        f"<p><strong>{say['try_it']}</strong></p><p>{say[f'play_{toy.name}']}</p>"
        f'<img src="{first["src"]}" alt="{first["text"]}" width="{width}" height="{height}">'
        f'<div class="choices">{"".join(radios)}</div>'
        f'<label class="slider">{toy.slider.format_map(say)}'
        f' <input type="range" max="{len(runs[choice]) - 1}" value="{at}"></label>'
        f'<output aria-live="off">{first["text"]}</output></div>'
    )
