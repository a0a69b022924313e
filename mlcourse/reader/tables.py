"""From a sheet to its table, accounting for every line: as header, as data or in a note."""

import numpy as np

from mlcourse.core.arrays import Mask
from mlcourse.core.notices import listed
from mlcourse.core.options import option
from mlcourse.reader.cells import filled, isAmount, isMark, isNumber
from mlcourse.reader.columns import Column, Sheet, Table, refuseWide
from mlcourse.reader.layout import Layout, headerNames, isNote, isRemark, top, uncommented
from mlcourse.reader.marks import provenMark
from mlcourse.reader.options import FileOptions

NO_ROWS = "The file has a header but no rows of data."
NOTE_SIGNS = tuple("#%/-=_*+|:")  # with which a comment or a rule can begin


def noteRows(table: Table) -> list[int]:
    """The comments and the rules, wherever they stand."""
    if table.columns[0].parsed:
        return []
    import pandas as pd  # a slow import, which a .mat file never needs

    cells = table.columns[0].cells
    first = pd.Series(cells, dtype=cells.dtype, copy=False)
    signed = first[first.str.startswith(NOTE_SIGNS, na=False)]
    rows = [row for row, cell in zip(signed.index, signed, strict=True) if not cell[1:2].isdigit()]
    return [row for row in rows if isNote(table.sheet.row(table.start + row))]


def footerRows(table: Table, used: Mask, numeric: set[int]) -> list[int]:
    """The remarks at the end. A row as wide as the others is data, unless it stands apart."""
    remarks: list[int] = []
    pending: list[int] = []
    for row in range(len(used) - 1, 0, -1):
        if not used[row]:
            remarks, pending = remarks + pending, []
            continue
        if table.columns[0].parsed and not np.isnan(table.columns[0].cells[row]):
            break
        cells = table.sheet.row(table.start + row)
        if not filled(cells):
            break
        label = filled(cells)[0]
        if not isRemark(cells) and (any(map(isAmount, filled(cells))) or isMark(label)):
            break
        alone = len(filled(cells)) == 1 and len(table.columns) > 1
        if isRemark(cells) or alone or ": " in label:
            remarks, pending = [*remarks, *pending, row], []
        elif numeric:
            pending.append(row)
        else:
            break
    return remarks


def shiftedRow(columns: list[Column], names: list[list[str]], blanks: bool) -> int | None:
    """A row with a cell past the last column or, between blanks, with too few."""
    usual = (
        column.place
        for column in reversed(columns)
        if names[column.place] or 2 * np.count_nonzero(column.full) > len(column.cells)
    )
    last = next(usual, 0)
    odd = [column.full for column in columns[last + 1 :]]
    if blanks:
        odd.append(~columns[last].full)
    if any(names) and not names[last]:
        odd.append(columns[last].full)
    return next((int(rows.argmax()) for rows in odd if rows.any()), None)


def isEmptyRow(table: Table, cells: list[str]) -> bool:
    """Whether a blank record is a row: a line of separators, or a single column's empty cell."""
    return len(cells) > 1 or len(table.columns) == 1


def dataRows(table: Table, numeric: set[int]) -> Table:
    """The table without the rows that hold no data."""
    used = np.zeros(len(table.records), bool)
    for column in sorted(table.columns, key=lambda column: not column.parsed):  # quickest first
        if not used.all():
            used |= column.full
    for row in np.flatnonzero(~used).tolist():  # pandas also passes over a row of NA
        used[row] = bool(filled(table.sheet.row(table.start + row)))
    last = len(used) - used[::-1].argmax()
    blank = np.flatnonzero(~used[:last]).tolist()
    noted = [row for row in blank if isEmptyRow(table, table.sheet.row(table.start + row))]
    notes = noteRows(table)
    used[notes] = False
    remarks = footerRows(table, used, numeric)
    used[remarks] = False
    if not used.any():
        raise ValueError(NO_ROWS)
    if skipped := sorted(noted + notes + remarks):
        table.notes.append(f"Skipped lines that hold no data: {table.lines(skipped)}.")
    return table.without(np.flatnonzero(~used).tolist())


def findTable(sheet: Sheet, options: FileOptions, known: frozenset[str], notes: list[str]) -> Table:
    """The table in a sheet."""
    rows = top(sheet.rows())
    refuseWide(width := max(map(len, rows), default=0))
    layout = Layout(rows)
    heads, start = layout.header(options.header, known)
    if not any(map(filled, rows[start:])):
        raise ValueError(NO_ROWS)
    if above := [sheet.line(i) for i in range(start) if filled(rows[i]) and i not in heads]:
        notes.append(f"Skipped lines above the table: {listed(above)}.")
    if len(heads) > 1:
        notes.append(f"Read lines {listed(sorted(map(sheet.line, heads)))} as the header.")
    if heads and options.header is None and not known and sum(map(isNumber, rows[heads[0]])) > 1:
        notes.append(f"Read the first row's numbers as names; see {option('header', False)}.")
    likely = options.decimal or provenMark([cell for row in rows[start:] for cell in row]) or "."
    columns = sheet.columns(start, width, layout.numeric, likely)
    records = np.arange(start, start + len(columns[0].cells))
    table = Table(
        sheet=sheet, columns=columns, start=start, records=records, named=bool(heads), notes=notes
    )
    table = dataRows(table, layout.numeric)
    titles = [
        uncommented(rows[i]) if isNote(rows[i]) and rows[i][0] != "#" else rows[i] for i in heads
    ]
    if sheet.separator == " ":
        titles = [row[1:] if isNote(row) else row for row in titles]
    names = headerNames(titles, len(columns))
    if heads and names[0] and sheet.separator != " " and titles[0] != rows[heads[0]]:
        names[0].append(rows[heads[0]][0])  # the sign may belong to the name, as in "% fat"
    if (row := shiftedRow(table.columns, names, blanks=sheet.separator == " ")) is not None:
        raise ValueError(
            f"Line {table.line(row)} has a different number of cells from the header or the other "
            "rows, so its values may have shifted. Name every column, and put quotation marks "
            f"round any cell that contains {sheet.separator!r}."
        )
    for column, found in zip(table.columns, names, strict=True):
        column.name, *column.aliases = found or [f"column {column.place + 1}"]
    table.columns = [c for c in table.columns if names[c.place] or c.full.any()]
    return table
