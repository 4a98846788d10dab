"""The ways into and out of each mode. What happens in them is tested at the table."""

from datetime import date

import pygame
from tables import FRAIL, lose, table_for
from window import opened

from archsim import load_toy
from archsim.game.bots.ladder import LADDER
from archsim.screen.scenes.menu import Menu


def test_the_ladder_offers_the_rungs_that_are_open():
    person, _ = opened(players=("Ann", "Ben"))
    person.click_button("Ladder")
    assert person.labels() == ["Back", LADDER[0].title]
    person.press(pygame.K_RETURN)
    assert person.scene.game.players == ("Ann", LADDER[0].player)
    person.app.memory.count("Ann", rungs=1)
    person.press(pygame.K_ESCAPE)
    assert person.labels() == ["Back", LADDER[0].title, LADDER[1].title]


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
    assert "Continue" not in person.labels()
    assert (flow.settings.players, flow.settings.toy) == (("Cy", "Di"), load_toy())


def test_the_daily_game_is_todays_and_shows_no_hint_undo_or_bump():
    person, _ = opened()
    person.press(pygame.K_d)
    assert person.scene.game.seed == int(f"{date.today():%Y%m%d}")
    assert person.labels() == ["Forces", "Mute", "Menu", "Roll"]


def test_the_guide_is_followed_retried_and_skipped_by_keyboard():
    person, _ = opened()
    person.press(pygame.K_g, pygame.K_RETURN)
    person.wait_for_turn()
    person.press(pygame.K_RETURN, pygame.K_4, pygame.K_RETURN, pygame.K_RETURN)
    person.wait_for_turn()
    assert "Next" in person.labels() and "Roll" not in person.labels()
    person.click_button("Try again")
    person.press(pygame.K_RETURN)
    person.key_down(pygame.K_DOWN)
    person.wait(lambda: "Let go" in person.scene.moment.prompt.line, 1 / 60, draw_every=100)
    person.key_up(pygame.K_DOWN)
    person.press(pygame.K_RETURN)
    person.wait_for_turn()
    assert person.scene.moment.prompt.line == "Gently done!"
    person.press(pygame.K_RETURN, pygame.K_RETURN)
    assert "low side" in person.scene.moment.card.remark.text
    person.press(pygame.K_k, pygame.K_RETURN, pygame.K_k)
    assert person.scene.verdict.headline == "That was the guide"
    person.click_button("Menu")
    assert isinstance(person.scene, Menu)
