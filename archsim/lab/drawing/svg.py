"""Details as SVG in which one unit is one millimetre. No outline has a transform, so CAD reads true sizes."""

import math
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from archsim.lab.drawing.detail import Detail
from archsim.lab.drawing.marks import Label, PartOutline

Placed = tuple[Detail, complex]  # with the shift that puts it on a sheet whose top left is the origin
_INK, _DIMENSION_INK = "#1c2230", "#24508f"
_CSS_COLOURS = {"mint": "aquamarine", "yellow": "gold"}  # CSS knows the other names


def as_svg(title: str, placed: list[Placed], width: int, height: int, letter: float) -> str:
    size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, "style": "background:white"})
    SubElement(svg, "title").text = title
    pen = {"stroke": _INK, "stroke-width": _number(letter / 11), "stroke-linejoin": "round", "fill-opacity": "0.25"}
    parts = SubElement(svg, "g", {"id": "parts", **pen})
    annotations = SubElement(svg, "g", id="annotations")
    fine_pen = {"stroke": _DIMENSION_INK, "stroke-width": _number(letter / 22), "fill": "none"}
    lines = SubElement(annotations, "g", {"id": "lines", **fine_pen})
    labels = SubElement(annotations, "g", {"id": "labels", "font-family": "Helvetica, Arial, sans-serif", "fill": _INK})
    for detail, shift in placed:
        for outline in detail.outlines:
            fill = _CSS_COLOURS.get(outline.colour, outline.colour)
            SubElement(parts, *_shape(outline, shift), id=outline.id, fill=fill)
        for stroke in detail.strokes:
            points = " ".join(_point(point + shift) for point in stroke.points)
            if stroke.filled:
                SubElement(lines, "polygon", points=points, fill=_DIMENSION_INK)
            else:
                SubElement(lines, "polyline", points=points)
        labels.extend([_text(label, shift) for label in detail.labels])
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"


def _number(value: float) -> str:
    return f"{value:z.3f}".rstrip("0").rstrip(".")


def _point(point: complex) -> str:
    return f"{_number(point.real)},{_number(-point.imag)}"


def _shape(outline: PartOutline, shift: complex) -> tuple[str, dict[str, str]]:
    """An element's tag and attributes."""
    if outline.is_circle:
        centre = complex(outline.corners.mean())
        x, y = _point(centre + shift).split(",")
        return "circle", {"cx": x, "cy": y, "r": _number(abs(outline.corners[0] - centre))}
    first, second, *others = (_point(corner + shift) for corner in outline.corners)
    radius = outline.first_edge_radius
    edge = "L" if radius is None else f"A {_number(radius)} {_number(radius)} 0 0 0"
    return "path", {"d": f"M {first} {edge} {second} L {' '.join(others)} Z"}


def _text(label: Label, shift: complex) -> Element:
    at = label.at + shift
    baseline = at - 0.35j * label.size
    text = Element(
        "text", {"x": _number(baseline.real), "y": _number(-baseline.imag), "font-size": _number(label.size)}
    )
    text.text = label.text
    if label.anchor == "middle":
        text.set("text-anchor", "middle")
    if abs(label.angle) > 1e-6:
        text.set("transform", f"rotate({_number(-math.degrees(label.angle))},{_point(at)})")
    if label.style == "heading":
        text.set("font-weight", "bold")
    elif label.style == "dimension":
        text.set("fill", _DIMENSION_INK)
    return text
