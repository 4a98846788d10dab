"""An accuracy holds on toys that are longer, finer or more unequal than the default one."""

from dataclasses import replace

import pytest

from archsim import Game, InputError, World, check_record, load_toy
from archsim.physics.accuracy import SOLVERS
from archsim.toy.position.poses import placed, seen_from

BAR, CUBE, KEYSTONE = 0, 21, 6
LONG = {
    "semicircle": ("semicircle", {}),
    "33 cups": ("classic", {"arch.blocks": 33}),
    "59 flat": ("semicircle", {"arch.blocks": 59, "arch.embrace_deg": 110, "arch.thickness_cm": 2}),
}


def depth_in_floor(world, piece):
    poses = world.poses()
    corners = placed(world.geometry.shapes[piece].outline, poses.pieces[piece])
    return world.toy.arch.floor_cm - min(seen_from(poses.blocks[KEYSTONE], corner).imag for corner in corners)


@pytest.mark.parametrize("accuracy", ["fast", "standard"])
@pytest.mark.parametrize("name", LONG)
def test_a_long_arch_with_a_clear_margin_stands_as_it_was_built(name, accuracy):
    world = World(load_toy(*LONG[name]), accuracy)
    assert not world.collapse
    built = [block.position.imag for block in world.geometry.blocks]
    assert world.poses().blocks[:, 1] == pytest.approx(built, abs=0.05)


def test_the_default_toy_and_a_callers_own_solver_keep_their_steps():
    assert [World(accuracy=name).solver for name in SOLVERS] == list(SOLVERS.values())
    own = replace(SOLVERS["standard"], steps_per_s=500)
    assert World("semicircle", own).solver == own


def test_a_record_holds_the_fitted_steps_and_replays_by_them():
    game = Game(load_toy(changes={"arch.blocks": 21}), seed=1, accuracy="fast")
    for _ in range(6):
        game.play_one()
    assert game.record().solver.steps_per_s > SOLVERS["fast"].steps_per_s
    assert check_record(game.record()) is None


@pytest.mark.parametrize("accuracy", ["fast", "standard"])
def test_a_tiny_piece_from_the_greatest_height_stops_on_a_thin_floor(accuracy):
    toy = load_toy(changes={"pieces.0.size_cm": 0.5, "arch.floor_cm": 0.15, "base.fixed": True})
    for lower_by in range(8):
        world = World(toy, accuracy)
        world.place(BAR, KEYSTONE, 1.2, 5.7 - 0.03 * lower_by, lower=False)
        world.wait_for_rest()
        assert world.owners == {BAR: KEYSTONE}
        assert depth_in_floor(world, BAR) < 0.05


@pytest.mark.parametrize("release", [{}, {"up_cm": 4.5, "lower": False}])
def test_a_piece_is_not_pushed_through_the_floor_by_one_500_times_heavier(release):
    world = World(load_toy(changes={"pieces.0.mass_g": 0.05, "pieces.3.mass_g": 25, "arch.block_mass_g": 200}))
    for piece, how in ((BAR, {}), (CUBE, release)):
        world.place(piece, KEYSTONE, **how)
        world.wait_for_rest()
    assert world.owners == {BAR: KEYSTONE, CUBE: KEYSTONE}
    assert depth_in_floor(world, BAR) < 0.05


def test_masses_too_unequal_to_step_are_refused_by_key():
    toy = load_toy(changes={"pieces.1.mass_g": 0.05, "pieces.3.mass_g": 101})
    with pytest.raises(InputError, match=r"pieces\.3\.mass_g: 101 .*pieces\.1\.mass_g.* 100\."):
        World(toy)


def test_a_thick_arch_that_lies_in_a_heap_has_fallen():
    world = World(load_toy("semicircle", {"arch.blocks": 27, "arch.friction": 0.3, "arch.thickness_cm": 15}))
    assert world.collapse.cause == "slide"
