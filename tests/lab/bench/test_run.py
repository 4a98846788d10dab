import json

import numpy as np
import pytest
from bench_runs import rows_in, static
from odd_values import ODD, odd_calls
from paths import ROOT, SUPPORT
from pytest import approx

from archsim import InputError, bench, load_bench
from archsim.cli import run


def test_a_row_given_to_simulate_or_replay_is_the_same_game(tmp_path, capsys, figures):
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


@odd_calls(
    games=[*ODD, None, "3", 0, 3.0, [3], np.array([1, 2]), 10**5000],
    toy=[*ODD, "", 3, "no-such-toy", [3], np.array([1, 2])],
    changes=[*ODD, "arch.friction=1", [("arch.friction", 1)], {"arch.friction": None}],
    vary=[*ODD, "arch.friction=1,2", {"arch.friction": 1}, {"arch.friction": [None]}],
    players=[*ODD, "", 2, [], [1, 2], [None], [b"bot:random"], np.array([1, 2])],
    seed=[*ODD, "1", -1, 1.0, [1], np.array([1, 2]), 2**53],
    first=[*ODD, None, "1", -1, 1.0, [1], np.array([1, 0]), 10**5000],
    accuracy=[*ODD, "", 0, [], ["fast"], np.array([1, 2])],
    engine=[*ODD, None, "", 0, ["static"]],
    jobs=[*ODD, "1", 0, 1.0, [1], np.array([1, 2])],
    scheduler=[*ODD, "", " ", 0, []],
    out=[*ODD, "", 0, ["out"], "a\0b", "x" * 5000, __file__],
    game_timeout_s=[None, True, "1", 0, -1, float("nan"), float("inf"), [1]],
    keep_rows=[None, "no", 0],
    progress=[*ODD, "bar", 0, lambda done: None],
)
def test_an_odd_argument_is_an_input_error(name, value):
    with pytest.raises(InputError):
        bench(**{"games": 1, "jobs": 1} | {name: value})


@odd_calls(folder=[*ODD, None, "", 3, ["out"], "no-such-folder", "a\0b", "x" * 5000, __file__, SUPPORT])
def test_loading_what_is_no_benchmark_is_an_input_error(name, value):
    with pytest.raises(InputError):
        load_bench(**{name: value})


def test_numpys_values_count_as_pythons(tmp_path):
    players = ["bot:random", "bot:careful"]
    static(
        tmp_path / "python",
        3,
        toy=["classic"],
        players=players,
        first=1,
        seed=5,
        vary={"arch.friction": [0.3, 0.35, 0.4]},
    )
    numpys = {"first": np.int64(1), "seed": np.uint8(5), "jobs": np.int64(1), "players": np.array(players)}
    vary = {"arch.friction": np.arange(0.3, 0.41, 0.05)}
    static(tmp_path / "numpy", np.int64(3), toy=np.array(["classic"]), vary=vary, **numpys)
    for name in ("run.json", "games.csv"):
        assert (tmp_path / "numpy" / name).read_bytes() == (tmp_path / "python" / name).read_bytes()


def test_replay_warns_of_a_row_that_ends_otherwise(tmp_path, capsys):
    bench(1, jobs=1, out=tmp_path)
    assert run(["replay", str(tmp_path), "--game", "0", "--json"]) == 0
    assert "ends differently" not in capsys.readouterr().err
    (tmp_path / "games.csv").write_text((tmp_path / "games.csv").read_text().replace(",collapse,", ",error,"))
    assert run(["replay", str(tmp_path), "--game", "0", "--json"]) == 0
    assert "ends differently" in capsys.readouterr().err
