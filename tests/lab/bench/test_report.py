import json

import pytest
from bench_runs import rows_in

from archsim import ArchsimError, bench, load_bench
from archsim.cli import run
from archsim.lab.bench.plots import pictures
from archsim.lab.reports.page import ReportFigure, TextTable, page, plot_style


def test_the_static_engine_is_labelled_an_estimate_everywhere(tmp_path, capsys, stepped_check):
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
    overview, first, last = report.tables()
    assert [row[0] for row in overview.rows] == [*first.headings[1:], *last.headings[1:]]
    assert (len(first.headings), last.headings) == (5, ["", "arch.friction=0.33"])
    assert [row[0] for row in first.rows] == [row[0] for row in last.rows]
    assert ["Fell in set-up", "1", "", "", ""] in first.rows
    assert (len(first.notes), len(last.notes)) == (0, 2)
    assert "leaves out the knock" in last.notes[1]


def test_every_design_is_drawn_and_no_legend_covers_a_plot(monkeypatch):
    report = bench(1, vary={"arch.friction": [0.1 + step / 1000 for step in range(7)]}, engine="static", jobs=1)
    monkeypatch.setattr(ReportFigure, "of", lambda figure, *words: figure)
    with plot_style():
        figures = list(pictures(report.plan, report.totals.designs))
        figures[0].draw_without_rendering()
    named = [text.get_text().strip() for figure in figures[:2] for text in figure.legends[0].get_texts()]
    assert named == [design.label for design in report.totals.designs]
    assert not figures[0].legends[0].get_window_extent().overlaps(figures[0].axes[0].get_tightbbox())


def test_rows_are_typed_and_the_same_with_or_without_a_folder(tmp_path):
    rows = bench(3, engine="static", jobs=1).rows()
    assert rows == bench(3, engine="static", jobs=1, out=tmp_path).rows() == load_bench(tmp_path).rows()
    assert [list(row) for row in rows] == [list(row) for row in rows_in(tmp_path)]
    assert [(row["game"], row["collapsed"]) for row in rows] == [(0, True), (1, True), (2, True)]
    with pytest.raises(ArchsimError, match="kept no rows"):
        bench(1, engine="static", jobs=1, keep_rows=False).rows()


def test_a_setting_in_a_table_breaks_before_its_number_and_stays_text():
    html = page("", "", [TextTable("", ["a.b=3.2 <i>=<b> x"], [["c=1"]])])
    assert html.startswith("<!doctype html>")
    setting = '<span class="setting">{}=<wbr>{}</span>'.format
    assert f"<th>{setting('a.b', '3.2')} {setting('&lt;i&gt;', '&lt;b&gt;')} x</th>" in html
    assert f">{setting('c', '1')}</td>" in html
