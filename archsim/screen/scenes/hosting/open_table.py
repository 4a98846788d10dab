"""A hosted match, kept going behind whichever scene is on."""

from collections.abc import Callable
from dataclasses import replace

from archsim.screen.ui.app import App, Background
from archsim.table.events import TableEvent
from archsim.table.hosting.doorway import Doorway
from archsim.table.moment import Moment, Remark

ABSENCES = {"open": "free seat", "away": "away", "stand_in": "a bot plays"}


class OpenTable(Background):
    """`follow` is called after every frame's tick, in which a guest may have started a game."""

    def __init__(self, app: App, doorway: Doorway, follow: Callable[[], None]) -> None:
        self._app, self._follow = app, follow
        self.doorway, self.gathering = doorway, doorway.gathering
        self._ticked = False  # in this frame

    def tick(self, seconds: float) -> list[TableEvent]:
        """For a scene that lets the table's time pass itself. What is meant for a guest is left out."""
        self._ticked, events = True, self.doorway.tick(seconds)
        return [event for event in events if event.seat is None or self.gathering.chairs[event.seat].kind == "screen"]

    def update(self, seconds: float) -> None:
        for event in () if self._ticked else self.tick(seconds):
            self._app.sounds.play_event(event)
        self._ticked = False
        self._follow()

    def close(self) -> None:
        self.doorway.close()

    def annotated(self, moment: Moment) -> Moment:
        """With who is missing, how many watch, and for whom time stands still."""
        gathering, prompt = self.gathering, moment.prompt
        absences = (ABSENCES.get(gathering.presence(seat), "") for seat in range(len(moment.names)))
        scores = tuple(" · ".join(filter(None, words)) for words in zip(absences, moment.scores, strict=True))
        title = f"{moment.title} · {gathering.watchers} watching" if gathering.watchers else moment.title
        if (seat := gathering.stopped_for) is not None and not moment.notice:
            name, presence = moment.names[seat], gathering.presence(seat)
            until = {"open": f"someone takes {name}’s seat", "away": f"{name} is back"}.get(presence)
            prompt = prompt._replace(remark=Remark(f"Time stands still until {until or f'{name} takes hold'}.", "warn"))
        return replace(moment, scores=scores, title=title, prompt=prompt)
