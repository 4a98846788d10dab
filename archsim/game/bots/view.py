"""What a computer player may know and try. It holds no seed, so the dice to come stay hidden."""

import math
import random
from dataclasses import dataclass
from functools import cached_property

from archsim.base import arguments
from archsim.base.errors import IllegalAction, brief
from archsim.game import turn
from archsim.physics.collapse import Collapse
from archsim.physics.simulator import Simulator
from archsim.physics.static_world import StaticWorld
from archsim.physics.world import World, WorldSnapshot
from archsim.rules.actions import Action, Choose, Empty, Hold, Move, NameColour, Place
from archsim.rules.referee import Referee
from archsim.rules.state import State
from archsim.statics.faces import rounded_places
from archsim.statics.forecast import Forecast, safest
from archsim.toy.position.paths import timed
from archsim.toy.position.placing import Frame, way_down
from archsim.toy.position.poses import Poses

APPROACH_CM_S = 5.0  # A hand moves at least this fast until the piece first touches.


@dataclass(frozen=True)
class Trial:
    """What happened when an action was tried in a copy of the world."""

    collapse: Collapse | None
    state: State
    poses: Poses
    margin_g: float  # static, at rest afterwards


class View:
    """A position as the seat that must decide sees it."""

    def __init__(self, referee: Referee, state: State, simulator: Simulator, rng: random.Random | None = None) -> None:
        self.toy = simulator.toy
        self.contents = simulator.contents
        self.geometry = self.contents.geometry
        self.state = state
        self.referee = referee
        self.tilt_deg = simulator.tilt_deg
        self._simulator = simulator
        if rng:
            self.rng = rng

    @cached_property
    def rng(self) -> random.Random:
        """Seeded by the position alone, so it tells nothing that the view does not."""
        return random.Random(repr(self.state._replace(bumped=frozenset())))

    def drawing_from(self, rng: random.Random) -> "View":
        """The same view with another `rng`."""
        twin = object.__new__(View)
        vars(twin).update(vars(self), rng=rng)
        return twin

    @property
    def seat(self) -> int | None:
        return self.state.decider

    @property
    def at_own_risk(self) -> bool:
        """False when deciding as the left neighbour, for someone else."""
        return self.state.decider == self.state.mover

    @property
    def is_estimate(self) -> bool:
        """True in the static engine, where nothing is stepped."""
        return not isinstance(self._simulator, World)

    @cached_property
    def poses(self) -> Poses:
        return self._simulator.poses()

    @cached_property
    def frames(self) -> list[Frame]:
        """The poses of the base and then of each block, which cost less than all the `poses`."""
        return self._simulator.frames()

    @cached_property
    def _snapshot(self) -> WorldSnapshot | StaticWorld:
        if isinstance(self._simulator, StaticWorld):
            return self._simulator.copy()
        assert isinstance(self._simulator, World)
        return self._simulator.snapshot()

    @cached_property
    def _forecast(self) -> Forecast:
        # Nothing slips in the static engine, so it need not work out its frames.
        places = None if self.is_estimate else rounded_places(self.geometry, self.frames[0], self.frames[1:], digits=9)
        return Forecast(self.contents, math.radians(self.tilt_deg), places)

    def detached(self) -> "View":
        """Copy the position now, so that the view can be kept, or used on another thread."""
        _ = self.poses, self.frames, self._snapshot
        self.contents = self.contents.copy()
        return self

    def legal_actions(self) -> list[Action]:
        return self.referee.legal_actions(self.state)

    def forecast(self) -> Forecast:
        """The position now, to be played on in thought."""
        return self._forecast

    def forecast_of(self, action: Action | None) -> Forecast:
        """What statics expects of an action that is known to be legal.

        For `Choose` and `NameColour` it assumes that the mover then does the best they can.
        """
        now, state = self.forecast(), self.state
        match action:
            case Place(piece, across):
                return now.placing(piece, state.chosen_compartment, across)
            case Hold(piece) if state.removal:
                return now.emptying(state.where[piece])
            case Hold(piece):
                return now.placing(piece, state.chosen_compartment)
            case Empty(cup):
                return now.emptying(cup)
            case Choose(cup):
                by_mass = sorted(state.pool, key=self.geometry.piece_masses.__getitem__)
                return safest(now.placing_all(pieces[: state.to_place], cup) for pieces in (by_mass, by_mass[::-1]))
            case NameColour(colour) if cups := self.cups_to_empty(colour):
                return safest(now.emptying(cup) for cup in cups)
        return now.unchanged()

    def cups_to_empty(self, colour: str) -> list[int]:
        """The cups that the mover could empty if this colour were named."""
        return self.referee.compartments(self.state._replace(need="empty", colour=colour))

    def margin_g(self, action: Action | None = None) -> float:
        """The static margin now, or the least expected during an action; negative means a fall.

        For `Choose` and `NameColour` it assumes that the mover then does the best they can.
        """
        if action is not None:
            self.referee.check(self.state, action)
            action = turn.plain(action)
        return self.forecast_of(action).margin_g

    def by_hand(self, place: Place, speed_cm_s: float = 0.5, beyond_cm: float = 0.5) -> Hold:
        """A `Hold` that takes the steady hand's way to the first touch, and then goes on downwards at this speed."""
        self.referee.check(self.state, place)
        place, cup = turn.plain(place), self.state.compartment  # type: ignore[assignment]
        if not isinstance(place, Place) or cup is None:
            raise IllegalAction(f"Only a Place can be turned into a Hold, not {brief(place)}.")
        speed, beyond = (
            arguments.real(speed_cm_s, "speed_cm_s", 0.01, 1000),
            arguments.real(beyond_cm, "beyond_cm", 0, 100),
        )
        way = way_down(self.contents, self.frames, place.piece, cup, place.across_cm, place.angle_deg)
        angle_deg = place.angle_deg + float(self.poses.blocks[cup, 2])
        legs = [(corner, max(speed, APPROACH_CM_S)) for corner in way[1:]] + [(way[-1] - 1j * beyond, speed)]
        return Hold(place.piece, timed(way[0], legs, angle_deg))

    def try_action(self, action: Action) -> Trial:
        """Make a move in a copy of the world, by the game's own engine. The game is untouched."""
        self.referee.check(self.state, action)
        move = turn.plain(action)
        if not isinstance(move, Move):
            raise IllegalAction("Only Place, Hold, Empty and Bump move anything, so only they can be tried.")
        saved = self._snapshot
        world = saved.copy() if isinstance(saved, StaticWorld) else World.from_snapshot(saved)
        rest = turn.carry_out(world, self.state, move, self.referee.rules)
        state = self.referee.apply(self.state, move, turn.result_of(world, rest))
        if isinstance(world, StaticWorld):
            margin_g = Forecast(world.contents, math.radians(world.tilt_deg)).unchanged().margin_g
        else:
            margin_g = world.thrust().margin_g
        return Trial(rest.collapse, state, world.poses(), margin_g)
