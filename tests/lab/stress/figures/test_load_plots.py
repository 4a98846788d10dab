import pytest
from falls import felled
from stress_runs import with_value

from archsim.lab.reports.page import ReportFigure
from archsim.lab.stress.figures.load_plots import load_map


@pytest.fixture(autouse=True)
def figures(monkeypatch):
    monkeypatch.setattr(ReportFigure, "of", lambda figure, *words: figure)


def test_a_load_map_has_readable_masses_and_a_series_for_leaning():
    design = felled("load").designs[0]
    [case] = design.cases["load"]
    heavy = with_value(case, 2.5e6)
    arch, chart = load_map(design.specimen, {2: case, 3: heavy}, {3: 12.0}).axes
    assert arch.texts[1].get_text() == "2.5 t"
    [leaning] = [line for line in chart.lines if "leans" in line.get_label()]
    assert leaning.get_xydata().tolist() == [[3, 12]]
