"""The dialogues behind the menu's button."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.play.tools import Tool
from archsim.screen.ui.app import App
from archsim.screen.ui.buttons import draw_key_cap

STRENGTHS = {"Gentle": 0.3, "Firm": 0.6, "Hard": 1.0}
WIDTH, PADDING, ROW, GAP = 430, 20, 46, 8


def draw_menu_button(app: App, box: Box, press: Callable[[], object]) -> None:
    hovered = app.hotspot(box, "Menu", press, pygame.K_ESCAPE)
    app.canvas.card(box, theme.RAISED if hovered else theme.PANEL, 14)
    for row in (-1, 0, 1):
        app.canvas.panel(Box.around(box.centre + 7j * row, 20, 3), theme.INK, 1.5)
    if app.pad.in_use:
        draw_key_cap(app.canvas, "Start", box.moved(box.height * 1j + 4j))


def draw_menu(app: App, canvas: Canvas, tools: Sequence[Tool], close: Callable[[], object]) -> None:
    """The last tool, which leaves the table, gets a row of its own."""
    others = tools[:-1]
    rows = -(-len(others) // 2)
    box = canvas.box.at_most(WIDTH, 2 * PADDING + 58 + (rows + 1) * (ROW + GAP) + GAP)
    app.dialogue(box)
    first, rest = box.grown(-PADDING).cut_top(58, GAP)
    last, rest = rest.cut_bottom(ROW, 2 * GAP)
    app.button(first, "Back to the game", close, pygame.K_ESCAPE, primary=True, size=22)
    cells = rest.grid(2, rows, GAP)[: len(others)]
    if len(others) % 2:
        cells[-1] = cells[-1]._replace(width=rest.width)
    for tool, cell in zip(tools, (*cells, last), strict=True):
        app.button(cell, tool.label, tool.press, tool.key, on=tool.on, enabled=tool.enabled)


class BumpDialogue:
    """Asks how hard and which way. `done` gets the strength, negative for leftwards, or None if it is cancelled."""

    def __init__(self, app: App, name: str, done: Callable[[float | None], None]) -> None:
        self._app, self._name, self._done = app, name, done
        self._strength = STRENGTHS["Firm"]

    def draw(self, canvas: Canvas) -> None:
        button, box = self._app.button, canvas.box.at_most(WIDTH, 2 * PADDING + 76 + 3 * ROW + 2 * GAP + 12)
        self._app.dialogue(box)
        words, rest = box.grown(-PADDING).cut_top(76)
        canvas.text("Bump the table", words.at(0.5, 0.22), 28, bold=True)
        canvas.text(f"If it falls, {self._name} will lose.", words.at(0.5, 0.66), 17, theme.MUTED, width=words.width)
        strengths, ways, cancel = rest.grid(1, 3, GAP)
        for index, ((label, strength), cell) in enumerate(
            zip(STRENGTHS.items(), strengths.grid(3, 1, GAP), strict=True)
        ):
            choose = partial(setattr, self, "_strength", strength)
            button(cell, label, choose, pygame.K_1 + index, on=strength == self._strength)
        for label, way, cell in zip(("Bump left", "Bump right"), (-1, 1), ways.grid(2, 1, GAP), strict=True):
            button(
                cell,
                label,
                partial(self._done, way * self._strength),
                size=20,
                colour=theme.mix(theme.BAD, theme.DARK, 0.3),
            )
        button(cancel, "Cancel", lambda: self._done(None), pygame.K_ESCAPE)
