"""Drawings, read back from their SVG."""

import math
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from shapely import affinity

from archsim import load_toy
from archsim.cli import run
from archsim.lab.drawing.ballast import SolidBase
from archsim.lab.drawing.marks import Label
from archsim.lab.drawing.sheet import drawing_svg, save_drawing
from archsim.statics.balance import Statics
from archsim.statics.datasheet import datasheet
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.plane import mass_properties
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
    return {part.get("id"): shape_of(part) for part in svg.find("*[@id='parts']")}


def shape_of(part):
    if part.get("r"):
        return shapely.Point(float(part.get("cx")), float(part.get("cy"))).buffer(float(part.get("r")), 64)
    corners = points(part.get("d"))
    if arc := re.search(r" A ([\d.]+)", part.get("d")):  # a level one, which hangs below its ends
        (left, y), (right, _), radius = *corners[:2], float(arc[1])
        half = math.asin((right - left) / 2 / radius)
        centre = complex((left + right) / 2, y - radius * math.cos(half))
        curve = centre + 1j * radius * np.exp(1j * np.linspace(half, -half, 200))
        corners[:2] = zip(curve.real, curve.imag, strict=True)
    return shapely.Polygon(corners)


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
    assert len(parts) == len(paths) + len(svg.findall(".//{*}circle"))
    assert all(path.get("d").endswith("Z") for path in paths)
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
    edges = [part.exterior for part in outlines(svg).values()]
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


def words_of(svg):
    return " ".join(text.text for text in svg.findall(".//{*}text"))


def base_as_drawn(svg):
    """Its mass in g, centre of mass in cm and inertia about that in g·cm², from the sheet alone."""
    parts, words = outlines(svg), words_of(svg)
    density = float(re.search(r"outline in solid \w+ of ([\d.]+)", words)[1])
    depth = float(re.search(r"Solid, ([\d.]+) deep", words)[1])
    weighed = [(parts[name], density * depth) for name in ("base", "base-starter-left", "base-starter-right")]
    for hole in (part for name, part in parts.items() if name.startswith("base-hole")):
        left, top, right, bottom = parts["ballast"].bounds
        assert bottom - top == pytest.approx(hole.bounds[2] - hole.bounds[0], abs=0.01)
        assert parts["base"].contains(hole.buffer(1.9)) and not hole.intersects(weighed[-1][0])
        weighed.append((hole, float(re.search(r"steel bar of ([\d.]+)", words)[1]) * (right - left) - density * depth))
    left, _, right, lowest = parts["base"].bounds
    masses, centres, gyrations = [], [], []
    for shape, mg_per_mm2 in weighed:
        x, y = np.array(shape.exterior.coords[:-1]).T
        area, centre, gyration = mass_properties((x - (left + right) / 2 + 1j * (lowest - y)) / 10)
        masses.append(abs(area) * mg_per_mm2 / 10), centres.append(centre), gyrations.append(gyration)
    centre = np.average(centres, weights=masses)
    return sum(masses), centre, np.dot(masses, gyrations + abs(centres - centre) ** 2)


LOPSIDED = np.array(load_toy("rampant").arch.joints) / 20
ROCKERS = {name: (name, {}) for name in bundled_toys() if not load_toy(name).base.fixed} | {
    "low": (None, {"base.centre_of_mass_cm": 1.6}),
    "high": ("plastic", {"base.centre_of_mass_cm": 5.5}),
    "all but solid": (None, {"base.centre_of_mass_cm": 4.4}),
    "off centre": (None, {"base.off_centre_cm": 0.3}),
    "flat": (None, {"base.rolling_radius_cm": 500}),
    "lopsided": ("rampant", {"base.fixed": False, "arch.block_mass_g": 9, "arch.joints": LOPSIDED}),
}


@pytest.mark.parametrize("name", ROCKERS)
def test_the_base_made_as_drawn_has_the_toys_mass_and_centre_of_mass_and_the_stated_period(name):
    toy = load_toy(*ROCKERS[name])
    svg = ElementTree.fromstring(drawing_svg(toy, name))
    mass, centre, inertia = base_as_drawn(svg)
    assert mass == pytest.approx(toy.base.mass_g, rel=0.003)
    assert centre == pytest.approx(toy.base.centre_of_mass, abs=0.01)
    stated = re.search(r"swings in ([\d.]+) s", words_of(svg)) or re.search(r"Period ([\d.]+) s", words_of(svg))
    made = Statics(replace(geometry_of(toy), base_moment=inertia))
    assert made.period_s() == pytest.approx(float(stated[1]) if stated else math.inf, rel=0.013)


def test_the_holes_are_where_the_note_says():
    svg = ElementTree.fromstring(drawing_svg(load_toy(), "classic"))
    parts = outlines(svg)
    (left, _, right, lowest), hole = parts["base"].bounds, parts["base-hole-right"].centroid
    x, y = re.search(r"and \(([\d.]+),\s([\d.]+)\) from the lowest", words_of(svg)).groups()
    assert (float(x), float(y)) == pytest.approx((hole.x - (left + right) / 2, lowest - hole.y), abs=0.06)


def test_a_base_that_balances_when_solid_gets_no_ballast():
    height = SolidBase(geometry_of(load_toy()), datasheet().base).centre_of_mass.imag
    svg = ElementTree.fromstring(drawing_svg(load_toy(None, {"base.centre_of_mass_cm": height}), "solid"))
    assert "needs no ballast" in words_of(svg) and "ballast" not in outlines(svg)
    assert base_as_drawn(svg)[:2] == pytest.approx((850, 1j * height), rel=0.002)


@pytest.mark.parametrize("height", [0.1, 0.6, 6.4, 7.5])
def test_a_base_that_cannot_be_made_is_said_to_be_and_is_given_no_depth(height):
    svg = ElementTree.fromstring(drawing_svg(load_toy(None, {"base.centre_of_mass_cm": height}), "none"))
    assert "This base cannot be made as drawn" in words_of(svg)
    assert "Solid, " not in words_of(svg) and "ballast" not in outlines(svg)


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
