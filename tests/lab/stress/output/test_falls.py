import re
from dataclasses import replace

import pytest
from falls import felled
from stress_runs import SEVEN, textbook, with_value

from archsim import ArchsimError, stress
from archsim.lab.stress.output.falls import MOST_FALLS, falls_of


def with_limits(design, label, *values):
    cases = zip(design.cases["tilt"], values, strict=True)
    changed = tuple(with_value(case, value) for case, value in cases)
    return replace(design, label=label, cases={"tilt": changed})


def test_the_weakest_case_of_each_design_is_shown_and_named():
    design = felled("tilt").designs[0]
    one, other = falls_of([with_limits(design, "a", 9, 7), with_limits(design, "b", 5, 6)])
    assert (one.title, other.title) == (
        "Tilt, right side down: it falls at 7.00°",
        "Tilt, left side down: it falls at 5.00°",
    )
    assert one.story.startswith("a. The weakest of 2 cases.")
    assert one.footage.film is design.cases["tilt"][1].dynamic.film


def test_of_many_designs_only_the_weakest_is_shown():
    design = felled("tilt").designs[0]
    [fall] = falls_of([with_limits(design, f"d{n}", 5 + abs(n - 3), 20) for n in range(MOST_FALLS + 1)])
    assert fall.story.startswith("d3, the weakest design")


def test_an_arch_that_cannot_stand_falls_once():
    design = stress("tilt", textbook(7, 0.05), jobs=1).designs[0]
    twice = replace(design, cases={**design.cases, "bump": design.cases["tilt"]})
    assert [fall.title for fall in falls_of([twice])] == ["It cannot stand"]


def test_if_nothing_fell_that_is_said_and_nothing_is_written(tmp_path):
    report = stress("soak", SEVEN, duration_s=0.05, jobs=1)
    for show in (report.watch, lambda: report.export(tmp_path / "fall.gif")):
        with pytest.raises(ArchsimError, match="Nothing fell: the arch stood"):
            show()
    assert not list(tmp_path.iterdir())


def test_the_caption_names_the_joints_of_a_still_and_its_time():
    design = felled("tilt").designs[0]
    case = design.cases["tilt"][0]
    film = replace(case.film, collapse=replace(case.film.collapse, joints=case.film.collapse.joints[:1]))
    [fall] = falls_of([replace(design, cases={"tilt": (replace(case, own_film=film),)})])
    instant = fall.footage.telling_instants[1]
    time, joints = re.search(r"At (\S+) s it hinges at joints (.*)\.$", fall.story).groups()
    assert time == f"{fall.footage.still(instant).time_s:.2f}"
    assert [int(joint) for joint in joints.split(", ")] == sorted(fall.footage.marks(instant).hinges)
