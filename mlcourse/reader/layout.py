"""Find a table's separator, its header and its first row of data, from the top of the file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest

from mlcourse.reader.cells import DATE, isMissing, isNumber, key, quantity

Grid = list[list[str]]
HEAD = 400_000  # characters from which the layout is judged
SEPARATORS = [",", "\t", ";", "|", "，", " "]
TOTAL = re.compile(r"(grand |sub)?totals?|sum|mean|average|[合总総小][计計]|計|平均[值値]?|总和")


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's cells, after the number of the line on which it starts."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"Line {line} has an enormous cell. Is a quotation mark unclosed?"
        ) from None


def spaced(text: str) -> str:
    """Text whose cells are apart by any run of blanks, with plain spaces instead."""
    return text.replace("\t", " ").replace("\u3000", " ")


def top(text: str, separator: str) -> Grid:
    """The first records: 200, or fewer of a very wide table."""
    text = text[:HEAD]
    found = records(spaced(text) if separator == " " else text, separator)
    rows = [row for _, row in islice(found, 201)]
    rows = rows[:-1] if len(text) == HEAD and len(rows) > 2 else rows  # it may be cut short
    return rows[: max(12, 20_000 // (1 + max(map(len, rows), default=0)))]


def filled(row: list[str]) -> list[str]:
    """The cells that hold something."""
    return [cell for cell in row if cell.strip()]


def findSeparator(text: str) -> str:
    """The separator that gives rows of one width, full of numbers."""

    def merit(separator: str) -> float:
        try:
            rows = [row for row in top(text, separator) if filled(row)][:60]
        except ValueError:
            return 0
        widths = Counter(len(filled(row)) if separator == " " else len(row) for row in rows)
        width = max(widths, key=lambda n: widths[n] * min(n, 2), default=0)
        cells = [cell for row in rows[-12:] for cell in filled(row)[:12]]
        numeric = sum(map(isNumber, cells)) / max(len(cells), 1)
        score = (
            (1 + widths[width] / max(len(rows), 1)) * (0.3 + numeric) * (1 if width > 1 else 0.7)
        )
        return score * (0.9 if separator == " " else 1)

    return max(
        (s for s in SEPARATORS if s == "," or s in spaced(text[:50_000]) or s in text[:50_000]),
        key=merit,
    )


def isNote(row: list[str]) -> bool:
    """Whether a row is a comment, or a rule drawn with dashes."""
    cells = [cell.strip() for cell in filled(row)]
    if not cells or (any(map(isNumber, cells[1:])) and not re.match(r"(#|%|//)( |$)", cells[0])):
        return False
    comment = re.match("#|%|//", cells[0]) and (len(cells[0]) == 1 or not isMissing(cells[0]))
    return bool(comment) or all(re.fullmatch(r"[-=_*+|:]{3,}", cell) for cell in cells)


def isFooter(row: list[str], numeric: set[int]) -> bool:
    """Whether a row at the end is a remark or a total, not a damaged row of data."""
    cells = filled(row)
    if TOTAL.fullmatch(key(cells[0]).rstrip(":")):
        return True
    if isNumber(cells[0]) or isMissing(cells[0]) or len(row) == 1:
        return False
    alone = len(cells) == 1 or key(cells[0]).endswith(":")
    return alone or (0 in numeric and not any(map(isNumber, cells)))


def numberedHeader(row: list[str], below: Grid) -> bool:
    """Whether a row of numbers names the columns: a run of years, or pandas' 0, 1, 2."""
    if not all(cell.strip().isdecimal() for cell in row[1:] if cell.strip()):
        return False
    values = [int(cell) for cell in row if cell.strip().isdecimal()]
    if len(values) < 2 or len(values) < len(filled(row)) - 1:
        return False
    run = sorted(values) == list(range(min(values), min(values) + len(values)))
    # pandas writes every float with a point, so a bare 0 above such a column is no datum.
    pointed = sum(all("." in cell for cell in column) for column in zip(*below[:20], strict=False))
    counting = values == list(range(len(values))) and pointed > (len(values) == 2)
    return counting or (run and 1900 < min(values) < 2100 and not numberedHeader(below[0], [[]]))


def findHeader(grid: Grid, header: bool | None) -> tuple[list[int], int, set[int]]:
    """The header's rows, the first row of data, and the columns that hold numbers."""

    def amount(cell: str) -> bool:
        return bool(quantity(cell, ".") or quantity(cell, ","))

    used = [i for i, row in enumerate(grid) if filled(row)]
    if not used:
        raise ValueError("The file has no data.")
    counts = Counter(len(filled(grid[i])) for i in used)
    width = max(counts, key=lambda n: (counts[n] * min(n, 2), n))
    full = [i for i in used if len(filled(grid[i])) >= min(width, max(2, width / 2))]
    columns = zip_longest(*(grid[i] for i in full[len(full) // 2 :][-20:]), fillvalue="")
    given = [[cell for cell in column if not isMissing(cell)] for column in columns]
    numeric = {j for j, cells in enumerate(given) if 2 * sum(map(amount, cells)) > len(cells)}
    plain = {j for j in numeric if any(map(isNumber, given[j]))}

    def kinds(i: int) -> tuple[int, int]:
        """How many of a row's cells in numeric columns are numbers, and how many are words."""
        cells = [(j, grid[i][j]) for j in numeric if j < len(grid[i]) and not isMissing(grid[i][j])]
        numbers = sum(isNumber(cell) if j in plain else amount(cell) for j, cell in cells)
        return numbers, len(cells) - numbers

    def labelled(i: int) -> bool:
        return key(grid[i][0]).endswith(":") or isNote(grid[i])

    first = next((i for i in full if kinds(i)[0] and not kinds(i)[1] and not labelled(i)), None)
    if first is None:  # all text, or no row is undamaged
        start = next((i for i in full if not labelled(i)), full[0])
        has = not kinds(start)[0] if header is None else header
        return [start] * has, start + has, numeric
    above = [i for i in full if i < first]
    names = [
        i
        for i in above
        if kinds(i)[1] > kinds(i)[0] and not any(DATE.fullmatch(key(c)) for c in grid[i])
    ]
    names = [i for i in names if not kinds(i)[0] or i == full[0]] if header is not False else []
    if not names:
        start = next((i for i in above if kinds(i)[0] and not labelled(i)), first)
        below = [grid[i] for i in full if i > start] or [[]]
        has = numberedHeader(grid[start], below) if header is None else header
        return [start] * has, start + has, numeric
    rows = [names[-1]]
    while rows[0] - 1 in names and not labelled(rows[0] - 1):
        rows.insert(0, rows[0] - 1)
    under = rows[-1] + 1  # units, perhaps under only a few of the names
    if under < first and kinds(under)[1] and not kinds(under)[0] and not labelled(under):
        rows.append(under)
    return rows, rows[-1] + 1, numeric


def headerNames(rows: Grid, width: int) -> list[list[str]]:
    """For each column, its name and then the other names that it answers to."""
    rows = [[" ".join(cell.split()) for cell in row] + [""] * (width - len(row)) for row in rows]
    if not rows:
        return [[] for _ in range(width)]
    main = max(
        rows, key=lambda row: len(set(filled(row))) - any(re.match(r"[(\[]", c) for c in row) / 2
    )
    parts = [
        filled([row[j] for row in rows if row is not main and len(set(filled(row))) > 1])
        for j in range(width)
    ]
    repeated = {name for name, times in Counter(main).items() if times > 1}
    return [
        filled([" ".join([name, *more]).strip() if name in repeated else name, *more])
        for name, more in zip(main[:width], parts, strict=True)
    ]
