"""What is found on one side of a symmetrical toy holds for the other, and is not measured again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np

from archsim.lab.stress.results import Case, Details, Limit, Method
from archsim.lab.stress.specimen import SIDES, Specimen
from archsim.physics.film import Film, FilmFrame, Weight
from archsim.statics.thrust import JointFailure
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import Poses

D = TypeVar("D", bound=Details)
FLIP = np.array([-1, 1, -1])  # a pose's x, y and angle


def is_symmetrical(specimen: Specimen) -> bool:
    geometry = geometry_of(specimen.toy)
    joints, blocks = geometry.joints, geometry.blocks
    points = joints.inner, joints.outer, np.array([block.centroid for block in blocks])
    sizes = joints.friction, np.array([block.mass for block in blocks]), np.array([block.moment for block in blocks])
    pairs = [*((each, -each.conj()) for each in points), *((each, each) for each in sizes)]
    if specimen.position or specimen.toy.base.off_centre_cm:
        return False
    return all(np.allclose(each, image[::-1], rtol=1e-9, atol=0) for each, image in pairs)


def sides_to_measure(specimen: Specimen) -> list[str]:
    return ["left"] if is_symmetrical(specimen) else list(SIDES)


def to_the_right(case: Case[D], specimen: Specimen, details: D) -> Case[D]:
    """The mirror image of a case that is named for the left."""
    return Case(case.name.replace("left", "right"), case.unit, mirrored(case.limits, specimen.toy.arch.blocks), details)


def mirrored(limits: Mapping[Method, Limit], blocks: int) -> dict[Method, Limit]:
    return {
        method: replace(limit, joints=_joints(limit.joints, blocks), film=limit.film and _film(limit.film, blocks))
        for method, limit in limits.items()
    }


def _joints(failures: tuple[JointFailure, ...], blocks: int) -> tuple[JointFailure, ...]:
    return tuple(replace(failure, joint=blocks - failure.joint) for failure in failures)


def _film(film: Film, blocks: int) -> Film:
    fall = film.collapse
    fall = replace(fall, joint=blocks - fall.joint, tilt_deg=-fall.tilt_deg, joints=_joints(fall.joints, blocks))
    return replace(film, stills=tuple(_still(still, blocks) for still in film.stills), collapse=fall)


def _still(still: FilmFrame, blocks: int) -> FilmFrame:
    poses, (block, grams, place) = still.poses, still.load
    image = Poses(poses.base * FLIP, poses.blocks[::-1] * FLIP, poses.pieces)
    table = {"slope_deg": -still.slope_deg, "push_g": -still.push_g, "table_cm": -still.table_cm}
    return still._replace(
        poses=image,
        load=Weight(blocks - 1 - block, grams, -place.conjugate()),
        push_changes=still.push_changes * (1, -1),
        **table,
    )
