"""What the windows remember from one day to the next, in one file that all of them share.

Every change is a function of the file as it is on disk at that moment, applied under a lock. So two windows lose
nothing of each other's, and a change that could not be written is simply applied again with the next.
"""

import json
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from archsim.base.errors import ArchsimError, DamagedFile
from archsim.files import data_folder
from archsim.files.writing import write_atomically
from archsim.table.remembered import MEMORY, BestScore, DailyResult, ModeProgress, PlayerResults, Remembered

MOST_UNFINISHED = 200  # games whose mode is kept; the oldest go first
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

    def award(self, challenge: str, stars: int, *, steady: bool = False) -> None:
        self._change_record(steady, "stars", challenge, lambda had: max(stars, had or 0))

    def score(self, contest: str, name: str, score: int, *, steady: bool = False) -> None:
        new = BestScore(score=score, name=name)
        self._change_record(steady, "bests", contest, lambda had: had if had and had.score >= score else new)

    def count(
        self, name: str, won: int = 0, lost: int = 0, rungs: int = 0, nth_feather: int = 0, *, steady: bool = False
    ) -> None:
        """Games are added. `rungs` is how high they have now come, and `nth_feather` numbers a new one in its game."""

        def add(had: PlayerResults | None) -> PlayerResults:
            had = had or PlayerResults()
            return PlayerResults(
                won=had.won + won,
                lost=had.lost + lost,
                rungs=max(had.rungs, rungs),
                feathers=had.feathers + bool(nth_feather),
                most_feathers=max(had.most_feathers, nth_feather),
            )

        self._change_record(steady, "results", name, add)

    def results_of(self, name: str, steady: bool | None = None) -> PlayerResults:
        """With the hand that is set, unless one is given."""
        return self.now.records(self.now.steady_hand if steady is None else steady).results.get(name, PlayerResults())

    def swap_daily(self, day: date, known: DailyResult | None, new: DailyResult) -> bool:
        """Only if the day's result is still the `known` one. Says whether it was."""
        self._change(lambda old: {"dailies": old.dailies | {day: new}} if old.dailies.get(day) == known else {})
        return self.now.dailies.get(day) == new

    def close_daily(self, day: date) -> None:
        """From now on the day's score stays as it is."""

        def close(old: Remembered) -> dict[str, Any]:
            result = old.dailies.get(day, DailyResult(steady=old.steady_hand))
            return {"dailies": old.dailies | {day: result.model_copy(update={"save": None, "writer": ""})}}

        self._change(close)

    def progress_of(self, save: str) -> ModeProgress | None:
        """For a daily game, the day's result has the last word on whether it still waits."""
        for day, result in self.now.dailies.items():
            if result.save == save:
                steady, feathers = (0,) * result.steady, {0: result.feathers}
                return ModeProgress(mode="solo", day=day, steady=steady, feathers=feathers, conceded=result.moving)
        kept = self.now.unfinished.get(save)
        return kept.model_copy(update={"conceded": True}) if kept and kept.day else kept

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

    def _change_record(self, steady: bool, kind: str, key: str, new_value: Callable[[Any], object]) -> None:
        def change(old: Remembered) -> dict[str, Any]:
            records = dict(old.records(steady))
            records[kind] = records[kind] | {key: new_value(records[kind].get(key))}
            return {"steady_records" if steady else "real_records": records}

        self._change(change)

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
