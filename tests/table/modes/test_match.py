"""Matches, the ladder and solo games."""

import pytest
from tables import (
    FEW_PIECES,
    FRAIL,
    carried_on,
    do,
    lose,
    memory_with,
    play_until,
    rest,
    seen,
    settings_for,
    table_for,
)

from archsim import Game, IllegalAction, Place, Roll
from archsim.game.bots.ladder import LADDER
from archsim.table.intents import AskHint, GoOn, LetGo, PutBack, Take
from archsim.table.memory import Memory
from archsim.table.modes.carrying_on import latest_unfinished, mode_of_save, reopen
from archsim.table.modes.front_door import concede, next_up, waiting_ladder
from archsim.table.modes.ladder import LadderMatch, climbed
from archsim.table.modes.match import plain_mode
from archsim.table.modes.solo import Solo, score
from archsim.table.remembered import PlayerResults
from archsim.table.table import Table


def on_the_ladder(steady_hand=False):
    return Table(LadderMatch(settings_for(changes=FRAIL), memory_with(steady_hand), 0, "Ann"))


def alone(changes=None):
    return Table(Solo(settings_for(changes=changes), memory_with(steady_hand=True), "Ann"))


def test_a_match_ends_when_one_seat_has_lost_most_of_its_games():
    table = table_for(changes=FRAIL, best_of=3)
    for seat in (0, 1):
        assert lose(table, seat).offers[0].label == "Next game"
        do(table, GoOn())
    last = lose(table, 1)
    assert last.verdict.headline == "Ann wins the match" and last.verdict.line.count(".") == 1
    assert Memory().now.results == {"Ann": PlayerResults(won=2, lost=1), "Ben": PlayerResults(won=1, lost=2)}
    assert (last.scores, last.offers[0].label) == (("2 wins", "1 win"), "New match")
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


def test_losing_on_the_ladder_leads_to_the_same_rung_with_the_same_hand_whatever_is_set_meanwhile():
    table, titles = on_the_ladder(steady_hand=True), []
    table.mode.memory.remember(steady_hand=False)
    for _ in range(2):
        titles += [seen(table).title, lose(table, 0).title]
        do(table, GoOn())
    assert titles == ["Ladder · game 1 of 3"] * 2 + ["Ladder · game 2 of 3"] * 2
    assert (table.game.players[1], seen(table).scores, seen(table).steady) == (LADDER[0].player, ("", ""), {0})


@pytest.mark.parametrize("steady", [True, False])
def test_a_rung_is_won_for_the_hand_that_the_match_began_with(steady):
    table = on_the_ladder(steady)
    lose(table, 1)
    memory_with(not steady)
    table = carried_on(table)
    lose(table, 1)
    assert Memory().results_of("Ann", steady) == PlayerResults(won=2, rungs=1)
    assert (climbed(memory_with(steady), "Ann"), climbed(memory_with(not steady), "Ann")) == (1, 0)


def test_a_match_that_is_left_keeps_its_hands_and_its_clock_and_the_next_move_has_a_full_one():
    table = table_for(clock_s=30, steady=[1])
    play_until(table, lambda state: state.need == "place")
    table.advance(11)
    do(table, Take(), PutBack())
    rest(table)
    table.advance(2)
    table.leave()
    left_s, table = seen(table).clock.left_s, carried_on(table)
    assert (seen(table).clock.left_s, seen(table).steady) == (left_s, {1}) and left_s < 17
    play_until(table, lambda state: state.need == "roll")
    assert seen(carried_on(table)).clock.left_s == 30


