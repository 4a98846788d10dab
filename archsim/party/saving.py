"""A party game as versioned JSON: its settings, its whole deck and its moves."""

import json
from typing import Annotated, Literal

from pydantic import Field

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, brief
from archsim.files.versioned import Format, Stored
from archsim.party.arrogance.rules import Arrogance, Topics
from archsim.party.core import PartyMove
from archsim.party.trivia.rules import KINDS, NUMBER, Card, Trivia

MAX_FILE_BYTES = 32 * 1024 * 1024


class _Save(Stored):
    game: Literal["arrogance", "trivia"]
    players: tuple[str, ...]
    seed: int
    first: int
    rounds: int | None
    deck: list[Topics] | list[Card]
    moves: list[Annotated[PartyMove, Field(min_length=1)]]


FORMAT = Format("archsim-party", "party save", _Save, MAX_FILE_BYTES)


def as_json(game: Arrogance | Trivia) -> str:
    save = _Save(
        game="arrogance" if isinstance(game, Arrogance) else "trivia",
        players=game.players,
        seed=game.seed,
        first=game.first,
        rounds=game.rounds if isinstance(game, Arrogance) else None,
        deck=list(game.deck),  # type: ignore[arg-type]
        moves=game.moves,
    )
    return json.dumps(FORMAT.dump(save))


def load_party(path: PathLike) -> Arrogance | Trivia:
    return FORMAT.load(path, _replayed)


def _replayed(save: _Save) -> Arrogance | Trivia:
    game = _arrogance(save) if save.game == "arrogance" else _trivia(save)
    for move in save.moves:
        game.act(move)
    return game


def _arrogance(save: _Save) -> Arrogance:
    deck = [card for card in save.deck if isinstance(card, Topics)]
    if not deck:
        raise InputError("its deck has no topics.")
    if save.rounds is None:
        raise InputError("it does not say how many rounds are played.")
    return Arrogance(save.players, deck, save.seed, save.first, save.rounds)


def _trivia(save: _Save) -> Trivia:
    deck = [card for card in save.deck if isinstance(card, Card)]
    if not deck:
        raise InputError("its deck has no cards.")
    for card in deck:
        kinds = {question.kind for question in card.questions}
        if not kinds or not kinds <= set(KINDS) or (card.estimate and not NUMBER.fullmatch(card.estimate.answer)):
            raise InputError(f"{brief(card.questions)} are not the questions of a card.")
    return Trivia(save.players, deck, save.seed, save.first)
