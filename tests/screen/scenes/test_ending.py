from dataclasses import replace
from itertools import combinations
from unittest.mock import patch

import pygame
import pytest
from PIL import Image
from tables import rest, settings_for, wait_for_turn
from window import Person

from archsim import Game, resume
from archsim.game.challenges.catalogue import bundled
from archsim.render.art.painter import Painter
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.result import Result
from archsim.screen.ui.app import App
from archsim.table.modes.challenge import ChallengeMode
from archsim.table.modes.daily import Daily
from archsim.table.modes.match import usual_mode
from archsim.table.moment import Verdict
from archsim.table.table import Table


def window(players, size=(480, 270), **settings):
    person = Person(App(size))
    person.app.memory.remember(**settings)
    return person, Flow(person.app, settings_for(players))


def show_ending(person, flow, table):
    flow.table = table
    person.app.show(Ending(flow, table, Painter(table.game.toy)))
    person.app.frame(0)
    return person


def fallen(record, **options):
    person, flow = window(record.players, **options)
    table = Table(usual_mode(flow.settings, person.app.memory), resume(record.up_to(len(record.steps) - 1)))
    table.live.act(record.steps[-1].action, table.game.state.decider)
    rest(table)
    return show_ending(person, flow, table)


def test_the_slow_motion_is_slow_and_short_and_is_heard(record):
    person, shown = fallen(record), []
    fall = person.scene.table.fall()
    with patch.object(person.app.sounds, "play") as play:
        while (shot := person.scene.slow_at) is not None:
            assert person.labels() == ["Skip"]
            shown.append(shot)
            person.app.frame(0.1)
    assert shown[0] < fall.fallen_at and len(shown) <= 36
    assert sum(fall.fallen_at <= shot < fall.fallen_at + 36 for shot in shown) >= 12  # 0.3 s of it take 1.2 s
    assert "knock" in [call.args[0] for call in play.call_args_list]
    assert "Rematch" in person.labels()


@pytest.mark.parametrize("skip", [pygame.K_ESCAPE, pygame.K_RETURN, None])
def test_the_slow_motion_is_skipped(record, skip):
    person = fallen(record)
    person.press(skip) if skip else person.click(person.app.canvas.box.centre)
    assert "Rematch" in person.labels()


@pytest.mark.parametrize("size", [(640, 360), (360, 640), (400, 400), (1000, 360)])
def test_with_reduced_motion_the_result_is_there_at_once_over_the_wreck(record, size):
    person = fallen(record, size=size, reduced_motion=True, text_size=1.3)
    canvas, boxes = person.app.canvas, [button.box for button in person.app.buttons]
    assert {"Rematch", "Slow motion", "Replay", "Save GIF"} < set(person.labels())
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert all(canvas.box.holds(box.at(corner, corner)) for box in boxes for corner in (0, 1))
    for _ in range(3):  # sprites that are shown again are packed, which rounds their colours
        person.app.frame(0)
    before = canvas.image()
    for _ in range(5):
        person.app.frame(0.1)
    assert canvas.image() == before
    loser = record.state.outcome.loser
    assert [actor.mood for actor in person.scene.result.actors] == ["gloat", "sad"][:: 1 if loser else -1]


def test_a_game_that_was_stopped_has_no_fall_to_show():
    game = Game(players=["bot:random"] * 8, seed=1)
    game.abandon(0, RuntimeError("no answer"))
    person, flow = window(game.players)
    show_ending(person, flow, Table(usual_mode(flow.settings, person.app.memory), game))
    assert person.labels() == ["Rematch", "Replay", "Menu"]


def test_a_gif_is_saved_while_the_window_goes_on_and_a_failure_says_why(record, data_folder):
    person = fallen(record, reduced_motion=True)
    gif = person.scene.gif
    with patch("archsim.screen.scenes.gif_saver.local_pool", side_effect=MemoryError):
        person.click_button("Save GIF")
        person.wait(lambda: not gif.working)
    assert gif.remark == ("The GIF was not saved. Memory ran out.", "bad")

    (pictures := data_folder / "their pictures").mkdir(parents=True)
    person.click_button("Save GIF")
    assert "Saving…" in person.labels()
    person.press(pygame.K_g)  # makes no second one
    gif.thread.join()
    (saved,) = pictures.glob("*/*")
    with Image.open(saved) as image:
        assert image.size == (640, 360) and image.n_frames > 60
    assert saved.stat().st_size < 5e6
    assert gif.remark == ("Saved in your Pictures folder", "good")

    person.app.frame(0)
    with patch("archsim.screen.scenes.gif_saver.open_folder", return_value=False) as open_folder:
        person.click_button("Open folder")
        person.wait(lambda: gif.remark.tone == "warn")
    open_folder.assert_called_once_with(saved.parent)


@pytest.mark.parametrize(("has_clipboard", "said"), [(True, "Copied"), (False, "There is no clipboard")])
def test_a_daily_result_is_copied_and_stays_on_screen(has_clipboard, said):
    person, flow = window(["Ann"], reduced_motion=True)
    table = Table(Daily(flow.settings, person.app.memory, "Ann"))
    while wait_for_turn(table):
        table.live.act(table.game.legal_actions()[-1], 0)
    share = show_ending(person, flow, table).scene.verdict.share
    with (
        patch("archsim.screen.scenes.ending.copy_text", return_value=has_clipboard) as copy,
        patch("archsim.render.paint.canvas.Canvas.paragraph") as paragraph,
    ):
        person.click_button("Copy result")
    copy.assert_called_once_with(share)
    shown = [call.args[0] for call in paragraph.call_args_list]
    assert share and set(share.splitlines()) <= set(shown) and any(text.startswith(said) for text in shown)
    assert person.scene.result.standings.streak == 1


def test_the_stars_of_a_challenge_pop_in_one_by_one():
    person, flow = window(["Ann"])
    table = Table(ChallengeMode(flow.settings, person.app.memory, bundled()))
    moment = table.moment(0)
    states = zip(moment.card.stars, ("earned", "lost", "earned"), strict=True)
    card = moment.card._replace(stars=tuple(star._replace(state=state) for star, state in states))
    result, seen = Result(person.app, table, replace(moment, card=card, verdict=Verdict("Solved", stars=2))), []
    for _ in range(20):
        with patch("archsim.screen.scenes.result.draw_star") as draw_star:
            result.draw(person.app.canvas, person.app.canvas.box)
        seen.append(" ".join(call.args[3] for call in draw_star.call_args_list))
        result.update(0.1)
    assert list(dict.fromkeys(seen)) == ["open lost open", "earned lost open", "earned lost earned"]


def test_the_small_buttons_are_of_one_size(record):
    person = fallen(record, reduced_motion=True)
    small = [button.box for button in person.app.buttons if button.label in ("Slow motion", "Replay", "Save GIF")]
    assert len(small) == 3 and len({round(box.width) for box in small}) == 1
