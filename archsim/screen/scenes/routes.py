"""The ways from one scene to another, which `Flow` provides."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from archsim.files.autosaves import Saved
from archsim.game.game import Game
from archsim.game.record import Record
from archsim.screen.scenes.hosting.open_table import OpenTable
from archsim.screen.ui.app import App
from archsim.table.hosting.gathering import Gathering
from archsim.table.intents import Onward
from archsim.table.modes.mode import Mode


class WayOut(NamedTuple):
    """The button that leaves a table."""

    label: str
    go: Callable[[], object]


class Routes(Protocol):
    """Scenes know each other only through this."""

    app: App
    forces_shown: bool  # it lasts from game to game
    guest_seats: set[int]  # of the line-up
    hosting: OpenTable | None  # while the window listens for guests

    def menu(self) -> None: ...
    def challenges(self) -> None: ...
    def build(self, mode: Mode) -> None: ...
    def play(self, mode: Mode, game: Game | None = None) -> None: ...
    def carry_on(self, saved: Saved[Game]) -> None: ...
    def host(self, gathering: Gathering) -> None: ...
    def show_guests(self) -> None: ...
    def go_on(self, intent: Onward) -> None: ...
    def show_table(self) -> None: ...
    def way_out(self) -> WayOut: ...
    def watch(self, record: Record) -> None: ...
    def quiz(self, kind: str) -> None: ...
