"""Profiles, own joints, own outlines and real sizes: what is built, and what is refused."""

import math

import numpy as np
import pytest
from arches import seeded_arch, solid
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import FIXTURES
from pytest import approx

from archsim import Game, InputError, World, check_record, load_record, load_toy, save_record
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.plane import contains, edges, mass_properties, moved
from archsim.toy.spec.arch import corners_of, rows_of
from archsim.toy.spec.reading import parse_changes
from archsim.toy.spec.writing import toy_as_toml

FOUR = [[-10, 0, -13, 0], [-5, 8, -7, 11], [5, 8, 7, 11], [10, 2, 13, 2]]
HORSESHOE = [[0, 0], [1.4, 0], [1.4, 1.2], [1.1, 1.2], [1.1, 0.3], [0.3, 0.3], [0.3, 1.2], [0, 1.2]]


def centreline(toy):
    inner, outer = corners_of(toy.arch)
    middles = (inner + outer) / 2
    return middles - 1j * middles[0].imag, outer - inner


def with_piece(outline, **more):
    return load_toy(changes={f"pieces.0.{key}": value for key, value in ({"outline": outline} | more).items()})


@pytest.mark.parametrize(
    ("profile", "rise", "height_at"),
    [
        ("elliptical", 30, lambda x: 30 * np.sqrt(np.maximum(1 - (x / 50) ** 2, 0))),
        ("pointed", 50 * math.sqrt(3), lambda x: np.sqrt(np.maximum(100**2 - (abs(x) + 50) ** 2, 0))),
        ("catenary", 25 * (math.cosh(2) - 1), lambda x: 25 * (math.cosh(2) - np.cosh(x / 25))),
        ("circular", 25, lambda x: np.sqrt(62.5**2 - x**2) - 37.5),
    ],
)
def test_joints_cross_the_profile_squarely_and_evenly(profile, rise, height_at):
    toy = solid(profile=profile, span_cm=100, rise_cm=rise, blocks=21, keystone_ratio=1, thickness_cm=4)
    middles, across = centreline(toy)
    assert (middles[0], middles[-1]) == approx((-50, 50))
    assert middles.imag == approx(height_at(middles.real), abs=1e-4)
    assert abs(across) == approx(4)
    x = middles.real[1:-1]
    assert across.real[1:-1] / across.imag[1:-1] == approx((height_at(x - 1e-5) - height_at(x + 1e-5)) / 2e-5, rel=1e-4)
    assert abs(np.diff(middles[:10])) == approx(abs(middles[1] - middles[0]), rel=0.01)


def test_a_pointed_arch_of_many_thick_blocks_has_an_upright_joint_at_its_point():
    _, across = centreline(solid(profile="pointed", span_cm=100, rise_cm=86.6, blocks=60, thickness_cm=15))
    assert across[30] == approx(15j / math.cos(math.radians(30)), rel=0.05)


def test_thickness_changes_evenly_from_the_crown_to_the_feet_and_masses_go_by_area():
    toy = solid(blocks=8, thickness_cm=2, foot_thickness_cm=4, block_mass_g=10)
    assert abs(centreline(toy)[1]) == approx([4, 3.5, 3, 2.5, 2, 2.5, 3, 3.5, 4])
    masses = [block.mass for block in geometry_of(toy).blocks]
    assert (np.mean(masses), masses[0] / masses[3]) == approx((10, 3.75 / 2.25))


@pytest.mark.parametrize("solid_blocks", [False, True])
def test_a_circle_given_by_its_joints_is_that_circle(solid_blocks):
    ring = load_toy(changes={"arch.solid": solid_blocks})
    inner, outer = corners_of(ring.arch)
    own = load_toy(ring, {"arch.joints": rows_of(inner + 7 - 3j, outer + 7 - 3j)})
    for one, other in zip(geometry_of(ring).blocks, geometry_of(own).blocks, strict=True):
        for name in ("position", "angle", "outline", "centroid", "height", "floor", "mouth_half_width", "leans"):
            assert getattr(other, name) == approx(getattr(one, name), abs=1e-9)
    assert geometry_of(own).base_outline == approx(geometry_of(ring).base_outline)


def test_feet_at_different_heights_each_get_a_starter_block_down_to_the_deck():
    geometry = geometry_of(solid(joints=FOUR))
    assert geometry.toy.arch.blocks == 3
    assert [starter.imag.max() for starter in geometry.starters] == approx([7.5, 9.5])
    assert [starter.imag.min() for starter in geometry.starters] == approx([6.5, 6.5])


def test_unlike_blocks_meet_at_the_geometric_mean_of_their_friction():
    geometry = geometry_of(solid(joints=FOUR, friction=1, block_frictions=[0.25, 0.64, 1], block_masses_g=[1, 2, 3]))
    assert geometry.joints.friction == approx([0.5, 0.4, 0.8, 1])
    assert [block.mass for block in geometry.blocks] == [1, 2, 3]


