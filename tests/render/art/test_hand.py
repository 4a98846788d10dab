from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from archsim import Grip, load_toy
from archsim.render.art.camera import Camera
from archsim.render.art.glove import glove_sprite
from archsim.render.art.hand import reach_of
from archsim.render.art.painter import Painter
from archsim.render.art.ring import COLOURS, draw_ring
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.table.moment import Meter
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed, seen_from
from archsim.toy.shape.plane import distance_to, edges, moved

CUBE = 22


def holding(geometry, cup, spot, piece=CUBE, angle_deg=0.0, pull=0j):
    poses = as_built(geometry)
    at = complex(placed(np.array([spot]), poses.blocks[cup])[0])
    poses.pieces[piece] = at.real, at.imag, angle_deg + poses.blocks[cup, 2]
    return replace(poses, grip=Grip(piece, ((at + pull).real, (at + pull).imag, 0), (0, 0), True, 1.0))


def glove_points():
    sprite = glove_sprite(theme.SEATS[0])
    image, size = sprite.master(12)
    x, y = np.nonzero(pygame.surfarray.array_alpha(image) > 200)
    return sprite.centre + (x + 0.5 - image.get_width() / 2 - 1j * (y + 0.5 - image.get_height() / 2)) / size


@pytest.mark.parametrize("toy", ["classic", "plastic"])
@given(
    cup=st.integers(0, 12),
    piece=st.integers(0, 49),
    across=st.floats(-1, 1),
    up=st.floats(0, 1),
    angle_deg=st.integers(0, 359),
    pull=st.complex_numbers(max_magnitude=3),
)
def test_the_glove_stays_on_its_piece_and_within_its_cup(toy, cup, piece, across, up, angle_deg, pull):
    geometry = geometry_of(load_toy(toy))
    block, shape = geometry.blocks[cup], geometry.shapes[piece]
    outline = moved(shape.outline, 0, np.radians(angle_deg))
    low = block.floor - outline.imag.min() + 0.01
    spot = 1j * (low + up * (block.height - 1 - low))
    while all(map(block.holds, outline + spot + 0.05 * across)) and abs(spot.real) < abs(across) * 3:
        spot += 0.05 * np.sign(across)
    assume(all(map(block.holds, outline + spot)))
    poses = holding(geometry, cup, spot, piece, angle_deg, pull)
    reach = reach_of(geometry, poses)
    assert distance_to(edges(placed(shape.outline, poses.pieces[piece])), reach.tips) < 0.6 * abs(reach.up)
    glove = seen_from(poses.blocks[cup], reach.point(glove_points()))
    assert glove.imag.min() > 0
    below_rim = glove[glove.imag < block.height]
    beyond_cm = abs(below_rim.real) - np.interp(below_rim.imag, block.hull[1:3].imag, block.hull[1:3].real)
    assert beyond_cm.max(initial=0) < 0.1


def picture(draw, pull=0j):
    toy, canvas = load_toy("plastic"), Canvas(pygame.Surface((400, 400), depth=32), 1)
    poses = holding(geometry_of(toy), 6, 2j, pull=pull)
    camera = Camera(200 + 300j - complex(*poses.pieces[CUBE, :2]).conjugate() * 40, 40)
    draw(canvas, Painter(toy, camera), poses)
    return pygame.surfarray.array3d(canvas.surface)


def test_the_glove_has_its_players_colour_and_leaves_the_piece_in_sight():
    blue, orange = (
        picture(lambda c, painter, poses, s=seat: painter.hand(c, poses, theme.SEATS[s])) for seat in (0, 1)
    )
    assert blue[200, 170].argmax() == 2 and orange[200, 170].argmax() == 0
    assert not blue[170:230, 295:].any()


def test_a_hard_pull_is_shown_without_moving_the_fingers():
    light, hard = (picture(lambda c, p, poses: p.hand(c, poses, theme.SEATS[0]), pull) for pull in (-0.4j, -2j))
    assert (light[:, 120:200] != hard[:, 120:200]).any() and (light[:, 220:] == hard[:, 220:]).all()


def test_the_rings_states_differ_in_shape():
    def shape(state, borne=0.5):
        meter = Meter(state, borne, 1, 60)
        return picture(lambda c, p, poses: draw_ring(c, p.camera, p.geometry, poses, meter)).max(axis=2) > 100

    shapes = [*map(shape, COLOURS), shape("touching", 0.9)]
    assert all((one != other).sum() > 150 for one, other in combinations(shapes, 2))
