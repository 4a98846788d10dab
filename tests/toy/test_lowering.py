"""Many lowerings at once end where each one does by itself."""

import random

import pytest
from pytest import approx

from archsim import World, load_toy
from archsim.physics.simulator import finish
from archsim.physics.static_world import StaticWorld
from archsim.toy.position.placing import lowered_positions, release_spot
from archsim.toy.position.poses import frame_of


@pytest.mark.parametrize("toy", ["classic", "plastic", "catenary"])
@pytest.mark.parametrize("cup", [0, 3, 6, 11])
def test_each_way_in_ends_where_a_single_lowering_does(toy, cup):
    world, rng = World(toy, "fast"), random.Random(cup)
    contents, frames, half_width = world.contents, world.frames(), world.geometry.blocks[cup].floor_half_width
    for piece in rng.sample(range(len(world.geometry.shapes)), 8):
        # At multiples of 45°, edges lie along the way down.
        angles = [*range(0, 360, 45), *(rng.uniform(0, 360) for _ in range(8))]
        across = [rng.uniform(-half_width, half_width) for _ in angles]
        ways = zip(across, angles, strict=True)
        spots = [release_spot(contents, frames, piece, cup, aside, None, angle, True) for aside, angle in ways]
        found = lowered_positions(contents, frames, piece, cup, across, angles)
        assert found == approx([spot.position for spot in spots], abs=1e-6)
        contents.put(piece, cup, spots[found.imag.argmin()])


@pytest.mark.parametrize("simulator", [StaticWorld, lambda toy: World(toy, "fast")], ids=["static", "fast"])
def test_the_frames_of_a_tilted_world_are_its_poses(simulator):
    world = simulator(load_toy())
    world.place(21, 3, 0, None, 0, True)
    finish(world.coming_to_rest())
    poses = world.poses()
    assert poses.tilt_deg > 1
    for frame, pose in zip(world.frames(), (poses.base, *poses.blocks), strict=True):
        assert frame == approx(frame_of(pose))
