"""The `fast` accuracy: motion that cannot fell the arch is not stepped in the whole world."""

import math

from archsim.physics.accuracy import Solver
from archsim.physics.bodies import lone_cup
from archsim.physics.bodies.pieces import Pieces
from archsim.physics.collapse import GIVEN_WAY
from archsim.statics.balance import Statics, down_at
from archsim.statics.rocker import Swing
from archsim.statics.tally import Tally

# A swing is safe with this share of the arch's own weight as margin throughout. Less risks skipping a collapse.
SAFE_MARGIN = 0.002
# A swing that is not safe is stepped from where this share is left. With less, its contacts have no time to settle.
LEAD_MARGIN, LEAD_HALVINGS = 0.005, 4
SAFE_SLIP_CM = 0.25  # statics does not follow slips, so it is not trusted once a block has moved further
# A piece that leaves a cup leaning this far (radians) drops to the table, so it weighs for only part of a swing.
SHEER, PASSING_SHARE = 1.0, 0.5


class Shortcut:
    def __init__(self, pieces: Pieces, statics: Statics, solver: Solver) -> None:
        self._pieces, self._statics, self._solver = pieces, statics, solver
        self._structure, self._contents, self._geometry = pieces.structure, pieces.contents, pieces.geometry
        self._arch_g = statics.arch_g
        self._safe_g = SAFE_MARGIN * self._arch_g
        self._known: Tally | None = None  # of all but a piece that has yet to settle

    def forget(self) -> None:
        """Pieces have moved by other means."""
        self._known = None

    def settle(self, piece: int) -> bool:
        """Step a released piece in its cup alone. If the rest of the toy could matter, change nothing."""
        contents, pieces, geometry = self._contents, self._pieces, self._geometry
        cup = contents.owners[piece]
        if cup in pieces.open:
            return False
        pile = [(other, spot) for other, spot in contents.spots[cup].items() if other != piece]
        release, angle = contents.spots[cup][piece], self._structure[cup + 1][1]
        landing = lone_cup.drop(geometry, self._solver, cup, angle, pile, piece, release)
        if landing is None:
            return False
        spot, stays = landing
        inside = geometry.blocks[cup].holds(spot.position)
        beside = cup + (1 if spot.position.real > 0 else -1)
        if not inside and 0 <= beside < len(contents.spots) and contents.heaped(beside):
            return False
        mass, fell_cm = geometry.piece_masses[piece], ((spot.position - release.position) / down_at(angle)).real
        if self._known is None:
            self._known = Tally.of(self._statics, contents)
            self._known.add(cup, -mass, release.position)
        tally, tilt, jolt_g = self._known, self._structure.tilt, self._jolt_g(mass, fell_cm)
        if jolt_g > self._safe_g and not tally.keeps(jolt_g, tilt):
            return False
        if not stays:
            # A miss may weigh on the neighbour until it is fetched, and that must be safe too.
            tally = tally.copy()
            tally.add(cup, (PASSING_SHARE if abs(angle) > SHEER else 1.0) * mass, spot.position)
            if not self._is_safe(tally, tilt, tally.swing(tilt)):
                return False
            contents.take(piece)
            return True
        tally.add(cup, mass, spot.position)
        contents.put(piece, cup, spot)
        if reached := contents.overhung(cup):
            pieces.open_cups([cup, *reached])
        pieces.weigh(cup)
        return True

    def swing(self) -> bool:
        """Roll the toy to where its swing would end, if that swing is safe. If not, only as far as it is."""
        tally = self._known = self._known or Tally.of(self._statics, self._contents)
        tilt = self._structure.tilt
        swing = tally.swing(tilt)
        if self._is_safe(tally, tilt, swing):
            self._structure.roll_to(swing.rest)
            return True
        lead_g = LEAD_MARGIN * self._arch_g
        if swing.furthest != tilt and tally.keeps(lead_g, tally.felt_tilt(tilt)):
            safe, unsafe = tilt, swing.furthest
            for _ in range(LEAD_HALVINGS):
                middle = (safe + unsafe) / 2
                safe, unsafe = (middle, unsafe) if tally.keeps(lead_g, tally.felt_tilt(middle)) else (safe, middle)
            self._structure.roll_to(safe)
            self._structure.catch_up(math.copysign(tally.rolling_speed(tilt, safe), safe - tilt))
        return False

    def _is_safe(self, tally: Tally, tilt: float, swing: Swing) -> bool:
        felt = (tilt,) if swing.furthest == tilt else map(tally.felt_tilt, swing.worst_tilts(tilt))
        return not swing.tips and tally.keeps(self._safe_g, *felt)

    def _jolt_g(self, mass_g: float, fell_cm: float) -> float:
        """The margin that stops the arch before a joint gives way, once a piece has struck it."""
        energy = mass_g * max(fell_cm, 0) * mass_g / (mass_g + self._arch_g)
        return energy / (GIVEN_WAY * self._geometry.toy.arch.thickness_cm)
