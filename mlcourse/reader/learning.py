"""Learn from a whole column whether it holds amounts or categories, and how they are written."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial

from mlcourse.core.notices import listed
from mlcourse.core.options import option
from mlcourse.reader.cells import SIGNS, isAmount, isMark, key, quantity, tidy
from mlcourse.reader.columns import Column
from mlcourse.reader.features import Feature, levelKey
from mlcourse.reader.labels import NO, YES
from mlcourse.reader.marks import Marks, mayHoldNumbers

MAX_LEVELS = 1000
MOST_SPELLINGS = 5 * MAX_LEVELS  # past this, a spread of a column's cells stands for them all
FEW_VALUES = 20  # that a column of categories such as 0, 1, 2, 3+ may have
COMMON = 0.1  # of the rows; typing errors and failed measurements are rarer
FEWEST_CODES = 5  # different words, before they are codes such as tickets' and not slips
FEWEST_AMOUNTS = 3  # different numbers before one suffix, for that to be a unit
LONGEST_CODE = 2  # letters; a longer word in another case is the same word


def tally(column: Column) -> Counter[str]:
    """The rows that hold each text, in the order in which they first appear."""
    step = len(column.distinct.texts) // MOST_SPELLINGS + 1
    pairs = zip(column.distinct.texts[::step], column.counts[::step].tolist(), strict=True)
    return Counter({text: rows for text, rows in pairs if rows and text.strip()})


def holdsCategories(rows: Counter[str], unit: str, mark: str) -> bool:
    """Whether the cells that are no amounts in the usual unit are more than slips."""
    found = {text: quantity(text, mark) for text in rows}
    odd = [text for text, amount in found.items() if not amount or amount.unit != unit]
    words = [text for text in odd if not isAmount(text)]
    total, units = rows.total(), {amount.unit for amount in found.values() if amount}
    if not odd:
        return False
    if 2 * sum(rows[text] for text in words) > total and 2 * len(words) >= len(rows):
        return True
    if len(words) >= max(FEWEST_CODES, COMMON * total):  # tickets, of which most are numbers
        return True
    if unit not in SIGNS and (len(rows) - len(odd) < FEWEST_AMOUNTS or len(units) >= FEWEST_CODES):
        return True  # 1st and 2nd, or 1960 Jan and 1960 Feb
    other_mark = any(isAmount(text) and not found[text] for text in odd)
    if len(rows) > FEW_VALUES or other_mark:
        return False
    # 3+ among counts, 1K among 1LDK and 2LDK, or a word that is as common as any category.
    repeated = [text for text in odd if rows[text] > 1]
    return any(rows[text] > COMMON * total or any(map(str.isdigit, text)) for text in repeated)


def caseMatters(spellings: Counter[str]) -> bool:
    """Whether spellings that differ only in case are different codes, as AA, Aa and aa are."""
    usual = [text for text, rows in spellings.items() if rows > max(1, COMMON * spellings.total())]
    if len({text.rstrip(".。") for text in usual}) < 2 or len(set(map(key, usual))) > 1:
        return False
    word = key(usual[0])
    if YES.fullmatch(word) or NO.fullmatch(word) or word == "m":  # F and M are sexes
        return False
    irregular = any(
        text not in (word, word.upper(), word.title(), word.capitalize()) for text in usual
    )
    return len(word) <= LONGEST_CODE or (irregular and all(map(str.isalpha, usual)))


def resembles(mark: str, level: str) -> bool:
    """Whether a mark for a gap looks like a level, as NA does EU, and - does +."""
    if len(mark) != len(level):
        return False
    if mark.isalpha():
        return mark.isupper() and level.isalpha() and level.isupper()
    return not any(map(str.isalnum, mark + level))


@dataclass
class Learner:
    """Learns the features of one table. What it decides goes in `notes`, by column."""

    marks: Marks
    missing: list[str]

    def __post_init__(self) -> None:
        self.notes: dict[str, list[str]] = defaultdict(list)

    def feature(self, column: Column, as_text: bool = False, is_target: bool = False) -> Feature:
        """How a column is read."""
        feature = partial(Feature, name=column.name, aliases=column.aliases, missing=self.missing)
        if not as_text:
            if column.parsed:
                return feature(decimal=self.marks.of(column))
            plain = feature()
            rows = Counter({x: n for x, n in tally(column).items() if not plain.isMissing(x)})
            if not rows or mayHoldNumbers(column):
                mark = self.marks.of(column) or "."
                units: Counter[str] = Counter()
                for text, count in rows.items():
                    if found := quantity(text, mark):
                        units[found.unit] += count
                unit = max(units, key=lambda unit: units[unit], default="")
                if not holdsCategories(rows, unit, mark):
                    return feature(unit=unit, decimal=mark)
                if (word := next((x for x in rows if not isAmount(x)), None)) and "" in units:
                    self.notes[column.name].append(
                        f"{column.name!r} has text such as {word!r} among its numbers, so it holds "
                        f"categories; see {option('missing')}."
                    )
        return feature(levels=self.levels(column, as_text, is_target))

    def levels(self, column: Column, as_text: bool, is_target: bool) -> list[str]:
        """A column's levels, sorted, each as it was first spelt."""
        declared, groups = set(map(levelKey, self.missing)), defaultdict[str, Counter[str]](Counter)
        for text, rows in tally(column).items():
            if levelKey(text) not in declared:
                groups[levelKey(text)][tidy(text)] += rows
        if not as_text:
            for mark in self.gaps(column, groups, is_target):
                del groups[mark]
        if as_text or any(map(caseMatters, groups.values())):
            levels = [text for spellings in groups.values() for text in spellings]
            if not as_text:
                self.notes[column.name].append(
                    f"In {column.name!r} letter case tells levels apart."
                )
        else:
            levels = [next(iter(spellings)) for spellings in groups.values()]
            if merged := [
                " = ".join(map(repr, group)) for group in groups.values() if len(group) > 1
            ]:
                keep = option("text", column.name)
                self.notes[column.name].append(
                    f"Read {listed(merged, 3)}; {keep} keeps them apart."
                )
        numbers = [found for level in levels if (found := quantity(level, ".")) and not found.unit]
        if len(numbers) == len(levels):
            return [level for _, level in sorted(zip(numbers, levels, strict=True))]
        return sorted(levels, key=lambda level: (levelKey(level), level))

    def gaps(self, column: Column, groups: dict[str, Counter[str]], is_target: bool) -> list[str]:
        """The keys of the marks, such as NA, that stand for missing values and not for a level."""
        spelt = {name: next(iter(spellings)) for name, spellings in groups.items()}
        others = [text for text in spelt.values() if not isMark(text)]
        found = []
        for name, mark in spelt.items():
            if not isMark(mark):
                continue
            alike = any(resembles(mark, level) for level in others)
            common = groups[name].total() > max(1, COMMON * len(column.cells))
            if is_target and alike and len(others) > 1:
                raise ValueError(
                    f"In {column.name!r}, {mark!r} may be a class or a missing value. "
                    f"Say which with {option('text', column.name)} or {option('missing', mark)}."
                )
            if alike or (common and not is_target):
                gap = option("missing", mark)
                self.notes[column.name].append(
                    f"{mark!r} is a level, not a missing value; see {gap}."
                )
            else:
                found.append(name)
        return found
