"""The names of players, in every game."""

from archsim.base.errors import InputError, brief, printable

MAX_NAME = 40
LONGEST_SHOWN = 22  # in a sentence, so that the rest of it still fits the line


def is_bot(player: str) -> bool:
    return player.startswith("bot:")


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_SHOWN else name[: LONGEST_SHOWN - 1].rstrip() + "…"


def checked_person(name: str, seat: int) -> str:
    if not name:
        raise InputError(f"Seat {seat} has no name. Put one comma between names.")
    if name != printable(name) or "\n" in name:
        raise InputError(f"The name {brief(name)} holds a control character.")
    if len(name) > MAX_NAME:
        raise InputError(f"The name {brief(name)} is longer than the limit of {MAX_NAME} characters.")
    return name
