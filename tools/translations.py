"""List what is out of date in the translations, or mark cells as translated.

python tools/translations.py                       every fault
python tools/translations.py ja 02_data            stamp the cells that have no stamp yet
python tools/translations.py ja 02_data intro ...  stamp these cells, after editing them
"""

import re
import sys

from mlcourse.book import contents
from mlcourse.book import translations as book
from mlcourse.core.languages import SOURCE, languages


def accept(lang: str, page: str, cells: list[str]) -> None:
    """Record that these cells, and any new ones, match the present source."""
    texts, path = book.prose(page), book.translationPath(lang, page)
    if unknown := set(cells) - (set(texts) & set(book.entries(lang, page))):
        raise ValueError(f"{lang}/{page} has no cell {', '.join(sorted(unknown))}.")

    def marker(found: re.Match[str]) -> str:
        cell, old = found.groups()
        if cell in texts and (cell in cells or not old):
            return f"<!-- cell: {cell} {book.stamp(texts[cell])} -->\n"
        return found[0]

    path.write_text(book.MARKER.sub(marker, path.read_text("utf-8")), "utf-8", newline="\n")


def main(args: list[str]) -> int:
    """Run the command; the status is 1 while any fault remains."""
    if len(args) == 1 or (args and args[0] not in languages()):
        sys.exit(__doc__)
    todo = [(lang, p) for lang in languages() if lang != SOURCE for p in contents.pages()]
    if args:
        accept(args[0], args[1], args[2:])
        todo = [(args[0], args[1])]
    found = [f"{lang} {page} {fault}" for lang, page in todo for fault in book.faults(lang, page)]
    print("\n".join(found) or "Up to date.")
    return int(bool(found))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (ValueError, OSError) as error:
        sys.exit(str(error))
