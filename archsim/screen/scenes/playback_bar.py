"""What every viewer has: a bar to scrub, and buttons to pause, step and change the speed."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
import pygame

from archsim.render.films.clip import SHOT_S
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import Outline
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.buttons import NO_WORDS, ink_of, lip_of
from archsim.screen.ui.page import icon_button

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
BUTTON, GAP, MARGIN = 46, 8, 12
_STEP_KEYS = {pygame.K_PAGEUP: -2, pygame.K_PAGEDOWN: 2}  # a gamepad's shoulders
_ARROW = np.array([-0.55 - 0.8j, 0.85, -0.55 + 0.8j])
_POST = np.array([-0.18 - 0.75j, 0.18 - 0.75j, 0.18 + 0.75j, -0.18 + 0.75j])
_DASH = 1j * _POST
_JUMP, _STEP = (_ARROW - 0.25, _POST + 0.7), (_POST - 0.7, 0.8 * _ARROW + 0.3)
_PLAY, _PAUSE = (_ARROW + 0.1,), (1.1 * _POST - 0.4, 1.1 * _POST + 0.4)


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

    @property
    def scale(self) -> tuple[Sequence[float], Sequence[float]]:
        """Some shots in order, and where each lies on the bar, from 0 to 1."""
        return (0, max(self.last_shot, 1)), (0, 1)

    @property
    def deck(self) -> Box:
        """What holds the controls. Upright, it has two rows of buttons."""
        canvas = self.app.canvas
        height = 36 + (BUTTON + GAP) * (1 + canvas.portrait)
        return canvas.box.grown(-GAP).at_most(1240).cut_bottom(height)[0]

    @property
    def bar(self) -> Box:
        return self.deck.at_most(self.deck.width - 48).cut_top(34)[0]

    @property
    def picture_box(self) -> Box:
        return self.app.canvas.box._replace(height=self.deck.y)

    def update(self, seconds: float) -> None:
        if self.playing and not self._scrubbing:
            self._seek(self.position + seconds * self.speed / SHOT_S)
            self.playing = not self._at_end()

    def draw_controls(self, canvas: Canvas, chapter: str, notches: Iterable[tuple[float, theme.Colour]]) -> None:
        """`chapter` is the word for what lies between two stops. Each notch has its place on the bar, from 0 to 1."""
        canvas.card(self.deck)
        self._draw_bar(canvas, notches)
        rows = self.deck.grown(-MARGIN).moved(4j)
        lower, upper = rows.cut_bottom(BUTTON, GAP)
        moves = (upper.cut_bottom(BUTTON)[0] if canvas.portrait else lower).at_most(420 if canvas.portrait else 340)
        controls: list[tuple[str, Sequence[Outline], Callable[[], None], int]] = [
            (f"Last {chapter}", [-part for part in _JUMP], partial(self._jump, -1), pygame.K_LEFT),
            ("Step back", [-part for part in _STEP], partial(self._step, -2), pygame.K_COMMA),
            ("Pause", _PAUSE, self._toggle, pygame.K_SPACE),
            ("Step on", _STEP, partial(self._step, 2), pygame.K_PERIOD),
            (f"Next {chapter}", _JUMP, partial(self._jump, 1), pygame.K_RIGHT),
            ("Slower", (_DASH,), partial(self._change_speed, -1), pygame.K_DOWN),
            ("Faster", (_DASH, _POST), partial(self._change_speed, 1), pygame.K_UP),
        ]
        if not self.playing:
            controls[2] = "Play", _PLAY, self._toggle, pygame.K_SPACE
        slower, speed, faster = lower.cut_right(164)[0].grid(3, gap=4)
        for box, (label, glyph, press, key) in zip([*moves.grid(5, gap=GAP), slower, faster], controls, strict=True):
            primary = key == pygame.K_SPACE
            self.app.button(box, label, press, key, primary=primary, words=NO_WORDS)
            for part in glyph:
                canvas.emblem(part, box.centre - 0.5j * lip_of(box), 12, ink_of(bright=primary))
        canvas.text(f"{self.speed:g}×", speed.centre, 18, bold=True, width=speed.width)
        icon_button(self.app, lower.cut_left(116)[0], "back", "Close", self._leave, pygame.K_ESCAPE)

    def key(self, key: int) -> bool:
        if key in (pygame.K_HOME, pygame.K_END):
            self._seek(0 if key == pygame.K_HOME else self.last_shot)
        elif key in _STEP_KEYS:
            self._step(_STEP_KEYS[key])
        return key in (pygame.K_HOME, pygame.K_END, *_STEP_KEYS)

    def repeats(self, key: int) -> bool:
        moves = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_COMMA, pygame.K_PERIOD, *_STEP_KEYS)
        return key in moves or super().repeats(key)

    def pointer(self, event: pygame.event.Event) -> None:
        bar = self.bar
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
            self._scrubbing = event.type == pygame.MOUSEBUTTONDOWN and bar.grown(10).holds(self.app.mouse)
        if self._scrubbing:
            shots, shares = self.scale
            self._seek(float(np.interp((self.app.mouse.real - bar.x) / bar.width, shares, shots)))

    def pointer_lost(self) -> None:
        """The button's release would never arrive."""
        self._scrubbing = False

    def share_of(self, shot: float) -> float:
        return float(np.interp(shot, *self.scale))

    def _draw_bar(self, canvas: Canvas, notches: Iterable[tuple[float, theme.Colour]]) -> None:
        track, played = self.bar.at_most(self.bar.width, 8), self.share_of(self.position)
        canvas.panel(track.grown(2), theme.DARK, 6)
        for share, colour in ((self.share_of(self.last_shot), theme.RAISED), (played, theme.ACCENT)):
            canvas.surface.fill(colour, canvas.rectangle(track._replace(width=share * track.width).grown(-1)))
        for share, colour in notches:
            canvas.disc(track.at(share, 0.5), 7, theme.DARK)
            canvas.disc(track.at(share, 0.5), 5, colour)
        canvas.card(Box.around(track.at(played, 0.5), 22, 22), theme.WHITE, 11)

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
