"""Find the data files that are installed with the package."""

from importlib.resources import files
from pathlib import Path

STAND_INS = {
    "ex1data1": "food_trucks",
    "ex1data2": "houses",
    "ex2data1": "admissions",
    "ex2data2": "microchips",
    "ex3data1": "digits",
    "ex4data1": "digits",
    "ex3weights": "digit_weights",
    "ex4weights": "digit_weights",
    "ex5data1": "reservoir",
    "ex6data1": "two_groups",
    "ex6data2": "waves",
    "ex6data3": "overlap",
    "spamtrain": "spam",
    "spamtest": "spam",
    "vocab": "vocabulary",
    "emailsample1": "sample_email",
    "spamsample1": "sample_spam",
    "ex7data1": "ellipse",
    "ex7data2": "three_groups",
    "ex7faces": "clothes",
    "bird_small": "cat",
    "ex8data1": "servers",
    "ex8data2": "servers_wide",
    "ex8_movies": "films",
    "ex8_movieparams": "films",
    "movie_ids": "film_titles",
}
# The sets with features and a target, which mlcourse fit offers.
TABLES = ("admissions", "digits", "food_trucks", "houses", "microchips", "penguins", "reservoir")


def bundled(name: str) -> Path:
    """The folder data or nbs: inside an installed package, and beside it in a clone."""
    package = Path(str(files("mlcourse")))
    return package / name if (package / name).is_dir() else package.parent / name


def datasets() -> dict[str, Path]:
    """Every bundled data set, by name."""
    paths = sorted(bundled("data").iterdir())
    return {path.stem: path for path in paths if path.suffix in (".csv", ".mat", ".png", ".txt")}


def dataset(name: str) -> Path:
    """The path of a bundled data set, such as "food_trucks" or "microchips".

    Parameters
    ----------
    name : str
        A name without its suffix. An unknown one gets an error that lists them all.

    Returns
    -------
    Path
        The file, inside the installed package.

    Examples
    --------
    >>> ml.dataset("houses").name
    'houses.csv'
    """
    known = datasets()
    if stand_in := STAND_INS.get(Path(str(name)).stem.lower()):
        raise ValueError(
            f"{name} is the course's own file, which is not ours to publish; "
            f'dataset("{stand_in}") stands in for it. If you have the file, put it in the same '
            f'folder as your notebook, and write "{name}" in place of the call to dataset.'
        )
    if name not in known:
        raise ValueError(f"There is no data set {name!r}. Choose from {', '.join(known)}.")
    return known[name]
