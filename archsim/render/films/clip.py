"""A record as moving pictures: stepped again where that comes out the same, and from its poses where not."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from archsim.base.errors import IllegalAction
from archsim.game.game import Game
from archsim.game.record import Record, Step
from archsim.game.replay import compare, repeating
from archsim.physics.simulator import Motion
from archsim.physics.world import World
from archsim.rules.actions import Hold
from archsim.toy.position.paths import HandPath
from archsim.toy.position.poses import Grip, Poses
from archsim.toy.shape.plane import Floats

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
        self.fallen_at: int | None = None  # the shot at which the collapse was certain, once the whole fall is made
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
                    yield from _follow(game.world, motion, trail)
                    same = not compare(step, game.steps[-1]) or bool(step.collapse and game.collapse)
                self.stepped = same
            trail = trail if self.stepped else [self.shots[-1].poses]
            if not self.stepped and isinstance(step.action, Hold):
                trail += _carry(trail[0], step.action, record.rules.longest_hold_s)
                trail += _glide(trail[-1], step)
            if not step.moves or (number == 0 and not step.collapse):
                trail = [step.poses] * HOLD_SHOTS
            elif len(trail) < 2:
                trail = _glide(trail[0], step)
            verdict = len(self.shots) + len(trail) - 1
            if step.collapse:
                world = game.world if self.stepped else World.from_poses(record.toy, step.poses, step.owners)
                yield from _follow(world, world.falling(), trail)
            elif step.moves:
                trail.append(step.poses)
            if number:
                self.starts.append(len(self.shots))
            self.shots += [Shot(poses, number) for poses in trail]
            if step.collapse:
                self.fallen_at = verdict
            yield False


def _follow(world: World, motion: Motion[None], trail: list[Poses]) -> Iterator[bool]:
    world.watched = True
    trail.append(world.poses())
    owed_s = 0.0
    for seconds in motion:
        owed_s += seconds
        if owed_s > 0.5 * SHOT_S:
            owed_s -= SHOT_S
            trail.append(world.poses())
            yield False


def _carry(start: Poses, hold: Hold, longest_s: float) -> list[Poses]:
    """For a hold that was not stepped: the piece keeps to its path, and nothing else moves."""
    path, trail = HandPath.of(hold.path), []
    for held_s in np.arange(0, min(path.duration_s, longest_s) + SHOT_S / 2, SHOT_S).tolist():
        position, angle = path.at(held_s)
        pose, pieces = (position.real, position.imag, math.degrees(angle)), start.pieces.copy()
        pieces[hold.piece] = pose
        trail.append(replace(start, pieces=pieces, grip=Grip(hold.piece, pose, (0.0, 0.0), False, held_s)))
    return trail


def _glide(start: Poses, step: Step) -> list[Poses]:
    """For a motion that was not stepped: ease from one set of poses to the next."""
    end = step.poses

    def between(old: Floats, new: Floats, share: float) -> Floats:
        return np.where(np.isnan(old), new, old + (new - old) * share)

    # A piece may have rolled over any number of times, so it is turned the short way.
    pieces = start.pieces.copy()
    pieces[:, 2] += 360 * np.nan_to_num((end.pieces[:, 2] - pieces[:, 2]) / 360).round()

    shares = (0.5 - 0.5 * np.cos(np.linspace(0, np.pi, GLIDE_SHOTS))).tolist()
    return [
        Poses(between(start.base, end.base, s), between(start.blocks, end.blocks, s), between(pieces, end.pieces, s))
        for s in shares
    ]
