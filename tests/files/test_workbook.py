import datetime
import re
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from workbooks import edit_first_sheet, save_workbook

from archsim import InputError
from archsim.files.number_formats import shown_number
from archsim.files.workbook import MAX_UNPACKED_BYTES, UnknownFormat, is_workbook, read_sheets

LIMIT = 2**20


def test_cells_come_as_text_with_their_row_numbers(tmp_path):
    rows = [[" a ", None, 3, 0.1 + 0.2, 1e-7], [], [0.25, True, datetime.datetime(2001, 2, 3, 4, 5), None]]
    path = save_workbook(tmp_path / "a.xlsx", ["Old"], {"A3": "0%"}, Data=rows, Old=rows, Empty=[])
    assert read_sheets(path, LIMIT) == {
        "Data": [(1, ["a", "", "3", "0.3", "0.0000001"]), (3, ["0.25", "TRUE", "2001-02-03 04:05:00"])]
    }


def shown(folder, value, number_format):
    path = save_workbook(folder / "a.xlsx", formats={"A1": number_format}, Data=[[value, "end"]])
    return read_sheets(path, LIMIT, as_shown=True)["Data"][0][1][0]


ACCOUNTING = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("value", "number_format", "text", "bare"),
    [
        (-1.125, "General", "-1.125", "-1.125"),
        (12, "@", "12", "12"),
        (64, r"0\%", "64%", "64"),
        (64, '0"%"', "64%", "64"),
        (0.64, "0%_)", "64%", "64%"),
        (0.0125, r"0.0\ %", "1.3 %", "1.3 %"),
        (2.5, "0", "3", "3"),
        (2.675, "0.00", "2.68", "2.68"),
        (-0.01, "0.0", "0.0", "0.0"),
        (0.5, "#.0#", ".5", "0.5"),
        (42, "0000", "0042", "42"),
        (8849, '#,##0" m, or so"', "8,849 m, or so", "8849"),
        (-1234567, "#,##0.00 [$€-407]", "-1,234,567.00 €", "-1234567.00"),
        (-5, "0;[Red]-0", "-5", "-5"),
        (-5, ACCOUNTING, "$(5.00)", "-5.00"),
        (0, ACCOUNTING, "$-", "0"),
        (1, '"Yes";;"No"', "Yes", "Yes"),
        (21, 'General"°"', "21°", "21"),
        (1500000, "0.00E+00", "1.50E+06", "1500000"),
        (0.00025, "0.0E+0", "2.5E-4", "0.00025"),
        (2 / 3, "# ?/?", "2/3", "0.666666666666667"),
        (-2.75, r"#\ ??/??", "-2 3/4", "-2.75"),
        (1.5, "?/8", "12/8", "1.5"),
    ],
)
def test_a_number_is_given_as_its_cell_shows_it(tmp_path, value, number_format, text, bare):
    cell = shown(tmp_path, value, number_format)
    assert (cell, cell.bare) == (text, bare)


@pytest.mark.parametrize(
    ("number_format", "text"),
    [("0.00", "Nile"), ("d-mmm;@", "Nile"), (ACCOUNTING, "Nile"), ('"The "@', "The Nile"), (";;;", "")],
)
def test_text_is_given_as_its_cell_shows_it(tmp_path, number_format, text):
    assert shown(tmp_path, "Nile", number_format) == text


@pytest.mark.parametrize(
    ("value", "number_format"),
    [
        (8100000, '0.0,," million"'),
        (5551234, "000-0000"),
        (5, '[>9]0;"few"'),
        (-5, "0;[Red]0"),
        (0.37, "# ?/?"),
        (12345, "##0.0E+0"),
        (5, "[DBNum1]General"),
    ],
)
def test_a_format_that_is_not_understood_is_marked(tmp_path, value, number_format):
    cell = shown(tmp_path, value, number_format)
    assert isinstance(cell, UnknownFormat) and cell == number_format


@settings(max_examples=300)
@given(st.decimals(-(10**9), 10**9, places=3), st.text('0#?.,%/ ;"\\_*@E+-8[]$', max_size=10))
def test_any_format_gives_text_or_is_not_understood(number, number_format):
    cell = shown_number(number, number_format)
    assert cell is None or cell.bare == cell or Decimal(cell.bare) * number >= 0


def test_a_formula_gives_its_stored_result_and_is_refused_without_one(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", Data=[[1], [2, "=A2*2", '=""', 5]])
    with pytest.raises(InputError, match="cell B2 of the sheet 'Data' is a formula with no stored result"):
        read_sheets(path, LIMIT)
    edit_first_sheet(path, lambda xml: re.sub(r"<v ?/>|<v></v>", "<v>4</v>", xml, count=1))
    edit_first_sheet(path, lambda xml: xml.replace('r="C2"', 'r="C2" t="str"'))
    assert read_sheets(path, LIMIT)["Data"][1] == (2, ["2", "4", "", "5"])


def test_rows_beyond_the_declared_size_are_read(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", Data=[[1, 2], [3, 4]])
    edit_first_sheet(path, lambda xml: xml.replace("A1:B2", "A1:A1"))
    assert read_sheets(path, LIMIT)["Data"] == [(1, ["1", "2"]), (2, ["3", "4"])]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + " " * MAX_UNPACKED_BYTES, "unpacks to more than the limit of 32 MiB"),
        (lambda xml: re.sub(r'<c r="A(\d+)"', r'<c r="XFD\1"', xml), "limit of 1,000,000 cells"),
        (lambda xml: xml[:-40], "damaged"),
        (lambda xml: '<!DOCTYPE x [<!ENTITY a "b">]>' + xml, "damaged"),
    ],
)
def test_a_huge_or_damaged_workbook_is_refused(tmp_path, change, cause):
    path = edit_first_sheet(save_workbook(tmp_path / "a.xlsx", Data=[[1]] * 70), change)
    with pytest.raises(InputError, match=cause):
        read_sheets(path, LIMIT)


def test_a_workbook_is_known_by_its_content(tmp_path):
    (tmp_path / "text.xlsx").write_text("a,b")
    assert not is_workbook(tmp_path / "text.xlsx") and not is_workbook(tmp_path / "absent.xlsx")
    assert read_sheets(save_workbook(tmp_path / "a.csv", Data=[[1]]), LIMIT) == {"Data": [(1, ["1"])]}
    with zipfile.ZipFile(tmp_path / "records.zip", "w") as archive:
        archive.writestr("a.csv", "1,2")
    with pytest.raises(InputError, match="Unpack an archive"):
        read_sheets(tmp_path / "records.zip", LIMIT)
