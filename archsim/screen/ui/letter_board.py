"""Spelling a name without a keyboard."""

import string
from collections.abc import Callable
from functools import partial

import pygame

from archsim.base.names import MAX_NAME
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import GAP, draw_page

LETTERS = string.ascii_uppercase + "-'.+" + "1234567890"


class LetterBoard(Scene):
    """A button for each letter. Words get their capitals by themselves, and the first letter replaces the old name."""

    def __init__(self, app: App, name: str, done: Callable[[str], object]) -> None:
        super().__init__(app)
        self.name, self._done, self._fresh = name, done, True
        self._back, self._focus_before = app.scene, app.focus

    def draw(self, canvas: Canvas) -> None:
        app, columns = self.app, 5 if canvas.portrait else 10
        field, rest = draw_page(app, "Name", self._leave).content.at_most(860, 760).cut_top(64, 2 * GAP)
        canvas.card(field, theme.DARK)
        ink = theme.ACCENT if self._fresh else theme.INK
        canvas.text(self.name, field.centre, 32, ink, True, width=field.width - 24)
        row, board = rest.at_most(rest.width, rest.height if canvas.portrait else 420).cut_bottom(56, 2 * GAP)
        cells = board.grid(columns, len(LETTERS) // columns, 8)
        app.focus = app.focus or cells[0].centre
        for letter, cell in zip(LETTERS, cells, strict=True):
            app.button(cell, letter, partial(self._add, letter), size=24)
        space, delete, done = row.grid(3, gap=GAP)
        app.button(space, "Space", partial(self._add, " "), pygame.K_h, size=20)
        app.button(delete, "Delete", self._delete, pygame.K_BACKSPACE, size=20)
        app.button(done, "Done", self._keep, pygame.K_MENU, primary=True, size=20)

    def close(self) -> None:
        self._back.close()

    def _add(self, letter: str) -> None:
        name = "" if self._fresh else self.name
        begins_word = not name or name[-1] in " -+."
        self.name, self._fresh = (name + (letter if begins_word else letter.lower())).lstrip()[:MAX_NAME], False

    def _delete(self) -> None:
        self.name, self._fresh = self.name[:-1], False

    def _keep(self) -> None:
        self._done(self.name)
        self._leave()

    def _leave(self) -> None:
        self.app.show(self._back)
        self.app.focus = self._focus_before
