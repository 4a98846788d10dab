import pickle
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archsim import InputError, Toy, load_toy
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.scatter import QUANTITIES, CannotBeBuilt, parse_scatter, read_scatter, scattered

TOY = load_toy()
ALL = {"angle": 0.5, "size": "1%", "thickness": 0.02, "mass": "5%", "friction": 0.02, "piece_mass": 0.2}


def made(seed=0, toy=TOY, **errors):
    return scattered(toy, read_scatter(errors), seed)


def piece_masses(toy):
    return np.array([piece.mass_g for piece in toy.all_pieces])


@pytest.mark.parametrize(
    ("option", "understood"),
    [
        ("arch.friction=0,02", "block friction 0.02"),
        ("arch.block_mass_g=0.5", "block mass 0.5 g"),
        ("Mass = 5 %", "block mass 5%"),
        ("arch.thickness_cm=0.02cm", "block thickness 0.02 cm"),
        ("pieces.mass_g=0.1", "piece mass 0.1 g"),
        ("piece-mass=2.5%", "piece mass 2.5%"),
        ("angle=0.5deg", "face angle 0.5°"),
        ("block_size=0.02", "block size 0.02 cm"),
        ("base.mass_g=5", "base mass 5 g"),
        ("base.rolling_radius_mm=1", "rolling radius 0.1 cm"),
    ],
)
def test_spellings_are_said_back_and_stored(option, understood):
    scatter = read_scatter(parse_scatter([option]))
    assert scatter.describe() == understood
    assert {scatter} == {read_scatter(scatter.as_json()), pickle.loads(pickle.dumps(scatter))}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["colour=1"], "Choose from face_angle_deg, size_cm"),
        (["friction"], "not KEY=SD"),
        (["size=0.2g"], "not a number in cm"),
        (["mass=1cm"], "not a number in g"),
        (["mass=nan"], "not a number"),
        (["mass=-1"], "Allowed: 0 to"),
        (["mass=101%"], "Allowed: 0 to 100"),
        (["mass=1", "mass=2"], "twice"),
        (["mass=1", "arch.block_mass_g=2"], "twice"),
    ],
)
def test_refusals_name_the_cause(options, words):
    with pytest.raises(InputError, match=words):
        read_scatter(parse_scatter(options))


def test_no_error_gives_the_toy_itself():
    assert not read_scatter(None)
    assert made(**dict.fromkeys(QUANTITIES, 0)) is TOY


def test_an_error_is_the_same_whatever_others_are_on():
    whole = made(**ALL)
    assert whole == made(**ALL) != made(1, **ALL)
    assert whole.arch.block_errors == made(angle=0.5, size="1%", thickness=0.02).arch.block_errors
    assert whole.arch.masses_g == made(mass="5%").arch.masses_g
    assert whole.arch.block_frictions == made(friction=0.02).arch.block_frictions
    assert whole.pieces == made(piece_mass=0.2).pieces
    assert made(size="3%").arch.masses_g == TOY.arch.masses_g
    assert [piece.shape for piece in whole.all_pieces] == [piece.shape for piece in TOY.all_pieces]


def test_errors_have_the_deviation_asked_for_and_are_independent():
    toys = [made(seed, mass="5%", friction=0.02, piece_mass=0.2) for seed in range(100)]
    masses = np.ravel([np.divide(toy.arch.masses_g, TOY.arch.masses_g) - 1 for toy in toys])
    frictions = np.ravel([toy.arch.block_frictions for toy in toys]) - TOY.arch.friction
    pieces = np.ravel([piece_masses(toy) - piece_masses(TOY) for toy in toys])
    for errors, sd in ((masses, 0.05), (frictions, 0.02), (pieces, 0.2)):
        assert (errors.mean(), errors.std()) == pytest.approx((0, sd), abs=0.1 * sd)
    assert abs(np.corrcoef(masses, frictions)[0, 1]) < 0.1


def test_two_faces_put_their_errors_into_a_taper():
    def tapers(toy):
        return np.array([sum(block.leans) for block in geometry_of(toy).blocks])

    errors = np.degrees([tapers(made(seed, angle=0.5)) - tapers(TOY) for seed in range(40)])
    assert errors.std() == pytest.approx(0.5 * 2**0.5, rel=0.1)


def test_the_base_has_errors_of_its_own():
    errors = {"base_mass": 20, "rolling_radius": "1%", "centre_of_mass": "1mm", "rolling_resistance": "10%"}
    toys = [made(seed, **errors) for seed in range(200)]
    assert {toy.arch for toy in toys} == {TOY.arch}
    sds = {"mass_g": 20, "rolling_radius_cm": 0.08, "centre_of_mass_cm": 0.1, "rolling_resistance_cm": 0.0029}
    for key, sd in (sds | {"off_centre_cm": 0.1}).items():
        errors = np.array([getattr(toy.base, key) for toy in toys]) - (getattr(TOY.base, key) or 0)
        assert (errors.mean(), errors.std()) == pytest.approx((0, sd), abs=0.2 * sd)


def test_starter_blocks_are_moved_and_turned():
    errors = np.array([made(seed, starter_place=0.05, starter_angle=1).arch.starter_errors for seed in range(40)])
    assert errors.reshape(-1, 2).std(axis=0) == pytest.approx([0.05, 1], rel=0.2)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.dictionaries(st.sampled_from(list(QUANTITIES)), st.integers(0, 100).map("{}%".format)), st.integers(0, 99))
def test_any_draw_is_a_valid_toy_or_cannot_be_built(errors, seed):
    with suppress(CannotBeBuilt):
        toy = made(seed, **errors)
        assert Toy.model_validate(toy.model_dump(mode="json")) == toy
