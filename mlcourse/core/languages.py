"""The editions' languages, and their words. A language is a folder in nbs/translations."""

import locale
import os
import re
import sys
import tomllib
from functools import cache
from typing import Any

from mlcourse.core.datasets import bundled

BOOK = bundled("nbs")
SOURCE = "zh"  # the language of the notebooks themselves


def languages() -> list[str]:
    """The codes of all editions."""
    return sorted(path.parent.name for path in BOOK.glob("translations/*/words.toml"))


def systemLanguage() -> str:
    """The edition for the user's own language, else English."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), "")
    if sys.platform == "win32" and not setting:
        import ctypes

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (re.split("[-_.@]", part)[0].lower() for part in setting.split(":"))
    return next((code for code in codes if code in languages()), "en")


@cache
def words(lang: str, file: str = "words") -> dict[str, Any]:
    """One of a language's TOML files."""
    if lang not in languages():
        raise ValueError(f"There is no {lang!r} edition. Choose from {', '.join(languages())}.")
    return tomllib.loads((BOOK / "translations" / lang / f"{file}.toml").read_text("utf-8"))
