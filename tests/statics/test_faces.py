import cmath
import math

import numpy as np
import pytest
from pytest import approx
from slips import game_in, shifted, slipped

from archsim import Place, World, load_toy
from archsim.lab.stress.specimen import GamePosition, Specimen
from archsim.statics.balance import Statics
from archsim.statics.faces import block_places, built_places, faces_of
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built

TOY = load_toy()
GEOMETRY = geometry_of(TOY)
BUILT = Statics(GEOMETRY)


def margin_g(places):
    statics = Statics(GEOMETRY, places)
    return statics.margin(statics.empty, 0)


def test_the_faces_of_a_sound_arch_are_its_joints_as_built():
    faces = faces_of(GEOMETRY, built_places(GEOMETRY))
    assert faces.joints.inner == approx(GEOMETRY.joints.inner)
    assert faces.joints.outer == approx(GEOMETRY.joints.outer)
    assert margin_g(built_places(GEOMETRY)) == approx(margin_g(None))


def test_rocking_is_no_slip():
    world = World()
    world.place(21, 1)
    world.wait_for_rest()
    assert abs(world.tilt_deg) > 1
    assert block_places(GEOMETRY, world.poses()) is None
    assert world.thrust().margin_g == approx(BUILT.margin(world.loads(), math.radians(world.tilt_deg)))


@pytest.mark.parametrize("slip_cm", [0.4, -0.4])
def test_a_slipped_joint_is_the_overlap_of_its_faces(slip_cm):
    faces, built = faces_of(GEOMETRY, block_places(GEOMETRY, slipped(TOY, slip_cm, joint=2))), GEOMETRY.joints
    assert faces.slip_cm[[1, 2, 3, 11]] == approx([0, slip_cm, 0, -slip_cm], abs=1e-9)
    assert faces.joints.inner[2] == approx(built.inner[2] + max(slip_cm, 0) * built.outward[2])
    assert faces.joints.outer[2] == approx(built.outer[2] + min(slip_cm, 0) * built.outward[2])
    assert not faces.parted


@pytest.mark.parametrize(("slip_cm", "face_turn"), [(0.3, 0.0), (-0.3, -0.02)])
def test_a_gaping_joint_lies_along_the_face_that_its_corner_rests_on(slip_cm, face_turn):
    """Block 0 leans off its starter block on an inner corner: its own if it slid out, or else the starter's."""
    (origin, turn), *others = built_places(GEOMETRY)
    corner, outward, lean = GEOMETRY.joints.inner[0], GEOMETRY.joints.outward[0], cmath.rect(1, -0.02)
    faces = faces_of(GEOMETRY, ((corner + slip_cm * outward + (origin - corner) * lean, turn * lean), *others))
    assert cmath.phase(faces.joints.outward[0] / outward) == approx(face_turn, abs=1e-9)
    assert faces.slip_cm[0] == approx(slip_cm)


@pytest.mark.parametrize("by_cm", [-4j, 4j, 0.5 + 3j, 30, -100j])
def test_a_block_far_out_of_place_leaves_no_margin(by_cm):
    assert margin_g(block_places(GEOMETRY, shifted(TOY, 6, by_cm))) <= 0


def test_each_mass_counts_where_it_is():
    statics = Statics(GEOMETRY, block_places(GEOMETRY, shifted(TOY, 3, 0.1j)))
    assert statics.empty.moments - BUILT.empty.moments == approx(0.1j * BUILT.empty.masses * (np.arange(13) == 3))


def test_the_world_the_bots_and_the_lab_all_see_a_slip():
    sound, weak = (
        game_in(poses, need="place", compartment=4, to_place=1) for poses in (as_built(GEOMETRY), slipped(TOY, 0.25))
    )
    assert weak.world.thrust().margin_g < 0.8 * sound.world.thrust().margin_g
    assert weak.view().margin_g() == approx(weak.world.thrust().margin_g)
    assert weak.view().margin_g(Place(21)) < 0.8 * sound.view().margin_g(Place(21))
    assert Specimen(TOY, GamePosition(weak.world.poses(), {}, 0)).margin_g() == approx(weak.world.thrust().margin_g)