@pytest.mark.parametrize("seed", range(12))
def test_any_arch_that_statics_is_sure_of_stands_in_a_world_and_is_written_back_whole(seed, tmp_path):
    toy = seeded_arch(seed)
    (tmp_path / "toy.toml").write_text(toy_as_toml(toy), encoding="utf-8")
    again = geometry_of(load_toy(tmp_path / "toy.toml"))
    assert [(b.position, b.mass) for b in again.blocks] == [(b.position, b.mass) for b in geometry_of(toy).blocks]
    assert World(toy).collapse is None


@pytest.mark.parametrize("span_cm", [40, 10_000])
def test_an_arch_that_is_too_thin_or_too_flat_for_its_friction_falls_at_any_size(span_cm):
    shape = {"span_cm": span_cm, "blocks": 9, "profile": "elliptical"}
    assert World(solid(**shape, rise_cm=span_cm / 2, thickness_cm=span_cm / 40)).collapse.cause == "hinge"
    flat = solid(**shape, rise_cm=span_cm / 12, thickness_cm=span_cm / 50, friction=0.2)
    assert World(flat).collapse.cause == "slide"


def test_a_lopsided_cup_holds_exactly_the_points_of_its_hull_that_are_not_wall():
    block = geometry_of(load_toy(changes={"arch.joints": FOUR, "dice.colours": "red,blue,yellow"})).blocks[2]
    for x, y in np.random.default_rng(0).uniform((-7, -2), (7, 5), (500, 2)):
        point = complex(x, y)
        in_wall = any(contains(edges(wall), point) for wall in block.walls)
        assert in_wall == contains(block.edges, point)
        assert block.holds(point) == (contains(edges(block.hull), point) and not in_wall)


@pytest.mark.parametrize("accuracy", ["fast", "standard"])
def test_a_game_with_own_pieces_on_another_profile_is_played_stored_and_checked(accuracy, tmp_path):
    toy = load_toy("catenary", {"arch.foot_thickness_cm": 3.8, "pieces.0.outline": HORSESHOE, "base.mass_g": 700})
    game = Game(toy, ["bot:random"] * 2, seed=2, accuracy=accuracy)
    game.play()
    assert game.collapse
    assert sum(piece < 7 for piece in game.steps[-2].owners) >= 1
    save_record(game.record(), tmp_path / "game.json")
    assert load_record(tmp_path / "game.json").toy == toy
    assert not check_record(tmp_path / "game.json")


def test_a_piece_comes_to_rest_in_the_hollow_of_a_concave_one():
    world = World(with_piece(HORSESHOE, size_cm=2.8, count=1))
    world.place(0, 6)
    world.wait_for_rest()
    world.place(15, 6)  # a gem, 1.5 cm wide, into a gap of 1.6 cm
    world.wait_for_rest()
    horseshoe, gem = world.poses().pieces[[0, 15], 1]
    assert abs(gem - horseshoe) < 0.3


@settings(max_examples=25)
@given(st.lists(st.floats(0.4, 1), min_size=3, max_size=14), st.booleans())
def test_the_convex_parts_of_an_own_outline_make_it_up(radii, clockwise):
    corners = np.array(radii) * np.exp((-2j if clockwise else 2j) * np.pi * np.arange(len(radii)) / len(radii))
    shape = with_piece([[z.real, z.imag] for z in corners.tolist()]).pieces[0].form
    assert sum(mass_properties(part)[0] for part in shape.parts) == approx(shape.area)
    for part in shape.cores(0.04):
        along = np.roll(part, -1) - part
        assert ((along.conj() * np.roll(along, -1)).imag > -1e-7).all()
        assert all(contains(shape.edges, corner) for corner in part)


def test_the_optional_keys_have_a_frozen_file():
    toy = load_toy(FIXTURES / "toy-v1-own.toml")
    block, (piece,) = geometry_of(toy).blocks[1], toy.pieces
    assert moved(block.hull, block.position, block.angle) == approx(
        np.array([-5 + 8j, 5 + 8j, 7 + 11j, -7 + 11j]) + 7.5j
    )
    assert (block.mass, block.friction, piece.shape, piece.size_cm) == (30, 0.9, "piece", 1.4)
    assert piece.form.area == approx(0.96)


def test_a_toy_without_optional_keys_is_stored_without_them():
    assert len(load_toy().model_dump()["arch"]) == 12


def test_lists_can_be_typed_on_the_command_line():
    changes = parse_changes([f"arch.joints={FOUR}", "arch.block_frictions=0,5;0,6;0,7", "arch.block_masses_g=[1,2,3]"])
    arch = load_toy("seven-blocks", changes).arch
    assert (arch.blocks, arch.block_frictions, arch.block_masses_g) == (3, (0.5, 0.6, 0.7), (1, 2, 3))


