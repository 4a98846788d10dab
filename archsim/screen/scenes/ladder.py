"""The ladder of bots, and how far it has been climbed."""

from functools import partial

from archsim.base.errors import counted
from archsim.game.bots.ladder import LADDER
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import STAR
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import draw_page
from archsim.table.modes.ladder import BEST_OF, LadderMatch, climbed, hints_on
from archsim.table.settings import TableSettings
from archsim.table.toys import toy_name


class Ladder(Scene):
    """Each rung opens once the one below is won."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        super().__init__(app)
        self._settings, self._routes, self._toy = settings, routes, toy_name(settings.toy)

    def draw(self, canvas: Canvas) -> None:
        person, won = self._settings.person, climbed(self.app.memory, self._settings.person)
        subtitle = f"{person}: beat each bot in a best of {BEST_OF} to meet the next. The toy is {self._toy}."
        draw_page(self.app, "Ladder", self._routes.menu, subtitle)
        for rung, bot in enumerate(LADDER):
            box = Box(150 + 80 * rung, 536 - 98 * rung, 660, 86)
            hints = counted(hints_on(rung), "hint") if hints_on(rung) else "no hints"
            note, is_next = f"{bot.blurb.rstrip('.')}  ·  {hints}", rung == min(won, len(LADDER) - 1)
            start = partial(self._start, rung)
            if rung <= won:
                self.app.button(box, bot.title, start, primary=is_next, size=24, note=note)
            else:
                _draw_locked(canvas, box, f"{bot.title}, after {LADDER[rung - 1].title}", note)
            if rung < won:
                canvas.emblem(STAR, complex(box.x - 34, box.centre.imag), 20, theme.ACCENT)

    def _start(self, rung: int) -> None:
        settings, memory = self._settings, self.app.memory
        settings.seat_alone(memory.now.steady_hand)
        self._routes.play(LadderMatch(settings, memory, rung, settings.person))


def _draw_locked(canvas: Canvas, box: Box, title: str, note: str) -> None:
    """Unlike a disabled button, it can be read."""
    canvas.panel(box, theme.PANEL, 12)
    canvas.text(title, box.centre - 14j, 22, theme.MUTED, True)
    canvas.text(note, box.centre + 18j, 16, theme.MUTED, width=box.width - 24)
