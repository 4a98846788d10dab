"""The turn clock, which runs while a person must move."""

import math
import random

from archsim.game.bots.simple import RandomBot
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.rules.state import State
from archsim.screen.scenes.play.layout import CLOCK
from archsim.screen.ui.sound import Sounds
from archsim.table.live_game import LiveGame

HURRY_S = 5  # the last seconds, which tick


def move_in(state: State) -> object:
    """Equal for as long as one move is awaited: putting a piece back, or bumping the table, starts no new one."""
    return state.turns, state.need, state.decider, state.to_place, state.misses, state.where


class MoveClock:
    """When it runs out, a held piece is let go, and any other move is made at random."""

    def __init__(self, live: LiveGame, sounds: Sounds, seconds: int) -> None:
        self._live, self._sounds, self._seconds = live, sounds, seconds
        self.left_s, self._move = float(seconds), move_in(live.game.state)

    @property
    def running(self) -> bool:
        return self._live.awaits_person or self._live.steering is not None

    def update(self, seconds: float) -> bool:
        """Say whether it has just run out."""
        live = self._live
        if (move := move_in(live.game.state)) != self._move:
            self.left_s, self._move = self._seconds, move
        if not self.running:
            return False
        before, self.left_s = self.left_s, max(self.left_s - seconds, 0)
        if math.ceil(self.left_s) < math.ceil(before) <= HURRY_S + 1:
            self._sounds.play("touch", 0.5)
        if self.left_s:
            return False
        if live.steering:
            live.steering.let_go()
        else:
            live.act(RandomBot().act(live.view().drawing_from(random.Random())))
        return True

    def draw(self, canvas: Canvas) -> None:
        if not self.running:
            return
        colour = theme.BAD if self.left_s <= HURRY_S else theme.ACCENT
        canvas.panel(CLOCK, theme.PANEL, 15)
        if (width := round(CLOCK.width * self.left_s / self._seconds / 4) * 4) > CLOCK.height:
            canvas.panel(CLOCK._replace(width=width), theme.mix(theme.PANEL, colour, 0.3), 15)
        canvas.panel(CLOCK, colour, 15, 2)
        canvas.text(f"{math.ceil(self.left_s)} s", CLOCK.centre, 18, colour, True)
