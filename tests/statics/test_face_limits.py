"""When blocks count as moved, and faces as parted. The arch is 3.4 cm thick."""

import cmath

import pytest
from pytest import approx

from archsim import load_toy
from archsim.statics.faces import barely_differ, built_places, displaced_frames, faces_of, has_slipped
from archsim.toy.geometry import geometry_of

GEOMETRY = geometry_of(load_toy())
BUILT = built_places(GEOMETRY)
THICKNESS = 3.4


def left_foot(slip_cm=0.0, lift_cm=0.0, turn=0.0):
    """The faces once block 0 has slid outwards, risen off its starter block and turned about its inner corner."""
    (origin, facing), corner, outward = BUILT[0], GEOMETRY.joints.inner[0], GEOMETRY.joints.outward[0]
    origin = corner + (origin - corner) * cmath.rect(1, turn) + (slip_cm - 1j * lift_cm) * outward
    return faces_of(GEOMETRY, ((origin, facing * cmath.rect(1, turn)), *BUILT[1:]))


@pytest.mark.parametrize(("shift", "turn", "counts"), [(0.0014, 0.0014, False), (0.0016, -0.0016, True)])
def test_a_blocks_shift_and_turn_together_must_pass_a_hair(shift, turn, counts):
    frames = [(block.position + shift * THICKNESS, block.angle + turn) for block in GEOMETRY.blocks]
    assert (displaced_frames(GEOMETRY, (0j, 0.0), frames) is not None) == counts


@pytest.mark.parametrize(("share", "trembles"), [(0.00024, True), (0.00026, False)])
def test_a_blocks_shift_and_turn_together_must_pass_a_tremble(share, trembles):
    (origin, facing), *others = BUILT
    places = ((origin + share * THICKNESS, facing * cmath.rect(1, share)), *others)
    assert barely_differ(GEOMETRY, BUILT, places) == trembles


@pytest.mark.parametrize("way", [1, -1])
def test_a_slip_is_told_from_three_hundredths_of_the_thickness(way):
    assert [has_slipped(GEOMETRY, way * share * THICKNESS) for share in (0.029, 0.031)] == [False, True]


def test_faces_have_parted_once_they_are_four_hundredths_of_the_thickness_apart():
    assert [left_foot(lift_cm=share * THICKNESS).parted for share in (0.039, 0.041)] == [False, True]


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("overlap", "parted"), [(0.011, False), (0.009, True), (-0.2, True)])
def test_faces_that_slide_past_each_other_have_parted_and_keep_a_sliver(way, overlap, parted):
    """A whole semicircle slides along its two level feet."""
    geometry = geometry_of(load_toy(changes={"arch.embrace_deg": 180}))
    shift = way * (1 - overlap) * THICKNESS
    faces = faces_of(geometry, tuple((origin + shift, facing) for origin, facing in built_places(geometry)))
    assert faces.parted == parted
    assert abs(faces.joints.outer - faces.joints.inner)[[0, -1]] == approx(max(overlap, 0.01) * THICKNESS)


def test_a_slip_is_measured_at_the_corner_that_bears_however_far_apart_the_faces_are():
    faces = left_foot(slip_cm=0.3, lift_cm=0.1, turn=-0.02)
    assert faces.slip_cm[0] == approx(0.3)
    assert left_foot(slip_cm=0.3, lift_cm=0.1, turn=0.02).slip_cm[0] == approx(0.3 - THICKNESS * 0.02**2 / 2, rel=1e-5)
