"""The reference values were computed by a separately written four-link."""

from functools import cache

import numpy as np
import pytest
from arches import seeded_arch
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from archsim import load_toy
from archsim.lab.stress.procedures.pulse import SHAPES, pulse_wave
from archsim.rocking.four_link import MOST_RESTITUTION, DoesNotRock, four_link
from archsim.rocking.motion import Rocking, falls, steps_per_s
from archsim.statics.balance import Statics
from archsim.toy.geometry import GRAVITY, geometry_of

PULSES_S = (0.2, 0.27, 0.44, 0.7, 1)


@cache
def ring(blocks=7, embrace_deg=157.5, ratio=0.15, friction=2):
    arch = {"blocks": blocks, "embrace_deg": embrace_deg, "thickness_cm": 1000 * ratio, "friction": friction}
    return Statics(geometry_of(load_toy("oppenheim", {f"arch.{key}": value for key, value in arch.items()})))


def least_felling_g(model, pulse_s):
    rate, amplitudes = steps_per_s(model), model.onset_g * 1.004 ** np.arange(450)
    fell = falls(model, pulse_wave(SHAPES["oppenheim"], pulse_s, rate) / GRAVITY, 1 / rate, amplitudes)
    return amplitudes[fell].min()


@pytest.mark.parametrize(
    ("arch", "onset_g", "restitution", "limits_g"),
    [
        ((7, 157.5, 0.15), 0.3736, 0.879, (1.311, 0.697, 0.471, 0.405, 0.386)),
        ((12, 150, 0.12), 0.3230, 0.95, (0.756, 0.517, 0.384, 0.343, 0.331)),
        ((13, 180, 0.20), 0.2903, 0.914, (1.322, 0.634, 0.390, 0.323, 0.305)),
    ],
)
def test_onsets_restitutions_and_limits_meet_the_reference_values(arch, onset_g, restitution, limits_g):
    model = four_link(ring(*arch))
    assert [way.onset_g for way in model.mechanisms] == approx([onset_g] * 2, rel=0.001)
    assert [way.restitution for way in model.mechanisms] == approx([restitution] * 2, rel=0.002)
    assert [least_felling_g(model, pulse_s) for pulse_s in PULSES_S] == approx(limits_g, rel=0.01)


@settings(max_examples=12)
@given(st.integers(0, 999))
def test_any_arch_opens_where_statics_says_and_its_links_stay_joined(seed):
    statics = Statics(geometry_of(seeded_arch(seed)))
    try:
        model = four_link(statics)
    except DoesNotRock:
        return
    for way, mechanism in zip((1, -1), model.mechanisms, strict=True):
        lean = way * np.arctan(mechanism.onset_g)
        assert statics.margin(statics.empty, 0.999 * lean) > 0 > statics.margin(statics.empty, 1.001 * lean)
        assert 0 <= mechanism.restitution <= MOST_RESTITUTION
        joint, outer = mechanism.linkage.hinges[-1]
        corners = (statics.faces.joints.outer if outer else statics.faces.joints.inner)[1:]
        moved, _ = mechanism.linkage.carry(mechanism.path[-1], corners)
        assert abs(moved - corners)[joint - 1] < 1e-3 * statics.geometry.size_cm


def test_a_weight_on_one_side_makes_the_two_ways_differ():
    statics = ring()
    right, left = four_link(statics, [(1, 0.2 * statics.geometry.blocks[1].mass, 0j)]).mechanisms
    assert abs(right.onset_g - left.onset_g) > 0.01


@pytest.mark.parametrize(
    ("statics", "reason"),
    [
        (Statics(geometry_of(load_toy())), "rocker"),
        (ring(13, 180, 0.3, 0.5), "slides"),
        (ring(13, 180, 0.05), "even at rest"),
    ],
    ids=["rocker", "slippery", "thin"],
)
def test_it_says_why_it_does_not_apply(statics, reason):
    with pytest.raises(DoesNotRock, match=reason):
        four_link(statics)


@pytest.mark.parametrize("pulse_s", [0.2, 0.44])
def test_the_energy_left_when_the_table_stops_tells_what_stepping_on_would(pulse_s):
    model = four_link(ring())
    rate, amplitudes = steps_per_s(model), np.linspace(0.4, 4, 200)
    pushes_g = pulse_wave(SHAPES["oppenheim"], pulse_s, rate)[: round(1.5 * pulse_s * rate)] / GRAVITY
    rocking = Rocking(model, 1 / rate, amplitudes)
    list(rocking.through(np.pad(pushes_g, (0, round(15 * rate)))))
    stood = np.flatnonzero(~falls(model, pushes_g, 1 / rate, amplitudes))
    assert 5 < len(stood) < 195
    assert stood.tolist() == rocking.runs.numbers.tolist()


def test_no_step_is_taken_while_nothing_can_move():
    model = four_link(ring())
    pushes_g = np.array([0.3] * 500 + [0.4] * 10 + [0.0] * 5000)
    steps = list(Rocking(model, 0.005, np.ones(1)).through(pushes_g))
    assert steps[0] == 500
    assert 10 < len(steps) < 1000
