"""The `fast` accuracy: motion that cannot fell the arch is not stepped in the whole world."""

import math

from archsim.physics.bodies.lone_cup import LoneCup
from archsim.physics.collapse import GIVEN_WAY
from archsim.physics.stepper import WAIT_CAP_S, Stepper
from archsim.physics.toppling import AHEAD, room_of
from archsim.statics.balance import Statics, down_at
from archsim.statics.quick_loads import QuickLoads
from archsim.statics.rocker import Swing
from archsim.toy.position.contents import Spot

# A swing is safe with this share of the arch's own weight as margin throughout. Less risks skipping a collapse.
SAFE_MARGIN = 0.002
# A swing that outlasts the wait for rest goes on into the next move, and adds to that one's. The closed form may
# be a tenth out.
LONGEST_SWING_S = 0.9 * WAIT_CAP_S
MOST_SHIFTS = 4  # A pile that shifts changes the swing, which may shift another. After so many rounds it is stepped.
HALVINGS = 5  # An unsafe swing is halved this often to find its safe part. With fewer, more of it is stepped.
# Statics leaves out what a slip sets in motion, so it is not trusted once a block is this share of the arch's
# thickness out of place.
SAFE_SLIP = 0.12
# A piece that leaves a cup leaning this far (radians) drops to the table, so it weighs for only part of a swing.
SHEER, PASSING_SHARE = 1.0, 0.5
TUMBLING = 1.3  # A piece that drops into the next cup counts this many times its mass, as it also kicks the rocker.


