"""A page of instructions, as six short cards."""

from collections.abc import Mapping

import pygame

from archsim.screen.ui import theme
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.canvas import MIDDLE, Box, Canvas


class Guide(Scene):
    """Shows cards, each a title and a text, and then goes back to the scene that it was opened from."""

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
