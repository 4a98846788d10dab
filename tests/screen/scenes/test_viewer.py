import re
from unittest.mock import patch

import pygame
import pytest
from window import opened

from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.viewer import Viewer
from archsim.table import prompts


def test_a_replay_is_paused_stepped_scrubbed_and_sped_up(record):
    person, flow = opened()
    flow.watch(record)
    viewer = person.scene
    assert isinstance(viewer, Viewer)
    person.wait(lambda: viewer.clip.complete)
    person.press(pygame.K_HOME, pygame.K_RIGHT, pygame.K_RIGHT)
    assert (viewer.playing, viewer.clip.shots[int(viewer.position)].step) == (False, 2)
    person.click(viewer.bar.centre)
    assert viewer.share_of(viewer.position) == pytest.approx(0.5, abs=0.01)
    before = int(viewer.position)
    person.click_button("Step on")
    person.press(pygame.K_UP, pygame.K_SPACE)
    person.app.frame(0.1)
    assert viewer.position == pytest.approx(before + 2 + 24)
    person.press(pygame.K_ESCAPE)
    assert isinstance(person.scene, Menu)


def test_the_camera_pulls_back_for_the_fall_and_scrubbing_back_brings_it_back(record):
    person, flow = opened()
    flow.watch(record)
    viewer, zooms = person.scene, []
    person.press(pygame.K_END)
    for shot in [0, *range(viewer.clip.fallen_at, len(viewer.clip.shots), 12), 0]:
        viewer.position = shot
        person.app.frame(0)
        zooms.append(viewer.moments.painter.camera.zoom)
    assert zooms[0] == zooms[-1] > 1.1 * zooms[-2]


def test_the_bar_keeps_its_scale_while_the_replay_loads(record):
    person, flow = opened()
    flow.watch(record)
    viewer = person.scene
    person.wait(lambda: len(viewer.clip.starts) > 4)
    shot = viewer.last_shot - 10
    early = viewer.share_of(shot)
    assert not viewer.clip.complete and 0 < early < 0.5
    viewer.clip.extend()
    assert viewer.share_of(shot) == early
    assert viewer.share_of(viewer.last_shot) == pytest.approx(1, abs=0.01)


def test_the_bar_lets_go_when_the_focus_is_lost(record):
    person, flow = opened()
    flow.watch(record)
    viewer = person.scene
    person.press(pygame.K_END)
    person.post(pygame.MOUSEBUTTONDOWN, pos=person.app.canvas.pixel(viewer.bar.at(0.2, 0.5)), button=1)
    person.point(viewer.bar.at(0.4, 0.5))
    assert viewer.share_of(held := viewer.position) == pytest.approx(0.4, abs=0.01)
    person.post(pygame.WINDOWFOCUSLOST)
    person.point(viewer.bar.at(0.9, 0.5))
    assert viewer.position == held


def test_a_replay_names_seats_as_the_table_does_and_numbers_no_cup(record):
    person, flow = opened()
    flow.watch(record)
    viewer, names = person.scene, prompts.shown_names(record.players)
    viewer.clip.extend()
    with patch.object(Canvas, "paragraph") as paragraph:
        for start, step in zip(viewer.clip.starts[1:], record.steps[1:-1], strict=False):
            viewer.position = start
            person.app.frame(0)
            caption = paragraph.call_args.args[0]
            assert re.fullmatch(rf"{names[step.seat]} [a-z :]+", caption)
