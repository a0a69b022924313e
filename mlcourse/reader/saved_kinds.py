"""Read the saved models that do not come from regression, checking every field."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core import checked
from mlcourse.core.fitted import Fitted
from mlcourse.core.ids import Ids
from mlcourse.deep import Network
from mlcourse.reader.saved_fields import columnsOf, listOf, numbers, require
from mlcourse.solver.clusters import Clusters
from mlcourse.solver.components import Basis
from mlcourse.solver.machine import SVM
from mlcourse.solver.taste import Taste

Fields = dict[str, Any]


def networkOf(fields: Fields) -> Network:
    """A saved network."""
    classes, width = fields["classes"], len(fields["mu"])
    require(listOf(str, classes) or listOf(int | float, classes), "classes")
    require(len(set(classes)) == len(classes) > 1, "classes")
    Thetas, inputs = [], width
    for values in fields["layers"]:
        Thetas.append(numbers({"layers": values}, "layers", (len(values), inputs + 1)))
        inputs = len(values)
    require(Thetas and inputs == len(classes), "layers")
    return Network(
        Thetas=Thetas,
        mu=numbers(fields, "mu", (width,)),
        gain=numbers(fields, "gain", (width,)),
        limit=numbers(fields, "limit", (width,)),
        classes=np.array(classes),
        history=checked.vector(fields["history"], "history"),
        **columnsOf(fields, width),
    )


def machineOf(fields: Fields) -> SVM:
    """A saved support vector machine."""
    support = checked.indices(fields["support"], "support", 2**53)
    w, vectors, sigma = None, None, None
    if fields["sigma"] is None:
        width = len(w := checked.vector(fields["w"], "w"))
    else:
        sigma = checked.scalar(fields["sigma"], "sigma", positive=True)
        width = checked.matrix(fields["vectors"], "vectors").shape[1]
        vectors = numbers(fields, "vectors", (len(support), width))
    return SVM(
        b=float(numbers(fields, "b", ())),
        sigma=sigma,
        w=w,
        vectors=vectors,
        weights=numbers(fields, "weights", support.shape),
        support=support,
        **columnsOf(fields, width),
    )


def clustersOf(fields: Fields) -> Clusters:
    """Saved clusters."""
    K, width = checked.matrix(fields["centroids"], "centroids").shape
    return Clusters(
        centroids=checked.centroids(numbers(fields, "centroids", (K, width)), width),
        labels=checked.indices(fields["labels"], "labels", K),
        cost=checked.scalar(fields["cost"], "cost"),
        **columnsOf(fields, width),
    )


def basisOf(fields: Fields) -> Basis:
    """Saved principal components."""
    width, K = len(fields["mu"]), len(fields["variances"])
    require(np.all((sigma := numbers(fields, "sigma", (width,))) > 0), "sigma")
    return Basis(
        U=numbers(fields, "U", (width, K)),
        variances=numbers(fields, "variances", (K,)),
        shares=numbers(fields, "shares", (K,)),
        mu=numbers(fields, "mu", (width,)),
        sigma=sigma,
        **columnsOf(fields, width),
    )


def tasteOf(fields: Fields) -> Taste:
    """A saved recommender."""
    users, items = Ids(fields["users"], "users"), Ids(fields["items"], "items")
    require(users == fields["users"] and items == fields["items"], "ids")
    require(listOf(list, fields["rated"]) and len(fields["rated"]) == len(users), "rated")
    rated = checked.indices([at for some in fields["rated"] for at in some], "rated", len(items))
    features = checked.matrix(fields["X"], "X").shape[1]
    lowest, highest = (float(numbers(fields, name, ())) for name in ("lowest", "highest"))
    require(lowest <= highest, "lowest")
    return Taste(
        users=users,
        items=items,
        mean=float(numbers(fields, "mean", ())),
        lowest=lowest,
        highest=highest,
        user_offsets=numbers(fields, "user_offsets", (len(users),)),
        item_offsets=numbers(fields, "item_offsets", (len(items),)),
        Theta=numbers(fields, "Theta", (len(users), features)),
        X=numbers(fields, "X", (len(items), features)),
        rated=np.split(rated, np.cumsum([len(some) for some in fields["rated"]])[:-1]),
    )


READERS: dict[str, Callable[[Fields], Fitted | Taste]] = {
    "network": networkOf,
    "svm": machineOf,
    "clusters": clustersOf,
    "components": basisOf,
    "ratings": tasteOf,
}
