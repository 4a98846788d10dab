"""A hosted match, from its lobby on: who sits where, who is away, and whose time it is."""

import secrets
from base64 import b32encode
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from archsim.base.errors import IllegalAction, InputError
from archsim.base.names import is_bot
from archsim.files.autosaves import SaveFile
from archsim.game.game import Game
from archsim.table import prompts
from archsim.table.clock import move_in
from archsim.table.events import TableEvent
from archsim.table.hosting.chairs import Chair, Presence, guest_name
from archsim.table.hosting.match import HostedMatch
from archsim.table.hosting.reactions import Reactions
from archsim.table.hosting.remote_hand import Gesture, RemoteHand
from archsim.table.intents import GoOn, Intent, Take
from archsim.table.memory import Memory
from archsim.table.modes.match import MatchTerms
from archsim.table.remembered import ModeProgress
from archsim.table.settings import TableSettings
from archsim.table.table import Table

ENDING_S = 3.0  # for which everyone sees how a game ended, before a guest may start the next
# A guest who keeps coming back could hold one move up for ever. After this long, a stand-in makes it regardless.
LONGEST_MOVE_S = 180.0


class Venue(NamedTuple):
    """Where a host listens. None stands for the default."""

    listen: str | None = None
    port: int | None = None
    public_url: str | None = None


