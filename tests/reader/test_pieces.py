"""A file is read in pieces, and where they end makes no difference."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mlcourse.reader import text

M = 60
AREA, PRICE = np.arange(M) * 7 % 23 + 0.5, np.arange(M) * 5 % 31 + 100.0


@pytest.fixture(autouse=True, params=[1, 7, 100])
def small_pieces(request, monkeypatch):
    monkeypatch.setattr(text, "PIECE", request.param)


def houses(changed=None, end="\n"):
    rows = [f"{AREA[i]},{['north', 'south'][i % 2]},{PRICE[i]}" for i in range(M)]
    for i, row in (changed or {}).items():
        rows[i] = row
    return end.join(["area,side,price", *rows, ""])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "late_row",
    [
        "{},south,{}",
        '{},"south",{}',
        '"{}","south","{}"',
        '{}, "south", {}',
        '{},"south\n",{}',
        "{},ｓｏｕｔｈ,{}",
        "{},south,{}\r",
    ],
)
def test_a_sign_is_seen_wherever_it_stands(read, end, late_row):
    data = read(houses({51: late_row.format(AREA[51], PRICE[51])}, end))
    assert_array_equal(data.X, np.column_stack([AREA, np.arange(M) % 2]))
    assert_array_equal(data.y, PRICE)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("row", [1, 30, M - 1])
def test_a_message_quotes_its_own_line(read, row, end):
    with pytest.raises(ValueError, match=f"Line {row + 2}, column 'price' is 'tbd'"):
        read(houses({row: "1.5,north,tbd"}, end))


def test_a_late_byte_that_is_no_text_is_refused(read):
    with pytest.raises(ValueError, match="not readable as text: it is not utf-8"):
        read(houses({55: "1.5,sü,100"}), saved_as="cp1252", encoding="utf-8")
    with pytest.raises(ValueError, match="NUL"):
        read(houses({55: "1.5,\0,100"}))


@pytest.mark.parametrize("target, features", [("c", None), ("a", None), ("b", ["c", "a"])])
def test_x_and_y_share_no_memory(read, target, features):
    columns = {"a": AREA, "b": PRICE, "c": AREA * PRICE}
    rows = "".join(f"{a},{b},{c}\n" for a, b, c in zip(*columns.values(), strict=True))
    data = read("a,b,c\n" + rows, target, features)
    data.y[:] = 0
    assert_array_equal(data.X.T, [columns[name] for name in data.names])
