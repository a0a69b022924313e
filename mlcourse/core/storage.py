"""Write a file so that an interruption leaves the old one or the new one, never a part."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

FilePath = str | os.PathLike[str]


def writeAtomically(path: Path, content: bytes) -> None:
    """Replace the file, or the one that it links to, keeping its permissions."""
    path = path.resolve()
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