def test_a_key_that_another_replaces_is_not_dropped_unsaid(tmp_path):
    with pytest.warns(UserWarning, match="arch.radius_cm has no effect .* arch.span_cm"):
        load_toy("pointed", {"arch.radius_cm": 500})
    (tmp_path / "toy.toml").write_text(f"[arch]\nsolid = true\nblocks = 5\njoints = {FOUR}")
    with pytest.warns(UserWarning, match="arch.blocks has no effect"):
        load_toy(tmp_path / "toy.toml")


def changed(row, values):
    return {"joints": [values if index == row else joint for index, joint in enumerate(FOUR)]}


@pytest.mark.parametrize(
    ("arch", "words"),
    [
        ({"joints": FOUR[:3]}, "arch.joints: there are 3"),
        ({"joints": FOUR * 16}, "arch.joints: there are 64"),
        ({"joints": []}, "arch.joints: there are 0"),
        ({"joints": FOUR[::-1]}, "arch.joints: the last joint must be to the right"),
        ({"joints": [row[2:] + row[:2] for row in FOUR]}, "arch.joints: block 0 is inside out"),
        (changed(1, [-7, 11, -5, 8]), "arch.joints: block 0 has a crossed outline"),
        (changed(1, [-5, 8, -5, 8.01]), "arch.joints: joint 1 is too thin"),
        (changed(1, FOUR[0]), "arch.joints: block 0 is too thin"),
        (changed(1, [-5, 8, -9, 3]), "arch.joints: block 0 "),
        (changed(1, [-5, 8, -7]), "arch.joints.1: .* 4 numbers"),
        (changed(1, [-5, 8, -7, math.nan]), "arch.joints.1.3"),
        (changed(3, [10, 2, 9.9, 6]), "arch.joints: a foot's outer corner"),
        ({"joints": [[1000 * value for value in row] for row in FOUR]}, "arch.joints: the feet are 20,000 cm apart"),
        ({"joints": FOUR, "block_masses_g": [1, 2]}, "arch.block_masses_g: there are 2 values for 3 blocks"),
        ({"joints": FOUR, "block_masses_g": [1, 20, 400]}, "arch.block_masses_g: block 2 is 400 times"),
        ({"block_frictions": [-1] * 13}, "arch.block_frictions.0"),
        ({"profile": "pointed"}, "arch.span_cm is missing"),
        ({"profile": "gothic"}, "arch.profile: 'gothic' is not known"),
        ({"span_cm": 40}, "arch.rise_cm is missing"),
        ({"profile": "pointed", "span_cm": 40, "rise_cm": 10}, "arch.rise_cm: .* Allowed: 20 to 120"),
        ({"profile": "elliptical", "span_cm": 40, "rise_cm": 4, "thickness_cm": 12}, "arch.thickness_cm: block 0"),
    ],
)
def test_an_arch_that_cannot_be_built_is_refused_by_key(arch, words):
    with pytest.raises(InputError, match=words):
        solid(**arch)


def test_an_arch_that_loops_through_itself_is_refused():
    angles = np.radians(np.linspace(180, -360, 19))
    middles = 10 * np.exp(1j * angles) + np.linspace(0, 12, 19) + 12j * np.sin(np.linspace(0, np.pi, 19)) ** 0.3
    with pytest.raises(InputError, match=r"arch.joints: block \d+ overlaps"):
        solid(joints=rows_of(middles - np.exp(1j * angles), middles + np.exp(1j * angles)))


@pytest.mark.parametrize(
    ("outline", "words"),
    [
        ([[0, 0], [1, 1], [1, 0], [0, 1]], "pieces.0.outline: its edges cross"),
        ([[0, 0], [1, 0], [2, 0]], "pieces.0.outline: its edges cross or touch, or enclose nothing"),
        ([[0, 0], [1, 0]], "pieces.0.outline: it has 2 corners"),
        ([[0, 0], [1.5, 0], [1.5, 0.05], [0, 0.05]], "pieces.0.outline: it is too thin"),
        ([[0, 0], [1.5, 0], [1.5, 1], [0.75, 0.03], [0, 1]], "pieces.0.outline: it is too thin"),
        ([[0, 0], [1, 0], [1, 1], [0.52, 1], [0.52, 1.8], [0.5, 1.8], [0.5, 1], [0, 1]], "outline: it is too thin"),
        ([[0, 0], [1, 0], [1]], "pieces.0.outline.2: .* 2 numbers"),
    ],
)
def test_an_outline_that_cannot_be_a_piece_is_refused_by_key(outline, words):
    with pytest.raises(InputError, match=words):
        with_piece(outline)
