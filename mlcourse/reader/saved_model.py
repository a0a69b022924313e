"""Read a model that model.save wrote, checking every field."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.core import checked
from mlcourse.core.arrays import Array
from mlcourse.core.model_file import readFields
from mlcourse.core.storage import FilePath
from mlcourse.reader.coding import Coding
from mlcourse.reader.features import Feature
from mlcourse.reader.target import Target
from mlcourse.solver.expansion import Expansion
from mlcourse.solver.models import LinearModel, LogisticModel, Model, OneVsAllModel

KINDS = {kind.kind: kind for kind in (LinearModel, LogisticModel, OneVsAllModel)}


def require(condition: object, field: str) -> None:
    """Refuse a field that no model could have."""
    if not condition:
        raise ValueError(f"its {field} cannot be right")


def listOf(kind: Any, values: Any) -> bool:
    """Whether something is a list of one type."""
    return isinstance(values, list) and all(isinstance(value, kind) for value in values)


def numbers(fields: dict[str, Any], name: str, shape: tuple[int, ...]) -> Array:
    """A field of finite numbers."""
    values = checked.finite(checked.numbers(fields[name], name), name)
    require(values.shape == shape, name)
    return values


def featureOf(fields: dict[str, Any]) -> Feature:
    """One saved feature."""
    feature = Feature(**fields)
    require(listOf(str, [feature.name, feature.unit, *feature.aliases, *feature.missing]), "names")
    require(feature.decimal in (None, ".", ","), "decimal")
    require(feature.levels is None or listOf(str, feature.levels), "levels")
    if feature.fill is not None:
        numbers(fields, "fill", ())
        require(feature.levels is None or feature.fill in range(len(feature.levels)), "fill")
    return feature


def codingOf(fields: dict[str, Any], num_classes: int | None) -> Coding:
    """The saved coding, for a model of this many classes."""
    target = None
    if fields["target"] is not None:
        target = Target(**fields["target"] | {"feature": featureOf(fields["target"]["feature"])})
        if target.classes is not None:
            require(listOf(str, target.classes), "classes")
            require(num_classes in (None, len(target.classes)), "classes")
    features = list(map(featureOf, fields["features"]))
    coding = replace(Coding(**fields), features=features, target=target)
    require(listOf(int, coding.places) and len(coding.places) >= len(features), "places")
    require(all(place in range(coding.width) for place in coding.places), "places")
    return coding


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
    kind, expansion, names = KINDS[fields["kind"]], expansionOf(fields), fields["names"]
    each = (len(fields["raw_theta"]),) if kind is OneVsAllModel else ()
    n, width = len(expansion.terms) - 1, len(expansion.origin)
    require(names is None or (listOf(str, names) and len(names) == width), "names")
    require(isinstance(fields["converged"], bool), "converged")
    coding = None
    if fields["coding"] is not None:
        coding = codingOf(fields["coding"], (each or (2,))[0] if kind.classifies else None)
        require(coding.names() == names, "coding")
    sigma = numbers(fields, "sigma", (n,))
    require(np.all(sigma > 0), "sigma")
    return kind(
        raw=numbers(fields, "raw_theta", (*each, n + 1)),
        cost=kind.gather(numbers(fields, "cost", each).ravel().tolist()),
        converged=fields["converged"],
        lam=checked.scalar(fields["lambda"], "lambda"),
        rows=checked.count(fields["rows"], "rows", least=1),
        names=names,
        expansion=expansion,
        mu=numbers(fields, "mu", (n,)),
        sigma=sigma,
        threshold=checked.probability(fields["threshold"], "threshold"),
        coding=coding,
    )


def loadModel(path: FilePath) -> Model:
    """The model that model.save or mlcourse fit --save wrote. Loading it runs no code."""
    path = Path(path).expanduser()
    fields = readFields(path)
    try:
        return modelOf(fields)
    except KeyError as error:
        raise ValueError(f"{path} is damaged: it lacks the field {error}.") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"{path} is damaged: {str(error).rstrip('.')}.") from None
