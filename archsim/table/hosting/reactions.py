"""The few fixed things that guests can say."""

REACTIONS = ("Ooh!", "Nice!", "Careful!", "Phew!", "Ha!", "Good game")
SHOWN_S, GAP_S = 2.5, 0.8


class Reactions:
    """The latest of each seat. Those who watch share one, under the seat None."""

    def __init__(self) -> None:
        self._said: dict[int | None, tuple[str, float]] = {}  # with its age

    def say(self, seat: int | None, reaction: str) -> None:
        """One that follows another too soon is dropped."""
        if seat not in self._said or self._said[seat][1] >= GAP_S:
            self._said[seat] = reaction, 0.0

    def age(self, seconds: float) -> None:
        self._said = {seat: (said, age_s + seconds) for seat, (said, age_s) in self._said.items() if age_s < SHOWN_S}

    def shown(self, seat: int | None) -> str:
        return self._said[seat][0] if seat in self._said else ""
