"""Find totals, subtotals and rows of statistics by their arithmetic, whatever they are called."""

import math
import warnings
from dataclasses import dataclass

import numpy as np

from mlcourse.core.arrays import Array, Integers
from mlcourse.core.options import option
from mlcourse.reader.coincidence import ODD, ROUNDING, Ending, sumChance
from mlcourse.reader.columns import Table
from mlcourse.reader.stretches import Stretches, stretches

SURE = 1e-4  # the chance of a coincidence, below which we take a row for a total
DOUBTFUL = 1e-3  # the chance below which we ask
AFTER_TOTAL = 1e-3  # how much likelier a row of statistics is in a table that has a total
NEARLY = 0.25  # relative: a total of more rows than the file lists, or one that is out of date
STANDS_OUT = 3  # times the largest of the other rows
SUMMARY_ROWS = 10  # at either end, that may be statistics
NEARBY = 256  # rows: the most that a small run has, and that a first or last row is compared with
MOST_GROUPS = 1000  # subtotals that a higher total may add up, short of all of them


def runTotals(numbers: Stretches, small: bool) -> dict[int, float]:
    """The rows that add up the run above them, or several such runs, with their chances.

    Runs that are `small` are too short to convince one by one, so every column must add up.
    """
    found: dict[int, float] = {}
    V = numbers.V
    m, sizes = V.shape[1], np.abs(V[:, :NEARBY])
    start = 1 if m > 1 and (sizes[:, 0] > np.fmax.reduce(sizes[:, 1:], axis=1)).all() else 0
    starts = [start]  # a grand total on top belongs to no run
    while start < m:
        for row in numbers.within(start, start + NEARBY) if small else numbers.candidates(start):
            chance = sumChance(V[:, row], V[:, start:row], strict=small)
            if chance < (1 if small else SURE):
                break
        else:
            break
        found[row], start = chance, row + 1
        while start < m and (chance := groupChance(V, start, starts, found)) < 1:
            found[start], start = chance, start + 1
        starts.append(start)
    return found


def groupChance(V: Array, row: int, starts: list[int], found: dict[int, float]) -> float:
    """As sumChance, for a row under a subtotal that may add up several runs."""
    j = int(np.nan_to_num(np.abs(V[:, row])).argmax())
    if len(starts) < 2 or not abs(V[j, row]) > abs(np.nan_to_num(V[j, row - 1])):
        return 1.0
    for first in dict.fromkeys([*starts[-2:-MOST_GROUPS:-1], starts[0]]):
        parts = V[:, [k for k in range(first, row) if k not in found]]
        if (chance := sumChance(V[:, row], parts, strict=True)) < 1:
            return chance
        if abs(np.nansum(parts[j])) > abs(V[j, row]):
            break
    return 1.0


