"""What a button is, and how it looks."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas

CHOSEN: theme.Colour = (150, 226, 255)
NO_WORDS = Box(0, 0, 0, 0)  # As a button's `words`: its caller draws what is on it.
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


def ink_of(*, bright: bool, enabled: bool = True) -> theme.Colour:
    """For what is drawn on a button. One that is primary or on is `bright`."""
    return theme.FAINT if not enabled else theme.DARK if bright else theme.INK


def lip_of(box: Box) -> float:
    """The height of a button's darker side, under its face."""
    return min(box.height / 10, 7)


def draw_button(
    canvas: Canvas, button: Button, size: float, *, on: bool, enabled: bool, hovered: bool, focused: bool
) -> None:
    box, ink = button.box, ink_of(bright=button.primary or on, enabled=enabled)
    if not enabled:
        fill = theme.mix(theme.PANEL, theme.RAISED, 0.3)
    else:
        fill = theme.ACCENT if button.primary else CHOSEN if on else button.colour or theme.RAISED
    radius = min(box.height / 3, 20)
    lip = 0 if on or not enabled else lip_of(box)  # one that is on looks pressed in
    canvas.card(box, theme.mix(fill, theme.WHITE, 0.16) if enabled and hovered else fill, radius, lip)
    if focused:
        canvas.panel(box.grown(4), theme.WHITE, radius + 4, 3)
    if button.label and button.words != NO_WORDS:
        words = (button.words or box).moved(-0.5j * lip)
        canvas.text(button.label, words.centre - (11j if button.note else 0), size, ink, True, width=words.width - 14)
        if button.note:
            canvas.text(button.note, words.centre + 14j, 15, theme.mix(ink, fill, 0.18), width=words.width - 14)


def draw_key_cap(canvas: Canvas, name: str, button: Box) -> None:
    if not name:
        return
    width = 12 + 9 * len(name)
    cap = Box(button.right - width + 4, max(button.y - 11, 0), width, 20)
    canvas.panel(cap, theme.DARK, 7)
    canvas.panel(cap, theme.MUTED, 7, 1)
    canvas.text(name, cap.centre, 14, theme.INK)
