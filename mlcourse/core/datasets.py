"""Find the data files that are installed with the package."""

from importlib.resources import files
from pathlib import Path


def bundled(name: str) -> Path:
    """The folder data or nbs: inside an installed package, and beside it in a clone."""
    package = Path(str(files("mlcourse")))
    return package / name if (package / name).is_dir() else package.parent / name


def datasets() -> dict[str, Path]:
    """Every bundled data set, by name."""
    paths = sorted(bundled("data").iterdir())
    return {path.stem: path for path in paths if path.suffix in (".csv", ".mat")}


def dataset(name: str) -> Path:
    """The path of a bundled data set, such as "food_trucks" or "microchips"."""
    known = datasets()
    if name not in known:
        raise ValueError(f"There is no data set {name!r}. Choose from {', '.join(known)}.")
    return known[name]
