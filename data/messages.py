"""Synthetic messages, put together from the model-written phrases in phrases.toml."""

import csv
import re
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import savemat

from mlcourse import emailFeatures, makeVocabulary, processEmail

PHRASES = tomllib.loads((Path(__file__).parent / "phrases.toml").read_text("utf-8"))
COUNTS = {"en": 1500, "zh": 400, "ja": 400}
# Each kind's share, whether it is spam, and the lists that its parts come from.
KINDS = [
    (0.50, 0, "greeting chat chat"),
    (0.17, 0, "notice notice_end"),
    (0.02, 0, "greeting offer chat"),  # a friend passes on an offer
    (0.27, 1, "offer offer_end"),
    (0.025, 1, "notice offer_end"),  # a forged notice
    (0.015, 1, "greeting chat favour"),  # a stranger poses as a friend
]
FAVOURS = 0.04  # of friends' messages ask for a favour, in a stranger's very words


def compose(lists: dict[str, Any], parts: list[str], rng: np.random.Generator) -> str:
    """One message, with something in each {slot}."""
    phrases = dict.fromkeys(str(rng.choice(lists[part])) for part in parts)

    def fill(slot: re.Match[str]) -> str:
        return str(rng.integers(2, 10) * 10 if slot[1] == "n" else rng.choice(lists[slot[1]]))

    return re.sub(r"\{(\w+)\}", fill, lists["space"].join(phrases))


def drawn(lang: str, rng: np.random.Generator) -> dict[str, int]:
    """Different messages in one language, each with its label."""
    found: dict[str, int] = {}
    while len(found) < COUNTS[lang]:
        _, spam, parts = KINDS[rng.choice(len(KINDS), p=[kind[0] for kind in KINDS])]
        if parts == KINDS[0][2] and rng.random() < FAVOURS:
            parts = KINDS[-1][2]
        found.setdefault(compose(PHRASES[lang], parts.split(), rng), spam)
    return found


def write(folder: Path) -> None:
    """Write messages.csv, and from its English part the files that ex6 reads."""
    messages = {lang: drawn(lang, np.random.default_rng(0)) for lang in COUNTS}
    with (folder / "messages.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[lang, text, y] for lang in COUNTS for text, y in messages[lang].items()]
        csv.writer(file, lineterminator="\n").writerows([["language", "text", "spam"], *rows])
    texts, y = list(messages["en"]), np.array(list(messages["en"].values()), np.uint8)
    words = makeVocabulary(texts[:1000])
    X = np.array([emailFeatures(processEmail(x, words), len(words)) for x in texts], np.uint8)
    parts = {"X": X[:1000], "y": y[:1000], "Xtest": X[1000:], "ytest": y[1000:]}
    savemat(folder / "spam.mat", parts, oned_as="column", do_compression=True)
    files = {"vocabulary": "".join(f"{k}\t{word}\n" for k, word in enumerate(words, 1))}
    for name, text in (files | PHRASES["samples"]).items():
        (folder / f"{name}.txt").write_text(text, "utf-8", newline="\n")
