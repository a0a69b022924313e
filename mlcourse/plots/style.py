"""One look for every figure, readable without colour, set on the axes and never on rcParams."""

from typing import TYPE_CHECKING, Any

from mlcourse.plots.fonts import addFallback, watchText

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The Okabe-Ito colours stay apart under the common kinds of colour blindness.
BLUE, RED, GREEN, ORANGE, INK = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#222222"


def styled(ax: "Axes | None" = None) -> "Axes":
    """The given axes, ready for CJK text, or new axes in the book's style."""
    if ax is None:
        import matplotlib.pyplot as plt  # it takes a second to import

        # No layout engine: it would measure CJK text before that has been given its font.
        return bookStyle(plt.subplots(figsize=(6, 4.2), dpi=110)[1])
    # A layout engine measures these before the hook runs.
    for text in (ax.title, ax.xaxis.label, ax.yaxis.label):
        addFallback(text)
    ax.tick_params(labelfontfamily=ax.xaxis.label.get_fontfamily())
    watchText(ax.figure)
    return ax


def bookStyle(ax: "Axes") -> "Axes":
    """Open axes with a faint grid, whose lines differ in dash as well as in colour."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color="0.92")
    ax.set_axisbelow(True)
    dashes = ["-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1))]
    ax.set_prop_cycle(color=[BLUE, RED, GREEN, INK, ORANGE], linestyle=dashes)
    return styled(ax)


def panels(n: int = 1, **labels: Any) -> Any:
    """One new Axes, or a list of n side by side; `labels` go to each one's `set`."""
    import matplotlib.pyplot as plt

    size = {1: (6, 3.9), 2: (8.2, 3.6)}.get(n, (9, 3.4))
    grid = plt.subplots(1, n, figsize=size, dpi=110, layout="constrained", squeeze=False)[1]
    axes = [bookStyle(ax) for ax in grid[0]]
    for ax in axes:
        ax.set(**labels)
    return axes[0] if n == 1 else axes


def legendBelow(ax: "Axes") -> None:
    """A one-row legend under the axes, where it hides no point."""
    from matplotlib.transforms import offset_copy

    below = offset_copy(ax.transAxes, ax.figure.figure, y=-32, units="points")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, ncols=3,
              frameon=False, columnspacing=1, handletextpad=0.4)  # fmt: skip
