"""Draw each figure again for a phone: narrower, with its panels one above another."""

import contextlib
import io
import warnings
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from mlcourse.book import contents, editions

WIDTH, HEIGHT = 4.2, 3.2  # inches; at 350 px, ten-point text is 11.5 px high
MOST_PANELS = 4  # more axes than this are a sheet of little pictures, whose rows have a meaning


def file_name(page: str, cell: str) -> str:
    """The name of a cell's picture."""
    return f"{page.replace('/', '-')}-{cell}.webp"


def restack(figure: Figure) -> bool:
    """Lay a figure out again, and say whether it was of a kind that needs it."""
    axes: list[Any] = [ax for ax in figure.axes if ax.get_label() != "<colorbar>"]
    if len(axes) > MOST_PANELS or not all(ax.axison for ax in axes):
        return False
    if len(axes) > 1:
        grid = figure.add_gridspec(len(axes), 1)
        for k, ax in enumerate(axes):
            ax.set_subplotspec(grid[k])
        figure.set_layout_engine("constrained")
    figure.set_size_inches(WIDTH, HEIGHT * len(axes))
    return True


def draw(folder: Path) -> None:
    """Run every page that shows figures, and save them."""
    plt.switch_backend("agg")
    folder.mkdir(parents=True)
    for page in ["index", *contents.chapters(), *contents.FOLLOWS]:
        names: dict[str, Any] = {"__name__": "__main__"}
        for cell in editions.edition("en", page).cells:
            if cell.cell_type != "code":
                continue
            with (
                contextlib.redirect_stdout(io.StringIO()),
                warnings.catch_warnings(action="ignore"),
                patch.object(plt, "show"),
            ):
                exec(cell.source, names)
                if plt.get_fignums() and restack(plt.gcf()):
                    plt.savefig(folder / file_name(page, cell.id), dpi=170, bbox_inches="tight")
            plt.close("all")