class Shortcut:
    """Settles piles in their cups alone, and rolls the base by statics, wherever the arch is safe throughout."""

    def __init__(self, stepper: Stepper) -> None:
        self._pieces, self._piles, self._statics = stepper.pieces, stepper.piles, stepper.statics
        self._structure, self._contents, self._geometry = stepper.structure, stepper.pieces.contents, stepper.geometry
        self._arch_g = stepper.arch_g
        self._safe_g = SAFE_MARGIN * self._arch_g
        self._loads: QuickLoads | None = None  # They leave out a piece that has yet to settle.

    def forget(self) -> None:
        """Drop the running loads, because pieces have moved without the shortcut."""
        self._loads = None

    def settle(self, piece: int) -> bool:
        """Step a released piece in its cup alone. If the rest of the toy could matter, change nothing."""
        contents, geometry = self._contents, self._geometry
        cup = contents.owners[piece]
        pile = dict(contents.spots[cup])
        release, angle, tilt = pile.pop(piece), self._structure[cup + 1][1], self._structure.tilt
        if self._loads is None:
            self._loads = self._count_loads()
            self._loads.add(cup, -geometry.piece_masses[piece], release.position)
        loads, mass = self._loads, geometry.piece_masses[piece]
        with self._piles.alone(cup, pile.items()) as alone:
            if (landing := alone.drop(piece, release, angle)) is None:
                return False
            spot, stays = landing
            jolt_g = self._jolt_g(mass, ((spot.position - release.position) / down_at(angle)).real)
            if self._meets_heap(cup, spot) or (jolt_g > self._safe_g and not loads.has_margin(jolt_g, tilt)):
                return False
            if not stays:
                return self._miss(loads, piece, spot, angle)
            alone.loosen(len(pile))  # It was held still, and must now bear the new piece.
            room, moved = room_of(alone, angle), {piece: spot}
            if pile and room != (AHEAD, AHEAD) and not alone.stands(angle):
                if not (moved := self._settled(alone, cup, [*pile, piece], angle)):
                    return False
                room = room_of(alone, angle)
        self._piles.rests(cup, tilt, room)
        loads.add(cup, mass, release.position)
        self._move(loads, cup, moved)
        return True

    def swing(self) -> bool:
        """Roll the toy to where its swing would end, if that swing is safe. If not, only as far as it is."""
        loads = self._loads = self._loads or self._count_loads()
        tilt = self._structure.tilt
        if not _dies_away(loads, tilt):
            return False
        for _ in range(MOST_SHIFTS):
            swing = loads.swing(tilt)
            safe = self._is_safe(loads, tilt, swing)
            end = swing.furthest if safe else self._safe_part(loads, tilt, swing)
            if end == tilt:
                return safe
            unsteady = self._piles.unsteady(end, loads.felt_tilt(end) - end)
            if safe and not unsteady:
                unsteady = self._piles.unsteady(swing.rest)  # one that has shifted may roll back
            if not unsteady:
                self._structure.roll_to(swing.rest if safe else end)
                if not safe:
                    self._structure.catch_up(math.copysign(loads.rolling_speed(tilt, end), end - tilt))
                return safe
            if not all(self._shift(loads, cup, felt) for cup, felt in unsteady.items()):
                break
        return False

    def _miss(self, loads: QuickLoads, piece: int, spot: Spot, angle: float) -> bool:
        """Take off a piece that has left its cup. It may weigh on the neighbour until then, which must be safe too."""
        cup, tilt = self._contents.owners[piece], self._structure.tilt
        mass, loads, way = self._geometry.piece_masses[piece], loads.copy(), 1 if spot.position.real > 0 else -1
        if 0 <= cup + way < len(self._geometry.blocks):
            further = self._geometry.blocks[cup + way]
            loads.add(cup + way, TUMBLING * mass, complex(way * further.floor_half_width, further.height / 2))
        else:
            loads.add(cup, (PASSING_SHARE if abs(angle) > SHEER else 1.0) * mass, spot.position)
        if not (_dies_away(loads, tilt) and self._is_safe(loads, tilt, loads.swing(tilt))):
            return False
        self._contents.take(piece)
        return True

    def _shift(self, loads: QuickLoads, cup: int, tilt: float) -> bool:
        """Let a pile slide or topple in its cup alone, at this tilt. If the rest could matter, change nothing."""
        pile = self._contents.spots[cup]
        with self._piles.alone(cup, pile.items()) as alone:
            alone.loosen(len(pile))
            moved = self._settled(alone, cup, list(pile), self._geometry.blocks[cup].angle + tilt)
        if not moved:
            return False
        self._move(loads, cup, moved)
        self._piles.rests(cup, tilt)
        return True

    def _settled(self, alone: LoneCup, cup: int, pile: list[int], angle: float) -> dict[int, Spot]:
        """Where the loose pieces come to rest. It is empty unless they all do so in this cup."""
        spots, stayed = alone.settle(angle) or ([], False)
        if not stayed or any(self._meets_heap(cup, spot) for spot in spots):
            return {}
        return dict(zip(pile, spots, strict=True))

    def _meets_heap(self, cup: int, spot: Spot) -> bool:
        """Whether a piece has gone over the rim towards a pile that stands above it, which a lone cup leaves out."""
        beside = cup + (1 if spot.position.real > 0 else -1)
        outside = not self._geometry.blocks[cup].holds(spot.position)
        return outside and 0 <= beside < len(self._geometry.blocks) and self._contents.heaped(beside)

    def _move(self, loads: QuickLoads, cup: int, spots: dict[int, Spot]) -> None:
        contents, pieces = self._contents, self._pieces
        for piece, spot in spots.items():
            mass = self._geometry.piece_masses[piece]
            loads.add(cup, -mass, contents.spots[cup][piece].position)
            loads.add(cup, mass, spot.position)
            contents.put(piece, cup, spot)
            if cup in pieces.open:
                pieces.set_free(piece)
        if reached := contents.overhung(cup):
            pieces.open_cups([cup, *reached])
        pieces.weigh(cup)

    def _safe_part(self, loads: QuickLoads, tilt: float, swing: Swing) -> float:
        """The tilt up to which an unsafe swing need not be stepped."""
        safe, unsafe = tilt, swing.furthest
        if unsafe != tilt and loads.has_margin(self._safe_g, loads.felt_tilt(tilt)):
            for _ in range(HALVINGS):
                middle = (safe + unsafe) / 2
                has_margin = loads.has_margin(self._safe_g, loads.felt_tilt(middle))
                safe, unsafe = (middle, unsafe) if has_margin else (safe, middle)
        return safe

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


def _dies_away(loads: QuickLoads, tilt: float) -> bool:
    return loads.swing_s(tilt) < LONGEST_SWING_S
