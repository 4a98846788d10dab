"""The events that follow from how a game stands: creaks, a miss, ARCH RIVAL, a person's turn and the result."""

from collections.abc import Callable, Collection

from archsim.game.game import Game
from archsim.rules.actions import Roll
from archsim.table.events import TableEvent
from archsim.table.live_game import LiveGame
from archsim.table.moment import Verdict
from archsim.table.words import is_miss
from archsim.toy.spec.colours import ARCH_RIVAL

QUIET_STRAIN = 0.4  # Up to here a joint makes no sound.
CREAK_RISE = 0.04  # The strain must grow by this much for each creak, so an arch at rest is silent.
CREAK_GAP_S = 0.22
FIRST_PRIZE_S, NEXT_PRIZE_S = 0.5, 0.35
STAR_PITCHES = (0.75, 1.0, 1.26)  # they rise through a chord


class Creaks:
    """Reports a creak as the strain grows: the nearer to giving way, the louder and higher."""

    def __init__(self, report: Callable[[TableEvent], object]) -> None:
        self._report = report
        self._least, self._quiet_s = 1.0, CREAK_GAP_S  # since the last creak

    def hear(self, strain: float, seconds: float) -> None:
        self._least, self._quiet_s = min(self._least, strain), self._quiet_s + seconds
        if strain > max(self._least + CREAK_RISE, QUIET_STRAIN) and self._quiet_s >= CREAK_GAP_S:
            danger = (strain - QUIET_STRAIN) / (1 - QUIET_STRAIN)
            self._report(TableEvent("creak", 0.2 + 0.8 * danger, 0.8 + 0.5 * danger))
            self._least, self._quiet_s = strain, 0.0


class Announcer:
    """Reports what a move came to, once all is at rest, so that no sound gives the dice away."""

    def __init__(self, live: LiveGame, report: Callable[[TableEvent], object]) -> None:
        self._live, self._report = live, report
        self._told, self._creaks = len(live.game.steps), Creaks(report)

    def update(self, strain: float, seconds: float) -> None:
        """`strain` is the weakest joint's."""
        self._creaks.hear(strain, seconds)
        steps = self._live.game.steps
        if self._live.busy or len(steps) == self._told:
            return
        self._told, (earlier, step) = len(steps), steps[-2:]
        before, after = earlier.state, step.state
        if after.outcome:
            return
        if isinstance(step.action, Roll) and step.dice and step.dice.colour == ARCH_RIVAL:
            self._report(TableEvent("rival"))
        elif is_miss(before, step) or after.spills > before.spills:
            self._report(TableEvent("miss"))
        if self._live.awaits_person and after.decider != before.decider:
            self._report(TableEvent("turn", seat=after.decider))


def closing_events(game: Game, verdict: Verdict, seats: Collection[int]) -> list[tuple[float, TableEvent]]:
    """What the people in these seats hear, and how many seconds after they are shown the result."""
    if verdict.stars:
        notes = enumerate(STAR_PITCHES[: verdict.stars])
        return [(FIRST_PRIZE_S + star * NEXT_PRIZE_S, TableEvent("star", pitch=pitch)) for star, pitch in notes]
    lost = verdict.stars == 0 or (game.outcome is not None and set(seats) == {game.outcome.loser})
    return [(FIRST_PRIZE_S, TableEvent("lose" if lost else "win"))]
