"""Matches, the ladder and solo games, played in the frame loop."""

from datetime import date

import pygame
import pytest
from window import FEW_PIECES, never, opened, play_until

from archsim import Bump, Game, Hold, Place, Roll, load_toy
from archsim.game.bots.ladder import LADDER
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.modes.solo import daily_contest, score
from archsim.screen.ui.memory import BestScore, Memory, PlayerResults

FRAIL = {"arch.friction": 0.27, "play.bump_cm_s": 100}


def in_match(players=("Ann", "Ben"), changes=None, steady=(), **terms):
    person, flow = opened(players, changes=changes, steady=steady)
    person.app.memory.remember(reduced_motion=True, **terms)
    person.press(pygame.K_RETURN, pygame.K_RETURN, pygame.K_ESCAPE)
    return person, flow


def lose(person, seat):
    person.scene.live.act(Bump(seat, 1))
    person.wait(lambda: isinstance(person.scene, Ending))
    assert person.scene.game.outcome.loser == seat
    return person.scene.verdict


def test_a_match_ends_when_one_seat_has_lost_most_of_its_games():
    person, flow = in_match(changes=FRAIL, best_of=3)
    for seat in (0, 1):
        assert lose(person, seat).onward.label == "Next game"
        person.press(pygame.K_RETURN, pygame.K_ESCAPE)
    verdict = lose(person, 1)
    assert (verdict.headline, "2 to 1" in verdict.line) == ("Ann wins the match", True)
    assert Memory().now.results == {"Ann": PlayerResults(won=2, lost=1), "Ben": PlayerResults(won=1, lost=2)}
    person.press(pygame.K_RETURN, pygame.K_ESCAPE)
    assert flow.mode.score_of(person.scene.game, 0) == ""


def test_each_seat_has_its_hints_and_asking_twice_costs_one():
    person, _ = in_match(hints=1, steady=(0, 1))
    game = person.scene.game
    play_until(person, game, lambda state: state.need == "place")
    person.press(pygame.K_h, pygame.K_h)
    person.wait(lambda: person.scene.controls.hinted)
    assert "Hint ×0" in person.labels()
    play_until(person, game, lambda state: state.decider == 1 and state.need != "roll")
    assert "Hint ×1" in person.labels()
    play_until(person, game, lambda state: state.mover == 0 == state.decider and state.need != "roll")
    assert not any(label.startswith("Hint") for label in person.labels())


def test_hints_can_be_off():
    person, _ = in_match(hints=0)
    play_until(person, person.scene.game, lambda state: state.need == "place")
    person.press(pygame.K_h)
    person.pass_frames(20)
    assert not person.scene.controls.hinted
    assert not any(label.startswith("Hint") for label in person.labels())


def test_when_the_clock_runs_out_a_move_is_made_and_a_held_piece_is_let_go():
    person, _ = in_match(clock_s=8)
    game = person.scene.game
    person.pass_frames(79, 0.1)
    assert len(game.steps) == 1
    person.wait(lambda: len(game.steps) == 3)
    assert [type(step.action) for step in game.steps[1:]] == [Roll, Place]
    play_until(person, game, lambda state: state.need == "place")
    steps = len(game.steps)
    person.pass_frames(70, 0.1)
    person.press(pygame.K_DOWN)
    assert person.scene.live.steering
    person.wait(lambda: len(game.steps) > steps)
    assert isinstance(game.steps[-1].action, Hold)
    assert game.steps[-1].action.path[-1][0] < 1.5


def test_winning_on_the_ladder_opens_the_next_rung_for_that_person_alone():
    person, _ = opened(("Ann", "Ben"), changes=FRAIL)
    person.app.memory.remember(reduced_motion=True)
    person.click_button("Ladder")
    assert person.labels() == ["Back", LADDER[0].title]
    for _ in range(2):
        person.press(pygame.K_RETURN)
        assert person.scene.game.players == ("Ann", LADDER[0].player)
        verdict = lose(person, 1)
    assert verdict.onward.label == f"On to {LADDER[1].title}"
    assert Memory().now.results == {"Ann": PlayerResults(won=2, rungs=1)}
    person.press(pygame.K_ESCAPE)
    assert person.labels() == ["Back", LADDER[0].title, LADDER[1].title]


def continued(flow):
    """In another window, whose line-up and terms are others."""
    flow.sitting.autosaves.flush()
    person, flow = opened(("Cy", "Di"))
    person.app.memory.remember(best_of=1, hints=None, clock_s=None)
    person.click_button("Continue")
    return person, flow


def test_a_match_is_carried_on_with_its_score_terms_and_used_hints():
    person, flow = in_match(changes=FRAIL, best_of=3, hints=3, clock_s=30, steady=(0, 1))
    lose(person, 1)
    person.press(pygame.K_RETURN, pygame.K_ESCAPE)
    play_until(person, person.scene.game, lambda state: state.need == "place")
    person.press(pygame.K_h)
    person, flow = continued(flow)
    assert "Hint ×2" in person.labels()
    assert flow.mode.clock_s == 30
    assert lose(person, 1).headline == "Ann wins the match"
    assert not Memory().now.unfinished