@dataclass
class Search:
    """The rows of a table that have not been found to be totals, and those that have."""

    table: Table
    numbers: Stretches
    rows: Integers
    found: list[int]
    doubtful: list[int]

    @property
    def V(self) -> Array:
        return self.numbers.V

    def labelled(self, at: int) -> bool:
        """Whether a row has a place for a label: a cell that is text or empty."""
        return not all(column.holdsAmount(int(self.rows[at])) for column in self.table.columns)

    def labelIsOdd(self, at: int) -> bool:
        """Whether a row's label is the only one of its kind, among numbers or repeated levels."""
        row, neighbour = int(self.rows[at]), int(self.rows[len(self.rows) // 2])
        for column in self.table.columns:
            if not column.parsed and not column.holdsAmount(row):
                codes, texts = column.distinct
                usual = 2 * len(texts) < len(codes) or column.holdsAmount(neighbour)
                if usual and np.count_nonzero(codes == codes[row]) == 1:
                    return True
        return False

    def take(self, places: list[int]) -> None:
        """Move some rows to the totals."""
        if places:
            self.found += self.rows[places].tolist()
            self.numbers = stretches(list(np.delete(self.V, places, axis=1)))
            self.rows = np.delete(self.rows, places)

    def runs(self) -> None:
        """Totals directly below their rows, and then those directly above."""
        for step in (1, -1):
            for small in (True, False):
                order = range(len(self.rows))[::step]
                found = runTotals(self.numbers if step == 1 else self.numbers.backwards(), small)
                places = [order[at] for at in found]
                chance = math.prod(set(found.values()))  # a pattern that repeats is no new evidence
                if small and (len(found) < 2 or not all(map(self.labelled, places))):
                    continue
                # Totals account for a table to its end. Matches that stop short of it are suspect.
                if chance < SURE and max(found) + SUMMARY_ROWS >= len(order):
                    self.take(places)
                elif chance < SURE**3 and not small:
                    self.doubtful += self.rows[places].tolist()

    def grand(self) -> None:
        """A total of all the other rows, anywhere: sorting a sheet moves it."""
        totals = self.numbers.sums.sum(axis=1)
        j = int(np.abs(totals).argmax())
        half, margin = totals[j] / 2, ROUNDING * abs(totals[j]) / 2
        if self.numbers.tops[j].max() < abs(half) - margin:
            return
        halves = np.flatnonzero((self.V[j] > half - margin) & (self.V[j] < half + margin))
        for at in halves[:SUMMARY_ROWS]:
            if sumChance(self.V[:, at], np.delete(self.V, at, axis=1)) < SURE:
                self.take([at])
                return

    def statistics(self) -> None:
        """Labelled rows at either end that hold the others' mean, deviation and so on."""
        for step in (1, -1):
            V, order = self.V[:, ::step], range(len(self.rows))[::step]
            most = min(SUMMARY_ROWS, (len(order) - 1) // 2)
            most = next((k for k in range(most) if not self.labelled(order[-1 - k])), most)
            ending = Ending(V, most)
            for cut in range(len(order) - most, len(order)):
                chance = ending.chance(cut)
                if chance < 1 and self.found:
                    chance *= AFTER_TOTAL
                elif chance < 1 and self.labelIsOdd(order[cut]):
                    chance *= ODD
                if chance < SURE:
                    self.take(list(order[cut:]))
                    break
                if chance < DOUBTFUL:
                    self.doubtful += self.rows[list(order[cut:])].tolist()

    def nearTotals(self) -> None:
        """A first or last row that dwarfs the others and is nearly their sum."""
        for at, parts in [(0, self.V[:, 1:]), (-1, self.V[:, :-1])]:
            row = self.V[:, at]
            given = np.isfinite(row)
            beside = np.fmax.reduce(np.abs(parts[:, :NEARBY]), axis=1, initial=0)
            if 2 * np.count_nonzero(np.abs(row) > STANDS_OUT * beside) > np.count_nonzero(given):
                large = np.abs(row) > STANDS_OUT * np.fmax.reduce(np.abs(parts), axis=1, initial=0)
                near = np.abs(row - np.nansum(parts, axis=1)) < NEARLY * np.abs(row)
                if 2 * np.count_nonzero(large & near) > np.count_nonzero(given):
                    self.doubtful.append(int(self.rows[at]))


def totalRows(table: Table, numbers: Stretches, choice: str | None) -> list[int]:
    """The rows to leave out, given the table's columns of numbers and the user's choice."""
    if choice == "keep" or not len(numbers.V):
        return []
    every = np.arange(len(table.records))
    search = Search(table=table, numbers=numbers, rows=every, found=[], doubtful=[])
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):  # about empty columns
        search.runs()
        search.grand()
        search.statistics()
        search.nearTotals()
    doubtful = sorted(set(search.doubtful) - set(search.found))
    if doubtful and choice is None:
        raise ValueError(
            f"Line {table.lines(doubtful)} may be data, or a total or average of the rest. "
            f"Say which with {option('totals', 'keep')} or {option('totals', 'skip')}."
        )
    rows = sorted(search.found + doubtful)
    if rows:
        keep = option("totals", "keep")
        table.notes.append(f"Skipped totals and averages: lines {table.lines(rows)}; see {keep}.")
    return rows
