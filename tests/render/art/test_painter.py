from dataclasses import replace

import numpy as np
import pygame
import pytest

from archsim.render.art import cups
from archsim.render.art.camera import Camera
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed
from archsim.toy.spec.reading import as_toy

TOY = as_toy("plastic")
GEOMETRY = geometry_of(TOY)
BUILT = as_built(GEOMETRY)
WIDE, KEYSTONE, CUBE = Camera(640 + 600j, 16), 6, 21
NEAR = Camera(640 + 360j + 50j * (BUILT.blocks[KEYSTONE, 1] + 5), 50)


def drawn(painter, poses=BUILT, **marks):
    canvas = Canvas(pygame.Surface((1280, 720), depth=32))
    painter.draw(canvas, poses, **marks)
    return np.asarray(canvas.image()).astype(int)


def pixels_at(image, camera, points):
    stage = camera.outline_on_stage(np.asarray(points))
    return image[stage.imag.round().astype(int), stage.real.round().astype(int)]


def on_keystone(*points):
    return placed(np.array(points), BUILT.blocks[KEYSTONE])


def test_a_hurried_picture_is_nearly_right_at_once_and_exact_a_moment_later():
    painter, exact = Painter(TOY, WIDE), drawn(Painter(TOY, NEAR, moving=False))
    for share in np.linspace(0, 0.97, 12):
        painter.camera = WIDE.towards(NEAR, share)
        drawn(painter)
    painter.camera = NEAR
    assert 0 < abs(drawn(painter) - exact).sum() < 0.1 * exact.sum()
    assert not painter.sharp
    assert any(np.array_equal(drawn(painter), exact) for _ in range(20))
    assert painter.sharp


def test_a_prepared_painter_makes_no_art_as_it_zooms_and_turns_nothing_twice(monkeypatch):
    painter = Painter(TOY, WIDE, moving=False)
    painter.prepare(Canvas(pygame.Surface((1280, 720))), NEAR.zoom)
    monkeypatch.setattr(cups, "Relief", None)
    for share in np.linspace(0, 1, 7):
        painter.camera = WIDE.towards(NEAR, share)
        last = drawn(painter)
    monkeypatch.delattr(pygame.transform, "rotozoom")
    assert np.array_equal(drawn(painter), last)


@pytest.mark.parametrize("toy", ["classic", "plastic", "pointed", "oppenheim"])
def test_a_block_is_drawn_where_the_physics_has_its_sides(toy):
    geometry = geometry_of(as_toy(toy))
    block, pose = geometry.blocks[1], np.array([0, 0, 25.0])
    zoom = 300 / abs(block.hull).max()
    canvas, camera = Canvas(pygame.Surface((1280, 720), depth=32)), Camera(640 + 360j, zoom)
    Painter(geometry.toy, camera, moving=False).cup(canvas, 1, pose)
    image = np.asarray(canvas.image())
    for start, end in (block.hull[[1, 2]], block.hull[[3, 0]]):
        side, outwards = np.linspace(start, end, 9)[2:-2], -3j * (end - start) / abs(end - start) / zoom
        assert pixels_at(image, camera, placed(side - outwards, pose)).max(axis=1).min() > 80
        assert pixels_at(image, camera, placed(side + outwards, pose)).max() == 0


def test_a_mouth_is_a_dark_opening_whose_front_rim_hides_a_piece_on_its_way_in():
    block, painter = GEOMETRY.blocks[KEYSTONE], Painter(TOY, NEAR, moving=False)
    deep = cups.CupForm.of(block).openness(*block.hull[2:])
    opening, front, back = on_keystone(*(1j * (block.height + deep * up) for up in (0, -0.85, 0.85)))
    empty = pixels_at(drawn(painter), NEAR, [opening, front, back])
    assert empty[0].sum() < 0.5 * empty[1:].sum(axis=1).min()
    for rim, was, hidden in ((front, empty[1], True), (back, empty[2], False)):
        entering = replace(BUILT, pieces=BUILT.pieces.copy())
        entering.pieces[CUBE] = rim.real, rim.imag, 0
        assert (abs(pixels_at(drawn(painter, entering), NEAR, [rim]) - was).max() < 30) == hidden


def test_lit_and_chosen_cups_are_marked_in_white_in_different_places():
    block, painter = GEOMETRY.blocks[KEYSTONE], Painter(TOY, NEAR, moving=False)
    deep = cups.CupForm.of(block).openness(*block.hull[2:])
    places = on_keystone(1j * (block.height - 0.85 * deep), block.hull[1:3].mean())
    for marks, white in (({}, [0, 0]), ({"lit": [KEYSTONE]}, [1, 0]), ({"chosen": KEYSTONE}, [0, 1])):
        assert (pixels_at(drawn(painter, **marks), NEAR, places).min(axis=1) > 235).tolist() == white


def test_a_piece_has_a_dark_outline_against_its_own_colour():
    canvas = Canvas(pygame.Surface((1280, 720), depth=32))
    canvas.surface.fill(theme.NEON[TOY.all_pieces[CUBE].colour])
    Painter(TOY, NEAR, moving=False).piece(canvas, CUBE, 640 + 360j, 0)
    row = np.asarray(canvas.image())[360, :, 0]
    assert max(row[600:640].min(), row[640:680].min()) < 0.7 * row[640]
