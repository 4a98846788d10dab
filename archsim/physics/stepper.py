"""The loop that steps the toy, tick by tick, to rest or collapse. A `World` and a `Rig` both run on it."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from archsim.base.interrupts import uninterrupted
from archsim.physics.accuracy import REBUILT, TICK_S, Solver
from archsim.physics.bodies.hand import Hand, HandSnapshot
from archsim.physics.bodies.one_body import set_values
from archsim.physics.bodies.pieces import Pieces, PiecesSnapshot
from archsim.physics.bodies.space import ANGLE, BodyReadings, Impulses, Space, X, Y
from archsim.physics.bodies.structure import Structure, StructureSnapshot
from archsim.physics.collapse import GIVEN_WAY, Collapse, FallDetector
from archsim.physics.fitting import for_length
from archsim.physics.simulator import Motion, Rest, finish
from archsim.physics.toppling import PileWatch, Tilts
from archsim.statics.balance import Loads, down_at
from archsim.statics.forecast import shared_statics
from archsim.toy.geometry import GRAVITY, geometry_of
from archsim.toy.position.contents import Contents
from archsim.toy.position.paths import HandPath
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import moved
from archsim.toy.spec.model import Toy

WAIT_CAP_S = 15.0
WATCHED_S = 1 / 120  # a watched motion pauses this often
# Still means that no block has moved further, nor the base turned further, than this since quiet began.
# The base's limit is tight because a rocker is nearly still at each end of its swing.
STILL_CM, STILL_RAD, BASE_STILL_RAD = 0.003, 0.001, 0.00005
# Quiet is not rest: the thinner the static margin (as a share of the arch's own weight), the longer
# the quiet must last, in seconds. Otherwise a slow fall would be blamed on the next player.
LONGER_QUIET = ((0.001, 1.5), (0.005, 0.5))
# With shortcuts, the longer quiet is left out once a tick moves the arch by under this share of what counts as still.
DEAD_STILL = 0.01
GOING = 0.01  # An arch is on its way down, unless it catches, while a block moves this share of its thickness a tick.
# With shortcuts, a fall takes this many steps as one once a block is that share of the thickness out of place.
# Nearer its place it may still catch, and long steps would change where.
FALL_STRIDE, FAR_GONE = 4, 0.25
ROUNDING = 1e-6  # A sum of fractions may fall short of a whole step or tick by this share of one.


@dataclass
class _Quiet:
    """How long the base and the blocks have stayed near one reading."""

    since: BodyReadings
    ticks: int = 0
    ticks_needed: int | None = None  # worked out when it is first wanted


@dataclass(frozen=True, eq=False)
class StepperSnapshot:
    structure: StructureSnapshot
    pieces: PiecesSnapshot
    steady: tuple[Tilts, ...]
    impulses: Impulses
    gravity: tuple[float, float]
    clock: tuple[int, float, int]  # steps taken, a step's length, steps in a tick
    into_tick: int
    owed_steps: float
    pushes: tuple[float, ...]
    history: tuple[BodyReadings, ...]
    slip_cm: float
    collapse: Collapse | None
    hand: HandSnapshot | None
    put_away: bool


class Stepper:
    """Steps one toy. It starts with the arch as built, on no supports, before any step."""

    holds_piles = False  # a folded pile stays so at any tilt

    def __init__(self, toy: Toy, solver: Solver, scale: float = 1.0) -> None:
        self.toy, self.solver, self.geometry = toy, solver, geometry_of(toy)
        self.space = Space(solver, scale)
        self.structure = Structure(self.geometry, self.space, solver.skin_cm * scale)
        self.pieces = Pieces(self.structure, Contents(self.geometry), solver.fold)
        self.piles = PileWatch(self.pieces, solver)
        self.statics = shared_statics(self.geometry)
        self.detector = FallDetector(self.geometry)
        self.arch_g = self.statics.arch_g
        self.collapse: Collapse | None = None
        self.hand: Hand | None = None
        self.put_away = False  # the last piece that was held was out of reach when the hand opened
        self.slip_cm = 0.0  # how far the most displaced block is from where it was built
        self.slope, self.gravity = 0.0, GRAVITY  # of the table, in radians; cm/s²
        self.watched = False  # motions pause often enough to be filmed; the steps are the same
        self.pushes: deque[float] = deque()  # the table's acceleration in the ticks to come
        self.history: deque[BodyReadings] = deque(maxlen=round(2 * WAIT_CAP_S / TICK_S))  # readings since the last rest
        self._into_tick, self._owed_steps = 0, 0.0
        self._quiet: _Quiet | None = None
        self.structure.resist_rolling(self.arch_g)
        if not solver.fold:
            self.pieces.open_all()

    @property
    def time_s(self) -> float:
        return self.space.steps * self.space.step_s

    @property
    def owners(self) -> dict[int, int]:
        return dict(self.pieces.contents.owners)

    @property
    def tilt_deg(self) -> float:
        return math.degrees(self.structure.tilt)

    def poses(self) -> Poses:
        reading, count = self.space.read(), len(self.geometry.blocks)
        rows = np.full((count + 1 + len(self.geometry.shapes), 3), np.nan)
        rows[: count + 1] = [(x, y, angle) for angle, x, y in reading[: count + 1]]
        self.pieces.write_poses(reading, rows[count + 1 :])
        if self.structure.owed:
            points = moved(rows[:, 0] + 1j * rows[:, 1], *self.structure.owed)
            rows = np.column_stack([points.real, points.imag, rows[:, 2] + self.structure.owed[1]])
        rows[:, 2] = np.degrees(rows[:, 2])
        supports, grip = self.structure.supports, self.hand.grip() if self.hand else None
        return Poses(rows[0], rows[1 : count + 1], rows[count + 1 :], (0 in supports, 1 in supports), grip)

    def loads(self) -> Loads:
        return self.pieces.loads(self.statics)

    def take_position(self, poses: Poses, owners: Mapping[int, int]) -> None:
        """Put the empty toy at rest in these poses, with these pieces on it."""
        reading, rows = self.space.read(), np.vstack([poses.base, poses.blocks])
        reading[: len(rows)] = np.column_stack([np.radians(rows[:, 2]), rows[:, :2]]).tolist()
        self.space.put_at_rest(reading)
        for cup, spots in enumerate(Contents.from_poses(self.geometry, poses, owners).spots):
            self.pieces.open_cups([cup] if spots else [])
            self.piles.rests(cup, reading[0][ANGLE])
            for piece, spot in spots.items():
                self.pieces.contents.put(piece, cup, spot)
                self.pieces.set_free(piece)
        self.pieces.shut_cups()
        self.structure.resist_rolling(float(self.loads().masses.sum()))
        self.slip_cm = self.detector.displacement(reading)
        self.space.warm_up(for_length(REBUILT, self.toy.arch))

    def bump(self, speed_cm_s: float) -> None:
        """In the next two ticks the table reaches this speed and stops again."""
        push = speed_cm_s / (TICK_S * self.space.pace)
        self.pushes += [push, -push, 0.0]

    def take_up(self, piece: int, cup: int, path: HandPath, longest_s: float) -> Hand:
        """Put a piece in the hand, which follows the path from the next step on."""
        body = self.pieces.pick_up(piece, *path.at(0))
        self.hand = Hand(self.geometry, piece, cup, body, path, self.space.step_s, longest_s)
        return self.hand

    def push_table(self, acceleration: float) -> None:
        """The table is the frame of reference, so its slope and acceleration both show as gravity."""
        down = self.gravity * down_at(self.slope)
        self.space.gravity = (down.real - acceleration, down.imag)

    def begin(self) -> None:
        """Get ready to step, after anything was done to the toy."""
        if self.pushes:
            self.pieces.open_all()
        if self.hand:
            self.pieces.open_around_hand(self.hand.top_speed * TICK_S)
        self.structure.resist_rolling(float(self.loads().masses.sum()), self.gravity)
        if not self.history:
            self.history.append(self.space.read())
        self._quiet = None

    @uninterrupted()
    def renew(self) -> None:
        """Make what follows depend on nothing that a snapshot leaves out."""
        self.space.renew([*self.structure.bodies, *self.pieces.renewed_bodies()], self.structure.renewed_constraints())

    def stepping(self, steps: int) -> Motion[None]:
        """Take steps, and look at nothing. While a hand waits for more of its path, this yields 0."""
        space = self.space
        stretch = max(round(WATCHED_S / space.step_s), 1) if self.watched else steps
        while steps:
            count = self._step_up_to(min(stretch, steps))
            steps -= count
            yield count * space.step_s

    def ticking(self, most_steps: int | None = None) -> Motion[None]:
        """Step to the end of this tick and then `look`, unless `most_steps` run out first."""
        if self.pushes and not self._into_tick:
            self.push_table(self.pushes.popleft())
        left = self.space.tick_steps - self._into_tick
        steps = left if most_steps is None else min(most_steps, left)
        yield from self.stepping(steps)
        self._into_tick = 0 if steps == left else self._into_tick + steps
        if steps == left:
            self.look()

    def look(self) -> None:
        """Read the bodies: has the arch fallen, are the pieces still, and how long has all been quiet?"""
        reading = self.space.read()
        self.history.append(reading)
        before_cm, self.slip_cm = self.slip_cm, self.detector.displacement(reading)
        if not self.slip_cm < self.detector.fallen_cm:
            self.collapse = self.detector.diagnose(self.history)
            self._open_hand(anywhere=True)
            return
        self.pieces.watch(reading)
        slip, thickness = self.slip_cm, self.geometry.thickness_cm
        giving_way = slip > GIVEN_WAY * thickness and slip - before_cm > GOING * thickness
        if self.solver.fold and not self.holds_piles:
            self.piles.watch(self.history, giving_way)
        if self.solver.shortcut:
            alone = not (self.hand or self.pushes or self.pieces.free)  # long steps would take a piece through a wall
            self.space.set_stride(FALL_STRIDE if giving_way and alone and slip > FAR_GONE * thickness else 1)
        if self.hand:
            self.pieces.open_around_hand(self.hand.top_speed * TICK_S)
        arch = reading[: len(self.geometry.blocks) + 1]
        if self._quiet is None or self.pushes or self.hand or self._has_moved(self._quiet.since, arch):
            self._quiet = _Quiet(arch)
        else:
            self._quiet.ticks += 1

    def run_for(self, seconds: float) -> None:
        """Step for this long. A fraction of a step is carried over to the next call, so that short calls add up."""
        self._owed_steps += seconds / self.space.step_s
        steps = int(self._owed_steps + ROUNDING)
        self._owed_steps -= steps
        end = self.space.steps + steps
        while self.space.steps < end and not self.collapse:
            finish(self.ticking(end - self.space.steps))
        self.pieces.note_spots(self.space.read())

    def holding(self) -> Motion[None]:
        """Step until the hand has opened."""
        while self.hand:
            yield from self.ticking()

    def coming_to_rest(self, cap_s: float | None = None) -> Motion[Rest]:
        """Step until rest or collapse. Without `cap_s`, pieces that still move at the end are counted as at rest."""
        if self.collapse:
            return Rest(self.collapse, False, 0.0)
        start = self.space.steps
        settled = False
        for _ in range(math.ceil((WAIT_CAP_S if cap_s is None else cap_s / self.space.pace) / TICK_S - ROUNDING)):
            yield from self.ticking()
            if self.collapse or (settled := self.is_at_rest()):
                break
        if settled and self.slip_cm >= self.detector.slumped_cm:
            self.collapse, settled = self.detector.diagnose(self.history), False
        if settled:
            self.history.clear()
        if not self.collapse:
            (self.pieces.note_spots if settled or cap_s is not None else self.pieces.settle)(self.space.read())
        return Rest(self.collapse, settled, (self.space.steps - start) * self.space.step_s, self.put_away)

    @uninterrupted()
    def snapshot(self) -> StepperSnapshot:
        space = self.space
        return StepperSnapshot(
            structure=self.structure.snapshot(),
            pieces=self.pieces.snapshot(),
            steady=tuple(self.piles.steady),
            impulses=space.impulses(),
            gravity=space.gravity,
            clock=(space.steps, space.step_s, space.tick_steps),
            into_tick=self._into_tick,
            owed_steps=self._owed_steps,
            pushes=tuple(self.pushes),
            history=tuple(self.history),
            slip_cm=self.slip_cm,
            collapse=self.collapse,
            hand=self.hand.snapshot() if self.hand else None,
            put_away=self.put_away,
        )

    def clear(self) -> None:
        """Take all pieces off, and forget what has happened, ready to `restore`."""
        self._open_hand(anywhere=True)
        self.pieces.clear()
        self.pushes.clear()
        self.history.clear()

    def restore(self, snapshot: StepperSnapshot) -> None:
        """Make the empty toy what the snapshot shows. It must be renewed before it is stepped."""
        space = self.space
        self.pieces.restore(snapshot.pieces)
        self.structure.restore(snapshot.structure)
        self.piles.steady = list(snapshot.steady)
        space.inherited, space.gravity = snapshot.impulses, snapshot.gravity
        space.steps, space.step_s, space.tick_steps = snapshot.clock
        self._into_tick, self._owed_steps = snapshot.into_tick, snapshot.owed_steps
        self.pushes += snapshot.pushes
        self.history += snapshot.history
        self.slip_cm, self.collapse = snapshot.slip_cm, snapshot.collapse
        self.put_away = snapshot.put_away
        if held := snapshot.hand:
            hand = self.take_up(held.piece, held.cup, HandPath.of(held.path), held.longest_s)
            hand.steps, hand.turns = held.steps, held.turns
            set_values(hand.body, held.body)

    def _step_up_to(self, most: int) -> int:
        taken = 0
        while self.hand and taken < most:
            if self.hand.may_step:
                self.hand.pull()
                self.space.step(1)
                taken += 1
            elif self.hand.opens:
                self._open_hand()
            else:
                return taken
        self.space.step(most - taken)
        return most

    def _open_hand(self, anywhere: bool = False) -> None:
        if self.hand:
            self.put_away = not self.pieces.let_go(self.hand.cup, anywhere)
            self.hand = None

    def is_at_rest(self) -> bool:
        quiet = self._quiet
        if not quiet or quiet.ticks < max(round(self.solver.quiet_s / TICK_S), 1) or not self.pieces.still:
            return False
        if self.solver.shortcut and not self._has_moved(self.history[-2], self.history[-1], DEAD_STILL):
            return True
        if quiet.ticks_needed is None:
            margin = self.statics.margin(self.loads(), self.structure.base.angle + self.slope) / self.arch_g
            quiet.ticks_needed = next((round(quiet_s / TICK_S) for share, quiet_s in LONGER_QUIET if margin < share), 1)
        return quiet.ticks >= quiet.ticks_needed

    def _has_moved(self, before: BodyReadings, now: BodyReadings, share: float = 1.0) -> bool:
        """Whether the base or a block has gone further than this share of what counts as still."""
        if abs(now[0][ANGLE] - before[0][ANGLE]) > share * BASE_STILL_RAD:
            return True
        still_cm, still_rad = share * STILL_CM * self.space.scale, share * STILL_RAD
        return any(
            abs(angle - old[ANGLE]) > still_rad or abs(x - old[X]) > still_cm or abs(y - old[Y]) > still_cm
            for old, (angle, x, y) in zip(before[: len(self.geometry.blocks) + 1], now, strict=False)
        )
