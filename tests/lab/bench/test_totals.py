import statistics
from collections import Counter
from dataclasses import replace

from bench_runs import rows_in, static
from pytest import approx

from archsim import bench
from archsim.game.summary import GameSummary
from archsim.lab.bench.data import totals_json
from archsim.lab.bench.totals import GameTally, PairTally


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


def test_games_that_never_collapse_are_censored():
    summary = bench(5, changes={"base.fixed": True, "arch.friction": 1}, engine="static", jobs=1).summary()
    assert (summary["collapsed"], summary["censored"], summary["median_pieces"]) == (0, 5, None)
    assert {point["standing"] for point in summary["survival"]} == {1}


def test_the_totals_are_those_of_the_rows(tmp_path):
    players = "bot:random,bot:careful,bot:random"
    summary, rows = static(tmp_path, 30, players=players)[0].summary(), rows_in(tmp_path)

    def counts(key):
        return {name: part["count"] for name, part in summary[key].items() if part["count"]}

    assert counts("causes") == Counter(row["cause"] for row in rows if row["cause"])
    assert counts("first_joints") == Counter(row["joint"] for row in rows if row["joint"])
    assert counts("losses_by_bot") == Counter(row["loser_name"] for row in rows if row["loser"])
    listed = Counter(int(row["seating"].split()[int(row["loser"])]) for row in rows if row["loser"])
    assert summary["losses"] == [listed[place] for place in range(3)]
    both_seats = (listed[0] + listed[2]) / listed.total()
    random = summary["losses_by_bot"]["bot:random"]
    assert random["low"] < random["share"] == approx(both_seats / 2) and both_seats / 2 < random["high"] <= 0.5
    assert summary["removal_share"]["count"] == sum(row["removal"] == "true" for row in rows)
    assert summary["mean_pieces"]["mean"] == approx(statistics.mean(int(row["pieces_placed"]) for row in rows))
    by_order = Counter((int(row["loser"]) - int(row["first"])) % 3 for row in rows if row["loser"])
    assert [lost["count"] for lost in summary["losses_by_order"]] == [by_order[place] for place in range(3)]
    assert [by_order[place] for place in range(3)] != summary["losses"]


def test_errors_count_in_no_figure_of_length():
    report = bench(6, players="bot:own_bots:CrashesSometimes,bot:random", engine="static", jobs=1)
    summary, ended = report.summary(), [row["pieces_placed"] for row in report.rows() if row["status"] != "error"]
    assert (summary["games"], summary["errors"], summary["collapsed"], summary["censored"]) == (6, 3, 3, 0)
    assert (summary["collapse_share"]["share"], summary["survival"][0]["at_risk"]) == (1, 3)
    assert summary["mean_pieces"]["mean"] == approx(statistics.mean(ended))


def test_spills_are_a_mean_over_the_games_that_were_played_out():
    game = GameSummary(0, "draw", False, None, 30, 45, 0, None, None, None, True, 0, "")
    tally = GameTally(("a", "b"), 45)
    for changes in ({"spills": 1}, {"spills": 4}, {"spills": 9, "status": "error", "loser": 0}):
        tally.add(replace(game, **changes), 0)
    assert totals_json(tally.totals())["mean_spills"]["mean"] == 2.5
    none_spilt = GameTally(("a", "b"), 45)
    for _ in range(6):
        none_spilt.add(game, 0)
    assert totals_json(none_spilt.totals())["mean_spills"] == {"mean": 0, "low": None, "high": None}


def test_intervals_hold_only_what_is_possible():
    stood = GameSummary(0, "draw", False, None, 30, 45, 0, None, None, None, True, 0, "")
    fell = replace(stood, status="collapse", collapsed=True, pieces_placed=0)
    for games in ([stood] * 4 + [fell], [fell] * 4 + [stood]):
        tally, pairs = GameTally(("a", "b"), 45), PairTally()
        for game in games:
            tally.add(game, 0)
            pairs.add(game, stood)
        mean, difference = tally.totals().mean_pieces, pairs.difference(45, 45)
        assert 0 <= mean.low < mean.high <= 45
        assert difference.pieces.low >= -45
        assert difference.collapse_share.high <= 1
