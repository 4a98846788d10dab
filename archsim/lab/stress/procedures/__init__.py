"""The stress tests. Each has a file, which ends in its one entry; nothing else in the lab knows a test by name."""

from typing import Any

from archsim.lab.stress.procedures import assess, bump, load, pulse, shake, soak, spread, thickness, tilt
from archsim.lab.stress.procedures.entry import Procedure

_IN_ORDER: tuple[Procedure[Any], ...] = (
    assess.ASSESS,
    tilt.TILT,
    load.LOAD,
    thickness.THICKNESS,
    shake.SHAKE,
    pulse.PULSE,
    bump.BUMP,
    spread.SPREAD,
    soak.SOAK,
)
PROCEDURES = {procedure.name: procedure for procedure in _IN_ORDER}
