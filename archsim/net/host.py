"""A gathering, opened to the network. All that touches the game happens in `tick`, on the caller's thread."""

import hashlib
import secrets
from collections.abc import Iterator

from archsim.base.errors import InputError
from archsim.net import addresses
from archsim.net.art import ToyArt
from archsim.net.orders import obey
from archsim.net.page import page_version
from archsim.net.protocol import MOST_WATCHERS, REFUSALS_AT_ONCE, Farewell, Hello, encoded, read_message, version_in
from archsim.net.server import Outgoing, Server
from archsim.net.views import Views
from archsim.net.visitor import BEAT, Visitor
from archsim.table.events import TableEvent
from archsim.table.hosting.gathering import Gathering, Venue
from archsim.table.hosting.saves import HostedSaves

FRAME_S = 1 / 30 - 0.004  # a little less, so that every other tick at 60 a second has one
MOST_READ = 40  # messages of one page in one tick, so that none can stall the game


class Host:
    """The `Doorway` of the real game. What is set in `venue` replaces what the gathering was saved with."""

    def __init__(self, gathering: Gathering, venue: Venue) -> None:
        self.gathering = gathering
        venue = gathering.venue._replace(**{key: value for key, value in venue._asdict().items() if value is not None})
        art, address = ToyArt(gathering.settings.toy), addresses.listen(venue)
        gathering.venue = venue._replace(port=address.port)
        self.url, self.listening = f"{address.base_url}{gathering.link_secret}/", address.listening
        self.host_url = f"{self.url}#host={gathering.host_key}"  # a browser sends no fragment, so no log holds it
        self._server = Server(address, gathering.link_secret, art.get)
        self._views, self.saves = Views(gathering, self.url), HostedSaves(gathering)
        self._visitors: list[Visitor] = []
        self._events: list[TableEvent] = []  # since the last frame
        self._clock_s, self._framed_s = 0.0, -FRAME_S
        self.saves.flush()

    @property
    def trouble(self) -> str:
        return self.saves.trouble

    def tick(self, seconds: float) -> list[TableEvent]:
        self._clock_s += seconds
        self._listen()
        events = self.gathering.advance(seconds)
        self.saves.keep()
        self._events += events
        frames = self._frames() if self._clock_s - self._framed_s >= FRAME_S else []
        self._server.send([*frames, *self._beats(seconds)])
        return events

    def close(self) -> None:
        try:
            self.gathering.leave()
            self.saves.flush()
            self.gathering.memory.flush()
        finally:
            self._server.close()

    def _listen(self) -> None:
        while self._server.arrivals:
            self._visitors.append(Visitor(self._server.arrivals.popleft()))
        for visitor in list(self._visitors):
            inbox = visitor.line.inbox
            for _ in range(min(len(inbox), MOST_READ)):
                if inbox and visitor in self._visitors:
                    self._read(visitor, inbox.popleft())
            if visitor.is_dead or not (visitor.line.is_open or inbox):
                self._send_away(visitor, None)
        heard = {visitor.holder for visitor in self._visitors if visitor.holder and visitor.is_heard}
        self.gathering.note_connected(heard, len(self._watchers()))

    def _read(self, visitor: Visitor, text: str | bytes) -> None:
        if not visitor.holder and version_in(text) != page_version():
            self._send_away(visitor, "reload")
            return
        try:
            message = read_message(text)
            visitor.hear(beat=message.type == "beat")
            if not visitor.holder and isinstance(message, Hello):
                self._greet(visitor, message)
            elif message.type != "beat":
                obey(self.gathering, visitor, message)
        except InputError as error:
            self._server.send([(visitor.line, encoded({"type": "refused", "text": str(error)}))])
            visitor.refusals += 1
            if not visitor.holder or visitor.refusals > REFUSALS_AT_ONCE:
                self._send_away(visitor, "nonsense" if visitor.holder else None)

    def _greet(self, visitor: Visitor, hello: Hello) -> None:
        gathering, holder = self.gathering, hashlib.sha256(hello.secret.encode()).hexdigest()
        is_host, seat = secrets.compare_digest(hello.host_key or "", gathering.host_key), gathering.seat_of(holder)
        earlier = next((other for other in self._visitors if other.holder == holder), None)
        if earlier and hello.again and earlier.tab != hello.tab and earlier.is_heard:
            self._send_away(visitor, "taken_over")
            return
        if earlier:
            self._send_away(earlier, None if earlier.tab == hello.tab else "taken_over")
        if seat is None and not is_host and len(self._watchers()) >= MOST_WATCHERS:
            self._send_away(visitor, "full")
            return
        visitor.holder, visitor.tab, visitor.is_host = holder, hello.tab, is_host
        if seat is not None:
            gathering.connect(seat)

    def _send_away(self, visitor: Visitor, reason: Farewell | None) -> None:
        if visitor in self._visitors:
            self._visitors.remove(visitor)
            self._server.hang_up(visitor.line, reason)

    def _watchers(self) -> list[Visitor]:
        return [each for each in self._visitors if each.holder and self.gathering.seat_of(each.holder) is None]

    def _frames(self) -> list[Outgoing]:
        shown = [visitor for visitor in self._visitors if visitor.keeps_up]
        events = [(e.seat, encoded([e.kind, round(e.loudness, 2), round(e.pitch, 2)])) for e in self._events]
        self._events, self._framed_s = [], self._clock_s
        if shown:
            self._views.look()
        frames = []
        for visitor in shown:
            seat = self.gathering.seat_of(visitor.holder)
            heard = [event for meant_for, event in events if meant_for in (None, seat)]
            if frame := visitor.frame(self._views.of(visitor), heard, round(1000 * self._clock_s)):
                frames.append((visitor.line, frame))
        return frames

    def _beats(self, seconds: float) -> Iterator[Outgoing]:
        awaited = self.gathering.awaited if self.gathering.terms.clock_s else None
        for visitor in self._visitors:
            if visitor.beat(seconds, awaited is not None and self.gathering.seat_of(visitor.holder) == awaited):
                yield visitor.line, BEAT
