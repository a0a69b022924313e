"""Find a table's header and its first row of data, among the records at the top of a sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, zip_longest

from mlcourse.core.options import option
from mlcourse.reader.cells import DATE, filled, isAmount, isMark, isNumber, key

Rows = list[list[str]]
TOP_ROWS, TOP_CELLS, FEWEST_ROWS = 200, 20_000, 12  # with several cells each, that are looked at
MOST_ABOVE = 10_000  # records that may stand above a table
TYPICAL = 20  # rows at the end of the top, which show what the columns hold
YEARS = range(1800, 2101)
MANY_YEARS = 5  # in order; so many are no coincidence, whatever their steps
LEAST_POINTED = 5  # rows of decimals, above which a row of whole numbers stands out
COMMENT = re.compile(r"(#|%|//)+( |$)")
RULE = re.compile(r"[-=_*+|:]{3,}")


def top(records: Iterator[list[str]]) -> Rows:
    """The first records. Blank lines, titles and comments do not use up the allowance."""
    rows: Rows = []
    counted, cells = 0, 0
    for row in records:
        rows.append(row)
        if len(filled(row)) > 1 and not isNote(row):
            counted, cells = counted + 1, cells + len(row)
        enough = counted >= TOP_ROWS or (cells > TOP_CELLS and counted >= FEWEST_ROWS)
        if enough or len(rows) > MOST_ABOVE:
            break
    return rows


def firstCell(row: list[str]) -> str:
    """The first cell that holds something, found without reading the rest."""
    return next(filter(None, map(str.strip, row)), "")


def isNote(row: list[str]) -> bool:
    """Whether a row is a comment, or a rule drawn with dashes."""
    first = firstCell(row)
    if not first:
        return False
    if COMMENT.match(first) or all(map(RULE.fullmatch, filter(None, map(str.strip, row)))):
        return True
    # Without the space it may be a cell, such as #12 or #N/A.
    return first.startswith(("#", "%", "//")) and len(filled(row)) == 1 and not isMark(first)


def isRemark(row: list[str]) -> bool:
    """Whether a row is a note, or begins with a label such as "Source:"."""
    return isNote(row) or key(firstCell(row)).endswith(":")


class Layout:
    """What the columns at the top of a sheet hold, and so which rows above the data name them."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.cells = rows, cache(self.sortCells)
        sizes = {i: len(filled(row)) for i, row in enumerate(rows) if filled(row)}
        if not sizes:
            raise ValueError("The file has no data.")
        counts = Counter(size for i, size in sizes.items() if not isNote(rows[i])) or Counter([1])
        self.width = max(counts, key=lambda n: (counts[n] * min(n, 2), n))
        self.full = [i for i in sizes if sizes[i] >= min(self.width, max(2, self.width / 2))]
        plain = [i for i in self.full if not isNote(rows[i])]
        typical = zip_longest(*(rows[i] for i in plain[len(plain) // 2 :][-TYPICAL:]), fillvalue="")
        given = [[cell for cell in column if not isMark(cell)] for column in typical]
        self.numeric = {
            j for j, cells in enumerate(given) if 2 * sum(map(isAmount, cells)) > len(cells)
        }
        self.unitless = {j for j in self.numeric if any(map(isNumber, given[j]))}

    def sortCells(self, i: int) -> tuple[list[str], list[str]]:
        """A row's numbers and its words, in the columns that hold numbers."""
        numbers: list[str] = []
        words: list[str] = []
        for j, cell in enumerate(self.rows[i]):
            if j in self.numeric and not isMark(cell):
                is_number = isNumber(cell) if j in self.unitless else isAmount(cell)
                (numbers if is_number else words).append(cell)
        return numbers, words

    def isClean(self, i: int) -> bool:
        """Whether a row has numbers wherever they belong."""
        numbers, words = self.cells(i)
        return bool(numbers) and not words and not isRemark(self.rows[i])

    def isDamaged(self, i: int, clean: int) -> bool:
        """Whether a row of words is data: it has a date, or text that recurs in its column."""
        for j, cell in enumerate(self.rows[i]):
            if DATE.fullmatch(key(cell)) and j not in self.numeric:
                return True
            if j not in self.numeric and cell.strip():
                below = {key(row[j]) for row in self.rows[clean:] if j < len(row)}
                if key(cell) in below:
                    return True
        return False

    def couldName(self, i: int, clean: int) -> bool:
        """Whether a row could hold the columns' names."""
        numbers, words = self.cells(i)
        if isRemark(self.rows[i]):  # as np.savetxt writes its header
            return not numbers and len(filled(uncommented(self.rows[i]))) == self.width
        first = next(i for i in self.full if not isRemark(self.rows[i]))
        if i == first:  # some names may be years, and one may equal a cell below it
            dated = any(DATE.fullmatch(key(cell)) for cell in self.rows[i][:1])
            return len(words) > len(numbers) and not dated
        return bool(words) and not numbers and not self.isDamaged(i, clean)

    def continues(self, i: int, clean: int) -> bool:
        """Whether a row under the names holds units or further names."""
        numbers, words = self.cells(i)
        if i >= clean or numbers or not words or isRemark(self.rows[i]) or self.isDamaged(i, clean):
            return False
        # "Bob, unknown" has text where the rows have text, and no variety where they have numbers.
        texts = [cell for j, cell in enumerate(self.rows[i]) if j not in self.numeric]
        return len(set(words)) > 1 or all(cell[0] in "([（" for cell in filled(texts))

    def numbersAreNames(self, i: int) -> bool:
        """Whether a first row of numbers names the columns, as years or pandas' 0, 1, 2 do."""
        numbers = [key(cell) for cell in self.cells(i)[0]]
        below = [self.cells(k)[0] for k in self.full if k > i][:TYPICAL]
        if len(numbers) < 2 or not below or not all(map(str.isdecimal, numbers)):
            return False
        values = list(map(int, numbers))
        steps = {after - before for before, after in pairwise(values)}
        # pandas writes every float with a point, so a bare 0 above such a column is no datum.
        pointed = [
            all("." in cell or "," in cell for cell in column)
            for column in zip(*below, strict=False)
        ]
        if values == list(range(len(values))) and sum(pointed) >= (2 if len(values) == 2 else 1):
            return True
        if not (min(steps) > 0 or max(steps) < 0):
            return False
        if all(value in YEARS for value in values):
            if any(all(key(c).isdecimal() and int(key(c)) in YEARS for c in row) for row in below):
                return False
            even = len(steps) == 1 and (len(values) > 2 or steps <= {1, -1})
            if even or len(values) >= MANY_YEARS:
                return True
        elif len(below) < LEAST_POINTED or not all(pointed):
            return False
        raise ValueError(
            f"The first row's numbers ({', '.join(numbers[:4])}) may be data or names. "
            f"Say which with {option('header', False)} or {option('header', True)}."
        )

    def header(self, wanted: bool | None, known: frozenset[str]) -> tuple[list[int], int]:
        """The header's rows, the row of names first; and the first row of data."""
        usable = [i for i in self.full if not isRemark(self.rows[i])] or self.full
        clean = next((i for i in self.full if self.isClean(i)), None)
        if known and wanted is not False and (rows := self.knownRows(known)):
            return rows, max(rows) + 1
        if clean is None:  # all text, or no row is undamaged
            first = usable[0]
            named = not self.cells(first)[0] if wanted is None else wanted
            return ([first], first + 1) if named else ([], first)
        names = [i for i in self.full if i < clean and self.couldName(i, clean)]
        if wanted is False or not names:
            first = usable[0]
            if not (wanted is False and first in names):  # which is then a bad row, and is reported
                first = next(i for i in usable if self.cells(i)[0])
            named = self.numbersAreNames(first) if wanted is None else wanted
            return ([first], first + 1) if named else ([], first)
        main = max(names, key=self.merit)
        above, below = main, main
        while above - 1 in names and not isRemark(self.rows[above - 1]):
            above -= 1
        while self.continues(below + 1, clean):
            below += 1
        return [main, *range(above, main), *range(main + 1, below + 1)], below + 1

    def merit(self, i: int) -> tuple[int, ...]:
        """Higher for the likelier row of names: the most varied, or else the first of its block."""
        row = self.rows[i]
        if isRemark(row):
            return (0, i)
        after_gap = i > 0 and not filled(self.rows[i - 1])
        return (1, len(set(filled(row))), after_gap, -i)

    def knownRows(self, known: frozenset[str]) -> list[int]:
        """The rows that an earlier file's header had too."""
        # Names may be numbers, but below the first row of numbers those are data.
        clean = next((i for i in self.full if self.isClean(i)), len(self.rows))
        words = {name for name in known if not isNumber(name)}
        shared = [
            len((known if i <= clean else words) & set(map(key, uncommented(row))))
            for i, row in enumerate(self.rows)
        ]
        if not any(shared):
            return []
        first = last = shared.index(max(shared))
        while last + 1 < len(shared) and shared[last + 1] and not self.cells(last + 1)[0]:
            last += 1
        rows = list(range(first, last + 1))
        return [*rows, first - 1] if first and shared[first - 1] else rows


def uncommented(row: list[str]) -> list[str]:
    """A row without the sign that makes it a comment."""
    if row and COMMENT.match(row[0]):
        return [COMMENT.sub("", row[0], count=1), *row[1:]]
    return row


def headerNames(rows: Rows, width: int) -> list[list[str]]:
    """For each column, its name and then the other names that it answers to."""
    if not rows:
        return [[] for _ in range(width)]
    main, *others = [[" ".join(c.split()) for c in row] + [""] * (width - len(row)) for row in rows]
    others = [row for row in others if len(set(filled(row))) > 1]  # one word tells none apart
    repeated = {name for name, times in Counter(main).items() if times > 1}
    names = []
    for j, name in enumerate(main[:width]):
        more = filled([row[j] for row in others])
        names.append(filled([" ".join([name, *more]).strip() if name in repeated else name, *more]))
    return names
