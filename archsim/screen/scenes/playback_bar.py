"""What every viewer has: a bar to scrub, and buttons to pause, step and change the speed."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import pygame

from archsim.render.films.clip import SHOT_S
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
BAR = Box(40, 622, 1200, 30)


class PlaybackBar(Scene, ABC):
    """Plays shots that are SHOT_S apart. `position` counts them."""

    def __init__(self, app: App, leave: Callable[[], None]) -> None:
        super().__init__(app)
        self.position, self.speed, self.playing = 0.0, 1.0, True
        self._leave, self._scrubbing = leave, False

    @property
    @abstractmethod
    def last_shot(self) -> int: ...

    @property
    @abstractmethod
    def stops(self) -> Sequence[int]:
        """The shots that the arrow keys jump to, in order."""

    def update(self, seconds: float) -> None:
        if self.playing and not self._scrubbing:
            self._seek(self.position + seconds * self.speed / SHOT_S)
            self.playing = not self._at_end()

    def draw_controls(self, canvas: Canvas, chapter: str, notches: Iterable[int]) -> None:
        """`chapter` is the word for what lies between two stops. The bar is notched at these shots."""
        button = self.app.button
        last, middle = max(self.last_shot, 1), BAR.centre.imag
        canvas.panel(Box(BAR.x, middle - 4, BAR.width, 8), theme.RAISED, 4)
        for shot in notches:
            canvas.panel(Box(BAR.x + BAR.width * shot / last - 1, middle - 8, 2, 16), theme.MUTED, 1)
        canvas.disc(complex(BAR.x + BAR.width * self.position / last, middle), 11, theme.ACCENT)
        controls: list[tuple[str, Callable[[], None], int]] = [
            (f"Last {chapter}", partial(self._jump, -1), pygame.K_LEFT),
            ("Step back", partial(self._step, -2), pygame.K_COMMA),
            ("Pause" if self.playing else "Play", self._toggle, pygame.K_SPACE),
            ("Step on", partial(self._step, 2), pygame.K_PERIOD),
            (f"Next {chapter}", partial(self._jump, 1), pygame.K_RIGHT),
        ]
        for index, (label, press, key) in enumerate(controls):
            button(Box(40 + 146 * index, 660, 138, 46), label, press, key, primary=key == pygame.K_SPACE, size=16)
        button(Box(790, 660, 108, 46), "Slower", partial(self._change_speed, -1), pygame.K_DOWN, size=16)
        canvas.text(f"{self.speed:g}×", 934 + 683j, 20, bold=True)
        button(Box(970, 660, 108, 46), "Faster", partial(self._change_speed, 1), pygame.K_UP, size=16)
        button(Box(1110, 660, 130, 46), "Close", self._leave, pygame.K_ESCAPE, size=16)

    def key(self, key: int) -> bool:
        if key in (pygame.K_HOME, pygame.K_END):
            self._seek(0 if key == pygame.K_HOME else self.last_shot)
        return key in (pygame.K_HOME, pygame.K_END)

    def repeats(self, key: int) -> bool:
        return key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_COMMA, pygame.K_PERIOD) or super().repeats(key)

    def pointer(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
            self._scrubbing = event.type == pygame.MOUSEBUTTONDOWN and BAR.grown(10).holds(self.app.mouse)
        if self._scrubbing:
            self._seek((self.app.mouse.real - BAR.x) / BAR.width * self.last_shot)

    def _at_end(self) -> bool:
        return self.position >= self.last_shot

    def _seek(self, position: float) -> None:
        self.position = min(max(position, 0), self.last_shot)

    def _toggle(self) -> None:
        if self._at_end():
            self._seek(0)
        self.playing = not self.playing

    def _step(self, shots: int) -> None:
        self.playing = False
        self._seek(int(self.position) + shots)

    def _jump(self, way: int) -> None:
        stops = [*self.stops, self.last_shot]
        index = bisect_right(stops, self.position) if way > 0 else bisect_left(stops, self.position) - 1
        self.playing = False
        self._seek(stops[min(max(index, 0), len(stops) - 1)])

    def _change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)]
