"""A record as moving pictures: stepped again where that comes out the same, and from its poses where not."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from archsim.errors import IllegalAction
from archsim.game.game import Game
from archsim.game.record import Record, Step
from archsim.game.replay import compare, new_game_like
from archsim.physics.simulator import Motion
from archsim.toy.plane import Floats
from archsim.toy.poses import Poses

FRAME_S = 1 / 120
HOLD_FRAMES, GLIDE_FRAMES = 70, 60


class Frame(NamedTuple):
    poses: Poses
    step: int


class Clip:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.frames = [Frame(record.steps[0].poses, 0)]
        self.starts = [0]  # the first frame of each step
        self.fallen_at: int | None = None  # the frame at which the collapse was certain
        self.stepped = True
        self.complete = False
        self._making = self._make()

    def develop(self, frames: float = np.inf) -> None:
        """Work on up to this many more frames."""
        while frames > 0 and not self.complete:
            frames -= 1
            self.complete = next(self._making, True)

    def _make(self) -> Iterator[bool]:
        record = self.record
        game = new_game_like(record)
        for number, step in enumerate(record.steps):
            # A fall is worth a fresh try from the stored poses, since no pose shows its end.
            if number and (step.restart or (step.collapse and not self.stepped)):
                game.adopt(record.up_to(number), rebuild=True)
                self.stepped = True
            shots: list[Poses] = []
            if self.stepped:
                same = False
                with suppress(IllegalAction):
                    motion = game.acting(step.action) if step.action else game.setting_up()
                    yield from _shoot(game, motion, shots)
                    same = not compare(step, game.steps[-1]) or bool(step.collapse and game.collapse)
                self.stepped = same
            shots = shots if self.stepped else [self.frames[-1].poses]
            if not step.moves or (number == 0 and not step.collapse):
                shots = [step.poses] * HOLD_FRAMES
            elif len(shots) < 2:
                shots = _glide(shots[0], step)
            if step.collapse:
                self.fallen_at = len(self.frames) + len(shots) - 1
                if self.stepped:
                    yield from _shoot(game, game.world.falling(), shots)
            elif step.moves:
                shots.append(step.poses)
            if number:
                self.starts.append(len(self.frames))
            self.frames += [Frame(poses, number) for poses in shots]
            yield False


def _shoot(game: Game, motion: Motion[None], shots: list[Poses]) -> Iterator[bool]:
    game.world.watched = True
    shots.append(game.world.poses())
    owed_s = 0.0
    for seconds in motion:
        owed_s += seconds
        if owed_s > 0.5 * FRAME_S:
            owed_s -= FRAME_S
            shots.append(game.world.poses())
            yield False


def _glide(start: Poses, step: Step) -> list[Poses]:
    """For a motion that was not stepped: ease from one set of poses to the next."""
    end = step.poses

    def between(old: Floats, new: Floats, share: float) -> Floats:
        return np.where(np.isnan(old), new, old + (new - old) * share)

    shares = (0.5 - 0.5 * np.cos(np.linspace(0, np.pi, GLIDE_FRAMES))).tolist()
    return [
        Poses(
            between(start.base, end.base, s), between(start.blocks, end.blocks, s), between(start.pieces, end.pieces, s)
        )
        for s in shares
    ]
