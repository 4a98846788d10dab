"""Matches, the ladder and solo games."""

from datetime import date

import pytest
from tables import (
    FEW_PIECES,
    FRAIL,
    carried_on,
    do,
    lose,
    play_until,
    seen,
    settings_for,
    table_for,
)

from archsim import Game, Place, Roll
from archsim.game.bots.ladder import LADDER
from archsim.table.intents import AskHint, GoOn, SwitchHand, Undo
from archsim.table.memory import BestScore, Memory, PlayerResults
from archsim.table.modes.carrying_on import latest_unfinished
from archsim.table.modes.ladder import LadderMatch, climbed
from archsim.table.modes.solo import Solo, daily_contest, score
from archsim.table.table import Table

DAY = date(2026, 3, 9)


def on_the_ladder():
    return Table(LadderMatch(settings_for(changes=FRAIL), Memory(), 0, "Ann"))


def alone(changes=None, day=None):
    memory = Memory()
    memory.remember(steady_hand=True)
    return Table(Solo(settings_for(changes=changes), memory, "Ann", day))


def test_a_match_ends_when_one_seat_has_lost_most_of_its_games():
    table = table_for(changes=FRAIL, best_of=3)
    for seat in (0, 1):
        assert lose(table, seat).offers[0].label == "Next game"
        do(table, GoOn())
    last = lose(table, 1)
    assert (last.verdict.headline, "2 to 1" in last.verdict.line) == ("Ann wins the match", True)
    assert Memory().now.results == {"Ann": PlayerResults(won=2, lost=1), "Ben": PlayerResults(won=1, lost=2)}
    assert (last.scores, last.offers[0].label) == (("2 won, 1 lost", "1 won, 2 lost"), "New match")
    do(table, GoOn())
    assert seen(table).scores == ("", "")


def test_winning_on_the_ladder_opens_the_next_rung_for_that_person_alone():
    table = on_the_ladder()
    for first in (0, 1):
        assert (table.game.players, table.game.first) == (("Ann", LADDER[0].player), first)
        offer = lose(table, 1).offers[0]
        do(table, offer.intent)
    assert (offer.label, table.game.players) == (f"On to {LADDER[1].title}", ("Ann", LADDER[1].player))
    assert Memory().now.results == {"Ann": PlayerResults(won=2, rungs=1)}
    assert (climbed(Memory(), "Ann"), climbed(Memory(), "Ben")) == (1, 0)


def test_losing_on_the_ladder_leads_to_the_same_rung_and_a_change_of_hands_lasts():
    table = on_the_ladder()
    play_until(table, lambda state: state.need == "place")
    do(table, SwitchHand())
    for _ in range(2):
        do(table, lose(table, 0).offers[0].intent)
    assert (table.game.players[1], seen(table).scores) == (LADDER[0].player, ("", ""))
    assert table.mode.settings.steady == {0}


def test_a_match_is_carried_on_with_its_score_terms_and_used_hints():
    table = table_for(changes=FRAIL, best_of=3, hints=3, clock_s=30, steady=(0, 1))
    lose(table, 1)
    do(table, GoOn())
    play_until(table, lambda state: state.need == "place")
    do(table, AskHint())
    table = carried_on(table)
    assert (seen(table).hints_left, seen(table).clock.full_s) == (2, 30)
    assert lose(table, 1).verdict.headline == "Ann wins the match"
    assert not Memory().now.unfinished


def test_a_ladder_game_that_is_carried_on_still_opens_the_next_rung():
    table = carried_on(on_the_ladder())
    lose(table, 1)
    do(table, GoOn())
    assert table.game.players[0] == "Ann"
    lose(table, 1)
    assert Memory().now.results == {"Ann": PlayerResults(won=2, rungs=1)}
    assert table.mode.settings.players == ("Cy", "Di")


def test_a_match_that_is_left_between_two_games_goes_on_with_the_next_and_only_once():
    table = table_for(changes=FRAIL, best_of=3)
    lose(table, 1)
    table = carried_on(table)
    assert table.game.first == 1
    assert lose(table, 1).verdict.headline == "Ann wins the match"
    assert latest_unfinished(table.mode.settings, Memory()) is None


def test_a_game_that_was_left_before_another_was_finished_is_found():
    alone(day=DAY).mode.settings.autosaves.flush()
    table = table_for(changes=FRAIL)
    lose(table, 0)
    assert carried_on(table).game.players == ("Ann",)


def test_two_seats_of_one_name_have_a_result_each():
    lose(table_for(("Sam", "Sam"), FRAIL), 0)
    assert Memory().now.results == {"Sam 1": PlayerResults(lost=1), "Sam 2": PlayerResults(won=1)}


def test_a_daily_game_that_is_carried_on_still_scores_and_has_no_undo():
    table = carried_on(alone(day=DAY))
    play_until(table, lambda state: state.pieces_placed)
    assert Undo not in seen(table).may
    assert Memory().now.bests == {daily_contest(DAY): BestScore(score=1, name="Ann")}


def test_solo_keeps_a_best_for_the_toy_and_has_no_hint_undo_or_bump():
    table = alone(FEW_PIECES)
    play_until(table, lambda state: state.pieces_placed and state.need == "place")
    assert {"AskHint", "Undo", "Bump"}.isdisjoint(kind.__name__ for kind in seen(table).may)
    play_until(table, lambda state: False)
    (best,) = Memory().now.bests.values()
    assert (best.name, best.score) == ("Ann", score(table.game)) != ("Ann", 0)
    assert (seen(table).verdict.line, seen(table).may) == ("A new best on this toy!", {GoOn})
    do(table, GoOn())
    assert seen(table).scores[0] == f"0 placed, best {best.score}"


def test_pieces_that_the_helper_places_are_no_score():
    game = Game(players="Ann", seed=3)
    game.act(Roll())
    while game.state.decider == 0:
        game.act(Place(0, 0, -2))  # under the keystone
    game.play()
    assert score(game) == 0 < game.state.pieces_placed


@pytest.mark.parametrize("changes", [None, FEW_PIECES])
def test_the_daily_game_has_the_date_for_its_seed_whatever_the_toy(changes):
    game = alone(changes, DAY).game
    assert (game.seed, game.toy.base.mass_g) == (20260309, 110)
