"""Who sits at the table: names of people, and of bots."""

import importlib
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path

from archsim.errors import InputError, brief, printable, suggestion
from archsim.game.bots.expert import ExpertBot
from archsim.game.bots.simple import Bot, CarefulBot, RandomBot
from archsim.rules.referee import MAX_SEATS

BOTS: dict[str, Callable[[], Bot]] = {"bot:random": RandomBot, "bot:careful": CarefulBot, "bot:expert": ExpertBot}
DEFAULT_PLAYERS = ("bot:random", "bot:random")
PRACTICE_HELPER = "bot:careful"
MAX_NAME = 40
_OWN_BOT = re.compile(r"(?i:bot):(\w[\w.]{0,200}):(\w{1,100})")


def is_bot(player: str) -> bool:
    return player.startswith("bot:")


def parse_players(players: str | Iterable[str]) -> tuple[str, ...]:
    """Read a list such as `Ann, Ben, bot:careful`."""
    names = [name.strip() for name in (players.split(",") if isinstance(players, str) else players)]
    if not 1 <= len(names) <= MAX_SEATS:
        raise InputError(f"A game has 1 to {MAX_SEATS} players, not {len(names)}.")
    return tuple(checked_name(name, seat) for seat, name in enumerate(names))


def checked_name(name: str, seat: int) -> str:
    if not name:
        raise InputError(f"Seat {seat} has no name. List the players like Ann,Ben,bot:careful.")
    if name != printable(name) or "\n" in name:
        raise InputError(f"The name {brief(name)} holds a control character.")
    if own := _OWN_BOT.fullmatch(name):
        return f"bot:{own[1]}:{own[2]}"
    if is_bot(name.lower()):
        if name.lower() not in BOTS:
            raise InputError(f"{brief(name)} is not a bot. {suggestion(name, BOTS)} Your own is bot:module:Class.")
        return name.lower()
    if len(name) > MAX_NAME:
        raise InputError(f"The name {brief(name)} is longer than the limit of {MAX_NAME} characters.")
    return name


def bot_class(player: str) -> Callable[[], Bot]:
    """A user's own bot is imported from the current folder, or from wherever Python looks."""
    own = _OWN_BOT.fullmatch(player)
    if not own:
        return BOTS[player]
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        with redirect_stdout(sys.stderr):
            found: Callable[[], Bot] = getattr(importlib.import_module(own[1]), own[2])
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load {player}: {type(error).__name__}: {error}") from None
    if not isinstance(found, type) or not callable(getattr(found, "act", None)):
        raise InputError(f"{player} is not a bot: it must be a class with a method act(self, view).")
    return found


def own_bot_modules(players: Iterable[str]) -> list[str]:
    return [own[1] for player in players if (own := _OWN_BOT.fullmatch(player))]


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
