import pytest
from stress_runs import SEVEN, found, textbook

from archsim.lab.stress.output.ranking import safest
from archsim.lab.stress.procedures.soak import SoakDetails
from archsim.lab.stress.procedures.trace import TraceDetails
from archsim.lab.stress.results import Case, DesignResult, Details, Limit, Unit
from archsim.lab.stress.specimen import Specimen


def test_designs_are_compared_side_by_side():
    result = found("tilt", SEVEN, vary={"arch.thickness_cm": [3, 4]})
    thin, thick = result["variants"]
    assert thin["dynamic_deg"] < thick["dynamic_deg"]
    assert result["safest"] == {"tilt": "arch.thickness_cm=4"}


def design(label, test, limit, details=None, ratio=0.2):
    case = Case("case", Unit("", "x"), {"stepped": limit} if limit else {}, details or Details())
    return DesignResult(label, Specimen(textbook(7, ratio)), 1.0, None, {test: (case,)})


@pytest.mark.parametrize(("other", "expected"), [(12, "b"), (8, "a"), (10.9, None), (None, "b")])
def test_a_design_is_safest_only_beyond_the_resolution_of_the_search(other, expected):
    designs = [design("a", "tilt", Limit(10, within=0.5)), design("b", "tilt", Limit(other, within=0.5))]
    assert safest("tilt", designs) == expected


def test_in_thickness_the_safest_is_the_furthest_above_its_least():
    thrice, twice = design("a", "thickness", Limit(0.05), ratio=0.15), design("b", "thickness", Limit(0.15), ratio=0.3)
    assert safest("thickness", [thrice, twice]) == "a"


def test_in_a_soak_standing_counts_and_not_drift():
    stood = design("stood", "soak", Limit(0.001), SoakDetails(True, 5, 0.001, None, 1))
    fell = design("fell", "soak", Limit(4.0), SoakDetails(False, 1, 4.0, None, 1))
    assert safest("soak", [stood, fell]) == "stood"


def test_under_a_trace_of_zeros_surviving_counts():
    shakings = [
        TraceDetails(**dict.fromkeys(TraceDetails.__dataclass_fields__) | {"stood": stood}) for stood in (False, True)
    ]
    designs = [design(str(shaking.stood), "shake", None, shaking) for shaking in shakings]
    assert safest("shake", designs) == "True"
