"""A quiz's small movements. Under reduced motion, each is over before it starts."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from archsim.party.layout import PartyLayout
from archsim.render.paint.boxes import Box
from archsim.screen.ui.app import App

UNFOLD_S, FLIGHT_S, STAGGER_S, MOST_IN_FLIGHT = 0.28, 0.55, 0.06, 12


class Flight(NamedTuple):
    """Something on its way between two seats. None is the board."""

    source: int | None
    target: int | None
    start_s: float
    draw: Callable[[complex], None]


class Motion:
    """It remembers when things appeared, and what is in the air."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._shown: dict[str, tuple[object, float]] = {}
        self._flights: list[Flight] = []

    @property
    def still(self) -> bool:
        return self._app.memory.now.reduced_motion

    @property
    def clock_s(self) -> float:
        return 0 if self.still else self._app.clock_s

    def age_s(self, place: str, subject: object) -> float:
        """How long this place has shown this subject."""
        if place not in self._shown or self._shown[place][0] != subject:
            self._shown[place] = subject, self._app.clock_s
        return math.inf if self.still else self._app.clock_s - self._shown[place][1]

    def pop(self, place: str, subject: object) -> float:
        """A factor of size that swells and settles when the subject changes. It has few values, to reuse sprites."""
        return 1 + round(4 * math.sin(math.pi * min(self.age_s(place, subject) / UNFOLD_S, 1))) / 16

    @contextmanager
    def unfolding(self, place: str, subject: object, box: Box) -> Iterator[None]:
        """What is drawn inside opens from the middle of the box, when the subject is new."""
        canvas, left = self._app.canvas, 1 - self.age_s(place, subject) / UNFOLD_S
        if left > 0:
            canvas.surface.set_clip(canvas.rectangle(box.grown(12).at_most((1 - left**2) * (box.width + 24))))
        try:
            yield
        finally:
            canvas.surface.set_clip(None)

    def throw(self, source: int | None, target: int | None, count: int, draw: Callable[[complex], None]) -> None:
        for index in range(0 if self.still else min(count, MOST_IN_FLIGHT)):
            self._flights.append(Flight(source, target, self._app.clock_s + index * STAGGER_S, draw))

    def draw_flights(self, layout: PartyLayout) -> None:
        self._flights = [flight for flight in self._flights if self._app.clock_s < flight.start_s + FLIGHT_S]
        for source, target, start_s, draw in self._flights:
            start, end = (
                layout.board.centre if at is None else layout.seats[at].at(0.5, 0.8) for at in (source, target)
            )
            if (share := (self._app.clock_s - start_s) / FLIGHT_S) >= 0:
                draw(start + (end - start) * share - 240j * layout.zoom * share * (1 - share))
