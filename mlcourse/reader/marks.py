"""Which decimal mark a column uses: from proof in its cells, never from a guess."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from mlcourse.core.options import option
from mlcourse.reader.cells import DATE, isAmount, key, quantity
from mlcourse.reader.columns import Column, Table

VOTES = 25  # cells that can be read in only one way; a majority of them outweighs any typo
TOP_ROWS = 100  # whose text usually has a proof, which saves reading a parsed column's again
MARKS = set(".,．，")


def proof(text: str) -> str | None:
    """The only decimal mark with which a cell is a number, if there is just one."""
    if MARKS.isdisjoint(text):
        return None
    point, comma = quantity(text, "."), quantity(text, ",")
    if bool(point) == bool(comma) or DATE.fullmatch(key(text)):
        return None
    return "." if point else ","


def provenMark(texts: Iterable[str]) -> str | None:
    """The mark that some cells prove."""
    votes = Counter(islice(filter(None, map(proof, texts)), VOTES))
    return votes.most_common(1)[0][0] if votes else None


def isDoubtful(text: str) -> bool:
    """Whether a cell is a different number with each mark, as 1.234 is."""
    if MARKS.isdisjoint(text):
        return False
    point, comma = quantity(text, "."), quantity(text, ",")
    return bool(point and comma and point.value != comma.value)


def hasMarks(column: Column) -> bool:
    """Whether a column could have been typed with decimal marks."""
    return not column.parsed or (column.parsed_with is not None and column.cells.dtype.kind == "f")


def mayHoldNumbers(column: Column) -> bool:
    """Whether any of a spread of a text column's different cells is a number."""
    if column.prose:
        return False
    texts = column.distinct.texts
    return any(map(isAmount, texts[:: len(texts) // TOP_ROWS + 1]))


class Marks:
    """The decimal marks of one table's columns."""

    def __init__(self, table: Table, given: str | None) -> None:
        self.table, self.given = table, given
        self.proofs: dict[Column, str | None] = {}

    @cached_property
    def top(self) -> list[list[str]]:
        """The first rows as they were typed."""
        return list(islice(self.table.sheet.rows(self.table.start), TOP_ROWS))

    def own(self, column: Column) -> str | None:
        """The mark that a column's own cells prove."""
        if column not in self.proofs:
            found = None
            if column.parsed_with:  # no cell can prove the other mark, so the first proof is enough
                cells = (row[column.place] for row in self.top if column.place < len(row))
                found = next(filter(None, map(proof, cells)), None)
            if not found and hasMarks(column) and (column.parsed or mayHoldNumbers(column)):
                found = provenMark(column.distinct.texts)
            self.proofs[column] = found
        return self.proofs[column]

    @cached_property
    def commas(self) -> list[Column]:
        """The columns that prove a decimal comma."""
        return [c for c in self.table.columns if c.parsed_with != "." and self.own(c) == ","]

    @cached_property
    def points(self) -> bool:
        """Whether any column proves a decimal point."""
        return any(self.own(c) == "." for c in self.table.columns if c.parsed_with != ",")

    def of(self, column: Column, learnt: str | None = None) -> str | None:
        """A column's mark, or None if it has no need of one. `learnt` is the training data's."""
        if self.given:
            return self.given
        if not hasMarks(column):
            inherits = column.parsed_with and self.commas and not self.points
            return learnt or ("," if inherits else None)
        separator = self.table.sheet.separator
        points_usual = separator != ";" and not self.commas
        if column.parsed_with == "." and points_usual and learnt != ",":
            return "."
        if proven := self.own(column):
            return proven
        if learnt == "." or (learnt and separator != ","):
            return learnt
        doubtful = next(filter(isDoubtful, column.distinct.texts), None)
        if self.commas and not self.points and (separator != "," or not doubtful):
            if doubtful and "." in doubtful:
                why = f"since {self.commas[0].name!r} has decimal commas; see {option('decimal')}"
                self.table.notes.append(f"In {column.name!r} a point separates thousands, {why}.")
            return ","
        if not doubtful or (self.points and not self.commas):
            return "."
        if points_usual and not learnt and (separator == "," or "," not in key(doubtful)):
            return "."
        line = self.table.line(
            int((column.distinct.codes == column.distinct.texts.index(doubtful)).argmax())
        )
        raise ValueError(
            f"Line {line}, column {column.name!r}: {doubtful.strip()!r} is ambiguous, as its "
            f"mark may be a decimal mark or separate thousands. Name the decimal mark with "
            f"{option('decimal', '.')} or {option('decimal', ',')}."
        )
