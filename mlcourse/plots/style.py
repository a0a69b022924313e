"""One look for every figure, readable without colour, set on the axes and never on rcParams."""

# Users add titles and legends after a plotting function has returned. So an invisible artist, drawn
# before all others, gives each CJK text on the figure the installed CJK fonts as fallbacks. Figures
# here use no layout engine by default, because an engine measures text before anything is drawn.

from functools import cache
from typing import TYPE_CHECKING, Any

from mlcourse.core.notices import warn

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase

# The Okabe-Ito colours stay apart under the common kinds of colour blindness.
BLUE, RED, GREEN, ORANGE, INK = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#222222"


CJK_FONTS = (
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Noto Sans JP", "Source Han Sans SC",
    "Microsoft YaHei", "Yu Gothic", "Meiryo", "SimHei", "MS Gothic",
    "PingFang SC", "Hiragino Sans GB", "Hiragino Sans", "Arial Unicode MS",
    "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "IPAexGothic", "IPAGothic", "Droid Sans Fallback",
)  # fmt: skip


@cache
def cjkFonts() -> list[str]:
    """The installed CJK font families, best first."""
    from matplotlib.font_manager import fontManager

    installed = set(fontManager.get_font_names())
    return [name for name in CJK_FONTS if name in installed]


def addFallback(text: Any) -> None:
    """Let one matplotlib Text fall back on the CJK fonts."""
    text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *cjkFonts()])))


def watchText(figure: "FigureBase") -> None:
    """Give CJK text on this figure a font, whenever it is added."""
    from matplotlib.artist import Artist

    if not any(artist.get_gid() == "cjk-fonts" for artist in figure.artists):
        hook = Artist()
        hook.set(gid="cjk-fonts", zorder=-1e9, in_layout=False)
        hook.draw = FontHook(figure)  # type: ignore[method-assign]
        figure.add_artist(hook)


class FontHook:
    """The draw method of the invisible artist; a class, so that figures can be pickled."""

    def __init__(self, figure: Any) -> None:
        self.figure = figure

    def __call__(self, renderer: object) -> None:
        from matplotlib.text import Text

        # Tick labels are left out: listing them is slow, and styled() has dealt with them.
        owners: list[Any] = [self.figure, *self.figure.axes]
        texts = [child for owner in owners for child in owner.get_children()]
        for legend in [*self.figure.legends, *(ax.get_legend() for ax in self.figure.axes)]:
            texts += legend.findobj(Text) if legend else []
        texts += [axis.label for ax in self.figure.axes for axis in (ax.xaxis, ax.yaxis)]
        for text in texts:
            if isinstance(text, Text) and max(text.get_text(), default="") >= "\u2e80":
                addFallback(text)
                if not cjkFonts():
                    warn(
                        "No Chinese or Japanese font was found. Install Noto Sans CJK (on Debian, "
                        "fonts-noto-cjk), then delete the folder matplotlib.get_cachedir()."
                    )


def styled(ax: "Axes | None" = None) -> "Axes":
    """The given axes, ready for CJK text, or new axes in the book's style."""
    if ax is None:
        import matplotlib.pyplot as plt  # it takes a second to import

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
