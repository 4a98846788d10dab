"""A screen with a title and a way back, and the rows of choices that such screens hold."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import pygame

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App

T = TypeVar("T")
BACK = Box(60, 644, 170, 46)
LABEL_WIDTH, GAP = 150, 6


def draw_page(app: App, canvas: Canvas, title: str, subtitle: str, back: Callable[[], None]) -> None:
    canvas.backdrop()
    canvas.text(title, 60 + 58j, 42, bold=True, align=0)
    canvas.text(subtitle, 62 + 102j, 19, theme.MUTED, align=0, width=1160)
    app.button(BACK, "Back", back, pygame.K_ESCAPE)


def draw_choices(
    app: App, box: Box, label: str, options: Mapping[str, T], chosen: T, choose: Callable[[T], object]
) -> None:
    app.canvas.text(label, complex(box.x, box.centre.imag), 18, align=0, width=LABEL_WIDTH - GAP)
    pitch = (box.width - LABEL_WIDTH + GAP) / len(options)
    for index, (name, value) in enumerate(options.items()):
        button = Box(box.x + LABEL_WIDTH + index * pitch, box.y, pitch - GAP, box.height)
        app.button(button, name, partial(choose, value), on=value == chosen, size=16)
