"""Carrying a saved game on, in the mode that it was left in."""

from collections.abc import Sequence
from pathlib import Path

from archsim.base.errors import InputError
from archsim.files.autosaves import Saved
from archsim.game.bots.ladder import LADDER
from archsim.game.bots.loading import own_bot_modules
from archsim.game.game import Game
from archsim.game.record import Record
from archsim.game.record_file import load_record
from archsim.game.replay import resume
from archsim.table.memory import Memory
from archsim.table.modes.daily import Daily
from archsim.table.modes.ladder import LadderMatch
from archsim.table.modes.match import plain_mode
from archsim.table.modes.mode import Mode
from archsim.table.modes.solo import Solo
from archsim.table.settings import TableSettings


def rung_of(players: Sequence[str]) -> int | None:
    return next((rung for rung, bot in enumerate(LADDER) if list(players[1:]) == [bot.player]), None)


def latest_unfinished(settings: TableSettings, memory: Memory) -> Saved[Record] | None:
    """The newest save that is remembered as left open, or the very newest if it is unfinished and nothing is known."""
    for age, path in enumerate(settings.autosaves.newest_first()):
        progress = memory.progress_of(path.name)
        if progress.conceded if progress else age:
            continue
        saved = settings.autosaves.open(path, load_record)
        if saved and (progress or not _is_over(saved.game)):
            return saved
    return None


def _is_over(record: Record) -> bool:
    """A game alone for a score ends when the last piece is on."""
    return record.state.outcome is not None or (len(record.players) == 1 and record.state.removal)


def is_waiting(path: Path, settings: TableSettings, memory: Memory) -> bool:
    """Whether this is one of the window's own saves, and no copy, and was left open."""
    progress = memory.progress_of(path.name)
    return bool(progress and not progress.conceded and path.resolve().parent == settings.autosaves.folder.resolve())


def reopen(path: Path, settings: TableSettings, memory: Memory) -> Saved[Game]:
    """As it is on disk now, since another window may have played on. Raises `InputError`."""
    saved = settings.autosaves.open(path, load_record)
    if not saved:
        raise InputError(settings.autosaves.take_trouble())
    record = saved.game
    memory.refresh()
    if record.state.outcome and path.name not in memory.now.unfinished:
        raise InputError("That game has since been finished in another window.")
    if own_bot_modules(record.players) and record.players != settings.players:
        raise InputError(f"That game runs a bot's own code. If you trust it, use --resume {path} with --players.")
    return Saved(resume(record, record.players), saved.file)


def mode_of_save(saved: Saved[Game], settings: TableSettings, memory: Memory) -> Mode:
    """The one that it was left in; if that is not known, a new match or practice. The settings are made to fit."""
    game, progress = saved.game, memory.progress_of(saved.file.path.name)
    person, rung = game.players[0], rung_of(game.players)
    mode: Mode
    if progress and progress.day and len(game.players) == 1:
        mode = Daily(settings, memory, person)
    elif progress and progress.mode == "solo" and not progress.conceded and len(game.players) == 1:
        settings.toy = game.toy
        mode = Solo(settings, memory, person)
    elif progress and progress.mode == "ladder" and not progress.conceded and rung is not None:
        settings.toy = game.toy
        mode = LadderMatch(settings, memory, rung, person)
    else:
        settings.take_settings(game)
        settings.steady = set(progress.steady if progress else memory.now.steady_seats)
        mode = plain_mode(settings, memory)
    if progress:
        mode.take_up(progress, game)
    return mode
