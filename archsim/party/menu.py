"""Starting a party game, or carrying one on."""

from functools import partial
from pathlib import Path

import pygame

from archsim.files.text import write_atomically
from archsim.party.arrogance import scene as arrogance_scene
from archsim.party.arrogance.rules import MAX_ROUNDS, Arrogance, teams_of
from archsim.party.saving import as_json, load_party
from archsim.party.settings import FORM_ROWS, Settings
from archsim.party.trivia import scene as trivia_scene
from archsim.party.trivia.rules import Trivia
from archsim.screen.ui import theme
from archsim.screen.ui.app import App
from archsim.screen.ui.autosaves import Autosaves
from archsim.screen.ui.canvas import MIDDLE, Box, Canvas
from archsim.screen.ui.lineup import Lineup

TITLES = {
    "arrogance": ("Arrogance", "Bet on how many you can list. Or bluff."),
    "trivia": ("Five categories", "Win a card of each, by knowledge or by theft."),
}


class PartyMenu(Lineup):
    """Seats the people, and starts a game or continues the last."""

    def __init__(self, app: App, settings: Settings) -> None:
        super().__init__(app, settings.people, 0, range(2, FORM_ROWS + 1), bots={})
        self._settings, self.autosaves = settings, Autosaves(settings.kind)
        self._look_for_save()

    def draw(self, canvas: Canvas) -> None:
        settings, button = self._settings, self.app.button
        title, motto = TITLES[settings.kind]
        guide = (arrogance_scene if settings.kind == "arrogance" else trivia_scene).GUIDE
        canvas.backdrop()
        canvas.text(title, 60 + 72j, 60, bold=True, align=0)
        self.draw_form(canvas, motto)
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
        unfinished = self._saved if self._saved and self._saved[1].phase != "over" else None
        carry_on = partial(self._open, *unfinished) if unfinished else self._look_for_save
        button(
            Box(690, 494, 520, 52), "Continue the last game", carry_on, pygame.K_c, enabled=bool(unfinished), size=20
        )
        self.draw_common_buttons(guide)
        canvas.text("An unofficial version, for people around one screen.", MIDDLE + 696j, 15, theme.MUTED)

    def close(self) -> None:
        self.autosaves.flush()

    def _look_for_save(self) -> None:
        self._saved = self.autosaves.last(load_party)
        self.message, self.autosaves.trouble = self.autosaves.trouble, ""

    def _start(self) -> None:
        self._open(self.autosaves.new_path(), self._settings.new_game(self.players(), self.first))

    def _open(self, path: Path, game: Arrogance | Trivia) -> None:
        def save() -> None:
            self.autosaves.save(partial(write_atomically, path, as_json(game)))

        def leave() -> None:
            self._look_for_save()
            self.app.show(self)

        save()
        if isinstance(game, Arrogance):
            self.app.show(arrogance_scene.ArroganceScene(self.app, game, self.autosaves, save, leave))
        else:
            self.app.show(trivia_scene.TriviaScene(self.app, game, self.autosaves, save, leave))
