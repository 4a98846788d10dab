"""A window that hosts, and its guests on real sockets. Time passes only by the window's own frames."""

import socket
from contextlib import contextmanager
from unittest import mock
from urllib.parse import urlsplit

from guests import LOOPBACK, Party
from tables import settings_for
from window import Person

from archsim.net.host import Host
from archsim.screen.scenes.flow import Flow
from archsim.screen.scenes.play.scene import PlayScene
from archsim.table.settings import TableSettings


class Sofa(Party):
    def __init__(self, players, changes=None, venue=LOOPBACK):
        """It opens on the Match menu. A player "guest" is a guest's seat."""
        self.person, self.guests, self.hosts = Person(), [], []
        self.app, self.venue = self.person.app, venue
        self.app.memory.remember(guide_offered=True)
        self.flow = Flow(self.app, settings_for(players, changes), open_doorway=self._open)
        self.flow.guest_seats = {seat for seat, player in enumerate(players) if player == "guest"}
        self.flow.menu()
        self.app.frame(0)
        self.person.click_button("Friends")

    @property
    def host(self):
        return self.hosts[-1]

    @property
    def gathering(self):
        return self.host.gathering

    @property
    def scene(self):
        return self.app.scene

    def click(self, *labels):
        for label in labels:
            self.person.click_button(label)

    def pass_time(self, seconds):
        self.app.frame(seconds)

    def play_until(self, done):
        """The people at the screen play too."""

        def step():
            if not done() and isinstance(self.scene, PlayScene) and self.scene.moment.ready:
                self.person.move_by_keyboard(self.game.legal_actions()[-1])
            return done()

        super().play_until(step)

    def words(self):
        """All the text of one frame."""
        canvas = type(self.app.canvas)
        with mock.patch.object(canvas, "text", autospec=True, side_effect=canvas.text) as text:
            self.app.frame(0)
        return " ".join(call.args[1] for call in text.call_args_list)

    def _open(self, gathering):
        self.hosts.append(Host(gathering, self.venue))
        return self.host


@contextmanager
def sofa_for(*players, **options):
    sofa = Sofa(players, **options)
    try:
        with mock.patch("archsim.net.line.MESSAGES_A_SECOND", 1e9):
            yield sofa
    finally:
        for guest in sofa.guests:
            guest.close()
        sofa.app.background.close()


@contextmanager
def playing(*players, **terms):
    """A hosted match that has begun, with the dice of seed 3. Its guests are Ben and Cy."""
    with sofa_for(*players) as sofa, mock.patch.object(TableSettings, "take_seed", return_value=3):
        sofa.app.memory.remember(**terms)
        sofa.click("Host")
        for name in ("Ben", "Cy")[: players.count("guest")]:
            sofa.join(name)
        yield sofa


def is_listening(url):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", urlsplit(url).port))
