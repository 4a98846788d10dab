import math

import pytest

from archsim import World, load_toy
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.pieces import SHAPE_NAMES, shape_of
from archsim.toy.shape.plane import mass_properties

PLASTIC = load_toy("plastic")
DENSITY_G_CM3 = 1.05
KINDS = [
    ("bar", 2.0, 4.4, 7, "lime"),
    ("wedge", 1.2, 1.1, 7, "yellow"),
    ("gem", 1.5, 1.5, 7, "mint"),
    ("cube", 1.2, 4.8, 8, "pink"),
    ("ell", 1.35, 2.9, 7, "orange"),
    ("cross", 1.4, 3.8, 7, "cyan"),
    ("hook", 1.5, 2.0, 7, "violet"),
]
LEFT_COLOURS = ["red", "yellow", "green", "red", "orange", "purple"]
RIGHT_COLOURS = ["purple", "orange", "yellow", "green", "yellow", "red"]
AGAINST_CLASSIC = {
    "arch.embrace_deg": 148,
    "arch.radius_cm": 17,
    "arch.thickness_cm": 7.6,
    "arch.keystone_ratio": 1.25,
    "arch.block_mass_g": 14.8,
    "arch.friction": 0.275,
    "arch.wall_cm": 0.16,
    "arch.floor_cm": 0.2,
    "arch.colours": LEFT_COLOURS + RIGHT_COLOURS,
    "base.mass_g": 110,
    "base.rolling_radius_cm": 15.8,
    "base.centre_of_mass_cm": 4.8,
    "base.springing_cm": 7.5,
    "base.rolling_resistance_cm": 0.036,
    "play.piece_friction": 0.275,
}


def test_the_name_keeps_its_values():
    assert [(kind.shape, kind.size_cm, kind.mass_g, kind.count, kind.colour) for kind in PLASTIC.pieces] == KINDS
    assert PLASTIC.model_dump(exclude="pieces") == load_toy("classic", AGAINST_CLASSIC).model_dump(exclude="pieces")


def test_it_has_fifty_pieces_of_every_shape():
    assert len(PLASTIC.all_pieces) == 50
    assert {kind.shape for kind in PLASTIC.pieces} == set(SHAPE_NAMES)


def test_the_masses_imply_pieces_that_fit_the_depth_of_a_cup():
    cup = geometry_of(PLASTIC).blocks[0]
    front_and_back_cm3 = 2 * 0.09 * mass_properties(cup.hull)[0]
    inside_cm = (cup.mass / DENSITY_G_CM3 - front_and_back_cm3) / mass_properties(cup.outline)[0]
    depths_cm = [kind.mass_g / DENSITY_G_CM3 / shape_of(kind.shape, kind.size_cm).area for kind in PLASTIC.pieces]
    assert inside_cm == pytest.approx(3.3, abs=0.05)
    assert inside_cm / 2 < min(depths_cm) < max(depths_cm) < inside_cm


@pytest.mark.parametrize("accuracy", ["fast", "standard", "fine"])
def test_it_stands_level_and_one_piece_tilts_it_visibly(accuracy):
    world = World(PLASTIC, accuracy)
    assert abs(world.tilt_deg) < 0.05
    world.place(0, 1)
    assert world.wait_for_rest().settled
    assert 1 < world.tilt_deg < math.degrees(world.geometry.stop_angle) / 4


@pytest.mark.parametrize("accuracy", ["standard", "fine"])
def test_a_hook_hangs_from_a_rim(accuracy):
    world, hook, cup = World(PLASTIC, accuracy), 49, PLASTIC.arch.keystone
    keystone = world.geometry.blocks[cup]
    world.place(hook, cup, across_cm=keystone.mouth_half_width + 0.05)
    assert world.wait_for_rest().settled
    assert world.advance(2) is None
    assert world.owners == {hook: cup}
    # Its weight is below the rim that carries it.
    assert keystone.height - 1 < world.contents.spots[cup][hook].position.imag < keystone.height
