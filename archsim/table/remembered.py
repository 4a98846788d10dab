"""The content of the memory file: settings, each hand's records, the daily games, and the games that wait."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from archsim.files.versioned import Format, Json, Stored

_Count = Annotated[int, Field(ge=0)]
_Names = Annotated[tuple[str, ...], Field(max_length=24)]


class PlayerResults(Stored):
    """One person's, with one hand."""

    won: _Count = 0
    lost: _Count = 0
    rungs: _Count = 0  # of the ladder of bots, climbed
    feathers: _Count = 0  # feather-light placements, in all
    most_feathers: _Count = 0  # in one game


class BestScore(Stored):
    """A best score, and whose it is."""

    score: _Count
    name: str


class HandRecords(Stored):
    """All that has been won with one hand."""

    stars: dict[str, Annotated[int, Field(ge=0, le=3)]] = Field(default_factory=dict)
    bests: dict[str, BestScore] = Field(default_factory=dict)
    results: dict[str, PlayerResults] = Field(default_factory=dict)


class DailyResult(Stored):
    """The one game of a day that scores, as far as it has come."""

    name: str = ""
    steady: bool = False
    score: _Count = 0
    feathers: _Count = 0
    save: str | None = None  # the name of its save; None once it is over
    steps: _Count | None = None  # in that save, so that an earlier copy of it does not score; None if not known
    moving: bool = False  # a move has begun and not ended, so killing the window takes no move back
    writer: str = ""  # tells two windows apart that have come equally far

    @property
    def waits(self) -> bool:
        return self.save is not None and not self.moving


class ModeProgress(Stored):
    """What an unfinished game is a part of, which its record does not say."""

    mode: Literal["practice", "match", "ladder", "solo"]
    steady: tuple[_Count, ...] = ()  # the seats with the steady hand
    best_of: int = Field(default=1, ge=1, le=99)
    clock_s: int | None = Field(default=None, ge=1)
    clock_left_s: float | None = Field(default=None, ge=0)  # for the move that is awaited
    hints: _Count | None = 0
    hints_used: dict[_Count, _Count] = Field(default_factory=dict)  # by seat
    feathers: dict[_Count, _Count] = Field(default_factory=dict)  # by seat
    losers: tuple[_Count, ...] = ()  # of the match's earlier games
    day: date | None = None  # of a daily game
    conceded: bool = False  # it no longer waits, and wins no rung if it is played on


class Remembered(Stored):
    """The file's content. `stars`, `bests` and `results` are those of the hand that is set."""

    guide_offered: bool = False
    volume: float = Field(default=0.8, ge=0, le=1)
    steady_hand: bool = False  # for a new seat, and for those who play alone
    bot_speed: float = Field(default=1, ge=0.25, le=8)
    reduced_motion: bool = False
    text_size: float = Field(default=1, ge=1, le=1.5)
    pointer_sensitivity: float = Field(default=1, ge=0.2, le=3)
    players: _Names = ()
    steady_seats: tuple[_Count, ...] = ()
    quiz_players: _Names = ()
    toy: str | None = None
    best_of: int = Field(default=1, ge=1, le=99)
    clock_s: int | None = Field(default=None, ge=1)
    hints: _Count | None = 3  # for each person in a game; None is no limit
    real_records: HandRecords = Field(default_factory=HandRecords)
    steady_records: HandRecords = Field(default_factory=HandRecords)
    dailies: dict[date, DailyResult] = Field(default_factory=dict)
    unfinished: dict[str, ModeProgress] = Field(default_factory=dict)  # by the name of the game's save

    def records(self, steady: bool) -> HandRecords:
        return self.steady_records if steady else self.real_records

    @property
    def stars(self) -> dict[str, int]:
        return self.records(self.steady_hand).stars

    @property
    def bests(self) -> dict[str, BestScore]:
        return self.records(self.steady_hand).bests

    @property
    def results(self) -> dict[str, PlayerResults]:
        return self.records(self.steady_hand).results


def _with_records_by_hand(old: Json) -> Json:
    """Version 1 did not note the hand. Its records go to the hand that was set, so their owner still sees them."""
    # An ill-formed part stays as it is, for the model to refuse.
    with suppress(AttributeError, KeyError, TypeError):
        steady, bests = old.get("steady_hand") is True, old.get("bests", {})
        dailies = {
            contest.removeprefix("daily/"): best | {"steady": steady}
            for contest, best in bests.items()
            if contest.startswith("daily/")
        }
        unfinished = {}
        for save, progress in old.get("unfinished", {}).items():
            in_line_up = progress["mode"] in ("match", "practice")
            unfinished[save] = progress | {"steady": old.get("steady_seats", []) if in_line_up else [0] * steady}
            if day := progress.get("day"):
                dailies[day] = dailies.get(day, {"steady": steady}) | {"save": save}
        records: Json = {key: old[key] for key in ("stars", "results") if key in old}
        records["bests"] = {contest: best for contest, best in bests.items() if not contest.startswith("daily/")}
        new = {"steady_records" if steady else "real_records": records, "dailies": dailies, "unfinished": unfinished}
        return {key: value for key, value in old.items() if key not in records} | new
    return old


MEMORY = Format("archsim-memory", "memory file", Remembered, 8 * 1024 * 1024, (_with_records_by_hand,))
