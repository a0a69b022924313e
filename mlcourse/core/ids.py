"""The ids of users and of items, and their places in a model's arrays."""

from collections.abc import Hashable, Iterable, Mapping, Set
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core import checked
from mlcourse.core.arrays import Array, Integers
from mlcourse.core.notices import warn

MOST_RATINGS = 50_000_000  # a fit then takes about 5 GB


def idList(ids: Any, name: str) -> list[Any]:
    """One id or a column of them, as a list of Python's own values."""
    if isinstance(ids, np.generic):
        ids = np.array([ids])
    elif isinstance(ids, str | bytes) or not isinstance(ids, Iterable):
        ids = [ids]
    if isinstance(ids, Set | Mapping):
        raise ValueError(
            f"{name} must be a list or an array, whose order pairs it with the others."
        )
    if hasattr(ids, "__array__"):
        if (ids := np.asarray(ids)).size != max(ids.shape, default=1):
            raise ValueError(f"{name} must be a column of ids, but its shape is {ids.shape}.")
        if ids.dtype.kind in "mM" and np.datetime_data(ids.dtype)[0] == "ns":
            coarse = ids.astype(f"{ids.dtype.char}8[us]")  # any finer, tolist gives bare integers
            if not np.array_equal(coarse, ids, equal_nan=True):
                raise ValueError(f"{name} holds times finer than a microsecond. Give them as text.")
            ids = coarse
        return ids.ravel().tolist()
    ids = list(ids)
    return idList(np.array(ids), name) if ids and isinstance(ids[0], np.datetime64) else ids


def distinct(ids: list[Any], name: str) -> list[Any]:
    """The different ids, in order of first appearance."""
    try:
        found = [x.item() if isinstance(x, np.generic) else x for x in dict.fromkeys(ids)]
    except TypeError as error:
        raise ValueError(
            f"Each of {name} must be an id such as a number or text: {error}."
        ) from None
    for x in found:
        if x is None or (x == x) is not True:  # NaN and pandas' NA are not equal to themselves
            raise ValueError(f"{name} has a missing id, {x!r}. Remove such rows first.")
    return found


class Ids(list[Any]):
    """Different ids, in a fixed order."""

    def __init__(self, ids: list[Any], name: str) -> None:
        super().__init__(distinct(ids, name))
        self.name, self.numbers = name, {x: k for k, x in enumerate(self)}

    @cached_property
    def spellings(self) -> dict[str, Any]:
        """The ids, by how they print."""
        return {str(x): x for x in self}

    def known(self, ids: list[Any]) -> Integers:
        """The places of ids that are all here."""
        return np.fromiter(map(self.numbers.__getitem__, ids), np.int64, len(ids))

    def places(self, ids: Any) -> Integers:
        """The place of each id, or -1 for a new one."""
        if isinstance(ids, tuple) and self and isinstance(self[0], tuple):
            ids = ids if all(isinstance(x, tuple) for x in ids) else [ids]  # one id, as ours are
        ids = idList(ids, self.name)
        for x in distinct(ids, self.name):
            # Otherwise "7" would silently be a stranger, where 7 was meant.
            if x not in self.numbers and str(x) in self.spellings:
                meant = self.spellings[str(x)]
                raise ValueError(f"The model's {self.name} include {meant!r}, but not {x!r}.")
        return np.array([self.numbers.get(x, -1) for x in ids], np.int64)

    def place(self, one: Hashable) -> int:
        """The place of one id, or -1."""
        return int(self.places([one])[0])

    def stored(self) -> list[Any]:
        """The ids, if JSON would give them back as they are."""
        if odd := set(map(type, self)) - {str, int, float, bool}:
            raise ValueError(
                f"Only text and numbers can be saved as ids, but {self.name} holds "
                f"{odd.pop().__name__} values. Convert them with str before fitting."
            )
        return list(self)


class Ratings(NamedTuple):
    """One rating for each pair that has any, in the order of the users' places."""

    users: Ids
    items: Ids
    user_places: Integers
    item_places: Integers
    values: Array


def codedRatings(users: Any, items: Any, ratings: ArrayLike) -> Ratings:
    """Three columns, checked and numbered. Several ratings of one pair count as their mean."""
    values = checked.numbers(ratings, "ratings", lazy=True)
    checked.atMost(values.size, MOST_RATINGS, "ratings")
    values = checked.squarable(checked.vector(values, "ratings"))
    users, items = idList(users, "users"), idList(items, "items")
    if not len(users) == len(items) == len(values):
        raise ValueError(
            f"users, items and ratings need one entry for each rating, but they have "
            f"{len(users):,}, {len(items):,} and {len(values):,}."
        )
    user_ids, item_ids = Ids(users, "users"), Ids(items, "items")
    codes = user_ids.known(users) * len(item_ids) + item_ids.known(items)
    pairs, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
    if len(again := np.flatnonzero(counts[which] > 1)):
        warn(
            f"{np.count_nonzero(counts > 1):,} pairs are rated more than once, such as user "
            f"{users[again[0]]!r} and item {items[again[0]]!r}. Each counts once, with its mean."
        )
    return Ratings(
        users=user_ids,
        items=item_ids,
        user_places=pairs // len(item_ids),
        item_places=pairs % len(item_ids),
        values=np.bincount(which, values) / counts,
    )
