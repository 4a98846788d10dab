"""Who sits at the table: names of people, and of bots."""

from collections.abc import Callable, Iterable

from archsim.errors import InputError, brief, printable, suggestion
from archsim.game.bots import Bot, CarefulBot, RandomBot
from archsim.rules.referee import MAX_SEATS

BOTS: dict[str, Callable[[], Bot]] = {"bot:random": RandomBot, "bot:careful": CarefulBot}
DEFAULT_PLAYERS = ("bot:random", "bot:random")
PRACTICE_HELPER = "bot:careful"
MAX_NAME = 40


def is_bot(player: str) -> bool:
    return player.startswith("bot:")


def parse_players(players: str | Iterable[str]) -> tuple[str, ...]:
    """Read a list such as `Ann, Ben, bot:careful`."""
    names = [name.strip() for name in (players.split(",") if isinstance(players, str) else players)]
    if not 1 <= len(names) <= MAX_SEATS:
        raise InputError(f"A game has 1 to {MAX_SEATS} players, not {len(names)}.")
    return tuple(_checked(name, seat) for seat, name in enumerate(names))


def _checked(name: str, seat: int) -> str:
    if not name:
        raise InputError(f"Seat {seat} has no name. List the players like Ann,Ben,bot:careful.")
    if name != printable(name) or "\n" in name:
        raise InputError(f"The name {brief(name)} holds a control character.")
    if is_bot(name.lower()):
        if name.lower() not in BOTS:
            raise InputError(f"{brief(name)} is not a bot. {suggestion(name, BOTS)}")
        return name.lower()
    if len(name) > MAX_NAME:
        raise InputError(f"The name {brief(name)} is longer than the limit of {MAX_NAME} characters.")
    return name


def make_bot(player: str) -> Bot:
    return BOTS[player]()


def bots_only(players: str | Iterable[str] | None) -> tuple[str, ...]:
    """The players of a game without a window."""
    names = parse_players(DEFAULT_PLAYERS if players is None else players)
    for name in names:
        if not is_bot(name):
            raise InputError(f"{brief(name)} is a person, and people play in the window. {suggestion(name, BOTS)}")
    return names
