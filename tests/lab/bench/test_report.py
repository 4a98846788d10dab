import json

from bench_runs import rows_in

from archsim import bench
from archsim.cli import run


def test_the_static_engine_is_labelled_an_estimate_everywhere(tmp_path, capsys):
    assert run(["bench", "--games", "3", "--engine", "static", "--jobs", "1", "--out", str(tmp_path)]) == 0
    assert "ESTIMATE" in capsys.readouterr().out
    assert "ESTIMATE" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "summary.json").read_text())["estimate"] is True
    assert {row["accuracy"] for row in rows_in(tmp_path)} == {"estimate"}
    assert run(["replay", str(tmp_path), "--game", "0"]) == 2


def test_its_repr_is_one_line():
    report = bench(2, vary={"arch.friction": [0.1, 0.11]}, engine="static", jobs=1)
    assert repr(report) == "BenchReport(games=4, collapsed=4, designs=2, accuracy='estimate')"


def test_many_designs_share_their_lines_over_several_tables():
    report = bench(1, vary={"arch.friction": [0.1, 0.3, 0.31, 0.32, 0.33]}, engine="static", jobs=1)
    first, last = report.tables()
    assert (len(first.headings), last.headings) == (5, ["", "arch.friction=0.33"])
    assert [row[0] for row in first.rows] == [row[0] for row in last.rows]
    assert ["Fell in set-up", "1", "", "", ""] in first.rows
    assert (len(first.notes), len(last.notes)) == (0, 1)
