"""The figures that follow from a toy, against sums done by hand and against the stepped world."""

import json
import math

import pytest

from archsim import World, load_toy
from archsim.cli import run
from archsim.lab.reports.datasheet_text import datasheet_rows
from archsim.statics.datasheet import datasheet
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.bundled import bundled_toys


def test_depths_are_those_that_the_bundled_files_state():
    plastic, bridge = datasheet("plastic"), datasheet("elliptical")
    assert plastic.pieces[3].depth_cm == pytest.approx(4.8 / 1.05 / 1.2**2)
    assert plastic.blocks[0].covered_depth_cm == pytest.approx(3.3, abs=0.05)
    assert (bridge.material, bridge.rocker, bridge.base, bridge.pieces) == ("stone", None, None, ())
    assert [kind.depth_cm for kind in bridge.blocks] == pytest.approx([100] * 11, rel=0.05)


def test_size_of_a_table_of_joints():
    joints = [[-10, 0, -13, 0], [-5, 8, -7, 11], [5, 8, 7, 11], [10, 0, 13, 0]]
    sheet = datasheet(load_toy(changes={"arch.joints": joints, "arch.solid": True, "base.fixed": True}))
    assert (sheet.width_cm, sheet.height_cm, sheet.clear_span_cm) == pytest.approx((26 + 2 * 0.8, 11 + 7.5, 20))


def test_margin_is_the_worlds():
    assert datasheet().empty_margin_g == pytest.approx(World().thrust().margin_g, rel=0.01)


def test_a_base_that_outweighs_its_arch_rocks_as_it_would_alone():
    toy = load_toy(changes={"base.mass_g": 1e9})
    rocker, inertia = datasheet(toy).rocker, geometry_of(toy).base_moment / 1e9 + 2.5**2
    assert rocker.stability_cm == pytest.approx(8 - 2.5, rel=1e-4)
    assert rocker.period_s == pytest.approx(2 * math.pi * math.sqrt(inertia / (981 * 5.5)), rel=1e-4)


def test_a_toy_that_cannot_work_says_so():
    rows = dict(datasheet_rows(datasheet(load_toy(changes={"base.mass_g": 50, "arch.friction": 0.01}))))
    assert rows["Rocker"].startswith("top-heavy") and rows["Period"].startswith("none")
    assert rows["Empty margin"].endswith("cannot stand")


def test_blocks_of_another_mass_are_another_kind():
    sheet = datasheet(load_toy(changes={"arch.block_masses_g": [30] + [18] * 12}))
    assert [(kind.name, kind.count) for kind in sheet.blocks] == [("cup 0", 1), ("cup 1", 11), ("keystone", 1)]


@pytest.mark.parametrize("name", bundled_toys())
def test_the_command_prints_the_figures_and_still_the_same_toy(name, capsys, tmp_path):
    assert run(["toy", name]) == 0
    text = capsys.readouterr().out
    (tmp_path / "toy.toml").write_text(text, encoding="utf-8")
    assert load_toy(tmp_path / "toy.toml") == load_toy(name) and "# Empty margin" in text
    assert run(["toy", name, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["width_cm"] == datasheet(name).width_cm
