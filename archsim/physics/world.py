"""The toy on its table: things to do to it, and the loop that steps it to rest or collapse."""

import math
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np

from archsim.errors import IllegalAction, InputError, brief
from archsim.physics.accuracy import TICK_S, Solver, solver_for
from archsim.physics.bodies.pieces import Pieces
from archsim.physics.bodies.space import ANGLE, Space, X, Y
from archsim.physics.bodies.structure import Structure
from archsim.physics.collapse import Collapse, FallDetector
from archsim.physics.shortcut import SAFE_SLIP_CM, Shortcut
from archsim.physics.simulator import Motion, Rest, finish
from archsim.statics.balance import Loads, Statics, down_at
from archsim.statics.thrust import Thrust
from archsim.toy.contents import Contents
from archsim.toy.geometry import GRAVITY, geometry_of
from archsim.toy.model import Toy
from archsim.toy.placing import release_spot
from archsim.toy.plane import Floats
from archsim.toy.poses import Poses, placed
from archsim.toy.reading import load_toy

WAIT_CAP_S = 15.0
# Still means that no block has moved further, nor the base turned further, than this since quiet began.
# The base's limit is tight because a rocker is nearly still at each end of its swing.
STILL_CM, STILL_RAD, BASE_STILL_RAD = 0.003, 0.001, 0.00005
# Quiet is not rest: the thinner the static margin (as a share of the arch's own weight), the longer
# the quiet must last, in seconds. Otherwise a slow fall would be blamed on the next player.
LONGER_QUIET = ((0.001, 1.5), (0.005, 0.5))


