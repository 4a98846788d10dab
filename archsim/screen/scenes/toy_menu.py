"""The toys that can be played, each with its picture."""

from collections.abc import Callable
from functools import partial

from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.toy_picture import paint_toy
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.buttons import NO_WORDS, ink_of
from archsim.screen.ui.icons import draw_icon
from archsim.screen.ui.page import Pager, cells_of, draw_page
from archsim.screen.ui.stills import Stills
from archsim.table.settings import TableSettings
from archsim.table.toys import BLURBS, OWN, playable, solo_contest, toy_name


class ToyMenu(Scene):
    """Chooses the toy of matches, the ladder and solo games, and then goes back, or on to a `solo` game."""

    def __init__(
        self, app: App, settings: TableSettings, back: Callable[[], None], solo: Callable[[], None] | None = None
    ) -> None:
        super().__init__(app)
        self._settings, self._back, self._solo, self._chosen = settings, back, solo, toy_name(settings.toy)
        if self._chosen == OWN:
            settings.own_toy = settings.toy
        self._toys = {name: playable(name) for name in BLURBS} | ({OWN: settings.own_toy} if settings.own_toy else {})
        self._bests = {name: app.memory.now.bests.get(solo_contest(toy)) for name, toy in self._toys.items()}
        self._pager, self._stills = Pager(app), Stills()
        self._pager.at = list(self._toys).index(self._chosen)

    def draw(self, canvas: Canvas) -> None:
        words = ("Solo", "How many can you place?") if self._solo else ("Toys", "")
        page, names = draw_page(self.app, words[0], self._back, words[1]), list(self._toys)
        cells = cells_of(page.content, 180, 168, len(names))
        for index, cell in zip(self._pager.draw(page.corner, len(names), len(cells)), cells, strict=False):
            self._draw_toy(canvas, cell, names[index])

    def _draw_toy(self, canvas: Canvas, box: Box, name: str) -> None:
        chosen, choose = name == self._chosen, partial(self._choose, name)
        self.app.button(box, name.capitalize(), choose, primary=chosen, words=NO_WORDS)
        words, frame = box.grown(-7).cut_bottom(70)
        self._stills.draw(canvas, frame, name, partial(paint_toy, toy=self._toys[name]))
        title, blurb = words.cut_top(30)
        canvas.text(name.capitalize(), title.at(0.5, 0.55), 20, ink_of(bright=chosen), True, width=title.width)
        canvas.paragraph(BLURBS.get(name, "Made by you"), blurb._replace(y=blurb.y - 3), 14, ink_of(bright=chosen))
        if self._solo and (best := self._bests[name]):
            badge = Box(frame.x + 5, frame.y + 5, 58, 26)
            canvas.panel(badge, theme.DARK, 13)
            draw_icon(canvas, "trophy", badge.at(0.27, 0.5), 8, theme.ACCENT)
            canvas.text(str(best.score), badge.at(0.68, 0.5), 16, theme.ACCENT, True)

    def _choose(self, name: str) -> None:
        self._settings.toy = self._toys[name]
        if name != OWN:
            self.app.memory.remember(toy=name)
        (self._solo or self._back)()
