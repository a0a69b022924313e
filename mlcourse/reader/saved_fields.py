"""Check the fields that every kind of saved model has."""

from dataclasses import replace
from typing import Any

from mlcourse.core import checked
from mlcourse.core.arrays import Array
from mlcourse.reader.coding import Coding
from mlcourse.reader.features import Feature
from mlcourse.reader.target import Target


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
            require(listOf(int | float, target.labels) and listOf(int, target.codes), "labels")
            require(len(target.labels or []) == len(target.codes or []), "labels")
            require(set(target.codes or []) <= set(range(len(target.classes))), "codes")
    features = list(map(featureOf, fields["features"]))
    coding = replace(Coding(**fields), features=features, target=target)
    require(isinstance(coding.named, bool), "named")
    require(listOf(int, coding.places) and len(coding.places) >= len(features), "places")
    require(all(place in range(coding.width) for place in coding.places), "places")
    return coding


def columnsOf(fields: dict[str, Any], width: int, num_classes: int | None = None) -> dict[str, Any]:
    """The names and the coding of a model of so many features."""
    names, coding = fields["names"], None
    require(names is None or (listOf(str, names) and len(names) == width), "names")
    if fields["coding"] is not None:
        coding = codingOf(fields["coding"], num_classes)
        require(coding.names() == names, "coding")
    return {"names": names, "coding": coding}
