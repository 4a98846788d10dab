"""A page of instructions, as six short cards."""

from collections.abc import Mapping

import pygame

from archsim.screen.ui import theme
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.canvas import MIDDLE, Box, Canvas

ARCH_RIVAL_CARDS = {
    "Keep it standing": "Nothing but friction holds the arch, and its base rocks. Whoever makes it fall loses.",
    "Roll and load": "The dice give a number and a colour. Put that many pieces into one compartment of that colour. "
    "Blue is the keystone.",
    "ARCH RIVAL": "On this face the next player chooses your compartment, and will not be kind. "
    "It cannot be the keystone.",
    "Mind the tilt": "Weight far out tilts the base most. Use light pieces on the low side, and heavy ones on the "
    "high side. Forces shows where it is weak.",
    "Stack, hang, miss": "Stack pieces or hang them on a rim. One that falls off goes back. After three misses, the "
    "next player places for you.",
    "Out of pieces?": "Then roll the colour die alone, and empty a compartment of that colour. You may bump the "
    "table, but if it falls, you lose.",
}


class Guide(Scene):
    def __init__(self, app: App, cards: Mapping[str, str]) -> None:
        super().__init__(app)
        self._cards, self._back = cards, app.scene

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        canvas.text("How to play", MIDDLE + 52j, 38, bold=True)
        colours = list(theme.NEON.values())
        for index, (title, text) in enumerate(self._cards.items()):
            box = Box(50 + index % 3 * 400, 104 + index // 3 * 236, 380, 216)
            canvas.panel(box, theme.PANEL, 16)
            canvas.disc(complex(box.x + 40, box.y + 40), 18, colours[index])
            canvas.text(str(index + 1), complex(box.x + 40, box.y + 40), 20, theme.DARK, True)
            canvas.text(title, complex(box.x + 70, box.y + 40), 24, bold=True, align=0, width=296)
            canvas.paragraph(text, Box(box.x + 22, box.y + 72, 336, 134), 19, align=0)
        keys = "Tab and the arrows move between buttons, and Enter presses. M mutes. F11 is full screen."
        canvas.text(keys, MIDDLE + 592j, 17, theme.MUTED)
        self.app.button(
            Box(510, 626, 260, 60), "Back", lambda: self.app.show(self._back), pygame.K_ESCAPE, primary=True, size=22
        )

    def close(self) -> None:
        self._back.close()
