"""Time mlcourse beside its peers: python tools/benchmark.py [--write] [SECTION ...].

Sections: logistic, linear, estimators, sweep, network, svm, kmeans, search, pca, ratings,
loading, marking, course. With --write, the tables and the picture in docs/speed.md are replaced.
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
    from benchmarks import fits, later, marking, networks, others, overview
except ImportError as error:
    sys.exit(f'{error}. The benchmark needs: pip install -e ".[benchmark]"')
from benchmarks.timing import Result, duration

PAGE = Path(__file__).resolve().parents[1] / "docs" / "speed.md"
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


def table(results: Iterator[Result]) -> Iterator[str]:
    """The lines of a Markdown table, each as soon as its result is in."""
    kept: list[Result] = []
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


def withTable(page: str, name: str, lines: list[str]) -> str:
    """The page with one table replaced."""
    block = f"<!-- {name} -->\n\n" + "\n".join(lines) + "\n\n<!-- end -->"
    return re.sub(f"(?s)<!-- {name} -->.*?<!-- end -->", block, page)


def main(args: list[str]) -> None:
    """Run the named sections, or all."""
    write, names = "--write" in args, [arg for arg in args if arg != "--write"]
    if not set(names) <= set(SECTIONS):
        sys.exit(__doc__)
    warnings.simplefilter("ignore")  # peers at loose tolerances complain
    plt.switch_backend("agg")
    for name in names or SECTIONS:
        print(f"\n{name}\n")
        lines = []
        for line in table(SECTIONS[name]()):
            print(line, flush=True)
            lines.append(line)
        if write:
            page = withTable(PAGE.read_text("utf-8"), name, lines)
            PAGE.write_text(withTable(page, "overview", overview.summary(page)), "utf-8")
            overview.chart(page, PAGE.with_suffix(".png"))


if __name__ == "__main__":
    main(sys.argv[1:])
