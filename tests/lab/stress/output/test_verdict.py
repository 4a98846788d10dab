from dataclasses import replace

import pytest
from falls import felled
from hypothesis import given
from hypothesis import strategies as st
from stress_runs import SEVEN, textbook, with_value

from archsim import load_toy, stress
from archsim.cli.terminal import print_tables
from archsim.lab.reports.page import TextTable
from archsim.lab.stress.output.inputs import facts_of, shared_facts
from archsim.lab.stress.output.ranking import safest
from archsim.lab.stress.output.tables import side_by_side, tables_of_test
from archsim.lab.stress.output.verdict import finding_of, verdict_of, verdict_on_all
from archsim.lab.stress.procedures import PROCEDURES, load, shaking, spread, thickness, tilt, trace
from archsim.lab.stress.procedures.soak import DRIFT_CM, SoakDetails
from archsim.lab.stress.results import Case, DesignResult, Details, Limit, Unit
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import failures_text, safe_amount
from archsim.statics.thrust import JointFailure

TOY = textbook(7, 0.2)
SHAPE = {"arch.span_m": 8, "arch.rise_m": 2.5, "arch.thickness_m": 0.5, "arch.profile": "circular"}
BRIDGE = load_toy(SEVEN, SHAPE | {"arch.density_kg_m3": 2000, "arch.width_m": 1.5})


def case_of(unit, **values):
    return Case("case", unit, {method: Limit(value, "hinge") for method, value in values.items()}, Details())


def design_of(label="a", toy=TOY, **cases):
    return DesignResult(label, Specimen(toy), 1.0, None, {test: (case,) for test, case in cases.items()})


def tilted(label, static, stepped):
    design = felled("tilt").designs[0]
    cases = tuple(with_value(with_value(case, stepped), static, "static") for case in design.cases["tilt"])
    return replace(design, label=label, cases={"tilt": cases})


@pytest.mark.parametrize(
    ("unit", "values", "safe"),
    [
        *((unit, {"static": 3, "stepped": 5}, 3) for unit in (tilt.DEGREES, load.GRAMS, spread.CM)),
        (tilt.DEGREES, {"static": 5, "stepped": 3}, 3),
        (load.GRAMS, {"static": 5, "stepped": None}, 5),
        (thickness.RATIO, {"static": 0.1, "stepped": 0.2}, 0.2),
        (thickness.RATIO, {"static": 0.2, "stepped": 0.1}, 0.2),
        (thickness.RATIO, {"static": None, "stepped": 0.1}, None),
        (shaking.TIMES_G, {"static": 0.3, "stepped": 2.7, "rocking": 1.3}, 1.3),
        (trace.TIMES_TRACE, {"static": 0.3, "stepped": 0.9, "rocking": None}, 0.9),
    ],
)
def test_the_safe_limit_is_the_one_by_which_the_arch_is_weakest(unit, values, safe):
    assert case_of(unit, **values).safe.value == safe


def test_the_headline_and_the_ranking_take_statics_where_it_is_lower():
    hopeful, honest = tilted("hopeful", 10.09, 30), tilted("honest", 20, 20)
    assert verdict_of(hopeful).headline == "It falls when the table is tilted by 10.0° either way."
    assert safest("tilt", [hopeful, honest]) == "honest"
    assert side_by_side([hopeful, honest]).rows == [["hopeful", "10.0°"], ["honest", "20.0° *"]]
    assert verdict_on_all([hopeful, honest]).headline == "The safest is honest."
    assert tables_of_test(hopeful, "tilt")[0].bold == {(0, 1), (1, 1)}


def test_rounding_in_statics_makes_no_design_the_safest():
    assert safest("tilt", [tilted("a", 10, 30), tilted("b", 10.000001, 40)]) is None


@given(st.floats(1e-3, 1e9), st.booleans())
def test_a_headline_is_rounded_to_the_safe_side(value, greater_is_weaker):
    shown = float(safe_amount(value, Unit("", None, greater_is_weaker=greater_is_weaker), TOY).replace(",", ""))
    assert 0 <= round((shown / value - 1) * (1 if greater_is_weaker else -1), 11) < 0.0101


def test_an_arch_needs_the_greater_thickness():
    design = design_of(thickness=case_of(thickness.RATIO, static=0.1, stepped=0.1102))
    verdict = verdict_of(design)
    assert verdict.headline == "It stands, and is 1.8 times as thick as it needs to be."
    assert "It is 4 cm thick, and it needs to be 2.21 cm thick." in verdict.detail


