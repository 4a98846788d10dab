"""How a film is played: quickly while nothing happens, and slowly as the arch falls. Any size takes about as long."""

import math

import numpy as np

from archsim.render.films.footage import Footage
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.arch import USUAL_SIZE_CM

# Seconds of showing.
WAITING_S = 1.2  # for all the waits of a slow test together
RAISING_S = 2.2  # for raising the tilt, the weight or the parting to its last value
SHAKING_S = 8.0  # for shaking; what came earlier is cut
STRAYING_S = 5.0  # for a block to move by the arch's size, until the arch is down
PAUSES_S = (0.4, 0.9, 0.9)  # at the start, at the last thrust line and at the end
FALL_SPEED = 0.4
SHAKING_SPEED = 1.5  # at most
GONE = 2.5  # times the arch's size: with no table to stop it, a fall is over once a block has dropped this far


def paced(footage: Footage, frame_s: float) -> list[float]:
    """The instants to show, one for each frame of this length."""
    showing_s = _showing_s(footage)
    shown = np.flatnonzero(showing_s)
    clock_s = np.concatenate([[0], np.cumsum(showing_s)])[shown[0] : shown[-1] + 2]
    frames_s = np.append(np.arange(0, clock_s[-1], frame_s), clock_s[-1])
    instants: list[float] = np.interp(frames_s, clock_s, np.arange(shown[0], shown[-1] + 2)).tolist()
    pauses = (instants[0], max(footage.telling_instants[0], instants[0]), instants[-1])
    for instant, seconds in zip(pauses, PAUSES_S, strict=True):
        instants += [instant] * round(seconds / frame_s)
    return sorted(instants)


def _showing_s(footage: Footage) -> Floats:
    """For how long the way from each still to the next is shown."""
    size_cm, down = footage.geometry.size_cm, footage.down
    lasts_s = np.diff(footage.times_s) / math.sqrt(size_cm / USUAL_SIZE_CM)  # for an arch of the usual size
    showing_s: Floats = lasts_s / FALL_SPEED
    before_s = lasts_s[:down]
    if footage.shaken:
        # At a large arch's own pace, an earthquake would be a flicker.
        pushed = np.array([still.push_g != 0 for still in footage.film.stills[1 : down + 1]])
        before_s = np.where(
            pushed, np.maximum(before_s, np.diff(footage.times_s[: down + 1]) / SHAKING_SPEED), before_s
        )
        before_s = np.where(np.cumsum(before_s[::-1])[::-1] <= SHAKING_S, before_s, 0)
    else:
        raised = np.array([(still.slope_deg, still.load.grams, still.parted_cm) for still in footage.film.stills])
        rises = abs(np.diff(raised[: down + 1], axis=0)).sum(axis=1)  # a test raises only one of the three
        before_s = before_s * WAITING_S / max(before_s.sum(), WAITING_S) + RAISING_S * rises / (rises.sum() or 1)
    straying_s = STRAYING_S * abs(np.diff(footage.strayed_cm[: down + 1])) / size_cm
    showing_s[:down] = np.where(before_s > 0, np.maximum(before_s, np.minimum(straying_s, 2 * showing_s[:down])), 0)
    if footage.spread:
        showing_s[footage.strayed_cm[:-1] > GONE * size_cm] = 0
    return showing_s
