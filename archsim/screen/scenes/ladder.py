"""The five bots on their steps, and how far the person has climbed."""

from functools import partial

from archsim.base.errors import counted
from archsim.game.bots.ladder import LADDER
from archsim.render.art.faces import draw_face, draw_trophy
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.menu_page import MenuPage
from archsim.screen.scenes.routes import Routes
from archsim.screen.scenes.toy_menu import ToyMenu
from archsim.screen.ui.app import App
from archsim.screen.ui.buttons import NO_WORDS, ink_of
from archsim.screen.ui.icons import draw_icon
from archsim.screen.ui.page import GAP, draw_page, icon_button
from archsim.table.modes.carrying_on import rung_of
from archsim.table.modes.front_door import waiting_ladder
from archsim.table.modes.ladder import BEST_OF, LadderMatch, climbed, hints_on, next_rung
from archsim.table.settings import TableSettings
from archsim.table.toys import toy_name

BOT_SEAT = 1


class Ladder(MenuPage):
    """Each rung opens once the one below is won with the hand that is set."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        super().__init__(app, settings, routes)
        self.refresh()

    def refresh(self) -> None:
        memory, person = self.app.memory, self.settings.person
        self._waiting, self._toy = waiting_ladder(self.settings, memory), toy_name(self.settings.toy)
        self._left_at = rung_of(self._waiting.game.players) if self._waiting else None
        self._won = climbed(memory, person)
        self._next = next_rung(memory, person) if self._left_at is None else self._left_at

    def draw(self, canvas: Canvas) -> None:
        app, hand = self.app, "steady" if self.app.memory.now.steady_hand else "real"
        terms = f"{hand} hand · best of {BEST_OF}"
        subtitle = terms.capitalize() if canvas.portrait else f"{self.settings.person} · {terms}"
        page = draw_page(app, "Ladder", self.routes.menu, subtitle, self.message)
        if canvas.portrait:
            for rung, row in enumerate(reversed(page.content.grid(1, len(LADDER), GAP))):
                face, words = row.grown(-12).cut_left(min(row.height - 30, 0.26 * row.width), 20)
                self._draw_rung(
                    canvas, rung, row, words.at_most(words.width, 150), face.at_most(face.width, face.width)
                )
        else:
            for rung, column in enumerate(page.content.at_most(page.content.width, 640).grid(len(LADDER), gap=GAP)):
                side = min(0.8 * column.width, 0.3 * column.height)
                lowest = max(0.36 * column.height, 168)
                step, above = column.cut_bottom(lowest + (column.height - side - lowest) * rung / (len(LADDER) - 1))
                words = step.grown(-10).cut_top(lowest - 28)[0].moved(4j)
                self._draw_rung(canvas, rung, step, words, above.cut_bottom(side)[0].at_most(side))
        if self._left_at is None:
            icon_button(app, page.corner, "swap", self._toy.capitalize(), self._choose_toy)
        else:
            app.button(page.corner, "Start afresh", partial(self._start, min(self._left_at, self._won)))
        rival = LADDER[self._next].title
        self.draw_concession("Give up the match?", f"Your match against {rival} is waiting. Starting afresh loses it.")

    def _draw_rung(self, canvas: Canvas, rung: int, step: Box, words: Box, face: Box) -> None:
        app, bot, is_next = self.app, LADDER[rung], rung == self._next
        waits, beaten, locked = rung == self._left_at, rung < self._won, rung > self._won and not is_next
        if locked:
            canvas.card(step)
        else:
            app.button(step, bot.title, partial(self._meet, rung), primary=is_next, words=NO_WORDS)
        ink, align = theme.MUTED if locked else ink_of(bright=is_next), 0 if canvas.portrait else 0.5
        title, words = words.cut_top(0.24 * words.height)
        state, blurb = words.cut_bottom(0.26 * words.height)
        size = min(0.8 * title.height, 30)
        canvas.text(bot.title, title.at(align, 0.5), size, ink, True, align, title.width)
        canvas.paragraph(bot.blurb, blurb, max(round(0.58 * size), 15), ink, align=align)
        hints = counted(hints_on(rung), "hint") if hints_on(rung) else "no hints"
        line = (
            "Carry on"
            if waits
            else f"Play · {hints}"
            if is_next
            else "Beaten"
            if beaten
            else "Locked"
            if locked
            else hints
        )
        if is_next:
            state = state._replace(width=min(state.width, 190)) if canvas.portrait else state
            canvas.panel(state, theme.DARK, state.height / 2)
            ink, align = theme.ACCENT, 0.5
        canvas.text(line, state.at(align, 0.5), max(0.6 * size, 15), ink, True, align, state.width - 8)

        mood, radius = "sad" if beaten else "watch" if is_next else "calm", 0.42 * face.width
        look, clock_s = (app.mouse - face.centre, app.clock_s + rung) if not app.memory.now.reduced_motion else (0j, 0)
        draw_face(canvas, face.centre, radius, bot.player, BOT_SEAT, mood, look, clock_s)
        corner = face.at(0.88, 0.8)
        if beaten:
            draw_trophy(canvas, corner, 0.55 * radius)
        elif locked:
            canvas.disc(corner, 0.4 * radius, theme.DARK)
            draw_icon(canvas, "lock", corner, 0.23 * radius, theme.MUTED)

    def _meet(self, rung: int) -> None:
        if self._waiting and rung == self._left_at:
            self.carry_on(self._waiting.file.path)
        else:
            self._start(rung)

    def _start(self, rung: int) -> None:
        self.refresh()
        self.start_afresh(
            self._waiting, partial(LadderMatch, self.settings, self.app.memory, rung, self.settings.person)
        )

    def _choose_toy(self) -> None:
        def come_back() -> None:
            self.refresh()
            self.app.show(self)

        self.app.show(ToyMenu(self.app, self.settings, come_back))
