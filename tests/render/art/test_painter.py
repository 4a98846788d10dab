from dataclasses import replace

import numpy as np
import pygame
import pytest

from archsim.render.art import painter as painting
from archsim.render.art.camera import TABLE_Y, Camera
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed
from archsim.toy.spec.reading import as_toy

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


def pixel_at(image, point):
    stage = NEAR.on_stage(point) * 0.75
    return image[round(stage.imag), round(stage.real)]


def test_a_hollow_is_plain_and_its_badge_is_under_the_floor_while_the_arch_stands():
    painter = Painter(TOY, NEAR, moving=False)
    wreck = replace(BUILT, blocks=BUILT.blocks.copy())
    wreck.blocks[0, 0] -= 8
    standing, fallen = drawn(painter), drawn(painter, wreck)
    for block, pose in list(zip(painter.geometry.blocks, BUILT.blocks, strict=True))[1:]:
        hollow = [pixel_at(standing, point) for point in placed(1j * np.linspace(0.7, 2.9, 20), pose)]
        assert np.ptp(hollow, axis=0).max() < 8 and np.max(hollow) < 128
        under = placed(-1j * np.linspace(0.3, block.height, 20), pose)
        assert max(pixel_at(standing, point).max() for point in under) > 170
        assert max(pixel_at(fallen, point).max() for point in under) == 0


def test_a_piece_has_a_dark_outline_against_its_own_colour():
    canvas, cube = Canvas(pygame.Surface((960, 540), depth=32)), 21
    canvas.surface.fill(theme.NEON[TOY.all_pieces[cube].colour])
    Painter(TOY, NEAR, moving=False).piece(canvas, cube, 640 + 360j, 0)
    row = np.asarray(canvas.image())[270, :, 0]
    assert max(row[470:480].min(), row[480:490].min()) < 0.7 * row[480]
