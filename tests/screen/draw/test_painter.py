import numpy as np
import pygame
import pytest

from archsim.screen.draw import painter as painting
from archsim.screen.draw.camera import TABLE_Y, Camera
from archsim.screen.draw.painter import Painter
from archsim.screen.ui.canvas import Canvas
from archsim.toy.geometry import geometry_of
from archsim.toy.poses import as_built
from archsim.toy.reading import as_toy

TOY = as_toy(None)
BUILT = as_built(geometry_of(TOY))
NEAR = Camera(complex(640, TABLE_Y), 16)


def drawn(painter, poses=BUILT):
    canvas = Canvas(pygame.Surface((960, 540), depth=32))
    painter.draw(canvas, poses)
    return np.asarray(canvas.image()).astype(int)


@pytest.mark.parametrize("zoom", [5, 11, 22])
def test_a_moved_camera_shows_what_a_new_painter_would_without_new_sprites(zoom, monkeypatch):
    moved, painter = Camera(complex(500, TABLE_Y), zoom), Painter(TOY, NEAR, moving=False)
    fresh = drawn(Painter(TOY, moved, moving=False))
    drawn(painter)
    monkeypatch.delattr(painting, "Sketch")
    painter.camera = moved
    assert abs(drawn(painter) - fresh).sum() < 0.2 * fresh.sum()


def test_a_still_camera_turns_no_sprite_twice(monkeypatch):
    painter = Painter(TOY, NEAR, moving=False)
    drawn(painter)
    painter.camera = Camera(NEAR.foot, 11.3)
    first = drawn(painter)
    monkeypatch.delattr(pygame.transform, "rotozoom")
    assert np.array_equal(drawn(painter), first)
