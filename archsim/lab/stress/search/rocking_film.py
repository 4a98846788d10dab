"""The four-link's fall as a film. Once it is beyond doubt, the blocks are handed to the rig to tumble."""

import math
from collections import deque

import numpy as np

from archsim.lab.stress.specimen import Specimen
from archsim.physics.accuracy import TICK_S
from archsim.physics.collapse import Collapse
from archsim.physics.film import Film, FilmFrame, Weight
from archsim.physics.rig import MOST_FRAMES, Rig
from archsim.rocking.four_link import PATH_STEPS, FourLink, Mechanism
from archsim.rocking.motion import Rocking
from archsim.statics.thrust import JointFailure
from archsim.toy.geometry import GRAVITY
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import Floats

LINGERING = 50  # falling times that it is followed for after the shaking, as it may hang at its balance
FRAMES_A_FALLING_TIME = 4  # at least


def film_of(specimen: Specimen, model: FourLink, pushes_g: Floats, step_s: float) -> tuple[int, Film | None]:
    """The mechanism on which it ends, and the film if it falls."""
    pushes_g = np.pad(pushes_g, (0, round(LINGERING * model.falling_time_s / step_s)))
    rocking = Rocking(model, step_s, np.ones(1))
    ways, opened_cm = np.zeros(len(pushes_g) + 1, np.intp), np.zeros(len(pushes_g) + 1)
    last = 0
    for step in rocking.through(pushes_g):
        if len(rocking.runs.numbers):
            last = step + 1
            ways[last], opened_cm[last] = rocking.runs.ways[0], rocking.runs.opened_cm[0]
    if len(rocking.runs.numbers):
        return int(ways[last]), None

    speeds = np.concatenate([[0], np.cumsum(pushes_g)]) * GRAVITY * step_s
    table_cm = (np.cumsum(speeds) - speeds / 2) * step_s
    stride = math.ceil(min(TICK_S, model.falling_time_s / FRAMES_A_FALLING_TIME) / step_s)
    upright, owners = specimen.poses, specimen.position.owners if specimen.position else {}
    stills = []
    for step in deque([*range(0, last, stride), last], MOST_FRAMES):
        since = np.arange(max(step - stride, 0), step)
        poses = _opened(upright, owners, model.mechanisms[ways[step]], float(opened_cm[step]))
        push_g, changes = float(pushes_g[step - 1]), np.column_stack([since * step_s, pushes_g[since]])
        stills.append(FilmFrame(step * step_s, poses, 0.0, push_g, Weight(), 0.0, float(table_cm[step]), changes))
    hinges = tuple(JointFailure(hinge.joint, "hinge") for hinge in model.mechanisms[ways[last]].linkage.hinges)
    collapse = Collapse("hinge", hinges[0].joint, 0.0, hinges)
    stills += _tumbling(specimen, owners, stills[-1])
    return int(ways[last]), Film(specimen.toy, tuple(stills), owners, last * step_s, collapse, by_four_link=True)


def _opened(upright: Poses, owners: dict[int, int], mechanism: Mechanism, opened_cm: float) -> Poses:
    """Pieces go with their cups."""
    at = opened_cm / mechanism.fallen_cm * PATH_STEPS
    angles = np.array([np.interp(at, np.arange(PATH_STEPS + 1), link) for link in mechanism.path.T])
    origins = upright.blocks[:, 0] + 1j * upright.blocks[:, 1]
    places, turns = mechanism.linkage.carry(angles, origins)
    blocks = np.column_stack([places.real, places.imag, upright.blocks[:, 2] + np.degrees(turns)])
    pieces = upright.pieces.copy()
    for piece, cup in owners.items():
        place = places[cup] + (complex(*pieces[piece, :2]) - origins[cup]) * np.exp(1j * turns[cup])
        pieces[piece] = place.real, place.imag, pieces[piece, 2] + math.degrees(turns[cup])
    return Poses(upright.base, blocks, pieces)


def _tumbling(specimen: Specimen, owners: dict[int, int], last: FilmFrame) -> list[FilmFrame]:
    rig = Rig.from_poses(specimen.toy, last.poses, owners, specimen.solver, specimen.scale)
    rig.wait_for_rest()
    film = rig.film()
    stopped = np.array([[last.time_s, 0.0]])
    return [
        still._replace(time_s=last.time_s + still.time_s, table_cm=last.table_cm, push_changes=stopped)
        for still in (film.stills if film else ())
        if still.time_s > 0
    ]
