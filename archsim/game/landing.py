"""Where a placed piece will come to rest, found by dropping it in its cup alone."""

from functools import lru_cache
from threading import get_ident
from typing import NamedTuple

from archsim.physics.accuracy import SOLVERS
from archsim.physics.bodies.lone_cup import LoneCup
from archsim.rules.actions import Place
from archsim.toy.contents import Contents, Spot
from archsim.toy.geometry import Geometry
from archsim.toy.placing import release_spot
from archsim.toy.poses import Poses, frame_of


class Landing(NamedTuple):
    """A guess, as the pile and the arch are held still."""

    spot: Spot  # where it rests, or where it leaves the cup
    stays: bool


def landing_of(contents: Contents, poses: Poses, cup: int, place: Place) -> Landing:
    """Raises `IllegalAction` if there is no room to let the piece go there."""
    frames = [frame_of(pose) for pose in (poses.base, *poses.blocks)]
    piece, pile = place.piece, tuple(contents.spots[cup].items())
    release = release_spot(contents, frames, piece, cup, place.across_cm, place.up_cm, place.angle_deg, place.lower)
    landed = _lone_cup(contents.geometry, cup, pile, get_ident()).drop(list(pile), piece, release, frames[cup + 1][1])
    # One that never comes to rest is rocking or trembling in the cup.
    return Landing(*landed) if landed else Landing(release, True)


@lru_cache(maxsize=8)
def _lone_cup(geometry: Geometry, cup: int, _pile: tuple[tuple[int, Spot], ...], _thread: int) -> LoneCup:
    """Aiming drops piece after piece on the same pile, which is costly to build."""
    return LoneCup(geometry, cup, SOLVERS["fast"])
