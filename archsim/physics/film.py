"""A run on the test rig, kept as plain data so that it can be shown."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from archsim.physics.collapse import Collapse
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.model import Toy


class Weight(NamedTuple):
    """What the load test puts on the arch."""

    block: int = 0
    grams: float = 0.0  # 0 if there is none
    place: complex = 0j  # in the block's frame


class FilmFrame(NamedTuple):
    """One instant of a run."""

    time_s: float  # since the test began
    poses: Poses  # in the table's frame
    slope_deg: float  # of the table; positive lowers its left side
    push_g: float  # the table's acceleration, rightwards
    load: Weight
    parted_cm: float  # how far the right starter block has been drawn out
    table_cm: float = 0.0  # how far the table has moved, rightwards
    # Each change of `push_g` since the frame before. Axes: (change, time_s and the new push_g).
    push_changes: Floats = np.empty((0, 2))


@dataclass(frozen=True, eq=False, repr=False)
class Film:
    """The steps that felled an arch, and then its fall, with at least one frame a tick. A long run keeps its end."""

    toy: Toy
    stills: tuple[FilmFrame, ...]
    owners: dict[int, int]  # the cup of each piece when the test began
    fell_at_s: float  # when the fall was beyond doubt; the joints gave way somewhat earlier
    collapse: Collapse
    by_four_link: bool = False  # It was rocked as a four-link until the fall was beyond doubt, and only then stepped.
