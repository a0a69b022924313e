"""A table's numbers, summed up by stretches so that a search for totals can pass over most."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcourse.core.arrays import Array, Integers
from mlcourse.reader.coincidence import ROUNDING
from mlcourse.reader.columns import onColumns

STRETCH = 1024  # rows: about as much arithmetic as one NumPy call's overhead
TOGETHER = 2**17  # numbers: short columns are taken in groups that fit the cache


def summary(block: Array) -> tuple[Array, Array]:
    """The sums of the numbers along the last axis, and their largest sizes."""
    sums = np.einsum("...i->...", block)  # twice as fast as block.sum
    if (gapped := np.isnan(sums)).any():
        sums[gapped] = np.nansum(block[gapped], axis=-1)
    high = np.fmax.reduce(block, axis=-1, initial=0)
    return sums, np.maximum(high, -np.fmin.reduce(block, axis=-1, initial=0))


def matches(block: Array, total: Array, largest: Array) -> Integers:
    """The candidates in a block of rows, given the sum and the largest size of those before it."""
    block = np.where(np.isnan(block), 0, block)
    size = np.abs(block)
    equal = np.abs(2 * block - total[:, None] - np.cumsum(block, axis=1)) <= ROUNDING * size
    some = equal.any(axis=1)  # few columns, which spares the slow search for records
    record = np.maximum.accumulate(np.column_stack([largest[some], size[some, :-1]]), axis=1)
    return np.flatnonzero((equal[some] & (size[some] > record)).any(axis=0))


@dataclass(frozen=True, kw_only=True)
class Stretches:
    """`V`, `sums` and `tops` have a row for each column of numbers."""

    V: Array
    edges: Integers  # the first row of each stretch, and then the end
    sums: Array
    tops: Array  # the largest size in each stretch

    def backwards(self) -> "Stretches":
        """The same table, from its last row to its first."""
        edges = self.edges[-1] - self.edges[::-1]
        return Stretches(
            V=self.V[:, ::-1], edges=edges, sums=self.sums[:, ::-1], tops=self.tops[:, ::-1]
        )

    def within(self, start: int, stop: int) -> list[int]:
        """The candidates before `stop`, found by looking at every row."""
        nothing = np.zeros(len(self.V))
        return (start + matches(self.V[:, start:stop], nothing, nothing)).tolist()

    def candidates(self, start: int) -> Iterator[int]:
        """The rows at which some column equals its sum since `start`, and outgrows that run."""
        first, count = int(self.edges.searchsorted(start, "right")), 1
        yield from self.within(start, self.edges[first])
        total, largest = summary(self.V[:, start : self.edges[first]])
        while first < len(self.edges) - 1:  # in growing steps, since the caller may stop early
            sums, tops = self.sums[:, first : first + count], self.tops[:, first : first + count]
            totals = np.cumsum(np.column_stack([total, sums]), axis=1)
            records = np.maximum.accumulate(np.column_stack([largest, tops]), axis=1)
            # A match has to cancel the total so far, with no more than one stretch's numbers.
            in_reach = np.abs(totals[:, :-1]) <= (STRETCH + 1) * tops
            hopeful = in_reach & (tops > records[:, :-1])
            for k in np.flatnonzero(hopeful.any(axis=0)):
                some, (low, high) = hopeful[:, k], self.edges[first + k : first + k + 2]
                found = matches(self.V[some, low:high], totals[some, k], records[some, k])
                yield from (low + found).tolist()
            total, largest, first, count = totals[:, -1], records[:, -1], first + count, 4 * count


def stretches(columns: list[Array]) -> Stretches:
    """Copy some columns of numbers into one matrix, and sum it up while it is in the cache."""
    n, m = len(columns), max(map(len, columns), default=0)
    edges = np.append(np.arange(0, m, STRETCH), m)
    V, sums, tops = np.empty((n, m)), np.empty((n, len(edges) - 1)), np.empty((n, len(edges) - 1))

    @np.errstate(all="ignore")  # each thread has a state of its own
    def fill(some: slice) -> None:
        block = np.stack(columns[some], out=V[some])
        whole = block[:, : edges[-2]].reshape(len(block), -1, STRETCH)
        sums[some, :-1], tops[some, :-1] = summary(whole)
        sums[some, -1], tops[some, -1] = summary(block[:, edges[-2] :])

    each = max(TOGETHER // (m + 1), 1)
    onColumns(fill, [slice(j, j + each) for j in range(0, n, each)], m)
    return Stretches(V=V, edges=edges, sums=sums, tops=tops)
