from dataclasses import replace

import numpy as np
import pytest
from falls import felled, footage_of
from pytest import approx
from stress_runs import SEVEN, textbook

from archsim import load_toy
from archsim.base.quantities import length_text, mass_text
from archsim.lab.stress.figures.joint_plots import _cause
from archsim.lab.stress.procedures.pulse import SHAPES, pulse_wave
from archsim.lab.stress.procedures.shaking import ShakenArch
from archsim.lab.stress.search.mirror import mirrored
from archsim.lab.stress.specimen import Specimen
from archsim.render.films.footage import STAGES, Footage
from archsim.render.films.pacing import paced
from archsim.toy.geometry import GRAVITY


def pushed(toy):
    """By a table whose acceleration rises by 0.5 g a second."""
    specimen = Specimen(toy, coarse=True)
    rig = specimen.rig()
    rig.shake(np.linspace(0, GRAVITY, round(2 * specimen.steps_per_s)))
    return Footage(rig.film())


@pytest.mark.parametrize("test", ["tilt", "load"])
def test_the_last_thrust_line_is_at_the_static_limit_and_has_its_hinges(test):
    footage, static = footage_of(test), felled(test).designs[0].cases[test][0].static
    last, opening, *_ = footage.telling_instants
    still = footage.still(last)
    assert still.slope_deg + still.load[1] == approx(static.value, rel=0.01)
    hinges = {failure.joint for failure in static.joints}
    assert set(footage.marks(last).hinges) == set(footage.marks(opening).hinges) == hinges
    assert footage.marks(last).line is not None
    assert footage.marks(opening).line is None
    assert footage.marks(0).hinges == {}
    before, after = footage.marks(last), footage.marks(opening)
    for joint, point in after.hinges.items():  # each turns on the corner that the line touched
        touched_inside = abs(before.line[joint] - before.inner[joint]) < abs(before.line[joint] - before.outer[joint])
        assert point == (after.inner if touched_inside else after.outer)[joint]


def test_between_parted_feet_the_line_runs_through_the_open_hinges():
    footage = footage_of("spread")
    marks = footage.marks(footage.down // 2)
    assert len(marks.hinges) >= 3
    for joint, point in marks.hinges.items():
        assert abs(marks.line[joint] - point) < 0.05 * footage.film.toy.arch.thickness_cm
    assert footage.movements.slip_cm[footage.down // 2].max() < 0.05  # the right foot went with its starter block


def test_a_push_moves_the_table_and_turns_gravity_as_a_tilt_does():
    footage = pushed(load_toy(SEVEN))
    still = footage.film.stills[footage.down]
    assert still.table_cm == approx(0.5 * GRAVITY * still.time_s**3 / 6, rel=0.01)
    last, tilted = footage.telling_instants[0], footage_of("tilt")
    slope_deg = tilted.still(tilted.telling_instants[0]).slope_deg
    assert footage.still(last).push_g == approx(np.tan(np.radians(slope_deg)), rel=0.02)
    assert set(footage.marks(last).hinges) == set(tilted.marks(tilted.telling_instants[0]).hinges)


def test_a_joint_that_slides_is_marked_as_sliding():
    footage = pushed(textbook(7, 0.4, friction=0.4))
    assert footage.film.collapse.cause == "slide"
    assert footage.film.collapse.joint in footage.marks(footage.telling_instants[1]).slides


def test_an_arch_that_cannot_stand_never_has_a_line():
    footage = Footage(Specimen(textbook(7, 0.05), coarse=True).rig().film())
    assert all(footage.marks(instant).line is None for instant in range(len(footage.times_s)))


@pytest.mark.parametrize("test", ["tilt", "spread", "bump"])
def test_a_long_wait_is_not_sat_through_and_the_fall_is_smooth(test):
    film = footage_of(test).film
    waiting = [film.stills[0]._replace(time_s=0.05 * tick) for tick in range(-1000, 0)]
    footage = Footage(replace(film, stills=(*waiting, *film.stills)))
    instants = np.array(paced(footage, 0.02))
    assert 3 < 0.02 * len(instants) < 14
    assert instants[0] < footage.telling_instants[0] < footage.telling_instants[-1] < instants[-1]
    assert np.diff(instants[instants > footage.telling_instants[1]]).max() < 1
    assert np.diff([footage.still(instant).slope_deg for instant in instants]).max() < 0.5


def test_masses_and_lengths_are_written_in_the_unit_that_suits():
    grams = [0.5, 42.04, 999.9, 1171, 2.5e6, 1.234e10]
    assert [mass_text(each) for each in grams] == ["0.5 g", "42 g", "1 kg", "1.17 kg", "2.5 t", "12,300 t"]
    assert [length_text(cm) for cm in (0, 0.25, 4.53, 1234)] == ["0 mm", "2.5 mm", "4.53 cm", "12.3 m"]


def test_a_large_arch_is_filmed_closely_and_played_slowly_while_it_is_shaken():
    footage = pushed(load_toy("oppenheim"))
    pushed_s = [still.time_s for still in footage.film.stills if still.push_g]
    assert np.diff(pushed_s).max() < 0.06
    shown_s = np.array([footage.still(instant).time_s for instant in paced(footage, 0.02)])
    assert np.diff(shown_s[shown_s < pushed_s[-1]]).max() < 0.031


@pytest.mark.parametrize("way", [1, -1])
def test_a_square_pulse_is_shown_square(way):
    specimen = Specimen(load_toy(SEVEN), coarse=True)
    pulse_s = 30 / specimen.steps_per_s  # less than a tick
    limit = ShakenArch(specimen).fall_under(pulse_wave(SHAPES["oppenheim"], pulse_s, specimen.steps_per_s), 8)
    footage = Footage((limit if way == 1 else mirrored({"stepped": limit}, 7)["stepped"]).film)
    for instant in np.arange(0.013, 5, 0.1):
        still = footage.still(instant)
        run_g = 8 if still.time_s < pulse_s else -4 if still.time_s < 3 * pulse_s else 0
        assert still.push_g == approx(way * run_g if instant < footage.down else 0, abs=1e-6)
    _, times_s, pushes_g = _cause(footage, slice(0, footage.down + 1))
    assert {8, -4} <= set((way * pushes_g).round(6)) <= {0, 8, -4}
    assert not (np.diff(times_s) * np.diff(pushes_g)).any()  # no ramps


def test_an_arch_that_falls_at_once_is_filmed_from_as_built():
    joints = [[-15, 0, -18, 5], [-5, 0, -6, 5], [5, 0, 6, 5], [15, 0, 18, 5]]
    flat = load_toy(changes={"arch.joints": joints, "arch.friction": 0.8, "arch.solid": True, "base.fixed": True})
    footage = Footage(Specimen(flat, coarse=True).clamped(thinned=0.08).rig().film())
    assert (footage.times_s[0], footage.strayed_cm[0]) == approx((0, 0), abs=1e-9)
    drops_cm = np.interp(footage.telling_instants, range(len(footage.times_s)), footage.strayed_cm)
    assert drops_cm[-1] > 0.5
    assert drops_cm / drops_cm[-1] == approx(np.array([0, *STAGES]) / STAGES[-1], abs=1e-6)
