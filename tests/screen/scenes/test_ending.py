import pygame
import pytest
from tables import rest
from window import in_view, opened

from archsim import Game, resume
from archsim.render.art.camera import TABLE_Y, Camera
from archsim.render.art.painter import Painter
from archsim.render.paint.boxes import Box
from archsim.screen.scenes.ending import RESULT, Ending
from archsim.screen.ui.seats import seat_box
from archsim.table.modes.match import usual_mode
from archsim.table.table import Table

UNDER_RESULT = Box(0, RESULT.y + RESULT.height, 1280, 720)


def ended(game, action=None):
    person, flow = opened(players=game.players)
    flow.table = table = Table(usual_mode(flow.settings, person.app.memory), game)
    live = table.live
    if action:
        live.act(action, game.state.decider)
    rest(table)
    painter = Painter(game.toy, Camera(complex(396, TABLE_Y), 15), moving=False)
    person.app.show(Ending(flow, table, painter))
    person.app.frame(0)
    return person, live, painter


def fallen(record):
    return ended(resume(record.up_to(len(record.steps) - 1)), record.steps[-1].action)


def test_the_slow_motion_shows_the_whole_fall_and_the_result_is_clear_of_the_wreck(record):
    person, live, painter = fallen(record)
    shown = []
    while (shot := person.scene.slow_at) is not None:
        assert in_view(painter, live.trail[int(shot)], Box(0, 104, 1280, 720))
        shown.append(shot)
        person.app.frame(0.1)
    assert shown[0] < live.fallen_at and shown[-1] > len(live.trail) - 20
    assert len(shown) < 80
    person.wait(lambda: person.scene._arrived >= 1)
    assert in_view(painter, live.poses, UNDER_RESULT)
    assert min(button.box.y for button in person.app.buttons) > painter.camera.foot.imag == TABLE_Y


@pytest.mark.parametrize("skip", [lambda p: p.press(pygame.K_ESCAPE), lambda p: p.click_button("Skip")])
def test_the_slow_motion_is_skipped(record, skip):
    person, _, _ = fallen(record)
    skip(person)
    assert "Rematch" in person.labels()


def test_an_arch_that_still_stands_is_clear_of_the_result_and_of_a_long_score():
    game = Game(players=["bot:random"] * 8, seed=1)
    game.abandon(0, RuntimeError("no answer"))
    person, live, painter = ended(game)
    person.wait(lambda: person.scene._arrived >= 1)
    left = seat_box(7).x + seat_box(7).width
    assert in_view(painter, live.poses, UNDER_RESULT._replace(x=left, width=1280 - left))
