"""Every line of a file is used, reported as skipped, or refused, wherever it stands."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml

PEOPLE = "".join(f"{20 + i},{'MF'[i % 2]},{['yes', 'no', 'no'][i % 3]}\n" for i in range(12))


@pytest.mark.parametrize(
    "text, line",
    [
        ("age,sex,result\nunknown,M,yes\n" + PEOPLE, 2),
        ("age,sex,result\nunknown,X,maybe\n" + PEOPLE, 2),
        ("age,sex,result\n,F,no\nunknown,M,yes\n" + PEOPLE, 2),
        ("Title\n\nage,sex,result\nn/a,F,no\n" + PEOPLE, 4),
        ("name,age,y\nAl,,\nBo,tbd,tbd\nCy,5,1\nDi,9,3\nEd,2,4\nFlo,1,8\n", 2),
        ("a,b\n1,2\n3,5\n9,4\ntbd,tbd\n", 5),
    ],
)
def test_a_bad_row_is_no_header_or_footer(read, text, line):
    with pytest.raises(ValueError, match=f"Line {line}, "):
        read(text)


def test_a_second_header_row_is_reported(read):
    assert read("a,b\nkg,cm\n1,2\n3,7\n").notes == ["Read lines 1, 2 as the header."]


@pytest.mark.parametrize("dittos", [(3, 9), (3,), (3, 4, 5), (0, 15), range(1, 16), (250, 260)])
@pytest.mark.parametrize("form", ["N{0},{1},{2},{0}", "N{0},{1},{1},{2},{0}", "{1};{2};{0}"])
def test_ditto_marks_swallow_nothing(read, dittos, form):
    m = max(16, max(dittos) + 9)
    rows = [form.format(i, '"' if i in dittos else f"ok{i}", i * 3 % 7) for i in range(m)]
    header = form.replace("{1}", "a", 1).format("y", "b", "x")
    assert_array_equal(read("\n".join([header, *rows]), features="x").y, range(m))


def test_a_cell_may_span_lines_but_not_swallow_rows(read):
    text = 'x,note,y\n1,"two\nlines, really",5\n2,"a,",7\n4,5" pipe,?\n'
    with pytest.raises(ValueError, match="Line 5, column 'y'"):
        read(text, features="x")
    assert read(text, features="x", skip_bad=True).y.tolist() == [5, 7]
    with pytest.raises(ValueError, match="line 3 is not closed"):
        read('x,note,y\n1,a,5\n2,"big,7\n3,b,9\n4,old",2\n5,c,1\n')


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_line_ends(read, end):
    rows = "".join(f"{i + 2},{i * 3 % 7},{i * i},{i}\n" for i in range(6))
    assert len(read(("Title\n\na,b,y,z\n" + rows).replace("\n", end)).y) == 6
    with pytest.raises(ValueError, match="Line 2, column 'a' is empty"):
        read(("a,b,y,z\n,5,10,7\n" + rows).replace("\n", end), "y", ["a", "b"])


def test_very_long_lines(tmp_path):
    A = np.random.default_rng(0).normal(size=(4, 15_750))
    np.savetxt(tmp_path / "t.csv", A, delimiter=",")
    assert_allclose(np.column_stack(ml.loadData(tmp_path / "t.csv")), A)


@pytest.mark.parametrize("above", [3, 300])
def test_a_long_preamble_and_footer(read, above):
    notes = "# measured, then checked\n" * above
    data = read(notes + "x,y\n" + "1,5\n3,2\n" * 200 + notes + "4,9\n" + "A remark\n" * above)
    assert (data.names, data.y.tolist()) == (["x"], [5, 2] * 200 + [9])
    assert f"and {2 * above - 8} more" in data.notes[1] or above == 3


@pytest.mark.parametrize("years", ["2000,2005,2010", "2012,2011,2010", "1990,2000,2005,2010,2011"])
def test_years_are_names(read, years):
    rows = "".join(f"c{i}" + f",{i * 3 % 7}.5" * len(years.split(",")) + "\n" for i in range(12))
    assert len(read(f"country,{years}\n{rows}").y) == 12


def test_other_numbers_on_top_are_asked_about(read):
    rows = "".join(f"c{i},{i * 3 % 7}.5,{i}.2,{i * i}.1\n" for i in range(12))
    with pytest.raises(ValueError, match="header=False or header=True"):
        read("dose,10,20,50\n" + rows)
    assert read("dose,10,20,50\n" + rows, header=True).names == ["10", "20"]


@pytest.mark.parametrize("before", [50, 250, 5000])
def test_a_late_line_is_judged_as_an_early_one(read, before):
    text = "x;y\n" + "".join(f"{i % 7};{i}\n" for i in range(before))
    for cell in ("1,234", "1.234"):
        with pytest.raises(ValueError, match=f"Line {before + 2}, .*ambiguous.*decimal="):
            read(f"{text}3;{cell}\n")
    assert read(text + "3;1.234\n4;2,5\n").y[-2:].tolist() == [1234, 2.5]
    assert read(text + "3;1,234\n4;2.5\n").y[-2:].tolist() == [1234, 2.5]


@pytest.mark.parametrize("order", [list, sorted])
@pytest.mark.parametrize(
    "encoding, yes, no",
    [("gbk", "是", "否"), ("gbk", "合格", "不合格"), ("cp932", "はい", "いいえ"),
     ("cp932", "合格", "不合格"), ("utf-16", "是", "否"), ("big5", "合格", "不合格")],
)  # fmt: skip
def test_labels_under_an_ascii_header(read, order, encoding, yes, no):
    labels = order(yes if i % 3 else no for i in range(20_000))
    text = "x,y\n" + "".join(f"{20 + i % 37},{label}\n" for i, label in enumerate(labels))
    assert read(text, saved_as=encoding).classes == [no, yes]


@given(
    st.lists(
        st.lists(st.sampled_from(['"', "", "1", "2,5", "a", "NA", "#", "7 kg", "-"]), max_size=4),
        max_size=8,
    ),
    st.sampled_from([",", ";", " "]),
)
def test_any_text_gives_numbers_or_a_message(tmp_path_factory, rows, separator):
    path = tmp_path_factory.mktemp("t") / "t.csv"
    path.write_text("\n".join(separator.join(row) for row in rows), "utf-8")
    try:
        data = ml.readData(path, skip_bad=True)
    except ValueError as error:
        assert str(error).startswith("t.csv: ")
    else:
        assert np.isfinite(np.c_[data.X, data.y]).all()


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_the_space_before_a_unit_is_no_separator(tmp_path, separator):
    rows = [["bill", "island", "sex"]]
    rows += [
        [f"{39 + k * k % 7}.5 mm", "AB"[k % 2], ["male", "female"][k % 3 % 2]] for k in range(30)
    ]
    path = tmp_path / "units.csv"
    path.write_text("\n".join(map(separator.join, rows)), "utf-8")
    data = ml.readData(path)
    assert data.names == ["bill", "island=B"]
    assert data.X[:3, 0].tolist() == [39.5, 40.5, 43.5]


def test_a_first_name_may_begin_like_a_comment(read):
    assert read("% fat,y\n1,5\n4,2\n9,7\n", features=["% fat"]).X.tolist() == [[1], [4], [9]]


def test_a_byte_order_mark_is_no_part_of_a_name(read):
    assert read('\ufeff"a",y\n1,5\n4,2\n9,7\n', encoding="utf-8").names == ["a"]
