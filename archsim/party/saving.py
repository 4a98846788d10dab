"""A party game as versioned JSON: its settings, its whole deck and its moves."""

import json
from typing import Literal

from pydantic import Field, TypeAdapter, ValidationError

from archsim.arguments import PathLike
from archsim.errors import InputError, NewerFile
from archsim.files.text import read_text
from archsim.party.arrogance.rules import Arrogance, Topics
from archsim.party.core import Move
from archsim.party.trivia.rules import NUMBER, Card, Trivia
from archsim.toy.model import Part

FORMAT, VERSION = "archsim-party", 1
MAX_FILE_BYTES = 32 * 1024 * 1024


class _Save(Part):
    format: Literal["archsim-party"]
    version: Literal[1]
    game: Literal["arrogance", "trivia"]
    players: list[str]
    seed: int
    first: int
    rounds: int | None
    deck: list[object] = Field(min_length=1)
    moves: list[Move]


def as_json(game: Arrogance | Trivia) -> str:
    head = {"format": FORMAT, "version": VERSION, "game": type(game).__name__.lower()}
    settings = {
        "players": game.players,
        "seed": game.seed,
        "first": game.first,
        "rounds": getattr(game, "rounds", None),
    }
    return json.dumps(head | settings | {"deck": game.deck, "moves": game.moves})


def load_party(path: PathLike) -> Arrogance | Trivia:
    text = read_text(path, MAX_FILE_BYTES)
    try:
        save = _Save.model_validate_json(text)
        game: Arrogance | Trivia
        if save.game == "arrogance":
            topics = TypeAdapter(list[Topics]).validate_python(save.deck)
            game = Arrogance(save.players, topics, save.seed, save.first, save.rounds or 0)
        else:
            game = Trivia(save.players, TypeAdapter(list[Card]).validate_python(save.deck), save.seed, save.first)
            if not all(NUMBER.fullmatch(card.estimate.answer) for card in game.deck if card.estimate):
                raise InputError("An estimate's answer is not a number.")
        for move in save.moves:
            game.act(move)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("version",) and isinstance(problem["input"], int) and problem["input"] > VERSION:
            raise NewerFile(f"{path} was saved by a newer archsim. Upgrade to continue it.") from None
        raise InputError(f"{path} is not a party game's save, or is damaged: {problem['msg']}.") from None
    except InputError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    return game
