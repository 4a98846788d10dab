"""Whole searches, with fewer games than usual."""

import json
from dataclasses import replace

import pytest
from paths import FIXTURES

from archsim import DesignReport, InputError, bench, datasheet, design, load_toy
from archsim.cli import run
from archsim.lab.bench.plan import BenchPlan
from archsim.lab.bench.top_heavy import why_it_topples
from archsim.lab.design import trials
from archsim.lab.design.budget import GameCounts, SearchBudget
from archsim.lab.design.measures import estimates_of
from archsim.lab.design.order import read_order
from archsim.lab.design.run import fill_order
from archsim.lab.design.trials import TrialGames
from archsim.lab.variants import Variant
from archsim.lab.workers.pool import ThisProcess
from archsim.toy.spec.scatter import QUANTITIES, read_scatter, scattered

WANT, FREE = {"median_pieces": (7, 12)}, {"base.mass_g": (500, 1500), "play.bump_cm_s": (0, 50)}


FEW_GAMES = SearchBudget(
    rounds=3,
    generations=2,
    drawn_a_key=30,
    screened_a_key=6,
    screening=GameCounts(4, 0),
    searching=GameCounts(8, 1),
    shortlisting=GameCounts(16, 1),
    nudging=GameCounts(8, 1),
    first_look=6,
    confirming=GameCounts(16, 4),
)


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    """For tests of the command and of `design` itself, which take no budget."""
    monkeypatch.setattr("archsim.lab.design.run.BUDGET", FEW_GAMES)


@pytest.fixture
def no_figures(monkeypatch):
    monkeypatch.setattr(DesignReport, "_sections", DesignReport.tables)


def searched(want, free, scatter=None, **budget):
    order = read_order(load_toy(), want, free, read_scatter(scatter), 0)
    return fill_order(order, ThisProcess(), FEW_GAMES._replace(**budget), lambda done, total: None)


def test_it_finds_a_toy_that_bench_bears_out_for_any_number_of_workers(tmp_path):
    seen = []
    report = design(want=WANT, free=FREE, seed=1, jobs=1, out=tmp_path, progress=lambda *done: seen.append(done))
    data = json.loads((tmp_path / "design.json").read_text())
    assert report.met
    assert load_toy(tmp_path / "toy.toml") == load_toy(None, report.changes) == report.toy
    again = bench(16, tmp_path / "toy.toml", seed=data["stepped"]["seed"], jobs=1).totals.pooled
    assert 7 <= again.median_pieces.pieces == data["wishes"]["median_pieces"]["value"] <= 12
    assert [key["key"] for key in data["keys"]] == list(FREE)
    assert data["keys"][1]["then_fails"] == [None, None]
    assert data["keys"][0]["effect"] > data["keys"][1]["effect"] == 0
    assert data["stepped"]["seed"] != report.best.stepped.seed
    for version in (1, 2):
        stored = json.loads((FIXTURES / f"design-v{version}.json").read_text())
        assert stored.keys() <= data.keys()
        assert stored["wishes"]["median_pieces"].keys() <= data["wishes"]["median_pieces"].keys()
        assert stored["keys"][0].keys() <= data["keys"][0].keys()
    assert stored["version"] == data["version"]
    assert (seen[0], seen[-1]) == ((0, 100), (100, 100))
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("<figure>") == 3
    assert design(want=WANT, free=FREE, seed=1, jobs=2).summary() == report.summary()


def test_where_the_estimate_is_wrong_the_search_goes_on_until_stepping_agrees(monkeypatch):
    honest = TrialGames.play

    def hopeful(self, toys, how, seed, games):
        """The estimate takes every base to be heavier than it is."""
        if not how.stepped:
            toys = [load_toy(toy, {"base.mass_g": toy.base.mass_g + 150}) for toy in toys]
        return honest(self, toys, how, seed, games)

    monkeypatch.setattr(TrialGames, "play", hopeful)
    counts = {"searching": GameCounts(16, 0), "shortlisting": GameCounts(40, 0), "confirming": GameCounts(80, 0)}
    report = searched({"median_pieces": (13, 18)}, {"base.mass_g": (500, 1100)}, generations=4, first_look=10, **counts)
    assert report.met
    assert report.toys_stepped > 1
    assert report.best.estimated["median_pieces"].value > 18


def changing_games(monkeypatch, change):
    """`change` is given a plan, a game's number and the honest way to play it."""
    honest = BenchPlan.row
    monkeypatch.setattr(BenchPlan, "row", lambda plan, game: change(plan, game, honest))


