"""processEmail and emailFeatures."""

import re
from itertools import combinations
from typing import Any

import numpy as np

from mlcourse.grader.conventions import Layout, Parts
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.later.conventions import Later, each, theirs
from mlcourse.grader.probes import Probe, changed

# Each is its own stem under any stemmer, and is in the course's vocabulary.
WORDS = ["big", "click", "cost", "font", "host", "know", "list", "much", "send", "web"]
UNKNOWN = "zqx"
TEXTS = [
    f"web cost {UNKNOWN} web big",
    f"know much\nsend {UNKNOWN} click much send list",
    "host list <font>send</font> web font send host",
]
COURSE_WORDS = 1899
TAG = "<[^<>]+>"


def message(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """A text with repeats, an unknown word, a line end or a tag."""
    return {"text": TEXTS[k], "vocabulary": WORDS}


def tokens(text: str) -> list[str]:
    """The words of a probe's text."""
    return re.findall("[a-z]+", re.sub(TAG, " ", text))


def places(p: Probe) -> Any:
    """The place of each known word."""
    return np.array([WORDS.index(word) for word in tokens(p.text) if word in WORDS])


def inMessage(p: Probe) -> Any:
    """The place of each known word in the message."""
    return np.flatnonzero(np.isin(tokens(p.text), WORDS))


def ownVocabulary(p: Probe, parts: Parts) -> dict[str, Any]:
    """A function that loads its own sorted vocabulary is right if its numbers are in our order."""
    if "vocabulary" in p.roles or any(part is None for part in parts):
        return {}
    got = np.concatenate([np.ravel(part) for part in parts if part is not None])
    ours, pattern = places(p), np.unique(got, return_inverse=True)[1].tolist()
    # Its vocabulary may lack some of our words, but then it must drop them wherever they occur.
    for kept in combinations(set(ours), max(len(set(pattern)), 2)):
        if np.unique(ours[np.isin(ours, kept)], return_inverse=True)[1].tolist() == pattern:
            return {"theirs": got}
    return {}


def numbered(first: int, note: str, by_word: bool = True) -> Layout:
    """The vocabulary as a dictionary."""

    def form(words: list[str]) -> dict[Any, Any]:
        pairs = enumerate(words, first)
        return {word: k for k, word in pairs} if by_word else dict(pairs)

    return Layout(note=note, forms={"vocabulary": form}, needs="vocabulary")


def positions(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Indices with a repeat. Only some probes reach both ends."""
    size = m + 4
    indices = (1 + rng.permutation(size - 2)[:3]).tolist()
    ends = [0, size - 1] if k % 2 else []
    return {"indices": [*indices, indices[1], *ends], "n": size, "vocabulary": WORDS[:size]}


def marks(p: Probe, shift: int = 0) -> Any:
    """A 1 at each index."""
    return np.roll(np.bincount(p.indices, minlength=p.n).clip(0, 1), shift)


class Features(Later):
    """A function that is told no length uses the course's."""

    def assumed(self, probe: Probe, roles: set[str]) -> dict[str, Any]:
        """The course's length, unless the function is given one or a vocabulary."""
        return {} if roles & {"n", "vocabulary"} else {"n": COURSE_WORDS}


EXERCISES = [
    Exercise(
        name="processEmail",
        signature="text vocabulary?",
        make=message,
        reference=lambda p: theirs(p, places(p)),
        outputs={
            "result": each(
                lambda found: found + 1,
                {
                    "linesFused": lambda p: places(changed(p, text=p.text.replace("\n", ""))),
                    "tagsKept": lambda p: places(changed(p, text=re.sub("[<>/]", " ", p.text))),
                    "placeInMessage": inMessage,
                    "placeZeroLost": lambda p: places(p)[places(p) > 0],
                    "repeatsLost": lambda p: np.array([*dict.fromkeys(places(p))]),
                    "vocabularyOrder": lambda p: np.unique(places(p)),
                    "appendedAgain": lambda p: np.concatenate(
                        [places(p)[: k + 1] for k in range(len(places(p)))]
                    ),
                },
            )
            | {"wordsFromOne": lambda p: places(p) + 1}
        },
        conventions=Later(
            Layout(),
            numbered(0, "vocabularyDictionary"),
            numbered(1, "vocabularyDictionary", by_word=False),
            Layout(note="vocabularyArray", forms={"vocabulary": np.array}, needs="vocabulary"),
            Layout(note="readyTokens", forms={"text": tokens}, evidence=r"\b(tokens|words)\b"),
        ),
        sizes=[(1, 1)] * len(TEXTS),
        adapt=ownVocabulary,
        aliases="email2VocabIndices",
        hint="process.*mail|mail.*ind",
        readings=[("numbersFromOne", lambda p: places(p) + 1)],
        errors={"unknownWord": f"(KeyError|ValueError).*{UNKNOWN}"},
        clues={"tagsKept": lambda p: {"text": re.sub(TAG, " ", p.text)}},
        strictly={"signature": "text vocabulary"},
    ),
    Exercise(
        name="emailFeatures",
        signature="indices n? | indices vocabulary",
        make=positions,
        reference=marks,
        outputs={
            "result": {
                "countsForOnes": lambda p: np.bincount(p.indices, minlength=p.n),
                "counterMarked": lambda p: np.arange(p.n) < len(p.indices),
                "firstWordSkipped": lambda p: marks(changed(p, indices=p.indices[1:])),
                "wordsShifted": lambda p: marks(p, -1),
            }
        },
        conventions=Features(
            Layout(), Layout(note="indicesFromOne", forms={"indices": lambda x: [k + 1 for k in x]})
        ),
        sizes=((3, 1), (4, 1), (5, 1), (6, 1)),
        aliases="email2FeatureVector emailFeatureVector",
        hint="mail.*(feat|vec)",
        readings=[
            ("spareSlot", lambda p: np.append(marks(p), 0)),
            ("spareSlot", lambda p: np.append(0, marks(p))),
        ],
        strictly={"signature": "indices n"},
    ),
]
