"""Starting a party game, or carrying one on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from archsim.base.errors import InputError
from archsim.files.autosaves import Autosaves, SaveFile
from archsim.party.arrogance import scene as arrogance_scene
from archsim.party.arrogance.rules import MAX_ROUNDS, Arrogance, teams_of
from archsim.party.saving import as_json, load_party
from archsim.party.settings import FORM_ROWS, PartySettings
from archsim.party.trivia import scene as trivia_scene
from archsim.party.trivia.rules import Trivia
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, Canvas
from archsim.screen.ui.app import App
from archsim.screen.ui.guide import InstructionPage
from archsim.screen.ui.lineup import Lineup

TITLES = {
    "arrogance": ("Arrogance", "Bet on how many you can list. Or bluff."),
    "trivia": ("Five categories", "Win a card of each, by knowledge or by theft."),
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
        app, settings, button = self.app, self._settings, self.app.button
        title, motto = TITLES[settings.kind]
        guide = (arrogance_scene if settings.kind == "arrogance" else trivia_scene).GUIDE
        canvas.backdrop()
        canvas.text(title, 60 + 72j, 60, bold=True, align=0)
        canvas.text(motto, 62 + 126j, 21, theme.MUTED, align=0)
        self.draw_seats(canvas, Box(60, 210, 600, 394))
        canvas.paragraph(self.message, Box(60, 632, 1160, 52), 18, theme.WARN)
        canvas.panel(Box(690, 210, 520, 180), theme.PANEL, 16)
        deck = f"{len(settings.deck)} cards" + (" from your own deck." if settings.own_deck else ", model-written.")
        canvas.text(deck, 950 + 250j, 20)
        if settings.kind == "arrogance":
            teams = len(teams_of([seat.name for seat in self.seats]))
            note = f"You will play as {teams} teams." if teams < len(self.seats) else "A seat can be a team."
            canvas.text(note, 950 + 284j, 18, theme.MUTED)
            canvas.text("1 round" if settings.rounds == 1 else f"{settings.rounds} rounds", 950 + 341j, 24, bold=True)
            for x, label, rounds in ((740, "Fewer", settings.rounds - 1), (1040, "More", settings.rounds + 1)):
                button(
                    Box(x, 318, 120, 46),
                    label,
                    partial(setattr, settings, "rounds", rounds),
                    enabled=1 <= rounds <= MAX_ROUNDS,
                )
        else:
            canvas.paragraph(
                " · ".join(dict.fromkeys(card.category for card in settings.deck)),
                Box(720, 276, 460, 96),
                18,
                theme.MUTED,
            )
        button(Box(690, 410, 520, 72), "Play", self.guarded(self._start), primary=True, size=28)
        unfinished = self._saved is not None and self._saved.game.phase != "over"
        button(
            Box(690, 494, 520, 52), "Continue the last game", self._continue, pygame.K_c, enabled=unfinished, size=20
        )
        button(Box(690, 558, 146, 46), "How to play", lambda: app.show(InstructionPage(app, guide)), pygame.K_h)
        app.sound_button(Box(844, 558, 130, 46))
        button(Box(982, 558, 146, 46), "Full screen", app.toggle_full_screen, pygame.K_F11)
        button(Box(1136, 558, 74, 46), "Quit", app.quit)
        if self._leave:
            button(Box(1070, 50, 140, 46), "Back", partial(self._go_back, self._leave), pygame.K_ESCAPE)
        canvas.text("An unofficial version, for people around one screen.", MIDDLE + 696j, 15, theme.MUTED)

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
