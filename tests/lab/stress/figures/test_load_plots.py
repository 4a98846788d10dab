from dataclasses import replace
from functools import cache

import pytest
from pytest import approx

from archsim import load_toy
from archsim.lab.reports.page import ReportFigure
from archsim.lab.stress.figures.assess_plot import thrust_range
from archsim.lab.stress.figures.load_plots import load_figures
from archsim.lab.stress.procedures import assess, load
from archsim.lab.stress.specimen import Specimen


@pytest.fixture(autouse=True)
def figures(monkeypatch):
    monkeypatch.setattr(ReportFigure, "of", lambda figure, caption, name: (figure, caption))


@cache
def by_statics():
    specimen = Specimen(load_toy("oppenheim"))
    return specimen, [load.measure(specimen, block, stepped=False, along=True) for block in range(7)]


def test_the_curve_is_in_kilonewtons_and_metres_and_marks_its_lowest_point():
    (figure, caption), _ = load_figures(*by_statics())
    curve, worst = (line.get_xydata() for line in figure.axes[0].lines)
    assert worst[0, 1] == approx(curve[:, 1].min()) and 100 < worst[0, 1] < 1000 and -10 < worst[0, 0] < 0
    assert "no fill" in caption


def test_the_map_shades_every_block_that_falls_and_says_what_the_others_do():
    specimen, cases = by_statics()
    cases = [replace(case, details=replace(case.details, leans_g=12.0)) if case is cases[3] else case for case in cases]
    figure, caption = load_figures(specimen, cases)[1]
    arch, chart = figure.axes
    is_grey = [max(colour[:3]) - min(colour[:3]) < 0.05 for colour in arch.collections[1].get_facecolors()]
    assert is_grey == [case.static.value is None for case in cases] and any(is_grey)
    assert "Grey blocks carry" in caption and "Statics covers every block" in caption
    assert len(arch.texts) == 5 and all(text.get_text().endswith(" kN") for text in arch.texts)
    [leaning] = [line for line in chart.lines if "leans" in line.get_label()]
    assert leaning.get_xydata().tolist() == [[3, 12]]


def test_an_assessment_draws_both_of_its_lines():
    specimen = Specimen(load_toy("oppenheim"))
    case = assess.measure(specimen)
    [(figure, _)] = thrust_range(specimen, [case])
    drawn = {line.get_label().split()[0]: line.get_xydata() @ (1, 1j) for line in figure.axes[0].lines}
    assert drawn["least"] == approx(case.details.assessment.least.points)
    assert drawn["greatest"] == approx(case.details.assessment.greatest.points)
