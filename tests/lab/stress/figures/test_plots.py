import pytest
from falls import footage_of
from pytest import approx

from archsim.lab.reports.page import ReportFigure
from archsim.lab.stress.diagram import as_it_stands
from archsim.lab.stress.figures.plots import thrust_lines
from archsim.lab.stress.specimen import GamePosition, Specimen
from archsim.toy.position.poses import placed


@pytest.fixture(autouse=True)
def figures(monkeypatch):
    monkeypatch.setattr(ReportFigure, "of", lambda figure, *words: figure)


def test_a_position_is_drawn_as_it_lies():
    footage = footage_of("load")
    poses = footage.still(footage.telling_instants[1]).poses
    figure = thrust_lines([as_it_stands(Specimen(footage.film.toy, GamePosition(poses, {}, 1)))])
    drawn = figure.axes[0].collections[1].get_paths()[2].vertices[:4] @ (1, 1j)
    assert drawn == approx(placed(footage.geometry.blocks[2].hull, poses.blocks[2]))
