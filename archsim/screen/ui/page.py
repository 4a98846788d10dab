"""A screen with a title and a way back, and the parts that such screens are made of."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

import pygame

from archsim.render.paint import lettering, theme
from archsim.render.paint.boxes import Box
from archsim.screen.ui.app import App
from archsim.screen.ui.buttons import NO_WORDS, ink_of, lip_of
from archsim.screen.ui.icons import draw_icon

T = TypeVar("T")
GAP = 10
WIDEST, TALLEST = 1240, 1240  # A page keeps to the middle of a larger stage.
CORNER_WIDTH = 144


class Page(NamedTuple):
    """What a page leaves free."""

    content: Box
    corner: Box  # at the end of the title's line, for a pager or a few small buttons


def margin_of(stage: Box) -> float:
    return min(stage.width, stage.height) / 15 - 16


def draw_page(app: App, title: str, back: Callable[[], object] | None, subtitle: str = "", message: str = "") -> Page:
    """The room, the title and the way back. A `message` says what is wrong, at the foot."""
    canvas = app.canvas
    canvas.backdrop()
    margin = margin_of(canvas.box)
    head, content = canvas.box.grown(-margin).at_most(WIDEST, TALLEST).cut_top(36 + 0.7 * margin, 0.4 * margin + 6)
    if back:
        button, head = head.cut_left(head.height, 14)
        icon_button(app, button, "back", "Back", back, pygame.K_ESCAPE)
    corner, head = head.cut_right(CORNER_WIDTH, GAP)
    size = 0.6 * head.height
    if subtitle:
        size *= 0.86
        canvas.text(subtitle, head.at(0, 0.86), max(0.5 * size, 14), theme.INK, False, 0, head.width, outlined=True)
    canvas.text(title, head.at(0, 0.32 if subtitle else 0.48), size, theme.INK, True, 0, head.width, outlined=True)
    if message:
        foot, content = content.cut_bottom(message_height(app, message, content.width), GAP)
        draw_message(app, foot, message)
    return Page(content, corner.at_most(CORNER_WIDTH, 44))


def message_height(app: App, message: str, width: float) -> float:
    lines = lettering.wrapped(message, app.canvas.size(15), False, app.canvas.size(width - 16))
    return 17 + 1.35 * 15 * min(len(lines), 5)


def draw_message(app: App, box: Box, message: str) -> None:
    app.canvas.panel(box, theme.DARK, 12, opacity=0.9)
    app.canvas.paragraph(message, box.grown(-8), 15, theme.WARN)


def icon_button(
    app: App,
    box: Box,
    icon: str,
    label: str,
    press: Callable[[], object],
    key: int | None = None,
    *,
    primary: bool = False,
    on: bool = False,
    enabled: bool = True,
    size: float = 17,
    colour: theme.Colour | None = None,
) -> None:
    """A button with one of the `ICONS`. Its label is drawn too, if it is at least twice as wide as high."""
    canvas, ink = app.canvas, ink_of(bright=primary or on, enabled=enabled)
    app.button(box, label, press, key, primary=primary, on=on, enabled=enabled, words=NO_WORDS, colour=colour)
    centre = box.centre - (0 if on or not enabled else 0.5j * lip_of(box))
    if box.width < 2 * box.height:
        draw_icon(canvas, icon, centre, 0.26 * min(box.width, box.height), ink)
        return
    taken = 1.6 * size
    width = canvas.text(label, centre + taken / 2, size, ink, True, width=box.width - taken - 16)
    draw_icon(canvas, icon, centre - (width + taken) / 2 + 0.55 * size, 0.55 * size, ink)


def draw_choices(
    app: App, box: Box, label: str, options: Mapping[str, T], chosen: T, choose: Callable[[T], object]
) -> None:
    """A label and a button for each option: beside it, or under it in a box that is tall or narrow."""
    words, box = (
        box.cut_top(22, 1)
        if box.height >= (56 if box.width < 380 else 62)
        else box.cut_left(min(0.28 * box.width, 150), 6)
    )
    app.canvas.text(label, words.at(0, 0.48), 16, theme.MUTED, True, 0, words.width)
    for cell, (name, value) in zip(box.grid(len(options), gap=6), options.items(), strict=True):
        app.button(cell, name, partial(choose, value), on=value == chosen, size=16)


def draw_question(
    app: App, title: str, text: str, yes: str, agree: Callable[[], object], no: str, refuse: Callable[[], object]
) -> None:
    """Over all else. Enter and Esc both refuse, so that a double press agrees to nothing."""
    box = app.canvas.box.grown(-GAP).at_most(480, 240)
    app.dialogue(box)
    head, rest = box.grown(-22).cut_top(40)
    answers, words = rest.cut_bottom(54, GAP)
    app.canvas.text(title, head.centre, 28, bold=True, width=head.width)
    app.canvas.paragraph(text, words, 18, theme.MUTED)
    left, right = answers.grid(2, gap=GAP)
    app.button(left, yes, agree, size=19)
    app.button(right, no, refuse, pygame.K_ESCAPE, primary=True, size=19)


def cells_of(box: Box, least_width: float, least_height: float, most: int) -> list[Box]:
    """A grid for `most` things, or for as many as fit at this size. Its cells are as near that shape as can be."""
    grids = [
        (columns, rows)
        for columns in range(1, max(int((box.width + GAP) / (least_width + GAP)), 1) + 1)
        for rows in range(1, max(int((box.height + GAP) / (least_height + GAP)), 1) + 1)
    ]

    def merit(grid: tuple[int, int]) -> tuple[int, float, int]:
        room = min(box.width / grid[0] / least_width, box.height / grid[1] / least_height)
        return min(grid[0] * grid[1], most), room, -grid[0] * grid[1]

    return box.grid(*max(grids, key=merit), GAP)


class Pager:
    """Shows a list a page at a time. `at` is an item that is on the page, whatever the window's size."""

    def __init__(self, app: App, turned: Callable[[int], object] | None = None) -> None:
        """`turned` is told the first item of a new page, for a scene that sets `at` itself."""
        self._app, self.at = app, 0
        self._turn = turned or partial(setattr, self, "at")

    def draw(self, box: Box, count: int, a_page: int) -> range:
        """Its buttons, if there is more than one page. Returns the items to show."""
        page, pages = min(self.at, max(count - 1, 0)) // a_page, math.ceil(count / a_page)
        if pages > 1:
            (left, _), (right, _) = box.cut_left(box.height), box.cut_right(box.height)
            for cell, icon, label, key, step in (
                (left, "left", "Previous page", pygame.K_PAGEUP, -1),
                (right, "right", "Next page", pygame.K_PAGEDOWN, 1),
            ):
                turn = partial(self._turn, (page + step) % pages * a_page)
                icon_button(self._app, cell, icon, label, turn, key)
            between = right.x - left.right - 4
            self._app.canvas.text(f"{page + 1}/{pages}", box.centre, 17, bold=True, width=between, outlined=True)
        return range(page * a_page, min((page + 1) * a_page, count))
