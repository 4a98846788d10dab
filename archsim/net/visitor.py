"""A page at the table: who it is, whether it can be heard, and what it has been shown."""

from collections.abc import Sequence

from archsim.net.line import Line
from archsim.net.protocol import REFUSALS_A_SECOND, encoded
from archsim.rules.state import State

BEAT = encoded({"type": "beat"})
BEAT_S, QUICK_BEAT_S = 1.0, 0.25  # at rest; and while frames flow, or the page's own clock runs
# With this many beats unanswered a page gets no frames, so a slow one sees fewer and never falls far behind.
MOST_UNANSWERED = 3
QUIET_S, DEAD_S, GREETING_S = 1.5, 10.0, 5.0
View = dict[str, str]  # each key's value is already JSON, so that it is encoded once for everyone


class Visitor:
    """Its times are counted in the host's ticks, so a host that stalls takes nobody for gone."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.holder, self.tab, self.is_host = "", "", False  # once it has said hello
        self.looked_in: State | None = None  # in which it picked the cup to lift from
        self.colour = ""  # that it has marked
        self.refusals = 0.0  # of late
        self._shown: View = {}
        self._unanswered, self._silent_s, self._beat_s, self._in_motion = 0, 0.0, 0.0, False

    @property
    def is_heard(self) -> bool:
        return self._silent_s < QUIET_S

    @property
    def is_dead(self) -> bool:
        return self._silent_s > (DEAD_S if self.holder else GREETING_S)

    @property
    def keeps_up(self) -> bool:
        return bool(self.holder) and self._unanswered < MOST_UNANSWERED

    def hear(self, beat: bool) -> None:
        self._silent_s, self._unanswered = 0.0, max(self._unanswered - beat, 0)

    def beat(self, seconds: float, on_the_clock: bool) -> bool:
        """Let time pass, and say whether a beat is to be sent."""
        self._beat_s += seconds
        self.refusals = max(self.refusals - REFUSALS_A_SECOND * seconds, 0)
        self._silent_s += seconds if self._unanswered or not self.holder else 0
        if not self.keeps_up or self._beat_s < (QUICK_BEAT_S if self._in_motion or on_the_clock else BEAT_S):
            return False
        self._unanswered, self._beat_s, self._in_motion = self._unanswered + 1, 0.0, False
        return True

    def frame(self, view: View, events: Sequence[str], now_ms: int) -> str | None:
        """The message that brings it up to date, if it needs one."""
        changes = ",".join(f'"{key}":{value}' for key, value in view.items() if self._shown.get(key) != value)
        if not (changes or events):
            return None
        self._shown, self._in_motion = view, True
        return f'{{"type":"view","t":{now_ms},"view":{{{changes}}},"events":[{",".join(events)}]}}'
