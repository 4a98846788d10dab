"""Real Chromium, and a host for it in this process."""

import random
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from tables import settings_for

from archsim.game.game import Game
from archsim.net.host import Host
from archsim.rules.actions import Bump
from archsim.table.hosting.gathering import Gathering, Venue
from archsim.table.memory import Memory
from archsim.table.modes.match import MatchTerms

HEAVY = {f"pieces.{kind}.mass_g": 300 for kind in range(7)}  # so that a game takes a piece or two
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-first-run", "--mute-audio"]


@contextmanager
def chromium():
    """The system's, or else Playwright's own. Without either, the test is skipped."""
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    with api.sync_playwright() as playwright:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(path).exists():
            pytest.skip("Chromium is not installed: run `playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


class LiveHost:
    """It ticks on a thread of its own. While nobody holds a piece, its game runs `haste` times too fast."""

    def __init__(self, players=("guest", "guest"), changes=None, haste=6, **terms):
        guests = [seat for seat, player in enumerate(players) if player == "guest"]
        self.gathering = Gathering(settings_for(players, changes), Memory(), MatchTerms(**terms), guests)
        self.haste, advance = haste, self.gathering.advance
        self.gathering.advance = lambda seconds: advance(seconds * (1 if self.steering else self.haste))
        self.host = Host(self.gathering, Venue("127.0.0.1", 0))
        self.url, self.host_url = self.host.url, self.host.host_url
        self.paused, self._closing, self._error = threading.RLock(), threading.Event(), None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def game(self):
        return self.gathering.table.game

    @property
    def steering(self):
        return self.gathering.table and self.gathering.table.live.steering

    def set_up(self, wanted, first=0):
        """Put the first position on the table, of a few seeded games, whose state is as wanted."""
        with self.paused:
            for seed in range(200):
                game = Game(self.game.toy, self.game.players, seed=seed, first=first)
                rng = random.Random(seed)
                while not game.outcome and not wanted(game.state):
                    game.act(rng.choice([each for each in game.legal_actions() if not isinstance(each, Bump)]))
                if not game.outcome:
                    self.gathering.table.begin(game)
                    return game.state
        raise AssertionError("no game came to such a position")

    def seat_absentee(self, name):
        with self.paused:
            self.gathering.sit(name, name)

    def close(self):
        if not self._closing.is_set():
            self._closing.set()
            self._thread.join()
            self.host.close()
        if self._error:
            raise self._error

    def _run(self):
        last = time.monotonic()
        try:
            while not self._closing.wait(1 / 60):
                seconds, last = min(time.monotonic() - last, 0.1), time.monotonic()
                with self.paused:
                    self.host.tick(seconds)
        except Exception as error:
            self._error = error
