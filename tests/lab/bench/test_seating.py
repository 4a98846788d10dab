import json
import math
from collections import Counter

import pytest
from bench_runs import rows_in
from hypothesis import given
from hypothesis import strategies as st

from archsim import bench
from archsim.cli import run
from archsim.lab.bench.seating import balanced_order


@given(st.integers(3, 8), st.integers(0, 10**7))
def test_every_set_of_rounds_gives_each_player_each_neighbour_twice(players, sets_before):
    rounds = 2 * (players - 1)
    orders = [balanced_order(players, sets_before * rounds + number) for number in range(rounds)]
    assert all(sorted(order) == list(range(players)) for order in orders)
    neighbours = Counter((order[seat - 1], order[seat]) for order in orders for seat in range(players))
    assert (len(neighbours), set(neighbours.values())) == (players * (players - 1), {2})


@pytest.mark.parametrize("players", range(1, 8))
def test_the_first_seating_is_as_listed_and_all_come_equally_often(players):
    circles = math.factorial(players - 1)
    seen = Counter(balanced_order(players, number) for number in range(2 * max(players - 1, 1) * circles))
    assert balanced_order(players, 0) == tuple(range(players))
    assert (len(seen), len(set(seen.values()))) == (circles, 1)


def test_six_games_have_every_order_of_play_of_three_and_a_row_can_be_played_again(tmp_path, capsys):
    bench(6, players="bot:casual,bot:random,bot:careful", jobs=1, out=tmp_path)
    rows = rows_in(tmp_path)
    from_starter = {tuple((row["players"].split(",") * 2)[int(row["first"]) :][:3]) for row in rows}
    assert len(from_starter) == 6
    row = rows[4]
    assert (row["players"], row["seating"]) == ("bot:casual,bot:careful,bot:random", "0 2 1")
    options = [word for key in ("players", "seed", "first", "accuracy") for word in (f"--{key}", row[key])]
    for command in (["simulate", *options], ["replay", str(tmp_path), "--game", "4"]):
        assert run([*command, "--json"]) == 0
        game = json.loads(capsys.readouterr().out)
        assert {key: str(value).lower() for key, value in game.items()} == {key: row[key] for key in game}


def test_a_forfeit_follows_its_bot_from_seat_to_seat_and_can_be_replayed(tmp_path, capsys):
    players = "bot:random,bot:own_bots:Crashes,bot:casual"
    with pytest.warns(UserWarning, match="Every game"):
        report = bench(6, players=players, jobs=1, out=tmp_path)
    assert [row["loser"] for row in report.rows()] == [1, 1, 1, 2, 2, 2]
    assert report.summary()["losses"] == [0, 6, 0]
    assert run(["replay", str(tmp_path), "--game", "4", "--json"]) == 2
    for consent in (players, report.rows()[4]["players"]):
        assert run(["replay", str(tmp_path), "--game", "4", "--players", consent, "--json"]) == 0
    assert "ends differently" not in capsys.readouterr().err
