"""The pieces on the toy: free bodies while they may move, folded into their cup while they rest."""

import cmath
from collections.abc import Iterable
from typing import NamedTuple

import pymunk

from archsim.physics.bodies import shapes
from archsim.physics.bodies.one_body import BodyValues, set_values, values_of
from archsim.physics.bodies.space import ANGLE, BodyReadings, X, Y
from archsim.physics.bodies.structure import Structure
from archsim.statics.balance import Loads, Statics
from archsim.toy.position.contents import Contents, Spot, spot_in
from archsim.toy.position.placing import is_near
from archsim.toy.shape.plane import Floats, distance_to, moved

# A piece that moves less than this against its cup, in cm, for `STILL_TICKS` ticks is at rest.
STILL_CM = 0.01
STILL_TICKS = 2


class _FreePiece(NamedTuple):
    """A free piece, and what it takes to follow it."""

    piece: int
    row: int  # in a reading
    cup: int
    radius: float


class PiecesSnapshot(NamedTuple):
    spots: tuple[tuple[int, int, Spot], ...]  # piece, cup and spot; each cup's in the order in which they came
    open: frozenset[int]
    free: tuple[tuple[int, BodyValues], ...]
    still: bool


class Pieces:
    """A cup is either open, with walls in the space and its pieces free, or shut, with neither."""

    def __init__(self, structure: Structure, contents: Contents, fold: bool) -> None:
        self.structure, self.contents, self._fold = structure, contents, fold
        self.geometry, self._space = structure.geometry, structure.space
        self.open: set[int] = set()
        self.ballast = (0, 0.0, 0j)  # a block, the grams that a test puts on it, and their place in its frame
        self.free: dict[int, pymunk.Body] = {}
        self.still = True
        self.in_hand: int | None = None  # its body is in the space, but no cup carries it
        self._made: dict[int, tuple[pymunk.Body, list[pymunk.Shape]]] = {}
        self._walls: dict[int, list[pymunk.Shape]] = {}
        self._known_index: list[_FreePiece] | None = None
        self._anchor: list[Spot] | None = None
        self._still_ticks = 0

    def open_cups(self, cups: Iterable[int]) -> None:
        for cup in cups:
            if cup in self.open or not 0 <= cup < len(self.structure.blocks):
                continue
            self.open.add(cup)
            if cup not in self._walls:
                friction = self.geometry.toy.play.piece_friction
                self._walls[cup] = shapes.walls(self.geometry.blocks[cup], self.structure.blocks[cup], friction)
            self._space.add_shapes(shapes.FIRST_WALL + shapes.WALLS_PER_CUP * cup, self._walls[cup])
            if self.contents.spots[cup]:
                self.weigh(cup)
            for piece in self.contents.spots[cup]:
                self.set_free(piece)

    def open_all(self) -> None:
        self.open_cups(range(len(self.structure.blocks)))

    def set_free(self, piece: int) -> None:
        """Put the body of a piece of an open cup at its spot, moving as the cup does."""
        cup = self.contents.owners[piece]
        spot, holder = self.contents.spots[cup][piece], self.structure.blocks[cup]
        body = self._body_for(piece)
        local = (spot.position.real, spot.position.imag)
        body.angle, body.position = holder.angle + spot.angle, holder.local_to_world(local)
        body.angular_velocity, body.velocity = holder.angular_velocity, holder.velocity_at_local_point(local)
        if piece not in self.free:
            self.free[piece] = self._enter(piece)

    def pick_up(self, piece: int, position: complex, angle: float) -> pymunk.Body:
        """Bring a piece from the pool to this pose; one that is on the arch is taken up where it lies."""
        self.in_hand = piece
        if piece in self.contents.owners:
            self.open_cups([self.contents.owners[piece]])
            self.contents.take(piece)
            self._disturb()
            return self.free.pop(piece)
        body = self._body_for(piece)
        body.angle, body.position = angle, (position.real, position.imag)
        body.angular_velocity, body.velocity = 0, (0, 0)
        return self._enter(piece)

    def open_around_hand(self, travel_cm: float) -> None:
        """Open every cup that the held piece could touch, or push a piece into, if it went this far."""
        assert self.in_hand is not None
        at = self._body_for(self.in_hand).position
        reach = travel_cm + 3 * max(shape.radius for shape in self.geometry.shapes)
        for cup, body in enumerate(self.structure.blocks):
            if (
                cup not in self.open
                and distance_to(self.contents.edges(cup), complex(*body.world_to_local(at))) < reach
            ):
                self.open_cups([cup, *self.contents.overhung(cup)])

    def let_go(self, cup: int, anywhere: bool = False) -> bool:
        """Open the hand, and say whether the piece stays. Out of this cup's reach it is put away instead."""
        piece, self.in_hand = self.in_hand, None
        assert piece is not None
        self.note_spots(self._space.read())
        self.free[piece] = self._body_for(piece)
        self._disturb()
        spot = self._spot_in(cup, piece)
        if not (anywhere or is_near(self.contents, cup, spot.position)):
            self._remove_body(piece)
            return False
        self.open_cups([cup])
        self.contents.put(piece, cup, spot)
        return True

    def take(self, piece: int) -> None:
        cup = self.contents.owners[piece]
        self.contents.take(piece)
        if piece in self.free:
            self._remove_body(piece)
        self.weigh(cup)
        self._disturb()

    def weigh(self, cup: int) -> None:
        """Give a cup's body the mass that it carries."""
        geometry = self.geometry
        riders = []
        if cup not in self.open:
            for piece, spot in self.contents.spots[cup].items():
                mass = geometry.piece_masses[piece]
                riders.append((mass, spot.position, mass * geometry.shapes[piece].gyration_squared))
        self.structure.burden(cup, riders)

    def loads(self, statics: Statics) -> Loads:
        loads, (_, grams, _) = statics.loads(self.contents), self.ballast
        return statics.adding(loads, [self.ballast]) if grams else loads

    def watch(self, table: BodyReadings) -> None:
        """Follow the free pieces after a tick, and settle them once they are still."""
        if not self.free:
            if not self.still and self.in_hand is None:
                self.settle(table)
            return
        index = self._index()
        spots = [_spot(table[cup + 1], table[row]) for _, row, cup, _ in index]
        if self._anchor is not None and all(
            shift_cm(before, now, followed.radius) < STILL_CM
            for before, now, followed in zip(self._anchor, spots, index, strict=True)
        ):
            self._still_ticks += 1
            if self._still_ticks >= STILL_TICKS and not self.still and self.in_hand is None:
                self.settle(table)
            return
        self._anchor, self._still_ticks, self.still = spots, 0, False
        if self._fold:
            self._open_ahead(index, spots)
        for piece, row, _, radius in index:
            if table[row][Y] < radius:
                self.take(piece)

    def note_spots(self, table: BodyReadings) -> None:
        """Bring the contents up to date with where the free pieces are."""
        for piece, row, cup, _ in self._index():
            self.contents.put(piece, cup, _spot(table[cup + 1], table[row]))

    def settle(self, table: BodyReadings) -> None:
        """Decide which cup carries each free piece, drop those that none does, and fold what can be."""
        self.note_spots(table)
        blocks, contents = self.geometry.blocks, self.contents
        outside = [
            piece
            for piece in self.free
            if not blocks[cup := contents.owners[piece]].holds(contents.spots[cup][piece].position)
        ]
        if outside:
            self._rehome(outside)
        self.shut_cups()
        self.still = True

    def shut_cups(self) -> None:
        """A pile that reaches over a joint stays free: folded, it would glue two cups together."""
        if not self._fold:
            return
        needed = set()
        for cup in self.open:
            if reached := self.contents.overhung(cup):
                needed |= {cup, *reached}
        for cup in sorted(self.open - needed):
            self.open.remove(cup)
            self._space.remove_shapes(self._walls[cup])
            for piece in self.contents.spots[cup]:
                self._remove_body(piece)
            if self.contents.spots[cup]:
                self.weigh(cup)
        self.open_cups(sorted(needed))

    def write_poses(self, table: BodyReadings, rows: Floats) -> None:
        """Fill in x, y and angle (radians) for each piece on the toy."""
        known = {}
        for cup, spots in enumerate(self.contents.spots):
            angle, x, y = table[cup + 1]
            turn = cmath.rect(1.0, angle)
            for piece, spot in spots.items():
                if piece not in self.free:
                    offset = spot.position * turn
                    known[piece] = x + offset.real, y + offset.imag, angle + spot.angle
        for piece, row, _, _ in self._index():
            angle, x, y = table[row]
            known[piece] = x, y, angle
        if known:
            rows[list(known)] = list(known.values())
        if self.in_hand is not None:
            body = self._body_for(self.in_hand)
            rows[self.in_hand] = *body.position, body.angle

    def renewed_bodies(self) -> list[pymunk.Body]:
        """The free bodies, for a new space. How long they have been still is forgotten."""
        self._known_index, self._anchor, self._still_ticks = None, None, 0
        return [*self.free.values(), *([] if self.in_hand is None else [self._body_for(self.in_hand)])]

    def snapshot(self) -> PiecesSnapshot:
        spots = tuple((piece, cup, spot) for cup, own in enumerate(self.contents.spots) for piece, spot in own.items())
        free = tuple((piece, values_of(body)) for piece, body in self.free.items())
        return PiecesSnapshot(spots, frozenset(self.open), free, self.still)

    def clear(self) -> None:
        for piece in list(self.free):
            self._remove_body(piece)
        for piece in list(self.contents.owners):
            self.contents.take(piece)
        for cup in self.open:
            self._space.remove_shapes(self._walls[cup])
        self.open.clear()

    def restore(self, snapshot: PiecesSnapshot) -> None:
        """Put the snapshot's pieces on an empty toy. The masses of folded pieces are restored with the blocks."""
        self.open_cups(sorted(snapshot.open))
        for piece, cup, spot in snapshot.spots:
            self.contents.put(piece, cup, spot)
        for piece, values in snapshot.free:
            self.set_free(piece)
            set_values(self.free[piece], values)
        self.still = snapshot.still

    def _rehome(self, pieces: list[int]) -> None:
        pressing = self._space.pressing_pairs()
        owners = self.contents.owners
        carried = {piece: owners[piece] for piece in self.free if piece not in pieces}
        undecided = list(pieces)
        # Piles are decided from the bottom up, as a piece may rest on others alone.
        while found := {
            piece: cup for piece in undecided if (cup := self._carrier(piece, pressing, carried)) is not None
        }:
            carried |= found
            undecided = [piece for piece in undecided if piece not in found]
        for piece in pieces:
            if piece in undecided:
                self.take(piece)
            elif carried[piece] != owners[piece]:
                self.contents.put(piece, carried[piece], self._spot_in(carried[piece], piece))
                self._known_index = self._anchor = None

    def _carrier(self, piece: int, pressing: set[tuple[int, int]], carried: dict[int, int]) -> int | None:
        body, home, blocks = self.free[piece].id, self.contents.owners[piece], self.structure.blocks
        cups = sorted(self.open)
        touched = [cup for cup in cups if (body, blocks[cup].id) in pressing]
        if home in touched or (touched and self._hangs_at_home(piece)):
            return home
        for cup in cups:
            if self.geometry.blocks[cup].holds(self._spot_in(cup, piece).position):
                return cup
        touched += sorted(cup for other, cup in carried.items() if (body, self.free[other].id) in pressing)
        return home if home in touched else next(iter(touched), None)

    def _hangs_at_home(self, piece: int) -> bool:
        """Whether a piece hooks over its own cup's rim. Two cups share that rim, so it may press on either wall."""
        home = self.contents.owners[piece]
        corners = moved(self.geometry.shapes[piece].outline, *self.contents.spots[home][piece])
        return self.geometry.blocks[home].is_straddled(corners)

    def _spot_in(self, cup: int, piece: int) -> Spot:
        holder, body = self.structure.blocks[cup], self.free[piece]
        return _spot([holder.angle, *holder.position], [body.angle, *body.position])

    def _open_ahead(self, index: list[_FreePiece], spots: list[Spot]) -> None:
        """Open the cups that a piece may reach in the next tick."""
        if any(spot.position.imag < 0 for spot in spots):
            self.open_all()
        for (_, _, cup, radius), (position, _) in zip(index, spots, strict=True):
            block = self.geometry.blocks[cup]
            side = position.real / block.hull.item(2).real
            if position.imag + radius > block.low_rim or abs(side) > 1:
                reach = 1 if abs(side) < 1 else 2 if abs(side) < 1.5 else len(self.structure.blocks)
                self.open_cups(range(cup - reach, cup) if side < 0 else range(cup + 1, cup + reach + 1))

    def _body_for(self, piece: int) -> pymunk.Body:
        if piece not in self._made:
            self._made[piece] = shapes.piece(self.geometry, piece)
        return self._made[piece][0]

    def _enter(self, piece: int) -> pymunk.Body:
        body, outline = self._made[piece]
        self._space.add_body(body)
        self._space.add_shapes(shapes.piece_number(self.geometry, piece), outline)
        self._disturb()
        return body

    def _remove_body(self, piece: int) -> None:
        body, outline = self._made[piece]
        self._space.remove_shapes(outline)
        self._space.pymunk.remove(body)
        del self.free[piece]
        self._known_index = self._anchor = None

    def _disturb(self) -> None:
        self._known_index, self._anchor, self.still = None, None, False

    def _index(self) -> list[_FreePiece]:
        """Removing a body reorders pymunk's list, so rows are looked up afresh after any change."""
        if self._known_index is None:
            ids, owners = self._space.body_ids() if self.free else [], self.contents.owners
            self._known_index = [
                _FreePiece(piece, ids.index(body.id), owners[piece], self.geometry.shapes[piece].radius)
                for piece, body in self.free.items()
            ]
        return self._known_index


def shift_cm(before: Spot, after: Spot, radius: float) -> float:
    """The furthest that any corner of a piece of this radius can have moved."""
    return abs(after.position - before.position) + abs(after.angle - before.angle) * radius


def _spot(cup: list[float], piece: list[float]) -> Spot:
    return spot_in((complex(cup[X], cup[Y]), cup[ANGLE]), complex(piece[X], piece[Y]), piece[ANGLE])
