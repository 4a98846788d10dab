"""Drawings, read back from their SVG."""

import math
import re
from xml.etree import ElementTree

import pytest
import shapely
from shapely import affinity

from archsim import load_toy
from archsim.cli import run
from archsim.lab.drawing.marks import Label
from archsim.lab.drawing.sheet import drawing_svg, save_drawing
from archsim.statics.datasheet import datasheet
from archsim.toy.spec.bundled import bundled_toys

HORSESHOE = [[0, 0], [1.4, 0], [1.4, 1.2], [1.1, 1.2], [1.1, 0.3], [0.3, 0.3], [0.3, 1.2], [0, 1.2]]
TOYS = {name: (name, {}) for name in bundled_toys()} | {
    "own outline": (None, {"pieces.0.outline": HORSESHOE}),
    "horseshoe arch": ("semicircle", {"arch.embrace_deg": 220, "arch.blocks": 60}),
    "flat rocker": (None, {"base.rolling_radius_cm": 500}),
    "tiny": ("seven-blocks", {"arch.radius_cm": 5, "arch.thickness_cm": 0.5}),
}


def points(text):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def outlines(svg):
    return {path.get("id"): shapely.Polygon(points(path.get("d"))) for path in svg.find("*[@id='parts']")}


def text_box(text):
    size, x, y = (float(text.get(key)) for key in ("font-size", "x", "y"))
    width = Label(text.text, 0, size).width
    left = x - width / 2 if text.get("text-anchor") else x
    angle, *centre = map(float, re.findall(r"-?[\d.]+", text.get("transform", "0 0 0")))
    return affinity.rotate(shapely.box(left, y - 0.8 * size, left + width, y + 0.2 * size), angle, tuple(centre))


@pytest.fixture(scope="module", params=TOYS)
def drawn(request):
    toy = load_toy(*TOYS[request.param])
    return datasheet(toy), ElementTree.fromstring(drawing_svg(toy, request.param))


def test_every_part_is_closed_and_at_true_scale(drawn):
    sheet, svg = drawn
    assert svg.get("viewBox") == f"0 0 {svg.get('width').removesuffix('mm')} {svg.get('height').removesuffix('mm')}"
    parts, paths = outlines(svg), svg.findall(".//{*}path")
    assert len(parts) == len(paths) and all(path.get("d").endswith("Z") for path in paths)
    kinds = {kind.name.replace(" ", "-"): kind for kind in sheet.blocks}
    kinds |= {f"piece-{index}": kind for index, kind in enumerate(sheet.pieces)}
    for name, kind in kinds.items():
        assert parts[name].area == pytest.approx(100 * kind.area_cm2, rel=1e-3)
    left, _, right, _ = shapely.total_bounds([part for name, part in parts.items() if name.startswith("assembly")])
    assert right - left == pytest.approx(10 * sheet.width_cm, abs=0.01)
    assert {"base", "starter", "support"} <= {name.split("-")[0] for name in parts}


def test_text_is_on_the_sheet_and_touches_nothing(drawn):
    _, svg = drawn
    texts = svg.findall(".//{*}text")
    boxes = [text_box(text) for text in texts]
    lines = [shapely.LineString(points(line.get("points"))) for line in svg.findall(".//*[@points]")]
    edges = [part.exterior for name, part in outlines(svg).items() if not name.endswith("base")]  # arcs are not read
    touching = shapely.STRtree(boxes + lines + edges).query(boxes, predicate="intersects")
    assert [texts[one].text for one, other in touching.T if one != other] == []
    assert shapely.box(*map(float, svg.get("viewBox").split())).contains(boxes).all()


def test_dimensions_are_the_toys():
    svg = ElementTree.fromstring(drawing_svg(load_toy(), "classic"))
    half_angle = 155 / 13.3 / 2
    inner_face = 2 * (200 - 17) * math.sin(math.radians(half_angle))
    wanted = {f"{inner_face:.1f}", f"{90 + half_angle:.1f}°", "34", "R 80", "65", "12 × cup", "Blocks 0–5, 7–12"}
    assert wanted <= {text.text for text in svg.findall(".//{*}text")}
    assert " A 80 80 " in svg.find(".//*[@id='base']").get("d")


def test_a_title_stays_text(tmp_path):
    save_drawing("seven-blocks", tmp_path / "a.svg", "<script>&\x1b\uffff橋")
    svg = ElementTree.parse(tmp_path / "a.svg")
    assert svg.find(".//{*}text").text == "<script>&\ufffd\ufffd橋" and svg.find(".//{*}script") is None


def test_the_command_draws_and_overwrites_no_toy_file(tmp_path, capsys):
    mine = tmp_path / "mine.toml"
    mine.write_text("[arch]\nfriction = 0.4\n")
    assert run(["toy", str(mine), "--drawing", str(mine)]) != 0
    assert "must end in .svg" in capsys.readouterr().err and mine.read_text() == "[arch]\nfriction = 0.4\n"
    assert run(["toy", str(mine), "--set", "base.mass_g=900", "--drawing", str(tmp_path / "a.svg")]) == 0
    assert ElementTree.parse(tmp_path / "a.svg").find("{*}title").text == "mine, base.mass_g=900"
