"""The static engine's verdicts."""

import math

from pytest import approx

from archsim import World, load_toy
from archsim.physics.simulator import finish
from archsim.physics.static_world import StaticWorld

CUBE = 21


def test_a_base_that_rolls_onto_its_end_under_a_sound_arch_is_no_fall():
    toy = load_toy(changes={"arch.friction": 1.0, "arch.thickness_cm": 6, "base.mass_g": 600, "pieces.3.mass_g": 19})
    estimate, stepped = StaticWorld(toy), World(toy)
    for world in (estimate, stepped):
        world.place(CUBE, 2, 0, None, 0, True)
        assert not finish(world.coming_to_rest()).collapse
        assert world.tilt_deg == approx(math.degrees(stepped.geometry.stop_angle), abs=0.2)


def test_a_fall_in_a_swing_that_reaches_the_table_is_a_tip():
    toy = load_toy(changes={"base.mass_g": 100})
    for world in (StaticWorld(toy), World(toy)):
        world.place(CUBE, 2, 0, None, 0, True)
        assert finish(world.coming_to_rest()).collapse.cause == "tip"
