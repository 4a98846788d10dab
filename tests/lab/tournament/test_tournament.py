import json
import math
import shutil
from pathlib import Path

import pytest
from bench_runs import contents, rows_in
from odd_values import ODD, odd_calls
from paths import FIXTURES, SUPPORT
from pytest import approx

from archsim import InputError, bench, load_bench, load_tournament, tournament
from archsim.base.errors import DamagedFile, NewerFile
from archsim.cli import run

PAIR = "bot:random,bot:casual"


def test_every_pair_plays_each_seed_from_both_seats_and_a_row_can_be_played_again(tmp_path, capsys, figures):
    command = ["tournament", "--players", f"{PAIR},bot:careful", "--games", "3", "--seed", "7", "--jobs", "1"]
    assert run([*command, "--out", str(tmp_path), "--json"]) == 0
    summary, rows = json.loads(capsys.readouterr().out), rows_in(tmp_path)
    seatings = ["0 1", "1 0", "0 2", "2 0", "1 2", "2 1"]
    assert [(row["seed"], row["seating"]) for row in rows] == [(seed, each) for seed in "78" for each in seatings]
    assert (summary["games"], summary["games_a_pair"]) == (12, 4)
    ratings = [each["rating"] for each in summary["ranking"]]
    assert ratings == sorted(ratings, reverse=True)
    for each in summary["ranking"]:
        assert each["low"] < each["rating"] < each["high"]
        assert each["losses"] == sum(row["loser_name"] == each["name"] for row in rows)
    assert (tmp_path / "report.html").read_text("utf-8").count("data:image/png") == 2
    row = rows[9]
    options = [word for key in ("players", "seed", "first", "accuracy") for word in (f"--{key}", row[key])]
    for again in (["simulate", *options], ["replay", str(tmp_path), "--game", "9"]):
        assert run([*again, "--json"]) == 0
        game = json.loads(capsys.readouterr().out)
        assert {key: str(value).lower() for key, value in game.items()} == {key: row[key] for key in game}


def test_a_bot_that_always_crashes_is_clearly_last_with_a_finite_rating(capsys):
    command = ["tournament", "--players", "bot:own_bots:Crashes,bot:random", "--games", "20", "--jobs", "1", "--json"]
    assert run(command) == 0
    best, worst = json.loads(capsys.readouterr().out)["ranking"]
    assert (best["name"], best["better_than"], worst["forfeits"]) == ("bot:random", ["bot:own_bots:Crashes"], 20)
    assert -math.inf < worst["low"] < worst["high"] < best["low"] < best["high"] < math.inf


def test_a_toy_that_never_stands_ranks_nobody(capsys):
    assert run(["tournament", "--players", PAIR, "--games", "2", "--jobs", "1", "--set", "arch.friction=0.1"]) == 1
    printed = capsys.readouterr()
    assert "No game had a winner." in printed.out
    assert "All games are left out" in printed.err


def test_a_run_that_was_cut_short_opens_and_carries_on_to_the_same_rows(tmp_path):
    whole = tournament(4, players=PAIR, jobs=1, out=tmp_path)
    written = (tmp_path / "games.csv").read_bytes()
    (tmp_path / "games.csv").write_bytes(b"".join(written.splitlines(keepends=True)[:4]))
    assert load_tournament(tmp_path).summary()["games"] == 3
    again = tournament(4, players=PAIR, jobs=1, out=tmp_path)
    assert (again.played, again.standings, (tmp_path / "games.csv").read_bytes()) == (1, whole.standings, written)
    assert again.rows() == tournament(4, players=PAIR, jobs=1).rows()
    with pytest.raises(InputError, match="already holds 4 games"):
        tournament(2, players=PAIR, jobs=1, out=tmp_path)


def test_no_other_run_is_mixed_into_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SUPPORT / "own_bots.py", "entrant.py")
    players, folder = "bot:entrant:First,bot:random", tmp_path / "run"
    tournament(2, players=players, jobs=1, out=folder)
    before = contents(folder)
    with pytest.raises(InputError, match=r"\(different players\)"):
        tournament(2, players=PAIR, out=folder)
    with pytest.raises(InputError, match="not an archsim benchmark"):
        bench(2, players=players, out=folder)
    with pytest.raises(InputError, match="not an archsim benchmark"):
        load_bench(folder)
    Path("entrant.py").write_text("class First: pass")
    with pytest.raises(InputError, match="Your own bot has changed"):
        tournament(4, players=players, out=folder)
    assert contents(folder) == before


def test_a_stored_version_1_tournament_opens_whole():
    folder = FIXTURES / "tournament-v1"
    stored, today = json.loads((folder / "summary.json").read_text()), load_tournament(folder).summary()
    assert [today[key] for key in ("games", "errors", "settings")] == [
        stored[key] for key in ("games", "errors", "settings")
    ]
    for key in ("ranking", "pairs"):
        for ours, theirs in zip(today[key], stored[key], strict=True):
            assert ours == {
                name: approx(value) if isinstance(value, float) else value for name, value in theirs.items()
            }


@pytest.mark.parametrize(
    ("change", "error"),
    [({"version": 2}, NewerFile), ({"players": ["bot:random"]}, DamagedFile), ({"solver": None}, DamagedFile)],
)
def test_a_run_file_that_cannot_be_used_is_refused(tmp_path, change, error):
    stored = json.loads((FIXTURES / "tournament-v1/run.json").read_text())
    (tmp_path / "run.json").write_text(json.dumps(stored | change))
    with pytest.raises(error):
        load_tournament(tmp_path)


@odd_calls(
    games=[*ODD, None, "3", 0, 3.0],
    toy=[*ODD, "no-such-toy", ["classic", "gentle"]],
    players=[*ODD, None, "", "bot:random", "Ann,bot:random", [1, 2], ["bot:random"] * 25, [PAIR, PAIR]],
    changes=[*ODD, {"base.mass_g": 150}, {"arch.solid": True}],
    seed=[*ODD, "1", -1, 2**53],
    accuracy=[*ODD, "", "estimate"],
    jobs=[*ODD, 0],
    out=[*ODD, "", __file__],
    game_timeout_s=[None, 0],
    keep_rows=[None],
    progress=[*ODD, "bar"],
)
def test_an_odd_argument_is_an_input_error(name, value):
    with pytest.raises(InputError):
        tournament(**{"games": 2, "players": PAIR, "jobs": 1} | {name: value})
