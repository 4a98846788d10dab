"""The datasheet of an arch of three four-sided blocks, whose figures can be added up by hand."""

import numpy as np
import pytest
import shapely
from pytest import approx

from archsim import load_toy
from archsim.statics.datasheet import datasheet, same_corners
from archsim.toy.geometry import geometry_of

JOINTS = [[-10, 0, -13, 0], [-5, 8, -7, 11], [5, 8, 7, 11], [10, 0, 13, 0]]


def polygon(*corners):
    return shapely.Polygon([(corner.real, corner.imag) for corner in corners])


# The feet are 7.5 cm above the table.
SIDE, CROWN = polygon(10 + 7.5j, 13 + 7.5j, 7 + 18.5j, 5 + 15.5j), polygon(-5 + 15.5j, 5 + 15.5j, 7 + 18.5j, -7 + 18.5j)


def sheet_of(masses, **base):
    arch = {"arch.joints": JOINTS, "arch.solid": True, "arch.block_masses_g": masses}
    return datasheet(load_toy(changes=arch | {f"base.{key}": value for key, value in base.items()}))


def test_the_centre_of_mass_is_that_of_the_parts_and_leaves_out_a_fixed_base():
    moment = np.array([(30 - 10) * SIDE.centroid.x, 40 * SIDE.centroid.y + 20 * CROWN.centroid.y])
    assert sheet_of([10, 20, 30], fixed=True).centre_of_mass_cm == approx(moment / 60)
    assert sheet_of([10, 20, 30]).centre_of_mass_cm == approx((moment + np.array([0, 850 * 2.5])) / 910)


@pytest.mark.parametrize("stability_cm", [0.5, -0.5])
def test_a_rocker_is_stable_if_the_centre_of_mass_is_at_all_below_the_centre_of_its_curve(stability_cm):
    height = (20 * SIDE.centroid.y + 20 * CROWN.centroid.y + 850 * 2.5) / 890
    rocker = sheet_of([10, 20, 10], rolling_radius_cm=height + stability_cm).rocker
    assert rocker.stability_cm == approx(stability_cm)
    assert (rocker.stable, rocker.period_s is not None) == (stability_cm > 0,) * 2


def test_a_small_solid_arch_is_of_plastic_blocks_without_covers():
    sheet = sheet_of([21, 42, 21])
    side, crown = sheet.blocks
    assert (sheet.material, side.name, side.blocks, side.covered_depth_cm) == ("plastic", "block", (0, 2), None)
    assert (side.area_cm2, side.depth_cm) == approx((SIDE.area, 20 / SIDE.area))
    assert (crown.area_cm2, crown.depth_cm) == approx((36, 40 / 36))


def test_the_base_is_one_part_with_its_starter_blocks():
    geometry, base = geometry_of(load_toy()), datasheet().base
    area = sum(polygon(*outline).area for outline in (geometry.base_outline, *geometry.starters))
    assert (base.name, base.count, base.mass_g) == ("base", 1, 850)
    assert (base.area_cm2, base.depth_cm) == approx((area, 850 / 1.05 / area))


def test_a_cup_has_a_covered_depth_only_if_it_outweighs_its_two_covers():
    covers_g = 2 * 0.09 * 1.05 * polygon(*geometry_of(load_toy()).blocks[0].hull).area
    light, heavy = (datasheet(load_toy(changes={"arch.block_mass_g": covers_g + g})).blocks[0] for g in (-0.1, 0.1))
    assert light.covered_depth_cm is None
    assert heavy.covered_depth_cm == approx(0.1 / 1.05 / heavy.area_cm2)


def test_outlines_are_the_same_if_their_corners_are_in_any_order():
    corners = np.array([0, 2, 2 + 1j, 1j])
    assert same_corners(corners, corners[::-1] + 1e-5)
    assert not same_corners(corners, corners + np.array([0, 0, 0.01, 0]))
    assert not same_corners(corners[:3], corners)
