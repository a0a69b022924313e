"""Time mlcourse beside its peers: python tools/benchmark.py [--write] [SECTION ...].

Sections: logistic, linear, estimators, sweep, network, svm, kmeans, search, pca, ratings,
loading, marking, course. The chart goes to build/; with --write, the tables and the chart in docs/
are replaced instead.
"""

import re
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import matplotlib.pyplot as plt

try:
    from benchmarks import fits, later, marking, networks, others
except ImportError as error:
    sys.exit(f'{error}. The benchmark needs: pip install -e ".[benchmark]"')
from benchmarks.timing import Result, duration

from mlcourse.plots.style import BLUE, bookStyle

ROOT = Path(__file__).resolve().parents[1]
SECTIONS: dict[str, Callable[[], Iterator[Result]]] = {
    "logistic": partial(fits.run, True),
    "linear": partial(fits.run, False),
    "estimators": others.wrapped,
    "sweep": others.sweeps,
    "network": networks.run,
    "svm": later.machines,
    "kmeans": later.clustersFromStart,
    "search": later.clustersByDefault,
    "pca": later.components,
    "ratings": later.ratings,
    "loading": others.loading,
    "marking": marking.run,
    "course": others.course,
}


def table(results: Iterator[Result], kept: list[Result]) -> Iterator[str]:
    """The lines of a Markdown table, each as soon as its result is in."""
    for row in results:
        if not kept:
            yield "| Case | mlcourse | Against | Its time | Speed-up |" + (
                " Bound |" if row.bound else ""
            )
            yield "|---|--:|---|--:|--:|" + ("--:|" if row.bound else "")
        kept.append(row)
        cells = [
            row.case,
            duration(row.ours),
            row.rival,
            duration(row.theirs),
            f"{row.theirs / row.ours:.2f}×",
        ]
        yield f"| {' | '.join([*cells, duration(row.bound)] if row.bound else cells)} |"
    ratios = [row.theirs / row.ours for row in kept if "*" not in row.rival]
    yield f"\nGeometric mean {geometric_mean(ratios):.2f}×; lowest {min(ratios):.2f}×."


def chart(results: dict[str, list[Result]], path: Path) -> None:
    """The speed-up of every fit."""
    axes = plt.subplots(1, 2, figsize=(10.5, 8), dpi=100, layout="constrained")[1]
    for ax, section in zip(map(bookStyle, axes), ["logistic", "linear"], strict=True):
        rows = [row for row in results[section] if "*" not in row.rival][::-1]
        ax.plot(
            [row.theirs / row.ours for row in rows], [row.case for row in rows], "o", color=BLUE
        )
        ax.axvline(1, color="black", lw=1)
        ax.axvline(2, color="black", lw=1, ls="--")
        ax.set(
            xscale="log", title=f"fit{section.title()}", xlabel="Times faster than the best peer"
        )
        ax.set_xticks([1, 2, 5, 10, 20], ["1", "2", "5", "10", "20"])
        ax.minorticks_off()
    path.parent.mkdir(exist_ok=True)
    plt.savefig(path)
    print(f"\nDrew {path.relative_to(ROOT)}")


def main(args: list[str]) -> None:
    """Run the named sections, or all."""
    write, names = "--write" in args, [arg for arg in args if arg != "--write"]
    if not set(names) <= set(SECTIONS):
        sys.exit(__doc__)
    warnings.simplefilter("ignore")  # peers at loose tolerances complain
    plt.switch_backend("agg")
    results: dict[str, list[Result]] = {}
    for name in names or SECTIONS:
        print(f"\n{name}\n")
        lines = []
        for line in table(SECTIONS[name](), results.setdefault(name, [])):
            print(line, flush=True)
            lines.append(line)
        if write:
            page = ROOT / "docs" / "speed.md"
            block = f"<!-- {name} -->\n\n" + "\n".join(lines) + "\n\n<!-- end -->"
            text = re.sub(f"(?s)<!-- {name} -->.*?<!-- end -->", block, page.read_text("utf-8"))
            page.write_text(text, "utf-8")
    if {"logistic", "linear"} <= set(results):
        chart(results, ROOT / ("docs" if write else "build") / "speed.png")


if __name__ == "__main__":
    main(sys.argv[1:])
