"""Carrying a saved game on, in the mode that it was left in."""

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
from archsim.table.modes.ladder import LadderMatch
from archsim.table.modes.match import Match, usual_mode
from archsim.table.modes.mode import Mode
from archsim.table.modes.solo import Solo
from archsim.table.settings import TableSettings


def latest_unfinished(settings: TableSettings, memory: Memory) -> Saved[Record] | None:
    """The newest save if it can be carried on; or else the newest that is remembered as left open."""
    paths, open_games = settings.autosaves.newest_first(), memory.now.unfinished
    for path in paths[:1] + [path for path in paths[1:] if path.name in open_games][:1]:
        saved = settings.autosaves.open(path, load_record)
        if saved and (not saved.game.state.outcome or path.name in open_games):
            return saved
    return None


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
    game, progress = saved.game, memory.now.unfinished.get(saved.file.path.name)
    settings.seat_alone(memory.now.steady_hand)
    person, *others = game.players
    if progress and progress.mode == "solo" and not others:
        settings.toy = settings.toy if progress.day else game.toy
        return Solo(settings, memory, person, progress.day)
    rung = next((rung for rung, bot in enumerate(LADDER) if others == [bot.player]), None)
    if progress and progress.mode == "ladder" and rung is not None:
        settings.toy = game.toy
        mode: Mode = LadderMatch(settings, memory, rung, person)
    else:
        settings.take_settings(game)
        settings.steady = set(memory.now.steady_seats)
        mode = usual_mode(settings, memory)
    if progress and isinstance(mode, Match):
        mode.take_up(progress, len(game.players))
    return mode
