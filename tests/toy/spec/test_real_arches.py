"""Arches in an engineer's terms: metres, density and width, fixed abutments and dead loads."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim import Game, InputError, datasheet, load_record, load_toy, save_drawing, save_record
from archsim.cli import run
from archsim.lab.design.order import read_order
from archsim.lab.variants import variants_of
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.scatter import Scatter, read_scatter
from archsim.toy.spec.writing import toy_as_toml

LOADED = Path(__file__).parents[2] / "fixtures" / "toy-v1-stone.toml"
RING = "[arch]\nradius_m = 4\nembrace_deg = 150\nthickness_m = 0.5\nblocks = 9\nkeystone_ratio = 1\nsolid = true\n"
BLOCK_M2 = 4 * 0.5 * math.sin(math.radians(150 / 9))  # a trapezoid between two radii
STONE = "density_kg_m3 = 2000\nwidth_m = 1.5\n"


@pytest.fixture
def read(tmp_path):
    def read(text, **changes):
        (tmp_path / "arch.toml").write_text(text)
        return load_toy(tmp_path / "arch.toml", {key.replace("__", "."): value for key, value in changes.items()})

    return read


def density_of(toy):
    return sum(toy.arch.masses_g) / sum(toy.arch.areas_cm2)


def test_a_block_weighs_its_density_times_its_volume(read):
    assert read(RING + STONE).arch.masses_g == approx([2000 * 1.5 * BLOCK_M2 * 1000] * 9)


def test_a_cup_of_some_density_is_as_deep_as_its_width():
    sheet = datasheet(load_toy(changes={"arch.density_kg_m3": 1200, "arch.width_mm": 40}))
    assert [kind.depth_cm for kind in sheet.blocks] == approx([4, 4]) and sheet.density_g_cm3 == 1.2
    assert sheet.blocks[0].mass_g == approx(1.2 * 4 * sheet.blocks[0].area_cm2)


@given(st.integers(300, 900))
def test_a_length_is_the_same_number_in_any_unit(mm):
    spellings = {"mm": mm, "cm": mm / 10, "m": f"0,{mm}"}
    assert len({load_toy("pointed", {f"arch.thickness_{unit}": value}) for unit, value in spellings.items()}) == 1


def test_every_section_takes_other_units(read):
    text = "[base]\nspringing_mm = 80\n[play]\nreach_m = 0.02\n[[pieces]]\nshape = 'cube'\nsize_mm = 11\nmass_g = 2"
    toy = read(text, pieces__0__size_m=0.012)
    assert (toy.base.springing_cm, toy.play.reach_cm, toy.pieces[0].size_cm) == (8, 2, 1.2)
    joints = "[[-1, 0, -1.3, 0], [-0.5, 0.8, -0.7, 1.1], [0.5, 0.8, 0.7, 1.1], [1, 0, 1.3, 0]]"
    assert read(f"[arch]\nsolid = true\njoints_m = {joints}").arch.joints[1] == (-50, 80, -70, 110)


def test_a_change_in_any_unit_overrides_the_files_and_a_varied_one_overrides_that(read):
    assert read(RING + STONE, arch__thickness_mm=600).arch.thickness_cm == 60
    variants = variants_of(LOADED, {"arch.thickness_cm": 70}, {"arch.thickness_m": [0.5, 0.6]})
    assert [variant.toy.arch.thickness_cm for variant in variants] == [50, 60]
    with pytest.raises(InputError, match="varied twice"):
        variants_of(LOADED, None, {"arch.thickness_m": [0.5], "arch.thickness_cm": [60]})


def test_scatter_and_free_keys_take_other_units():
    in_cm = read_scatter({"size_cm": 0.02})
    assert read_scatter({"size_mm": 0.2}) == read_scatter({"size": "0.2 mm"}) == read_scatter({"size_m": 2e-4}) == in_cm
    wish = {"median_pieces": "20..30"}
    [free] = read_order(load_toy(), wish, {"arch.thickness_mm": "30..42"}, Scatter(), 0).free
    assert (free.key, free.low, free.high) == ("arch.thickness_cm", 3, 4.2)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("radius_cm = 400", "arch.radius_m and arch.radius_cm are one length"),
        ("width_m = 450", "arch.width_m: 450 is not allowed. Allowed: 0.001 to 100"),
        ("wdth_m = 1", r"Did you mean width_m\?"),
        ("width_m = true", "arch.width_m: True is not allowed"),
        ("width_m = 1\ndensity_kg_m3 = 2.3", "arch.density_kg_m3: 2.3 is not allowed"),
        (STONE + "block_mass_g = 5000", "both give the blocks' mass"),
        ("[[loads]]\nx_m = 0\nforce_kn = 1", "own weight. Give arch.density_kg_m3"),
        (STONE + "[loads]\nx_m = 0\nforce_kn = 1", r"start each load with \[\[loads\]\]"),
        (STONE + "[[loads]]\nx_m = 4.2\nforce_kn = 1", r"loads.0.x_cm: 420 cm .* off the arch. Allowed: -410.51 to"),
        (STONE + "[[loads]]\nx_m = 1", "loads.0: give its force_kn or its mass_g."),
        (STONE + "[[loads]]\nforce_kn = 1", "loads.0.x_cm is missing"),
        (STONE + "[[loads]]\nx_m = 1\nforce_kn = 1\nmass_g = 1", "and not both"),
        (STONE + "[[loads]]\nx_m = 1\nforce_kn = -1", "loads.0.force_kn: -1 is not allowed"),
        (STONE + "[[loads]]\nx_m = 0\nforce_kn = 5000", "loads.0: with it, block 4 weighs 511 t"),
    ],
)
def test_refusals_name_the_cause(read, more, words):
    with pytest.raises(InputError, match=words):
        read(RING + more)


def test_a_real_arch_without_a_width_is_a_strip_of_a_metre_and_a_toy_needs_one(read):
    with pytest.warns(UserWarning, match="1 m wide"):
        assert read(RING, arch__density_kg_m3=2000).arch.width_cm == 100
    with pytest.raises(InputError, match=r"arch\.width_cm is missing"):
        load_toy("seven-blocks", {"arch.density_kg_m3": 2000})


@pytest.mark.parametrize("mass", ["block_mass_g = 1.7e6\n", STONE])
@pytest.mark.parametrize(
    "change",
    [{"thickness_cm": 30}, {"blocks": 40}, {"keystone_ratio": 2}, {"span_m": 9, "rise_m": 3}, {"radius_m": 1}],
)
def test_a_solid_arch_keeps_its_density(read, mass, change):
    before, changes = read(RING + mass), {f"arch.{key}": value for key, value in change.items()}
    for after in (read(RING + mass, **changes), load_toy(before, changes)):
        assert density_of(after) == approx(density_of(before)) and after.base.fixed


def test_each_block_of_its_own_mass_keeps_its_own_density(read):
    masses = [1e6 + 1e5 * block for block in range(9)]
    thinner = read(f"{RING}block_masses_g = {masses}", arch__thickness_m=0.4)
    assert thinner.arch.masses_g == approx([0.8 * mass for mass in masses])


def test_a_wider_arch_of_the_same_stone_is_heavier(read):
    assert read(RING + "block_mass_g = 1e6\nwidth_m = 2", arch__width_m=3).arch.block_mass_g == 1.5e6


def test_a_mass_that_is_set_takes_the_place_of_the_files_and_cups_keep_theirs(read):
    assert read(RING + STONE, arch__thickness_cm=30, arch__block_mass_g=7e5).arch.masses_g == [7e5] * 9
    assert read(RING + "block_mass_g = 5", arch__density_kg_m3=2000, arch__width_m=1.5) == read(RING + STONE)
    assert load_toy(changes={"arch.thickness_cm": 4}).arch.block_mass_g == 18
    assert load_toy("oppenheim", {"arch.friction": 1}).arch.block_mass_g == 13_200_000


def test_cups_that_are_made_solid_keep_one_density_over_a_study():
    thin, usual = variants_of(None, {"arch.solid": True}, {"arch.thickness_cm": [1.7, 3.4]})
    assert (thin.toy.arch.block_mass_g, usual.toy.arch.block_mass_g) == (9, 18)


def test_a_real_arch_stands_on_abutments_unless_it_is_given_a_rocker(read):
    assert read(RING).base.fixed and read(RING + "[base]\nspringing_m = 1").base.fixed
    assert load_toy("classic", {"arch.solid": True, "arch.radius_m": 3, "arch.thickness_m": 0.5}).base.fixed
    assert read(RING.replace("= 4", "= 1.5") + STONE).base.fixed  # It is too heavy for the toy's rocker.
    assert not read(RING + "[base]\nfixed = false").base.fixed and not read(RING, base__mass_g=900).base.fixed
    assert not read(RING.replace("= 4", "= 2")).base.fixed


def test_a_record_of_a_large_arch_keeps_its_rocker_and_its_mass(tmp_path):
    toy = load_toy(changes={"arch.radius_m": 2.5, "arch.thickness_cm": 40})
    stored = json.loads(json.dumps(toy.model_dump(mode="json")))
    assert stored["base"]["fixed"] is False and stored["arch"]["block_mass_g"] == 18 and "loads" not in stored
    solid = type(toy).model_validate(stored | {"arch": stored["arch"] | {"solid": True}})
    (tmp_path / "whole.toml").write_text(toy_as_toml(solid), encoding="utf-8")
    assert load_toy(tmp_path / "whole.toml") == load_toy(solid) == solid and not solid.base.fixed


def test_an_arch_with_no_mass_is_given_none(read, tmp_path, capsys):
    toy = read(RING, arch__blocks=11)
    assert not toy.arch.has_mass and not load_toy(toy, {"arch.radius_m": 1}).arch.has_mass
    sheet = datasheet(toy)
    assert (sheet.arch_mass_g, sheet.empty_margin_g, sheet.blocks[0].mass_g) == (None, None, None)
    assert run(["toy", str(tmp_path / "arch.toml")]) == 0
    text = capsys.readouterr().out
    assert "not given" in text and read(text) == read(RING)
    save_drawing(toy, tmp_path / "arch.svg")
    assert " g each" not in (tmp_path / "arch.svg").read_text(encoding="utf-8")


def test_the_stored_stone_arch_opens_and_is_written_whole(read):
    toy = load_toy(LOADED)
    assert (toy.arch.span_cm, toy.arch.thickness_cm, toy.arch.width_cm, toy.base.fixed) == (800, 55, 120, True)
    assert [(load.x_cm, load.grams) for load in toy.loads] == [(-150, approx(20_000 / 9.81 * 1000)), (220, 800_000)]
    assert read(toy_as_toml(toy).encode("ascii", "replace").decode()) == toy


def test_loads_can_be_changed_and_added():
    toy = load_toy(
        LOADED, {"loads.0.mass_g": 5, "loads.3.x_m": 1, "loads.3.mass_g": 7, "loads.2.x_m": 0, "loads.2.force_kn": 0}
    )
    assert [(load.x_cm, load.grams) for load in toy.loads] == [(-150, 5), (220, 800_000), (0, 0), (100, 7)]
    with pytest.raises(InputError, match="name a load from 0 to 2"):
        load_toy(LOADED, {"loads.5.x_m": 1})


@given(st.floats(-400, 400))
def test_a_load_adds_its_mass_at_its_place_on_the_outer_face(x_cm):
    bare, loaded = (geometry_of(load_toy("pointed", {"loads.0.x_cm": x_cm, "loads.0.mass_g": g})) for g in (0, 1e6))

    def sums(geometry):
        centres = np.array([b.position + b.centroid * np.exp(1j * b.angle) for b in geometry.blocks])
        masses, moments = np.array([(b.mass, b.moment) for b in geometry.blocks]).T
        return np.array([masses.sum(), masses @ centres, moments.sum() + masses @ abs(centres) ** 2])

    point = complex(x_cm, np.interp(x_cm, bare.joints.outer.real, bare.joints.outer.imag))
    assert sums(loaded) - sums(bare) == approx(1e6 * np.array([1, point, abs(point) ** 2]), rel=1e-6)


def test_a_load_on_a_horseshoe_rests_on_top():
    toy = load_toy("semicircle", {"arch.embrace_deg": 220, "loads.0.x_cm": 21, "loads.0.mass_g": 5})
    [block] = [block for block in geometry_of(toy).blocks if block.dead_loads]
    assert block.position.imag > geometry_of(toy).centre.imag


def test_a_game_with_a_load_leans_its_way_and_is_stored(tmp_path):
    game = Game(load_toy(changes={"loads.0.x_cm": 8, "loads.0.mass_g": 8}), seed=1, accuracy="fast")
    assert game.world.tilt_deg == approx(datasheet(game.world.toy).rocker.rest_tilt_deg, abs=1.0)
    assert game.world.tilt_deg < -0.5
    save_record(game.record(), tmp_path / "game.json")
    assert load_record(tmp_path / "game.json").toy == game.world.toy
