import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archsim import InputError
from archsim.files.spreadsheet import csv_line, read_rows, split_rows


def test_rows_keep_their_lines_in_the_file(tmp_path):
    (tmp_path / "sheet.csv").write_text('a; b\n\n"c\nd";e\n;\nf;g;;\n')
    assert read_rows(tmp_path / "sheet.csv", 99) == [(1, ["a", "b"]), (3, ["c\nd", "e"]), (6, ["f", "g"])]


def test_text_stays_text_in_csv():
    assert csv_line(["=1+1", -2.5, "a,b", True, None, "\x1b"]) == '\'=1+1,-2.5,"a,b",true,,\ufffd\n'


@settings(max_examples=300)
@given(st.lists(st.tuples(*[st.sampled_from(["a", '"a', 'a"', '"a"', '"', 'a"b'])] * 2), min_size=1, max_size=5))
def test_stray_quotation_marks_never_swallow_a_row(rows):
    try:
        read = split_rows("".join(f"{first},{second}\n" for first, second in rows), ",", least_cells=2)
    except InputError as error:
        assert "left open" in str(error)
    else:
        assert [line for line, _ in read] == list(range(1, len(rows) + 1))


def test_an_open_quotation_mark_is_found_without_knowing_the_columns():
    with pytest.raises(InputError, match="line 2: a quotation mark is left open until line 4"):
        split_rows('0,0\n1,"1\n2,2\n3,3"\n', ",")
