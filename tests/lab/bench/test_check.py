import json
import random
import re
import shutil
from dataclasses import replace

import pytest
from bench_runs import rows_in, static
from paths import FIXTURES

from archsim import InputError, bench, load_bench
from archsim.cli import run
from archsim.game.summary import GameSummary
from archsim.lab.bench.check import LOOKS, judged
from archsim.lab.bench.report import DoubtfulResults
from archsim.lab.bench.withholding import REASON, without
from archsim.physics import static_fall, static_world
from archsim.physics.collapse import Collapse
from archsim.physics.simulator import Rest
from archsim.physics.static_world import StaticWorld

pytestmark = pytest.mark.usefixtures("stepped_check")
GAME = GameSummary(0, "collapse", True, 0, 8, 20, 0, "slide", 0, 10.0, False, 0, "")


def misreporting(monkeypatch, only_friction=None, **wrong):
    """The static engine ends each game when it did before, but for another cause or at another joint."""

    def foreseen(statics, *rest):
        fall = static_fall.foreseen_collapse(statics, *rest)
        return replace(fall, **wrong) if only_friction in (None, statics.geometry.toy.arch.friction) else fall

    monkeypatch.setattr(static_world, "foreseen_collapse", foreseen)


def test_the_check_is_the_same_for_any_workers_and_games_and_is_stored(tmp_path):
    one, two = (static(tmp_path / str(jobs), jobs, jobs=jobs)[0].summary() for jobs in (1, 2))
    assert one["static_check"] == two["static_check"] == load_bench(tmp_path / "1").summary()["static_check"]
    assert (one["static_check"]["agrees"], one["warning"]) == (True, None)
    [design] = one["static_check"]["variants"]
    assert sum(design["stepped_causes"].values()) == sum(design["static_joints"].values()) == design["games"] >= 16


def test_wrong_games_are_withheld_everywhere(tmp_path, monkeypatch, capsys, figures):
    def falling_under_any_piece(world):
        return Rest(Collapse("slide", 0, 0.0, ()) if world.contents.owners else None, True, 0.0)

    monkeypatch.setattr(StaticWorld, "wait_for_rest", falling_under_any_piece)
    assert run(["bench", "--games", "6", "--engine", "static", "--jobs", "1", "--out", str(tmp_path)]) == 1
    printed = capsys.readouterr()
    assert "withheld" in printed.out
    assert "100.0%" not in printed.out
    assert "WARNING: The static estimate DISAGREES" in printed.err
    page = (tmp_path / "report.html").read_text("utf-8")
    assert 'role="alert">The static estimate DISAGREES' in page
    assert not list(tmp_path.glob("*.svg"))
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["static_check"]["variants"][0]["withheld"] == ["games"]
    assert summary["median_pieces"] is summary["mean_pieces"]["mean"] is summary["collapse_share"]["share"] is None
    assert {(row["status"], row["loser"], row["reason"]) for row in rows_in(tmp_path)} == {("error", "", REASON)}


def test_wrong_causes_are_withheld_for_their_design_alone_and_stay_so(tmp_path, monkeypatch):
    misreporting(monkeypatch, only_friction=0.31, cause="hinge")
    vary = {"arch.friction": [0.31, 0.32]}
    with pytest.warns(DoubtfulResults, match="so the causes are withheld"):
        static(tmp_path, 2, vary=vary)
    monkeypatch.setattr("archsim.lab.bench.run.check_by_stepping", None)  # the stored check holds
    with pytest.warns(DoubtfulResults):
        report, _ = static(tmp_path, 6, vary=vary)
    wrong, right = report.summary()["variants"]
    assert [wrong, right] == load_bench(tmp_path).summary()["variants"]
    assert {part["share"] for part in wrong["causes"].values()} == {None}
    assert sum(part["share"] for part in right["causes"].values()) == pytest.approx(1)
    assert report.summary()["causes"] == right["causes"]
    assert wrong["mean_pieces"]["mean"] > 5
    assert wrong["first_joints"]
    assert [bool(row["cause"]) for row in rows_in(tmp_path)] == [False, True] * 6
    assert ["Cause: hinge", "withheld"] in [row[:2] for table in report.tables() for row in table.rows]


