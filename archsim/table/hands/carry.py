"""The steady hand on its way to where it lets a piece go. It is only a picture; the world waits."""

from dataclasses import replace

import numpy as np

from archsim.rules.actions import Place
from archsim.toy.position.contents import Contents
from archsim.toy.position.placing import way_down
from archsim.toy.position.poses import Grip, Poses, frame_of, placed

FETCH_S, LOWER_S, FROM_AIM_S = 0.5, 0.65, 0.3


class CarriedPiece:
    """Gives the poses to show, with the piece and the hand on their way."""

    def __init__(self, contents: Contents, poses: Poses, place: Place, cup: int, start: complex, fetched: bool) -> None:
        """`contents` is without the piece, and `poses` shows it where it is let go. A `fetched` one comes from afar."""
        self.piece, self._poses, self._time_s = place.piece, poses, 0.0
        end = complex(*poses.pieces[place.piece, :2])
        if place.up_cm is None:
            frames = [frame_of(pose) for pose in (poses.base, *poses.blocks)]
            way = way_down(contents, frames, place.piece, cup, place.across_cm, place.angle_deg)
            way = way if place.lower else way[:1]
        else:
            way = [complex(placed(np.array([complex(place.across_cm, place.up_cm)]), poses.blocks[cup])[0])]
        if fetched:
            # It swings out past the cup's mouth, so that it comes in along the axis.
            over = way[0] + (way[0] - complex(*poses.blocks[cup, :2])) * 0.8
            shares = np.linspace(0, 1, 16)
            flight = (1 - shares) ** 2 * start + 2 * shares * (1 - shares) * over + shares**2 * way[0]
            self._legs = [(FETCH_S, flight), (LOWER_S, np.array([*way, end]))]
        else:
            self._legs = [(FROM_AIM_S, np.array([start, end]))]

    @property
    def done(self) -> bool:
        return self._time_s >= sum(seconds for seconds, _ in self._legs)

    @property
    def near(self) -> bool:
        """Whether it has reached the cup."""
        return len(self._legs) == 1 or self._time_s >= FETCH_S

    def advance(self, seconds: float) -> Poses:
        self._time_s += seconds
        time_s, (leg_s, points) = self._time_s, self._legs[0]
        if time_s > leg_s and len(self._legs) > 1:
            time_s, (leg_s, points) = time_s - leg_s, self._legs[1]
        share = min(time_s / leg_s, 1)
        gone = np.concatenate([[0], np.cumsum(abs(np.diff(points)) + 1e-9)])
        at = complex(np.interp(share**2 * (3 - 2 * share) * gone[-1], gone, points))
        pieces = self._poses.pieces.copy()
        pieces[self.piece, :2] = at.real, at.imag
        grip = Grip(self.piece, (at.real, at.imag, float(pieces[self.piece, 2])), (0.0, 0.0), False, 0.0)
        return replace(self._poses, pieces=pieces, grip=grip)
