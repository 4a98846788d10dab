"""Who plays a match, and on what terms."""

from contextlib import suppress

import pygame

from archsim.base.errors import InputError
from archsim.base.names import is_bot
from archsim.game.bots.ladder import LADDER
from archsim.game.bots.loading import OWN_BOT
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.referee import MAX_SEATS
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import App
from archsim.screen.ui.lineup import Lineup, Switch
from archsim.screen.ui.page import draw_choices
from archsim.table import prompts
from archsim.table.modes.match import usual_mode
from archsim.table.settings import TableSettings
from archsim.table.toys import toy_name

HANDS = Switch("Real hand", "Steady hand", "A steady hand is easier: its piece touches nothing until you let go.")
TERMS: dict[str, tuple[str, dict[str, int | None]]] = {
    "best_of": ("Best of", {"1": 1, "3": 3, "5": 5, "7": 7}),
    "clock_s": ("Clock, a move", {"Off": None, "30 s": 30, "15 s": 15, "8 s": 8}),
    "hints": ("Hints, a game", {"Off": 0, "1": 1, "3": 3, "Any": None}),
}
BOTS_PANEL = Box(690, 40, 520, 216)


class MatchMenu(Lineup):
    """Seats the players, and starts their first game."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        known = (*(rung.player for rung in LADDER), *filter(is_bot, settings.players))
        bots = {bot: prompts.shown_name(bot) for bot in known}
        super().__init__(app, settings.players, settings.first, range(1, MAX_SEATS + 1), bots, HANDS)
        for index, seat in enumerate(self.seats):
            seat.switched = index in app.memory.now.steady_seats
        self._settings, self._routes, self._toy = settings, routes, toy_name(settings.toy)
        self._known_steady = self.switched_seats()

    def draw(self, canvas: Canvas) -> None:
        app, memory = self.app, self.app.memory
        canvas.backdrop()
        canvas.text("Match", 60 + 72j, 60, bold=True, align=0)
        self.draw_form(canvas, f"Whoever makes it fall loses. The toy is {self._toy}.")
        canvas.panel(BOTS_PANEL, theme.PANEL, 16)
        canvas.text("Press a seat's Person or Bot button for the next bot", 712 + 66j, 15, theme.MUTED, align=0)
        for index, rung in enumerate(LADDER):
            seated = any(seat.bot == rung.player for seat in self.seats)
            y = 100 + 32 * index
            canvas.text(rung.title, complex(712, y), 17, theme.ACCENT if seated else theme.INK, True, 0, 96)
            canvas.text(rung.blurb, complex(812, y), 15, theme.MUTED, False, 0, 384)
        for row, (key, (label, options)) in enumerate(TERMS.items() if len(self.seats) > 1 else ()):
            box, chosen = Box(690, 280 + 58 * row, 520, 46), getattr(memory.now, key)
            draw_choices(app, box, label, options, chosen, memory.setter(key))
        app.button(Box(690, 470, 520, 72), "Play", self.guarded(self._play), primary=True, size=28)
        app.button(Box(690, 558, 520, 46), "Back", self.guarded(self._back), pygame.K_ESCAPE)

    def close(self) -> None:
        with suppress(InputError):  # names that the form would refuse are not worth keeping
            self._keep()

    def _keep(self) -> None:
        settings, memory = self._settings, self.app.memory
        players, steady = self.players(), self.switched_seats()
        # What is untouched must not replace what another window has kept meanwhile.
        if players != settings.players:
            # A file never makes archsim run code, so a user's own bot is not remembered.
            named = tuple(LADDER[0].player if OWN_BOT.fullmatch(name) else name for name in players)
            memory.remember(players=named)
        if steady != self._known_steady:
            unseated = [seat for seat in memory.now.steady_seats if seat >= len(players)]
            memory.remember(steady_seats=(*sorted(steady), *unseated))
        settings.players, settings.first, settings.steady = players, self.first, set(steady)
        self._known_steady = steady

    def _play(self) -> None:
        self._keep()
        self._routes.build(usual_mode(self._settings, self.app.memory))

    def _back(self) -> None:
        self._keep()
        self._routes.menu()