def test_wrong_joints_are_withheld(monkeypatch, figures):
    misreporting(monkeypatch, joint=3)
    with pytest.warns(DoubtfulResults, match="so the joints are withheld"):
        report = bench(4, engine="static", jobs=1)
    assert report.summary()["first_joints"] == {}
    assert {(row["joint"], bool(row["cause"])) for row in report.rows()} == {(None, True)}
    assert ["First joint to fail", "withheld"] in [row for table in report.tables() for row in table.rows]


def test_no_reason_tells_what_is_withheld():
    fall = replace(GAME, status="setup_fall", reason="the arch fell during set-up: joint 0 slid")
    assert without(fall, ["joints"]).reason is without(fall, ["causes"]).reason is None


def test_a_stored_check_of_version_2_opens_whole():
    folder = FIXTURES / "bench-check-v2"
    stored, today = json.loads((folder / "check.json").read_text()), load_bench(folder).summary()
    assert today["static_check"]["variants"] == stored["designs"]
    assert (today["games"], today["first_joints"]) == (4, {})


def test_a_failed_check_of_version_1_withholds_the_totals_and_keeps_the_rows(tmp_path):
    shutil.copytree(FIXTURES / "bench-v2", tmp_path, dirs_exist_ok=True)
    rows, check = load_bench(tmp_path).rows(), tmp_path / "check.json"
    check.write_text(re.sub(r'"agrees": \w+', '"agrees": false', check.read_text()))
    report = load_bench(tmp_path)
    assert (report.summary()["mean_pieces"]["mean"], report.rows()) == (None, rows)
    check.write_text(check.read_text().replace('"variant": "', '"variant": "another '))
    with pytest.raises(InputError, match="not this run's"):
        load_bench(tmp_path)


STOOD = {"collapsed": False, "cause": None, "joint": None}


@pytest.mark.parametrize(
    ("changes", "withheld"),
    [
        ([{"pieces_placed": pieces} for pieces in (8, 31, 20, 20, 20, 20, 20, 18)], ()),
        ([STOOD] + [{}] * 7, ()),
        ([STOOD] * 6 + [{}] * 2, ("games",)),
        ([{"pieces_placed": pieces} for pieces in (28, 31, 26, 30, 35, 27)], ("games",)),
        ([{"pieces_placed": pieces} for pieces in (8, 11, 6, 10, 15, 7)], ("games",)),
        ([{"status": "setup_fall"}] * 8 + [{}] * 8, ("games",)),
        ([{"cause": "tip"}] * 3 + [{}] * 13, ()),
        ([{"cause": "tip"}] * 8 + [{}] * 8, ("causes",)),
        ([{"joint": 13}] * 12 + [{}] * 4, ("joints",)),
        ([{"cause": "hinge", "joint": 4}] * 16, ("causes", "joints")),
        ([STOOD] * 4, ()),
    ],
)
def test_totals_are_judged_and_single_games_are_not(changes, withheld):
    found = judged("", [(GAME, replace(GAME, **change)) for change in changes], 13)
    assert (found.withheld, found.agrees) == (withheld, not withheld if len(changes) > 4 else None)


def test_engines_that_agree_in_all_but_single_games_are_seldom_blamed():
    rng = random.Random(0)

    def game():
        cause, joint = rng.choice(["slide", "slide", "hinge", "tip"]), rng.choice([0, 0, 3, 6, 10, 13, 13])
        return replace(GAME, pieces_placed=rng.randint(8, 32), cause=cause, joint=joint)

    checks = [[(game(), game()) for _ in range(LOOKS[-1])] for _ in range(60)]
    assert sum(any(judged("", pairs[:look], 13).withheld for look in LOOKS) for pairs in checks) <= 4
