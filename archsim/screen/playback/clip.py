"""A record as moving pictures: stepped again where that comes out the same, and from its poses where not."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from archsim.errors import IllegalAction
from archsim.game.game import Game
from archsim.game.record import Record, Step
from archsim.game.replay import compare, repeating
from archsim.physics.simulator import Motion
from archsim.toy.plane import Floats
from archsim.toy.poses import Poses

SHOT_S = 1 / 120
HOLD_SHOTS, GLIDE_SHOTS = 70, 60


class Shot(NamedTuple):
    """The poses at one instant, and the step of the record that it belongs to."""

    poses: Poses
    step: int


class Clip:
    """A record as shots SHOT_S apart. They are made on demand, by `extend`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.shots = [Shot(record.steps[0].poses, 0)]
        self.starts = [0]  # the first shot of each step
        self.fallen_at: int | None = None  # the shot at which the collapse was certain
        self.stepped = True
        self.complete = False
        self._making = self._make()

    def extend(self, shots: float = np.inf) -> None:
        """Work on up to this many more shots."""
        while shots > 0 and not self.complete:
            shots -= 1
            self.complete = next(self._making, True)

    def _make(self) -> Iterator[bool]:
        record = self.record
        game = Game.at_start_of(record)
        for number, step in enumerate(record.steps):
            # A fall is worth a fresh try from the stored poses, since no pose shows its end.
            if number and (step.restart or (step.collapse and not self.stepped)):
                game = Game.at_end_of(record.up_to(number))
                self.stepped = True
            trail: list[Poses] = []
            if self.stepped:
                same = False
                with suppress(IllegalAction):
                    motion = repeating(game, step)
                    yield from _follow(game, motion, trail)
                    same = not compare(step, game.steps[-1]) or bool(step.collapse and game.collapse)
                self.stepped = same
            trail = trail if self.stepped else [self.shots[-1].poses]
            if not step.moves or (number == 0 and not step.collapse):
                trail = [step.poses] * HOLD_SHOTS
            elif len(trail) < 2:
                trail = _glide(trail[0], step)
            if step.collapse:
                self.fallen_at = len(self.shots) + len(trail) - 1
                if self.stepped:
                    yield from _follow(game, game.world.falling(), trail)
            elif step.moves:
                trail.append(step.poses)
            if number:
                self.starts.append(len(self.shots))
            self.shots += [Shot(poses, number) for poses in trail]
            yield False


def _follow(game: Game, motion: Motion[None], trail: list[Poses]) -> Iterator[bool]:
    game.world.watched = True
    trail.append(game.world.poses())
    owed_s = 0.0
    for seconds in motion:
        owed_s += seconds
        if owed_s > 0.5 * SHOT_S:
            owed_s -= SHOT_S
            trail.append(game.world.poses())
            yield False


def _glide(start: Poses, step: Step) -> list[Poses]:
    """For a motion that was not stepped: ease from one set of poses to the next."""
    end = step.poses

    def between(old: Floats, new: Floats, share: float) -> Floats:
        return np.where(np.isnan(old), new, old + (new - old) * share)

    shares = (0.5 - 0.5 * np.cos(np.linspace(0, np.pi, GLIDE_SHOTS))).tolist()
    return [
        Poses(
            between(start.base, end.base, s), between(start.blocks, end.blocks, s), between(start.pieces, end.pieces, s)
        )
        for s in shares
    ]
