"""Plane geometry, and the outlines and masses worked out from a toy."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim import load_toy
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.pieces import SHAPE_NAMES, shape_of
from archsim.toy.shape.plane import (
    contains,
    distance_to,
    edges,
    free_travel,
    inset,
    mass_properties,
    moved,
    overlap,
    polygon,
)

SQUARE = polygon(0, 1, 1 + 1j, 1j)


@pytest.fixture(params=[{}, {"arch.solid": True, "arch.blocks": 8, "arch.embrace_deg": 200}], ids=str)
def geometry(request):
    return geometry_of(load_toy(changes=request.param))


def is_convex(corners):
    along = np.roll(corners, -1) - corners
    return bool(((along.conj() * np.roll(along, -1)).imag > 0).all())


def test_a_rectangle_has_its_textbook_area_centroid_and_gyration():
    rectangle = moved(polygon(-2, 2, 2 + 2j, -2 + 2j) - 1j, 5 + 7j, 0.6)
    assert mass_properties(rectangle) == approx((8, 5 + 7j, (4**2 + 2**2) / 12))


def test_inset_moves_every_edge_inwards():
    assert inset(SQUARE, 0.1) == approx(SQUARE * 0.8 + 0.1 + 0.1j)


@pytest.mark.parametrize(("point", "distance"), [(0.5 + 3j, 2), (4 + 5j, 5), (0.5 + 0.4j, 0.4)])
def test_distance_is_to_the_nearest_edge_or_corner(point, distance):
    assert distance_to(edges(SQUARE), point) == approx(distance)


@pytest.mark.parametrize(
    ("other", "overlaps"),
    [(SQUARE + 0.5 + 0.5j, True), (SQUARE / 2 + 0.2 + 0.2j, True), (SQUARE + 1.01, False)],
    ids=["crossing", "inside", "apart"],
)
def test_overlap_is_found_both_ways_round(other, overlaps):
    assert overlap(edges(SQUARE), edges(other)) == overlap(edges(other), edges(SQUARE)) == overlaps


def test_free_travel_ends_where_an_edge_meets_a_spike():
    spike = edges(polygon(-2 - 5j, 3 - 5j, 0.5 - 2j))
    assert free_travel(edges(SQUARE).tolist(), 0, spike.tolist(), -1j) == approx(2)
    assert free_travel(edges(SQUARE).tolist(), 0, spike.tolist(), 1j) == math.inf


@pytest.mark.parametrize("name", SHAPE_NAMES)
def test_a_shape_has_its_size_and_is_centred_on_its_mass(name):
    outline = shape_of(name, 1.7).outline
    assert max(np.ptp(outline.real), np.ptp(outline.imag)) == approx(1.7)
    assert mass_properties(outline)[1] == approx(0, abs=1e-12)
    assert is_convex(outline) == (name not in ("hook", "ell", "cross"))


@pytest.mark.parametrize("name", SHAPE_NAMES)
def test_the_convex_parts_that_collide_make_up_the_outline_that_is_drawn(name):
    shape = shape_of(name, 1.0)
    parts = [edges(part) for part in shape.parts]
    assert all(is_convex(part) for part in shape.parts)
    for x, y in np.random.default_rng(0).uniform(-0.7, 0.7, (200, 2)):
        point = complex(x, y)
        assert contains(shape.edges, point) == any(contains(part, point) for part in parts)


def test_blocks_meet_each_other_and_the_starters_corner_to_corner(geometry):
    hulls = np.array([moved(block.hull, block.position, block.angle) for block in geometry.blocks])
    assert hulls[:-1, [1, 2]] == approx(hulls[1:, [0, 3]])
    assert hulls[0, [0, 3]] == approx(geometry.starters[0][:2])
    assert hulls[-1, [2, 1]] == approx(geometry.starters[1][2:])


def test_block_corners_lie_on_the_inner_and_outer_circles(geometry):
    arch = geometry.toy.arch
    radii = arch.radius_cm + arch.thickness_cm * np.array([-0.5, -0.5, 0.5, 0.5])
    for block in geometry.blocks:
        assert abs(moved(block.hull, block.position, block.angle) - geometry.centre) == approx(radii)


def test_the_base_stands_on_its_middle_and_meets_the_table_with_its_end_at_the_stop_angle(geometry):
    radius, outline = geometry.toy.base.rolling_radius_cm, geometry.base_outline
    assert outline.imag.min() == approx(0, abs=1e-9)
    tilted = moved(outline - 1j * radius, 1j * radius, geometry.stop_angle)
    assert tilted[outline.real == outline.real.min()].imag.min() == approx(0, abs=1e-9)


def test_a_cup_holds_exactly_the_points_of_its_hull_that_are_not_wall():
    block = geometry_of(load_toy()).blocks[6]
    hull, walls = edges(block.hull), [edges(wall) for wall in block.walls]
    for x, y in np.random.default_rng(0).uniform((-3, -0.2), (3, 3.6), (500, 2)):
        point = complex(x, y)
        in_wall = any(contains(wall, point) for wall in walls)
        assert in_wall == contains(block.edges, point)
        assert block.holds(point) == (contains(hull, point) and not in_wall)


def test_the_keystone_is_upright_in_the_centre_and_wider_and_heavier_by_its_ratio():
    toy = load_toy()
    other, keystone = geometry_of(toy).blocks[5:7]
    assert (keystone.position.real, keystone.angle) == approx((0, 0), abs=1e-9)
    assert keystone.mass / other.mass == approx(toy.arch.keystone_ratio)
    assert keystone.leans[0] / other.leans[1] == approx(toy.arch.keystone_ratio)


@given(st.sampled_from(SHAPE_NAMES), st.sampled_from(SHAPE_NAMES), st.floats(0.01, 6.28), st.floats(-0.3, 0.3))
def test_free_travel_ends_just_where_two_outlines_begin_to_overlap(name, other, angle, aside):
    direction = complex(math.cos(3 * angle), math.sin(3 * angle))
    moving, fixed = shape_of(name, 1).edges * complex(math.cos(angle), math.sin(angle)), shape_of(other, 2).edges
    start = (-5 + 1j * aside) * direction
    way = free_travel(moving.tolist(), start, fixed.tolist(), direction)
    assert overlap(moving + start + (way + 1e-6) * direction, fixed)
    assert not any(overlap(moving + start + (way - back) * direction, fixed) for back in (1e-6, 0.1, 0.3, 0.6))


@pytest.mark.parametrize("toy", ["classic", "catenary"])
def test_a_point_overhangs_only_beyond_the_plane_of_a_joint(toy):
    for block in geometry_of(load_toy(toy)).blocks:
        left, right = (block.hull[rim] + (block.hull[rim] - block.hull[foot]) for foot, rim in ((0, 3), (1, 2)))
        assert block.overhang(np.array([left + 0.01, right - 0.01])) == (False, False)
        assert block.overhang(np.array([left - 0.01])) == (True, False)
        assert block.overhang(np.array([right + 0.01])) == (False, True)
