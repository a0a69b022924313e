"""Read a model that model.save wrote, checking every field."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.core import checked
from mlcourse.core.model_file import readFields
from mlcourse.core.storage import FilePath
from mlcourse.reader.saved_fields import columnsOf, listOf, numbers, require
from mlcourse.reader.saved_kinds import READERS
from mlcourse.solver.expansion import Expansion
from mlcourse.solver.models import LinearModel, LogisticModel, Model, OneVsAllModel

KINDS = {kind.kind: kind for kind in (LinearModel, LogisticModel, OneVsAllModel)}


def expansionOf(fields: dict[str, Any]) -> Expansion:
    """The saved terms."""
    origin = numbers(fields, "origin", (len(fields["origin"]),))
    terms = [(), *map(tuple, fields["terms"])]
    degree, seen = checked.count(fields["degree"], "degree", least=1), {terms[0]}
    for term in terms[1:]:
        require(listOf(int, list(term)) and term not in seen and term[:-1] in seen, "terms")
        require(len(term) <= degree and term[-1] in range(len(origin)), "terms")
        seen.add(term)
    if degree == 1:
        require(terms[1:] == [(j,) for j in range(len(origin))] and not origin.any(), "terms")
    return Expansion(degree=degree, terms=terms, origin=origin)


def modelOf(fields: dict[str, Any]) -> Model:
    """The model that some fields describe."""
    require(fields["kind"] in KINDS, "kind")
    kind, expansion = KINDS[fields["kind"]], expansionOf(fields)
    each = (len(fields["raw_theta"]),) if kind is OneVsAllModel else ()
    n, width = len(expansion.terms) - 1, len(expansion.origin)
    require(isinstance(fields["converged"], bool), "converged")
    num_classes = (each or (2,))[0] if kind.classifies else None
    sigma = numbers(fields, "sigma", (n,))
    require(np.all(sigma > 0), "sigma")
    return kind(
        raw=numbers(fields, "raw_theta", (*each, n + 1)),
        cost=kind.gather(numbers(fields, "cost", each).ravel().tolist()),
        converged=fields["converged"],
        lam=checked.scalar(fields["lambda"], "lambda"),
        rows=checked.count(fields["rows"], "rows", least=1),
        expansion=expansion,
        mu=numbers(fields, "mu", (n,)),
        sigma=sigma,
        threshold=checked.probability(fields["threshold"], "threshold"),
        **columnsOf(fields, width, num_classes),
    )


def loadModel(path: FilePath) -> Any:
    """The model of any kind that save or mlcourse fit --save wrote. Loading it runs no code.

    Parameters
    ----------
    path : str or Path
        The JSON file.

    Returns
    -------
    Model, Network, SVM, Clusters, Basis or Taste
        The model as it was saved.

    Examples
    --------
    >>> ml.fitLinear([[0], [1]], [1, 3]).save("line.json")
    >>> ml.loadModel("line.json").predict([[2]]).round(6).tolist()
    [5.0]
    """
    path = Path(path).expanduser()
    fields = readFields(path)
    try:
        return READERS.get(fields["kind"], modelOf)(fields)
    except KeyError as error:
        raise ValueError(f"{path} is damaged: it lacks the field {error}.") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"{path} is damaged: {str(error).rstrip('.')}.") from None