class World:
    """A built arch with its supports taken out. If it could not stand, `collapse` says why."""

    def __init__(self, toy: Toy | None = None, accuracy: str | Solver = "standard", *, set_up: bool = True) -> None:
        self.toy = toy or load_toy()
        self.solver = solver_for(accuracy)
        self.geometry = geometry_of(self.toy)
        self.contents = Contents(self.geometry)
        self.collapse: Collapse | None = None
        self.watched = False  # motions pause often enough to be filmed; the steps are the same
        self._engine = Space(self.solver)
        self._frame = Structure(self.geometry, self._engine, self.solver.skin_cm)
        self._pieces = Pieces(self._frame, self.contents, self.solver.fold)
        self._statics = Statics(self.geometry)
        self._detector = FallDetector(self.geometry)
        self._weight = float(self._statics.empty.masses.sum())
        self._shortcut = Shortcut(self._pieces, self._statics, self.solver) if self.solver.shortcut else None
        self._released: list[int] = []  # let go, but not yet stepped
        self._emptied: set[int] = set()  # cups that lost pieces since the last step
        self._pushes: deque[float] = deque()  # the table's acceleration in the blocks to come
        self._slope, self._gravity = 0.0, GRAVITY
        self._slip_cm = 0.0
        self._stale = False  # the contact forces are those from before a shortcut
        self._history: deque[Floats] = deque(maxlen=round(2 * WAIT_CAP_S / TICK_S))
        self._stillness = np.array([[STILL_RAD, STILL_CM, STILL_CM]] * (len(self.geometry.blocks) + 1))
        self._stillness[0, ANGLE] = BASE_STILL_RAD
        self._frame.resist_rolling(self._weight)
        if not self.solver.fold:
            self._pieces.open_all()
        if set_up:
            finish(self.setting_up())

    @classmethod
    def from_poses(cls, toy: Toy, poses: Poses, owners: Mapping[int, int], accuracy: str | Solver = "standard") -> Self:
        """A world at rest in this position. It will not follow the original bit for bit."""
        world = cls(toy, accuracy, set_up=False)
        state = world._engine.read()
        rows = np.vstack([poses.base, poses.blocks])
        state[: len(rows)] = np.column_stack([np.radians(rows[:, 2]), rows[:, :2]])
        world._engine.put_at_rest(state)
        for cup, spots in enumerate(Contents.from_poses(world.geometry, poses, owners).spots):
            world._pieces.open_cups([cup] if spots else [])
            for piece, spot in spots.items():
                world.contents.put(piece, cup, spot)
                world._pieces.set_free(piece)
        world._pieces.shut_cups()
        world._frame.resist_rolling(float(world.loads().masses.sum()))
        world._slip_cm = world._detector.displacement(state)
        world._engine.warm_up(5, 500)
        return world

    @property
    def time_s(self) -> float:
        """Simulated time so far."""
        return self._engine.steps * self._engine.step_s

    @property
    def owners(self) -> dict[int, int]:
        """The compartment that carries each piece on the arch."""
        return dict(self.contents.owners)

    @property
    def tilt_deg(self) -> float:
        return math.degrees(self._frame.base.angle)

    def poses(self) -> Poses:
        state, count = self._engine.read(), len(self.geometry.blocks)
        rows = np.full((count + 1 + len(self.geometry.shapes), 3), np.nan)
        rows[: count + 1] = state[: count + 1, [X, Y, ANGLE]]
        self._pieces.write_poses(state, rows[count + 1 :])
        rows[:, 2] = np.degrees(rows[:, 2])
        supports = self._frame.supports
        return Poses(rows[0], rows[1 : count + 1], rows[count + 1 :], (0 in supports, 1 in supports))

    def loads(self) -> Loads:
        return self._pieces.loads(self._statics)

    def thrust(self) -> Thrust:
        """The static margin and thrust line of the position as it stands, in the table's frame."""
        found = Statics(self.geometry).thrust(self.loads(), self._frame.base.angle + self._slope)
        line = placed(found.line[:, 0] + 1j * found.line[:, 1], self.poses().base)
        return Thrust(found.margin_g, np.column_stack([line.real, line.imag]), found.joint_margins_g, found.critical)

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
        self._check_standing()
        _check_index("piece", piece, len(self.geometry.shapes))
        _check_index("compartment", compartment, len(self.geometry.blocks))
        if piece in self.contents.owners:
            raise IllegalAction(f"Piece {piece} is already on the arch.")
        frames = [(complex(x, y), angle) for angle, x, y in self._engine.read().tolist()]
        spot = release_spot(self.contents, frames, piece, compartment, across_cm, up_cm, angle_deg, lower)
        self.contents.put(piece, compartment, spot)
        self._released.append(piece)

    def take_out(self, pieces: Iterable[int]) -> None:
        """Lift these pieces off the arch, all at once."""
        self._check_standing()
        leaving = list(dict.fromkeys(pieces))
        for piece in leaving:
            if piece not in self.contents.owners:
                raise IllegalAction(f"Piece {brief(piece)} is not on the arch.")
        self._let_go()
        for piece in leaving:
            self._emptied.add(self.contents.owners[piece])
            self._pieces.take(piece)
        # What lay on or against them must be free to move.
        self._pieces.open_cups(cup for cup in sorted(self._emptied) if self.contents.spots[cup])

    def bump(self, speed_cm_s: float) -> None:
        """Knock the table sideways: it reaches this speed (positive: rightwards) and stops, in 0.1 s."""
        self._check_standing()
        if not abs(speed_cm_s) <= 1000:
            raise IllegalAction(f"A bump of {speed_cm_s} cm/s is not possible. Allowed: -1000 to 1000.")
        self._pushes += [speed_cm_s / TICK_S, -speed_cm_s / TICK_S, 0.0]

    def wait_for_rest(self, cap_s: float = WAIT_CAP_S) -> Rest:
        """Step until all is at rest, the arch has fallen or the cap is reached."""
        return finish(self.coming_to_rest(_checked_time(cap_s)))

    def advance(self, seconds: float) -> Collapse | None:
        """Step for this long, to the nearest 0.05 s, or until the arch has fallen."""
        blocks = round(_checked_time(seconds) / TICK_S)
        self._begin()
        for _ in range(blocks):
            if self.collapse:
                break
            finish(self._block())
        self._pieces.note_spots(self._engine.read())
        return self.collapse

    def setting_up(self) -> Motion[Rest]:
        """Hold the base, take the supports out one after the other, and let go."""
        self._frame.put_in_supports()
        self._history.append(self._engine.read())
        for side in (0, 1):
            self._engine.warm_up(2, 100)
            yield from self._block()
            self._frame.take_out_support(side)
        self._engine.warm_up(5, 10 * self.solver.iterations)
        yield from self._block()
        self._frame.resist_rolling(self._weight)
        return (yield from self.coming_to_rest())

    def coming_to_rest(self, cap_s: float | None = None) -> Motion[Rest]:
        """Without a cap of the caller's own, the wait is final: pieces count as lying where it leaves them."""
        if self.collapse:
            return Rest(self.collapse, False, 0.0)
        if self._cut_short():
            return Rest(None, True, 0.0)
        self._begin()
        anchor, quiet, needed = None, 0, None
        rows, least = len(self._stillness), round(self.solver.quiet_s / TICK_S)
        blocks = round((WAIT_CAP_S if cap_s is None else cap_s) / TICK_S)
        for block in range(1, blocks + 1):
            state = (yield from self._block())[:rows]
            if self.collapse:
                return Rest(self.collapse, False, block * TICK_S)
            if anchor is None or self._pushes or (abs(state - anchor) > self._stillness).any():
                anchor, quiet, needed = state, 0, None
                continue
            quiet += 1
            if quiet >= least and self._pieces.still:
                needed = needed or self._quiet_needed()
                if quiet >= needed:
                    self._pieces.note_spots(self._engine.read())
                    self._history.clear()
                    return Rest(None, True, block * TICK_S)
        (self._pieces.settle if cap_s is None else self._pieces.note_spots)(self._engine.read())
        return Rest(None, False, blocks * TICK_S)

    def falling(self, seconds: float = 2.5) -> Motion[None]:
        """Play a collapse out to its end, in half steps, as the parts now meet at speed."""
        self._pieces.open_all()
        engine = self._engine
        engine.steps, engine.step_s, engine.tick_steps = (
            2 * engine.steps,
            engine.step_s / 2,
            2 * engine.tick_steps,
        )
        for _ in range(round(seconds / TICK_S)):
            yield from self._steps()

    def _begin(self) -> None:
        self._let_go()
        self._emptied.clear()
        if self._pushes:
            self._pieces.open_all()
        self._frame.resist_rolling(float(self.loads().masses.sum()), self._gravity)
        if not self._history:
            self._history.append(self._engine.read())
        if self._stale:
            self._engine.warm_up(2, 60)
            self._stale = False

    def _let_go(self) -> None:
        for piece in self._released:
            cup = self.contents.owners[piece]
            self._pieces.open_cups([cup, *self.contents.overhung(cup)])
            if piece not in self._pieces.free:
                self._pieces.set_free(piece)
        self._released.clear()

    def _steps(self) -> Motion[None]:
        engine = self._engine
        left = engine.tick_steps
        stretch = max(round(1 / (120 * engine.step_s)), 1) if self.watched else left
        while left:
            count = min(stretch, left)
            engine.step(count)
            left -= count
            yield count * engine.step_s

    def _block(self) -> Motion[Floats]:
        if self._pushes:
            self._set_gravity(self._pushes.popleft())
        yield from self._steps()
        return self._look()

    def _look(self) -> Floats:
        state = self._engine.read()
        self._history.append(state)
        self._slip_cm = self._detector.displacement(state)
        if not self._slip_cm < self._detector.fallen_cm:
            self.collapse = self._detector.diagnose(self._history)
        else:
            self._pieces.watch(state)
        return state

    def _set_gravity(self, push: float) -> None:
        """The table is the frame of reference, so its slope and acceleration both show as gravity."""
        down = self._gravity * down_at(self._slope)
        self._engine.space.gravity = (down.real - push, down.imag)

    def _quiet_needed(self) -> int:
        margin = self._statics.margin(self.loads(), self._frame.base.angle + self._slope) / self._weight
        return next((round(quiet_s / TICK_S) for share, quiet_s in LONGER_QUIET if margin < share), 1)

    def _cut_short(self) -> bool:
        """Try to reach rest after one placement or one emptied cup without stepping the arch."""
        if not self._shortcut or self._pushes or self._slope or len(self._released) + len(self._emptied) != 1:
            return False
        if self._slip_cm > SAFE_SLIP_CM or any(self.contents.spots[cup] for cup in self._emptied):
            return False
        if self._released and not self._shortcut.settle(self._released[0]):
            return False
        self._released.clear()
        self._emptied.clear()
        self._stale = True
        return self._shortcut.swing()

    def _check_standing(self) -> None:
        if self.collapse:
            raise IllegalAction("The arch has fallen.")


def _check_index(name: str, value: int, count: int) -> None:
    if not isinstance(value, int | np.integer) or not 0 <= value < count:
        known = f"they run from 0 to {count - 1}" if count else "a solid arch has none"
        raise IllegalAction(f"There is no {name} {brief(value)}: {known}.")


def _checked_time(seconds: float) -> float:
    if not 0 <= seconds <= 86_400:
        raise InputError(f"{seconds} s of simulated time is not possible. Allowed: 0 to 86,400.")
    return seconds
