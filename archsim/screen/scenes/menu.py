"""The first scene, which shows all that there is to do."""

from collections.abc import Callable
from datetime import date
from functools import partial

import pygame

from archsim.base.errors import InputError
from archsim.game.bots.ladder import LADDER
from archsim.game.record import Record
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, Canvas
from archsim.screen.scenes.earlier_games import EarlierGames
from archsim.screen.scenes.how_to_play import how_to_play
from archsim.screen.scenes.ladder import Ladder
from archsim.screen.scenes.match_menu import MatchMenu
from archsim.screen.scenes.routes import Routes
from archsim.screen.scenes.settings import SettingsMenu
from archsim.screen.scenes.toy_menu import ToyMenu, ToyPicture
from archsim.screen.ui.app import App, Scene
from archsim.table import prompts
from archsim.table.modes.carrying_on import latest_unfinished, reopen
from archsim.table.modes.challenge import star_count
from archsim.table.modes.daily import Daily, result_of
from archsim.table.modes.guide import Guide
from archsim.table.modes.ladder import climbed
from archsim.table.modes.solo import Solo
from archsim.table.settings import TableSettings
from archsim.table.toys import solo_contest, toy_name

QUIZZES = {"arrogance": ("Arrogance", "A quiz of bids and bluffs"), "trivia": ("Five categories", "A trivia quiz")}
TOY, OFFER = Box(700, 40, 520, 404), Box(340, 210, 600, 290)


def _tile(index: int) -> Box:
    return Box(60 + index % 2 * 312, 160 + index // 2 * 98, 300, 88)


def _left_off_at(record: Record) -> str:
    placed = prompts.pieces(record.state.pieces_placed)
    return "A match's next game" if record.state.outcome else f"A game with {placed} on"


class Menu(Scene):
    """At the first start it offers the guided game."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        super().__init__(app)
        self._settings, self._routes = settings, routes
        app.memory.refresh()
        self._saved = latest_unfinished(settings, app.memory)
        self.message = " ".join(filter(None, (settings.autosaves.take_trouble(), app.memory.take_trouble())))
        self._toy, self._solo, self._stars = toy_name(settings.toy), solo_contest(settings.toy), star_count(app.memory)
        self._picture = ToyPicture(settings.toy, Box(TOY.x + 24, TOY.y + 10, TOY.width - 48, 316))

    def draw(self, canvas: Canvas) -> None:
        app, routes = self.app, self._routes
        canvas.backdrop()
        width = canvas.text("arch", 60 + 66j, 64, bold=True, align=0)
        canvas.text("sim", 60 + width + 66j, 64, theme.RIVAL, True, align=0)
        canvas.text("Load the arch. Don't be the one who makes it fall.", 62 + 120j, 21, theme.MUTED, align=0)
        self._draw_modes()
        for index, (kind, (title, note)) in enumerate(QUIZZES.items(), 6):
            app.button(_tile(index), title, partial(routes.quiz, kind), size=21, note=note)

        toys, words = (
            lambda: app.show(ToyMenu(app, self._settings, routes.menu)),
            TOY._replace(y=TOY.y + 336, height=62),
        )
        app.button(TOY, f"Toy: {self._toy}", toys, pygame.K_t, size=21, note="Choose another", words=words)
        self._picture.draw(canvas)
        record = self._saved.game if self._saved else None
        note = _left_off_at(record) if record else "Nothing is left open"
        half = Box(700, 454, 254, 88)
        app.button(half, "Continue", self._continue, pygame.K_c, enabled=bool(record), size=21, note=note)
        earlier = partial(self._open, EarlierGames)
        app.button(half._replace(x=966), "Earlier games", earlier, pygame.K_w, size=21, note="Watch one again")

        row = Box(60, 566, 222, 46)
        app.button(row, "How to play", lambda: app.show(how_to_play(app)), pygame.K_h)
        app.button(row._replace(x=294, width=260), "Settings and results", self._open_settings, pygame.K_o)
        app.sound_button(row._replace(x=566, width=210))
        app.button(row._replace(x=788, width=210), "Full screen", app.toggle_full_screen, pygame.K_F11)
        app.button(row._replace(x=1010, width=210), "Quit", app.quit)
        canvas.paragraph(self.message, Box(60, 624, 1160, 52), 18, theme.WARN)
        canvas.text("An unofficial simulation of Arch Rival, with assumed dimensions.", MIDDLE + 696j, 15, theme.MUTED)
        if not (app.memory.now.guide_offered or self.message):  # the offer would hide the message
            self._draw_offer(canvas)

    def _draw_modes(self) -> None:
        app, settings, routes, bests = self.app, self._settings, self._routes, self.app.memory.now.bests
        today, rungs = date.today(), climbed(app.memory, settings.person)
        solo, daily = bests.get(self._solo), result_of(app.memory)
        ladder = (
            f"{settings.person} against {LADDER[rungs].title}" if rungs < len(LADDER) else "You have beaten every bot"
        )
        modes: tuple[tuple[str, str, Callable[[], None], int | None], ...] = (
            ("Match", "With friends or bots", partial(self._open, MatchMenu), None),
            ("Ladder", ladder, partial(self._open, Ladder), pygame.K_l),
            (
                "Challenges",
                "{} of {} stars".format(*self._stars),
                routes.challenges,
                pygame.K_a,
            ),
            (
                "Solo",
                f"Best on this toy: {solo.score}" if solo else "How many can you place?",
                self._solo_game,
                pygame.K_s,
            ),
            (
                "Daily game",
                f"Best today: {daily.score}" if daily else "Today's dice, the same for all",
                partial(self._solo_game, today),
                pygame.K_d,
            ),
            ("Guided game", "Learn by playing", self._learn, pygame.K_g),
        )
        for index, (title, note, start, key) in enumerate(modes):
            app.button(_tile(index), title, start, key, primary=key is None, size=24, note=note)

    def _draw_offer(self, canvas: Canvas) -> None:
        app = self.app
        app.dialogue(OFFER)
        canvas.text("New to the arch?", MIDDLE + 266j, 34, bold=True)
        text = "A guided game teaches you by playing, in under two minutes. It is always in the menu."
        canvas.paragraph(text, Box(380, 300, 520, 84), 20, theme.MUTED)
        app.button(Box(380, 408, 310, 60), "Show me", self._learn, primary=True, size=24)
        app.button(Box(706, 408, 194, 60), "Skip", partial(app.memory.remember, guide_offered=True), pygame.K_ESCAPE)

    def _open(self, scene: Callable[[App, TableSettings, Routes], Scene]) -> None:
        self.app.show(scene(self.app, self._settings, self._routes))

    def _learn(self) -> None:
        self.app.memory.remember(guide_offered=True)
        self._routes.play(Guide(self._settings, self.app.memory))

    def _solo_game(self, day: date | None = None) -> None:
        self._routes.play((Daily if day else Solo)(self._settings, self.app.memory, self._settings.person))

    def _open_settings(self) -> None:
        self.app.show(SettingsMenu(self.app, self._routes.menu))

    def _continue(self) -> None:
        assert self._saved
        try:
            self._routes.carry_on(reopen(self._saved.file.path, self._settings, self.app.memory))
        except InputError as error:
            self._saved, self.message = None, str(error)
