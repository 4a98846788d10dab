"""The flat art of the scene: the base, the marks and the cracks."""

from bisect import bisect
from dataclasses import replace
from typing import Any

import numpy as np

from archsim.game.danger import JointStrain
from archsim.render.art import hand, marks, rocker, strain
from archsim.render.art.painter import STARTER
from archsim.render.kit.tracing import Layer, css, path, traced
from archsim.render.paint import theme
from archsim.toy.geometry import Geometry
from archsim.toy.position.dead_loads import load_outlines
from archsim.toy.position.poses import as_built

# A crack is drawn for each way of giving way, and for each band of strain from one of these to the next.
STRAINS = strain.FAINT, 0.24, 0.36, 0.48, strain.SERIOUS, 0.7, strain.CRITICAL, 0.9, 1.0
CRACK_LENGTHS = 40, 80, 160  # stage units; a short one is bolder
_WAYS = ("hinge", False), ("hinge", True), ("slide", False), ("slide", True)


def crack_number(joint: JointStrain) -> int:
    """Its place among `cracks`."""
    band = bisect(STRAINS[1:-1], joint.strain)
    return band * len(_WAYS) + 2 * (joint.mode == "slide") + bool(joint.outwards)


def cracks(geometry: Geometry) -> list[dict[str, Any]]:
    """Each runs to the right from the joint's inner end, and is drawn at every one of CRACK_LENGTHS."""
    joints = [
        JointStrain(0, middle, "slide" if mode == "slide" else "hinge", outwards, 0, (0, 1))
        for middle in np.convolve(STRAINS, (0.5, 0.5), "valid").tolist()
        for mode, outwards in _WAYS
    ]
    return [_crack(geometry, joint) for joint in joints]


def _crack(geometry: Geometry, joint: JointStrain) -> dict[str, Any]:
    colour, critical = strain.colour_of(joint.strain), joint.strain >= strain.CRITICAL
    return {
        "drawings": [traced(strain.draw_crack, geometry, joint, 0j, complex(length), 0) for length in CRACK_LENGTHS],
        "critical": critical,
        "words": strain.label(joint) if joint.strain >= strain.SERIOUS else None,
        "colour": css(colour),
        "ink": css(theme.WHITE if critical else theme.DARK),
    }


def signs() -> dict[str, list[Layer]]:
    """In stage units, but for the pulls, which are in the glove's. Those that are turned lie to the right."""
    drawings = {
        "cursor": traced(marks.cursor, 0j, 1, theme.WHITE),
        "cursor-warn": traced(marks.cursor, 0j, 1, theme.BAD),
        "choice": traced(marks.choice, 0j),
        "danger": traced(marks.edged, marks.TRIANGLE, 0j, 14, theme.ACCENT),
        "no-room": traced(marks.no_room, 0j),
        "pointer": traced(strain.draw_pointer, 0j, 1, theme.WARN, 0),
        "pointer-critical": traced(strain.draw_pointer, 0j, 1, strain.RED, 0),
    }
    for count in range(1, len(marks.LEANS_DEG) + 1):
        drawings[f"lean{count}"] = traced(marks.lean, 0j, count, False)
        drawings[f"lean{count}-warn"] = traced(marks.lean, 0j, count, True)
    for count in range(1, hand.MOST_PULLS + 1):
        heads = hand.pull_arrowheads(count)
        drawings[f"pull{count}"] = [(path(head, 2), css(theme.WHITE), css(theme.DARK), 1.4) for head in heads]
    return drawings


def base(geometry: Geometry) -> list[Layer]:
    """In cm."""
    return [
        (path(outline.conj(), 3), css(colour), css(edge or colour), 1)
        for outline, colour, edge in rocker.base_layers(geometry)
    ]


def dead_loads(geometry: Geometry) -> list[list[Layer]]:
    """Each cup's, in cm and in its own frame."""
    unplaced = replace(as_built(geometry), blocks=np.zeros((len(geometry.blocks), 3)))
    outlines = iter(load_outlines(geometry, unplaced))
    return [
        [(path(next(outlines).conj(), 3), css(STARTER), css(theme.INK), 1.8) for _ in block.dead_loads]
        for block in geometry.blocks
    ]
