"""The games of a tournament: who plays whom, from which seat, with which dice."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from archsim.base import arguments
from archsim.base.errors import InputError
from archsim.game.bots.loading import is_bot_object
from archsim.game.bots.simple import Bot
from archsim.game.players import Players, bots_only, parse_players
from archsim.lab.bench.plan import BenchPlan, PlannedGame

MAX_ENTRANTS = 24


def entrants(players: Players) -> tuple[str | Bot, ...]:
    """They meet two at a time, so there may be more of them than a table has seats."""
    if isinstance(players, str):
        listed: list[Any] = players.split(",")
    else:
        listed = [players] if is_bot_object(players) else arguments.listed(players, "players")
    if not 2 <= len(listed) <= MAX_ENTRANTS:
        raise InputError(f"A tournament has 2 to {MAX_ENTRANTS} players, not {len(listed)}.")
    if any(isinstance(player, str) and not player.strip() for player in listed):
        raise InputError("A player has no name. Put one comma between names.")
    return tuple(bots_only([player], load=False)[0] for player in listed)


@dataclass(frozen=True)
class TournamentPlan(BenchPlan):
    """Every pair plays a seed from both seats before the next seed is begun, so a longer run only appends."""

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(parse_players([seat])[0] for seat in self.seats)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Players of one name, such as two objects of one class, are numbered from the second on."""
        seen: Counter[str] = Counter()
        names = []
        for player in self.players:
            seen[player] += 1
            names.append(player if seen[player] == 1 else f"{player} ({seen[player]})")
        return tuple(names)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.players)), 2))

    def heading(self, index: int) -> PlannedGame:
        meeting, swapped = divmod(index, 2)
        seeds_before, pair = divmod(meeting, len(self.pairs))
        order = self.pairs[pair][::-1] if swapped else self.pairs[pair]
        label, seed = self.variants[0].label, self.seed + seeds_before
        return PlannedGame(index, label, 0, self.accuracy, seed, self._seated(order), order)
