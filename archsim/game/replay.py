"""Stepping a record again: to check it, to carry on from it, or to take a move back."""

from dataclasses import dataclass

import numpy as np

from archsim.base.arguments import PathLike
from archsim.base.errors import IllegalAction
from archsim.game.game import Game
from archsim.game.players import Players, require_consent
from archsim.game.record import Origin, Record, Step
from archsim.game.record_file import as_record
from archsim.physics.simulator import Motion, finish
from archsim.rules.actions import Roll


@dataclass(frozen=True)
class Difference:
    """Where a record first came out differently when it was stepped again."""

    step: int  # 0 is the set-up
    turn: int
    what: str

    def describe(self) -> str:
        return f"step {self.step} ({f'turn {self.turn}' if self.step else 'the set-up'}): {self.what}"


def check_record(record: Record | PathLike) -> Difference | None:
    """Step the whole record again. None means that it came out the same, bit for bit."""
    return _step_again(as_record(record), 0)[1]


def resume(record: Record | PathLike, players: Players | None = None) -> Game:
    """A game at the record's last position, with the same dice to come.

    If stepping it again gives anything else, the world is rebuilt from the stored poses, and the
    game's record notes the restart. A user's own bots run only if `players` names them again.
    """
    record = as_record(record)
    seated = require_consent(record.players, players)
    last_restart = max((number for number, step in enumerate(record.steps) if step.restart), default=0)
    again, difference = _step_again(record, last_restart)
    return Game.at_end_of(record, seated, None if difference else again.world)


def without_last_move(record: Record) -> Record | None:
    """The record up to just before seat 0's last decision. Rolls do not count, as they would come out the same."""
    moves = [n for n, step in enumerate(record.steps) if step.seat == 0 and not isinstance(step.action, Roll)]
    return record.up_to(moves[-1]) if moves else None


def repeating(game: Game, step: Step) -> Motion[None]:
    """Start a stored step again, as `Game.acting` starts an action."""
    motion = game.acting(step.action) if step.action else game.setting_up()

    def to_its_end() -> Motion[None]:
        yield from motion
        if step.next_seed is not None:
            game.seed = step.next_seed

    return to_its_end()


def _step_again(record: Record, start: int) -> tuple[Game, Difference | None]:
    game = Game.at_start_of(record)
    for number, stored in enumerate(record.steps[start:], start):
        if stored.restart and number:
            game = Game.at_end_of(record.up_to(number))
        try:
            finish(repeating(game, stored))
            what = compare(stored, game.steps[-1])
        except IllegalAction as error:
            what = f"the action is no longer possible. {error}"
        if what:
            origin = next((s.restart for s in record.steps[number::-1] if s.restart), record.origin)
            return game, Difference(number, stored.state.turns, what + _elsewhere(origin))
    return game, None


def compare(stored: Step, again: Step) -> str | None:
    """How a step came out differently, if it did."""
    if stored.dice != again.dice:
        return "the dice are not those of the seed"
    if bool(stored.collapse) != bool(again.collapse):
        return "the arch now falls" if again.collapse else "the arch now stands"
    if (stored.owners, stored.put_away) != (again.owners, again.put_away):
        return "the compartments carry other pieces"
    if stored.poses != again.poses:
        then, now = (np.vstack([step.poses.base, step.poses.blocks, step.poses.pieces]) for step in (stored, again))
        gap = np.nanmax(abs(then - now), axis=0)
        return f"poses differ by up to {gap[:2].max():.3g} cm and {gap[2]:.3g}°"
    if (stored.collapse, stored.settled) != (again.collapse, again.settled):
        return f"now {again.collapse.describe()}" if again.collapse else "the wait for rest ends differently"
    return None


def _elsewhere(origin: Origin) -> str:
    if origin == Origin.here():
        return ""
    return f" (recorded with model version {origin.model_version} and pymunk {origin.pymunk} on {origin.machine})"
