import csv
import json
import re
import statistics
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import ROOT
from pytest import approx

from archsim import Game, InputError, Place, bench, load_bench, resume
from archsim.cli import run
from archsim.lab.bench.statistics import RunningMean, median, share, survival
from archsim.physics import stepper


def rows_in(folder):
    return list(csv.DictReader((folder / "games.csv").read_text(encoding="utf-8").splitlines()))


def test_a_row_given_to_simulate_or_replay_is_the_same_game(tmp_path, capsys):
    assert run(["bench", "--games", "4", "--seed", "10", "--jobs", "1", "--out", str(tmp_path), "--json"]) == 0
    summary, rows = json.loads(capsys.readouterr().out), rows_in(tmp_path)
    assert [(row["game"], row["first"]) for row in rows] == [("0", "0"), ("1", "1"), ("2", "0"), ("3", "1")]
    assert summary["pieces_placed"] == sum(int(row["pieces_placed"]) for row in rows)
    assert summary["losses"] == [sum(row["loser"] == seat for row in rows) for seat in "01"]
    assert summary["games_per_s"] == approx(4 / summary["wall_s"])
    row = rows[3]
    for command in (
        ["simulate", "--seed", row["seed"], "--first", row["first"], "--accuracy", row["accuracy"]],
        ["replay", str(tmp_path), "--game", "3"],
    ):
        assert run([*command, "--json"]) == 0
        game = json.loads(capsys.readouterr().out)
        assert {key: str(value).lower() for key, value in game.items()} == {key: row[key] for key in game}
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("data:image/png") == 2


def test_rows_are_the_same_for_any_number_of_workers(tmp_path):
    for jobs in (1, 3):
        bench(6, players="bot:random,bot:careful", jobs=jobs, out=tmp_path / str(jobs))
    assert rows_in(tmp_path / "1") == rows_in(tmp_path / "3")


def test_designs_play_the_same_seeds_and_give_a_paired_difference(tmp_path):
    vary = {"arch.friction": [0.28, 0.36], "base.mass_g": [850]}
    summary = bench(40, vary=vary, engine="static", jobs=1, out=tmp_path).summary()
    slippery, grippy = rows_in(tmp_path)[::2], rows_in(tmp_path)[1::2]
    assert [row["seed"] for row in slippery] == [row["seed"] for row in grippy]
    gains = [int(b["pieces_placed"]) - int(a["pieces_placed"]) for a, b in zip(slippery, grippy, strict=True)]
    difference = summary["variants"][1]["difference"]["pieces"]
    assert difference["mean"] == approx(statistics.mean(gains))
    assert difference["high"] - difference["mean"] == approx(2.0227 * statistics.stdev(gains) / 40**0.5, rel=1e-4)
    assert difference["low"] > 0


def test_the_static_engine_is_labelled_an_estimate_everywhere(tmp_path, capsys):
    assert run(["bench", "--games", "3", "--engine", "static", "--jobs", "1", "--out", str(tmp_path)]) == 0
    assert "ESTIMATE" in capsys.readouterr().out
    assert "ESTIMATE" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "summary.json").read_text())["estimate"] is True
    assert {row["accuracy"] for row in rows_in(tmp_path)} == {"estimate"}
    assert run(["replay", str(tmp_path), "--game", "0"]) == 2


def test_games_that_never_collapse_are_censored():
    summary = bench(5, changes={"base.fixed": True, "arch.friction": 1}, engine="static", jobs=1).summary()
    assert (summary["collapsed"], summary["censored"], summary["median_pieces"]) == (0, 5, None)
    assert {point["standing"] for point in summary["survival"]} == {1}


@pytest.mark.parametrize(("bot", "reason"), [("Crashes", "raised KeyError"), ("Cheats", "played illegally")])
def test_a_bot_that_fails_gives_a_marked_row(tmp_path, bot, reason):
    summary = bench(3, players=f"bot:random,bot:own_bots:{bot}", seed=5, jobs=2, out=tmp_path).summary()
    rows = rows_in(tmp_path)
    assert [(row["status"], row["seed"]) for row in rows] == [("error", "5"), ("error", "6"), ("error", "7")]
    assert all(reason in row["reason"] for row in rows)
    assert summary["errors"] == load_bench(tmp_path).summary()["errors"] == 3


def test_a_game_that_never_rests_gives_a_marked_row(tmp_path, monkeypatch):
    monkeypatch.setattr(stepper, "WAIT_CAP_S", 3)
    bench(1, changes={"base.rolling_resistance_cm": 0}, accuracy="standard", jobs=1, out=tmp_path)
    assert int(rows_in(tmp_path)[0]["unsettled"]) > 0


def test_a_bots_prints_stay_out_of_json(capsys):
    for command in (["bench", "--games", "1", "--jobs", "1"], ["simulate"]):
        assert run([*command, "--players", "bot:own_bots:First,bot:random", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["collapsed"]


def test_a_file_alone_never_runs_a_users_bot():
    players = "bot:own_bots:First,bot:random"
    record = Game(players=players, seed=1).record()
    with pytest.raises(InputError, match="If you trust it"):
        resume(record)
    assert resume(record, players).play().status == "collapse"


def test_trying_an_action_leaves_the_game_untouched():
    game = Game(seed=3)
    while game.state.need != "place":
        game.play_one()
    before, trial = game.world.poses(), game.view().try_action(Place(0))
    assert game.world.poses() == before
    game.act(Place(0))
    assert trial.state == game.state
    assert trial.poses.tilt_deg == approx(game.world.tilt_deg, abs=0.05)


def test_the_manuals_bot_plays(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)[1]
    )
    monkeypatch.chdir(tmp_path)
    assert bench(2, players="bot:my_bots:Wary,bot:random", jobs=2).summary()["collapsed"] == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--games 0", "Allowed: 1 to"),
        ("--engine statik", "Did you mean static?"),
        ("--engine static --accuracy fine", "takes no accuracy"),
        ("--players bot:nowhere:Bot,bot:random", "No module named 'nowhere'"),
        ("--players bot:os:getcwd,bot:random", "not a bot"),
        ("--first 5", "seats are 0 to 1"),
        ("--out pyproject.toml/x", "is a file"),
    ],
)
def test_bad_options_are_refused_by_name(capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(ROOT)
    assert run(["bench", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_stored_version_1_run_opens_whole():
    folder = ROOT / "tests/fixtures/bench-v1"
    stored, today = json.loads((folder / "summary.json").read_text()), load_bench(folder).summary()
    for key in ("games", "collapsed", "pieces_placed", "median_pieces", "losses", "settings"):
        assert today[key] == stored[key]


def test_intervals_match_textbook_values():
    assert [share(8, 10).low, share(8, 10).high] == approx([0.4902, 0.9433], abs=1e-4)
    mean = RunningMean()
    for value in range(1, 11):
        mean.add(value)
    assert mean.estimate().high == approx(7.666, abs=1e-3)
    curve = survival(Counter({1: 1, 3: 1}), Counter({2: 1, 4: 1}))
    assert [point.standing for point in curve] == approx([1, 0.75, 0.75, 0.375, 0.375])
    assert (curve[1].low, curve[1].high) == approx((0.128, 0.961), abs=1e-3)


@given(st.lists(st.integers(0, 50), min_size=1))
def test_without_censoring_the_median_is_the_ordinary_one(pieces):
    curve = survival(Counter(pieces), Counter())
    assert median(curve).pieces == statistics.median(pieces)
    assert all(point.low - 1e-12 <= point.standing <= point.high + 1e-12 for point in curve)
