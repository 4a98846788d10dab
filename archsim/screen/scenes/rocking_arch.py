"""The arch behind the menu. Pieces come and go, and their weight alone makes it rock."""

import cmath
import math
import random

from archsim.physics.world import World
from archsim.render.art.camera import Camera, eased
from archsim.render.art.painter import Painter
from archsim.render.paint.canvas import Canvas
from archsim.toy.spec.model import Toy

MOVE_S = 0.9  # for a piece to float in or out
FEWEST, MOST = 6, 10  # pieces on it
MOST_IN_A_CUP = 2
REACH = 0.7  # how far from its cup's mouth a piece appears, in cup heights


class RockingArch:
    """Each move lightens the low side or loads the high one, so it swings to and fro and stays far from a fall."""

    def __init__(self, toy: Toy) -> None:
        self._toy, self._rng = toy, random.Random(3)
        self._painter = Painter(toy)
        middle = toy.arch.blocks // 2
        # A piece would roll out of the lowest cups, which lie on their sides.
        self._cups = range(middle - toy.arch.blocks // 3, middle + toy.arch.blocks // 3 + 1)
        self._set_up()

    def update(self, seconds: float) -> None:
        if self.world.advance(seconds):
            self._set_up()
        self._move_s += seconds
        if self._move_s >= MOVE_S:
            if self._coming:
                self.world.place(self._piece, self._cup, lower=False)
            self._plan_move()

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        """With the room."""
        painter, poses = self._painter, self.world.poses()
        painter.camera = camera
        painter.room(canvas)
        painter.draw(canvas, poses)
        if not self._move_s:
            return
        near = eased(self._move_s / MOVE_S if self._coming else 1 - self._move_s / MOVE_S)
        angle_deg, block = float(poses.blocks[self._cup, 2]), painter.geometry.blocks[self._cup]
        outwards = cmath.rect(block.height * camera.zoom, -math.radians(angle_deg + 90))
        at = painter.cup_point(poses, self._cup, 1) if self._coming else camera.on_stage(self._left_at)
        away = (1 - near) * outwards * (REACH if self._coming else 1 + REACH)
        painter.piece(canvas, self._piece, at + away, angle_deg + 90 * (1 - near), min(2 * near, 1))

    def _set_up(self) -> None:
        self.world = World(self._toy)
        for cup in self._cups:
            self.world.place(self._spare_piece(), cup)
        self._filling = True
        self._plan_move()

    def _plan_move(self) -> None:
        world, middle = self.world, self._toy.arch.blocks // 2
        owners, high = world.owners, 1 if world.tilt_deg > 0 else -1
        self._filling = len(owners) <= FEWEST or (self._filling and len(owners) < MOST)
        loads = list(owners.values())
        roomy = [cup for cup in self._cups if (cup - middle) * high > 0 and loads.count(cup) < MOST_IN_A_CUP]
        low = [piece for piece, cup in owners.items() if (cup - middle) * high < 0]
        self._move_s, self._coming = 0.0, bool(roomy and self._filling) or not low
        if self._coming:
            self._piece, self._cup = self._spare_piece(), self._rng.choice(roomy or [middle])
        else:
            self._cup, pieces = owners[self._rng.choice(low)], world.poses().pieces
            self._piece = max((piece for piece in low if owners[piece] == self._cup), key=lambda top: pieces[top, 1])
            self._left_at = complex(*pieces[self._piece, :2])
            world.take_out([self._piece])

    def _spare_piece(self) -> int:
        owners = self.world.owners
        return self._rng.choice([piece for piece in range(len(self._toy.all_pieces)) if piece not in owners])
