"""What a computer player may know and try. It holds no seed, so the dice to come stay hidden."""

import math
import random
from dataclasses import dataclass
from functools import cached_property

from archsim.errors import IllegalAction
from archsim.game.turn import begin, conclude
from archsim.physics.collapse import Collapse
from archsim.physics.simulator import Simulator, finish
from archsim.physics.world import World
from archsim.rules.actions import Action, Bump, Choose, Empty, NameColour, Place
from archsim.rules.referee import Referee
from archsim.rules.state import State
from archsim.statics.forecast import Forecast
from archsim.toy.contents import Contents
from archsim.toy.poses import Poses


@dataclass(frozen=True)
class Trial:
    """What happened when an action was stepped in a copy of the world."""

    collapse: Collapse | None
    state: State
    poses: Poses
    margin_g: float  # static, at rest afterwards


class View:
    def __init__(self, referee: Referee, state: State, simulator: Simulator, rng: random.Random) -> None:
        self.toy = simulator.toy
        self.geometry = simulator.contents.geometry
        self.state = state
        self.rng = rng  # the bot's own stream, the same whenever this decision comes up
        self.referee = referee
        self.tilt_deg = simulator.tilt_deg
        self._simulator = simulator

    @property
    def seat(self) -> int | None:
        return self.state.decider

    @property
    def at_own_risk(self) -> bool:
        """False when deciding as the left neighbour, for someone else."""
        return self.state.decider == self.state.mover

    @cached_property
    def poses(self) -> Poses:
        return self._simulator.poses()

    @cached_property
    def contents(self) -> Contents:
        return self._simulator.contents.copy()

    def detached(self) -> "View":
        """Copy the position now, so that the view can be used on another thread."""
        _ = self.poses, self.contents
        return self

    def legal_actions(self) -> list[Action]:
        return self.referee.legal_actions(self.state)

    def forecast(self) -> Forecast:
        return Forecast(self.contents, math.radians(self.tilt_deg))

    def margin_g(self, action: Action | None = None) -> float:
        """The static margin now, or the least expected during an action; negative means a fall.

        For `Choose` and `NameColour` it assumes that the mover then does the best they can.
        """
        if action is not None:
            self.referee.check(self.state, action)
        now, state = self.forecast(), self.state
        match action:
            case Place(piece, across) if state.compartment is not None:
                return now.placing(piece, state.compartment, across).margin
            case Empty(cup):
                return now.emptying(cup).margin
            case Choose(cup):
                by_mass = sorted(state.pool, key=self.geometry.piece_masses.__getitem__)
                return max(now.placing_all(pieces[: state.to_place], cup).margin for pieces in (by_mass, by_mass[::-1]))
            case NameColour(colour) if cups := self.referee.compartments(state._replace(need="empty", colour=colour)):
                return max(now.emptying(cup).margin for cup in cups)
        return now.unchanged().margin

    def try_action(self, action: Action) -> Trial:
        """Step a `Place`, `Empty` or `Bump` in a world rebuilt from the poses. The game is untouched."""
        self.referee.check(self.state, action)
        if not isinstance(action, Place | Empty | Bump):
            raise IllegalAction("Only Place, Empty and Bump move anything, so only they can be tried.")
        world = World.from_poses(self.toy, self.poses, self.contents.owners)
        begin(world, self.state, action)
        state, rest = finish(conclude(world, self.referee, self.state, action))
        return Trial(rest.collapse, state, world.poses(), world.thrust().margin_g)
