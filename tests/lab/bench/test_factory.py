import json
import shutil
from dataclasses import replace

import pytest
from paths import FIXTURES

from archsim import InputError, bench, load_bench
from archsim.lab.bench import run
from archsim.lab.bench.factory import compared
from archsim.lab.bench.run import row_record

ERRORS = {"angle": 0.5, "piece_mass": "5%"}
STORED = FIXTURES / "bench-v2-scatter"


def test_a_row_replays_with_its_own_toy_and_a_folder_keeps_its_scatter(tmp_path):
    bench(1, scatter=ERRORS, jobs=1, out=tmp_path)
    report = bench(2, scatter={"pieces.mass_g": "5 %", "face_angle_deg": "0.5"}, jobs=1, out=tmp_path)
    assert report.played == 1
    assert report.costs.designs[0].games == 2
    assert report.rows() == bench(2, scatter=ERRORS, jobs=2).rows()
    record, row = row_record(tmp_path, 1, None, None)
    assert row.ends_as(record)
    assert record.toy == report.plan.made_toy(1) != report.plan.made_toy(0)
    for other in (None, {"angle": 0.5}):
        with pytest.raises(InputError, match="different scatter"):
            bench(3, scatter=other, jobs=1, out=tmp_path)


def test_a_deviation_of_nothing_plays_the_unscattered_games():
    plain, zero = bench(2, jobs=1), bench(2, jobs=1, scatter={"size": 0})
    assert plain.rows() == zero.rows()
    assert zero.costs.designs[0].costliest is None
    assert "scatter" not in plain.summary() | plain.summary()["settings"]


def test_the_costliest_error_is_found_in_a_bounded_count_of_games(monkeypatch):
    monkeypatch.setattr(run, "MOST_COMPARED", 8)
    monkeypatch.setattr("archsim.lab.bench.factory.MOST_COMPARED", 8)
    steps = []
    report = bench(10, scatter={"mass": 1e-6, "angle": 20}, jobs=1, progress=lambda *step: steps.append(step))
    assert steps[-1] == (10 + 3 * 8, 10 + 3 * 8)
    found, statuses = report.summary()["scatter"], [row["status"] for row in report.rows()]
    assert found["unbuilt"] == statuses.count("error") > 0
    assert found["standing_share"]["share"] == statuses.count("collapse") / 10
    costs = found["variants"][0]["compared"]
    assert (costs["games"], costs["costliest"], costs["costliest_is_clear"]) == (8, "face_angle_deg", True)
    assert sum(costs["together"]["lengths"]["games_by_pieces"]) == 8
    assert costs["without"]["lengths"]["mean"] == bench(8, jobs=1).summary()["mean_pieces"]["mean"]


def test_a_tie_is_not_clear_and_a_crash_costs_nothing():
    plan = load_bench(STORED).plan
    game = plan.play([0])[0].result
    long, short = [replace(game, pieces_placed=20)] * 6, [replace(game, pieces_placed=10)] * 6
    crashed = [*short[:5], plan.timed_out(0).result]
    costs = compared(long, short, {"friction": crashed, "size_cm": short})
    assert costs.alone["friction"].pieces_lost.mean == 10
    assert costs.alone["friction"].standing_share.share == 1
    assert not costs.costliest_is_clear


def test_a_stored_run_opens_whole(figures):
    report, stored = load_bench(STORED), json.loads((STORED / "summary.json").read_text())
    for key in ("games", "pieces_placed", "scatter", "settings"):
        assert report.summary()[key] == stored[key]
    page = report._repr_html_()
    assert "face angle 0.5°, piece mass 5%" in page
    assert "What the errors cost" in page


def test_an_unfinished_run_opens_and_foreign_costs_are_refused(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    costs = tmp_path / "scatter.json"
    costs.write_text(costs.read_text().replace("piece_mass_g", "friction"))
    with pytest.raises(InputError, match="not this run's"):
        load_bench(tmp_path)
    costs.unlink()
    assert load_bench(tmp_path).summary()["scatter"]["variants"][0]["compared"] is None


def test_a_run_whose_gaps_were_filled_is_not_carried_on_or_replayed(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    assert "filled the gaps" in load_bench(tmp_path).warning
    with pytest.raises(InputError, match=r"cannot be carried on.*filled the gaps"):
        bench(100, scatter=ERRORS, jobs=1, out=tmp_path)
    with pytest.raises(InputError, match="filled the gaps"):
        row_record(tmp_path, 0, None, None)
    assert (tmp_path / "games.csv").read_bytes() == (STORED / "games.csv").read_bytes()


def test_a_toy_that_its_errors_make_top_heavy_does_not_stand():
    rows = bench(12, scatter={"rolling_radius": 2}, engine="static", jobs=1).rows()
    assert 0 < sum(row["reason"] == "The toy cannot be built: it is top-heavy." for row in rows) < 12
