"""What the windows remember from one day to the next, in one file that all of them share.

Every change is a function of the file as it is on disk at that moment, applied under a lock. So two windows lose
nothing of each other's, and a change that could not be written is simply applied again with the next.
"""

import json
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from archsim.base.errors import ArchsimError, DamagedFile
from archsim.files import data_folder
from archsim.files.versioned import Format, Stored
from archsim.files.writing import write_atomically

MOST_UNFINISHED = 200  # games whose mode is kept; the oldest go first
_Count = Annotated[int, Field(ge=0)]
_Names = Annotated[tuple[str, ...], Field(max_length=24)]


class PlayerResults(Stored):
    """One person's."""

    won: _Count = 0
    lost: _Count = 0
    rungs: _Count = 0  # of the ladder of bots, climbed


class BestScore(Stored):
    """A best score, and whose it is."""

    score: _Count
    name: str


class ModeProgress(Stored):
    """What an unfinished game is a part of, which its record does not say."""

    mode: Literal["practice", "match", "ladder", "solo"]
    best_of: int = Field(default=1, ge=1, le=99)
    clock_s: int | None = Field(default=None, ge=1)
    hints: _Count | None = 0
    hints_used: dict[_Count, _Count] = Field(default_factory=dict)  # by seat
    losers: tuple[_Count, ...] = ()  # of the match's earlier games
    day: date | None = None  # of a daily game


class Remembered(Stored):
    """The file's content."""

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
    stars: dict[str, Annotated[int, Field(ge=0, le=3)]] = Field(default_factory=dict)
    bests: dict[str, BestScore] = Field(default_factory=dict)
    results: dict[str, PlayerResults] = Field(default_factory=dict)
    unfinished: dict[str, ModeProgress] = Field(default_factory=dict)  # by the name of the game's save


MEMORY = Format("archsim-memory", "memory file", Remembered, 8 * 1024 * 1024)
Change = Callable[[Remembered], dict[str, Any]]  # gives the keys' new values


class Memory:
    """`now` is what is remembered. It holds this window's changes even while they cannot be written."""

    def __init__(self) -> None:
        self.path = data_folder.root() / "memory.json"
        self.now, self.trouble = Remembered(), ""
        self._unwritten: list[Change] = []
        self._passing_trouble = ""  # which a later write takes back
        self.refresh()

    def remember(self, **values: object) -> None:
        self._change(lambda _: values)

    def setter(self, key: str) -> Callable[[object], None]:
        return lambda value: self.remember(**{key: value})

    def award(self, challenge: str, stars: int) -> None:
        self._change(lambda old: {"stars": old.stars | {challenge: max(stars, old.stars.get(challenge, 0))}})

    def score(self, contest: str, name: str, score: int) -> None:
        def beat(old: Remembered) -> dict[str, Any]:
            best = old.bests.get(contest)
            return (
                {}
                if best and best.score >= score
                else {"bests": old.bests | {contest: BestScore(score=score, name=name)}}
            )

        self._change(beat)

    def count(self, name: str, won: int = 0, lost: int = 0, rungs: int = 0) -> None:
        """Games are added; `rungs` is how high on the ladder they have now come."""

        def add(old: Remembered) -> dict[str, Any]:
            had = old.results.get(name, PlayerResults())
            new = PlayerResults(won=had.won + won, lost=had.lost + lost, rungs=max(had.rungs, rungs))
            return {"results": old.results | {name: new}}

        self._change(add)

    def keep_progress(self, save: str, progress: ModeProgress | None) -> None:
        """None forgets it."""

        def keep(old: Remembered) -> dict[str, Any]:
            others = [(name, kept) for name, kept in old.unfinished.items() if name != save]
            return {"unfinished": dict([*others, (save, progress)][-MOST_UNFINISHED:] if progress else others)}

        if self.now.unfinished.get(save) != progress:
            self._change(keep)

    def take_trouble(self) -> str:
        """For a scene that says it once."""
        trouble, self.trouble = self.trouble, ""
        return trouble

    def flush(self) -> None:
        """A last try at what could not be written."""
        if self._unwritten:
            self.refresh()

    def refresh(self) -> None:
        """Take up what other windows have written, and write what this one has not."""
        try:
            with data_folder.locked(self.path.parent) as held:
                latest = self._read()
                for change in self._unwritten:
                    latest = _changed(latest, change)
                self.now = latest
                if self._unwritten and held is False:
                    self.trouble = self._passing_trouble = "Another window is busy saving, so this one will try again."
                elif self._unwritten:
                    write_atomically(self.path, json.dumps(MEMORY.dump(latest), indent=1))
                    self._unwritten.clear()
                    self.trouble = "" if self.trouble == self._passing_trouble else self.trouble
        except (ArchsimError, OSError) as error:
            self.trouble = self._passing_trouble = f"Stars, scores and settings are not being kept. {error}"

    def _change(self, change: Change) -> None:
        self.now = _changed(self.now, change)
        self._unwritten.append(change)
        self.refresh()

    def _read(self) -> Remembered:
        """A file that cannot be read, or that a newer archsim wrote, raises, and so is never written over."""
        if not self.path.exists():
            return Remembered()
        try:
            return MEMORY.load(self.path, lambda content: content)
        except DamagedFile:
            aside: Path = data_folder.set_aside(self.path)
            self.trouble = f"The file of stars, scores and settings was damaged, and has been set aside as {aside}."
            # What this window knew is the best that is left. It already holds the changes to come.
            known = dict(self.now)
            self._unwritten = [lambda _: known]
            return Remembered()


def _changed(old: Remembered, change: Change) -> Remembered:
    return Remembered.model_validate(dict(old) | change(old))
