"""Who sits at the table: names of people, and of bots."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from archsim.base import arguments
from archsim.base.errors import InputError, brief, suggestion
from archsim.base.names import checked_person
from archsim.base.names import is_bot as is_bot
from archsim.game.bots.loading import BOTS, OWN_BOT, bot_class, bot_from, is_bot_object, name_of, own_bot_modules
from archsim.game.bots.simple import Bot
from archsim.game.policies.bot import Policy
from archsim.rules.referee import MAX_SEATS

Players = str | Bot | Policy | Iterable[str | Bot | type[Bot] | Policy]
DEFAULT_PLAYERS = ("bot:random", "bot:random")
PRACTICE_HELPER = "bot:careful"


class Seating(NamedTuple):
    names: tuple[str, ...]
    bots: dict[int, Bot]  # by seat: those that were given as objects


def seating(players: Players) -> Seating:
    """Read a list such as `Ann, Ben, bot:careful`. A bot that is given as an object is named by its class."""
    if isinstance(players, str):
        seats: list[Any] = players.split(",")
    else:
        seats = [players] if is_bot_object(players) else arguments.listed(players, "players")
    if not 1 <= len(seats) <= MAX_SEATS:
        raise InputError(f"A game has 1 to {MAX_SEATS} players, not {len(seats)}.")
    bots = {seat: bot_from(player) for seat, player in enumerate(seats) if not isinstance(player, str)}
    names = (name_of(bots[seat]) if seat in bots else player.strip() for seat, player in enumerate(seats))
    return Seating(tuple(checked_name(name, seat) for seat, name in enumerate(names)), bots)


def parse_players(players: Players) -> tuple[str, ...]:
    return seating(players).names


def checked_name(name: str, seat: int) -> str:
    if own := OWN_BOT.fullmatch(name):
        return f"bot:{own[1]}:{own[2]}"
    if is_bot(name.lower()):
        if name.lower() not in BOTS:
            raise InputError(f"{brief(name)} is not a bot. {suggestion(name, BOTS)} Your own is bot:module:Class.")
        return name.lower()
    return checked_person(name, seat)


def require_consent(stored: tuple[str, ...], named: Players | None) -> list[str | Bot]:
    """The players of a stored game. A file never makes archsim run code: the user must name its own bots again."""
    if named is None:
        if own_bot_modules(stored):
            raise InputError(f"That game runs a bot's own code. If you trust it, add --players {','.join(stored)}")
        return list(stored)
    names, bots = seating(named)
    if names != stored:
        raise InputError(f"That game's players are {','.join(stored)}, and cannot be changed.")
    return [bots.get(seat, name) for seat, name in enumerate(names)]


def bots_only(players: Players | None, *, load: bool = True) -> tuple[str | Bot, ...]:
    """The players of a game without a window. With `load`, a named one that is broken is refused now."""
    names, bots = seating(DEFAULT_PLAYERS if players is None else players)
    for seat, name in enumerate(names):
        if not is_bot(name):
            raise InputError(f"{brief(name)} is a person, and people play in the window. {suggestion(name, BOTS)}")
        if load and seat not in bots:
            bot_class(name)
    return tuple(bots.get(seat, name) for seat, name in enumerate(names))
