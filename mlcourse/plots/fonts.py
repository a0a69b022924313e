"""Fonts for Chinese and Japanese labels, given to each text and never set on rcParams."""

# Users add titles and legends after a plotting function has returned. So an invisible artist,
# drawn before all others, gives each CJK text on the figure the installed CJK fonts as fallbacks.

from functools import cache
from typing import TYPE_CHECKING, Any

from mlcourse.core.notices import warn

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

FIRST_CJK = "\u2e80"  # the start of Unicode's CJK blocks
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
            if isinstance(text, Text) and max(text.get_text(), default="") >= FIRST_CJK:
                addFallback(text)
                if not cjkFonts():
                    warn(
                        "No Chinese or Japanese font was found. Install Noto Sans CJK (on Debian, "
                        "fonts-noto-cjk), then delete the folder matplotlib.get_cachedir()."
                    )
