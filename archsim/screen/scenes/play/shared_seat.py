"""The window's place at a table."""

from contextlib import suppress

from archsim.base.errors import IllegalAction
from archsim.table.intents import Intent
from archsim.table.moment import Tone
from archsim.table.table import Table


class SharedSeat:
    """One mouse and keyboard serve everyone, so the window sees and acts as whichever person is in turn."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.moment = table.moment(table.person_in_turn)

    def look(self) -> None:
        self.moment = self._table.moment(self._table.person_in_turn)

    def send(self, intent: Intent) -> None:
        """A refusal is shown as a notice."""
        if self.moment.seat is not None:
            try:
                self._table.send(self.moment.seat, intent)
            except IllegalAction as error:
                self._table.tell(str(error), "bad")
        self.look()

    def stream(self, intent: Intent) -> None:
        """For movements, of which a frame may hold many: they are seen in the next look, and dropped if too late."""
        if self.moment.seat is not None:
            with suppress(IllegalAction):
                self._table.send(self.moment.seat, intent)

    def say(self, text: str, tone: Tone = "warn") -> None:
        self._table.tell(text, tone)

    def say_wait(self) -> None:
        moment = self.moment
        if (decider := moment.state.decider) is not None:
            until = "everything is at rest" if moment.busy else f"{moment.names[decider]} has moved"
            self._table.tell(f"Wait until {until}.", "warn", while_waiting=True)
