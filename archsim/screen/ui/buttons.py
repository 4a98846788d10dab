"""What a button is, and how it looks."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas

CHOSEN: theme.Colour = (150, 226, 255)
HINT_WIDTH = 76  # a narrower button has no room for its key
_ROOMY_WIDTH = 100  # a narrower button sets its label and its key close together
_WIDE_WIDTH = 300  # a wider button keeps its label in the very middle
_KEY_NAMES = {"return": "Enter", "escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


@dataclass(frozen=True)
class Button:
    """A button as it was last drawn."""

    box: Box
    label: str
    press: Callable[[], object]
    key: int | None = None
    primary: bool = False  # Enter presses it while no other button has the focus
    note: str = ""
    words: Box | None = None
    colour: theme.Colour | None = None


def key_name(key: int) -> str:
    name = pygame.key.name(key)
    return _KEY_NAMES.get(name, name.capitalize())


def draw_button(
    canvas: Canvas, button: Button, hint: str, size: float, *, on: bool, enabled: bool, hovered: bool, focused: bool
) -> None:
    box = button.box
    if not enabled:
        fill, ink = theme.mix(theme.PANEL, theme.RAISED, 0.3), theme.FAINT
    elif button.primary or on:
        fill, ink = theme.ACCENT if button.primary else CHOSEN, theme.DARK
    else:
        fill, ink = button.colour or theme.RAISED, theme.INK
    radius = min(box.height / 3, 20)
    lip = 0 if on or not enabled else min(box.height / 10, 7)  # one that is on looks pressed in
    canvas.card(box, theme.mix(fill, theme.WHITE, 0.16) if enabled and hovered else fill, radius, lip)
    if focused:
        canvas.panel(box.grown(4), theme.WHITE, radius + 4, 3)
    if not button.label:
        return
    box = (button.words or box).moved(-0.5j * lip)
    if button.note:
        _draw_with_note(canvas, button, box, hint, size, ink, theme.mix(ink, fill, 0.18))
        return
    room, margins = 0.0, 14
    if hint and box.width >= HINT_WIDTH:
        inset, gap, hint_size, margins = (10, 8, 13, 14) if box.width >= _ROOMY_WIDTH else (7, 3, 11, 8)
        at = complex(box.x + box.width - inset, box.centre.imag)
        room = gap + canvas.text(hint, at, hint_size, theme.mix(ink, fill, 0.35), align=1)
    shift = room / 2 if box.width < _WIDE_WIDTH else 0
    width = box.width - margins - 2 * (room - shift)
    canvas.text(button.label, box.centre - shift, size, ink, True, width=width)


def _draw_with_note(
    canvas: Canvas, button: Button, box: Box, hint: str, size: float, ink: theme.Colour, faint: theme.Colour
) -> None:
    canvas.text(hint, complex(box.x + box.width - 12, box.centre.imag - 12), 13, faint, align=1)
    canvas.text(button.label, box.centre - 12j, size, ink, True, width=box.width - 80)
    canvas.text(button.note, box.centre + 16j, 15, faint, width=box.width - 20)
