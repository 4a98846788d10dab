import numpy as np
import pytest
from paths import FIXTURES
from positions import LEFT, toy_for
from stress_runs import found

from archsim import InputError, load_record, stress
from archsim.lab.stress.output.verdict import standing
from archsim.lab.stress.procedures import load
from archsim.lab.stress.results import DesignResult
from archsim.lab.stress.specimen import GamePosition, Specimen, position_in
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed

RECORD = FIXTURES / "motion-1/standard.json"


def test_a_position_from_a_game_takes_less_than_the_empty_arch():
    record = load_record(RECORD)
    empty, last = (load.measure(Specimen(record.toy, position_in(record, turn), coarse=True), 8) for turn in (0, None))
    assert last.dynamic.value < empty.dynamic.value / 2
    assert last.static.value < empty.static.value / 2


def test_the_position_is_of_the_last_turn_unless_one_is_named():
    record = load_record(RECORD)
    empty, last = (found("soak", record=record, turn=turn, duration_s=0.05) for turn in (0, None))
    assert (empty["turn"], last["turn"]) == (0, record.state.turns)
    assert last["margin_g"] < empty["margin_g"] / 2


def test_a_position_needs_its_turn_and_its_own_shapes():
    with pytest.raises(InputError, match="no turn 99"):
        stress("tilt", record=RECORD, turn=99)
    with pytest.raises(InputError, match="own toy's shapes"):
        stress("tilt", record=RECORD, changes={"arch.radius_cm": 25})


def test_a_position_that_stood_with_its_piles_held_still_stands_in_the_lab():
    """Two weights balance the rocker. The left one lies outside its mouth, where only early games held it."""
    toy = toy_for(LEFT)
    toy = toy.model_copy(update={"pieces": (toy.pieces[0].model_copy(update={"mass_g": 20.0}),)})
    geometry = geometry_of(toy)
    poses, owners = as_built(geometry), {0: 0, 1: 12}
    for piece, cup in owners.items():
        block = geometry.blocks[cup]
        spot = 1j * (block.height + 0.8 if cup == 0 else block.height - 1)
        point = placed(np.array([spot]), poses.blocks[cup])[0]
        poses.pieces[piece] = point.real, point.imag, poses.blocks[cup, 2]
    loose = Specimen(toy, GamePosition(poses, owners, 1), coarse=True)
    assert loose.rig().collapse
    held = loose.as_it_stood()
    assert not held.rig().collapse and held.rig().owners == owners
    assert "piles held still" in standing(DesignResult("", held, held.margin_g(), None, {})).headline


def test_piles_that_stand_loose_are_left_loose():
    record = load_record(RECORD)
    assert not Specimen(record.toy, position_in(record, None), coarse=True).as_it_stood().piles_held
