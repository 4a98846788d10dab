"""Telling when a resting pile would slide or topple, so that it is carried as part of its cup only while it stands."""

import cmath
from collections.abc import Iterable, Sequence

from archsim.physics.accuracy import TICK_S, Solver
from archsim.physics.bodies.lone_cup import LEEWAY, LoneCup, filled
from archsim.physics.bodies.pieces import Pieces
from archsim.physics.bodies.space import ANGLE, BodyReadings, X
from archsim.toy.geometry import GRAVITY
from archsim.toy.position.contents import Spot, spot_in

# A pile that has come to rest is taken to stand this far either way, in radians. With less, one that a trial
# misjudges would be set free again and again on a base that has all but stopped.
SURE = 0.002
AHEAD = 0.1  # A pile is tried this many radians beyond the tilt that is asked for, since the base is seldom done.
Tilts = tuple[float, float]


class PileWatch:
    """Keeps the least and the greatest tilt at which each cup's pile is known to stand.

    A tilt is the cup's turn from where it was built, as its pile feels it. A pile that stands at two tilts stands
    at all between them, since the two sets of contact forces can be mixed. So only a new extreme needs a trial.
    """

    def __init__(self, pieces: Pieces, solver: Solver) -> None:
        self._pieces, self._solver = pieces, solver
        self._contents, self._geometry = pieces.contents, pieces.geometry
        self._built = [block.angle for block in self._geometry.blocks]
        heights = [block.position.imag for block in self._geometry.blocks]
        self._heights = [height * len(heights) / sum(heights) for height in heights]  # over that of the arch's centre
        self.steady: list[Tilts] = [(-SURE, SURE)] * len(self._built)

    def rests(self, cup: int, tilt: float, room: Tilts = (SURE, SURE)) -> None:
        """Forget what was known of a pile, which has come to rest anew at this tilt, with this room on either side."""
        self.steady[cup] = tilt - room[0], tilt + room[1]

    def watch(self, history: Sequence[BodyReadings], giving_way: bool) -> None:
        """After a tick: set free each folded pile that does not stand as its cup now leans and lurches.

        An arch that is giving way takes its piles with it. They are tried if it catches.
        """
        now, opened = history[-1], self._pieces.open
        before, earlier = (history[-2], history[-3]) if len(history) > 2 else (now, now)
        for cup, spots in enumerate(self._contents.spots):
            if spots:
                row = cup + 1
                lurch = (now[row][X] - 2 * before[row][X] + earlier[row][X]) / (GRAVITY * TICK_S**2)
                tilt, (least, most) = now[row][ANGLE] - self._built[cup] + lurch, self.steady[cup]
                if cup in opened:
                    self.rests(cup, tilt)
                elif not (giving_way or least <= tilt <= most or self._stands(cup, tilt)):
                    self._pieces.open_cups([cup])

    def unsteady(self, tilt: float, lurch: float = 0.0) -> dict[int, float]:
        """The cups whose piles would move at this tilt of the base, and the tilt that each of them feels.

        The lurch is what a base that is slowing down adds to the tilt at the arch's centre. It grows with the height.
        """
        found = {}
        for cup, spots in enumerate(self._contents.spots):
            if spots:
                felt, (least, most) = tilt + lurch * self._heights[cup], self.steady[cup]
                if not (least <= felt <= most or self._stands(cup, felt)):
                    found[cup] = felt
        return found

    def alone(self, cup: int, pile: Iterable[tuple[int, Spot]]) -> LoneCup:
        """A lone cup with this pile, and before it whatever reaches over from the neighbours'."""
        beside = self._piles_beside(cup) if cup in self._pieces.open else ()
        return filled(self._geometry, self._solver, cup, [*beside, *pile])

    def _stands(self, cup: int, tilt: float) -> bool:
        """Try a pile beyond what is known of it, and note what is found."""
        (least, most), pile = self.steady[cup], self._contents.spots[cup]
        with self.alone(cup, pile.items()) as alone:
            alone.loosen(len(pile))
            way = 1 if tilt > most else -1
            for tried in (tilt + way * AHEAD, tilt):
                if alone.stands(self._built[cup] + tried + way * LEEWAY):
                    self.steady[cup] = min(least, tried), max(most, tried)
                    return True
        return False

    def _piles_beside(self, cup: int) -> list[tuple[int, Spot]]:
        """The pieces of neighbouring piles that reach over this cup, in this cup's frame."""
        contents, structure, pile = self._contents, self._pieces.structure, []
        for other in (cup - 1, cup + 1):
            if 0 <= other < len(contents.spots) and cup in contents.overhung(other):
                origin, angle = spot_in(structure[cup + 1], *structure[other + 1])
                for piece, spot in contents.spots[other].items():
                    pile.append((piece, Spot(origin + spot.position * cmath.rect(1.0, angle), angle + spot.angle)))
        return pile


def room_of(alone: LoneCup, cup_angle: float) -> Tilts:
    """How far the loose pile of a lone cup is found to stand on either side of this angle, if it rests there."""
    below, above = alone.stands(cup_angle - AHEAD - LEEWAY), alone.stands(cup_angle + AHEAD + LEEWAY)
    return AHEAD if below else SURE, AHEAD if above else SURE
