"""What the two games' scenes share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

import numpy as np
import pygame

from archsim.base.names import shortened
from archsim.files.autosaves import Autosaves
from archsim.party.core import PartyGame, PartyMove
from archsim.party.double_press import DoublePress
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, Canvas
from archsim.screen.ui.app import App, Scene

G = TypeVar("G", bound=PartyGame)
BOARD = Box(330, 92, 780, 420)
Choice = tuple[str, PartyMove | Callable[[], object], int | None]  # a label, what it does, and its key


class PartyScene(Scene, Generic[G], ABC):
    """A party game on the screen: its seats, a board in the middle, and buttons for the moves."""

    def __init__(
        self, app: App, game: G, autosaves: Autosaves, save: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.game, self._autosaves, self._save, self._leave = game, autosaves, save, leave
        self.names = [shortened(name) for name in game.players]
        self.peeking = False  # a secret is on the screen
        self.double_press = DoublePress(app)

    def do(self, move: PartyMove) -> None:
        if self.game.allows(move):
            self.game.act(move)
            self.peeking = False
            self._save()
            if self.begins_a_step(move):
                self.begin_step()
            self.moved(move)

    def begins_a_step(self, move: PartyMove) -> bool:
        return True

    def begin_step(self) -> None:
        """The buttons now mean something new, maybe for someone else, so no press or focus may carry over."""
        self.double_press, self.app.focus = DoublePress(self.app), None

    def guarded(self, press: Callable[[], object]) -> Callable[[], object]:
        return lambda: None if self.double_press.swallows() else press()

    def update(self, seconds: float) -> None:
        self.double_press.update()

    def close(self) -> None:
        self._autosaves.flush()

    def moved(self, move: PartyMove) -> None:
        """React to a move that was just made."""

    @abstractmethod
    def draw_game(self, canvas: Canvas) -> str:
        """Draw the seats and the board, and return the line that says who must do what."""

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        line = self.draw_game(canvas)
        if self.game.phase == "over":
            winners = [self.names[seat] for seat in self.game.winners]
            verb = "wins" if len(winners) == 1 else "win"
            self.card(canvas, "Game over", f"{' and '.join(winners)} {verb}!", theme.ACCENT)
            self.choices([("Back to the menu", self._leave, None)])
        canvas.text(line, MIDDLE + 29j, 26, bold=True)
        canvas.text(self._autosaves.trouble or self.game.news, MIDDLE + 66j, 18, theme.WARN)
        self.app.sound_button(Box(1124, 92, 140, 36))
        self.app.button(Box(1124, 134, 140, 36), "Menu", self._leave, pygame.K_ESCAPE)

    def seat_panel(self, canvas: Canvas, seat: int, box: Box) -> None:
        """Lit and pointed at if the game waits for this seat, or if it has won."""
        if seat not in self.game.actors + self.game.winners:
            canvas.panel(box, theme.PANEL)
            canvas.panel(box, theme.RAISED, 12, 2)
            return
        canvas.panel(box, theme.DARK)
        canvas.panel(box, theme.ACCENT, 12, 4)
        canvas.shape(complex(box.x, box.centre.imag) + np.array([-13 - 13j, 2, -13 + 13j]), theme.ACCENT)

    def card(self, canvas: Canvas, heading: str, text: str, colour: theme.Colour, height: float = BOARD.height) -> None:
        box = BOARD._replace(height=height)
        canvas.panel(box, theme.PANEL, 18)
        canvas.panel(box, colour, 18, 3)
        canvas.text(heading, complex(box.centre.real, box.y + 34), 20, colour, True, width=box.width - 40)
        canvas.paragraph(text, Box(box.x + 36, box.y + 58, box.width - 72, height - 78), 34, bold=True)

    def choices(self, choices: Sequence[Choice], top: float = 536, primary: int | None = 0, height: float = 66) -> None:
        """A row of buttons under the board. A move that the rules do not allow now is greyed out."""
        width = min((BOARD.width + 12) / max(len(choices), 1), 400)
        for index, (label, what, key) in enumerate(choices):
            box = Box(BOARD.centre.real + 6 + (index - len(choices) / 2) * width, top, width - 12, height)
            press, enabled = (what, True) if callable(what) else (partial(self.do, what), self.game.allows(what))
            self.app.button(
                box, label, self.guarded(press), key, primary=index == primary, enabled=enabled, size=height / 6 + 9
            )

    def toggle_secret(self) -> None:
        self.peeking = not self.peeking
        self.begin_step()
