import shutil

import pytest
from bench_runs import contents, static
from paths import FIXTURES

from archsim import load_bench
from archsim.base.errors import DamagedFile

STORED = FIXTURES / "bench-v1"
SAVES = {
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CRLF and a mark": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "TRUE": lambda text: text.replace("true", "TRUE").replace("false", "FALSE").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "empty rows": lambda text: (text + ",,,\n\n").encode(),
    "Windows": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "semicolons": lambda text: text.replace(",", ";").replace("; ", ", ").replace(";11.16", ";11,16").encode(),
}


def saved(folder, data):
    shutil.copy(STORED / "run.json", folder)
    (folder / "games.csv").write_bytes(data)
    return folder


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_a_file_saved_again_gives_the_same_rows(tmp_path, save):
    data = save((STORED / "games.csv").read_text("utf-8"))
    rows = load_bench(saved(tmp_path, data)).rows()
    assert len(rows) == 6
    assert rows == load_bench(STORED).rows()


def test_a_run_carries_on_from_a_saved_file_and_keeps_it(tmp_path):
    _, whole = static(tmp_path / "whole", 4)
    _, begun = static(tmp_path, 2)
    theirs = begun.replace(b"reason", b"reason,my notes").replace(b"true", b"TRUE").replace(b"\n", b"\r")
    (tmp_path / "games.csv").write_bytes(theirs)
    with pytest.warns(UserWarning, match="games-saved-1.csv"):
        report, written = static(tmp_path, 4)
    assert (report.played, written) == (2, whole)
    assert (tmp_path / "games-saved-1.csv").read_bytes() == theirs


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        ("collapse,true,1,10,999999999999,0,slide,0,11.16", "pieces_placed"),
        ("collapse,true,1,10,-1,0,slide,0,11.16", "pieces_placed"),
        ("collapse,true,1,10.5,25,0,slide,0,11.16", "turns"),
        ("collapse,true,2,10,25,0,slide,0,11.16", "loser"),
        ("collapse,true,1,10,25,0,slide,14,11.16", "joint"),
        ("collapse,true,1,10,25,0,slide,0,nan", "tilt_deg"),
        ("collapse,true,1,10,25,0,melt,0,11.16", "cause"),
        ("won,true,1,10,25,0,slide,0,11.16", "status"),
        ("collapse,true,1,9999,49999,0,slide,0,11.16", "pieces_placed"),
        ("collapse,true,1,1,25,0,slide,0,11.16", "pieces_placed"),
        ("collapse,true,1,10,25,26,slide,0,11.16", "spills"),
        ("collapse,true,,10,25,0,slide,0,11.16", "loser"),
        ("draw,false,1,10,25,0,,,", "loser"),
        ("draw,false,,10,25,0,,0,", "joint"),
        ("collapse,false,1,10,25,0,slide,0,11.16", "contradict"),
    ],
)
def test_an_absurd_value_is_named(tmp_path, cells, column):
    data = (STORED / "games.csv").read_bytes().replace(b"collapse,true,1,10,25,0,slide,0,11.16", cells.encode())
    before = contents(saved(tmp_path, data))
    with pytest.raises(DamagedFile, match=f"line 2: .*{column}"):
        load_bench(tmp_path)
    assert contents(tmp_path) == before


def test_a_file_without_our_header_is_not_taken_for_an_empty_one(tmp_path):
    with pytest.raises(DamagedFile, match="names each column"):
        load_bench(saved(tmp_path, b"mine"))


@pytest.mark.parametrize(
    "words", ["WAHR FALSCH", "VRAI FAUX", "VERDADERO FALSO", "VERO FALSO", "VERDADEIRO FALSO", "WAAR ONWAAR"]
)
def test_true_and_false_are_read_in_a_spreadsheets_language(tmp_path, words):
    true, false = words.encode().split()
    data = (STORED / "games.csv").read_bytes().replace(b"true", true).replace(b"false", false)
    assert load_bench(saved(tmp_path, data)).rows() == load_bench(STORED).rows()


def test_a_last_row_without_a_line_end_is_kept_only_if_it_was_edited(tmp_path, monkeypatch):
    monkeypatch.setattr("archsim.lab.bench.report.BenchReport.write_summary", lambda *_: None)
    _, whole = static(tmp_path, 2)
    (tmp_path / "games.csv").write_bytes(whole[:-3])
    assert static(tmp_path, 2)[1] == whole
    edited = whole.rstrip() + b" my note"
    (tmp_path / "games.csv").write_bytes(edited)
    with pytest.warns(UserWarning, match="games-saved-1.csv"):
        assert static(tmp_path, 2)[1] == whole
    assert (tmp_path / "games-saved-1.csv").read_bytes() == edited
