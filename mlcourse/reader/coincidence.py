"""The chance that a row of data would look like a total or an average by coincidence."""

# 3 follows 1 and 2 in many a table. So every match is weighed by its chance, which is small for
# long runs and many digits. A matrix here has a row for each of the table's columns of numbers.

import math
from functools import cache

import numpy as np

from mlcourse.core.arrays import Array

ROUNDING = 1e-3  # relative: a total of rounded parts is this near their sum
ROUNDED_MEAN = 1e-2  # relative: an average is often written with three digits
UNSUMMED = 10  # how much likelier a coincidence is for each column that does not add up
MOST_HALVINGS = 50  # keeps a chance from underflowing
ODD = 0.03  # the chance of a row of data that differs in form from the rest
PEAK = 0.4  # the height of the normal density at its mean
HALF_STEP = 0.51  # of its last digit: how far a rounded statistic is from the true one
MOST_DECIMALS = 6
GRAIN_FROM = 200  # values are enough to show their last digit


def grain(values: Array) -> float:
    """The largest step of which all these values are multiples."""
    values = values[np.isfinite(values)][:GRAIN_FROM]
    scaled = values * 10**MOST_DECIMALS
    if not len(values) or np.abs(scaled).max() > 2**62:
        return 1.0
    return max(int(np.gcd.reduce(np.round(scaled).astype(np.int64))), 1) / 10**MOST_DECIMALS


def jointChance(chances: list[float], unexplained: int) -> float:
    """The chance of all these matches. Equal chances come from copied or proportional columns."""
    if not chances:
        return 1.0
    different = {round(math.log(chance), 6) for chance in chances}
    ways = math.lgamma(len(chances) + unexplained + 1) - math.lgamma(len(chances) + 1)
    return math.exp(min(sum(different) + ways - math.lgamma(unexplained + 1), 0))


def sumChance(row: Array, parts: Array, strict: bool = False) -> float:
    """The chance that a row of data is this much like the total of some parts, by column."""
    if parts.shape[1] < 2:
        return 1.0
    low, high = np.fmin.reduce(parts, axis=1), np.fmax.reduce(parts, axis=1)
    largest, miss = np.fmax(np.abs(low), np.abs(high)), np.abs(row - np.nansum(parts, axis=1))
    size = np.fmax(np.abs(row), largest)
    # A value that repeats the largest part says nothing: the other parts may be mere zeros.
    given = np.isfinite(row) & (largest > 0) & (np.abs(np.abs(row) - largest) > 2 * ROUNDING * size)
    matches = given & (miss <= ROUNDING * size)
    # A total's row may hold an average, or go on with the row numbers, in its other columns.
    given &= matches | (np.abs(row - np.nanmean(parts, axis=1)) > ROUNDED_MEAN * size)
    others = int(np.count_nonzero(given & ~matches))
    outside = np.count_nonzero(given & ~matches & ((row < low) | (row > high)))
    agreeing = int(np.count_nonzero(matches))
    if (strict and (others or agreeing < 2)) or 2 * outside > agreeing:
        return 1.0
    chances = []
    for j in np.flatnonzero(matches):
        excess = max(abs(row[j]) / largest[j] - 1, 0)
        rarity = 0.5 ** min(excess, MOST_HALVINGS)  # of a value that large
        chances.append(min((2 * miss[j] + grain(parts[j])) / size[j], 1) * rarity)
    return min(jointChance(chances, others) * UNSUMMED ** min(others, agreeing + 1), 1)


class Ending:
    """The last rows of a table, which may be statistics of those before them."""

    def __init__(self, V: Array, most: int) -> None:
        self.V, self.first = V, V.shape[1] - most
        self.moments = cache(self.sums)

    def sums(self, j: int) -> tuple[float, int, float]:
        """A column's mean, count and squared deviations, before the rows in question."""
        values = self.V[j, : self.first]
        if not np.isfinite(mean := values.mean()):
            values = values[np.isfinite(values)]
            mean = values.mean()
        deviations = values - mean
        return mean, len(values), np.einsum("i,i", deviations, deviations)

    def telling(self, j: int, cut: int) -> list[float]:
        """The deviations, variance, sum and mean before a row: values that data seldom equal."""
        centre, count, squares = self.moments(j)
        more = self.V[j, self.first : cut] - centre
        more = more[np.isfinite(more)]
        count += len(more)
        squares += more @ more - more.sum() ** 2 / count
        mean, variance = centre + more.sum() / count, squares / (count - 1)
        return [np.sqrt(variance), np.sqrt(squares / count), variance, mean * count, mean]

    def others(self, j: int, cut: int) -> list[float]:
        """The median, the extremes and the count, which only ever accompany the telling ones."""
        values = self.V[j, :cut][np.isfinite(self.V[j, :cut])]
        return (
            [np.median(values), values.min(), values.max(), len(values)]
            if len(values)
            else [np.nan] * 4
        )

    def match(self, row: int, cut: int, telling: bool) -> tuple[int, float] | None:
        """Which statistic a row equals in every column, and the chance that it would."""
        kinds, chances = None, []
        for j in np.flatnonzero(np.isfinite(self.V[:, row])).tolist():
            above = self.V[j, : min(cut, GRAIN_FROM)]
            step = grain(np.append(self.V[j, row], above))
            values = self.telling(j, cut) if telling else self.others(j, cut)
            near = {k for k, x in enumerate(values) if abs(x - self.V[j, row]) <= HALF_STEP * step}
            kinds = near if kinds is None else kinds & near
            if not kinds:
                return None
            if telling:
                chances.append(PEAK * step / values[0])
                if step < grain(above) and ODD not in chances:  # more decimals than any datum
                    chances.append(ODD)
        return (min(kinds), jointChance([c for c in chances if c < 1], 0)) if kinds else None

    def chance(self, cut: int) -> float:
        """The chance that the rows from one on would each equal a different statistic."""
        rows = range(cut, self.V.shape[1])
        found = {row: match for row in rows if (match := self.match(row, cut, telling=True))}
        if not found or len({kind for kind, _ in found.values()}) < len(found):
            return 1.0
        if not all(row in found or self.match(row, cut, telling=False) for row in rows):
            return 1.0
        return math.prod(chance for _, chance in found.values())
