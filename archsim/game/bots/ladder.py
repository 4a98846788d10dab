"""The built-in bots in order of strength, as a player is shown them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rung:
    """One level of opponent."""

    player: str  # its name in a list of players
    title: str  # one word
    blurb: str  # how it plays, in at most 60 characters


LADDER: tuple[Rung, ...] = (  # weakest first
    Rung("bot:beginner", "Beginner", "Just hatched. Wobbles in fast and presses too far."),
    Rung("bot:random", "Random", "Leaps before looking: any piece, in any cup."),
    Rung("bot:casual", "Casual", "Takes it easy: light pieces, and off the low side."),
    Rung("bot:careful", "Careful", "Safety first. Its own, that is, and never yours."),
    Rung("bot:expert", "Expert", "Thinks ahead, sets traps, and is smug about it."),
)