def test_the_verdict_takes_the_lower_of_the_assessment_and_the_thickness_test():
    [assessed] = stress("assess", TOY).designs
    thinned = {"thickness": (case_of(thickness.RATIO, stepped=0.125),)}
    verdict = verdict_of(replace(assessed, cases=assessed.cases | thinned))
    assert verdict.headline == "It stands, and is 1.6 times as thick as it needs to be."
    assert verdict.detail.startswith("The lower answer counts: the assess test gives 2.")


def test_a_thick_arch_that_is_about_to_slide_is_not_praised():
    # A semicircle of this thickness needs a friction of 0.31.
    near, far = (verdict_of(design_of(toy=textbook(36, 0.3, friction))) for friction in (0.35, 0.4))
    assert (near.headline, near.tone) == ("It stands, but its joints have little friction to spare.", "warn")
    assert far.tone == "plain"


def test_a_test_that_it_failed_outright_leads_the_verdict():
    collapse = stress("soak", textbook(7, 0.05), duration_s=0.05, jobs=1).designs[0].fall
    soak = Case("drift", DRIFT_CM, {"stepped": Limit(3.0)}, SoakDetails(False, 12.0, 3.0, collapse, 1.0))
    verdict = verdict_of(design_of(spread=case_of(spread.CM, stepped=3), soak=soak))
    assert (verdict.headline, verdict.tone) == ("Left alone, it falls after 12 s.", "bad")


def test_an_arch_that_stands_only_when_stepped_is_not_said_to_stand():
    verdict = verdict_of(replace(tilted("a", 0, 5), margin_g=-0.1))
    assert (verdict.headline, verdict.tone) == ("It cannot be relied on to stand.", "bad")


def test_of_several_designs_those_that_fail_are_named():
    verdict = verdict_on_all([tilted("a", 5, 5), replace(tilted("b", 0, 9), margin_g=-1)])
    assert (verdict.headline, verdict.detail) == ("The safest is a.", "b: It cannot be relied on to stand.")


def test_a_bridge_is_given_in_kilonewtons_and_metres_and_stands_on_the_ground():
    facts = facts_of(Specimen(BRIDGE))
    expected = {"Span": "8 m", "Rise": "2.5 m", "Thickness": "0.5 m", "Width": "1.5 m", "Density": "2,000 kg/m³"}
    assert facts.items() >= (expected | {"Stands on": "fixed abutments"}).items()
    assert facts["Weight"].endswith(" kN")
    assert finding_of(design_of(toy=BRIDGE, spread=case_of(spread.CM, stepped=58.79)), "spread").figure == "0.587 m"
    assert "the ground is tilted" in verdict_of(replace(tilted("a", 5, 5), specimen=Specimen(BRIDGE))).headline


def test_a_toy_is_given_in_grams_and_centimetres():
    facts = facts_of(Specimen(load_toy(SEVEN)))
    assert [facts[label] for label in ("Span", "Rise", "Weight")] == ["39.23 cm", "16.1 cm", "70 g"]


def test_inputs_that_differ_among_designs_are_all_given():
    facts = shared_facts([design_of(toy=textbook(7, ratio)) for ratio in (0.1, 0.2)])
    assert (facts["Thickness"], facts["Span"]) == ("2 cm / 4 cm", "40 cm")


def test_a_building_is_not_knocked_unless_that_is_asked_for(monkeypatch):
    for name, procedure in PROCEDURES.items():
        monkeypatch.setitem(
            PROCEDURES, name, replace(procedure, tasks=lambda specimen, **_: [], completed=lambda *_: [])
        )
    assert "bump" not in stress(toy=BRIDGE, jobs=1).tests
    assert "bump" in stress(toy=SEVEN, jobs=1).tests
    assert stress("bump", BRIDGE, jobs=1).tests == ("bump",)


def test_joints_are_sorted_and_all_named():
    failures = [*(JointFailure(joint, "hinge") for joint in (21, 9, 0, 8, 7, 14, 15)), JointFailure(3, "slide")]
    assert failures_text(failures) == "hinges at 0, 7–9, 14, 15, 21; slides at 3"
    assert felled("tilt").summary()["cases"][0]["static_joints"] == [0, 2, 4, 7]


def test_a_narrow_terminal_breaks_no_value_and_loses_no_joint(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    values, joints = [f"0.{number}736 × g" for number in range(8)], ", ".join(map(str, range(0, 60, 2)))
    print_tables("", [TextTable("", ["Case", *"abcdefgh", "How"], [["Oppenheim 0.44 s right", *values, joints]])])
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 80
    assert all(value in printed for value in values)
    assert joints in " ".join(printed.split())
