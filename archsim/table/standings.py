"""What a finished game has brought, as numbers that a front end can draw."""

from typing import NamedTuple

from archsim.base.names import is_bot
from archsim.table.modes import daily
from archsim.table.modes.ladder import LadderMatch
from archsim.table.modes.match import Match
from archsim.table.table import Table


class Tally(NamedTuple):
    """Outside a match and the daily game there are none."""

    falls: tuple[int, ...] = ()  # for each seat of a match; between two, one's falls are the other's wins
    deciding: int = 0  # so many falls lose the match; 0 if single games follow each other
    person_won: bool = False  # the whole match
    trophy: bool = False  # a rung of the ladder has been won
    streak: int = 0  # days in a row with a daily game


def standings_of(table: Table) -> Tally:
    mode, players = table.mode, table.game.players
    if isinstance(mode, daily.Daily):
        return Tally(streak=daily.streak(mode.memory, mode.day))
    if not isinstance(mode, Match):
        return Tally()
    winners = [] if mode.loser is None else [player for seat, player in enumerate(players) if seat != mode.loser]
    person_won = not all(map(is_bot, winners))
    return Tally(
        falls=tuple(mode.losers.count(seat) for seat in range(len(players))),
        deciding=mode.best_of // 2 + 1 if mode.best_of > 1 else 0,
        person_won=person_won,
        trophy=person_won and isinstance(mode, LadderMatch),
    )
