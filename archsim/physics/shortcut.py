"""The `fast` accuracy: motion that cannot fell the arch is not stepped in the whole world."""

from archsim.physics.accuracy import Solver
from archsim.physics.bodies.lone_cup import LoneCup
from archsim.physics.bodies.pieces import Pieces
from archsim.statics.balance import Loads, Statics

# A swing is safe with this share of the arch's own weight as margin throughout. Less risks skipping a collapse.
SAFE_MARGIN = 0.008
SAFE_SLIP_CM = 0.25  # statics does not follow slips, so it is not trusted once a block has moved further
# A piece that leaves a cup leaning this far (radians) drops to the table, so it weighs for only part of a swing.
SHEER, PASSING_SHARE = 1.0, 0.5


class Shortcut:
    def __init__(self, pieces: Pieces, statics: Statics, solver: Solver) -> None:
        self._pieces, self._statics, self._solver = pieces, statics, solver
        self._structure, self._contents = pieces.structure, pieces.contents
        self._safe_g = SAFE_MARGIN * float(statics.empty.masses.sum())
        self._lone_cups: dict[int, LoneCup] = {}

    def settle(self, piece: int) -> bool:
        """Step a released piece in its cup alone. If the rest of the toy could matter, change nothing."""
        contents, pieces = self._contents, self._pieces
        cup = contents.owners[piece]
        if cup in pieces.open:
            return False
        pile = [(other, spot) for other, spot in contents.spots[cup].items() if other != piece]
        if cup not in self._lone_cups or not self._lone_cups[cup].can_grow_into(pile):
            self._lone_cups[cup] = LoneCup(contents.geometry, cup, self._solver)
        landing = self._lone_cups[cup].drop(pile, piece, contents.spots[cup][piece], self._structure.blocks[cup].angle)
        if landing is None:
            return False
        spot, stays = landing
        inside = contents.geometry.blocks[cup].holds(spot.position)
        beside = cup + (1 if spot.position.real > 0 else -1)
        if not inside and 0 <= beside < len(contents.spots) and contents.heaped(beside):
            return False
        if not stays:
            # A miss may weigh on the neighbour until it is fetched, and that must be safe too.
            mass, release = contents.geometry.piece_masses[piece], contents.spots[cup][piece].position
            share = PASSING_SHARE if abs(self._structure.blocks[cup].angle) > SHEER else 1.0
            moved = [(cup, -mass, release), (cup, share * mass, spot.position)]
            if self._safe_rest(self._statics.adding(pieces.loads(self._statics), moved)) is None:
                return False
            contents.take(piece)
            return True
        contents.put(piece, cup, spot)
        if reached := contents.overhung(cup):
            pieces.open_cups([cup, *reached])
        pieces.weigh(cup)
        return True

    def swing(self) -> bool:
        """Roll the toy to where its swing would end, if that swing is safe."""
        rest = self._safe_rest(self._pieces.loads(self._statics))
        if rest is not None:
            self._structure.roll_to(rest)
        return rest is not None

    def _safe_rest(self, loads: Loads) -> float | None:
        margin, swing = self._statics.swing_margin(loads, self._structure.base.angle)
        return swing.rest if margin > self._safe_g else None
