"""An assessment's thrust lines, as tables and as JSON."""

import math

from archsim.base.quantities import KN_PER_GRAM
from archsim.files.versioned import Json
from archsim.lab.reports.page import TextTable
from archsim.lab.stress.wording import amount, fitted, numbers_text
from archsim.statics.assessment import Assessment, ThrustLine
from archsim.toy.geometry import geometry_of
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.model import Toy

TITLES = {"least": "Least thrust", "central": "Central line", "greatest": "Greatest thrust"}
NO_GREATEST = "There is no greatest thrust: a straight line fits, so only crushing or the supports can limit it."
ON_LINE = {
    "central": "the central line",
    "least": "the line of least thrust",
    "greatest": "the line of greatest thrust",
}
JOINTS_KEY = (
    "The normal force presses square to the joint, and the shear acts along it. The eccentricity is how far the line "
    "passes from the joint's middle. It and the shear are positive outwards. The report and the JSON have every line."
)
DIGITS = 4


def lines_of(found: Assessment) -> dict[str, ThrustLine]:
    """Those that exist, by their names in the JSON."""
    lines = {"least": found.least, "central": found.central, "greatest": found.greatest}
    return {name: line for name, line in lines.items() if line}


def as_json(found: Assessment) -> Json:
    lines = lines_of(found)
    return {name: _line_as_json(lines[name]) if name in lines else None for name in TITLES}


def reactions_table(found: Assessment, toy: Toy) -> TextTable:
    rows = []
    for name, line in lines_of(found).items():
        left, right = line.reactions_g
        forces = (amount(grams, "g", toy, DIGITS) for grams in (line.thrust_g, left.imag, right.imag))
        rows.append([TITLES[name], *forces, numbers_text(line.at_an_edge), numbers_text(line.about_to_slide)])
    headings = ["Line", "Sideways", "Down, left", "Down, right", "At an edge", "Near sliding"]
    kept = [column for column in range(len(headings)) if any(row[column] for row in rows)]
    meaning = "The arch may take any line from the least thrust to the greatest. The central one sets the factor."
    return TextTable(
        "The forces on each support",
        [headings[column] for column in kept],
        [[row[column] for column in kept] for row in rows],
        [meaning, *([] if found.greatest else [NO_GREATEST])],
    )


def joints_tables(found: Assessment, toy: Toy) -> list[TextTable]:
    """One for each line, from the central one."""
    joints, lines = geometry_of(toy).joints, lines_of(found)
    depths_cm, most_g = abs(joints.outer - joints.inner), float(lines["central"].normal_g.max())
    force, length = fitted(most_g, "g", toy)[1], fitted(1.0, "cm", toy)[1]

    def table(name: str) -> TextTable:
        line = lines[name]
        columns = {
            "Joint": [str(joint) for joint in range(len(depths_cm))],
            f"Normal force, {force}": _column(line.normal_g, most_g, "g", toy),
            f"Shear, {force}": _column(line.shear_g, most_g, "g", toy),
            f"Eccentricity, {length}": _column(line.eccentricity_cm, float(depths_cm.max()), "cm", toy),
        }
        rows = [list(row) for row in zip(*columns.values(), strict=True)]
        return TextTable(f"The force in each joint, on {ON_LINE[name]}", list(columns), rows, [JOINTS_KEY])

    return [table(name) for name in ON_LINE if name in lines]


def _column(values: Floats, largest: float, symbol: str, toy: Toy) -> list[str]:
    """In one unit, with the decimals that give the largest three digits."""
    shown = fitted(largest, symbol, toy)[0]
    decimals = max(2 - math.floor(math.log10(shown)), 0)
    return [f"{value * shown / largest:z,.{decimals}f}" for value in values.tolist()]


def _line_as_json(line: ThrustLine) -> Json:
    left, right = (reaction * KN_PER_GRAM for reaction in line.reactions_g)
    return {
        "thrust_kn": left.real,
        "reactions": {
            "left": {"horizontal_kn": left.real, "vertical_kn": left.imag},
            "right": {"horizontal_kn": right.real, "vertical_kn": right.imag},
        },
        "joints": [
            {
                "joint": joint,
                "normal_kn": float(line.normal_g[joint]) * KN_PER_GRAM,
                "shear_kn": float(line.shear_g[joint]) * KN_PER_GRAM,
                "eccentricity_cm": float(line.eccentricity_cm[joint]),
                "x_cm": point.real,
                "y_cm": point.imag,
            }
            for joint, point in enumerate(line.points.tolist())
        ],
    }
