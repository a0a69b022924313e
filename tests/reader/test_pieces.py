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


@pytest.mark.parametrize(
    "row", ["nü,1,a,2", "n,1ü,a,2", "n,1,ü,2", "# ü", "n,1,a,2,ü", '"\nü",1,a,2']
)
def test_a_bad_byte_is_refused_even_in_a_cell_that_is_not_used(read, row):
    rows = [f"name {i},{i * i % 7},{'ab'[i % 2]},{i % 5}" for i in range(400)]
    text = "\n".join(["name,x,kind,y", *rows[:350], row, *rows[350:]])
    with pytest.raises(ValueError, match="not readable as text: it is not utf-8"):
        read(text, "y", ["x"], saved_as="cp1252", encoding="utf-8", skip_bad=True)


@pytest.mark.parametrize("last", ["", "\n"])
def test_a_late_wide_row_is_named_however_the_file_ends(read, last):
    rows = [f"{i * i % 7},{i % 5}" for i in range(400)]
    with pytest.raises(ValueError, match="Line 352 has a different number of cells"):
        read("\n".join(["x,y", *rows[:350], "1,2,3", *rows[350:]]) + last)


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
