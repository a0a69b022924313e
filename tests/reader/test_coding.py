"""What a column holds is learnt once, and new rows are coded by it."""

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml


def cycling(cells, rows=24):
    return "g,x,y\n" + "".join(f"{cells[i % len(cells)]},{i * 3 % 7},{i}\n" for i in range(rows))


def amounts(form):
    return cycling([form.format(k) for k in range(2, 26)])


def workbook(path, rows, formats=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
        for cell, style in zip(book.active[book.active.max_row], formats, strict=False):
            cell.number_format = style
    book.save(path)
    return path


@pytest.mark.parametrize(
    "cells",
    [
        ["AA", "Aa", "aa"],
        ["AaBb", "AABB", "aabb"],
        ["a", "A", "b"],
        ["NA", "EU", "APAC"],
        ["+", "-"],
        ["0", "1", "2", "3+"],
        ["1LDK", "2LDK", "3LDK", "1K"],
        ["18-24", "25-34"],
        ["1st", "2nd", "Crew"],
        ["1", "2", "many"],
        ["1Fam"] * 9 + ["2fmCon", "Duplex"],
    ],
)
@pytest.mark.parametrize("skip_bad", [False, True])
def test_categories_are_kept_apart(read, cells, skip_bad):
    data = read(cycling(cells), skip_bad=skip_bad)
    assert sorted(data.coding.features[0].levels) == sorted(set(cells))
    assert len(data.y) == 24


@pytest.mark.parametrize(
    "cells", [["red", "Red", "RED", "blue"], ["M", "m", "F", "f"], ["NO", "no", "yes"]]
)
def test_a_word_in_another_case_is_one_level_unless_asked(read, cells):
    data = read(cycling(cells))
    assert len(data.names) == 2 and "text='g' keeps them apart" in data.notes[0]
    assert len(read(cycling(cells), text="g").names) == len(cells)


def test_a_mark_that_may_be_a_class_is_asked_about(read):
    text = cycling(["NA", "EU", "APAC"])
    with pytest.raises(ValueError, match="text='g' or missing='NA'"):
        read(text, "g", skip_bad=True)
    assert read(text, "g", text="g").classes == ["APAC", "EU", "NA"]
    assert len(read(text, "g", missing="NA", skip_bad=True).y) == 16
    assert read(cycling(["+", "-"]), "g").classes == ["-", "+"]


def test_tickets_are_no_feature(read):
    tickets = [f"PC {17000 + 7 * i}" if i % 4 == 0 else str(340000 + 911 * i) for i in range(60)]
    data = read(cycling(tickets, 60), skip_bad=True)
    assert (data.names, len(data.y)) == (["x"], 60)


@pytest.mark.parametrize("cell", ["10³", "1½", "2①", "1e3²"])
def test_a_raised_digit_is_no_digit(read, cell):
    with pytest.raises(ValueError, match="Line 26"):
        read(amounts("{}") + f"{cell},1,1\n")
    assert read(amounts("{} m²") + "3 ㎡,1,1\n").X[-1, 0] == 3


@pytest.mark.parametrize("name", ["id", "CustomerID", "customerid", "编号", "row"])
def test_a_trailing_id_is_no_target(read, name):
    text = f"x,y,{name}\n" + "".join(f"{i * 3 % 7},{i % 5}.5,{9000 + i}\n" for i in range(16))
    with pytest.raises(ValueError, match=r"row numbers. Name the target"):
        read(text)
    assert read(text, "y").names == read(text, exclude=name).names == ["x"]


def test_an_index_that_repeats_is_a_feature(read):
    assert read(cycling(range(11)).replace("g,", "UV index,"), "y").names == ["UV index", "x"]


@pytest.mark.parametrize(
    "form, cell",
    [("{} kg", "500 g"), ("{}%", "0.25"), ("{}", "25%"), ("${}", "€5"), ("{} mW", "5 MW")],
)
def test_another_unit_is_refused(read, new, form, cell):
    data = read(amounts(form))
    assert data.read(new(f"x,g\n1,{form.format(5)}\n")).tolist() == [[5, 1]]
    with pytest.raises(ValueError, match=f"Line 2, column 'g' is '{cell}'"):
        data.read(new(f"g,x\n{cell},1\n{cell},2\n{cell},3\n"))


def test_a_single_column_with_spaces(read, new):
    assert read(amounts("{} kg"), features="g").read(new("g\n5 kg\n7 KG\n")).tolist() == [[5], [7]]
    data = read(cycling(["not sure", "yes", "no way at all"]), features="g")
    assert data.read(new("g\nnot sure\nno way at all\n")).tolist() == [[1, 0], [0, 0]]


def test_the_decimal_mark_is_kept(read, new):
    german = read("km\tage\ty\n" + "".join(f"{10 + i}.500\t{i % 4},5\t{i}\n" for i in range(12)))
    assert german.read(new("km\tage\n45.500\t2\n")).tolist() == [[45500, 2]]
    english = read(amounts("{}.25"))
    assert english.read(new("g;x\n45.500;2\n")).tolist() == [[45.5, 2]]
    assert english.read(new("g;x\n45,5;2\n")).tolist() == [[45.5, 2]]  # it can mean nothing else


def test_a_workbooks_cells_keep_their_types(tmp_path, new):
    rows = [["1,2" if i % 2 else "2,3", 1.125 + i, i / 20, i % 5, i * 3 + i % 2] for i in range(8)]
    formats = ["@", "0.0", "0%", '0"%"']
    path = workbook(tmp_path / "t.xlsx", [["opts", "len", "rate", "tax", "y"], *rows], formats)
    data = ml.readData(path, exclude="opts")
    assert_allclose(data.X, [[1.125 + i, 5 * i, i % 5] for i in range(8)])
    assert data.read(new("len,rate,tax\n1.125,25%,3%\n")).tolist() == [[1.125, 25, 3]]
    rows[0][1] = "1,5"  # typed as text, which says nothing about the stored numbers
    path = workbook(tmp_path / "t.xlsx", [["opts", "len", "rate", "tax", "y"], *rows])
    assert ml.readData(path, features="len").X[:2].tolist() == [[1.5], [2.125]]


def test_two_files_share_their_levels_and_labels(read, new):
    data = read("c,y\nred,cat\nblue,dog\ngreen,dog\nred,dog\nblue,cat\ngreen,dog\n")
    test = ml.readData(new("Y,C\ncat,RED\ncat,green\ndog,red\n"), like=data)
    assert (test.names, test.classes) == (["c=green", "c=red"], ["dog", "cat"])
    assert_array_equal(np.c_[test.X, test.y], [[0, 1, 1], [1, 0, 1], [0, 1, 0]])
    with pytest.raises(ValueError, match="'cow', not one of cat, dog"):
        ml.readData(new("y,c\ncow,red\n"), like=data)


def test_a_table_with_no_target(read):
    data = read(cycling(["a", "b"]), False)
    assert (data.names, data.y, data.target) == (["g=b", "x", "y"], None, None)


def test_columns_are_matched_by_place_only_where_that_is_safe(read, new):
    data = read("".join(f"{50 + i * 7},{i % 4 + 1},{100 + i * 15}\n" for i in range(12)))
    assert data.read(new("70,2\n")).tolist() == [[70, 2]]
    with pytest.warns(ml.DataWarning, match="Matched by place: 'area' as 'column 1'"):
        assert data.read(new("id,area,rooms\n1,70,2\n2,80,3\n")).tolist() == [[70, 2], [80, 3]]
    with pytest.raises(ValueError, match="counts the rows"):
        data.read(new("1,70,2\n2,80,3\n"))
    with pytest.raises(ValueError, match="alone and in order"):
        read(amounts("{}"), features=["x", "g"]).read(new("5,1\n"))


GAPS = "a,b,y\n1,u,1\n,v,2\n3,,3\n10,v,4\nNA,u,5\n-999,v,7\n"


def test_missing_cells_are_counted_by_column(read):
    with pytest.raises(ValueError, match=r"3 \(2 in 'a', 1 in 'b'\).*fill=True"):
        read(GAPS)


def test_gaps_are_filled_from_the_training_rows(read, new):
    data = read(GAPS, fill=True, missing=-999)
    assert data.X.tolist() == [[1, 0], [3, 1], [3, 1], [10, 1], [3, 0], [3, 1]]
    with pytest.warns(ml.DataWarning, match="Filled"):
        assert data.read(new("a,b\n500,\n-999,u\n")).tolist() == [[500, 1], [3, 0]]
    first_two_and_fifth = np.array([1, 1, 0, 0, 1, 0], bool)
    assert data.refilled(first_two_and_fifth)[1:3].tolist() == [[1, 1], [3, 0]]
    with pytest.raises(ValueError, match="'oops'"):
        read(GAPS.replace("10,v", "oops,v") + "4,u,1\n" * 9, fill=True)


@pytest.mark.parametrize("no, yes", [("FALSE", "TRUE"), ("false", "true")])
def test_true_and_false_keep_their_spelling(read, no, yes):
    rows = "".join(f"{i * i % 7},{[no, yes][i % 2]}\n" for i in range(30))
    assert read("a,b\n" + rows).classes == [no, yes]


def blankAtTheTop(cells, separator):
    late = [""] * 300 + cells * 50
    rows = [["a", "b", "y"], *([str(i * i % 7), b, str(i % 2)] for i, b in enumerate(late))]
    return "\n".join(map(separator.join, rows))


def test_a_column_that_is_blank_at_the_top_is_read_as_it_was_typed(read):
    codes = read(blankAtTheTop(["1.1", "1.10", "007"], ","), text="b", skip_bad=True)
    assert codes.names == ["a", "b=1.10", "b=007"]
    with pytest.raises(ValueError, match=r"'1\.234' is ambiguous"):
        read(blankAtTheTop(["1.234", "2.500"], ";"), skip_bad=True)
