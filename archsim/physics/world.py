"""The toy on its table, and the things that can be done to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from archsim.base import arguments
from archsim.base.errors import IllegalAction, InputError, brief, counted
from archsim.base.interrupts import uninterrupted
from archsim.base.notebook import Pictured
from archsim.physics.accuracy import AFTER_SHORTCUT, ON_SUPPORTS, Solver, off_supports, solver_for
from archsim.physics.collapse import Collapse
from archsim.physics.falling import LONGEST_FALL_S, falling
from archsim.physics.fitting import check_masses, fitted, for_length, iterations_for, world_scale
from archsim.physics.shortcut import SAFE_SLIP, Shortcut
from archsim.physics.simulator import Motion, Rest, finish
from archsim.physics.stepper import WAIT_CAP_S, Stepper, StepperSnapshot
from archsim.rules.rulings import TODAY
from archsim.statics.balance import Loads, Statics
from archsim.statics.faces import block_places
from archsim.statics.thrust import Thrust
from archsim.toy.geometry import Geometry, geometry_of
from archsim.toy.position.contents import Contents
from archsim.toy.position.paths import HandPath
from archsim.toy.position.placing import Frame, check_free, checked_release, release_spot
from archsim.toy.position.poses import Poses, placed
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import ToyLike, as_toy

MAX_BUMP_CM_S = 1000
MAX_WAIT_S = 86_400


@dataclass(frozen=True, eq=False)
class WorldSnapshot:
    """A world as plain data, which nothing ever changes."""

    toy: Toy
    solver: Solver
    stepper: StepperSnapshot
    set_up: Rest
    released: tuple[int, ...]
    emptied: frozenset[int]
    at_rest: bool
    stale: bool


class World(Pictured):
    """A built arch with its supports taken out. If it could not stand, `collapse` says why."""

    def __init__(self, toy: ToyLike = None, accuracy: str | Solver = "standard") -> None:
        self._build(as_toy(toy), solver_for(accuracy))
        if known := _stored_set_up(self.geometry, self.solver):
            self._become(known[0])
        else:
            finish(self._taking_out_supports())
            known.append(self.snapshot())

    @classmethod
    def from_poses(
        cls, toy: ToyLike, poses: Poses, owners: Mapping[int, int], accuracy: str | Solver = "standard"
    ) -> Self:
        """A world at rest in this position. Unlike a copy, it will not follow the original bit for bit."""
        world = cls.__new__(cls)
        world._build(as_toy(toy), solver_for(accuracy))
        _check_position(world.toy, poses, owners)
        world._stepper.take_position(poses, owners)
        return world

    @classmethod
    def from_snapshot(cls, snapshot: WorldSnapshot) -> Self:
        world = cls.__new__(cls)
        world.restore(snapshot)
        return world

    def _build(self, toy: Toy, solver: Solver) -> None:
        """Every way to make a world starts here, with the empty arch as built."""
        check_masses(toy)
        geometry = geometry_of(toy)
        solver = fitted(solver, geometry)
        self._stepper = stepper = Stepper(toy, solver, world_scale(geometry))
        self.toy, self.solver, self.geometry = toy, solver, geometry
        self.set_up = Rest(None, True, 0.0)  # how taking the supports out ended
        self._shortcut = Shortcut(stepper) if solver.shortcut else None
        self._released: list[int] = []  # let go, but not yet stepped
        self._emptied: set[int] = set()  # cups that lost pieces since the last step
        self._at_rest = True
        self._stale = False  # the contact forces are those from before a shortcut
        self._under_way = False  # stepping may simply go on: it has not come to rest, and nothing was done since

    def copy(self) -> Self:
        """An independent world. From its next action on, it moves as this one would, bit for bit."""
        return self.from_snapshot(self.snapshot())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_snapshot, (self.snapshot(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        condition = f"fallen: {self.collapse.describe()}" if self.collapse else f"tilt {self.tilt_deg:z.1f}°"
        return (
            f"<World: {len(self.geometry.blocks)} blocks, {counted(len(self.contents.owners), 'piece')}, {condition}>"
        )

    def snapshot(self) -> WorldSnapshot:
        return WorldSnapshot(
            self.toy,
            self.solver,
            self._stepper.snapshot(),
            self.set_up,
            tuple(self._released),
            frozenset(self._emptied),
            self._at_rest,
            self._stale,
        )

    @uninterrupted()
    def restore(self, snapshot: WorldSnapshot) -> None:
        self._build(snapshot.toy, snapshot.solver)
        self._become(snapshot)

    def start_again(self) -> None:
        """Go back to the end of the set-up, with the same bodies. It does not work once a fall has been played out."""
        self._stepper.clear()
        self._become((_stored_set_up(self.geometry, self.solver) or [World(self.toy, self.solver).snapshot()])[0])
        self._under_way = False
        if self._shortcut:
            self._shortcut.forget()

    def _become(self, snapshot: WorldSnapshot) -> None:
        self._stepper.restore(snapshot.stepper)
        self._released, self._emptied = list(snapshot.released), set(snapshot.emptied)
        self.set_up, self._at_rest, self._stale = snapshot.set_up, snapshot.at_rest, snapshot.stale

    @property
    def collapse(self) -> Collapse | None:
        return self._stepper.collapse

    @collapse.setter
    def collapse(self, collapse: Collapse | None) -> None:
        self._stepper.collapse = collapse

    @property
    def watched(self) -> bool:
        """Whether motions pause often enough to be filmed. The steps are the same."""
        return self._stepper.watched

    @watched.setter
    def watched(self, watched: bool) -> None:
        self._stepper.watched = watched

    @property
    def contents(self) -> Contents:
        return self._stepper.pieces.contents

    @property
    def time_s(self) -> float:
        """Simulated time so far."""
        return self._stepper.time_s

    @property
    def owners(self) -> dict[int, int]:
        """The compartment that carries each piece on the arch."""
        return self._stepper.owners

    @property
    def tilt_deg(self) -> float:
        return self._stepper.tilt_deg

    def poses(self) -> Poses:
        return self._stepper.poses()

    def frames(self) -> list[Frame]:
        """The position and the angle in radians of the base, and then of each block."""
        structure = self._stepper.structure
        return [structure[row] for row in range(len(self.geometry.blocks) + 1)]

    def loads(self) -> Loads:
        return self._stepper.loads()

    def thrust(self) -> Thrust:
        """The static margin and thrust line of the blocks as they lie, in the table's frame."""
        poses = self.poses()
        statics = Statics(self.geometry, block_places(self.geometry, poses))
        found = statics.thrust(statics.loads(self.contents), self._stepper.structure.tilt)
        line = placed(found.line[:, 0] + 1j * found.line[:, 1], poses.base)
        return replace(found, line=np.column_stack([line.real, line.imag]))

    def place(
        self,
        piece: int,
        compartment: int,
        across_cm: float = 0.0,
        up_cm: float | None = None,
        angle_deg: float = 0.0,
        lower: bool = True,
    ) -> None:
        """Let a piece go, at a position and angle in the compartment's frame.

        `across_cm` is rightwards of its axis and `up_cm` is from its underside; None starts clear of the
        pile. With `lower` the piece is first eased in until it touches.
        """
        self._check_hand_free()
        piece = _index("piece", piece, len(self.geometry.shapes))
        compartment = _index("compartment", compartment, len(self.geometry.blocks))
        release = checked_release(across_cm, up_cm, angle_deg, lower)
        if piece in self.contents.owners:
            raise IllegalAction(f"Piece {piece} is already on the arch.")
        frames = self._stepper.structure
        self.contents.put(piece, compartment, release_spot(self.contents, frames, piece, compartment, *release))
        self._released.append(piece)
        self._disturb()

    def hold(self, piece: int, compartment: int, path: Any, longest_s: float = TODAY.longest_hold_s) -> None:
        """Take a piece in a soft grip that follows a path of (t_s, x_cm, y_cm, angle_deg) in the table's frame.

        A piece from the pool appears at the first point; one on the arch is taken up where it lies. After the last
        point, or `longest_s`, the hand opens. A piece that is then out of the compartment's reach is put away.
        """
        self._check_hand_free()
        piece = _index("piece", piece, len(self.geometry.shapes))
        compartment = _index("compartment", compartment, len(self.geometry.blocks))
        way, longest_s = HandPath.of(path), arguments.real(longest_s, "longest_s", 0, MAX_WAIT_S)
        position, angle = way.at(0)
        if piece not in self.contents.owners:
            check_free(self.contents, self._stepper.structure, piece, position, angle)
        elif abs(position - complex(*self.poses().pieces[piece, :2])) > self.toy.play.reach_cm:
            raise IllegalAction(f"Piece {piece} is on the arch, so its path must start where it lies.")
        self._let_go()
        self._disturb()
        self._stepper.take_up(piece, compartment, way, longest_s)
        self._at_rest = False

    def take_out(self, pieces: Iterable[int]) -> None:
        """Lift these pieces off the arch, all at once."""
        self._check_hand_free()
        count = len(self.geometry.shapes)
        leaving = list(dict.fromkeys(_index("piece", piece, count) for piece in arguments.listed(pieces, "pieces")))
        for piece in leaving:
            if piece not in self.contents.owners:
                raise IllegalAction(f"Piece {piece} is not on the arch.")
        self._let_go()
        for piece in leaving:
            self._emptied.add(self.contents.owners[piece])
            self._stepper.pieces.take(piece)
        # What lay on or against them must be free to move.
        self._stepper.pieces.open_cups(cup for cup in sorted(self._emptied) if self.contents.spots[cup])
        self._disturb()

    def bump(self, speed_cm_s: float) -> None:
        """Knock the table sideways: it reaches this speed (positive: rightwards) and stops, in 0.1 s."""
        self._check_standing()
        if not arguments.is_real(speed_cm_s, -MAX_BUMP_CM_S, MAX_BUMP_CM_S):
            raise IllegalAction(
                f"A bump of {brief(speed_cm_s)} cm/s is not possible. Allowed: {-MAX_BUMP_CM_S} to {MAX_BUMP_CM_S}."
            )
        self._stepper.bump(float(speed_cm_s))
        self._disturb()

    def wait_for_rest(self, cap_s: float | None = None) -> Rest:
        """Step until all is at rest, the arch has fallen or the cap is reached: by default, 15 s after any hold."""
        if cap_s is None:
            finish(self._holding())
            cap_s = WAIT_CAP_S * self._stepper.space.pace
        return finish(self.coming_to_rest(arguments.real(cap_s, "cap_s", 0, MAX_WAIT_S)))

    def advance(self, seconds: float) -> Collapse | None:
        """Step for this long, or until the arch has fallen. Short calls add up to the same motion as one long one."""
        seconds = arguments.real(seconds, "seconds", 0, MAX_WAIT_S)
        if not self.collapse:
            self._get_under_way()
            self._stepper.run_for(seconds)
        return self.collapse

    def setting_up(self) -> Motion[Rest]:
        """Start again from the empty arch on its supports, for a caller who wants to watch them come out."""
        watched = self.watched
        self._build(self.toy, self.solver)
        self.watched = watched
        return self._taking_out_supports()

    def coming_to_rest(self, cap_s: float | None = None) -> Motion[Rest]:
        """Step until rest or collapse. Without `cap_s`, pieces that still move at the end are counted as at rest."""
        if cap_s is None:
            yield from self._holding()
        if self.collapse:
            return Rest(self.collapse, False, 0.0)
        if self._cut_short():
            return Rest(None, True, 0.0)
        self._get_under_way()
        rest = yield from self._stepper.coming_to_rest(cap_s)
        self._at_rest, self._under_way = rest.settled, not rest.settled
        return rest

    def falling(self, seconds: float = LONGEST_FALL_S) -> Motion[None]:
        """Play a collapse out, with parts that bounce, until all has about stopped or for this long."""
        return falling(self._stepper, seconds)

    def _taking_out_supports(self) -> Motion[Rest]:
        """Hold the base, take the supports out one after the other, and let go."""
        stepper = self._stepper
        stepper.structure.put_in_supports()
        stepper.history.append(stepper.space.read())
        for side in (0, 1):
            stepper.space.warm_up(for_length(ON_SUPPORTS, self.toy.arch))
            yield from stepper.ticking()
            stepper.structure.take_out_support(side)
        stepper.space.warm_up(for_length(off_supports(self.solver), self.toy.arch))
        yield from stepper.ticking()
        stepper.begin()
        self._under_way = True
        self.set_up = yield from self.coming_to_rest()
        return self.set_up

    def _holding(self) -> Motion[None]:
        if self._stepper.hand:
            self._get_under_way()
            yield from self._stepper.holding()

    def _disturb(self) -> None:
        self._under_way = self._stepper.put_away = False

    def _get_under_way(self) -> None:
        if self._under_way:
            return
        self._let_go()
        self._emptied.clear()
        self._stepper.begin()
        self._stepper.renew()
        self._stepper.space.iterations = iterations_for(self.solver, self.contents, self._stepper.pieces.in_hand)
        if self._stale:
            self._stepper.space.warm_up(for_length(AFTER_SHORTCUT, self.toy.arch))
        self._at_rest, self._stale, self._under_way = False, False, True

    def _let_go(self) -> None:
        if self._shortcut:
            self._shortcut.forget()
            self._stepper.structure.catch_up()
        pieces = self._stepper.pieces
        for piece in self._released:
            cup = self.contents.owners[piece]
            pieces.open_cups([cup, *self.contents.overhung(cup)])
            if piece not in pieces.free:
                pieces.set_free(piece)
        self._released.clear()

    def _cut_short(self) -> bool:
        """Try to reach rest after one placement or one emptied cup without stepping the arch."""
        if not (self._shortcut and self._at_rest) or self._stepper.pushes:
            return False
        if self._stepper.slip_cm > SAFE_SLIP * self.geometry.thickness_cm:
            return False
        if len(self._released) + len(self._emptied) != 1 or any(self.contents.spots[cup] for cup in self._emptied):
            return False
        if self._released and not self._shortcut.settle(self._released[0]):
            return False
        self._released.clear()
        self._emptied.clear()
        self._stale = True
        return self._shortcut.swing()

    def _check_hand_free(self) -> None:
        self._check_standing()
        if self._stepper.hand:
            raise IllegalAction(f"The hand still holds piece {self._stepper.hand.piece}. Wait until it has let go.")

    def _check_standing(self) -> None:
        if self.collapse:
            raise IllegalAction("The arch has fallen.")


