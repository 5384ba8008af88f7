"""Workbooks and ARFF files coming in, and tables going out."""

import csv
import datetime
import io
import random
import zipfile

import openpyxl
import pytest

from core.data import Options, load, read, read_cells
from core.data.editing import (
    HEADER,
    Sheet,
    blank,
    pasted,
    table_rows,
    with_column,
    with_target,
    with_use,
    without_column,
    without_row,
    written,
)
from core.data.export import csv_bytes, xlsx_bytes
from core.text import InputError
from tests.data.reading import INPUTS, contents, notes, table


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_workbook_with_a_cover_a_title_and_merged_cells():
    book = openpyxl.Workbook()
    book.active["A1"] = "Homework 3"
    sheet = book.create_sheet("자료")
    sheet["B2"] = "Weather"
    day = datetime.date(2024, 1, 2)
    rows = [["Sky", "Day", "Rain", "Code", "Play"], ["sun", day, 1.234, "01", True]]
    rows += [[None, day, 0.1 + 0.2, 1, False], ["fog", day, "#N/A", 1, True]]
    for r, row in enumerate(rows, 4):
        for c, cell in enumerate(row, 3):
            sheet.cell(r, c, cell)
    sheet.merge_cells("C5:C6")
    data = load(saved(book))
    assert contents(data) == {
        "Sky": ["sun", "sun", "fog"],
        "Rain": [1.234, 0.3, "?"],
        "Code": ["01", "1", "1"],
        "Play": ["TRUE", "FALSE", "TRUE"],
    }
    assert "자료 was read" in notes(data)
    with pytest.raises(InputError, match="The sheets are Sheet and 자료"):
        load(saved(book), sheet="Data")


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_other_workbook_formats(suffix):
    assert contents(load(INPUTS.with_name("workbooks") / f"weather.{suffix}")) == contents(
        load("weather_numeric")
    )


def test_a_cell_in_the_far_corner_is_refused_without_a_crash():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    with pytest.raises(InputError, match="far outside"):
        load(saved(book))


@pytest.mark.parametrize("seed", range(12))
def test_a_workbook_of_odd_cells_or_spoilt_bytes_is_a_table_or_a_refusal(seed):
    chance, book = random.Random(seed), openpyxl.Workbook()
    odd = [
        None,
        " ",
        "a",
        "?",
        1,
        -1e308,
        True,
        "#DIV/0!",
        "=A1",
        datetime.time(3, 4),
        datetime.timedelta(-2),
    ]
    for _row in range(chance.randrange(8)):
        book.active.append(chance.choices(odd, k=3))
    others = [path.read_bytes() for path in sorted(INPUTS.with_name("workbooks").iterdir())]
    content = bytearray([saved(book), *others][seed % 3])
    for _byte in range(seed // 3):
        content[chance.randrange(4, len(content))] = chance.randrange(256)
    try:
        assert len(load(bytes(content)))
    except InputError as refusal:
        assert str(refusal).endswith(".")


def test_workbooks_that_are_damaged_or_swell():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(65 * 2**20))
    with pytest.raises(InputError, match="unpacks to more than 64 MB"):
        load(file.getvalue())
    with pytest.raises(InputError, match="damaged"):
        load(xlsx_bytes([["A", "Y"]])[:900])


ARFF = """% A comment
@RELATION 'my table'
@ATTRIBUTE\t'sky cover'\t{rain, 'Sun', sun, fog}
@attribute id integer
@attribute seen date "yyyy-MM-dd"
@attribute grade {2, 1, 0}
@data
sun,1,2024-01-02,1
% another
Sun,2.5,2024-01-03,2
?,?,?,1
"""


def test_arff_keeps_what_it_declares():
    data = table(ARFF)
    assert contents(data) == {"sky cover": ["sun", "Sun", "?"], "id": [1, 2.5, "?"], "grade": ["1", "2", "1"]}
    assert (data.attributes[0].categories, data.classes) == (("rain", "Sun", "sun", "fog"), ("2", "1", "0"))
    with pytest.raises(InputError, match="Line 10 "):
        table(ARFF.replace("Sun,2.5", "snow,2.5"))


RISKY = [
    "=1+1",
    "+A1",
    "-2+3",
    "@SUM(A1)",
    "'=x",
    "{=1}",
    "<r>x</r>",
    "http://a.b",
    "01",
    "1.10",
    "맑음",
    "-",
]


def test_csv_never_holds_a_formula():
    content = csv_bytes([["=A", "n"], *([cell, -2.5] for cell in RISKY), ["\t=1", "-3"]])
    assert content.startswith(b"\xef\xbb\xbf")
    texts, numbers = zip(*csv.reader(io.StringIO(content.decode("utf-8-sig"))), strict=True)
    assert [cell for cell in texts if cell[0] in "=+-@\t"] == ["-"]
    assert set(numbers) == {"n", "-2.5", "-3"}


def test_xlsx_never_holds_a_formula():
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes([["A", "n"], *([c, "-2.5"] for c in RISKY)]))).active
    cells = [[(cell.value, cell.data_type) for cell in row] for row in sheet.iter_rows(min_row=2)]
    assert cells == [[(cell, "s"), (-2.5, "n")] for cell in RISKY]


@pytest.mark.parametrize("write", [csv_bytes, xlsx_bytes])
def test_a_download_reads_back(write):
    rows = [("=A", "n"), *((cell, "-2.5") for cell in RISKY)]
    cells = read_cells(write(rows))
    assert [cells.header, *cells.rows()] == rows
    for name in ("awkward_labels.csv", "german_excel.csv", "numbers_with_gaps.csv"):
        reading = read(INPUTS / name, Options())
        assert contents(load(write(table_rows(reading)))) == contents(reading.dataset)


def test_editing_cells():
    sheet = written(Sheet(blank(["A", " Y"], 4), Options()), 0, 0, pasted("1\tno\r\n9\r\n"))
    data = load(without_row(written(sheet, 4, 0, [["2,5", "yes"]]), 1).cells)
    assert contents(data) == {"A": [1, 2.5], "Y": ["no", "yes"]}
    assert "left out" not in notes(data)


def test_what_was_said_of_a_column_follows_its_name():
    sheet = Sheet(read_cells(ARFF.encode()), Options(target="grade", ignore=("id",), keep=("seen",)))
    sheet = without_column(written(sheet, HEADER, 2, pasted('day\tmark\t"a\tb"\nx\t0\tz')), 1)
    sheet = with_column(sheet, "day")
    assert sheet.options == Options(target="mark", keep=("day",))
    assert sheet.cells.header == ("sky cover", "day", "mark", "day (2)", "a b")
    assert list(sheet.cells.rows())[:2] == [("sun", "x", "0", "", "z"), ("Sun", "2024-01-03", "2", "", "")]
    assert load(sheet.cells, sheet.options).classes == ("2", "1", "0")
    with pytest.raises(InputError, match="500 columns"):
        written(sheet, 0, 1, [["x"] * 500])


def test_a_column_has_one_use_at_a_time():
    options = with_use(with_use(Options(keep=("A",)), "A", "weights"), "A", "aside")
    assert options == Options(ignore=("A",))
    assert with_target(options, "A") == Options(target="A")
