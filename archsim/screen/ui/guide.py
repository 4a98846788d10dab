"""A page of instructions, as six short cards."""

from collections.abc import Callable, Mapping

import pygame

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, CachedLayer, Canvas
from archsim.screen.ui.app import App, Scene

CardPicture = Callable[[Canvas, Box], None]
CARDS = Box(50, 76, 1180, 544)


class InstructionPage(Scene):
    """Shows cards, each a title and a text, and then goes back to the scene that it was opened from."""

    def __init__(self, app: App, cards: Mapping[str, str], pictures: Mapping[str, CardPicture] | None = None) -> None:
        """`pictures` are by title. Each draws itself in the box that it is given."""
        super().__init__(app)
        self._cards, self._pictures, self._back = cards, pictures or {}, app.scene
        self._still = CachedLayer(CARDS)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        canvas.text("How to play", MIDDLE + 40j, 36, bold=True)
        self._still.draw(canvas, None, lambda: self._draw_cards(canvas))
        keys = "Tab and the arrows move between buttons, and Enter presses. M mutes. F11 is full screen."
        canvas.text(keys, MIDDLE + 638j, 16, theme.MUTED)
        self.app.button(
            Box(510, 658, 260, 50), "Back", lambda: self.app.show(self._back), pygame.K_ESCAPE, primary=True, size=22
        )

    def _draw_cards(self, canvas: Canvas) -> None:
        colours = list(theme.NEON.values())
        for index, (title, text) in enumerate(self._cards.items()):
            box = Box(CARDS.x + index % 3 * 400, CARDS.y + index // 3 * 278, 380, 266)
            canvas.panel(box, theme.PANEL, 16)
            canvas.disc(complex(box.x + 34, box.y + 27), 15, colours[index])
            canvas.text(str(index + 1), complex(box.x + 34, box.y + 27), 18, theme.DARK, True)
            canvas.text(title, complex(box.x + 60, box.y + 27), 22, bold=True, align=0, width=306)
            if picture := self._pictures.get(title):
                frame = Box(box.x + 10, box.y + 50, 360, 158)
                canvas.panel(frame, theme.DARK, 10)
                canvas.surface.set_clip(canvas.rectangle(frame))
                picture(canvas, frame)
                canvas.surface.set_clip(None)
                canvas.paragraph(text, Box(box.x + 16, box.y + 213, 352, 48), 17, align=0)
            else:
                canvas.paragraph(text, Box(box.x + 22, box.y + 64, 336, 186), 21, align=0)

    def close(self) -> None:
        self._back.close()
