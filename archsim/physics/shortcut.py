"""The `fast` accuracy: motion that cannot fell the arch is not stepped in the whole world."""

import cmath
import math

from archsim.physics.accuracy import Solver
from archsim.physics.bodies import lone_cup
from archsim.physics.bodies.pieces import Pieces
from archsim.physics.collapse import GIVEN_WAY
from archsim.statics.balance import Statics, down_at
from archsim.statics.quick_loads import QuickLoads
from archsim.statics.rocker import Swing
from archsim.toy.position.contents import Spot, spot_in

# A swing is safe with this share of the arch's own weight as margin throughout. Less risks skipping a collapse.
SAFE_MARGIN = 0.002
HALVINGS = 5  # An unsafe swing is halved this often to find its safe part. With fewer, more of it is stepped.
# Statics leaves out what a slip sets in motion, so it is not trusted once a block is this share of the arch's
# thickness out of place.
SAFE_SLIP = 0.12
# A piece that leaves a cup leaning this far (radians) drops to the table, so it weighs for only part of a swing.
SHEER, PASSING_SHARE = 1.0, 0.5
TUMBLING = 1.3  # A piece that drops into the next cup counts this many times its mass, as it also kicks the rocker.


class Shortcut:
    """Settles a piece in its cup alone, and rolls the base by statics, wherever the arch is safe throughout."""

    def __init__(self, pieces: Pieces, statics: Statics, solver: Solver) -> None:
        self._pieces, self._statics, self._solver = pieces, statics, solver
        self._structure, self._contents, self._geometry = pieces.structure, pieces.contents, pieces.geometry
        self._arch_g = statics.arch_g
        self._safe_g = SAFE_MARGIN * self._arch_g
        self._loads: QuickLoads | None = None  # They leave out a piece that has yet to settle.

    def forget(self) -> None:
        """Drop the running loads, because pieces have moved without the shortcut."""
        self._loads = None

    def settle(self, piece: int) -> bool:
        """Step a released piece in its cup alone. If the rest of the toy could matter, change nothing."""
        contents, pieces, geometry = self._contents, self._pieces, self._geometry
        cup = contents.owners[piece]
        pile = [(other, spot) for other, spot in contents.spots[cup].items() if other != piece]
        if cup in pieces.open:
            pile += self._piles_beside(cup)
        release, angle = contents.spots[cup][piece], self._structure[cup + 1][1]
        landing = lone_cup.drop(geometry, self._solver, cup, angle, pile, piece, release)
        if landing is None:
            return False
        spot, stays = landing
        beside = cup + (1 if spot.position.real > 0 else -1)
        has_neighbour = 0 <= beside < len(contents.spots)
        if not geometry.blocks[cup].holds(spot.position) and has_neighbour and contents.heaped(beside):
            return False
        mass, fell_cm = geometry.piece_masses[piece], ((spot.position - release.position) / down_at(angle)).real
        if self._loads is None:
            self._loads = self._count_loads()
            self._loads.add(cup, -mass, release.position)
        loads, tilt, jolt_g = self._loads, self._structure.tilt, self._jolt_g(mass, fell_cm)
        if jolt_g > self._safe_g and not loads.has_margin(jolt_g, tilt):
            return False
        if not stays:
            # A miss may weigh on the neighbour until it is fetched, and that must be safe too.
            loads = loads.copy()
            if has_neighbour:
                further = geometry.blocks[beside]
                loads.add(
                    beside, TUMBLING * mass, complex((beside - cup) * further.floor_half_width, further.height / 2)
                )
            else:
                loads.add(cup, (PASSING_SHARE if abs(angle) > SHEER else 1.0) * mass, spot.position)
            if not self._is_safe(loads, tilt, loads.swing(tilt)):
                return False
            contents.take(piece)
            return True
        loads.add(cup, mass, spot.position)
        contents.put(piece, cup, spot)
        if cup in pieces.open:
            pieces.set_free(piece)
        if reached := contents.overhung(cup):
            pieces.open_cups([cup, *reached])
        pieces.weigh(cup)
        return True

    def swing(self) -> bool:
        """Roll the toy to where its swing would end, if that swing is safe. If not, only as far as it is."""
        loads = self._loads = self._loads or self._count_loads()
        tilt = self._structure.tilt
        swing = loads.swing(tilt)
        if self._is_safe(loads, tilt, swing):
            self._structure.roll_to(swing.rest)
            return True
        if swing.furthest != tilt and loads.has_margin(self._safe_g, loads.felt_tilt(tilt)):
            safe, unsafe = tilt, swing.furthest
            for _ in range(HALVINGS):
                middle = (safe + unsafe) / 2
                safe, unsafe = (
                    (middle, unsafe) if loads.has_margin(self._safe_g, loads.felt_tilt(middle)) else (safe, middle)
                )
            self._structure.roll_to(safe)
            self._structure.catch_up(math.copysign(loads.rolling_speed(tilt, safe), safe - tilt))
        return False

    def _piles_beside(self, cup: int) -> list[tuple[int, Spot]]:
        """The pieces of neighbouring piles that reach over this cup, in this cup's frame."""
        contents, own, pile = self._contents, self._structure[cup + 1], []
        for other in (cup - 1, cup + 1):
            if 0 <= other < len(contents.spots) and cup in contents.overhung(other):
                origin, angle = spot_in(own, *self._structure[other + 1])
                for piece, spot in contents.spots[other].items():
                    pile.append((piece, Spot(origin + spot.position * cmath.rect(1.0, angle), angle + spot.angle)))
        return pile

    def _count_loads(self) -> QuickLoads:
        """The loads on the blocks where they are now: a slip of a millimetre can move a swing's end by a degree."""
        places = self._structure.block_places()
        return QuickLoads.of(Statics(self._geometry, places) if places else self._statics, self._contents)

    def _is_safe(self, loads: QuickLoads, tilt: float, swing: Swing) -> bool:
        felt = (tilt,) if swing.furthest == tilt else map(loads.felt_tilt, swing.worst_tilts(tilt))
        return not swing.tips and loads.has_margin(self._safe_g, *felt)

    def _jolt_g(self, mass_g: float, fell_cm: float) -> float:
        """The margin that stops the arch before a joint gives way, once a piece has struck it."""
        energy = mass_g * max(fell_cm, 0) * mass_g / (mass_g + self._arch_g)
        return energy / (GIVEN_WAY * self._geometry.thickness_cm)
