"""The window's place at a table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from archsim.base.errors import IllegalAction
from archsim.table.intents import Intent
from archsim.table.moment import Remark, Tone
from archsim.table.notices import Notice
from archsim.table.table import Table


class SharedSeat:
    """One mouse and keyboard serve everyone, so the window sees and acts as whichever person is in turn.

    A table has one notice for all its seats. So with guests, the window keeps its own to itself.
    """

    def __init__(self, table: Table, clock_s: Callable[[], float]) -> None:
        self._table, self._clock_s = table, clock_s
        self._notice: Notice | None = None
        self.moment = table.moment(table.person_in_turn)

    def look(self) -> None:
        moment, notice = self._table.moment(self._table.person_in_turn), self._notice
        if notice and notice.shown_to(None, self._clock_s()) and not (notice.while_waiting and moment.ready):
            if not moment.fallen:
                moment = replace(moment, notice=notice.remark.text, prompt=moment.prompt._replace(remark=notice.remark))
        else:
            self._notice = None
        self.moment = moment

    def send(self, intent: Intent) -> None:
        """A refusal is shown as a notice."""
        if self.moment.seat is not None:
            try:
                self._table.send(self.moment.seat, intent)
                self._notice = None
            except IllegalAction as error:
                self.say(str(error), "bad")
        self.look()

    def stream(self, intent: Intent) -> None:
        """For movements, of which a frame may hold many: they are seen in the next look, and dropped if too late."""
        if self.moment.seat is not None:
            with suppress(IllegalAction):
                self._table.send(self.moment.seat, intent)

    def say(self, text: str, tone: Tone = "warn", *, while_waiting: bool = False) -> None:
        if self._table.mode.guests:
            self._notice = Notice(Remark(text, tone), self._clock_s(), None, while_waiting)
        else:
            self._table.tell(text, tone, while_waiting=while_waiting)

    def say_wait(self) -> None:
        moment = self.moment
        if (decider := moment.state.decider) is not None:
            until = "everything is at rest" if moment.busy else f"{moment.names[decider]} has moved"
            self.say(f"Wait until {until}.", while_waiting=True)
