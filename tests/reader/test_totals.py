"""Totals are found by their arithmetic, and rows of data are not taken for them."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

VALUES = np.array([[i + 2, 10 * i + 7 + i % 3] for i in range(12)])


def lines(values, label="Shop {}"):
    return [
        ",".join([label.format(chr(65 + i % 26) * (1 + i // 26 % 3)), *map(str, row)])
        for i, row in enumerate(values)
    ]


def total(label, values):
    return lines([np.sum(values, axis=0).round(2)], label)


def table(rows):
    return "\n".join(["name,ads,sales", *rows, ""])


ROWS, A, B = lines(VALUES), VALUES[:6], VALUES[6:]
PAIRS = [row for k in range(0, 12, 2) for row in ROWS[k : k + 2] + total("小計", VALUES[k : k + 2])]
QUARTERS = [ROWS[k : k + 3] + total("sub", VALUES[k : k + 3]) for k in range(0, 12, 3)]
LAYOUTS = {
    **{label: ROWS + total(label, VALUES) for label in ["Total", "汇总", "合 计", "All", "", "Z"]},
    "on top": total("World", VALUES) + ROWS,
    "sorted in": ROWS[:7] + total("Sum", VALUES) + ROWS[7:],
    "statistics": [*ROWS, "Total,90,756", "Mean,7.5,63", "SD,3.6,36", "Max,13,119"],
    "a mean": [*ROWS, "Schnitt,7.5,63"],
    "one column": [*ROWS, "Total,,756"],
    "with an average": [*ROWS, "Total,7.5,756"],
    "subtotals": ROWS[:6] + total("a", A) + ROWS[6:] + total("b", B),
    "and a total": ROWS[:6] + total("a", A) + ROWS[6:] + total("b", B) + total("c", VALUES),
    "above": total("c", VALUES) + total("a", A) + ROWS[:6] + total("b", B) + ROWS[6:],
    "total first": total("c", VALUES) + ROWS[:6] + total("a", A) + ROWS[6:] + total("b", B),
    "pairs": PAIRS + total("計", VALUES),
    "three levels": QUARTERS[0]
    + QUARTERS[1]
    + total("a", A)
    + QUARTERS[2]
    + QUARTERS[3]
    + total("b", B)
    + total("c", VALUES),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_totals_are_skipped_and_reported(read, layout):
    data = read(table(LAYOUTS[layout]))
    assert_array_equal(np.c_[data.X, data.y], VALUES)
    assert "Skipped totals" in data.notes[0]
    kept = read(table(LAYOUTS[layout]), features="ads", totals="keep", fill=True)
    assert len(kept.y) == len(LAYOUTS[layout])


@pytest.mark.parametrize("m", [30, 300, 30_000])
@pytest.mark.parametrize("signed", [False, True])
def test_at_any_size_and_with_rounding(read, m, signed):
    exact = np.random.default_rng(m).normal(0 if signed else 50, 15, (m, 2))
    rows = lines(exact.round(2)) + total("all", exact if not signed else exact.round(2))
    assert len(read(table(rows), features="ads").y) == m


def test_a_label_among_the_numbers(read):
    text = "x,a,y\n" + "".join(f"{k % 5},{a},{y}\n" for k, (a, y) in enumerate(VALUES))
    assert len(read(text + "Summe,90,756\n").y) == len(read(text + "21,90,756\n").y) == 12


def test_a_total_that_does_not_add_up_is_asked_about(read):
    with pytest.raises(ValueError, match=r"Line 14 may be data.*totals='keep' or totals='skip'"):
        read(table([*ROWS, "Total,95,801"]))


@pytest.mark.parametrize(
    "values",
    [
        [[1, 2], [2, 4], [3, 6], [4, 8], [5, 10]],
        [[100, 1000], [200, 2000], [300, 3000]],
        [[1 + k % 3, 0 if k % 7 else 3] for k in range(600)],
        [[0, 0]] * 20 + [[1, 1], [2, 5]],
        [[2**k, k] for k in range(30)],
    ],
)
def test_patterns_are_no_totals(read, values):
    assert len(read(table(lines(values)), features="ads").y) == len(values)


def test_random_tables_keep_every_row(read):
    rng = np.random.default_rng(0)
    makers = [
        lambda s: rng.poisson(1, s),
        lambda s: rng.lognormal(2, 2, s).round(),
        lambda s: rng.normal(size=s).round(1),
    ]
    for k in range(300):
        values = makers[k % 3]((rng.integers(6, 60), 2))
        assert len(read(table(lines(values)), features="ads", classes=False).y) == len(values)
