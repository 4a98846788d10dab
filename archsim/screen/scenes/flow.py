"""Which scene follows which."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from archsim.base.errors import ArchsimError, InputError
from archsim.files.autosaves import Saved
from archsim.game.challenges.catalogue import ChallengeFile
from archsim.game.game import Game
from archsim.game.record import Record
from archsim.render.art.painter import Painter
from archsim.screen.scenes.building import Building
from archsim.screen.scenes.challenges import ChallengeList
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.hosting.lobby import Lobby
from archsim.screen.scenes.hosting.open_table import OpenTable
from archsim.screen.scenes.ladder import Ladder
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.menu_page import MenuPage
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.scenes.routes import WayOut
from archsim.screen.scenes.viewer import Viewer
from archsim.screen.ui.app import App, Background
from archsim.table.hosting.doorway import OpenDoorway
from archsim.table.hosting.gathering import Gathering
from archsim.table.intents import GoOn, Onward
from archsim.table.modes.carrying_on import mode_of_save
from archsim.table.modes.challenge import ChallengeMode
from archsim.table.modes.front_door import waiting_ladder
from archsim.table.modes.guide import Guide
from archsim.table.modes.ladder import LadderMatch
from archsim.table.modes.mode import Mode
from archsim.table.settings import TableSettings
from archsim.table.table import Table

# The quizzes lie above this layer. It takes a kind, the window, and the way back.
OpenQuiz = Callable[[str, App, Callable[[], None]], None]


class Flow:
    """The `Routes` of the real game."""

    table: Table  # once a game has been played

    def __init__(
        self,
        app: App,
        settings: TableSettings,
        open_quiz: OpenQuiz | None = None,
        open_doorway: OpenDoorway | None = None,
    ) -> None:
        self.app, self.settings, self._open_quiz = app, settings, open_quiz
        self.forces_shown = False
        self.guest_seats: set[int] = set()
        self.hosting: OpenTable | None = None
        self._open_doorway = open_doorway
        self._shown: Game | None = None  # the last that was shown at a table
        self._challenges: ChallengeList | None = None  # kept, with its pictures, while one of them is played
        self._put_aside: TableSettings | None = None  # the menu's settings, while a saved game has its own

    def run(self) -> None:
        try:
            self.app.run()
        finally:
            self.settings.autosaves.flush()

    def menu(self, message: str = "") -> None:
        page = self._leave_for(Menu)
        page.message = message or page.message

    def challenges(self, wanted: ChallengeFile | None = None) -> None:
        """The list; or one that is wanted, straight away."""
        self._challenges = ChallengeList(self.settings, self, wanted)
        self._challenges.play() if wanted else self.app.show(self._challenges)

    def build(self, mode: Mode) -> None:
        self.app.show(Building(self.app, self.settings, partial(self.play, mode)))

    def play(self, mode: Mode, game: Game | None = None) -> None:
        self.table = Table(mode, game, build=self._build_again)
        self.show_table()

    def carry_on(self, saved: Saved[Game]) -> None:
        """After a finished game, its match goes on with the next."""
        self._put_aside = self._put_aside or replace(self.settings)
        mode = mode_of_save(saved, self.settings, self.app.memory)
        self.table = Table(mode, saved.game, saved.file, self._build_again)
        self.go_on(GoOn()) if saved.game.outcome else self.show_table()

    def host(self, gathering: Gathering) -> None:
        """Start to listen, or raise `ArchsimError`."""
        if not self._open_doorway:
            raise ArchsimError("This window cannot host.")
        doorway, before = self._open_doorway(gathering), self.app.scene
        self.hosting = self.app.background = OpenTable(self.app, doorway, self._follow_guests)

        def go_back() -> None:
            self._stop_hosting()
            self.app.show(before)

        self.app.show(Lobby(self.app, doorway, go_back))
        self._follow_guests()
        if isinstance(self.app.scene, PlayScene):  # a match that is carried on has no lobby to say it
            self.app.scene.seat.say(doorway.listening, "plain")

    def show_guests(self) -> None:
        if self.hosting:
            self.app.show(Lobby(self.app, self.hosting.doorway, partial(self.app.show, self.app.scene)))

    def go_on(self, intent: Onward) -> None:
        table, game = self.table, self.table.game
        leads_to_ladder = isinstance(table.mode, Guide) and table.mode.is_over(game) and isinstance(intent, GoOn)
        if leads_to_ladder and waiting_ladder(self.settings, self.app.memory):
            self._leave_for(Ladder)  # which asks before it starts a second match
            return
        try:
            table.go_on(intent)
        except InputError:
            if not (self._challenges and isinstance(table.mode, ChallengeMode)):
                raise
            self._challenges.play_after(table.mode.entry)  # the list says what is wrong with it
        if table.game is not game:
            self.show_table()

    def show_table(self) -> None:
        self._shown = self.table.game
        self.app.show(PlayScene(self, self.table, self._end))

    def way_out(self) -> WayOut:
        mode = self.table.mode
        if isinstance(mode, LadderMatch):
            return WayOut("Back", partial(self._leave_for, Ladder))
        if isinstance(mode, ChallengeMode) and self._challenges:
            return WayOut("List", partial(self._challenges.come_back_from, mode.entry))
        guiding = isinstance(mode, Guide) and not mode.is_over(self.table.game)
        return WayOut("Skip the guide" if guiding else "Menu", self.menu)

    def watch(self, record: Record) -> None:
        back = self.app.scene
        self.app.show(Viewer(self.app, record, lambda: self.app.show(back)))

    def quiz(self, kind: str) -> None:
        if self._open_quiz:
            self._open_quiz(kind, self.app, self.menu)

    def _leave_for(self, page: type[MenuPage]) -> MenuPage:
        """The table is closed first, so that the page finds its game waiting."""
        self.app.scene.close()
        self._stop_hosting()
        if self._put_aside:
            self.settings.go_back_to(self._put_aside)
            self._put_aside = None
        self.app.show(shown := page(self.app, self.settings, self))
        return shown

    def _follow_guests(self) -> None:
        table = self.hosting.gathering.table if self.hosting else None
        if table and table.game is not self._shown:
            self.table = table
            self.show_table()

    def _stop_hosting(self) -> None:
        hosting, self.hosting, self.app.background = self.hosting, None, Background()
        if hosting:
            hosting.close()

    def _build_again(self) -> None:
        def begin(game: Game) -> None:
            self.table.begin(game)
            self.show_table()

        self.app.show(Building(self.app, self.settings, begin))

    def _end(self, painter: Painter) -> None:
        self.app.show(Ending(self, self.table, painter))
