"""The stems of English words."""

from functools import cache, lru_cache
from typing import Any

REMEMBERED = 2**16  # words; a few thousand make up most of any text
LONGEST_WORD = 50  # letters; anything longer is a code, not a word


@cache
def stemmer() -> Any:
    """Porter's own reference version, with which the course's vocabulary was made."""
    from nltk.stem.porter import PorterStemmer  # it takes a second to import

    return PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)


@lru_cache(REMEMBERED)
def stem(word: str) -> str:
    """A word without its ending, so that "offer", "offers" and "offered" are one."""
    return str(stemmer().stem(word)) if len(word) <= LONGEST_WORD else word
