"""The levels of a text column, and which of two classes is the positive one."""

import re

import numpy as np
from numpy.typing import NDArray

from mlcourse.core.notices import listed
from mlcourse.reader.cells import isMissing, key, quantity
from mlcourse.reader.columns import Column

YES = re.compile(
    r"y(es)?|t(rue)?|pass(ed)?|pos(itive)?|present|admit(ted)?|accept(ed)?|approved|success|good|"
    r"ok|on|high|win|survived|malignant|spam|fraud|\+|是|对|真|有|好|高|合|通过|及格|合格|录取|成功|"
    r"阳性|恶性|はい|あり|有り|陽性|悪性|採用|良品?|可|[○◯〇✓]"
)
NO = re.compile(
    r"no?|f(alse)?|fail(ed|ure)?|neg(ative)?|absent|reject(ed)?|denied|bad|ng|off|low|none|benign|"
    r"normal|healthy|否|错|假|无|没有|坏|低|失败|阴性|良性|正常|いいえ|なし|無し?|陰性|失敗|偽|[×✗]"
)
NEGATION = re.compile(r"(not?[ _-]?|non[ _-]?|un|in|dis|[不非未无無没])(.+)")


def levelKey(text: str) -> str:
    """What makes two spellings the same level."""
    found = quantity(text, ".")
    return f"{found[0]:.15g}" if found and not found[1] else key(text).rstrip(".。") or key(text)


def levels(column: Column) -> tuple[NDArray[np.intp], list[str]]:
    """Each row's level, or -1 for a missing one; and the levels, sorted, as first spelt."""
    codes, texts = column.distinct
    keys = [None if isMissing(text) else levelKey(text) for text in texts]
    spelling = {k: t.strip() for k, t in zip(keys[::-1], texts[::-1], strict=True) if k is not None}
    order = {k: place for place, k in enumerate(sorted(spelling))}
    return np.array([order.get(k, -1) for k in keys])[codes], [spelling[k] for k in order]  # type: ignore[arg-type]


def positiveClass(names: list[str], counts: list[int]) -> int:
    """Which of two text labels a person would call 1; failing all else, the rarer."""

    def sense(name: str, other: str) -> int:
        negated = NEGATION.fullmatch(name)
        if NO.fullmatch(name) or (negated and (negated[2] in other or YES.fullmatch(negated[2]))):
            return -1
        return bool(YES.fullmatch(name))

    a, b = map(levelKey, names)
    if {a, b} == {"f", "m"}:  # F is not false here
        return int(counts[1] <= counts[0])
    return int((sense(b, a), counts[0]) >= (sense(a, b), counts[1]))


def chosenClass(names: list[str], positive: object) -> int:
    """The level that the user named."""
    keys = [levelKey(name) for name in names]
    if levelKey(str(positive)) not in keys:
        raise ValueError(f"No row has the label {positive!r}. The labels are {listed(names)}.")
    return keys.index(levelKey(str(positive)))
