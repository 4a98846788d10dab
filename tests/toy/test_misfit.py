import math
from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import FIXTURES

from archsim import InputError, World, load_toy
from archsim.physics.static_world import StaticWorld
from archsim.statics.forecast import shared_statics
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.arch import laid_out
from archsim.toy.spec.reading import parse_changes
from archsim.toy.spec.scatter import read_scatter, scattered
from archsim.toy.spec.writing import toy_as_toml

TOY = load_toy()
DESIGNED = laid_out(TOY.arch)


def with_errors(errors, **changes):
    return load_toy(changes={"arch.block_errors": np.asarray(errors).tolist(), **changes})


def gapes_deg(toy):
    """Positive where a joint bears on its outer corner."""
    hulls, _, _, feet = laid_out(toy.arch)
    before = np.append(feet[0, 1] - feet[0, 0], hulls[:, 2] - hulls[:, 1])
    after = np.append(hulls[:, 3] - hulls[:, 0], feet[1, 1] - feet[1, 0])
    return np.angle(after / before, deg=True)


def test_faces_that_err_alike_still_fit_and_move_no_block():
    errors = np.zeros((13, 4))
    errors[4, 1] = errors[5, 0] = 2
    inner, outer = laid_out(with_errors(errors).arch)[1:3]
    assert inner + outer == pytest.approx(DESIGNED.inner + DESIGNED.outer)
    assert np.angle((outer - inner) / (DESIGNED.outer - DESIGNED.inner), deg=True) == pytest.approx(np.eye(14)[5] * 2)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from(["classic", "plastic"]), st.integers(0, 10**6))
def test_blocks_keep_their_shape_and_touch_without_overlapping(name, seed):
    design = load_toy(name)
    toy = scattered(design, read_scatter({"angle": 1, "size": "2%", "starter_place": 0.1, "starter_angle": 1}), seed)
    laid, (left, right, wider, _) = laid_out(toy.arch), np.array(toy.arch.block_errors).T

    def shapes(hulls):
        chords = (hulls[:, 1] + hulls[:, 2] - hulls[:, 0] - hulls[:, 3]) / 2
        faces = hulls[:, [3, 2]] - hulls[:, [0, 1]]
        return np.array([*np.angle(faces.T / chords, deg=True), abs(chords)])

    assert shapes(laid.hulls) - shapes(laid_out(design.arch).hulls) == pytest.approx(np.array([left, right, wider]))
    blocks = [shapely.Polygon(np.column_stack([hull.real, hull.imag])) for hull in laid.hulls]
    feet = [shapely.LineString(np.column_stack([foot.real, foot.imag])) for foot in laid.feet]
    for one, other in pairwise([feet[0], *blocks, feet[1]]):
        assert one.distance(other) < 1e-7
        assert not one.buffer(1e-7).intersects(other.buffer(-1e-5))
    assert np.count_nonzero(abs(gapes_deg(toy)) > 1e-7) == 3


@pytest.mark.parametrize(("move_cm", "crown_bears_outside"), [(0.1, True), (-0.1, False)])
def test_feet_set_apart_crack_the_arch_as_spreading_abutments_do(move_cm, crown_bears_outside):
    gapes = gapes_deg(load_toy(changes={"arch.starter_errors": [[-move_cm, 0], [move_cm, 0]]}))
    left, crown, right = gapes[abs(gapes) > 1e-7] > 0
    assert left == right != crown == crown_bears_outside


@pytest.mark.parametrize("seed", range(4))
def test_the_stepped_arch_rests_on_the_corners_that_it_was_laid_on(seed):
    toy = scattered(load_toy(changes={"arch.friction": 1, "base.fixed": True}), read_scatter({"angle": 1}), seed)
    world = World(toy)
    assert abs(gapes_deg(toy)).max() > 2
    assert world.collapse is None
    assert world.poses().blocks[:, 2] == pytest.approx([math.degrees(b.angle) for b in world.geometry.blocks], abs=0.3)


def test_gaps_fell_arches_that_would_stand_if_they_were_filled():
    toys = [scattered(TOY, read_scatter({"angle": 3}), seed) for seed in range(8)]
    assert sum(World(toy).collapse is not None for toy in toys if not StaticWorld(toy).set_up.collapse) >= 2


def test_no_swing_of_a_gaping_arch_is_skipped():
    fitting, gaping = (scattered(TOY, read_scatter({key: 1}), 1) for key in ("mass", "angle"))
    assert World(fitting, "fast").solver.shortcut
    assert not World(gaping, "fast").copy().solver.shortcut


def test_an_arch_that_cannot_stand_is_still_laid():
    assert World(with_errors(np.eye(13, 4) * 0.01, **{"arch.thickness_cm": 0.9})).collapse


def test_an_off_centre_base_leans_alike_in_both_engines():
    toy = load_toy(changes={"base.off_centre_cm": 0.2})
    statics = shared_statics(geometry_of(toy))
    assert statics.offset(statics.empty).real == pytest.approx(0.2 * 850 / (850 + statics.arch_g))
    assert World(toy).tilt_deg == pytest.approx(StaticWorld(toy).tilt_deg, abs=1.5)
    assert World(toy).tilt_deg < -3


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("arch.block_errors=[[0,0,0,0]]", "1 values for 13 blocks"),
        ("arch.starter_errors=[[0,0]]", "one for each foot"),
        ("arch.starter_errors=[[0],[0]]", "move, face"),
        ("arch.starter_errors=[[-20,0],[20,0]]", "do not reach"),
        ("arch.starter_errors=[[0,-60],[0,60]]", "arch.starter_errors"),
        (f"arch.block_errors={[[0, 0, -9, 0]] * 13}", "no size left"),
        (f"arch.block_errors={[[0, 0, 0, -3]] * 13}", "fills the cup"),
        ("base.off_centre_cm=30", "beside the base"),
    ],
)
def test_impossible_errors_are_refused(change, words):
    with pytest.raises(InputError, match=words):
        load_toy(changes=parse_changes([change]))


def test_a_stored_toy_with_errors_opens_and_is_written_as_it_was_read(tmp_path):
    toy = load_toy(FIXTURES / "toy-v1-errors.toml")
    assert (toy.arch.block_errors[2][3], toy.arch.starter_errors[0]) == (-0.03, (0.02, 0.1))
    assert toy.base.off_centre_cm == 0.05
    (tmp_path / "toy.toml").write_text(toy_as_toml(toy), "utf-8")
    assert load_toy(tmp_path / "toy.toml") == toy
