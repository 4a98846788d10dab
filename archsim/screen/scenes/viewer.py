"""Watching a record."""

from collections.abc import Callable

import numpy as np
import pygame

from archsim.game.record import Record
from archsim.render.films.clip import SHOT_S, Clip
from archsim.render.films.clip_painter import ClipPainter
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.rules.actions import Roll
from archsim.screen.scenes.playback_bar import PlaybackBar
from archsim.screen.ui.app import App
from archsim.table.impacts import Impacts

SHOTS_A_FRAME = 30  # of the clip are made at most, so that the viewer opens at once
MOVE_LENGTH, FALL_LENGTH = 2, 8  # on the bar, where a roll or a choice has 1


class Viewer(PlaybackBar):
    """Plays the clip of a record."""

    def __init__(self, app: App, record: Record, leave: Callable[[], None]) -> None:
        super().__init__(app, leave)
        self.clip = Clip(record)
        self.moments = ClipPainter(self.clip, plain=app.memory.now.reduced_motion)
        self._impacts = Impacts(app.sounds.play_event)
        # How long a step lasts is not known until it has been made, so the bar is shared out by their kinds.
        lengths = [FALL_LENGTH if step.collapse else MOVE_LENGTH if step.moves else 1 for step in record.steps]
        self._edges: list[float] = (np.cumsum([0, *lengths]) / sum(lengths)).tolist()
        self._turns = [
            (edge, theme.seat_colour(step.seat or 0))
            for edge, step in zip(self._edges, record.steps, strict=False)
            if isinstance(step.action, Roll)
        ]

    @property
    def last_shot(self) -> int:
        return len(self.clip.shots) - 1

    @property
    def stops(self) -> list[int]:
        return self.clip.starts

    @property
    def scale(self) -> tuple[list[int], list[float]]:
        shots = [*self.clip.starts, len(self.clip.shots)]
        return shots, self._edges[: len(shots)]

    def update(self, seconds: float) -> None:
        self.clip.extend(SHOTS_A_FRAME)
        before = int(self.position)
        super().update(seconds)
        for shot in self.clip.shots[before : int(self.position)] if self.speed <= 1 else ():
            self._impacts.hear(shot.poses, SHOT_S, self.speed)

    def draw(self, canvas: Canvas) -> None:
        box = self.picture_box
        self.moments.draw(canvas, box, self.position, min(max(box.height / 21, 20), 28))
        if not self.clip.stepped:
            canvas.text("Played elsewhere, so some motion is left out.", box.at(0.5, 1) - 10j, 14, outlined=True)
        self.draw_controls(canvas, "move", self._turns)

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
