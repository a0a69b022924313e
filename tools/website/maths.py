"""Render formulas while building, so that no script on the page can meet raw TeX."""

import json
import re
from pathlib import Path

from .shell import run

GAP = re.compile(r"\\qquad|\\quad")
GROUP = re.compile(r"\\begin|\\end|\\left|\\right|(?<!\\)[{}]")
TALL_BRACKETS = re.compile(r"\\left\[(.*?)\\right\]")


def depth(tex: str) -> int:
    """How many groups are still open at the end of some TeX."""
    return sum(1 if mark in ("{", r"\begin", r"\left") else -1 for mark in GROUP.findall(tex))


def pieces(tex: str) -> list[str]:
    """A display formula as parts that may wrap.

    KaTeX breaks lines only in inline mode, and never between \\left and \\right.
    """
    tex = TALL_BRACKETS.sub(lambda m: m[0] if r"\frac" in m[1] else rf"\Bigl[{m[1]}\Bigr]", tex)
    cuts = [gap for gap in GAP.finditer(tex) if depth(tex[: gap.start()]) == 0]
    starts, ends = [0, *(gap.end() for gap in cuts)], [*(gap.start() for gap in cuts), len(tex)]
    return [rf"\displaystyle {tex[a:b]}" for a, b in zip(starts, ends, strict=True)]


def render(formulas: set[str], node: Path) -> dict[str, str]:
    """The HTML of each formula. One that KaTeX cannot read stops the build."""
    wanted = sorted(formulas)
    return dict(
        zip(wanted, json.loads(run(["node", "maths.cjs"], node, json.dumps(wanted))), strict=True)
    )
