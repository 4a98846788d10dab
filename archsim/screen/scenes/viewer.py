"""Watching a record."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

import pygame

from archsim.game.record import Record
from archsim.rules.actions import Roll
from archsim.screen.draw import gauges, prompts
from archsim.screen.draw.camera import TABLE_Y
from archsim.screen.playback.clip import SHOT_S, Clip
from archsim.screen.playback.impacts import Impacts
from archsim.screen.playback.moment import Moments
from archsim.screen.ui import theme
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.canvas import Box, Canvas
from archsim.screen.ui.seats import draw_seats

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
BAR = Box(40, 622, 1200, 30)
BETWEEN_PANELS = 864
SHOTS_A_FRAME = 30  # of the clip are made at most, so that the viewer opens at once


class Viewer(Scene):
    """Plays a clip. `position` counts its shots."""

    def __init__(self, app: App, record: Record, leave: Callable[[], None]) -> None:
        super().__init__(app)
        self.clip, self._leave = Clip(record), leave
        self.position, self.speed, self.playing = 0.0, 1.0, True
        self.moments = Moments(self.clip, TABLE_Y, BETWEEN_PANELS)
        self._impacts = Impacts(app.sounds)
        self._scrubbing = False

    def update(self, seconds: float) -> None:
        self.clip.extend(SHOTS_A_FRAME)
        if self.playing and not self._scrubbing:
            before = int(self.position)
            self._seek(self.position + seconds * self.speed / SHOT_S)
            for shot in self.clip.shots[before : int(self.position)] if self.speed <= 1 else ():
                self._impacts.hear(shot.poses, SHOT_S)
            self.playing = not self._at_end()

    def draw(self, canvas: Canvas) -> None:
        clip, record, button = self.clip, self.clip.record, self.app.button
        shot = clip.shots[int(self.position)]
        step = record.steps[shot.step]
        canvas.backdrop(TABLE_Y)
        if not self.moments.falling(int(self.position)):
            names = prompts.shown_names(record.players)
            draw_seats(canvas, names, [""] * len(names), {} if step.seat is None else {step.seat: theme.ACCENT})
            dice = next((earlier.dice for earlier in record.steps[shot.step :: -1] if earlier.dice), None)
            gauges.draw_dice(canvas, record.toy, gauges.DICE, dice, bool(dice and not dice.number), 0)
        self.moments.draw(canvas, int(self.position))
        if not clip.stepped:
            canvas.text("Recorded elsewhere, so shown from its stored poses.", 40 + 614j, 14, theme.INK, align=0)

        last, middle = max(len(clip.shots) - 1, 1), BAR.centre.imag
        canvas.panel(Box(BAR.x, middle - 4, BAR.width, 8), theme.RAISED, 4)
        for start, earlier in zip(clip.starts, record.steps, strict=False):
            if isinstance(earlier.action, Roll):
                canvas.panel(Box(BAR.x + BAR.width * start / last - 1, middle - 8, 2, 16), theme.MUTED, 1)
        canvas.disc(complex(BAR.x + BAR.width * self.position / last, middle), 11, theme.ACCENT)
        controls: list[tuple[str, Callable[[], None], int]] = [
            ("Last move", partial(self._jump, -1), pygame.K_LEFT),
            ("Step back", partial(self._step, -2), pygame.K_COMMA),
            ("Pause" if self.playing else "Play", self._toggle, pygame.K_SPACE),
            ("Step on", partial(self._step, 2), pygame.K_PERIOD),
            ("Next move", partial(self._jump, 1), pygame.K_RIGHT),
        ]
        for index, (label, press, key) in enumerate(controls):
            button(Box(40 + 146 * index, 660, 138, 46), label, press, key, primary=key == pygame.K_SPACE, size=16)
        button(Box(790, 660, 108, 46), "Slower", partial(self._change_speed, -1), pygame.K_DOWN, size=16)
        canvas.text(f"{self.speed:g}×", 934 + 683j, 20, bold=True)
        button(Box(970, 660, 108, 46), "Faster", partial(self._change_speed, 1), pygame.K_UP, size=16)
        button(Box(1110, 660, 130, 46), "Close", self._leave, pygame.K_ESCAPE, size=16)

    def key(self, key: int) -> bool:
        if key == pygame.K_END:
            self.clip.extend()
        if key in (pygame.K_HOME, pygame.K_END):
            self._seek(0 if key == pygame.K_HOME else len(self.clip.shots))
        return key in (pygame.K_HOME, pygame.K_END)

    def repeats(self, key: int) -> bool:
        return key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_COMMA, pygame.K_PERIOD) or super().repeats(key)

    def pointer(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
            self._scrubbing = event.type == pygame.MOUSEBUTTONDOWN and BAR.grown(10).holds(self.app.mouse)
        if self._scrubbing:
            self._seek((self.app.mouse.real - BAR.x) / BAR.width * (len(self.clip.shots) - 1))

    def _at_end(self) -> bool:
        return self.clip.complete and self.position >= len(self.clip.shots) - 1

    def _seek(self, position: float) -> None:
        if abs(position - self.position) > 0.11 / SHOT_S:
            self._impacts.start_again()
        self.position = min(max(position, 0), len(self.clip.shots) - 1)

    def _toggle(self) -> None:
        if self._at_end():
            self._seek(0)
        self.playing = not self.playing

    def _step(self, shots: int) -> None:
        self.playing = False
        self._seek(int(self.position) + shots)

    def _jump(self, way: int) -> None:
        stops = [*self.clip.starts, len(self.clip.shots) - 1]
        index = bisect_right(stops, self.position) if way > 0 else bisect_left(stops, self.position) - 1
        self.playing = False
        self._seek(stops[min(max(index, 0), len(stops) - 1)])

    def _change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)]
