"""What a table feels like through a gamepad: strain and the fall are heavy, and contact is light."""

from collections.abc import Iterable

from archsim.screen.ui.gamepad import Rumble
from archsim.table.announcer import QUIET_STRAIN
from archsim.table.events import TableEvent
from archsim.table.moment import Moment

JOLTS = {  # at an event's full loudness
    "touch": Rumble(0, 0.7),
    "click": Rumble(0, 0.5),
    "knock": Rumble(0.6, 0.3),
    "crash": Rumble(1, 0.6),
    "fall": Rumble(1, 1),
}
HEAVY_FADE_S, LIGHT_FADE_S = 0.7, 0.2  # from full strength
AT_FULL_STRAIN, FOR_EACH_WEIGHT = 0.7, 0.12


class Tremor:
    """An arch at rest is still, however strained: the motors would otherwise run all through a player's thinking."""

    def __init__(self) -> None:
        self.rumble = self._jolt = Rumble()

    def follow(self, moment: Moment, events: Iterable[TableEvent], seconds: float) -> None:
        heavy, light = self._jolt.heavy - seconds / HEAVY_FADE_S, self._jolt.light - seconds / LIGHT_FADE_S
        for event in events:
            jolt = JOLTS.get(event.kind, Rumble())
            heavy, light = max(heavy, jolt.heavy * event.loudness), max(light, jolt.light * event.loudness)
        self._jolt = Rumble(max(heavy, 0), max(light, 0))
        loading = moment.busy and not (moment.tumble_s > 0 or moment.fallen)
        danger = (moment.strain.weakest.strain - QUIET_STRAIN) / (1 - QUIET_STRAIN) if loading else 0
        burden = moment.meter.burden if moment.meter and moment.holding else 0
        strengths = max(heavy, AT_FULL_STRAIN * danger), max(light, FOR_EACH_WEIGHT * burden)
        self.rumble = Rumble(*(min(max(strength, 0), 1) for strength in strengths))
