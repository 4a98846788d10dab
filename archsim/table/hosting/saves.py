"""The hosted save: a match with its link and its seats, in a file that only its owner can read.

It holds a copy of the game's record. If a kill leaves that record's own file out of step, the copy counts.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from archsim.base.errors import InputError
from archsim.base.names import is_bot
from archsim.files.autosaves import Autosaves, SaveFile
from archsim.files.versioned import Format, Json, Stored
from archsim.game.players import Players, parse_players, require_consent
from archsim.game.record import Record
from archsim.game.record_file import MAX_FILE_BYTES, RECORD, load_record, read_record, record_text
from archsim.game.replay import resume
from archsim.physics.accuracy import SOLVERS, Solver
from archsim.rules.referee import MAX_SEATS
from archsim.table.hosting.chairs import GUEST, Chair, ChairKind, Secret
from archsim.table.hosting.gathering import Gathering, Venue
from archsim.table.hosting.match import HOSTED_ELSEWHERE
from archsim.table.memory import Memory
from archsim.table.modes.match import MatchTerms
from archsim.table.remembered import ModeProgress
from archsim.table.settings import TableSettings
from archsim.toy.spec.model import Toy


class _StoredChair(Stored):
    kind: ChairKind
    player: str
    holder: str | None


class _StoredGathering(Stored):
    link_secret: Secret
    host_key: Secret
    listen: str | None
    port: Annotated[int, Field(ge=0, le=65535)] | None
    public_url: str | None
    chairs: Annotated[tuple[_StoredChair, ...], Field(min_length=2, max_length=MAX_SEATS)]
    first: Annotated[int, Field(ge=0)]
    accuracy: str | Solver
    toy: Toy
    match: ModeProgress
    record_name: Annotated[str, Field(pattern=r"^[\w-]+\.json$")] | None  # among the window's games
    record: Json | None  # None in the lobby


HOSTED = Format("archsim-hosted", "hosted match", _StoredGathering, MAX_FILE_BYTES)


class SavedGathering(NamedTuple):
    """A hosted save, read and checked."""

    stored: _StoredGathering
    record: Record | None
    file: SaveFile

    @property
    def line_up(self) -> tuple[str, ...]:
        """As `--players` would give it to a host with no window."""
        return _line_up(chair.player for chair in self.stored.chairs)


class HostedSaves:
    """Saves one gathering whenever it has changed."""

    def __init__(self, gathering: Gathering) -> None:
        self._gathering, self._autosaves = gathering, _autosaves()
        self.file = gathering.save_file = gathering.save_file or self._autosaves.new_file()
        self._kept: object = None
        if gathering.table:
            gathering.table.save()

    @property
    def trouble(self) -> str:
        return self._autosaves.trouble or self._gathering.settings.autosaves.trouble

    def keep(self) -> None:
        gathering, table = self._gathering, self._gathering.table
        game = table and (table.game, table.game.state, table.mode.hints_used.total(), table.mode.clock_left_s)
        now = game, [(chair.player, chair.holder) for chair in gathering.chairs]
        if now != self._kept:
            stored, record = _stored(gathering), table.game.record() if table else None
            self._kept = now
            self._autosaves.save(self.file, lambda: _text(stored, record))

    def flush(self) -> None:
        self.keep()
        self._autosaves.flush()
        self._gathering.settings.autosaves.flush()


def find_hosted(path: Path | None = None) -> SavedGathering:
    """The one at this path, or the one whose game has the record there; without a path, the newest.

    One that nobody has joined comes last, so that starting a new host by mistake does not hide the match.
    """
    if path and not (path.is_file() and RECORD.kind.recognises(path)):
        return _load(path)
    saves = _autosaves().newest_first()
    if path is None:
        if not saves:
            raise InputError("No hosted match has been saved yet.")
        joined = (saved for saved in map(_load, saves) if saved.record or any(c.holder for c in saved.stored.chairs))
        return next(joined, None) or _load(saves[0])
    for save in saves:
        with suppress(InputError):
            if HOSTED.load(save, lambda stored: stored.record_name) == path.name:
                return _load(save)
    raise InputError(f"{path} is a record, and has no link or seats. Hosted matches are in {_autosaves().folder}.")


def left_hosted(record: Path, memory: Memory) -> SavedGathering | None:
    """The match that waits with this one of the window's games. For any other game, no file is read."""
    if memory.progress_of(record.name) == HOSTED_ELSEWHERE:
        with suppress(InputError):
            return find_hosted(record)
    return None


