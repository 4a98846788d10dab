import pytest
from stress_runs import textbook

from archsim import load_toy, stress
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.procedures.load import LoadDetails
from archsim.lab.stress.results import Case, Details, Disturbance, Limit, Unit
from archsim.lab.stress.specimen import Specimen
from archsim.statics.thrust import JointFailure

FIXED, ROCKER = Specimen(textbook(7, 0.2)), Specimen(load_toy())
SLIDES = (JointFailure(0, "slide"),)


def note(test, specimen, dynamic, static=1.0):
    details = LoadDetails(0, None) if test == "load" else Details()
    limits = {"static": Limit(static, "hinge"), "stepped": dynamic}
    return PROCEDURES[test].note(
        Case("case", Unit("", "x", greater_is_weaker=test == "thickness"), limits, details), specimen
    )


@pytest.mark.parametrize("test", ["load", "tilt", "spread"])
def test_every_gap_over_three_percent_is_explained_and_no_other(test):
    assert note(test, FIXED, Limit(1.029)) == ""
    for dynamic in (0, 0.96, 1.031, 1.21, None):
        assert "joints" in note(test, FIXED, Limit(dynamic))


@pytest.mark.parametrize(
    ("test", "specimen", "dynamic", "words"),
    [
        ("load", FIXED, Limit(2, disturbance=Disturbance(spills=1)), "Pieces fell off"),
        ("load", FIXED, Limit(2, disturbance=Disturbance(slip_cm=0.2)), "caught again"),
        ("load", ROCKER, Limit(0.5, disturbance=Disturbance(grounded=True)), "reaches the table"),
        ("load", ROCKER, Limit(0.5), "lurches"),
        ("tilt", ROCKER, Limit(0.5), "lurches"),
        ("spread", ROCKER, Limit(0.5), "joints give"),
        ("load", FIXED, Limit(0.5, "slide", SLIDES), "the way there"),
        ("thickness", FIXED, Limit(2, "slide", SLIDES), "t/R, is 0.2. A joint slides"),
        ("shake", FIXED, Limit(0.5), "builds up a swing"),
        ("shake", FIXED, Limit(2), "reverses quickly"),
    ],
)
def test_the_note_names_the_likeliest_reason(test, specimen, dynamic, words):
    assert words in note(test, specimen, dynamic)


@pytest.mark.parametrize(
    ("base_g", "resistance_cm", "stands"), [(150, 0.029, False), (415, 0.029, False), (150, 3, True)]
)
def test_a_top_heavy_rocker_is_called_that(base_g, resistance_cm, stands):
    changes = {"base.mass_g": base_g, "base.rolling_resistance_cm": resistance_cm}
    (design,) = stress("soak", changes=changes, duration_s=0.5, jobs=1).summary()["variants"]
    assert design["stands"] == stands
    assert design["reason"].startswith("It is top-heavy")
