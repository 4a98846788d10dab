"""What a menu needs: the games that wait, giving one up, and what its one Play button does."""

from pathlib import Path
from typing import Literal, NamedTuple

from archsim.files.autosaves import Saved
from archsim.game.bots.ladder import LADDER
from archsim.game.record import Record
from archsim.game.record_file import load_record
from archsim.table import prompts
from archsim.table.hosting.saves import left_hosted
from archsim.table.memory import Memory
from archsim.table.modes.carrying_on import latest_unfinished, rung_of
from archsim.table.modes.daily import day_name
from archsim.table.modes.guide import Guide
from archsim.table.modes.ladder import LadderMatch, next_rung
from archsim.table.modes.mode import Mode
from archsim.table.settings import TableSettings


class NextUp(NamedTuple):
    """Either `mode` is to be played, or `waiting` carried on through `carrying_on.reopen`, or `hosted` hosted again."""

    kind: Literal["guide", "waiting", "hosted", "ladder"]
    note: str  # a few words under the button
    mode: Mode | None = None
    waiting: Saved[Record] | None = None
    hosted: Path | None = None


def next_up(settings: TableSettings, memory: Memory) -> NextUp:
    """The guide at first; then a game that waits; or else the next match of the ladder. Asking changes nothing."""
    memory.refresh()
    saves = settings.autosaves.newest_first()
    if saves and (hosted := left_hosted(saves[0], memory)):
        return NextUp("hosted", "Let your guests back in, and carry on", hosted=hosted.file.path)
    waiting = latest_unfinished(settings, memory)
    if not (waiting or memory.now.guide_offered):
        return NextUp("guide", "Learn by playing", Guide(settings, memory))
    if waiting:
        return NextUp("waiting", waiting_note(waiting, memory), waiting=waiting)
    rung = next_rung(memory, settings.person)
    return NextUp("ladder", f"Against {LADDER[rung].title}", LadderMatch(settings, memory, rung, settings.person))


def waiting_ladder(settings: TableSettings, memory: Memory) -> Saved[Record] | None:
    """The newest ladder match that the person who plays alone has left, with either hand."""
    memory.refresh()
    names = [name for name, kept in memory.now.unfinished.items() if kept.mode == "ladder" and not kept.conceded]
    saves = (_open(settings, name) for name in reversed(names))
    return next((saved for saved in saves if saved and saved.game.players[0] == settings.person), None)


def waiting_daily(settings: TableSettings, memory: Memory) -> Saved[Record] | None:
    """The daily game that still scores. It may be an earlier day's."""
    memory.refresh()
    names = [result.save for _, result in sorted(memory.now.dailies.items()) if result.save and result.waits]
    return _open(settings, names[-1]) if names else None


def waiting_note(waiting: Saved[Record], memory: Memory) -> str:
    record, progress = waiting.game, memory.progress_of(waiting.file.path.name)
    if progress and progress.day:
        return f"Carry on the daily game of {day_name(progress.day)}"
    if progress and progress.mode == "ladder" and (rung := rung_of(record.players)) is not None:
        return f"Carry on against {LADDER[rung].title}"
    return (
        "Carry on the match" if record.state.outcome else f"Carry on, {prompts.pieces(record.state.pieces_placed)} in"
    )


def concede(waiting: Saved[Record], memory: Memory) -> None:
    """A daily game keeps the score that it has. A ladder match is lost, and so is its game if that has begun."""
    memory.refresh()
    name, record = waiting.file.path.name, waiting.game
    progress = memory.progress_of(name)
    if not progress or progress.conceded:
        return
    memory.keep_progress(name, progress.model_copy(update={"conceded": True}))
    if progress.day:
        memory.close_daily(progress.day)
    elif progress.mode == "ladder" and record.state.turns and not record.state.outcome:
        memory.count(record.players[0], lost=1, steady=0 in progress.steady)


def _open(settings: TableSettings, name: str) -> Saved[Record] | None:
    path = next((path for path in settings.autosaves.newest_first() if path.name == name), None)
    return settings.autosaves.open(path, load_record) if path else None
