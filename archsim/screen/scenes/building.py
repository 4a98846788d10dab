"""Building the arch on its supports, in an order of colours that the player may change."""

import math
import random
from collections.abc import Callable
from dataclasses import replace

import pygame

from archsim.game.game import Game
from archsim.physics.simulator import Motion, finish
from archsim.render.art.painter import Painter
from archsim.render.films.framing import framed, standing_extent
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import CONFIRM, App, Scene
from archsim.screen.ui.keyboard import ARROWS
from archsim.screen.ui.page import icon_button
from archsim.table.settings import TableSettings
from archsim.toy.position.poses import as_built
from archsim.toy.spec.reading import changed

EACH_S, DROP_S, SUPPORT_S = 0.09, 0.4, 0.5


class Building(Scene):
    """Drops the cups into place, lets them be swapped, and shows the supports coming out."""

    def __init__(self, app: App, settings: TableSettings, play: Callable[[Game], None]) -> None:
        super().__init__(app)
        self._settings, self._play = settings, play
        self.painter = Painter(settings.toy)
        self.poses = as_built(self.painter.geometry)
        self._extent = standing_extent(self.painter.geometry, [self.poses])
        self._keystone = len(self.poses.blocks) // 2
        self._order = sorted(range(len(self.poses.blocks)), key=lambda cup: -abs(cup - self._keystone))
        self._time_s, self._landed = (math.inf, len(self._order)) if app.memory.now.reduced_motion else (0.0, 0)
        self._cursor: int | None = None
        self._by_keys = False  # The arrow keys put the cursor where it is, so Enter picks that cup.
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
        stage = canvas.box.grown(-12)
        buttons, rest = stage.cut_bottom(128 if canvas.portrait else min(max(0.1 * stage.height, 54), 70), 24)
        words, stand = rest.cut_top(0.13 * stage.height)
        stand = stand.at_most(stand.width, 0.9 * stand.width)
        self.painter.camera = framed(self._extent, stand)
        self._draw_toy(canvas)
        if self.arranging:
            title, advice = "Your arch is ready", "Pick two cups to swap their colours."
            if self._picked is not None:
                advice = "Now pick the other."
        elif self._set_up:
            title, advice = "Out come the supports…", "Now only friction holds it up."
        else:
            title, advice = "Up it goes", "The keystone comes last."
        size, words = min(0.5 * words.height, 40), words._replace(y=stand.y - words.height)
        canvas.text(title, words.at(0.5, 0.3), size, bold=True, outlined=True)
        canvas.text(advice, words.at(0.5, 0.3) + 1j * size, max(0.5 * size, 17), theme.MUTED, outlined=True)
        self._draw_buttons(buttons, canvas.portrait)

    def _draw_toy(self, canvas: Canvas) -> None:
        painter, blocks = self.painter, self.poses.blocks.copy()
        above = painter.camera.in_world(0j).imag + painter.geometry.size_cm  # from here a cup is out of sight
        for place, cup in enumerate(self._order):
            blocks[cup, 1] += above * (1 - max(self._drop(place), 0) ** 2)
        if self._picked is not None:
            blocks[self._picked, :2] += 0.17 * (blocks[self._picked, :2] - blocks[[0, -1], :2].mean(axis=0))
        painter.room(canvas)
        for side, left_in in enumerate(self._left_in):
            if left_in > 0:
                painter.support(canvas, side, self.poses.base, left_in)
        poses = replace(self.poses, blocks=blocks, supports=(False, False))
        lit = () if self._picked is None else (self._picked,)
        painter.draw(canvas, poses, lit, chosen=self._cursor if self.arranging else None)

    def _draw_buttons(self, box: Box, upright: bool) -> None:
        if upright:
            main, rest = box.at_most(520).cut_bottom(68, 12)
            shuffle, skip = rest.grid(2, gap=10)
        else:
            main, row = box.at_most(400), box.at_most(760, 48)
            shuffle, skip = row.cut_left(160)[0], row.cut_right(160)[0]
        if self.arranging:
            on_cup = self._by_keys and self._cursor is not None
            self.app.button(main, "Take out the supports", self._take_out, primary=not on_cup, size=0.38 * main.height)
            icon_button(self.app, shuffle, "swap", "Shuffle", self._shuffle, pygame.K_r)
        self.app.button(skip, "Skip", self._skip, pygame.K_ESCAPE, primary=not self.arranging)

    def key(self, key: int) -> bool:
        """Left and right go along the cups, and Enter picks one. Down goes back to the buttons, and up to the cups."""
        if not self.arranging:
            return False
        on_cup, on_button = self._by_keys and self._cursor is not None, self.app.focus is not None
        if key == pygame.K_UP or (key in (pygame.K_LEFT, pygame.K_RIGHT) and not on_button):
            cups = [cup for cup in sorted(self._order) if cup != self._keystone]
            index = cups.index(self._cursor) + int(ARROWS[key].real) if self._cursor in cups else 0
            self._cursor, self._by_keys = cups[index % len(cups)], True
        elif on_cup and key in CONFIRM:
            swapping = self._picked is not None
            self._pick()
            self._by_keys, self._cursor = not swapping, None if swapping else self._cursor
        elif on_cup and key == pygame.K_DOWN:
            self._cursor = self._picked = None
        else:
            return False
        return True

    def pointer(self, event: pygame.event.Event) -> None:
        cup = self.painter.cup_at(self.poses, self.app.mouse)
        self._cursor, self._by_keys = None if cup == self._keystone else cup, False
        if self.arranging and event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pick()

    def _drop(self, place: int) -> float:
        wait = EACH_S * (place + 4 if place == len(self._order) - 1 else place)  # a pause before the keystone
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
        self.painter, self._picked = Painter(self._settings.toy, self.painter.camera), None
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
