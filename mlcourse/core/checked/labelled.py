"""The arguments of SVMs, and messages of text."""

from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from typing import Any

from numpy.typing import ArrayLike

from mlcourse.core.arrays import Array
from mlcourse.core.checked.general import atMost, targets, vector

LONGEST_TEXT = 10_000_000  # characters: several novels


def twoPoints(x1: ArrayLike, x2: ArrayLike) -> tuple[Array, Array]:
    """Two vectors of equal length."""
    x1, x2 = vector(x1, "x1"), vector(x2, "x2")
    if len(x1) != len(x2):
        raise ValueError(f"x1 has {len(x1)} entries but x2 has {len(x2)}.")
    return x1, x2


def bothClasses(y: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Labels 0 and 1, with some of each."""
    y = targets(y, shape, binary=True)
    if y.min() == y.max():
        raise ValueError(
            f"Every label in y is {y[0]:g}, but a boundary needs rows of both classes."
        )
    return y


def text(value: Any) -> str:
    """One message."""
    if not isinstance(value, str):
        hint = " Decode it first." if isinstance(value, bytes) else ""
        raise ValueError(f"A message must be text, not {type(value).__name__}.{hint}")
    atMost(len(value), LONGEST_TEXT, "characters in the message")
    return value


def several(value: Any, name: str) -> tuple[str, ...]:
    """The entries of a list of texts."""
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        raise ValueError(f"{name} must be a list of texts in order, not a {type(value).__name__}.")
    if hasattr(value, "columns"):  # iterating over a DataFrame gives its column names
        raise ValueError(f"{name} must be one column of the table, such as table['text'].")
    entries = tuple(value)
    if not all(issubclass(kind, str) for kind in set(map(type, entries))):
        k = next(k for k, entry in enumerate(entries) if not isinstance(entry, str))
        raise ValueError(f"{name}[{k}] must be text, not {type(entries[k]).__name__}.")
    return entries


@lru_cache(maxsize=4)  # every message of a set comes with the same vocabulary
def wordPlaces(words: tuple[str, ...]) -> dict[str, int]:
    """The place of each word in a vocabulary."""
    places: dict[str, int] = {}
    for k, word in enumerate(words):
        if places.setdefault(word, k) != k:
            raise ValueError(f"The vocabulary has {word!r} twice, at {places[word]} and {k}.")
    return places
