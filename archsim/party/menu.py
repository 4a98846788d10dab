"""Starting a party game, or carrying one on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from archsim.base.errors import InputError, counted
from archsim.files.autosaves import Autosaves, SaveFile
from archsim.party.arrogance import scene as arrogance_scene
from archsim.party.arrogance.rules import MAX_ROUNDS, Arrogance, teams_of
from archsim.party.props import draw_five_cards, draw_spinner_and_bell
from archsim.party.saving import as_json, load_party
from archsim.party.settings import FORM_ROWS, PartySettings
from archsim.party.trivia import scene as trivia_scene
from archsim.party.trivia.rules import Trivia
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App
from archsim.screen.ui.guide import InstructionPage
from archsim.screen.ui.lineup import Lineup
from archsim.screen.ui.page import GAP, draw_page, icon_button

TITLES = {
    "arrogance": ("Arrogance", "Bet on how many you can list. Or bluff.", (150, 44, 120)),
    "trivia": ("Five categories", "Win a card of each, by knowledge or by theft.", (74, 56, 176)),
}


class PartyMenu(Lineup):
    """Seats the people, and starts a game or continues the last. With `leave`, it has a Back button."""

    def __init__(self, app: App, settings: PartySettings, leave: Callable[[], None] | None = None) -> None:
        seats = settings.seats(app.memory.now.quiz_players)
        super().__init__(app, seats, 0, range(2, FORM_ROWS + 1))
        self._leave, self._known_seats = leave, seats
        self._settings, self.autosaves = settings, Autosaves(settings.kind)
        self._saved = self.autosaves.last(load_party)
        self.message = self.autosaves.take_trouble() or settings.remark or app.memory.take_trouble()

    def draw(self, canvas: Canvas) -> None:
        app, back = self.app, partial(self._go_back, self._leave) if self._leave else None
        page = draw_page(app, TITLES[self._settings.kind][0], back, "An unofficial version", self.message)
        content = page.content
        if canvas.portrait:
            side, seats = content.cut_bottom(min(content.height - 340, 0.5 * content.height, 460), GAP)
        else:
            side, seats = content.cut_right(0.4 * content.width, 2 * GAP)
        self.draw_seats(canvas, seats)
        self._draw_side(canvas, side.at_most(side.width, 640))
        sound, screen, power = page.corner.grid(3, gap=6)
        icon_button(app, sound, "muted" if app.sounds.muted else "sound", "Sound", app.sounds.toggle, pygame.K_m)
        icon_button(app, screen, "screen", "Full screen", app.toggle_full_screen, pygame.K_F11)
        icon_button(app, power, "power", "Quit", app.quit)

    def _draw_side(self, canvas: Canvas, box: Box) -> None:
        app, arrogance, height = self.app, self._settings.kind == "arrogance", min(max(box.height / 9, 42), 56)
        row, box = box.cut_bottom(height, GAP)
        play, box = box.cut_bottom(1.35 * height, GAP)
        if arrogance:
            rounds, box = box.cut_bottom(height, GAP)
            self._draw_rounds(canvas, rounds)
        self._draw_lid(canvas, box)
        icon_button(app, play, "play", "Play", self.guarded(self._start), primary=True, size=0.62 * height)
        left, right = row.grid(2, gap=GAP)
        unfinished = self._saved is not None and self._saved.game.phase != "over"
        app.button(left, "Continue", self._continue, pygame.K_c, enabled=unfinished, size=18)
        guide = (arrogance_scene if arrogance else trivia_scene).GUIDE
        app.button(right, "How to play", lambda: app.show(InstructionPage(app, guide)), pygame.K_h, size=18)

    def _draw_rounds(self, canvas: Canvas, box: Box) -> None:
        rounds, teams = self._settings.rounds, len(teams_of([seat.name for seat in self.seats]))
        canvas.card(box, radius=box.height / 3)
        words = counted(rounds, "round") + (f", {teams} teams" if teams < len(self.seats) else "")
        canvas.text(words, box.centre, 21, bold=True, width=box.width - 2.6 * box.height)
        for cut, icon, label, step in ((box.cut_left, "left", "Fewer", -1), (box.cut_right, "right", "More", 1)):
            change, allowed = (
                partial(setattr, self._settings, "rounds", rounds + step),
                1 <= rounds + step <= MAX_ROUNDS,
            )
            icon_button(self.app, cut(1.2 * box.height)[0], icon, label, change, enabled=allowed)

    def _draw_lid(self, canvas: Canvas, box: Box) -> None:
        """Like that of the game's box: a picture, a motto and what is inside."""
        settings = self._settings
        _, motto, colour = TITLES[settings.kind]
        canvas.card(box, colour)
        inside = box.grown(-10)
        if box.height < 190:
            picture, words = inside.cut_left(min(1.5 * inside.height, 0.4 * inside.width), GAP)
        else:
            words, picture = inside.cut_bottom(max(0.3 * inside.height, 70), 4)
        clock_s = 0 if self.app.memory.now.reduced_motion else self.app.clock_s
        (draw_spinner_and_bell if settings.kind == "arrogance" else draw_five_cards)(canvas, picture, clock_s)
        foot, words = words.cut_bottom(20)
        size = min(words.height // 2.7, words.width // 11.6, 26)  # for two even lines
        canvas.paragraph(motto, words.at_most(11.6 * size), size, bold=True)
        deck = counted(len(settings.deck), "card") + (" of your own" if settings.own_deck else ", model-written")
        canvas.text(deck, foot.centre, 16, theme.INK, width=foot.width)

    def close(self) -> None:
        with suppress(InputError):  # names that the form would refuse are not worth keeping
            self._remember_edited_names()
        self.autosaves.flush()

    def _go_back(self, leave: Callable[[], None]) -> None:
        self.close()
        leave()

    def _remember_edited_names(self) -> None:
        """An untouched form must not replace a list that suits only the other quiz, or another window's."""
        if self.players() != self._known_seats:
            self._known_seats = self.players()
            self.app.memory.remember(quiz_players=self._known_seats)

    def _start(self) -> None:
        game, file = self._settings.new_game(self.players(), self.first), self.autosaves.new_file()
        if self._settings.people:
            self.app.memory.remember(quiz_players=self._settings.people)
            self._settings.people = None  # from now on the form has the say
        self._remember_edited_names()
        self._save(game, file)
        self._carry_on(game, file)

    def _continue(self) -> None:
        assert self._saved
        # Another window may have played on since the menu opened.
        self._saved = self.autosaves.open(self._saved.file.path, load_party)
        self.message = self.autosaves.take_trouble()
        if self._saved:
            self._carry_on(self._saved.game, self._saved.file)

    def _carry_on(self, game: Arrogance | Trivia, file: SaveFile) -> None:
        save = partial(self._save, game, file)
        if isinstance(game, Arrogance):
            self.app.show(arrogance_scene.ArroganceScene(self.app, game, self.autosaves, save, self._come_back))
        else:
            self.app.show(trivia_scene.TriviaScene(self.app, game, self.autosaves, save, self._come_back))

    def _save(self, game: Arrogance | Trivia, file: SaveFile) -> None:
        text = as_json(game)  # now, since the game may move on before the writing starts
        self.autosaves.save(file, lambda: text)

    def _come_back(self) -> None:
        self._saved = self.autosaves.last(load_party)
        self.message = self.autosaves.take_trouble() or self.app.memory.take_trouble()
        self.app.show(self)
