import pytest
from paths import FIXTURES
from stress_runs import found

from archsim import InputError, load_record, stress
from archsim.lab.stress.procedures import load
from archsim.lab.stress.specimen import Specimen, position_in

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
