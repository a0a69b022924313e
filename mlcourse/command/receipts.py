"""Write a table or a picture, and never over someone else's file."""

import hashlib
from pathlib import Path

from mlcourse.core.storage import writeAtomically


def receipt(path: Path) -> Path:
    """The hidden file with the hash of what we wrote. Nothing inside a CSV could prove it ours."""
    return path.with_name(f".{path.name}.mlcourse")


def checkOurs(path: Path) -> None:
    """Refuse to replace any file but one that we wrote and that has not been changed since."""
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest().encode()
        if not receipt(path).is_file() or receipt(path).read_bytes() != digest:
            raise ValueError(f"{path} exists and is not as mlcourse left it. Choose another name.")


def writeOurs(path: Path, content: bytes) -> None:
    """Write a file and its receipt."""
    writeAtomically(path, content)
    receipt(path).unlink(missing_ok=True)  # were it a link, we would write through it
    writeAtomically(receipt(path), hashlib.sha256(content).hexdigest().encode())
