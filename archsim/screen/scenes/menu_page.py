"""What the scenes that start games have in common."""

from collections.abc import Callable
from pathlib import Path

from archsim.base.errors import ArchsimError, InputError
from archsim.files.autosaves import Saved
from archsim.game.record import Record
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import draw_question
from archsim.table.hosting.saves import find_hosted, host_again
from archsim.table.modes.carrying_on import reopen
from archsim.table.modes.front_door import concede
from archsim.table.modes.mode import Mode
from archsim.table.settings import TableSettings

DOUBLE_CLICK_S = 0.4


class MenuPage(Scene):
    """It carries a saved game on, or starts one in place of a game that waits."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        super().__init__(app)
        self.settings, self.routes = settings, routes
        self.message = ""
        self._asked: tuple[Saved[Record], Callable[[], Mode]] | None = None
        self._asked_at_s = 0.0

    def refresh(self) -> None:
        """Read again what the page shows: another window may have played on."""

    def carry_on(self, path: Path) -> None:
        try:
            self.routes.carry_on(reopen(path, self.settings, self.app.memory))
        except InputError as error:
            self.message = str(error)
            self.refresh()

    def host_again(self, path: Path) -> None:
        """From the save as it is now, since another host may have played on."""
        try:
            self.routes.host(host_again(find_hosted(path), self.app.memory, screen=True))
        except ArchsimError as error:
            self.message = str(error)
            self.refresh()

    def start_afresh(self, waiting: Saved[Record] | None, mode: Callable[[], Mode]) -> None:
        """If a game waits, this only asks, through `draw_concession`."""
        if waiting:
            self._asked, self._asked_at_s, self.app.focus = (waiting, mode), self.app.clock_s, None
        else:
            self.routes.play(mode())

    def draw_concession(self, title: str, text: str) -> None:
        if self._asked:
            draw_question(self.app, title, text, "Give it up", self._concede, "Keep it", self._keep_waiting)

    def _concede(self) -> None:
        if not self._asked or self.app.clock_s - self._asked_at_s < DOUBLE_CLICK_S:
            return
        waiting, mode = self._asked
        concede(waiting, self.app.memory)
        self.routes.play(mode())

    def _keep_waiting(self) -> None:
        self._asked, self.app.focus = None, None
        self.refresh()
