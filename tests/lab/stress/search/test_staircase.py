"""The search alone, on a stand-in whose limit is known."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archsim.lab.stress.search.staircase import staircase

FALL = SimpleNamespace(cause="hinge", joints=())


class StandIn:
    """A specimen whose rigs fall at the values that `fells(value, times wound back)` names."""

    coarse = False

    def __init__(self, fells, roll_deg=0.0):
        self.fells, self.roll_deg = fells, roll_deg  # the roll is for each unit of the value
        self.toy = SimpleNamespace(base=SimpleNamespace(fixed=not roll_deg, rolling_radius_cm=10))
        self.climbs = []

    def rig(self):
        self.climbs.append([])
        rig = SimpleNamespace(collapse=None, settled=True, owners={}, tilt_deg=0.0, slip_cm=0.0, toy=self.toy)
        rig.geometry, rig.poses = SimpleNamespace(stop_angle=0), lambda: SimpleNamespace(base=[0])
        rig.steady, rig.film, rig.wait_for_rest = lambda: None, lambda: None, lambda: rig
        rig.checkpoint, rig.rewind = lambda: rig.slip_cm, lambda value: self.climbs.append([value])
        return rig

    def apply(self, rig, value):
        self.climbs[-1].append(value)
        rig.tilt_deg, rig.slip_cm = value * self.roll_deg, value
        rig.collapse = FALL if self.fells(value, len(self.climbs) - 1) else None

    def search(self):
        return staircase(self, self.apply, step=1, ceiling=100, finest=0.01)


@given(st.floats(0.001, 99))
def test_it_brackets_the_limit_to_half_a_percent(truth):
    limit = StandIn(lambda value, _: value >= truth).search()
    assert abs(limit.value - truth) <= limit.within + 1e-9
    assert 2 * limit.within <= max(0.0051 * truth, 0.01) + 1e-9
    assert limit.disturbance.slip_cm == pytest.approx(limit.value - limit.within, abs=1e-9)


def test_it_stops_at_the_ceiling():
    specimen = StandIn(lambda value, _: value > 100)
    assert specimen.search().value is None
    assert specimen.climbs[0][-1] == 100


def test_a_value_that_holds_only_once_is_given_up():
    limit = StandIn(lambda value, rebuilt: value >= (20 if rebuilt else 50)).search()
    assert limit.value == pytest.approx(20, rel=0.005)


def test_a_rocker_does_not_step_over_a_narrow_danger_and_goes_on_from_what_held():
    specimen = StandIn(lambda value, _: 40 <= value <= 42, roll_deg=0.2)
    assert specimen.search().value == pytest.approx(40, rel=0.005)
    held = specimen.climbs[0][-2]
    assert specimen.climbs[1][:2] == [held, held]
