"""Which of two classes is the positive one."""

import re

from mlcourse.reader.cells import key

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


def sense(name: str, other: str) -> int:
    """1 for an affirmative label, -1 for a negative one or for the other's negation, else 0."""
    negated = NEGATION.fullmatch(name)
    if NO.fullmatch(name) or (negated and (negated[2] in other or YES.fullmatch(negated[2]))):
        return -1
    return 1 if YES.fullmatch(name) else 0


def positiveClass(names: list[str], counts: list[int]) -> int:
    """Which of two text labels a person would call 1; failing all else, the rarer."""
    a, b = (key(name).rstrip(".。") for name in names)
    if {a, b} != {"f", "m"} and sense(a, b) != sense(b, a):  # beside M, F is not false
        return 0 if sense(a, b) > sense(b, a) else 1
    return 0 if counts[0] < counts[1] else 1
