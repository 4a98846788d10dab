"""An arch under a load, as a report draws it with its thrust line."""

from dataclasses import dataclass

from archsim.lab.stress.specimen import Specimen
from archsim.statics.balance import Loads, Statics
from archsim.toy.position.poses import Poses, frame_of, turned


@dataclass(frozen=True)
class Diagram:
    """What to draw; `plots` draws it."""

    title: str
    specimen: Specimen
    statics: Statics
    loads: Loads
    tilt: float  # radians, against gravity
    at_limit: bool = True  # its critical joints are marked as failing


def as_it_stands(specimen: Specimen) -> Diagram:
    statics, loads = specimen.statics()
    tilt = statics.eased_tilt(loads, specimen.tilt, 0.0)
    title = "As it stands" if statics.margin(loads, tilt) >= 0 else "As it was built: no thrust line fits"
    return Diagram(title, specimen, statics, loads, tilt, at_limit=False)


def on_tilted_base(poses: Poses, tilt: float) -> Poses:
    """Everything as it lies on the base, with that at the origin and at this tilt, in radians."""
    origin, angle = frame_of(poses.base)
    return turned(poses, tilt - angle, origin)