def test_a_ladder_game_that_is_carried_on_still_opens_the_next_rung():
    person, flow = opened(("Ann", "Ben"), changes=FRAIL)
    person.app.memory.remember(reduced_motion=True)
    person.press(pygame.K_l, pygame.K_RETURN)
    person, flow = continued(flow)
    lose(person, 1)
    person.press(pygame.K_RETURN)
    assert person.scene.game.players[0] == "Ann"
    lose(person, 1)
    assert Memory().now.results == {"Ann": PlayerResults(won=2, rungs=1)}
    assert flow.sitting.players == ("Cy", "Di")


def test_a_match_that_is_left_between_two_games_goes_on_with_the_next_and_only_once():
    person, flow = in_match(changes=FRAIL, best_of=3)
    lose(person, 1)
    person.press(pygame.K_ESCAPE)
    person, flow = continued(flow)
    person.press(pygame.K_ESCAPE)
    assert person.scene.game.first == 1
    assert lose(person, 1).headline == "Ann wins the match"
    person.press(pygame.K_ESCAPE)
    assert "Continue" not in person.labels()
    assert (flow.sitting.players, flow.sitting.toy) == (("Cy", "Di"), load_toy())


def test_continue_finds_a_game_that_was_left_before_another_was_finished():
    person, _ = opened(("Ann", "Ben"), changes=FRAIL)
    person.app.memory.remember(reduced_motion=True)
    person.press(pygame.K_d, pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_RETURN, pygame.K_ESCAPE)
    lose(person, 0)
    person.press(pygame.K_ESCAPE, pygame.K_c)
    assert person.scene.game.players == ("Ann",)


def test_two_seats_of_one_name_have_a_result_each():
    lose(in_match(("Sam", "Sam"), FRAIL)[0], 0)
    assert Memory().now.results == {"Sam 1": PlayerResults(lost=1), "Sam 2": PlayerResults(won=1)}


def test_putting_a_piece_back_does_not_use_up_its_hint():
    person, _ = in_match(hints=1)
    game = person.scene.game
    play_until(person, game, lambda state: state.need == "place")
    person.press(pygame.K_h, pygame.K_DOWN, pygame.K_BACKSPACE)
    person.wait(lambda: game.steps[-1].put_away and person.scene.live.awaits_person)
    assert "Hint ×0" in person.labels()


def test_a_change_of_hands_at_the_table_lasts_to_the_next_game():
    person, flow = opened(changes=FRAIL)
    person.app.memory.remember(reduced_motion=True)
    person.press(pygame.K_l, pygame.K_RETURN)
    play_until(person, person.scene.game, lambda state: state.need == "place")
    person.press(pygame.K_s)
    lose(person, 0)
    person.press(pygame.K_RETURN)
    assert flow.sitting.steady == {0}


def test_a_daily_game_that_is_carried_on_still_scores_and_has_no_undo():
    person, flow = opened()
    person.app.memory.remember(steady_hand=True)
    person.press(pygame.K_d)
    person, flow = continued(flow)
    assert "Undo" not in person.labels()
    play_until(person, person.scene.game, lambda state: state.pieces_placed)
    assert Memory().now.bests == {daily_contest(date.today()): BestScore(score=1, name="Ann")}


def test_solo_keeps_a_best_for_the_toy_and_has_no_hint_or_undo():
    person, flow = opened(changes=FEW_PIECES)
    person.app.memory.remember(steady_hand=True, reduced_motion=True)
    person.click_button("Solo")
    game = person.scene.game
    assert {"Hint", "Undo", "Bump"}.isdisjoint(person.labels())
    play_until(person, game, never)
    (best,) = Memory().now.bests.values()
    assert (best.name, best.score) == ("Ann", score(game)) != ("Ann", 0)
    assert person.scene.verdict.line == "A new best on this toy!"
    person.press(pygame.K_RETURN)
    assert flow.mode.score_of(person.scene.game, 0) == f"0 placed, best {best.score}"


def test_pieces_that_the_helper_places_are_no_score():
    game = Game(players="Ann", seed=3)
    game.act(Roll())
    while game.state.decider == 0:
        game.act(Place(0, 0, -2))  # under the keystone
    game.play()
    assert score(game) == 0 < game.state.pieces_placed


@pytest.mark.parametrize("changes", [None, FEW_PIECES])
def test_the_daily_game_has_the_date_for_its_seed_whatever_the_toy(changes):
    person, _ = opened(changes=changes)
    person.press(pygame.K_d)
    game = person.scene.game
    assert (game.seed, game.toy.base.mass_g) == (int(date.today().isoformat().replace("-", "")), 110)
