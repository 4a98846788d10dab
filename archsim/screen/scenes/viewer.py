"""Watching a record."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

import pygame

from archsim.game.narration import tell
from archsim.game.record import Record
from archsim.rules.actions import Roll
from archsim.screen.draw import gauges, prompts
from archsim.screen.draw.camera import TABLE_Y
from archsim.screen.draw.painter import Painter
from archsim.screen.playback.clip import FRAME_S, Clip
from archsim.screen.ui import theme
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.canvas import MIDDLE, Box, Canvas
from archsim.screen.ui.seats import draw_seats

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
BAR = Box(40, 618, 1200, 30)
DEVELOP_FRAMES = 30  # each time the screen is drawn


def draw_moment(canvas: Canvas, painter: Painter, film: Clip, index: int, size: float = 24) -> None:
    """The toy at one frame, under a line that tells what is going on."""
    record, frame = film.record, film.frames[index]
    step, names = record.steps[frame.step], prompts.shown_names(record.players)
    painter.draw(canvas, frame.poses)
    fallen = film.fallen_at is not None and index >= film.fallen_at - 0.3 / FRAME_S
    if fallen and step.collapse and film.fallen_at and index <= film.fallen_at + 0.1 / FRAME_S:
        gauges.mark_joint(canvas, painter, frame.poses, step.collapse.joint)
    if fallen or (film.complete and index == len(film.frames) - 1):
        canvas.text(prompts.headline(names, record.state), complex(MIDDLE, 5 + size), size + 2, bold=True)
        canvas.text(prompts.explanation(record.toy, step), complex(MIDDLE, 2.7 * size), 0.76 * size, theme.MUTED)
    else:
        line = tell(record.toy, names, record.steps[max(frame.step - 1, 0)].state, step, outcome=False)
        canvas.text(line.strip(), complex(MIDDLE, 5 + size), size, bold=True)


class Viewer(Scene):
    def __init__(self, app: App, record: Record, leave: Callable[[], None]) -> None:
        super().__init__(app)
        self.film, self._leave = Clip(record), leave
        self.position, self.speed, self.playing = 0.0, 1.0, True
        self._painter = Painter(record.toy)
        self._scrubbing = False

    def update(self, seconds: float) -> None:
        self.film.develop(DEVELOP_FRAMES)
        if self.playing and not self._scrubbing:
            before = int(self.position)
            self._seek(self.position + seconds * self.speed / FRAME_S)
            for frame in self.film.frames[before : int(self.position)] if self.speed <= 1 else ():
                self.app.sounds.listen(frame.poses, FRAME_S)
            self.playing = not self._at_end()

    def draw(self, canvas: Canvas) -> None:
        film, record, button = self.film, self.film.record, self.app.button
        frame = film.frames[int(self.position)]
        step = record.steps[frame.step]
        canvas.backdrop(TABLE_Y)
        names = prompts.shown_names(record.players)
        draw_seats(canvas, names, [""] * len(names), {} if step.seat is None else {step.seat: theme.ACCENT})
        dice = next((earlier.dice for earlier in record.steps[frame.step :: -1] if earlier.dice), None)
        gauges.draw_dice(canvas, record.toy, gauges.DICE, dice, bool(dice and not dice.number), 0)
        draw_moment(canvas, self._painter, film, int(self.position))
        if not film.stepped:
            canvas.text("Recorded elsewhere, so shown from its stored poses.", 16 + 586j, 15, theme.WARN, align=0)

        last, middle = max(len(film.frames) - 1, 1), BAR.centre.imag
        canvas.panel(Box(BAR.x, middle - 4, BAR.width, 8), theme.RAISED, 4)
        for start, earlier in zip(film.starts, record.steps, strict=False):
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
            self.film.develop()
        if key in (pygame.K_HOME, pygame.K_END):
            self._seek(0 if key == pygame.K_HOME else len(self.film.frames))
        return key in (pygame.K_HOME, pygame.K_END)

    def pointer(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
            self._scrubbing = event.type == pygame.MOUSEBUTTONDOWN and BAR.grown(10).holds(self.app.mouse)
        if self._scrubbing:
            self._seek((self.app.mouse.real - BAR.x) / BAR.width * (len(self.film.frames) - 1))

    def _at_end(self) -> bool:
        return self.film.complete and self.position >= len(self.film.frames) - 1

    def _seek(self, position: float) -> None:
        if abs(position - self.position) > 0.11 / FRAME_S:
            self.app.sounds.listen(None)
        self.position = min(max(position, 0), len(self.film.frames) - 1)

    def _toggle(self) -> None:
        if self._at_end():
            self._seek(0)
        self.playing = not self.playing

    def _step(self, frames: int) -> None:
        self.playing = False
        self._seek(int(self.position) + frames)

    def _jump(self, way: int) -> None:
        stops = [*self.film.starts, len(self.film.frames) - 1]
        index = bisect_right(stops, self.position) if way > 0 else bisect_left(stops, self.position) - 1
        self.playing = False
        self._seek(stops[min(max(index, 0), len(stops) - 1)])

    def _change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)]
