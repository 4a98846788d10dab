"""The static engine's verdicts."""

import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim import World, load_toy
from archsim.physics.simulator import finish
from archsim.physics.static_world import StaticWorld
from archsim.statics.forecast import Forecast

CUBE = 21
TOY = load_toy()


@given(st.lists(st.tuples(st.integers(0, 12), st.floats(-1, 1)), min_size=8, max_size=20), st.integers(0, 12))
def test_it_falls_and_tilts_as_the_forecast_of_the_same_moves_does(placements, emptied):
    world = StaticWorld(TOY)
    forecast = Forecast(world.contents.copy(), 0.0)

    def still_stands():
        fell = finish(world.coming_to_rest()).collapse
        if not forecast.changes[-1].swing.tips:  # only a forecast takes the knock for a fall
            assert bool(fell) == (forecast.changes[-1].margin_g() <= 0)
        assert fell or world.tilt_deg == approx(math.degrees(forecast.tilt), abs=1e-6)
        return not fell

    for piece, (cup, across_cm) in enumerate(placements):
        world.place(piece, cup, across_cm, None, 0, True)
        if piece in world.contents.owners:  # a full cup sheds it
            forecast = forecast.placing(piece, cup, across_cm)
            if not still_stands():
                return
    world.take_out(list(world.contents.spots[emptied]))
    forecast = forecast.emptying(emptied)
    still_stands()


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
