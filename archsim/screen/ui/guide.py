"""A page of instructions, as short cards."""

from collections.abc import Callable, Mapping

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import Pager, cells_of, draw_page
from archsim.screen.ui.stills import Stills

CardPicture = Callable[[Canvas], None]


class InstructionPage(Scene):
    """Shows cards, each a title and a text, and then goes back to the scene that it was opened from."""

    def __init__(self, app: App, cards: Mapping[str, str], pictures: Mapping[str, CardPicture] | None = None) -> None:
        """`pictures` are by title. Each fills the canvas that it is given."""
        super().__init__(app)
        self._cards, self._pictures, self._back = list(cards.items()), pictures or {}, app.scene
        self._pager, self._stills = Pager(app), Stills()

    def draw(self, canvas: Canvas) -> None:
        page = draw_page(self.app, "How to play", lambda: self.app.show(self._back))
        cells = cells_of(page.content, 280, 250 if self._pictures else 170, len(self._cards))
        for index, cell in zip(self._pager.draw(page.corner, len(self._cards), len(cells)), cells, strict=False):
            self._draw_card(canvas, cell.at_most(cell.width, 1.1 * cell.width), index)

    def _draw_card(self, canvas: Canvas, box: Box, index: int) -> None:
        title, text = self._cards[index]
        canvas.card(box)
        words = box.grown(-10)
        if picture := self._pictures.get(title):
            words, frame = words.cut_bottom(100, 6)
            self._stills.draw(canvas, frame, title, picture)
        head, words = words.grown(-4).cut_top(28, 4)
        badge, head = head.cut_left(28, 8)
        canvas.disc(badge.centre, 14, theme.seat_colour(index))
        canvas.text(str(index + 1), badge.centre, 17, theme.DARK, True)
        canvas.text(title, head.at(0, 0.5), 21, bold=True, align=0, width=head.width)
        canvas.paragraph(text, words._replace(height=words.height + 8), 17 if picture else 20, theme.MUTED, align=0)

    def close(self) -> None:
        self._back.close()
