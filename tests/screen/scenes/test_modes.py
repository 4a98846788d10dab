"""The ways into and out of each mode. What happens in them is tested at the table."""

from datetime import date
from unittest.mock import patch

import pygame
import pytest
from tables import FRAIL, lose, table_for
from window import opened, play_until

from archsim import load_toy
from archsim.game.bots.ladder import LADDER
from archsim.render.art import marks
from archsim.screen.scenes.ladder import Ladder
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.play import toy_view
from archsim.table.intents import GoOn
from archsim.table.modes.front_door import waiting_daily, waiting_ladder
from archsim.table.modes.guide import Guide
from archsim.table.modes.guide_cues import Stage
from archsim.table.modes.solo import Solo
from archsim.table.remembered import DailyResult


def rungs(person):
    return [label for label in person.labels() if label in [bot.title for bot in LADDER]]


def test_the_ladder_offers_the_rungs_that_are_open_to_the_hand_that_is_set():
    person, _ = opened(players=("Ann", "Ben"))
    person.app.memory.count("Ann", rungs=1)
    person.click_button("Ladder")
    assert rungs(person) == ["Beginner", "Random"]
    person.app.memory.remember(steady_hand=True)
    person.press(pygame.K_ESCAPE, pygame.K_l)
    assert rungs(person) == ["Beginner"]
    person.press(pygame.K_RETURN)
    assert person.scene.game.players == ("Ann", LADDER[0].player)


def leave(person, flow, door):
    flow.menu()
    person.app.frame(0)
    person.click_button(door)


@pytest.mark.parametrize(("door", "waiting"), [("Ladder", waiting_ladder), ("Daily", waiting_daily)])
def test_a_game_that_was_left_waits_and_is_given_up_only_after_asking(door, waiting):
    person, flow = opened()
    memory = person.app.memory
    leave(person, flow, door)
    person.press(pygame.K_RETURN)
    play_until(person, flow.table.game, lambda state: state.turns)
    path, state = flow.table.save_file.path, flow.table.game.state
    leave(person, flow, door)
    person.click_button("Start afresh")
    person.click_button("Give it up")  # as the second half of a double click would
    person.press(pygame.K_RETURN)
    assert waiting(flow.settings, memory).file.path == path
    person.press(pygame.K_RETURN)
    assert (flow.table.save_file.path, flow.table.game.state.turns) == (path, state.turns)

    leave(person, flow, door)
    person.click_button("Start afresh")
    person.pass_frames(30)
    person.click_button("Give it up")
    assert flow.table.save_file.path != path
    assert memory.progress_of(path.name).conceded
    assert memory.results_of("Ann").lost == (door == "Ladder")


def test_the_guide_starts_no_second_ladder_match():
    person, flow = opened()
    person.press(pygame.K_RETURN)
    leave(person, flow, "Guide")
    with patch.object(Guide, "is_over", return_value=True):
        flow.go_on(GoOn())
    assert isinstance(person.scene, Ladder)


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_the_days_result_is_copied_or_else_shown(has_clipboard):
    person, _ = opened()
    person.app.memory.remember(dailies={date.today(): DailyResult(score=17)})
    person.click_button("Daily")
    with patch("archsim.screen.scenes.daily.copy_text", return_value=has_clipboard) as copy:
        person.press(pygame.K_RETURN)
    assert "17 pieces" in copy.call_args.args[0]
    assert ("Copied" in person.labels(), "17 pieces" in person.scene.message) == (has_clipboard, not has_clipboard)


def test_solo_starts_on_the_toy_that_is_chosen():
    person, flow = opened()
    person.click_button("Solo")
    person.click_button("Brisk")
    assert isinstance(flow.table.mode, Solo) and flow.table.game.toy == load_toy("brisk")


def test_a_match_that_was_left_between_games_is_continued_and_the_menu_keeps_its_own_settings():
    table = table_for(changes=FRAIL, best_of=3)
    lose(table, 1)
    table.mode.settings.autosaves.flush()
    person, flow = opened(players=("Cy", "Di"))
    person.app.memory.remember(reduced_motion=True)
    person.press(pygame.K_c, pygame.K_ESCAPE)
    assert (person.scene.game.players, person.scene.game.first) == (("Ann", "Ben"), 1)
    lose(flow.table, 1)
    person.app.frame(0)
    assert person.scene.verdict.headline == "Ann wins the match"
    person.press(pygame.K_ESCAPE)
    assert not person.scene.next_up.waiting
    assert (flow.settings.players, flow.settings.toy) == (("Cy", "Di"), load_toy())


def test_the_daily_game_is_todays():
    person, _ = opened()
    person.press(pygame.K_d, pygame.K_RETURN)
    assert person.scene.game.seed == int(f"{date.today():%Y%m%d}")


def test_the_guide_is_followed_retried_and_skipped_by_keyboard():
    person, _ = opened()
    person.press(pygame.K_g, pygame.K_RETURN)
    person.wait_for_turn()
    person.press(pygame.K_RETURN, pygame.K_4, pygame.K_RETURN, pygame.K_RETURN)
    person.wait(lambda: person.scene.moment.card.done)
    assert "Next" in person.labels() and "Roll" not in person.labels()
    person.click_button("Try again")
    person.press(pygame.K_RETURN)
    person.key_down(pygame.K_DOWN)
    person.wait(lambda: "Let go" in person.scene.moment.prompt.line, 1 / 60, draw_every=100)
    person.key_up(pygame.K_DOWN)
    person.press(pygame.K_RETURN)
    person.wait(lambda: person.scene.moment.card.done)
    assert person.scene.moment.prompt.line == "Gently done!"
    person.press(pygame.K_RETURN)
    assert person.scene.moment.card.step == Stage.TURN
    person.press(*[pygame.K_k] * (len(Stage) - Stage.TURN))
    assert person.scene.verdict.headline == "That was the guide"
    person.click_button("Menu")
    assert isinstance(person.scene, Menu)


def test_in_the_guides_last_step_the_chevrons_hide_no_words_and_the_fall_is_not_skipped():
    person, _ = opened()
    person.press(pygame.K_g, *[pygame.K_k] * Stage.RIVAL)
    person.wait_for_turn()
    labels, draw_strain = [], toy_view.draw_strain
    with (
        patch.object(
            toy_view, "draw_strain", lambda *args, **named: labels.append(draw_strain(*args, **named)) or labels[-1]
        ),
        patch.object(marks, "edged") as edged,
    ):
        person.app.frame(0)
    chevrons = [call.args[2] for call in edged.call_args_list if call.args[1] is marks.CHEVRON]
    assert chevrons and not any(labels[0].grown(8).holds(chevron) for chevron in chevrons)
    person.click(person.in_cup(2))
    person.wait(lambda: person.scene.moment.fallen)
    assert person.labels() == ["Menu"]