@lru_cache(maxsize=32)
def _stored_set_up(_geometry: Geometry, _solver: Solver) -> list[WorldSnapshot]:
    """The snapshot of this toy's set-up, once one has been stepped. Every set-up ends the same, so one will do."""
    return []


def _index(name: str, value: int, count: int) -> int:
    if not arguments.is_whole(value, 0, count - 1):
        known = f"they run from 0 to {count - 1}" if count else "a solid arch has none"
        raise IllegalAction(f"There is no {name} {brief(arguments.plain(value))}: {known}.")
    return int(value)


def _check_position(toy: Toy, poses: Poses, owners: Mapping[int, int]) -> None:
    blocks, pieces = toy.arch.blocks, len(toy.all_pieces)
    if not isinstance(poses, Poses) or (len(poses.blocks), len(poses.pieces)) != (blocks, pieces):
        raise InputError(f"These are not the poses of a toy with {blocks} blocks and {pieces} pieces.")
    if not isinstance(owners, Mapping):
        raise InputError(f"owners must give the compartment of each piece, as World.owners does, not {brief(owners)}.")
    for piece, cup in owners.items():
        _index("compartment", cup, blocks)
        if np.isnan(poses.pieces[_index("piece", piece, pieces)]).any():
            raise InputError(f"Piece {piece} has a compartment but no pose.")