def test_a_ladder_match_waits_until_it_is_conceded_which_loses_its_game_once_and_the_rung():
    table = on_the_ladder()
    lose(table, 1)
    do(table, GoOn())
    play_until(table, lambda state: state.turns)
    table.leave()
    settings, memory = table.mode.settings, Memory()
    assert waiting_ladder(settings_for(("Ben",)), memory) is None
    waiting = waiting_ladder(settings, memory)
    for _ in range(2):
        concede(waiting, memory)
    assert memory.results_of("Ann") == PlayerResults(won=1, lost=1)
    assert waiting_ladder(settings, memory) is latest_unfinished(settings, memory) is None
    saved = reopen(waiting.file.path, settings, memory)
    lose(Table(mode_of_save(saved, settings, memory), saved.game, saved.file), 1)
    assert climbed(Memory(), "Ann") == 0


def test_play_leads_to_the_guide_then_the_weakest_bot_then_the_waiting_game_then_the_next_rung():
    settings, memory = settings_for(changes=FRAIL), Memory()
    assert next_up(settings, memory).kind == next_up(settings, memory).kind == "guide"
    Table(next_up(settings, memory).mode)
    table = Table(next_up(settings, memory).mode)
    assert table.game.players == ("Ann", LADDER[0].player)
    lose(table, 1)
    assert next_up(settings, memory)[:2] == ("waiting", f"Carry on against {LADDER[0].title}")
    do(table, GoOn())
    lose(table, 1)
    assert next_up(settings, memory)[:2] == ("ladder", f"Against {LADDER[1].title}")


def test_a_game_from_the_command_line_takes_no_terms_from_an_earlier_match():
    memory = Memory()
    memory.remember(clock_s=8, best_of=5, hints=0)
    moment = seen(Table(plain_mode(settings_for(), memory)))
    assert (moment.clock, moment.hints_left, moment.title) == (None, 3, "Game 1")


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
    alone().mode.settings.autosaves.flush()
    table = table_for(changes=FRAIL)
    lose(table, 0)
    assert carried_on(table).game.players == ("Ann",)


def test_two_seats_of_one_name_have_a_result_each():
    lose(table_for(("Sam", "Sam"), FRAIL), 0)
    assert Memory().now.results == {"Sam 1": PlayerResults(lost=1), "Sam 2": PlayerResults(won=1)}


def test_solo_keeps_a_best_for_the_toy_and_has_no_hint_undo_or_bump():
    table = alone(FEW_PIECES)
    play_until(table, lambda state: state.pieces_placed and state.need == "place")
    assert {"AskHint", "Undo", "Bump"}.isdisjoint(kind.__name__ for kind in seen(table).may)
    play_until(table, lambda state: False)
    (best,) = Memory().now.bests.values()
    assert (best.name, best.score) == ("Ann", score(table.game)) != ("Ann", 0)
    assert (seen(table).verdict.line, seen(table).may) == ("A new best on this toy!", {GoOn})
    do(table, GoOn())
    assert seen(table).scores[0] == f"0 placed · best {best.score}"


def test_pieces_that_the_helper_places_are_no_score():
    game = Game(players="Ann", seed=3)
    game.act(Roll())
    while game.state.decider == 0:
        game.act(Place(0, 0, -2))  # under the keystone
    game.play()
    assert score(game) == 0 < game.state.pieces_placed


@pytest.mark.parametrize("kind", [LadderMatch, Solo])
def test_killing_the_window_in_a_move_concedes_but_a_finished_or_refused_move_does_not(kind):
    settings, memory = settings_for(), memory_with(steady_hand=kind is Solo)
    table = Table(LadderMatch(settings, memory, 0, "Ann") if kind is LadderMatch else Solo(settings, memory, "Ann"))

    def counts_in_a_new_window():
        settings.autosaves.flush()
        later = mode_of_save(reopen(table.save_file.path, settings_for(), Memory()), settings_for(), Memory())
        assert isinstance(later, kind) == bool(latest_unfinished(settings, Memory()))
        return isinstance(later, kind)

    play_until(table, lambda state: state.need == "place")
    if kind is Solo:
        with pytest.raises(IllegalAction):
            do(table, Place(999))
    assert counts_in_a_new_window()
    do(table, LetGo() if kind is Solo else Take())
    assert not counts_in_a_new_window()
    table.leave()
    assert counts_in_a_new_window()
