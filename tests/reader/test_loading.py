"""A table as people save it gives the clean result, or a message that names the cause."""

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml
from mlcourse.reader import files

CLEAN = (
    "area,rooms,price\n1200.5,3,250000\n850,-2,180000.5\n2100,4,410000\n990,1,200000\n1500,3,3e5\n"
)
VALUES = np.array([row.split(",") for row in CLEAN.split()[1:]], float)
WIDE = str.maketrans("0123456789.-", "０１２３４５６７８９．−")


SAVED = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": "  " + CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "tabs and spaces": CLEAN.replace(",", " \t"),
    "full-width commas": CLEAN.replace(",", "，"),
    "space after comma": CLEAN.replace(",", ", "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "data-only trailing separators": CLEAN.replace("0\n", "0,\n"),
    "empty first column": "," + CLEAN.replace("\n", "\n,"),
    "title": 'Houses, "2024\nSource:,survey\nRows:,5\n\n'.replace('"', "") + CLEAN,
    "padded title": "Houses,,\n,,\n" + CLEAN,
    "two-line title": '"Houses\nof the town"\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "footer": CLEAN + "\nSource: the survey, page two\nPrinted in May\n",
    "total": CLEAN + "Total,9,1340000.5\n",
    "comment": CLEAN.replace("2100", "# checked\n2100"),
    "units row": CLEAN.replace("price\n", "price\n(sq ft),,($)\n"),
    "group row": "house,,money\n" + CLEAN,
    "full-width digits": CLEAN.translate(WIDE),
    "quoted thousands": CLEAN.replace("1200.5", '"1,200.5"').replace("250000", '"250,000"'),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").replace("2100", "2.100"),
    "quoted decimal commas": CLEAN.replace("1200.5", '"1200,5"').replace("180000.5", '"180000,5"'),
    "row numbers": "".join(f"{k - 1 if k else ''},{r}\n" for k, r in enumerate(CLEAN.split())),
    "names": "".join(f"{n},{r}\n" for n, r in zip("xabcde", CLEAN.split(), strict=True)),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms(read, form):
    data = read(SAVED[form])
    assert (data.names, data.target) == (["area", "rooms"], "price")
    assert_array_equal(np.c_[data.X, data.y], VALUES)


@given(
    st.lists(st.lists(st.floats(-1e9, 1e9), min_size=3, max_size=3), min_size=1, max_size=2),
    st.sampled_from([",", "\t", " "]),
)
def test_numbers_without_a_header_come_back(tmp_path_factory, rows, separator):
    path, rows = tmp_path_factory.mktemp("t") / "t.txt", [*rows, [0.5, 1, 7.5]]
    path.write_text("\n".join(separator.join(map(str, row)) for row in rows), "utf-8")
    assert_allclose(np.column_stack(ml.loadData(path)), rows, 1e-12, 1e-15)


@pytest.mark.parametrize("rows", [1, 400])
@pytest.mark.parametrize(
    "header, encodings",
    [
        ("面积,价格", ["utf-8", "utf-8-sig", "utf-16", "gbk"]),
        ("身高,体重", ["gbk"]),
        ("面積,価格", ["utf-8", "utf-16", "cp932"]),
        ("テスト,点数", ["cp932"]),
        ("Größe,Preis", ["cp1252"]),
    ],
)
def test_encodings(read, header, encodings, rows):
    for encoding in encodings:
        data = read(header + "\n1.5,2\n3,5\n4,9" * rows, saved_as=encoding)
        assert [*data.names, data.target] == header.split(",")


def test_an_encoding_can_be_named(read):
    assert read("가,나\n1,2\n3,7", saved_as="cp949", encoding="cp949").target == "나"
    with pytest.raises(ValueError, match="encoding="):
        read("面积,价格\n1,2", saved_as="gbk", encoding="utf-8")
    with pytest.raises(ValueError, match="no encoding 'gkb'"):
        read(CLEAN, encoding="gkb")


def test_columns_are_named_in_any_case_or_by_number(read):
    data = read(CLEAN.replace("rooms", " Ｒooms "), " AREA", ["price", "rooms"])
    assert_array_equal(np.c_[data.y, data.X], VALUES[:, [0, 2, 1]])
    assert_array_equal(read(CLEAN, 1, [3]).X, VALUES[:, 2:])


@pytest.mark.parametrize(
    "no, yes",
    [("否", "是"), ("不合格", "合格"), ("No", "YES"), ("-1", "1"), ("1", "2"), ("FALSE", "TRUE"),
     ("いいえ", "はい"), ("未录取", "录取"), ("fail", "pass"), ("not admitted", "admitted"),
     ("benign", "malignant"), ("×", "○")],
)  # fmt: skip
def test_the_positive_class(read, no, yes):
    text = f"x,y\n5,{yes}\n2,{no}\n3, {yes.lower()}\n9,{yes}\n"
    assert_array_equal(read(text).y, [1, 0, 1, 1])
    assert_array_equal(read(text, positive=no).y, [0, 1, 0, 0])
    assert "y is 0 for" in read(text).notes[-1]


def test_text_features_and_many_classes(read):
    data = read("colour,size,kind\nred,1,b\nBlue,2,a\n RED,3,c\ngreen,4,a\nblue,5,b\nred,6,c\n")
    assert (data.names, data.classes) == (["colour=green", "colour=red", "size"], ["a", "b", "c"])
    assert_array_equal(data.X[:, :2], [[0, 1], [0, 0], [0, 1], [1, 0], [0, 0], [0, 1]])
    assert_array_equal(data.y, [1, 0, 2, 0, 1, 2])


def test_a_unit_is_taken_off_only_if_all_cells_share_it(read):
    text = "w,p\n1.5 kg,10%\n2 kg,20%\n3 kg,35%\n"
    assert_array_equal(np.c_[read(text).X, read(text).y], [[1.5, 10], [2, 20], [3, 35]])
    with pytest.raises(ValueError, match="Line 5, column 'w' is '500 g'"):
        read(text + "500 g,1%\n")


@pytest.mark.parametrize("cell", ["", "NA", "#DIV/0!", "inf", "4x", "1 2", "(4)", "1e999"])
@pytest.mark.parametrize("top", ["", '"A\ntitle"\n\n'])
def test_a_bad_cell_is_named_and_can_be_skipped(read, cell, top):
    text = top + CLEAN.replace(",4,", f",{cell},")
    line = 4 + top.count("\n")
    with pytest.raises(ValueError, match=f"Line {line}, column 'rooms' is .*skip_bad=True"):
        read(text)
    data = read(text, skip_bad=True)
    assert_array_equal(np.c_[data.X, data.y], VALUES[[0, 1, 3, 4]])
    assert f"lines {line}." in data.notes[-1]


@pytest.mark.parametrize(
    "text, words",
    [
        ("", "no data"),
        ("a,b\n", "no rows"),
        ("a\n1\n2\n", "no feature"),
        (CLEAN.replace("2100", "2,100"), "Line 4 has a different number"),
        (CLEAN + "1,2,3\n" * 300 + "1,2,3,4\n", "Line 307 has a different number"),
        (CLEAN.replace("area,", ""), "different number"),
        (CLEAN.replace(",4,", ",").replace(",", " "), "Line 4 has a different number"),
        (CLEAN + "1700\n", "Line 7, column 'rooms' is empty"),
        (CLEAN + CLEAN, "Line 7, column 'area' is 'area'"),
        ("x,2,3\n4,5,6\n7,8,9\n", "Line 1, column 'column 1' is 'x'"),
        ("?,2,3\n4,5,6\n7,8,9\n", "Line 1"),
        (CLEAN.replace("2100", '"2100'), "line 4 is not closed"),
        ("a;b\n1.234;5\n2.500;7\n", "'1.234' is ambiguous.*decimal="),
        ("a\tb\n1,234\t5\n2,500\t7\n", "'1,234' is ambiguous"),
        ("x,y\n" + "3,yes\n5,no\n" * 5 + "4,yse\n", "Line 12.*'yse'"),
        ("x,y\n1,a\n5,b\n3,c\n4,d\n", "holds no classes"),
        ("a,b\n1,2\0\n", "NUL"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_cannot_be_read_is_refused(read, text, words):
    with pytest.raises(ValueError, match=f"t.csv: .*{words}"):
        read(text)


def test_ambiguity_can_be_settled(read):
    assert read("a;b\n1.234;5\n2.500;7\n", decimal=",").X[0] == 1234
    assert read("a;b\n1.234;5\n2.500;7\n", decimal=".").X[0] == 1.234
    assert len(read("10,20\n1,5\n2,7\n", header=True).y) == 2
    assert len(read("city,2019,2020\na,1.5,2\nb,3,7\nc,4,9\n").y) == 3
    assert "as names" in read("0,1,2\n0.5,1,7\n3.0,4,8\n").notes[0]


def test_rows_that_only_resemble_a_header_or_a_total_are_data(read):
    assert_array_equal(read("0,1\n0.5,2\n1.0,3\n").y, [1, 2, 3])
    assert_array_equal(read("grade,y\nAverage,5\nGood,9\nGood,8\nAverage,6\n").y, [5, 9, 8, 6])


def test_counting_is_kept_where_it_is_a_feature(read):
    rows = "".join(f"{k},{k * k % 7},{k * 1.5}\n" for k in range(1, 30))
    assert read("day,a,y\n" + rows).names == ["day", "a"]
    assert read("patient,a,y\n" + rows).names == ["a"]
    assert read("ID,a,y\n" + rows, features=["id", "a"]).names == ["ID", "a"]


def test_loaddata_reports_what_it_left_out(tmp_path):
    (tmp_path / "t.csv").write_text(SAVED["names"], "utf-8")
    with pytest.warns(ml.DataWarning, match=r"Left out 'x' \(names"):
        assert_array_equal(ml.loadData(tmp_path / "t.csv")[0], VALUES[:, :2])


def test_a_long_file_with_late_surprises(read):
    text = "Title\nx,kind,y\n" + "0.25,a,1\n1.5,b,7\n" * 300_000 + "2.5,丙,3\nThe end\n"
    data = read(text, saved_as="utf-8")
    assert data.names == ["x", "kind=b", "kind=丙"]
    assert_array_equal(data.X.sum(axis=0), [525_002.5, 300_000, 1])
    with pytest.raises(ValueError, match="Line 600003, column 'y' is 'oops'"):
        read(text.replace("丙,3", "a,oops"))


def test_a_workbook(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "T.XLSX"
    book.active.append(["read me"])
    sheet = book.create_sheet("data")
    for row in [["Houses"], [], ["area", "rooms", "price"], *VALUES.tolist()]:
        sheet.append(row)
    book.save(path)
    data = ml.readData(path)
    assert_array_equal(np.c_[data.X, data.y], VALUES)
    assert "Read the sheet 'data'" in data.notes[0]
    sheet["B5"] = "#N/A"
    book.save(path)
    with pytest.raises(ValueError, match="Line 5, column 'rooms' is '#N/A'"):
        ml.readData(path, sheet="DATA")


@pytest.mark.parametrize("name", ["t.xlsx", "t.mat", "t.xls", "t.csv"])
def test_a_damaged_file(tmp_path, name):
    (tmp_path / name).write_bytes(bytes(range(256)) * 2)
    with pytest.raises(ValueError, match=name):
        ml.loadData(tmp_path / name)


def test_limits(read, monkeypatch):
    with pytest.raises(ValueError, match="limit is 20,000"):
        read("1," * 30_000 + "1\n")
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="the limit is"):
        read(CLEAN)


def test_tables_as_people_saved_them(shared):
    melons = ml.readData(shared / "tables" / "watermelon_3.0a_gbk.csv")
    assert (melons.names, melons.classes, melons.y.sum()) == (["密度", "含糖率"], ["否", "是"], 8)
    assert melons.X.shape == (17, 2)
    gdp = ml.readData(shared / "tables" / "nbs_province_gdp_gbk.csv", "2024年")
    assert (len(gdp.y), gdp.y[0], gdp.y[-1]) == (31, 49670.2, 20492.4)
    tokyo = ml.readData(shared / "tables" / "jma_tokyo_monthly_sjis.csv", "平均湿度(%)", [2])
    assert (len(tokyo.y), tokyo.X[0], tokyo.y[-1]) == (232, 11.2, 63)


def test_published_coefficients(shared):
    path = shared / "logit" / "challenger.csv"
    with pytest.raises(ValueError, match="Line 5, column 'Damage Incident' is 'NA'"):
        ml.loadData(path)
    data = ml.readData(path, skip_bad=True)
    assert_allclose(ml.fitLogistic(data.X, data.y).theta, [15.0429, -0.2322], atol=5e-5)
    names = ["sbp", "tobacco", "ldl", "famhist", "obesity", "alcohol", "age"]
    data = ml.readData(shared / "logit" / "SAheart.csv", "chd", names)
    published = [-4.1295997, 0.0057607, 0.0795256, 0.1847793, 0.9391855, -0.0345434, 0.0006065,
                 0.0425412]  # fmt: skip
    assert_allclose(ml.fitLogistic(data.X, data.y).theta, published, atol=1e-7)
