import pygame
import pytest
from window import in_view, opened

from archsim.render.paint.boxes import Box
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.viewer import Viewer


def test_a_replay_is_paused_stepped_scrubbed_and_sped_up(record):
    person, flow = opened()
    flow.watch(record)
    viewer = person.scene
    assert isinstance(viewer, Viewer)
    person.wait(lambda: viewer.clip.complete)
    person.press(pygame.K_HOME, pygame.K_RIGHT, pygame.K_RIGHT)
    assert (viewer.playing, viewer.clip.shots[int(viewer.position)].step) == (False, 2)
    person.click(640 + 633j)
    assert viewer.position == pytest.approx(len(viewer.clip.shots) / 2, rel=0.01)
    before = int(viewer.position)
    person.click_button("Step on")
    person.press(pygame.K_UP, pygame.K_SPACE)
    person.app.frame(0.1)
    assert viewer.position == pytest.approx(before + 2 + 24)
    person.press(pygame.K_ESCAPE)
    assert isinstance(person.scene, Menu)


def test_the_whole_fall_is_in_view_and_scrubbing_back_brings_the_camera_back(record):
    person, flow = opened()
    flow.watch(record)
    viewer, zooms = person.scene, []
    person.press(pygame.K_END)
    for shot in [0, *range(viewer.clip.fallen_at, len(viewer.clip.shots), 12), 0]:
        viewer.position = shot
        person.app.frame(0)
        assert in_view(viewer.moments.painter, viewer.clip.shots[shot].poses, Box(0, 100, 1280, 502))
        zooms.append(viewer.moments.painter.camera.zoom)
    assert zooms[0] == zooms[-1] > 1.1 * zooms[-2]