def with_base_of(plan, grams):
    return replace(plan, variants=(Variant("", load_toy(plan.toy(0), {"base.mass_g": grams})),))


def test_a_toy_that_was_only_lucky_in_the_games_that_chose_it_is_no_success(monkeypatch):
    def unlucky_when_judged(plan, game, row):
        return row(with_base_of(plan, 1300) if plan.seed == judging else plan, game)

    judging = trials.first_seed(read_order(load_toy(), WANT, FREE, read_scatter(None), 0), "judge")
    changing_games(monkeypatch, unlucky_when_judged)
    report = searched({"mean_pieces": (4, 16)}, {"base.mass_g": (600, 700)}, generations=1)
    assert 4 <= report.best.stepped.measures["mean_pieces"].value <= 16 < report.measures["mean_pieces"].value
    assert not report.met and not report.rooms
    assert not report.summary()["wishes"]["mean_pieces"]["met"]
    assert "in the games that chose it" in report.warning


def test_games_in_which_a_bot_crashed_do_not_flatter_a_toy(monkeypatch):
    def crashing_in_long_games(plan, game, row):
        played = row(plan, game)
        return plan.failed(game, "KeyError: 3") if played.result.pieces_placed > 15 else played

    changing_games(monkeypatch, crashing_in_long_games)
    report = searched({"mean_pieces": (1, 15)}, {"base.mass_g": (840, 850)}, rounds=1, generations=1)
    assert report.measures["mean_pieces"].value <= 15
    assert not report.met
    assert "broke off, the first with: KeyError: 3" in report.warning


def test_a_top_heavy_toy_is_no_success_however_long_it_lies_on_its_end():
    report = searched({"mean_pieces": (0, None)}, {"base.mass_g": (100, 300)}, rounds=1, generations=1)
    assert not report.met and not report.measures
    assert "top-heavy" in report.warning


def test_a_toy_that_comes_top_heavy_from_the_factory_does_not_stand():
    toy, scatter = load_toy(None, {"base.mass_g": 400, "arch.friction": 0.8}), read_scatter({"mass": "10%"})
    (rows,) = TrialGames(scatter, ThisProcess(), lambda work: None).play([toy], trials.ESTIMATE, 0, range(20))
    upright = [not why_it_topples(scattered(toy, scatter, seed)) for seed in range(20)]
    assert 0 < sum(upright) < 20
    assert [row.result.status != "error" for row in rows] == upright
    assert estimates_of(toy, rows)["standing_share"].value == sum(upright) / 20


def test_a_key_has_the_room_that_other_games_bear_out():
    many = {"nudging": GameCounts(60, 0), "confirming": GameCounts(60, 0)}
    report = searched({"mean_pieces": (9, 17)}, {"base.mass_g": (600, 700)}, generations=1, **many)
    low, high = report.rooms["base.mass_g"]
    assert (low.beyond, high.beyond) == ("mean_pieces", "mean_pieces")
    for edge, wished in ((low, 9), (high, 17)):
        found = bench(80, changes={"base.mass_g": edge.value}, seed=7, jobs=1).totals.pooled.mean_pieces
        assert found.mean == pytest.approx(wished, abs=2.5)


def test_room_that_the_estimate_sees_and_stepping_does_not_is_taken_back(monkeypatch):
    changing_games(monkeypatch, lambda plan, game, row: row(plan if plan.solver else with_base_of(plan, 850), game))
    report = searched({"mean_pieces": (12, None)}, {"base.mass_g": (450, 900)}, generations=1, first_look=12)
    low, _ = report.rooms["base.mass_g"]
    assert low.beyond == "mean_pieces" and 550 < low.value < report.changes["base.mass_g"]


def test_readings_and_wishes_for_the_game_are_met_together():
    free = {"base.mass_g": (600, 1200), "arch.friction": (0.28, 0.5)}
    report = searched({"period_s": (1.9, 1.905), "mean_pieces": (12, 24)}, free)
    assert report.met
    assert 1.9 <= datasheet(report.toy).rocker.period_s <= 1.905
    assert [edge.beyond for edge in report.rooms["base.mass_g"]] == ["period_s", "period_s"]


