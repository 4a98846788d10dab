import pytest

from archsim.base.errors import InputError
from archsim.game.summary import GameSummary
from archsim.lab.bench.plan import GameRow
from archsim.lab.tournament.plan import TournamentPlan, entrants
from archsim.lab.tournament.standings import StandingsTally
from archsim.lab.tournament.tables import answer_of, pairs_table, ranking_table
from archsim.lab.variants import variants_of
from archsim.physics.accuracy import SOLVERS

# A game's status, and its loser's seat.
FIRST_WINS, SECOND_WINS, DRAW, DIED = ("collapse", 1), ("collapse", 0), ("draw", None), ("error", None)
SWEEP, SWEPT = [FIRST_WINS, SECOND_WINS], [SECOND_WINS, FIRST_WINS]  # as the pair's earlier player sees its seed


def standings_after(endings, players="bot:a:A,bot:b:B"):
    plan = TournamentPlan(tuple(variants_of(None, None, None)), entrants(players), 0, 0, SOLVERS["fast"])
    tally = StandingsTally(plan)
    for index, (status, loser) in enumerate(endings):
        result = GameSummary(0, status, status == "collapse", loser, 1, 1, 0, None, None, None, False, 0, "why")
        tally.add(GameRow(plan.heading(index), result))
    return tally.standings()


def test_a_draw_is_a_half_and_a_forfeit_a_loss():
    standings = standings_after([DRAW, ("error", 1)])
    best, worst = standings.ranking
    assert (best.name, best.wins, best.draws, worst.losses, worst.forfeits) == ("bot:b:B", 1, 1, 1, 1)
    assert standings.pairs[0].score == 0.75


def test_a_game_that_blames_nobody_takes_its_return_game_with_it():
    standings = standings_after([*SWEEP, SECOND_WINS, DIED, FIRST_WINS])
    (pair,) = standings.pairs
    assert (pair.wins, pair.losses, pair.left_out, pair.score, pair.high) == (2, 0, 3, 1, 1)
    assert standings.ranking == standings_after(SWEEP).ranking
    assert "3 games are left out" in pairs_table(standings).notes[-1]


def test_a_bot_with_no_game_that_counts_has_no_rating_and_changes_no_other():
    standings = standings_after([*[DIED] * 4, *SWEEP] * 20, "bot:dies:D,bot:a:A,bot:b:B")
    *rated, last = standings.ranking
    assert (last.name, last.rating, last.low, last.high) == ("bot:dies:D", None, None, None)
    assert tuple(rated) == standings_after(SWEEP * 20).ranking
    assert ranking_table(standings).rows[-1][1] == "no game counted"


def test_a_bot_that_kills_its_worker_whenever_it_would_lose_is_not_called_better():
    standings = standings_after([*SWEEP, FIRST_WINS, DIED] * 50)
    assert standings.pairs[0].score == 1
    assert not any(each.better_than for each in standings.ranking)
    assert "Too many of its games with bot:b:B are left out" in answer_of(standings).detail


def test_a_stray_comma_is_refused():
    with pytest.raises(InputError, match="A player has no name"):
        entrants("bot:random,bot:casual,")


def test_a_seat_that_always_wins_makes_neither_player_better():
    standings = standings_after([FIRST_WINS] * 200)
    assert [(each.rating, each.better_than) for each in standings.ranking] == [(0, ()), (0, ())]
    assert answer_of(standings).headline == "No player is clearly the best."


def test_a_lower_rated_player_that_beats_a_higher_is_pointed_out():
    standings = standings_after([*SWEEP, *SWEPT, *SWEEP] * 20, "bot:rock:R,bot:scissors:S,bot:paper:P")
    assert not any(each.better_than for each in standings.ranking)
    assert "bot:paper:P beats bot:rock:R" in pairs_table(standings).notes[-1]


def test_there_may_be_more_players_than_seats_and_those_of_one_name_are_numbered():
    names = [each.name for each in standings_after([], ["bot:random"] * 9).ranking]
    assert names == ["bot:random", *(f"bot:random ({number})" for number in range(2, 10))]