class Gathering:
    """`table` is None in the lobby. The first game begins when the last open seat is taken.

    A guest is known by their `holder`, which keeps their seat through any number of connections.
    The `guests` are seats, and their names in the settings are ignored. Refusals are `IllegalAction`.
    """

    def __init__(self, settings: TableSettings, memory: Memory, terms: MatchTerms, guests: Collection[int]) -> None:
        if len(settings.players) < 2 or not guests:
            raise InputError("A hosted match needs at least two seats, and a guest in one of them.")
        self.settings, self.memory, self.terms = replace(settings, steady=set(settings.steady)), memory, terms
        self.chairs = [
            Chair("guest", "") if seat in guests else Chair("bot" if is_bot(player) else "screen", player)
            for seat, player in enumerate(settings.players)
        ]
        self.link_secret, self.host_key = _new_secret(), _new_secret()
        self.venue = Venue()
        self.save_file: SaveFile | None = None  # once it has been saved
        self.table: Table | None = None
        self.mode: HostedMatch | None = None
        self.hand, self.reactions = RemoteHand(), Reactions()
        self.watchers = 0
        self._ended_s = 0.0
        self._move: object = None  # that is awaited
        self._move_s = 0.0  # for which it has been; a long absence counts only up to the minute

    @property
    def names(self) -> list[str]:
        """As they are shown. An open seat in the lobby has none."""
        shown = prompts.shown_names([chair.player for chair in self.chairs])
        return [name if chair.player else "" for chair, name in zip(self.chairs, shown, strict=True)]

    @property
    def may_start_early(self) -> bool:
        taken = [chair for chair in self.chairs if not chair.is_open]
        return not self.table and len(taken) > 1 and any(chair.kind == "guest" for chair in taken)

    @property
    def may_go_on(self) -> bool:
        return self._ended_s >= ENDING_S

    @property
    def awaited(self) -> int | None:
        """The guest who must act now, or who holds a piece."""
        if not (self.table and (self.table.live.awaits_person or self.table.live.steering)):
            return None
        seat = self.table.game.state.deciding_seat
        return seat if self.chairs[seat].kind == "guest" and seat not in self.table.mode.stand_ins else None

    @property
    def stopped_for(self) -> int | None:
        """The guest for whom time stands still: one who is away in their move, or who must take hold again."""
        seat = self.awaited
        if seat is None or not self.table:
            return None
        steering = self.table.live.steering
        stopped = not (self.hand.grasped or steering.withdrawing) if steering else self.chairs[seat].is_away
        return seat if stopped else None

    def presence(self, seat: int) -> Presence:
        chair = self.chairs[seat]
        if self.mode and seat in self.mode.stand_ins:
            return "stand_in"
        return "open" if chair.is_open else "away" if chair.is_away else "here"

    def may_stand_in(self, seat: int) -> bool:
        given_up = self.chairs[seat].is_given_up or self._is_overdue(seat)
        return bool(self.mode and given_up and seat not in self.mode.stand_ins)

    def seat_of(self, holder: str) -> int | None:
        return next((seat for seat, chair in enumerate(self.chairs) if chair.holder == holder), None)

    def sit(self, holder: str, typed_name: str) -> None:
        """In the first open seat. Asking twice changes nothing."""
        name = guest_name(typed_name)
        if self.seat_of(holder) is not None:
            return
        seat = next((seat for seat, chair in enumerate(self.chairs) if chair.is_open), None)
        if seat is None:
            raise IllegalAction("Every seat is taken, but you can watch.")
        self.chairs[seat] = Chair("guest", name, holder)
        self.connect(seat)
        if self.table:
            self.table.rename(seat, name)
        elif not any(chair.is_open for chair in self.chairs):
            self.begin()

    def free(self, seat: int) -> None:
        """Anyone with the link may then take it, with its score."""
        if self._chair(seat).kind != "guest":
            raise IllegalAction("Only a guest's seat can be freed.")
        if seat == self.awaited:
            self.hand.release()
        self.chairs[seat] = Chair("guest", self.chairs[seat].player if self.table else "")

    def start_early(self) -> None:
        """Without the seats that are still open."""
        if not self.may_start_early:
            raise IllegalAction("The match has begun." if self.table else "It takes two to play, one of them a guest.")
        kept, settings = [seat for seat, chair in enumerate(self.chairs) if not chair.is_open], self.settings
        self.chairs, self.reactions = [self.chairs[seat] for seat in kept], Reactions()
        settings.first = kept.index(settings.first) if settings.first in kept else 0
        settings.steady = {kept.index(seat) for seat in settings.steady if seat in kept}
        self.begin()

    def begin(self, game: Game | None = None, file: SaveFile | None = None, so_far: ModeProgress | None = None) -> None:
        """Leave the lobby, for a new match or for one that was saved."""
        self.settings.players = tuple(chair.player for chair in self.chairs)
        guests = frozenset(seat for seat, chair in enumerate(self.chairs) if chair.kind == "guest")
        self.mode = HostedMatch(self.settings, self.memory, self.terms, guests)
        if game and so_far:
            self.mode.take_up(so_far, game)
        self.table = Table(self.mode, game, file)

    def note_connected(self, holders: Collection[str], watchers: int) -> None:
        """All who can be heard at this moment."""
        self.watchers = watchers
        for seat, chair in enumerate(self.chairs):
            if chair.holder in holders and not chair.connected:
                self.connect(seat)
            chair.connected = chair.holder in holders

    def connect(self, seat: int) -> None:
        """A page that has just come knows nothing of a hold, and must take hold again."""
        self.chairs[seat].connected = True
        self.welcome_back(seat)
        if seat == self.awaited:
            self.hand.release()

    def welcome_back(self, seat: int) -> None:
        self.chairs[seat].missed_s = 0.0
        if self.mode and not self._is_overdue(seat):
            self.mode.stand_ins.discard(seat)

    def let_bot_stand_in(self, seat: int) -> None:
        """A piece that the guest was holding is carried back out."""
        self._chair(seat)
        if not (self.table and self.may_stand_in(seat)):
            raise IllegalAction("A bot may stand in only for a guest who has been away for a minute.")
        if seat == self.awaited and (steering := self.table.live.steering):
            steering.withdraw()
        self.table.mode.stand_ins.add(seat)

    def send(self, seat: int, intent: Intent) -> None:
        """From a guest, and not of a piece that is held."""
        if not self.table:
            raise IllegalAction("The match has not begun.")
        self.welcome_back(seat)
        if seat in self.table.mode.stand_ins:
            raise IllegalAction("This move took too long, so a bot is making it.")
        if isinstance(intent, GoOn) and not self.may_go_on:
            raise IllegalAction("That cannot be done now.")
        if self.table.live.steering and seat == self.awaited:
            raise IllegalAction("Let go of your piece first, or put it back.")
        self.table.send(seat, intent)

    def take(self, seat: int, grip: int) -> None:
        """Take the piece that is ready, or take hold again after an interruption."""
        if grip != self.hand.grip:
            return
        self.welcome_back(seat)
        if not (self.table and self.table.live.steering and seat == self.awaited):
            self.send(seat, Take())
        self.hand.grasp()

    def steer(self, seat: int, grip: int, gesture: Gesture) -> None:
        """One that comes too late, or from another seat, is dropped."""
        if seat == self.awaited:
            self.hand.add(grip, gesture)

    def advance(self, seconds: float) -> list[TableEvent]:
        self.reactions.age(seconds)
        awaited, table = self.awaited, self.table
        for seat, chair in enumerate(self.chairs):
            waited_for = seat == awaited and not self.hand.grasped
            chair.missed_s = chair.missed_s + seconds if chair.is_away or waited_for else 0.0
        if not table:
            return []
        self._move_s += seconds if awaited is not None and not self.chairs[awaited].is_given_up else 0
        events = self._let_time_pass(table, awaited, seconds)
        if (move := (table.game, move_in(table.game.state))) != self._move:
            self._move, self._move_s = move, 0.0
        if not table.live.steering:
            self.hand.release()
        self._ended_s = self._ended_s + seconds if table.game.outcome and not table.live.busy else 0.0
        return events

    def leave(self) -> None:
        """A guest's hold is left out of the save, so that closing makes no move for them."""
        if self.table and not (self.table.live.steering and self.awaited is not None):
            self.table.leave()

    def _let_time_pass(self, table: Table, awaited: int | None, seconds: float) -> list[TableEvent]:
        steering = table.live.steering
        if not steering or self.chairs[table.game.state.deciding_seat].kind != "guest":
            return table.advance(seconds, clock_s=None if self.stopped_for is None else 0)
        if awaited is None:  # a bot stands in, and the piece is on its way out
            self.hand.release()
            if not steering.withdrawing:
                steering.let_go()
            return table.advance(seconds, clock_s=0)
        if self.chairs[awaited].is_away:
            self.hand.release()
        if steering.withdrawing and not self.hand.grasped:
            return table.advance(seconds, clock_s=0)
        return self.hand.play(table, seconds)

    def _is_overdue(self, seat: int) -> bool:
        return bool(self.table and seat == self.table.game.state.decider and self._move_s >= LONGEST_MOVE_S)

    def _chair(self, seat: int) -> Chair:
        if not 0 <= seat < len(self.chairs):
            raise IllegalAction(f"The seats are 0 to {len(self.chairs) - 1}.")
        return self.chairs[seat]


def _new_secret() -> str:
    """128 bits, in letters that can be read off a screen and typed."""
    return b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()
