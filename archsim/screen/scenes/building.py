"""Building the arch on its supports, in an order of colours that the player may change."""

import math
import random
from collections.abc import Callable

import pygame

from archsim.game.game import Game
from archsim.physics.simulator import Motion, finish
from archsim.render.art import gauges
from archsim.render.art.camera import TABLE_Y
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, Canvas
from archsim.screen.ui.app import ARROWS, App, Scene
from archsim.table.settings import TableSettings
from archsim.toy.position.poses import as_built
from archsim.toy.spec.reading import changed

EACH_S, DROP_S, SUPPORT_S = 0.16, 0.4, 0.8


class Building(Scene):
    """Drops the cups into place, lets them be swapped, and shows the supports coming out."""

    def __init__(self, app: App, settings: TableSettings, play: Callable[[Game], None]) -> None:
        super().__init__(app)
        self._settings, self._play = settings, play
        self.painter = Painter(settings.toy)
        self.poses = as_built(self.painter.geometry)
        self._keystone = len(self.poses.blocks) // 2
        self._order = sorted(range(len(self.poses.blocks)), key=lambda cup: -abs(cup - self._keystone))
        self._time_s, self._landed = (math.inf, len(self._order)) if app.memory.now.reduced_motion else (0.0, 0)
        self._cursor: int | None = None
        self._picked: int | None = None
        self._set_up: tuple[Game, Motion[None]] | None = None
        self._left_in = [1.0, 1.0]  # how much of each support is still to be seen
        self._out = [False, False]

    @property
    def arranging(self) -> bool:
        return self._landed == len(self._order) and not self._set_up

    def update(self, seconds: float) -> None:
        self._time_s += seconds
        if self._landed < len(self._order) and self._drop(self._landed) >= 1:
            self._landed += 1
            self.app.sounds.play("knock", 0.3)
        if not self._set_up:
            return
        for side, out in enumerate(self._out):
            if out and self._left_in[side] > 0:
                self._left_in[side] -= seconds / SUPPORT_S
                return
        game, motion = self._set_up
        if next(motion, None) is None:
            self._play(game)
            return
        self.poses = game.world.poses()
        self._out = [not present for present in self.poses.supports]

    def draw(self, canvas: Canvas) -> None:
        painter, button = self.painter, self.app.button
        canvas.backdrop(TABLE_Y)
        for side, left_in in enumerate(self._left_in):
            if left_in > 0:
                painter.support(canvas, side, self.poses.base, left_in)
        painter.base(canvas, self.poses.base)
        if self._picked is not None:
            painter.halo(canvas, self.poses, self._picked)
        for place, cup in enumerate(self._order):
            if (drop := self._drop(place)) > 0:
                painter.cup(canvas, cup, self.poses.blocks[cup] + [0, 6 * (1 - drop) ** 2, 0], min(3 * drop, 1))
                painter.badge(canvas, cup, self.poses.blocks[cup], drop**4)
        if self.arranging:
            title, advice = (
                "Keep these colours, or rearrange them",
                "To swap two, click one and then the other; or use ← → and S.",
            )
            if self._cursor is not None:
                gauges.point_at(canvas, painter, self.poses, self._cursor, theme.ACCENT)
            button(Box(460, 630, 420, 70), "Take out the supports", self._take_out, primary=True, size=24)
            button(Box(240, 642, 200, 46), "Shuffle", self._shuffle, pygame.K_r)
        elif self._set_up:
            title, advice = "Out come the supports…", "From now on, only friction holds it up."
        else:
            title, advice = "Building the arch", "The keystone goes in last."
        canvas.text(title, MIDDLE + 29j, 26, bold=True)
        canvas.text(advice, MIDDLE + 66j, 17, theme.MUTED)
        button(Box(900, 642, 200, 46), "Skip", self._skip, pygame.K_ESCAPE, primary=not self.arranging)

    def key(self, key: int) -> bool:
        if self.arranging and key in (pygame.K_LEFT, pygame.K_RIGHT):
            cups = [cup for cup in sorted(self._order) if cup != self._keystone]
            index = cups.index(self._cursor) + int(ARROWS[key].real) if self._cursor in cups else 0
            self._cursor = cups[index % len(cups)]
        elif self.arranging and key == pygame.K_s:
            self._pick()
        else:
            return False
        return True

    def pointer(self, event: pygame.event.Event) -> None:
        cup = self.painter.cup_at(self.poses, self.app.mouse)
        self._cursor = None if cup == self._keystone else cup
        if self.arranging and event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pick()

    def _drop(self, place: int) -> float:
        wait = EACH_S * (place + 2 if place == len(self._order) - 1 else place)  # a pause before the keystone
        return min((self._time_s - wait) / DROP_S, 1)

    def _pick(self) -> None:
        if self._picked is None or self._cursor is None:
            self._picked = self._cursor
            return
        colours = list(self._settings.toy.arch.compartment_colours)
        colours[self._picked], colours[self._cursor] = colours[self._cursor], colours[self._picked]
        del colours[self._keystone]
        self._recolour(colours)

    def _shuffle(self) -> None:
        colours = [c for cup, c in enumerate(self._settings.toy.arch.compartment_colours) if cup != self._keystone]
        self._recolour(random.sample(colours, len(colours)))

    def _recolour(self, colours: list[str]) -> None:
        self._settings.toy = changed(self._settings.toy, {"arch.colours": colours})
        self.painter, self._picked = Painter(self._settings.toy), None
        self.app.sounds.play("click")

    def _take_out(self) -> None:
        game = self._settings.new_game()
        game.world.watched = True
        self._set_up, self._picked = (game, game.setting_up()), None

    def _skip(self) -> None:
        if not self._set_up:
            self._take_out()
        assert self._set_up
        finish(self._set_up[1])
        self._play(self._set_up[0])
