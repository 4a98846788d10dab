"""The names of players, in every game."""

from archsim.errors import InputError, brief, printable

MAX_NAME = 40


def is_bot(player: str) -> bool:
    return player.startswith("bot:")


def checked_person(name: str, seat: int) -> str:
    if not name:
        raise InputError(f"Seat {seat} has no name. Put one comma between names.")
    if name != printable(name) or "\n" in name:
        raise InputError(f"The name {brief(name)} holds a control character.")
    if len(name) > MAX_NAME:
        raise InputError(f"The name {brief(name)} is longer than the limit of {MAX_NAME} characters.")
    return name
