from archsim.files.spreadsheet import csv_line, read_rows


def test_rows_keep_their_lines_in_the_file(tmp_path):
    (tmp_path / "sheet.csv").write_text('a; b\n\n"c\nd";e\n;\nf;g;;\n')
    assert read_rows(tmp_path / "sheet.csv", 99) == [(1, ["a", "b"]), (3, ["c\nd", "e"]), (6, ["f", "g"])]


def test_text_stays_text_in_csv():
    assert csv_line(["=1+1", -2.5, "a,b", True, None, "\x1b"]) == '\'=1+1,-2.5,"a,b",true,,\ufffd\n'
