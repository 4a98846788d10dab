"""Where a placed piece will come to rest, found by dropping it in its cup alone."""

from typing import NamedTuple

from archsim.physics.accuracy import SOLVERS
from archsim.physics.bodies import lone_cup
from archsim.rules.actions import Place
from archsim.toy.position.contents import Contents, Spot
from archsim.toy.position.placing import release_spot
from archsim.toy.position.poses import Poses, frame_of


class Landing(NamedTuple):
    """Where a piece ends up. It is a guess, because the pile and the arch are held still."""

    spot: Spot  # where it rests, or where it leaves the cup
    stays: bool


def landing_of(contents: Contents, poses: Poses, cup: int, place: Place) -> Landing:
    """Raises `IllegalAction` if there is no room to let the piece go there."""
    frames = [frame_of(pose) for pose in (poses.base, *poses.blocks)]
    piece, pile = place.piece, contents.spots[cup].items()
    release = release_spot(contents, frames, piece, cup, place.across_cm, place.up_cm, place.angle_deg, place.lower)
    solver = SOLVERS["fast"]
    landed = lone_cup.drop(contents.geometry, solver, cup, frames[cup + 1][1], pile, piece, release)
    # One that never comes to rest is rocking or trembling in the cup.
    return Landing(*landed) if landed else Landing(release, True)
