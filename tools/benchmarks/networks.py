"""fitNetwork beside scikit-learn's MLPClassifier, with the same layers, batches and epochs."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.datasets import make_classification
from sklearn.neural_network import MLPClassifier

import mlcourse as ml
from mlcourse.core.arrays import Array
from mlcourse.lesson import loadDigits

from .timing import Result, best_time

SEEDS = range(3)  # over which accuracy is averaged


def problems() -> Iterator[tuple[str, Array, Array, tuple[int, ...]]]:
    """Each case's name, rows scaled as the peer needs them, labels and hidden layers."""
    images, digit = loadDigits(ml.dataset("digits"))
    yield "digits", images, digit.astype(float), (25,)
    yield "digits", images, digit.astype(float), (128, 64)
    yield (
        "full-size digits",
        ml.loadData(ml.dataset("digits"))[0] / 255,
        digit.astype(float),
        (300,),
    )
    for m, hidden in [(1000, (25,)), (100_000, (25,)), (100_000, (64, 64, 64))]:
        X, y = make_classification(m, 30, n_informative=15, n_classes=5, random_state=1)
        yield "synthetic", X, y, hidden


def run() -> Iterator[Result]:
    """Twenty epochs in batches of 200, on four fifths of the rows, in both precisions."""
    for name, X, y, hidden in problems():
        held = ml.kFolds(y, 5, stratify=True) == 0
        peer = partial(MLPClassifier, hidden, max_iter=20, batch_size=200, n_iter_no_change=20)
        rows, labels = X[~held], y[~held]
        ours = [ml.fitNetwork(rows, labels, hidden, seed=seed).predict(X[held]) for seed in SEEDS]
        theirs = [peer(random_state=seed).fit(rows, labels).predict(X[held]) for seed in SEEDS]
        right, peer_right = (np.mean(np.array(guesses) == y[held]) for guesses in (ours, theirs))
        sizes = "-".join(map(str, [X.shape[1], *hidden, len(np.unique(y))]))
        for kind in ("float64", "float32"):
            given = rows.astype(kind)
            yield Result(
                case=f"{name}, {len(labels):,} rows, {sizes}, {kind}; {right:.1%} right",
                ours=best_time(partial(ml.fitNetwork, given, labels, hidden)),
                rival=f"MLPClassifier; {peer_right:.1%} right",
                theirs=best_time(partial(peer(random_state=0).fit, given, labels)),
            )
