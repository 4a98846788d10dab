import re
from xml.etree import ElementTree

from falls import felled
from matplotlib.figure import Figure

from archsim import bench
from archsim.lab.reports.folders import ResultFolder
from archsim.lab.reports.page import ReportFigure, plot_style


def write_figures(folder, pictures):
    ResultFolder({}).write(folder, {}, pictures)


def picture(title):
    with plot_style():
        figure = Figure(figsize=(2, 1))
        figure.add_subplot(title=title).plot([0, 1], "o")
        return ReportFigure.of(figure, "")


def test_a_figure_is_the_same_each_time_and_its_words_stay_text(tmp_path):
    title = "../<script>$x$ & y"
    for folder in ("a", "b"):
        write_figures(tmp_path / folder, [picture(title + "\x07")])
    one, other = (tmp_path / folder / "figure-01-script-x-y.svg" for folder in "ab")
    assert one.read_bytes() == other.read_bytes()
    texts = [text.text for text in ElementTree.parse(one).iter("{http://www.w3.org/2000/svg}text")]
    assert title + "\ufffd" in texts


def test_stale_figures_go_and_a_persons_files_stay(tmp_path):
    write_figures(tmp_path, [picture("edited"), picture("stale"), picture("renamed")])
    edited = tmp_path / "figure-01-edited.svg"
    edited.write_bytes(edited.read_bytes().replace(b">edited<", b">better<"))
    (tmp_path / "figure-03-renamed.svg").rename(tmp_path / "figure-03-kept.svg")
    (tmp_path / "figure-09-own.svg").write_text("<svg/>")
    theirs = {path: path.read_bytes() for path in tmp_path.iterdir() if "stale" not in path.name}
    for _ in range(2):
        write_figures(tmp_path, [picture("edited")])
    assert set(tmp_path.iterdir()) == {*theirs, tmp_path / "figure-01-edited-2.svg"}
    assert {path: path.read_bytes() for path in theirs} == theirs


def test_reports_show_in_a_notebook_and_style_nothing_else(tmp_path):
    benched = bench(1, engine="static", jobs=1, out=tmp_path)
    assert sorted(path.name[10:] for path in tmp_path.glob("*.svg")) == ["collapses.svg", "survival-estimate.svg"]
    for report in (benched, felled("load")):
        html = report._repr_html_()
        assert html.startswith('<div class="archsim">')
        assert "<table>" in html
        assert "data:image/png" in html
        rules = re.findall(r"^(.*) \{ ", html.partition("</style>")[0], re.MULTILINE)
        assert {selector.split()[0] for rule in rules for selector in rule.split(",")} == {".archsim"}
