import datetime
import io

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from reprolens.errors import ReprolensError
from reprolens.readers.tables import read_table
from reprolens.readers.tables.cells import as_number
from reprolens.reports.spreadsheet import Sheet, to_csv, to_xlsx

CLEAN = "name,mass,count\nZoë,1.5,2\nBob,,3\n"


@pytest.mark.parametrize("expect", [(), ("name", "mass")])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "name;mass;count\nZoë;1,5;2\nBob;;3\n",
        "sep=;\nname;mass;count\nZoë;1,5;2\nBob;NA;3\n",
        'name,mass,count\nZoë,"1,5",2\nBob,n/a,3',
        "Masses, as weighed\n\n,,\n Name , MASS (kg),count\n\n Zoë ,1.5,2\n,,\nBob,,3,\n\n",
        "name,mass,count\nZoë,1.5,2\nname,mass,count\nBob,,3\n",
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(file, content, expect):
    table = read_table(file(content), expect=expect)
    assert table.texts(table.column("name")) == ["Zoë", "Bob"]
    assert table.numbers(table.column("mass")) == [1.5, None]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        pytest.param("\n" * 5_000_001, "beyond the limit", id="too many rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "NUL byte"),
        (b"PK\x03\x04 cut short", "damaged"),
        ('name,mass\n"Zoë,1\nBob,2\n', "row 2: a quote is opened"),
        ('name,mass\n"Zoë,1\n"Bob",2\n', "row 2: a quote is opened"),
        ("name,mass\nZoë,1\nBob,1,5\n", "row 3: 3 cells"),
        ("Title\nname,mass\n\nZoë,heavy\n", r"cell B4 \(row 4, column 'mass'\): 'heavy' is not a number"),
        ('name,mass\nZoë,"1,234"\n', "could be 1.234 or 1234"),
        ("name,mass,Mass\nZoë,1,2\n", "columns B .* and C .* mean the same"),
        ("name,size\nZoë,1\n", "no column 'mass'. Its columns are: name, size"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(file, content, message):
    with pytest.raises(ReprolensError, match=message):
        table = read_table(file(content), expect=["name", "mass"])
        table.numbers(table.column("mass"))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234,5", "1.234"], [1234.5, 1234]),
        (["1 234", "1,234,567", "−2", "1e3"], [1234, 1234567, -2, 1000]),
    ],
)
def test_the_column_settles_what_a_comma_means(file, cells, numbers):
    table = read_table(file("a\tb\n" + "".join(f"x\t{cell}\n" for cell in cells)))
    assert table.numbers(1) == numbers


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_numbers_survive_either_decimal_mark(number):
    assert as_number(repr(number)) == number
    assert as_number(repr(number).replace(".", ","), ",") == number


def test_a_list_needs_no_header(file):
    assert read_table(file("a/b\n\nc/d\n"), header=False).texts(0) == ["a/b", "c/d"]


def test_a_workbook_keeps_its_addresses_and_fills_merged_cells(book):
    rows = [["Survey"], [], [None, "name", "mass"], [None, 271, 1], [None, None, "#REF!"]]
    table = read_table(book({"S": rows}, lambda w: w["S"].merge_cells("B4:B5")))
    assert table.texts(table.column("name")) == ["271", "271"]
    with pytest.raises(ReprolensError, match=r"sheet 'S', cell C5 .*'#REF!' is not a number"):
        table.numbers(table.column("mass"))


def test_a_number_that_became_a_date_is_explained(book):
    with pytest.raises(ReprolensError, match="is a date"):
        read_table(book({"S": [["a", "b"], [1, datetime.date(2026, 1, 3)]]})).numbers(1)


def test_a_far_off_cell_is_refused_but_far_off_formatting_is_not(book):
    rows = {"S": [["a", "b"], [1, 2]]}
    for column in 26, 16_000:
        with pytest.raises(ReprolensError, match="stray cell"):
            read_table(book(rows, lambda w, column=column: w["S"].cell(1_000_000, column, "x")))
    formatted = book(rows, lambda w: setattr(w["S"].cell(1_000_000, 16_000), "number_format", "0.0"))
    assert read_table(formatted).numbers(1) == [2]


FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "{=1}", "<r>&</r>"]


def test_no_written_cell_is_a_formula():
    assert to_csv(["=h", "n"], [["=1+1", -1.5], [" @x", True]]) == "'=h,n\r\n'=1+1,-1.5\r\n' @x,true\r\n"
    written = to_xlsx([Sheet("S", ["=h"], [[text] for text in FORMULAS])])
    cells = openpyxl.load_workbook(io.BytesIO(written))["S"]["A"]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells[1:]] == FORMULAS


@pytest.mark.parametrize("rows", [[], [(1, None), ("a", 2.5), (True, "b")]])
def test_a_written_sheet_keeps_every_heading_and_cell(rows):
    written = to_xlsx([Sheet("S", ["score", "score"], rows)])
    header, *read = openpyxl.load_workbook(io.BytesIO(written))["S"].values
    assert ([name.strip() for name in header], read) == (["score", "score"], rows)


@given(st.lists(st.text('ab=+-@,;"\né', min_size=1).map(str.strip).filter(bool), min_size=1, max_size=5))
def test_written_text_reads_back(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "round.csv"
    path.write_bytes(to_csv(["text", "number"], [[text, 1] for text in texts]).encode())
    read = read_table(path, expect=["text", "number"]).texts(0)
    assert read == texts


def test_a_formula_with_no_saved_value_is_neither_a_blank_nor_zero(book, tmp_path):
    rows = [["name", "mass"], ["Zoë", "=1+1"]]
    with xlsxwriter.Workbook(tmp_path / "written.xlsx") as written:
        sheet = written.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    for path in book({"Sheet": rows}), tmp_path / "written.xlsx":
        table = read_table(path)
        with pytest.raises(ReprolensError, match=r"B2.*formula with no saved"):
            table.convert(1, as_number)


def test_a_formula_gives_its_saved_value(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "written.xlsx") as written:
        sheet = written.add_worksheet()
        sheet.write_row(0, 0, ["name", "mass"])
        sheet.write(1, 0, "Zoë")
        sheet.write_formula(1, 1, "=1+1", None, 2)
    assert read_table(tmp_path / "written.xlsx").convert(1, as_number) == [2]


def test_a_workbook_s_infinity_is_no_number():
    with pytest.raises(ValueError, match="not a number"):
        as_number(float("inf"))
