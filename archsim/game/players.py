"""Who sits at the table: names of people, and of bots."""

from collections.abc import Iterable

from archsim.errors import InputError, brief, suggestion
from archsim.game.bots.loading import BOTS, OWN_BOT, bot_class, own_bot_modules
from archsim.names import checked_person
from archsim.names import is_bot as is_bot
from archsim.rules.referee import MAX_SEATS

DEFAULT_PLAYERS = ("bot:random", "bot:random")
PRACTICE_HELPER = "bot:careful"


def parse_players(players: str | Iterable[str]) -> tuple[str, ...]:
    """Read a list such as `Ann, Ben, bot:careful`."""
    names = [name.strip() for name in (players.split(",") if isinstance(players, str) else players)]
    if not 1 <= len(names) <= MAX_SEATS:
        raise InputError(f"A game has 1 to {MAX_SEATS} players, not {len(names)}.")
    return tuple(checked_name(name, seat) for seat, name in enumerate(names))


def checked_name(name: str, seat: int) -> str:
    if own := OWN_BOT.fullmatch(name):
        return f"bot:{own[1]}:{own[2]}"
    if is_bot(name.lower()):
        if name.lower() not in BOTS:
            raise InputError(f"{brief(name)} is not a bot. {suggestion(name, BOTS)} Your own is bot:module:Class.")
        return name.lower()
    return checked_person(name, seat)


def require_consent(stored: tuple[str, ...], named: str | Iterable[str] | None) -> None:
    """A file never makes archsim run code: the user must name its own bots again."""
    if named is not None and parse_players(named) != stored:
        raise InputError(f"That game's players are {','.join(stored)}, and cannot be changed.")
    if named is None and own_bot_modules(stored):
        raise InputError(f"That game runs a bot's own code. If you trust it, add --players {','.join(stored)}")


def bots_only(players: str | Iterable[str] | None) -> tuple[str, ...]:
    """The players of a game without a window."""
    names = parse_players(DEFAULT_PLAYERS if players is None else players)
    for name in names:
        if not is_bot(name):
            raise InputError(f"{brief(name)} is a person, and people play in the window. {suggestion(name, BOTS)}")
        bot_class(name)
    return names
