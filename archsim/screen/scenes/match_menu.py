"""Who plays a match, and on what terms."""

from contextlib import suppress

from archsim.base.errors import ArchsimError, InputError
from archsim.base.names import is_bot
from archsim.game.bots.ladder import LADDER
from archsim.game.bots.loading import OWN_BOT
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.referee import MAX_SEATS
from archsim.screen.scenes.routes import Routes
from archsim.screen.scenes.toy_menu import ToyMenu
from archsim.screen.ui.app import App
from archsim.screen.ui.lineup import GUEST, Lineup, SeatKind
from archsim.screen.ui.page import GAP, draw_choices, draw_page, icon_button
from archsim.table import prompts
from archsim.table.hosting.gathering import Gathering
from archsim.table.modes.match import chosen_terms, usual_mode
from archsim.table.settings import TableSettings
from archsim.table.toys import toy_name

TERMS: dict[str, tuple[str, dict[str, int | None]]] = {
    "best_of": ("Best of", {"1": 1, "3": 3, "5": 5, "7": 7}),
    "clock_s": ("Clock", {"Off": None, "30 s": 30, "15 s": 15, "8 s": 8}),
    "hints": ("Hints", {"Off": 0, "1": 1, "3": 3, "Any": None}),
}


class MatchMenu(Lineup):
    """Seats the players, and starts their first game."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        bots = {rung.player: SeatKind(rung.player, rung.title, rung.blurb) for rung in LADDER}
        for player in filter(is_bot, settings.players):
            bots.setdefault(player, SeatKind(player, prompts.shown_name(player), "A bot of your own."))
        others = [GUEST, *bots.values()]
        super().__init__(app, settings.players, settings.first, range(1, MAX_SEATS + 1), others, hands=True)
        for index, seat in enumerate(self.seats):
            seat.steady = index in app.memory.now.steady_seats
            seat.kind = GUEST if index in routes.guest_seats else seat.kind
        self._settings, self._routes, self._toy = settings, routes, toy_name(settings.toy)
        self._known_steady = self.steady_seats()

    def draw(self, canvas: Canvas) -> None:
        starter = self.seats[self.first]
        name = starter.kind.title if starter.kind.player else starter.player or "Nobody"
        who = f"{'A guest' if starter.kind == GUEST else name} starts"
        subtitle = who if len(self.seats) > 1 else "One seat is practice, with undo"
        content = draw_page(self.app, "Match", self.guarded(self._back), subtitle, self.message).content
        if canvas.portrait:
            terms, seats = content.cut_bottom(min(0.4 * content.height, 340), GAP)
        else:
            terms, seats = content.cut_right(max(0.29 * content.width, 290), GAP)
        self.draw_seats(canvas, seats)
        self._draw_terms(canvas, terms)
        self.draw_picker(canvas)

    def _draw_terms(self, canvas: Canvas, box: Box) -> None:
        app, memory = self.app, self.app.memory
        play, box = box.cut_bottom(min(0.2 * box.height, 84), GAP)
        canvas.card(box)
        *rows, toy_row = (row.at_most(row.width, 80) for row in box.grown(-12).grid(1, len(TERMS) + 1, 6))
        if len(self.seats) > 1:
            for row, (key, (label, options)) in zip(rows, TERMS.items(), strict=True):
                draw_choices(app, row, label, options, getattr(memory.now, key), memory.setter(key))
        else:
            words = rows[0]._replace(height=rows[-1].bottom - rows[0].y)
            canvas.paragraph("No clock, any number of hints, and nothing counts.", words, 18, theme.MUTED)
        draw_choices(app, toy_row, "Toy", {self._toy.capitalize(): True}, False, lambda _: self._open_toys())
        icon, label, go = ("phone", "Host", self._host) if self.guest_seats() else ("play", "Play", self._play)
        icon_button(app, play, icon, label, self.guarded(go), primary=True, size=28)

    def _open_toys(self) -> None:
        def come_back() -> None:
            self._toy = toy_name(self._settings.toy)
            self.app.show(self)

        self.close()
        self.app.show(ToyMenu(self.app, self._settings, come_back))

    def close(self) -> None:
        with suppress(InputError):  # names that the form would refuse are not worth keeping
            self._keep()

    def _keep(self) -> None:
        settings, memory = self._settings, self.app.memory
        players, steady = self.players(), self.steady_seats()
        # What is untouched must not replace what another window has kept meanwhile.
        if players != settings.players:
            # A file never makes archsim run code, so a user's own bot is not remembered.
            named = tuple(LADDER[0].player if OWN_BOT.fullmatch(name) else name for name in players)
            memory.remember(players=named)
        if steady != self._known_steady:
            unseated = [seat for seat in memory.now.steady_seats if seat >= len(players)]
            memory.remember(steady_seats=(*sorted(steady), *unseated))
        settings.players, settings.first, settings.steady = players, self.first, set(steady)
        self._known_steady, self._routes.guest_seats = steady, self.guest_seats()

    def _play(self) -> None:
        self._keep()
        self._routes.build(usual_mode(self._settings, self.app.memory))

    def _host(self) -> None:
        self._keep()
        memory, self.message = self.app.memory, ""
        try:
            self._routes.host(Gathering(self._settings, memory, chosen_terms(memory), self.guest_seats()))
        except ArchsimError as error:
            self.message = str(error)

    def _back(self) -> None:
        self._keep()
        self._routes.menu()