def host_again(saved: SavedGathering, memory: Memory, named: Players | None = None, *, screen: bool) -> Gathering:
    """Without a `screen`, the seats of those who sat at one are open. A user's own bots run only if `named` again."""
    stored, record = saved.stored, saved.record
    require_consent(saved.line_up, named)
    chairs = [Chair(c.kind if screen or c.kind == "bot" else "guest", c.player, c.holder) for c in stored.chairs]
    players, match = tuple(chair.player for chair in chairs), stored.match
    settings = TableSettings(stored.toy, players, stored.first, None, stored.accuracy, steady=set(match.steady))
    guests = [seat for seat, chair in enumerate(chairs) if chair.kind == "guest"]
    gathering = Gathering(settings, memory, MatchTerms(match.best_of, match.hints, match.clock_s), guests)
    gathering.chairs, gathering.link_secret, gathering.host_key = chairs, stored.link_secret, stored.host_key
    gathering.venue, gathering.save_file = Venue(stored.listen, stored.port, stored.public_url), saved.file
    if record and stored.record_name:
        file = _file_of(record, settings.autosaves.folder / stored.record_name)
        so_far = match.model_copy(update={"steady": tuple(set(match.steady) - set(guests))})
        gathering.begin(resume(record, record.players), file, so_far)
    return gathering


def _file_of(record: Record, path: Path) -> SaveFile:
    """What is there may be written over only if it is this very game."""
    with suppress(OSError, InputError):
        file = SaveFile.as_found(path)
        if load_record(path).seed == record.seed:
            return file
    return SaveFile(path)


def _autosaves() -> Autosaves:
    return Autosaves("hosted", private=True)


def _stored(gathering: Gathering) -> _StoredGathering:
    table, mode, (best_of, hints, clock_s) = gathering.table, gathering.mode, gathering.terms
    settings, (listen, port, public_url) = mode.settings if mode else gathering.settings, gathering.venue
    to_come = ModeProgress(mode="match", steady=tuple(settings.steady), best_of=best_of, hints=hints, clock_s=clock_s)
    return _StoredGathering(
        link_secret=gathering.link_secret,
        host_key=gathering.host_key,
        listen=listen,
        port=port,
        public_url=public_url,
        chairs=tuple(_StoredChair(kind=c.kind, player=c.player, holder=c.holder) for c in gathering.chairs),
        first=settings.first,
        accuracy=settings.accuracy,
        toy=settings.toy,
        match=mode.hosted_progress() if mode else to_come,
        record_name=table.save_file.path.name if table else None,
        record=None,
    )


def _text(stored: _StoredGathering, record: Record | None) -> str:
    """The record's own text is spliced in: encoding it again in one piece would hold up a frame."""
    head = "".join(f'"{key}": {json.dumps(value)},\n' for key, value in HOSTED.dump(stored).items() if key != "record")
    return f'{{\n{head}"record": {record_text(record) if record else "null"}}}\n'


def _line_up(players: Iterable[str]) -> tuple[str, ...]:
    return tuple(player if is_bot(player) else GUEST for player in players)


def _load(path: Path) -> SavedGathering:
    try:
        file = SaveFile.as_found(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None

    def checked(stored: _StoredGathering) -> SavedGathering:
        record = None if stored.record is None else read_record(stored.record, "its record")
        players = parse_players([chair.player or GUEST for chair in stored.chairs])
        if any((chair.kind == "bot") != is_bot(name) for chair, name in zip(stored.chairs, players, strict=True)):
            raise InputError("a bot has a person's seat, or a person a bot's.")
        # The people's names may differ, since a finished game keeps the names of those who played it.
        if record and (
            _line_up(record.players) != _line_up(players) or record.toy != stored.toy or not stored.record_name
        ):
            raise InputError("its record is of another game.")
        if max((stored.first, *stored.match.losers)) >= len(players):
            raise InputError("its first seat, or a loser's, is not at the table.")
        if isinstance(stored.accuracy, str) and stored.accuracy not in SOLVERS:
            raise InputError("its accuracy is unknown.")
        holders = [chair.holder for chair in stored.chairs if chair.holder]
        nameless = [chair for chair in stored.chairs if not chair.player]  # as only the open seats of a lobby are
        if len(set(holders)) < len(holders) or any(c.holder for c in nameless) or bool(nameless) == bool(record):
            raise InputError("its seats are not filled as they could be.")
        return SavedGathering(stored, record, file)

    return HOSTED.load(path, checked)
