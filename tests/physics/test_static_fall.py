import math

import pytest

from archsim import World, load_toy
from archsim.physics.simulator import finish
from archsim.physics.static_world import StaticWorld


def falls(friction):
    """One piece rolls a tender base onto its end."""
    toy = load_toy(changes={"arch.friction": friction, "base.mass_g": 600, "pieces.0.mass_g": 15})
    worlds = StaticWorld(toy), World(toy)
    for world in worlds:
        world.place(0, 1, 0.0, None, 0.0, True)
    return *(finish(world.coming_to_rest()).collapse for world in worlds), math.degrees(worlds[1].geometry.stop_angle)


def test_an_arch_that_comes_apart_before_the_base_strikes_has_slid():
    static, stepped, stop_deg = falls(0.29)
    assert (static.cause, static.joint) == (stepped.cause, stepped.joint)
    assert static.cause == "slide"
    assert static.tilt_deg < stop_deg - 1


def test_an_arch_that_holds_until_the_base_strikes_has_tipped():
    static, stepped, stop_deg = falls(0.35)
    assert static.cause == stepped.cause == "tip"
    assert static.tilt_deg == pytest.approx(stop_deg)
