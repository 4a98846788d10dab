"""Starting a party game, or carrying one on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from archsim.arguments import PathLike
from archsim.errors import InputError, brief, suggestion
from archsim.files.assets import asset
from archsim.files.text import write_atomically
from archsim.names import checked_person, is_bot
from archsim.party.arrogance import screen as arrogance_screen
from archsim.party.arrogance.rules import MAX_ROUNDS, Arrogance, teams_of
from archsim.party.decks import load_cards, load_topics
from archsim.party.saving import as_json, load_party
from archsim.party.trivia import screen as trivia_screen
from archsim.party.trivia.rules import Trivia
from archsim.screen.scenes.menu import draw_common_buttons
from archsim.screen.ui import theme
from archsim.screen.ui.app import App
from archsim.screen.ui.autosaves import Autosaves
from archsim.screen.ui.canvas import MIDDLE, Box, Canvas
from archsim.screen.ui.guide import Guide
from archsim.screen.ui.lineup import Lineup
from archsim.seeds import checked_seed

TITLES = {
    "arrogance": ("Arrogance", "Bet on how many you can list. Or bluff."),
    "trivia": ("Five categories", "Win a card of each, by knowledge or by theft."),
}
MAX_PEOPLE, FORM_ROWS = 24, 8


@dataclass
class Party:
    """The settings of the next game."""

    kind: str
    deck: Sequence[Any]
    own_deck: bool
    people: tuple[str, ...]
    seed: int | None
    rounds: int = 3

    @classmethod
    def checked(cls, kind: str, deck: PathLike | None, players: str | None, seed: int | None) -> "Party":
        kind = kind.strip().lower()
        if kind not in TITLES:
            raise InputError(f"{brief(kind)} is not a party game. {suggestion(kind, TITLES)}")
        cards = (load_topics if kind == "arrogance" else load_cards)(deck or asset(f"decks/{kind}.csv"))
        names = (players or "Player 1,Player 2,Player 3").split(",")
        most = MAX_PEOPLE if kind == "arrogance" else FORM_ROWS
        if not 2 <= len(names) <= most or any(is_bot(name.strip().lower()) for name in names):
            raise InputError(f"This game is for 2 to {most} people, and no bots.")
        people = tuple(checked_person(name.strip(), seat) for seat, name in enumerate(names))
        seats = people if len(people) <= FORM_ROWS else teams_of(people)
        return cls(kind, cards, deck is not None, seats, None if seed is None else checked_seed(seed))

    def new_game(self, people: Sequence[str], first: int) -> Arrogance | Trivia:
        seed = checked_seed(self.seed)
        self.seed = None if self.seed is None else (seed + 1) % 2**53
        if self.kind == "trivia":
            return Trivia(people, self.deck, seed, first)
        teams = teams_of(people)
        return Arrogance(teams, self.deck, seed, first % len(teams), self.rounds)


class PartyMenu(Lineup):
    def __init__(self, app: App, party: Party) -> None:
        super().__init__(app, party.people, 0, range(2, FORM_ROWS + 1), bots=False)
        self._party, self.autosaves = party, Autosaves(party.kind)
        self._look_for_save()

    def draw(self, canvas: Canvas) -> None:
        party, button = self._party, self.app.button
        title, motto = TITLES[party.kind]
        cards = (arrogance_screen if party.kind == "arrogance" else trivia_screen).CARDS
        canvas.backdrop()
        canvas.text(title, 60 + 72j, 60, bold=True, align=0)
        self.draw_form(canvas, motto)
        canvas.panel(Box(690, 210, 520, 180), theme.PANEL, 16)
        deck = f"{len(party.deck)} cards" + (" from your own deck." if party.own_deck else ", model-written.")
        canvas.text(deck, 950 + 250j, 20)
        if party.kind == "arrogance":
            teams = len(teams_of([seat.name for seat in self.seats]))
            note = f"You will play as {teams} teams." if teams < len(self.seats) else "A seat can be a team."
            canvas.text(note, 950 + 284j, 18, theme.MUTED)
            canvas.text(f"{party.rounds} round{'s' * (party.rounds > 1)}", 950 + 341j, 24, bold=True)
            for x, label, rounds in ((740, "Fewer", party.rounds - 1), (1040, "More", party.rounds + 1)):
                button(
                    Box(x, 318, 120, 46),
                    label,
                    partial(setattr, party, "rounds", rounds),
                    enabled=1 <= rounds <= MAX_ROUNDS,
                )
        else:
            canvas.paragraph(
                " · ".join(dict.fromkeys(card.category for card in party.deck)), Box(720, 276, 460, 96), 18, theme.MUTED
            )
        button(Box(690, 410, 520, 72), "Play", self.guarded(self._start), primary=True, size=28)
        unfinished = self._saved if self._saved and self._saved[1].phase != "over" else None
        carry_on = partial(self._open, *unfinished) if unfinished else self._look_for_save
        button(
            Box(690, 494, 520, 52), "Continue the last game", carry_on, pygame.K_c, enabled=bool(unfinished), size=20
        )
        draw_common_buttons(self.app, lambda: self.app.show(Guide(self.app, cards)))
        canvas.text("An unofficial version, for people around one screen.", MIDDLE + 696j, 15, theme.MUTED)

    def close(self) -> None:
        self.autosaves.flush()

    def _look_for_save(self) -> None:
        self._saved = self.autosaves.last(load_party)
        self.message, self.autosaves.trouble = self.autosaves.trouble, ""

    def _start(self) -> None:
        self._open(self.autosaves.new_path(), self._party.new_game(self.players(), self.first))

    def _open(self, path: Path, game: Arrogance | Trivia) -> None:
        def save() -> None:
            self.autosaves.save(partial(write_atomically, path, as_json(game)))

        def leave() -> None:
            self._look_for_save()
            self.app.show(self)

        save()
        if isinstance(game, Arrogance):
            self.app.show(arrogance_screen.ArroganceScreen(self.app, game, self.autosaves, save, leave))
        else:
            self.app.show(trivia_screen.TriviaScreen(self.app, game, self.autosaves, save, leave))