def test_wishes_that_conflict_are_named_and_are_no_success(tmp_path, capsys, monkeypatch, no_figures):
    monkeypatch.setattr("archsim.lab.design.run.BUDGET", FEW_GAMES._replace(rounds=1, searching=GameCounts(16, 0)))
    wishes = ["--want", "median_pieces=20..30", "--want", "early_share=60%..", "--want", "slide_share=0.5..1"]
    options = ["--free", "base.mass_g=450..950", "--jobs", "1", "--json", "--out", str(tmp_path)]
    assert run(["design", "classic", *wishes, *options]) == 1
    out, error = capsys.readouterr()
    assert (json.loads(out)["met"], json.loads(out)["conflicts"]) == (False, [["median_pieces", "early_share"]])
    assert "These conflict" in error
    assert (tmp_path / "toy.toml").read_text().startswith("# The wishes were not met")


def test_a_wish_that_is_out_of_reach_alone_is_told_apart():
    report = searched({"tilt_deg": (40, 50), "collapse_share": (0.5, 1)}, {"base.mass_g": (600, 700)})
    assert not report.met
    assert "No toy that was tried reached tilt_deg of 40 to 50, even alone" in report.warning


def test_toys_that_cannot_stand_or_cannot_be_built_are_said_to():
    assert "does not stand" in searched(WANT, {"arch.friction": (0.01, 0.05)}).warning
    with pytest.raises(InputError, match=r"can be built.*arch\.wall_cm"):
        searched(WANT, {"arch.wall_cm": (5, 6)})


def test_careful_games_and_scattered_toys_are_played_when_they_are_asked_for():
    want, free = {"careful_ratio": (1.1, None)}, {"base.mass_g": (550, 600)}
    report = searched(want, free, scatter={"friction": "60%"}, rounds=1, generations=1, confirming=GameCounts(30, 8))
    assert report.measures["careful_ratio"].value > 1.1
    assert report.measures["standing_share"].value < 0.95
    assert not report.met


def test_every_error_of_a_factory_can_be_designed_for():
    scatter = dict.fromkeys(QUANTITIES, "0.2%")
    few = {"rounds": 1, "generations": 1, "screened_a_key": 2, "confirming": GameCounts(8, 0), "first_look": 2}
    report = searched({"mean_pieces": (5, None)}, {"base.mass_g": (900, 1000)}, scatter, **few)
    assert report.met and report.rooms
    assert report.summary()["scatter"] == scatter


def test_ctrl_c_leaves_the_best_so_far(tmp_path, monkeypatch):
    honest = TrialGames.play

    def interrupted(self, toys, how, seed, games):
        if how is trials.STEPPING:
            raise KeyboardInterrupt
        return honest(self, toys, how, seed, games)

    monkeypatch.setattr(TrialGames, "play", interrupted)
    options = ["--want", "median_pieces=7..12", "--free", "base.mass_g=500..1500", "--jobs", "1"]
    assert run(["design", *options, "--out", str(tmp_path)]) == 130
    data = json.loads((tmp_path / "design.json").read_text())
    assert (data["met"], data["interrupted"], data["stepped"]["games"]) == (False, True, 0)
    assert load_toy(tmp_path / "toy.toml").base.mass_g == data["changes"]["base.mass_g"] < 800


def test_a_persons_own_toy_file_is_not_overwritten(tmp_path):
    (tmp_path / "toy.toml").write_text("# mine")
    with pytest.raises(InputError, match=r"toy\.toml already exists"):
        design(want=WANT, free=FREE, out=tmp_path)


@pytest.mark.parametrize(("toy", "cause", "pieces"), [("slender", "hinge", (16, 28)), ("brisk", "slide", (11, 15))])
def test_the_designed_toys_play_as_they_were_ordered(toy, cause, pieces):
    totals = bench(200, toy, jobs=1).totals.pooled
    assert totals.causes[cause].share >= 0.7
    assert pieces[0] <= totals.median_pieces.pieces <= pieces[1]


def test_a_long_game_is_not_taken_for_one_that_never_ends():
    report = searched({"median_pieces": (32, None)}, {"arch.friction": (0.25, 1)})
    assert report.met
    assert report.measures["collapse_share"].value > 0.5


@pytest.mark.parametrize("stored", ["design-v1.json", "design-v2.json"])
def test_refining_in_place_keeps_the_earlier_toy_and_a_whole_key_is_nudged_by_a_step(tmp_path, no_figures, stored):
    (tmp_path / "design.json").write_text((FIXTURES / stored).read_text())
    (tmp_path / "toy.toml").write_text(earlier := "[base]\nmass_g = 650\n")
    report = design(tmp_path / "toy.toml", want=WANT, free={"arch.blocks": (13, 15)}, jobs=1, out=tmp_path)
    assert (tmp_path / "toy.1.toml").read_text() == earlier
    assert (report.influences[0].less, report.influences[0].more) == (13, 15)
