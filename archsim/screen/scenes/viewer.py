"""Watching a record."""

from collections.abc import Callable

import pygame

from archsim.game.record import Record
from archsim.render.art import gauges
from archsim.render.art.camera import TABLE_Y
from archsim.render.art.dice import draw_dice
from archsim.render.films.clip import SHOT_S, Clip
from archsim.render.films.clip_painter import ClipPainter
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.rules.actions import Roll
from archsim.screen.scenes.playback_bar import PlaybackBar
from archsim.screen.ui.app import App
from archsim.screen.ui.seats import draw_seats
from archsim.table import prompts
from archsim.table.impacts import Impacts

BETWEEN_PANELS = 864
SHOTS_A_FRAME = 30  # of the clip are made at most, so that the viewer opens at once


class Viewer(PlaybackBar):
    """Plays the clip of a record."""

    def __init__(self, app: App, record: Record, leave: Callable[[], None]) -> None:
        super().__init__(app, leave)
        self.clip = Clip(record)
        self.moments = ClipPainter(self.clip, TABLE_Y, BETWEEN_PANELS)
        self._impacts = Impacts(app.sounds.play_event)

    @property
    def last_shot(self) -> int:
        return len(self.clip.shots) - 1

    @property
    def stops(self) -> list[int]:
        return self.clip.starts

    def update(self, seconds: float) -> None:
        self.clip.extend(SHOTS_A_FRAME)
        before = int(self.position)
        super().update(seconds)
        for shot in self.clip.shots[before : int(self.position)] if self.speed <= 1 else ():
            self._impacts.hear(shot.poses, SHOT_S)

    def draw(self, canvas: Canvas) -> None:
        clip, record = self.clip, self.clip.record
        shot = clip.shots[int(self.position)]
        step = record.steps[shot.step]
        canvas.backdrop(TABLE_Y)
        if not self.moments.falling(int(self.position)):
            names = prompts.shown_names(record.players)
            draw_seats(canvas, names, [""] * len(names), {} if step.seat is None else {step.seat: theme.ACCENT})
            dice = next((earlier.dice for earlier in record.steps[shot.step :: -1] if earlier.dice), None)
            draw_dice(canvas, record.toy, gauges.DICE, dice, bool(dice and not dice.number), 0)
        self.moments.draw(canvas, int(self.position))
        if not clip.stepped:
            canvas.text("Recorded elsewhere, so shown from its stored poses.", 40 + 614j, 14, theme.INK, align=0)

        starts = zip(clip.starts, record.steps, strict=False)
        self.draw_controls(canvas, "move", [start for start, earlier in starts if isinstance(earlier.action, Roll)])

    def key(self, key: int) -> bool:
        if key == pygame.K_END:
            self.clip.extend()
        return super().key(key)

    def _at_end(self) -> bool:
        return self.clip.complete and super()._at_end()

    def _seek(self, position: float) -> None:
        if abs(position - self.position) > 0.11 / SHOT_S:
            self._impacts.start_again()
        super()._seek(position)
