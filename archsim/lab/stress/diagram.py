"""An arch under a load, as a report draws it with its thrust line."""

from dataclasses import dataclass

from archsim.lab.stress.specimen import Specimen
from archsim.statics.balance import Loads, Statics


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
    return Diagram("As it stands", specimen, statics, loads, tilt, at_limit=False)
