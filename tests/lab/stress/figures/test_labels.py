from itertools import combinations

import pytest
from falls import felled
from matplotlib.figure import Figure
from stress_runs import SEVEN

from archsim import load_toy
from archsim.lab.reports.labels import box_of, words_in
from archsim.lab.reports.page import ReportFigure, plot_style
from archsim.lab.stress.figures.portrait import portrait
from archsim.lab.stress.figures.shaking_plots import _with_room
from archsim.lab.stress.figures.sketch import label_beyond
from archsim.lab.stress.layout import sections_of
from archsim.lab.stress.results import DesignResult
from archsim.lab.stress.specimen import Specimen


def clashes(figure):
    boxes = [(text.get_text(), box_of(text)) for text in words_in(figure)]
    outside = [words for words, box in boxes if not all(figure.bbox.contains(*corner) for corner in box.corners())]
    return outside + [(one, other) for (one, box), (other, rival) in combinations(boxes, 2) if box.overlaps(rival)]


@pytest.fixture
def figures(monkeypatch):
    """Each figure that is finished, laid out but not saved."""
    finished = []
    monkeypatch.setattr(
        Figure, "savefig", lambda figure, file, format, **_: format == "png" and finished.append(figure)
    )
    with plot_style():
        yield finished


def design(label="a", **arch):
    stone = {"span_m": 10, "thickness_m": 0.6, "density_kg_m3": 2300, "width_m": 1, "profile": "circular"} | arch
    return DesignResult(label, Specimen(load_toy(SEVEN, {f"arch.{k}": v for k, v in stone.items()})), 1.0, None, {})


def test_labels_of_one_place_make_way_for_each_other(figures):
    axes = Figure(figsize=(4, 3)).add_subplot(title="A title")
    for number in range(8):
        label_beyond(axes, f"label {number}", 0.1 + 1j, 1j)
    ReportFigure.of(axes.figure, "")
    assert clashes(figures[0]) == []


@pytest.mark.parametrize(("profile", "rise_m", "blocks"), [("circular", 0.6, 60), ("pointed", 25, 41)])
def test_the_drawing_gives_the_dimensions_and_no_words_overlap(figures, profile, rise_m, blocks):
    portrait([design(profile=profile, rise_m=rise_m, blocks=blocks)])
    assert {"span 10 m", f"rise\n{rise_m} m", "0.6 m thick"} <= {text.get_text() for text in words_in(figures[0])}
    assert clashes(figures[0]) == []


def test_several_designs_are_drawn_to_one_scale_with_every_setting(figures):
    portrait([design(f"{'long name ' * 9}arch.rise_m={rise} arch.blocks=7", rise_m=rise) for rise in (2, 3, 4)])
    assert len({(axes.get_xlim(), axes.get_ylim()) for axes in figures[0].axes}) == 1
    assert figures[0].axes[1].get_title().endswith("\narch.rise_m=3\narch.blocks=7")
    assert clashes(figures[0]) == []


def test_close_lengths_do_not_all_get_a_tick():
    assert _with_room([0.2, 0.21, 0.22, 1, 5], 0.02) == [0.2, 1, 5]


@pytest.mark.parametrize(("coarse", "charts"), [(True, 0), (False, 1)])
def test_joints_are_plotted_against_time_only_for_a_test_that_is_named(figures, monkeypatch, coarse, charts):
    monkeypatch.setattr("archsim.lab.stress.figures.fall_plots._gif", lambda *_: b"")
    verdict, subject, *_ = sections_of(felled("tilt").designs, coarse)
    assert (verdict.headline[:8], subject.picture.name) == ("It falls", "arch")
    assert sum(figure.axes[0].get_title("left") == "Joints against time" for figure in figures) == charts
    assert [clash for figure in figures for clash in clashes(figure)] == []
