"""Which party game is next, with what deck, and for whom."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from archsim.base.arguments import PathLike, word
from archsim.base.errors import InputError
from archsim.base.names import checked_person, is_bot
from archsim.base.seeds import checked_seed, next_seed
from archsim.files.assets import asset
from archsim.party.arrogance.rules import Arrogance, teams_of
from archsim.party.decks import encoding_remark, load_cards, load_topics
from archsim.party.trivia.rules import Trivia

KINDS = ("arrogance", "trivia")
MAX_PEOPLE, FORM_ROWS = 24, 8
UNNAMED = ("Player 1", "Player 2", "Player 3")


@dataclass
class PartySettings:
    """The settings of the next game."""

    kind: str
    deck: Sequence[Any]
    own_deck: bool
    people: tuple[str, ...] | None  # None if nobody was named
    seed: int | None
    rounds: int = 3
    remark: str = ""  # on how the deck was read

    @classmethod
    def checked(cls, kind: str, deck: PathLike | None, players: str | None, seed: int | None) -> Self:
        kind = word(kind, "a party game", KINDS)
        cards = _read_deck(kind, deck) if deck else _bundled_deck(kind)
        people = _checked_people(kind, players.split(",")) if players else None
        seed = None if seed is None else checked_seed(seed)
        return cls(kind, cards, deck is not None, people, seed, remark=encoding_remark(deck) if deck else "")

    def seats(self, remembered: Sequence[str]) -> tuple[str, ...]:
        """The form's rows: the people who were named, else those remembered if they suit this game."""
        people = self.people or UNNAMED
        if not self.people:
            with suppress(InputError):
                people = _checked_people(self.kind, remembered)
        return people if len(people) <= FORM_ROWS else teams_of(people)

    def new_game(self, people: Sequence[str], first: int) -> Arrogance | Trivia:
        seed = checked_seed(self.seed)
        self.seed = next_seed(self.seed)
        if self.kind == "trivia":
            return Trivia(people, self.deck, seed, first)
        teams = teams_of(people)
        return Arrogance(teams, self.deck, seed, first % len(teams), self.rounds)


def _read_deck(kind: str, path: PathLike) -> Sequence[Any]:
    return load_topics(path) if kind == "arrogance" else load_cards(path)


@cache
def _bundled_deck(kind: str) -> Sequence[Any]:
    return _read_deck(kind, asset(f"decks/{kind}.csv"))


def _checked_people(kind: str, names: Sequence[str]) -> tuple[str, ...]:
    most = MAX_PEOPLE if kind == "arrogance" else FORM_ROWS
    if not 2 <= len(names) <= most or any(is_bot(name.strip().lower()) for name in names):
        raise InputError(f"This game is for 2 to {most} people, and no bots.")
    return tuple(checked_person(name.strip(), seat) for seat, name in enumerate(names))
