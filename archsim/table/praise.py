"""How gently a piece went on, judged from the poses of its placement."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from archsim.physics.stepper import WATCHED_S
from archsim.rules.actions import Hold
from archsim.table.live_game import LiveGame
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import Poses

Praise = Literal["", "Gentle!", "Feather-light!"]
FEATHER_LIGHT: Praise = "Feather-light!"
PRAISE_S = 1.8  # for which it is shown
FELT_S = 0.1  # Forces are averaged over this long, since a first touch is always a spike.
SUDDEN_S = 0.25  # Weight that comes on within this time, an eighth of a swing, is as good as dropped.


class Touch(NamedTuple):
    """What the arch felt. Forces are in the piece's own weight."""

    jolt: float  # the most that the load changed suddenly, letting go included
    peak: float
    swing_deg: float  # how far the base went past where it came to rest, or swung back from there


# The worst of each that is still praised. `benchmarks/praise.py` shows what they give to scripted hands.
LIMITS: dict[Praise, Touch] = {FEATHER_LIGHT: Touch(0.4, 1.25, 0.25), "Gentle!": Touch(0.75, 1.6, 0.8)}


def touch_of(geometry: Geometry, piece: int, trail: Sequence[Poses]) -> Touch:
    """`trail` is a placement by the real hand, from taking the piece until all is at rest."""
    felt, sudden = round(FELT_S / WATCHED_S), round(SUDDEN_S / WATCHED_S)
    held = [complex(*poses.grip.press_g) / geometry.piece_masses[piece] for poses in trail if poses.grip]
    loads = np.array([0j] * (felt + sudden) + held + [-1j] * (felt + sudden))
    loads = np.convolve(loads, np.ones(felt) / felt, "valid")
    tilts = np.array([poses.tilt_deg for poses in trail])
    beyond = max(tilts.max() - tilts[[0, -1]].max(), tilts[[0, -1]].min() - tilts.min())
    swing = max(beyond, abs(tilts[len(held) - 1 :] - tilts[-1]).max())
    return Touch(float(abs(loads[sudden:] - loads[:-sudden]).max()), float(abs(loads).max()), float(swing))


def praise_for(touch: Touch) -> Praise:
    earned = (word for word, most in LIMITS.items() if all(a <= b for a, b in zip(touch, most, strict=True)))
    return next(earned, "")


def last_touch(live: LiveGame) -> Touch | None:
    """None unless the last action was a real hand's, was watched to its end, and left the piece in and nothing out."""
    game = live.game
    before, step = game.steps[-2:]
    if not isinstance(step.action, Hold) or step.collapse or live.poses != game.world.poses():
        return None
    clean = step.state.pieces_placed > before.state.pieces_placed and step.state.spills == before.state.spills
    return touch_of(game.world.geometry, step.action.piece, live.trail) if clean else None
