"""The daily game's card: today's state, the past week and the streak."""

from datetime import timedelta
from functools import partial

from archsim.base.errors import counted
from archsim.render.art.dice import draw_dice
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.state import Dice
from archsim.screen.scenes.menu_page import MenuPage
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import App
from archsim.screen.ui.desktop import copy_text
from archsim.screen.ui.icons import draw_icon
from archsim.screen.ui.page import GAP, draw_page, icon_button
from archsim.table import prompts
from archsim.table.modes.daily import DAILY_TOY, Daily, day_name, result_of, share_text, streak, today
from archsim.table.modes.front_door import waiting_daily
from archsim.table.settings import TableSettings
from archsim.table.toys import playable
from archsim.toy.spec.colours import ARCH_RIVAL

FLAME = theme.PAINTS["orange"]
DAYS_SHOWN = 7


class DailyPage(MenuPage):
    """Opening it starts nothing, so the day's one scoring game is never spent by a slip."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        super().__init__(app, settings, routes)
        self._copied = False
        self.refresh()

    def refresh(self) -> None:
        memory = self.app.memory
        self._waiting, self._day = waiting_daily(self.settings, memory), today()
        progress = memory.progress_of(self._waiting.file.path.name) if self._waiting else None
        self._day_left = progress.day if progress else None
        self._streak, self._share = streak(memory), share_text(memory)

    def update(self, seconds: float) -> None:
        if self._day != today():
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        content = draw_page(self.app, "Daily", self.routes.menu, day_name(self._day), self.message).content
        card = content.at_most(640, 640 if canvas.portrait else 480)
        canvas.card(card, radius=26)
        buttons, rest = card.grown(-20).cut_bottom(130 if canvas.portrait else 0.16 * card.height, 16)
        head, rest = rest.cut_top((0.56 if canvas.portrait else 0.46) * rest.height)
        week, run = rest.cut_bottom(0.64 * rest.height)
        headline, line = self._state()
        dice, head = head.cut_top(0.4 * head.height) if canvas.portrait else head.cut_left(0.36 * head.width, GAP)
        draw_dice(canvas, playable(DAILY_TOY), dice, Dice(3, ARCH_RIVAL), False, 0)  # for show: not the day's
        canvas.text(headline, head.at(0.5, 0.3), min(0.4 * head.height, 46), bold=True, width=head.width)
        canvas.paragraph(line, head.cut_bottom(0.46 * head.height)[0], 18, theme.MUTED)
        colour, days = FLAME if self._streak else theme.MUTED, counted(self._streak, "day")
        width = canvas.text(f"{days} in a row" if self._streak else "Start a streak", run.centre + 18, 24, colour, True)
        draw_icon(canvas, "flame", run.centre - width / 2 - 4, 14, colour)
        self._draw_week(canvas, week)
        self._draw_buttons(buttons.grid(1, 2, GAP) if canvas.portrait else buttons.grid(2, 1, GAP), buttons)
        self.draw_concession(
            "Give up the game?", "A daily game is waiting. If you start afresh, its score stays as it is now."
        )

    def _state(self) -> tuple[str, str]:
        result = result_of(self.app.memory, self._day_left or self._day)
        if not result:
            return "Ready to roll", "The same for everyone. Only your first game scores."
        if self._day_left:
            return f"{prompts.pieces(result.score)} so far", f"Your game of {day_name(self._day_left)} is waiting."
        feathers = f"{result.feathers} feather-light. " if result.feathers else ""
        return prompts.pieces(result.score), f"{feathers}New dice tomorrow."

    def _draw_week(self, canvas: Canvas, box: Box) -> None:
        for index, cell in enumerate(box.grid(DAYS_SHOWN, gap=4)):
            day = self._day - timedelta(days=DAYS_SHOWN - 1 - index)
            result, (name, spot) = result_of(self.app.memory, day), cell.cut_bottom(24)
            radius = 0.45 * min(spot.width, spot.height)
            canvas.disc(spot.centre, radius, FLAME if result and result.score else theme.DARK)
            if result and result.score:
                canvas.text(str(result.score), spot.centre, 0.9 * radius, theme.DARK, True)
            if day == self._day:
                canvas.disc(spot.centre, radius + 3, theme.INK, 3)
            canvas.text(f"{day:%a}", name.centre, 15, theme.INK if day == self._day else theme.MUTED, day == self._day)

    def _draw_buttons(self, halves: list[Box], whole: Box) -> None:
        app, (other, main) = self.app, halves
        if self._waiting:
            icon_button(
                app, main, "play", "Carry on", partial(self.carry_on, self._waiting.file.path), primary=True, size=24
            )
            app.button(other, "Start afresh" if self._day_left == self._day else "Today's game", self._start, size=20)
        elif self._share:
            icon, label = ("tick", "Copied") if self._copied else ("copy", "Copy result")
            icon_button(app, main, icon, label, self._copy, primary=True, size=24)
            app.button(other, "Practise", self._start, size=20)
        else:
            icon_button(app, whole.at_most(360, 80), "play", "Play", self._start, primary=True, size=28)

    def _copy(self) -> None:
        self._copied = copy_text(self._share)
        self.message = "" if self._copied else f"There is no clipboard here. Your result: {self._share}"

    def _start(self) -> None:
        self.refresh()
        self.start_afresh(self._waiting, partial(Daily, self.settings, self.app.memory, self.settings.person))
