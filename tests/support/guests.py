"""Guests who speak the page's protocol over real WebSockets, and a host whose time passes only when a test says so."""

import json
import secrets
import time
from contextlib import contextmanager, suppress
from unittest import mock

from tables import gathering_for
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from archsim.net.addresses import origin_of
from archsim.net.host import Host
from archsim.net.page import page_version
from archsim.table.hosting.gathering import Venue

LOOPBACK = Venue("127.0.0.1", 0)
PATIENCE_S = 60


def open_socket(url, **options):
    options = {"origin": origin_of(url), "proxy": None, "ping_interval": None, "max_queue": None} | options
    opening = connect(url.replace("http", "ws", 1) + "socket", open_timeout=PATIENCE_S, close_timeout=0.1, **options)
    return opening.__enter__()  # it outlives this call, and its owner closes it


class Guest:
    """One page. It reads, and answers beats, only in `read`."""

    def __init__(self, url, secret=None, socket=None, **hello):
        self.secret, self.socket = secret or secrets.token_hex(16), socket or open_socket(url)
        self.view, self.events, self.refusals, self.received = {}, [], [], []
        self.bye, self.closed, self.silent = None, False, False
        self.hello = {"version": page_version(), "secret": self.secret, "tab": secrets.token_hex(16)} | hello
        self.send("hello", **self.hello)

    @property
    def seat(self):
        return self.view.get("you", {}).get("seat")

    @property
    def task(self):
        return self.view.get("task")

    def send(self, kind, **fields):
        self.send_text(json.dumps({"type": kind, **fields}))

    def send_text(self, text):
        with suppress(ConnectionClosed):
            self.socket.send(text)

    def grip(self, kind, **fields):
        self.send(kind, grip=self.view["grip"], **fields)

    def flush(self):
        """Wait until the host's server has all that was sent."""
        with suppress(ConnectionClosed):
            self.socket.ping(ack_on_close=True).wait(PATIENCE_S)

    def read(self):
        try:
            while not self.silent:
                self.received.append(text := self.socket.recv(0))
                self._take(json.loads(text))
        except TimeoutError:
            pass
        except ConnectionClosed:
            self.closed = True

    def close(self):
        self.socket.close()

    def play_on(self):
        """The next thing that a careless player does: pieces are dropped from the cup's mouth."""
        match self.task:
            case "roll":
                self.send("roll")
            case "cup":
                self.send("choose", cup=self.view["move"]["cups"][-1])
            case "colour":
                self.send("name_colour", colour=self.view["move"]["colour"])
            case "take" | "lift":
                self.grip("take")
            case "hold":
                self.grip("take")
                self.grip("hand", ms=100)
                self.grip("put_back" if self.view["turn"]["removal"] else "let_go")
            case "aim":
                self.send("place")

    def _take(self, message):
        match message["type"]:
            case "beat":
                self.send("beat")
            case "view":
                self.view |= message["view"]
                self.events += [kind for kind, _, _ in message["events"]]
            case "refused":
                self.refusals.append(message["text"])
            case "bye":
                self.bye = message["reason"]


class Party:
    """A host and its guests, in step with each other."""

    def __init__(self, host):
        self.host, self.gathering, self.guests = host, host.gathering, []

    @property
    def table(self):
        return self.gathering.table

    @property
    def game(self):
        return self.table.game

    def join(self, name=None, **options):
        """With a name, they take a seat."""
        self.guests.append(guest := Guest(self.host.url, **options))
        self.until(lambda: guest.view or guest.bye or guest.closed, 0.04)
        if name:
            guest.send("sit", name=name)
            self.until(lambda: guest.seat is not None or guest.refusals, 0.04)
        return guest

    def tick(self, seconds=0.1):
        for guest in self.guests:
            guest.flush()
        self.pass_time(seconds)
        for guest in self.guests:
            guest.flush()
            guest.read()

    def pass_time(self, seconds):
        self.host.tick(seconds)

    def run(self, seconds, step_s=0.1):
        for _ in range(round(seconds / step_s)):
            self.tick(step_s)

    def until(self, done, step_s=0.1):
        deadline = time.monotonic() + PATIENCE_S
        while not done():
            assert time.monotonic() < deadline, "the party never got there"
            self.tick(step_s)

    def play_until(self, done):
        def step():
            if not done():
                for guest in self.guests:
                    guest.play_on()
            return done()

        self.until(step)


@contextmanager
def hosted(gathering=None, venue=LOOPBACK, limit_rate=False):
    """A test runs faster than real time, so the limits on rates are lifted unless they are being tested."""
    party = Party(Host(gathering or gathering_for(), venue))
    try:
        if limit_rate:
            yield party
        else:
            with (
                mock.patch("archsim.net.line.MESSAGES_A_SECOND", 1e9),
                mock.patch("archsim.net.host.REFUSALS_AT_ONCE", 1e9),
            ):
                yield party
    finally:
        for guest in party.guests:
            guest.close()
        party.host.close()
